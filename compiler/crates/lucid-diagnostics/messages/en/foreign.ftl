# E0190()
extern-without-library = `extern` is followed by the name of a library, in quotes
    .help = write it as a linker takes it, such as `extern "m":` for `libm`, or as a file

# E0190(name)
extern-with-body = `{$name}` is declared in an `extern` block, so its body is in the library
    .help = remove the body, or move the function out of the block

# E0190()
statement-in-extern = an `extern` block holds only the headers of functions

# E0190()
nested-extern = an `extern` block stands at the top level of a file

# E0190(name)
extern-not-plain = `{$name}` is a C function, so it is a plain `def` with a fixed list of parameters
    .help = put decorators, type parameters, dispatch and `*rest` on a function that calls it

# E0390(ty)
not-a-c-type = `{$ty}` cannot pass to or from a C function

# note()
c-types = what can is a machine number, `float`, `bool`, `str`, `bytes`, `bytearray`, a list of machine numbers or floats, a `Pointer`, or an optional `str` or `Pointer`

# note()
c-integers-have-sizes = a C integer has a size: write `int32` for its `int`, `int64` for `long long` and `uint64` for `size_t`

# E0390(ty)
c-result-without-length = a C function cannot return a `{$ty}`, since a pointer has no length
    .help = pass a list or a `bytearray` for it to fill, or return a `Pointer`

# E0390(name, limit)
too-many-c-parameters = `{$name}` has more than {$limit} parameters, which is the most that a C function may have

# E0095(library)
missing-c-library = cannot load the C library `{$library}`
    .help = install it and those that it needs, add its folder to $LD_LIBRARY_PATH, or write the path of its file

# E0096(library, name)
missing-c-function = the C library `{$library}` has no function `{$name}`
    .help = check the name in the library's header; a macro or an inline function is not in the library

# E0095(name)
unknown-calling-convention = `{$name}` cannot be called on this kind of processor
    .help = `extern` needs x86-64, or ARM64 outside Windows

# W0098(name, part, ty)
not-exported-for-type = `{$name}` is left out of the Python module, since `{$part}` involves `{$ty}`, which cannot cross
    .help = numbers, text, bytes, lists, dicts, sets, records, unions and your own classes cross; start the name with `_` to keep it private

# W0098(name, ty)
not-exported-for-result = `{$name}` is left out of the Python module, since its result involves `{$ty}`, which cannot cross
    .help = numbers, text, bytes, lists, dicts, sets, records, unions and your own classes cross; start the name with `_` to keep it private

# W0098(name)
not-exported-as-generic = `{$name}` is left out of the Python module, since it is generic, and Python would not say at which types to compile it
    .help = call it from a public function with fixed types, and start its own name with `_`

# W0098(name)
not-exported-as-dispatch = `{$name}` is left out of the Python module, since it has dispatch cases and so no one signature
    .help = call it from a public function that takes a union, and start its own name with `_`

# W0098(name)
not-exported-as-manager = `{$name}` is left out of the Python module, since a context manager cannot cross
    .help = use it in a public function, and start its own name with `_`

# E0099(name)
unusable-module-name = `{$name}` cannot be the name of a Python extension module
    .help = name the file or the project with ASCII letters, digits and `_`, starting with a letter

# note()
stub-is-not-generated = it is a stub that Lucid did not write; move it out of the way
