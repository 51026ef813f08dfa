### Errors inside functions and among a module's statements.

# note(name)
gets-its-type-here = `{$name}` gets its type here

## Names and flow

# E0201(name)
unknown-name = `{$name}` is not defined
    .label = no variable, function, class or module has this name

# E0202(name)
unassigned = `{$name}` is read before it is assigned

# note(name)
assignment-is-local = assigning `{$name}` makes it a new local of this function; keep shared state in an object, such as `Cell(0)`, and assign its `value`

# E0202(name)
maybe-unassigned = `{$name}` may have no value here
    .label = some path gets here without assigning it
    .help = assign it on every path, or give it a first value beforehand

# E0202(name)
read-after-delete = `{$name}` is read after `del` has ended it

# E0203(name)
conflicting-variables = `{$name}` has different types on the paths that lead here
    .help = a loop or a pattern reused the name at another type; give one of them a name of its own

# E0203(name)
ambiguous-module-variable = the module uses `{$name}` at several types, so it is not clear which is meant here
    .help = give each use a name of its own, or pass the value as an argument

# E0204(name)
final-assigned = `{$name}` is final, so it cannot be assigned again

# E0205(name, type)
redeclared = `{$name}` is already a variable of type `{$type}`
    .help = a variable is declared once; use another name, or assign without the annotation

# E0206()
discard-read = `_` discards a value, and cannot be read
    .help = give the value a name

# E0207(text)
not-a-value = `{$text}` is not a value

# E0208(keyword)
outside-loop = `{$keyword}` is outside any loop of this function

# E0208()
return-outside-function = `return` is outside any function
    .help = to end the program, call `sys.exit()`

# E0208()
yield-outside-function = `yield` is outside any function

# E0208()
construct-outside-factory = `construct` can be used only in a factory
    .help = elsewhere, call the class

# E0208()
super-outside-method = `super` can be used only in a method

# E0209(name, type)
missing-return = `{$name}` can reach its end without returning `{$type}`
    .help = return a value on every path, or allow `none` with `-> {$type} | none`

# E0210()
misplaced-declaration = classes, traits, `implement` and `type` belong at the top level of a module

# E0211()
misplaced-skip = `skip` has no value
    .help = it stands in place of an element, an entry, a keyword argument or one of `*rest`

# E0212(name)
not-assignable = `{$name}` cannot be assigned
    .label = not a variable, a field or a setter

# E0213(name)
generic-function-rebound = `{$name}` is a generic function, so the name cannot be assigned anything else

## Types

# E0301(expected, found)
type-mismatch = expected `{$expected}`, found `{$found}`

# E0301(name, expected, found)
variable-mismatch = `{$name}` has the type `{$expected}`, so it cannot hold `{$found}`
    .label = this is `{$found}`

# E0301(name, expected, found)
slot-mismatch = `{$name}` takes `{$expected}`, but is given `{$found}`
    .label = this is `{$found}`

# E0301(callee, name, expected, found)
argument-mismatch = `{$callee}` takes `{$expected}` for `{$name}`, but is given `{$found}`
    .label = this is `{$found}`

# E0301(name, expected, found)
result-mismatch = `{$name}` returns `{$expected}`, but this is `{$found}`

# E0301(text, type, least, greatest)
literal-out-of-range = `{$text}` does not fit `{$type}`
    .label = `{$type}` holds {$least} to {$greatest}

# E0302(name, type)
undeclared-result = `{$name}` returns a value, but declares no result
    .help = write `-> {$type}` after its parameters

# note()
no-result-here = without `->`, this returns `none`

# E0303(text)
cannot-infer = nothing says what `{$text}` holds
    .help = annotate the variable, as in `items: list[int] = []` or `counts: dict[str, int] = {"{:}"}`

# note()
needed-here = the type is needed here

# E0303(name)
unknown-variable-type = the type of `{$name}` is not known here
    .help = annotate it where it is first assigned

# E0303(name, type)
lone-none = `{$name}` starts as `none`, so it needs an annotation
    .help = write `{$name}: {$type} = none`

# E0303(name)
anonymous-parameter-type = nothing says what type `{$name}` has
    .help = annotate it, as in `def({$name}: int): ...`

# E0303(text)
function-needs-context = `{$text}` can be a value only where a function type is expected
    .label = it has more than one possible type
    .help = annotate what receives it, as in `f: (str) -> int = ...`

# E0304(type, name)
no-member = `{$type}` has no member `{$name}`

# E0304(type, alternative, name)
alternative-lacks-member = this is `{$type}`, and `{$alternative}` has no member `{$name}`

# E0305(symbol, left, right)
no-operator = `{$symbol}` does not work between `{$left}` and `{$right}`

# E0305(symbol, type)
no-unary-operator = `{$symbol}` does not work on `{$type}`

# E0306(left, right)
never-equal = `{$left}` and `{$right}` share no value, so they are never equal

# E0306(type)
no-equality = values of `{$type}` cannot be compared with `==`

# E0306(type)
no-identity = `{$type}` is a value, and has no identity
    .help = compare it with `==`

# E0307(type)
no-truth-value = `{$type}` has no truth value
    .label = a condition is a `bool`

# E0308(type)
not-iterable = `{$type}` is not iterable

# E0308(type)
not-unpackable = `{$type}` cannot be taken apart into several targets
    .label = these need a record or an iterable

# E0308(type)
not-a-dict = only a dict can follow `**`, but this is `{$type}`

# E0309(type)
not-indexable = `{$type}` cannot be indexed

# E0309(type)
not-sliceable = `{$type}` cannot be sliced

# E0309(type)
no-item-assignment = the items of `{$type}` cannot be assigned

# E0309()
slice-among-indices = a slice must be alone in its brackets

# E0309(type)
several-indices = `{$type}` takes one index
    .help = write `grid[row][column]` for nested containers, or `grid[(row=1, column=2)]` for a key that is a record

# E0309(text)
not-generic = `{$text}` is not generic, so these brackets must hold values

# E0310(targets: number, values: number)
unpack-count = the number of targets is {$targets}, but the number of values is {$values}

# E0311(name)
record-field-assigned = the field `{$name}` of a record cannot be assigned
    .help = make a new record, or use a class

# E0312(type, target)
test-never-passes = `{$type}` is never `{$target}`, so this test cannot pass

# E0313(type, target)
test-open-arguments = a value of `{$type}` cannot be tested for `{$target}`
    .help = a test names type arguments only where the declared type fixes them; declare a union of the types that can occur

# E0313(type, target)
test-indistinct = a test cannot tell `{$type}` from `{$target}`

# E0314(left, right)
is-with-value = `is` tests a type, but `{$right}` is a value
    .help = write `{$left} === {$right}` for identity, or `{$left} == {$right}` for equality

# E0315()
empty-set-for-dict = `{"{}"}` is the empty set, but a dict is expected
    .help = the empty dict is `{"{:}"}`

# E0315(name)
set-used-as-dict = `{$name}` is a set, but is used as a dict
    .help = `{"{"}{"}"}` is the empty set in Lucid; the empty dict is `{"{"}:{"}"}`

# note()
empty-set-here = this makes a set

## Calls

# E0320(type)
not-callable = `{$type}` cannot be called

# E0321(name, missing)
missing-argument = this call of `{$name}` lacks `{$missing}`

# E0321(name, expected: number, given: number)
too-few-arguments = `{$name}` takes {$expected ->
        [one] 1 argument
       *[other] {$expected} arguments
    }, but is given {$given}
    .help = a call through a function value gives every argument

# E0321(name, expected: number, given: number)
too-many-arguments = `{$name}` takes {$expected ->
        [0] no positional arguments
        [one] 1 positional argument
       *[other] {$expected} positional arguments
    }, but is given {$given}

# E0321(name)
skipped-required = `{$name}` has no default, so it cannot be skipped

# E0322(name, keyword)
unknown-keyword = `{$name}` has no parameter `{$keyword}`

# E0322(name, keyword)
argument-twice = `{$name}` is given `{$keyword}` twice

# E0322(name, keyword)
positional-only = `{$name}` takes `{$keyword}` only by position

# E0322(name)
keyword-through-value = `{$name}` is a function value, so its arguments are given by position

# E0323(name)
spread-into-fixed = `*` can only fill a `*rest` parameter, and here `{$name}` takes none
    .help = pass the values one by one

# E0323()
spread-in-partial-call = a call that leaves an argument open cannot use `*` or `skip`
    .help = write an anonymous function instead

# E0324(name, given)
no-overload = `{$name}` cannot take `({$given})`

# note(forms)
overload-forms = it takes `{$forms}`

# E0325(expected: number, given: number)
anonymous-parameter-count = a function of {$expected ->
        [0] no parameters
        [one] 1 parameter
       *[other] {$expected} parameters
    } is expected, but this one has {$given}

# E0325()
anonymous-parameter-kind = the parameters of an anonymous function are positional, and have no defaults
    .help = each iteration of a loop has its own targets, so a default is not needed to keep one

# E0326()
generic-nested-default = in a nested function, a default that depends on a type parameter is not supported
    .help = move the function to the top level

## Classes, traits and dispatch

# E0401(name, class)
private-member = `{$name}` is private to `{$class}`
    .help = a member whose name starts with `_` can be used only in its class and that class's subclasses

# E0402(name, class)
final-field-assigned = `{$name}` is a final field of `{$class}`, so only construction sets it
    .help = make a changed copy with `{$class}.replace(object, {$name}=...)`

# E0403(name)
no-getter = `{$name}` cannot be read here
    .label = not a field or a getter

# E0403(name)
no-setter = `{$name}` has a getter but no setter, so it cannot be assigned

# E0404(name)
trait-constructed = `{$name}` is a trait, so it cannot be constructed
    .help = construct a class that has it

# E0404(name)
sealed-constructed = `{$name}` is sealed, so it is constructed only through its subclasses

# E0404(name, member, owner)
incomplete-constructed = `{$name}` cannot be constructed, since `{$member}` has no body
    .help = `{$owner}` leaves `{$member}` for a subclass to fill

# E0405(name, owner, class)
class-method-not-inherited = `{$name}` cannot be called on `{$class}`, since its `cls` is always `{$owner}`
    .help = give `{$class}` an `override classmethod {$name}` of its own, or call `{$owner}.{$name}`

# E0405(name, owner, class)
factory-not-inherited = `{$name}` is a factory of `{$owner}`, which `{$class}` does not inherit
    .help = give `{$class}` a factory of its own

# E0406(name, class)
needs-an-object = `{$name}` belongs to each `{$class}` object, not to the class

# E0406(name, class)
needs-the-class = `{$name}` belongs to the class
    .help = write `{$class}.{$name}(...)`

# E0406(name, class)
class-variable-through-object = `{$name}` is shared by the whole class, so it is not assigned through an object
    .help = assign `{$class}.{$name}`

# E0407(name)
nothing-inherited = no parent or trait has a body for `{$name}`

# E0408(class)
replace-arguments = `replace` takes an object, and then the changes by keyword
    .help = write `{$class}.replace(object, field=value)`

# E0408(type)
replace-open-subclass = a `{$type}` cannot be copied, since a subclass has type parameters that it does not fix
    .help = narrow the object to its own class first

# E0420(name, classes)
no-case = `{$name}` has no case for `({$classes})`
    .help = add that case, or narrow the arguments first

# E0421(name, classes)
ambiguous-case = `{$name}` has several equally specific cases for `({$classes})`
    .help = add a case for exactly these classes

# note()
case-applies = this case applies

# E0422(name)
dispatch-argument-kind = `{$name}` is a dispatch function, so its arguments are given one by one, by position

## Views

# E0501(type)
write-through-view = this writes through `{$type}`, which is read-only

# E0501(type)
write-to-frozen = this writes to `{$type}`, which never changes
    .help = `copy.deepcopy(...)` gives a mutable copy

# E0502(name, type)
method-through-view = `{$name}` may change its object, so it cannot be called on `{$type}`

# note(name)
mark-read-only = if it only reads, declare it as `def {$name}(self: ~Self, ...)`

# E0502(name, type)
method-needs-frozen = `{$name}` needs a frozen object, but this is `{$type}`
    .help = `freeze(...)` gives one

# E0503(type, name)
view-escapes = what this `{$type}` holds is read-only, but `{$name}` would treat it as mutable
    .help = pass `copy.deepcopy(...)` of it

# E0510(name, type)
thread-uses-mutable = a spawned thread uses `{$name}`, whose `{$type}` can change
    .label = a module variable or `classvar`
    .help = pass it as an argument, which gives the thread a copy; or `freeze` it; or share it through a `Mutex` or `Channel`

# E0510(name)
thread-uses-reassigned = a spawned thread uses `{$name}`, which is assigned more than once
    .label = a module variable or `classvar`
    .help = pass its value as an argument, or keep it in a `Mutex`

# E0510(type)
mutex-of-mutable = a `Mutex` holds an immutable value, but `{$type}` can change
    .help = `freeze(...)` it, and in the `with` block assign a new value to the cell

# note()
thread-starts-here = the thread starts here

## Patterns

# E0601(pattern)
missing-case = this `match` has no case for `{$pattern}`
    .help = add `case {$pattern}:`

# note()
guards-do-not-cover = a case with an `if` guard does not count as covering anything

# E0602()
unreachable-case = this case can never be reached
    .label = the cases above match all that it does

# E0603(type)
pattern-never-matches = no value of `{$type}` has the shape of this pattern

# E0604(class, count: number)
too-many-subpatterns = `{$class}` has {$count ->
        [0] no fields
        [one] only 1 field
       *[other] only {$count} fields
    }

# E0604(name)
field-matched-twice = the field `{$name}` is matched twice

# E0605(name)
bound-twice = this pattern binds `{$name}` twice

# E0605(name)
bound-in-one-alternative = `{$name}` is not bound by every alternative of this pattern

# E0606(pattern, type)
refutable-let = `{$pattern}` does not match every `{$type}`
    .help = use `match`, or test the value with `is` first

## Errors, generators and context managers

# E0701(name, errors, result)
error-not-in-result = `?` may return `{$errors}`, which the result of `{$name}` does not allow
    .help = declare the result as `-> {$result}`

# E0702(type)
nothing-to-propagate = `{$type}` has no error class for `?` to return
    .help = an error class is an `Exception`, a class whose name ends in `Error`, or a descendant of either

# E0703()
misplaced-propagation = `?` cannot be used in a generator, a context manager, an anonymous function or a default
    .help = use `match` on the result, or move the work into a named function

# E0704(type)
not-raisable = `{$type}` is not an `Exception`, so it cannot be raised or caught

# note()
return-the-error = `return` it instead, or let its class extend `Exception`

# note()
match-the-error = such an error is returned; test the result with `is` or `match`

# E0705()
reraise-outside-handler = a bare `raise` belongs in an `except` block

# E0706()
generator-returns-value = a function with `yield` cannot return a value
    .help = write `return` alone

# E0707()
manager-yield-count = a context manager has exactly one `yield`, outside any loop

# E0707()
manager-swallows = an `except` around a context manager's `yield` must end in `raise`
    .help = a `with` block's exception always goes on; catch it around the `with`

# E0708(type)
not-a-manager = `{$type}` cannot be used in `with`
    .help = call a `contextmanager def`, or give the class a `contextmanager def __cm__(self)`

# E0950()
match-too-complex = this `match` has too many combinations to check
    .help = split it into nested `match` statements

# W0701(errors)
ignored-error = this result may be `{$errors}`, and is ignored
    .help = test it, pass it on with `?`, or discard it with `_ = ...`
