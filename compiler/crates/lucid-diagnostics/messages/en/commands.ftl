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

## Choosing the output

# E0010(output)
output-is-source = the output `{$output}` would overwrite a source file
    .help = choose another name with `-o`

# E0010(output)
output-is-kept-c = the output `{$output}` would overwrite the C that `--keep-ir` keeps
    .help = choose another name with `-o`

# E0010(path)
kept-c-is-source = the C that `--keep-ir` keeps, `{$path}`, would overwrite a source file
    .help = move that file away, or write the C elsewhere with `lucid emit-c`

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

# E0021(setting, text)
unsplittable-setting = {$setting} is not UTF-8 text with every quote closed: `{$text}`

# E0022(command)
c-compiler-broken = `{$command}` cannot build even a trivial C program
    .help = check `--cc`, $CC and $CFLAGS, and that the C library's headers are installed (`libc6-dev` or `glibc-devel`)

# note(text)
c-compiler-said = it said: {$text}

# E0023(command, status)
c-compiler-stopped = `{$command}` was stopped before it finished ({$status})
    .help = it may have run out of memory

# E0024(path, reason: note)
cannot-start = cannot start `{$path}`: {$reason}

## The build cache

# E0030(path, reason: note)
unusable-cache = cannot keep builds in `{$path}`: {$reason}
    .help = set $LUCID_CACHE_DIR to a folder of your own

# note()
cache-not-private = another user owns it or can write to it

## Lucid's own mistakes

# E0999(detail)
compiler-panicked = internal error: {$detail}
    .help = this is a bug in Lucid, not in your program; please report it with the program

# E0999(command, log)
generated-c-rejected = internal error: `{$command}` could not build the C that Lucid generated
    .help = this is a bug in Lucid unless the disk is full; please report it with the program and `{$log}`

# note(place)
compiler-location = it happened at {$place}

# note(calls)
compiler-backtrace = the calls that led there:
    {$calls}
