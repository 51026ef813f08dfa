### Commands, files and builds.

## Reading a source file

# E0001(path, reason: note)
unreadable-source = cannot read `{$path}`: {$reason}

# note()
io-not-found = there is no such file or folder

# note()
io-is-folder = it is a folder, not a file

# note()
io-permission-denied = permission is denied

# note(text)
io-other = {$text}

# note(line)
io-not-utf8 = it is not UTF-8 text (see line {$line}); save it as UTF-8

# note(limit)
io-too-large = it is larger than the limit of {$limit} MiB for one source file

## Running

# E0002(argument)
argument-not-utf8 = the program's argument `{$argument}` is not UTF-8 text

# E0003()
run-with-output = `lucid run` leaves no executable, so it takes no `-o`
    .help = `lucid build FILE -o BIN` makes one

# E0004(code)
unknown-code = there is no code `{$code}`
    .help = a code looks like `E0100`; `lucid explain` alone lists them all

# E0005(name)
nothing-to-document = `{$name}` is no project, module or part of a module
    .help = outside a project, `lucid doc` alone lists the library's modules

## Choosing the output

# E0010(output)
output-is-source = the output `{$output}` would overwrite a source file
    .help = choose another name with `-o`

# E0010(output, language)
output-is-kept-code = the output `{$output}` would overwrite the {$language} that `--keep-ir` keeps
    .help = choose another name with `-o`

# E0010(path, language)
kept-code-is-source = the {$language} that `--keep-ir` keeps, `{$path}`, would overwrite a source file
    .help = move that file away, or write the code elsewhere with `lucid emit`

# E0011(path, reason: note)
unwritable-output = cannot write `{$path}`: {$reason}

# E0011(reason: note)
unwritable-standard-output = cannot write to standard output: {$reason}

# note()
io-not-regular-file = it is not a regular file

## The C compiler

# E0020()
no-c-compiler = native code needs a C compiler, and none of `cc`, `gcc` and `clang` is on the PATH
    .help = install one (`apt install gcc`, `dnf install gcc` or `xcode-select --install`), or name one with `--cc` or $CC; `lucid run FILE` needs none

# E0020(name, setting)
c-compiler-not-found = cannot find the C compiler `{$name}`, which {$setting} names
    .help = install it, or name another, such as `gcc` or `clang`

# E0020()
no-clang = `--backend llvm` needs `clang`, which is not on the PATH
    .help = install version 14 or later (`apt install clang`, `dnf install clang` or `xcode-select --install`), or name it with `--cc`; `lucid run --jit FILE` needs no compiler

# E0021(setting, text)
unsplittable-setting = {$setting} is not UTF-8 text with every quote closed: `{$text}`

# E0022(command)
c-compiler-broken = `{$command}` cannot build even a trivial C program
    .help = check `--cc`, $CC and $CFLAGS, and that the C library's headers are installed (`libc6-dev` or `glibc-devel`)

# E0022(command)
compiler-is-not-clang = `{$command}` cannot build even a trivial program from LLVM IR
    .help = `--backend llvm` needs clang 14 or later

# note()
static-needs-archive = `--static` also needs the C library as an archive (`libc6-dev` or `glibc-static`)

# note(text)
c-compiler-said = it said: {$text}

# E0023(command, status)
c-compiler-stopped = `{$command}` was stopped before it finished ({$status})
    .help = it may have run out of memory

# E0024(path, reason: note)
cannot-start = cannot start `{$path}`: {$reason}

# E0025(flag)
sanitizer-excludes = this `--sanitize` does not work together with `{$flag}`
    .help = leave one of them out

# E0025(flag, command)
flag-not-for-compiler = `{$flag}` does not work with `{$command}`
    .help = leave it out, or name another compiler with `--cc`

## The build cache

# E0030(path, reason: note)
unusable-cache = cannot keep builds in `{$path}`: {$reason}
    .help = set $LUCID_CACHE_DIR to a folder of your own

# note()
cache-not-private = another user owns it or can write to it

# note(setting)
cache-limit-unreadable = ${$setting} is not a whole number of megabytes

# note(kibibytes, path)
cache-cleared = removed {$kibibytes} KiB from `{$path}`

## Examples in documents

# E0040(mark)
unknown-example-mark = `{$mark}` is not a mark for an example
    .help = after `lucid`, write `error` or `warning` and any codes, `file=NAME.lucid`, or `ignore`

# E0040(kind)
block-without-example = this `{$kind}` block follows no example
    .help = it belongs after a `lucid` block in the same section, with `input` before `output`

# E0041()
example-has-no-error = this example is marked as wrong, but Lucid accepts it

# E0041(wanted, found)
example-has-other-codes = this example is marked {$wanted}, but gives {$found}

# E0042(expected: note, found: note)
example-output-differs = the example gives {$found} where the document has {$expected}
    .label = the example gives {$found}

# note()
no-more-output = no more lines

# note(text)
whole-output = its whole output is:
    {$text}

# E0043(path)
no-documents = there are no Markdown files in `{$path}`

# note(passed: number, failed: number)
examples-summary = {$passed} { $passed ->
        [one] example
       *[other] examples
    } passed, {$failed} failed

## The prompt

# note(version)
repl-banner = Lucid {$version}. Type `:help` for help, and Ctrl-D to leave.

# note()
repl-help = Type a statement or an expression. An empty line ends a block.
    {""}
    :type EXPRESSION  shows its type, and runs nothing
    :help             shows this
    :quit             leaves, as Ctrl-D does
    {""}
    Tab completes a name, Up and Down recall earlier input, and Ctrl-C stops what is running.

# note()
repl-interrupted = interrupted

# E0050(command)
unknown-repl-command = there is no command `{$command}`
    .help = the commands are `:type EXPRESSION`, `:help` and `:quit`

# E0050()
type-of-statement = `:type` takes one expression
    .label = not part of that expression

# E0051(reason: note)
unreadable-input = cannot read the input: {$reason}

## Lucid's own mistakes

# E0999(detail)
compiler-panicked = internal error: {$detail}
    .help = this is a bug in Lucid, not in your program; please report it with the program

# E0999(command, language, log)
generated-code-rejected = internal error: `{$command}` could not build the {$language} that Lucid generated
    .help = this is a bug in Lucid unless the disk is full; please report it with the program and `{$log}`

# note(place)
compiler-location = it happened at {$place}

# note(calls)
compiler-backtrace = the calls that led there:
    {$calls}
