### New projects, tests, formatting, warnings and editors.

## New projects

# E0066(path)
folder-in-use = `{$path}` already exists, and is not an empty folder
    .help = choose another name

# note(path)
project-created = made the project `{$path}`; in it, try `lucid run` and `lucid test`

## Tests

# E0067(name)
unrunnable-test = `{$name}` is named as a test, but cannot be run as one
    .help = a test takes no arguments or type parameters and does not yield; if this is a helper, give it another name

# note()
test-passed = ok

# note()
test-failed = FAILED

# note(status)
test-exited = the program ended with status {$status}

# note(passed: number, failed: number, broken: number)
tests-summary = {$passed} passed, {$failed} failed{ $broken ->
        [0] {""}
        [one] ; 1 file of tests did not compile
       *[other] ; {$broken} files of tests did not compile
    }

## Formatting, fixing and watching

# note(path)
was-formatted = formatted {$path}

# note(path)
would-be-formatted = {$path} is not formatted

# E0999()
formatting-changes-meaning = internal error: formatting would have changed what this file means, so it was left as it is
    .help = this is a bug in Lucid, not in your program; please report it with the file

# note(fixes: number, files: number)
fixes-applied = applied {$fixes} { $fixes ->
        [one] fix
       *[other] fixes
    } to {$files} { $files ->
        [one] file
       *[other] files
    }

# note(errors: number, warnings: number)
watching = {$errors} { $errors ->
        [one] error
       *[other] errors
    } and {$warnings} { $warnings ->
        [one] warning
       *[other] warnings
    }; watching for changes

# E0001(path, reason)
cannot-watch = cannot watch `{$path}` for changes: {$reason}

## Names

# W0201(name)
unused-variable = the variable `{$name}` is never read
    .help = remove it, or start its name with `_` to say that this is meant

# W0202(name)
unused-import = `{$name}` is imported but never used
    .help = remove it; if it is there for other modules to import, write `{$name} as {$name}`

# W0203()
unreachable-code = this code can never run

# note()
never-finishes = nothing gets past this

# E0254(name, one, other)
ambiguous-import = both `{$one}` and `{$other}` have a module `{$name}`
    .help = say which, as in `from {$one} import {$name}`

## Editors

# E0068(reason)
editor-broke-protocol = the editor did not keep to the Language Server Protocol: {$reason}
    .help = `lucid lsp` is for an editor to start

# note(text)
fix-by-writing = Write `{$text}`

# note(text)
fix-by-removing = Remove `{$text}`

# note(mistake: note)
fix-of = Fix: {$mistake}

# note(name)
rename-needs-a-name = `{$name}` cannot be a name

# note(name)
rename-conflicts = renaming it to `{$name}` would cause an error, or change what another name means

# note(name)
rename-of-module = `{$name}` is a module, which has the name of its file

# note(name)
rename-of-foreign-name = `{$name}` is not a name that this program declares
