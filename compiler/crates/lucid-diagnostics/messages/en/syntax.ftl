### Errors that the lexer and parser report, apart from Python's habits.

## What was expected, and what was found

# E0100(wanted: note, found: note)
unexpected-token = expected {$wanted}, found {$found}
    .label = expected {$wanted}

# note(text)
token = `{$text}`

# note(text)
comma-or-token = `,` or `{$text}`

# note()
end-of-line = the end of the line

# note()
a-name = a name

# note()
a-number = a number

# note()
a-string = a string

# note()
a-type = a type

# note()
a-pattern = a pattern

# note()
an-expression = an expression

# note()
a-definition = a function or class to decorate

# note()
a-conversion = `s`, `r` or `a`

# note(separator)
a-named-field = a named field (`name{$separator}...`)

# note(text)
write-instead = write `{$text}`

# E0100()
assert-arguments = `assert` takes a condition and, optionally, a message

# E0100()
chained-type-test = `is` cannot be chained with a comparison
    .help = put the type test in parentheses, or join the two tests with `and`

# E0100()
generator-among-arguments = a generator expression needs its own parentheses unless it is the only argument

# E0100()
comprehension-among-elements = a comprehension must be alone in its brackets
    .help = to give several values each time, use a record: `(x=a, y=b) for ...`

# E0100()
spread-in-comprehension = the output of a comprehension cannot be spread
    .help = add a second `for` that loops over it

# E0100()
anonymous-result-type = an anonymous function does not state its result type
    .help = the result type is the expected one, or else that of the body

# E0100()
named-function-type-parameters = the parameters of a function type have no names
    .help = write the types alone, as in `(int, str) -> bool`

# E0100()
let-without-pattern = `let` takes a pattern, as in `let Point(x, y) = p`
    .help = a variable needs no keyword: write `name = value`

## Characters

# E0101(character, code)
stray-character = the character `{$character}` ({$code}) cannot be used outside a string or comment

# E0101(code)
unusual-space = this is the special space {$code}, not an ordinary one
    .help = such spaces often come with pasted text; type a space in its place

# E0101()
stray-backslash = a backslash must be the last character on its line, and have another line after it

## Strings and numbers

# E0102(quotes)
unterminated-string = this string is never closed
    .label = no closing `{$quotes}`

# E0102()
unterminated-field = a `{"{"}` in this f-string is never closed
    .help = close the field with `{"}"}`, or write `{"{{"}` for the brace itself

# E0102()
single-closing-brace = this `{"}"}` closes no field of the f-string
    .help = write `{"}}"}` for the brace itself

# E0103()
malformed-number = this is not a valid number
    .help = numbers look like `1_000`, `2.5e-3`, `0xff`, `0o17` or `0b101`, and a name cannot start with a digit

# E0103(digits)
leading-zero = an integer cannot start with `0`
    .help = write `{$digits}`, or start with `0o` for octal

# E0103(count)
short-escape = this escape needs {$count} hexadecimal digits
    .help = for a backslash itself, write `\\` or use a raw string, `r"..."`

# E0103()
surrogate-escape = a string cannot hold a lone surrogate
    .help = write the whole code point, as in `\U0001F600`

# E0103()
escape-out-of-range = this escape is past the last code point, `\U0010FFFF`

# E0103()
unknown-character-name = `\N` needs the name of a Unicode character, as in `\N{"{"}BULLET{"}"}`

# E0103()
non-ascii-bytes = a `bytes` literal can hold only ASCII characters
    .help = use `\x` escapes, or encode a string: `"...".encode()`

## Brackets and indentation

# E0104(bracket)
unclosed-bracket = this `{$bracket}` is never closed

# E0104(bracket)
unopened-bracket = this `{$bracket}` closes nothing

# E0104(closer, opener)
mismatched-bracket = `{$closer}` cannot close `{$opener}`

# note()
opened-here = opened here

# E0105()
unexpected-indentation = this line is indented, but no block starts here
    .help = line it up with the statement before it

# E0105()
unmatched-indentation = the indentation of this line matches no enclosing block

# E0105()
mixed-indentation = this line mixes tabs and spaces differently from the lines before it
    .help = indent a block with only spaces or only tabs

# E0105()
missing-block = expected an indented block after this `:`
    .help = indent the body, or write `pass` for an empty one

# E0106()
missing-colon = expected `:` before the block
    .label = add `:` here

## Names and targets

# E0107(word)
keyword-as-name = `{$word}` is a keyword, so it cannot be a name
    .help = choose another name, such as `{$word}_`

# E0108()
invalid-target = this cannot be assigned to
    .label = not a name, a field or an item

# E0108()
invalid-delete = `del` takes the name of a variable

# E0108()
lone-starred-target = a starred target must be one of several, as in `first, *rest = items`

# E0109(name)
duplicate-parameter = there is already a parameter `{$name}`

# E0109(name)
duplicate-argument = the argument `{$name}` is given twice

# E0109(name)
duplicate-field = the field `{$name}` is named twice

## The order of parameters and arguments

# E0110(name)
required-after-default = `{$name}` needs a default, as the parameter before it has one
    .help = give it a default, move it earlier, or put `*` before it so that it is passed by keyword

# E0110()
positional-after-keyword = a value without a name cannot follow one with a name

# E0110()
second-star = only one `*` is allowed in this list

# E0110()
star-without-parameter = a `*` alone needs a parameter after it

# E0110()
rest-with-default = a `*` parameter cannot have a default

# E0110()
misplaced-slash = `/` comes once, after a parameter and before any `*`

## Things out of place

# E0111(keyword, owner)
stray-clause = this `{$keyword}` belongs to no `{$owner}`
    .help = check its indentation, and the order of the clauses before it

# E0111()
stray-if-broken = `if_broken` must come directly after a `for` or `while` loop
    .help = it lines up with the loop, and runs when `break` ended it

# E0111()
try-without-handler = `try` needs an `except` or a `finally`

# E0111()
bare-except-not-last = an `except` that names no class must be the last

# E0112(word)
misplaced-modifier = `{$word}` cannot be used on this declaration

# E0112(word)
only-in-class = `{$word}` is only for the members of a class or trait

# E0112(word)
needless-def = `{$word}` stands in place of `def`

# E0112(symbol, method)
operator-without-dispatch = only a `dispatch def` can be named `{$symbol}`
    .help = write `dispatch def {$symbol}(...)` outside the class, or name the method `{$method}`

# E0113()
statement-in-class = the body of a class holds only fields and methods
    .help = a field is written `name: Type`; other statements go in a method or outside the class

# E0113()
nested-class = a class cannot be declared inside another
    .help = move it to the top level of the file

# E0113()
field-in-implement = an `implement` block holds only methods
    .help = fields are declared in the class; a `getter` can provide one that the trait asks for

## Limits

# E0114(megabytes)
file-too-large = this file is larger than {$megabytes} MiB, the limit for source code
    .help = keep data in a file that the program reads

# E0114(limit)
nested-too-deeply = this is nested more than {$limit} levels deep
    .help = give some of the inner parts names of their own

# E0114(limit)
blocks-too-deep = blocks are nested more than {$limit} deep here
    .help = move the inner blocks into a function

# E0114(limit)
chain-too-long = this expression chains more than {$limit} operations
    .help = split it into several statements

# E0114(limit)
integer-too-long = this integer has more than {$limit} digits
    .help = write it as a string, and convert that with `int`

## Reserved syntax

# E0115(feature: note)
reserved-syntax = {$feature} is not supported yet

# note()
metadata-lines = a metadata line (one that starts with `;`)

# note()
higher-kinded-parameters = a higher-kinded type parameter (`F[_]`)

# note()
negation-types = a negation type (`not T`)

# note()
match-types = a match type (`type A[T] = match T:`)
