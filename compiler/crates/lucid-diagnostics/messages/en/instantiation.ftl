### Limits of instantiation.

# E0920(limit)
type-too-deep = this code needs a type that nests more than {$limit} deep
    .help = a generic function or class may be using itself with ever larger type arguments

# E0920(name, limit)
too-many-instances = `{$name}` is needed with more than {$limit} different lists of types
    .help = a generic function or class may be using itself with ever larger type arguments
