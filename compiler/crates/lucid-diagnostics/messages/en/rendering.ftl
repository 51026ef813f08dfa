### The words around every diagnostic.

# note()
level-error = error

# note()
level-warning = warning

# note()
level-help = help

# note(count: number)
errors-found = found {$count} { $count ->
        [one] error
       *[other] errors
    }

## `lucid explain`

# note()
example-wrong = Wrong:

# note()
example-right = Right:

# note(name)
example-file = With this in `{$name}`:
