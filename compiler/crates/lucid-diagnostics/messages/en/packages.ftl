### Dependencies, indexes and publishing.

## The manifest

# E0062(name)
bad-package-name = `{$name}` cannot be the name of a package
    .help = a name starts with a letter, and has only letters, digits, `-` and `_`

# E0062(text, reason)
bad-version-range = `{$text}` is not a range of versions: {$reason}
    .help = write one such as `^1.2`, `~1.2.3`, `=1.2.3`, `">=1.2, <2"` or `"*"`, or for a folder `{"{"}path: DIR{"}"}`

# E0062(name)
dependency-with-two-sources = `{$name}` does not come from exactly one place
    .help = give one of `path`, `git` and `index`; `rev` goes only with `git`

# E0062(name)
dependency-on-itself = `{$name}` is the project that is being built, so it cannot be a dependency too

# E0062(entry)
uneditable-manifest = `project.yaml` is laid out in a way that `lucid add` cannot edit
    .help = write `{$entry}` under `dependencies` yourself

## Finding a package

# E0090(name, path)
dependency-is-no-project = the dependency `{$name}` should be in `{$path}`, which has no `project.yaml`

# E0090(name, source, reason: note)
unfetchable-package = cannot fetch `{$name}` from `{$source}`: {$reason}

# E0090(name, setting)
no-index = `{$name}` comes from an index, and none is named
    .help = add `index: DIR-OR-URL` to `project.yaml`, give `lucid add` an `--index`, or set ${$setting}

# E0090(index, reason: note)
unreadable-index = cannot read the index `{$index}`: {$reason}

# E0090(name, index)
package-not-in-index = the index `{$index}` has no package `{$name}`

# E0090(name)
package-not-locked = the project does not depend on `{$name}`

# note(file, reason: note)
in-file = `{$file}`: {$reason}

# note(reason: note)
git-not-started = `git` cannot be run ({$reason})

# note(text)
git-said = git said: {$text}

# note(revision)
no-such-revision = it has no branch, tag or commit `{$revision}`

## Choosing versions

# E0091(explanation)
version-conflict = no versions of the dependencies fit together
    .help = {$explanation}

# note(name, count: number, versions)
versions-of-package = { $count ->
        [0] there is no version of `{$name}`
        [one] the only version of `{$name}` is {$versions}
       *[other] the versions of `{$name}` are {$versions}
    }

# E0091(name, first, second)
package-from-two-places = `{$name}` would come both from `{$first}` and from `{$second}`
    .help = name it in your own `dependencies`, which settles where it comes from

# E0091(path, name)
asset-in-two-packages = the asset `{$path}` of `{$name}` differs from another of the same path
    .help = a program has one set of assets, so keep each package's in a folder of its name

## What is refused

# E0092(name, expected, found)
wrong-checksum = `{$name}` does not match its checksum, so it was not installed
    .help = its SHA-256 should be {$expected}, and is {$found}; it has been damaged or replaced since it was published or locked

# E0092(name, reason: note)
refused-package = the package `{$name}` is refused: {$reason}

# E0092(name)
path-leaves-package = the `path` of `{$name}` leaves the fetched package that names it

# note(reason)
not-a-zip = it is not a whole zip archive ({$reason})

# note(entry)
entry-leaves-package = its entry `{$entry}` would leave the package's folder

# note(entry)
entry-is-link = its entry `{$entry}` is a link, which could lead anywhere

# note(limit)
package-too-large = its files are larger than the limit of {$limit} MiB

# note()
package-without-manifest = it has no `project.yaml` at its top

## The lock

# E0093(path, reason: note)
unreadable-lock = cannot read `{$path}`: {$reason}
    .help = take it from version control again, or delete it to have the versions chosen anew

# note(reason, line)
bad-yaml = {$reason} (see line {$line})

# note(found, known)
newer-format = it has format {$found}, which is newer than this Lucid's {$known}; upgrade Lucid

## Publishing

# E0094()
unpublishable-version = a project needs a `version` of numbers to be published
    .help = write one such as `version: 1.2.0` in `project.yaml`

# E0094()
publishing-needs-folder = publishing needs the folder of an index
    .help = give `--index DIR`; for an index in git, publish to a clone of it, and then commit and push

# E0094(name, version, index)
version-is-published = `{$index}` already has `{$name}` {$version}, and a version is never overwritten
    .help = raise `version` in `project.yaml`

# E0094(name, range, index)
dependency-not-published = the project depends on `{$name}` {$range}, which `{$index}` does not have
    .help = publish `{$name}` there first, since those who use this package get it from the same index

## Results

# note(name, version)
package-added = added {$name} {$version}

# note(name, version)
package-updated = now using {$name} {$version}

# note()
packages-are-current = every dependency is up to date

# note(name, version)
package-published = published {$name} {$version}
