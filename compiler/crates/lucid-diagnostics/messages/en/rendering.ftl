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
