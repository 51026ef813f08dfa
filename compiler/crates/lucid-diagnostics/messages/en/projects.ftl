### Projects, bundles and benchmarks.

## Finding a project

# E0060(path)
no-project = `{$path}` is a folder with no `project.yaml`
    .help = name a source file, or a project's folder

# E0060()
no-project-here = no file is named, and the current folder has no `project.yaml`
    .help = name a source file or a project's folder, as in `lucid run hello.lucid`

## The manifest

# E0061(reason)
bad-manifest = `project.yaml` cannot be read: {$reason}
    .help = `name` and `version` are text, `entry-points` has a `NAME: MODULE` on each line, `dependencies` a `NAME: RANGE` or `NAME: {"{"}path: DIR{"}"}`, and `assets` a `- PATTERN`; put text that starts with `*` or `>` in quotes

# E0061(key)
unknown-manifest-key = `project.yaml` has no key `{$key}`
    .label = unknown key

# note(keys)
manifest-keys = its keys are `{$keys}`

# E0061(name)
unusable-name = `{$name}` cannot be the name of a project or an entry point
    .help = a build's output gets this name, so it must be a plain file name that does not start with `.`

## Entry points

# E0063(name)
unknown-entry-point = the project has no entry point `{$name}`

# E0063(path)
no-default-entry = the project has no `{$path}`, and no entry point called `main`

# note(names)
entry-points-are = choose one of `{$names}` with `--entry`

# E0063(module)
missing-entry-module = there is no module `{$module}` under `src`
    .label = an entry point is a module's dotted name

# E0063(path)
entry-without-project = `--entry` chooses among a project's entry points, and `{$path}` is a file
    .help = name the project's folder instead

## Assets

# E0064(path)
asset-outside-project = the asset `{$path}` is outside the project
    .help = copy it into the project's folder, and give its path from there

# note(path)
link-leads-to = a link leads to `{$path}`

# E0065(path, reason: note)
unreadable-asset = cannot embed `{$path}`: {$reason}

# E0065(pattern, reason)
bad-asset-pattern = `{$pattern}` is not a valid pattern: {$reason}

# note(limit)
assets-too-large = with it, the assets are larger than the limit of {$limit} MiB

# note()
name-not-utf8 = its name is not UTF-8 text

# W0065(pattern)
idle-asset-pattern = no file matches `{$pattern}`
    .help = patterns start from the project's folder; `*` stays within one folder, and `**` crosses any number

## Bundles

# E0070(name)
not-a-bundle = `{$name}` is not a Lucid bundle
    .help = `lucid build --bytecode` makes one; a copy must be made as bytes, not as text

# E0070(name, reason: note)
damaged-bundle = the bundle `{$name}` is damaged: {$reason}
    .help = copy it again, or build it again with `lucid build --bytecode`

# note()
bundle-truncated = it is truncated

# note()
bundle-altered = it has been altered, and no longer matches its checksum

# note(rule)
bundle-malformed = it breaks a rule of the format ({$rule})

# E0070(name, reason)
untranslatable-bundle = the bundle `{$name}` cannot be translated to machine code: {$reason}
    .help = if Lucid built it, this is a bug in Lucid; please report it with the program

# E0071(name, version, known)
newer-bundle = the bundle `{$name}` has format version {$version}, which is newer than this Lucid's {$known}
    .help = upgrade Lucid, or build the bundle again with this one

# E0071(name, import)
unknown-import = the bundle `{$name}` needs the primitive `{$import}`, which only a newer Lucid has
    .help = upgrade Lucid, or build the bundle again with this one

# E0072(path)
bundle-is-not-source = `{$path}` is a bundle, and this needs a source file or a project
    .help = `lucid run BUNDLE` runs it as it was built, and `lucid emit --stage bytecode BUNDLE` lists it

# E0072(name, reason)
loader-unsupported = cannot run `{$name}` as machine code in memory here: {$reason}
    .help = `lucid run FILE` and `lucid run --native FILE` do without that

# E0072(name)
no-loader = cannot run `{$name}` as bytecode, since this Lucid was built without its `loader` feature
    .help = install Lucid with its default features

## Benchmarks

# E0080(first, second)
engines-disagree = the program's output on `{$second}` differs from that on `{$first}`, so their times cannot be compared
    .help = print nothing that changes from run to run, such as a time, or print it to standard error

# E0081(engine, status)
benchmark-failed = the program failed on `{$engine}` ({$status}), so it was not timed
