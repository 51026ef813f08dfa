### Errors in declarations: imports, written types, the headers of functions, classes and traits.

## Notes that many errors share

# note(name)
did-you-mean = did you mean `{$name}`?

# note(name)
declared-here = `{$name}` is declared here

# note()
first-defined-here = first defined here

## Names and imports

# E0250(name)
defined-twice = `{$name}` is defined twice
    .label = defined again here

# note()
use-dispatch = to give one name several cases, write `dispatch def` for each

# E0251(name)
no-such-module = there is no module `{$name}`
    .label = not among the program's files or in the standard library

# E0252(module, name)
unknown-module-member = module `{$module}` has no `{$name}`
    .label = not defined in `{$module}`

# E0253(name, module)
private-to-module = `{$name}` is private to the module `{$module}`
    .help = a top-level name that starts with `_` can be used only in its own file

## Written types

# E0350(name)
unknown-type = there is no type `{$name}`
    .label = not a class, a trait, an alias or a type parameter

# note(name)
declare-type-parameter = a type parameter is declared after the name, as in `def f[{$name}](...)` or `class C[{$name}]:`

# note(name)
bare-name-is-a-type = a bare name after `is` or `case` is a type; compare with `==`, or bind any value with `case _ as {$name}:`

# E0350(text)
not-a-type = `{$text}` is not a type
    .label = a type is needed here

# note()
compare-values-instead = `is` and `case` test types; compare values with `==`, and the identity of objects with `===`

# E0350(text)
quoted-type = the type `{$text}` is written without quotes
    .label = in quotes, this is the type of one string
    .help = a class may be named before its definition, and inside it

# E0350()
invalid-literal-type = only a `str`, an `int` or a `bool` can be a literal type
    .help = write the value's class, such as `float` or `bytes`

# E0351(name, example)
missing-type-arguments = `{$name}` needs type arguments
    .help = say what it holds, as in `{$name}[{$example}]`

# E0351(name, expected: number, given: number)
type-argument-count = `{$name}` takes {$expected ->
        [0] no type arguments
        [one] 1 type argument
       *[other] {$expected} type arguments
    }, but is given {$given}

# E0352(type, bound)
unmet-bound = `{$type}` does not meet the bound `{$bound}`
    .label = `{$bound}` is needed here

# E0352(type)
not-json-shaped = `{$type}` has no form in JSON here
    .help = JSON holds `none`, `bool`, numbers, `str`, and lists, records and dicts of those, with no container for a key; convert this first, as with `sorted(...)`, `str(...)` or a dict of its fields

# E0352(type)
not-a-class-of-options = `argparse.parse` fills a class of your own, and `{$type}` is not one that it can make
    .help = declare a class with one field for each argument, and no type parameter or bodyless member

# E0352(name, type)
not-an-option = a command line cannot give the field `{$name}`, which is a `{$type}`
    .help = a field is a `bool`, or an `int`, `float`, `str`, `Path` or choice of literals, or a list of one of those; any may also allow `none`

# E0352(type, method)
lacks-special-method = `{$type}` cannot be used here, since it has no `{$method}`

# note()
bound-stated-here = the bound is stated here

# note(bound)
bound-may-write = `{$bound}` can change an object, so a view does not meet it; mark its methods `self: ~Self`, or pass a mutable object

# note(parameter, bound)
add-bound = give the type parameter a bound: `[{$parameter}: {$bound}]`

# E0353(type)
invalid-bound = `{$type}` cannot be a bound
    .help = a bound is a class, a trait, `!Hashable`, or several of these joined by `&`

# E0354(type, frozen)
mutable-key = `{$type}` can change, so it cannot be a key or a member of a set
    .help = use `{$frozen}`, which `freeze(...)` gives

# E0354(type)
unhashable-key = `{$type}` is not hashable, so it cannot be a key or a member of a set

# note()
define-hash = a class that defines `__eq__` needs its own `__hash__`

# E0355(name)
alias-contains-itself = the type `{$name}` contains itself directly
    .help = an alias may mention itself inside a container, a class's type arguments or a function type

# E0356(parameter, type)
endless-instantiation = this generic code never stops needing new types
    .label = `{$parameter}` comes back here as `{$type}`, and grows each time
    .help = let the recursion keep its type arguments, and use a recursive alias for nested data

# E0356(name)
alias-grows = the type `{$name}` mentions itself with ever larger type arguments
    .help = pass its type parameters on unchanged

# E0357(name)
out-parameter-taken = `{$name}` is declared `out`, but this member takes one in
    .help = make the field `final`, or remove `out`

# E0357(name)
in-parameter-given = `{$name}` is declared `in`, but this member gives one out
    .help = remove `in`; the variance is then inferred

# E0357()
variance-on-function = a function's type parameter cannot be `in` or `out`
    .help = only the parameters of a class or a trait have a variance

# E0358()
iterator-of-done = the elements of an `Iterator` cannot include `Done`
    .help = `Done` is how `__next__` says that there are no more; leave it out of the element type

# E0359()
test-by-view = a test cannot tell one view from another
    .label = `~` and `!` do not exist when the program runs
    .help = test for the class alone; the value keeps its view

## The headers of functions

# E0360(name)
unannotated-parameter = the parameter `{$name}` needs a type
    .help = write it after the name, as in `{$name}: int`

# E0361(name)
missing-body = `{$name}` has no body
    .help = only a method, a getter or a setter may be left for a subclass to fill

# E0362(name, element)
generator-result = `{$name}` yields, so it returns an `Iterator`
    .help = write `-> Iterator[{$element}]`, with the type of what it yields

# E0363()
unsupported-decorator = only a plain, non-generic function can have a decorator
    .help = move the work into a plain function, decorate that, and call it from here

## Classes and traits

# E0450(type)
invalid-base = `{$type}` cannot be extended
    .label = not a class or a trait

# E0450(name)
inheritance-cycle = `{$name}` would be its own ancestor

# E0450(name)
repeated-base = the trait `{$name}` is added twice

# E0450(name, first, second)
trait-twice = `{$name}` would be both a `{$first}` and a `{$second}`
    .help = a class has each trait with one list of type arguments

# E0450(trait, class)
trait-extends-class = the trait `{$trait}` cannot extend the class `{$class}`
    .help = a trait extends only traits

# E0451(name, first, second)
two-parents = `{$name}` has two parent classes, `{$first}` and `{$second}`
    .label = a second parent
    .help = a class has one parent and any number of traits; declare `{$second}` with `trait`

# E0452(name)
extends-final = `{$name}` is final, and cannot be extended
    .help = keep the `{$name}` in a field instead

# E0452(name)
extends-sealed = `{$name}` is sealed, so its direct subclasses must be in its own file

# E0453(name)
invalid-without = a class cannot be declared `without {$name}`
    .help = `without` takes `Eq`, `Ord` and `Hashable`

# E0454(name, owner)
field-redeclared = the field `{$name}` is already declared in `{$owner}`
    .help = a subclass inherits its parent's fields; remove this line

# E0455(name)
trait-stores-value = a trait cannot store a value for `{$name}`
    .help = leave `{$name}` for each class to declare, or give the value with a `getter`

# E0455(name)
static-in-trait = a trait cannot have a factory or a class method
    .help = declare `{$name}` in each class, or as a function of the module

# E0456(name, receiver)
missing-receiver = `{$name}` needs `{$receiver}` as its first parameter
    .help = write `{$name}({$receiver}, ...)`

# E0456()
invalid-receiver-type = `self` has the type of its own class
    .help = leave the type out, or write `self: ~Self` for a method that only reads

# E0457(name, owner)
missing-override = `{$name}` replaces a member of `{$owner}`, so it needs `override`
    .help = write `override` at the start of its declaration

# E0457(name)
nothing-to-override = `{$name}` is marked `override`, but no parent or trait has it

# E0458(name, owner, reason: note)
incompatible-member = `{$name}` cannot stand in for `{$owner}.{$name}`: {$reason}

# note()
reason-final = that member is `final`

# note()
reason-must-be-writable = the field must be writable, not `final`

# note(type)
reason-type = its type must be `{$type}`

# note()
reason-stored = that is a field or a `classvar`, which cannot be replaced

# note()
reason-property = it must be a field, or a getter or setter

# note()
reason-method = it must be a method

# note()
reason-class-method = it must be a class method

# note()
reason-generic = a method with type parameters of its own neither overrides nor is overridden

# note()
reason-read-only = it must keep `self: ~Self`

# note(count: number)
reason-parameter-count = it must take {$count ->
        [0] no parameters
        [one] 1 parameter
       *[other] {$count} parameters
    } besides `self`

# note(name)
reason-parameter-name = it must keep the parameter `{$name}`, with that name and in that place

# note(name, type)
reason-parameter-type = the parameter `{$name}` must have the type `{$type}`

# note(name, default)
reason-default = the parameter `{$name}` must keep its default, `{$default}`

# note(name)
reason-no-default = the parameter `{$name}` must have no default

# note(type)
reason-result = it must return `{$type}`, or something narrower

# E0459(name, first, second)
conflicting-defaults = both `{$first}` and `{$second}` have a default for `{$name}`
    .help = override `{$name}` in this class; there, `{$first}.{$name}(self)` picks one

# E0460(name)
bodyless-generic-method = `{$name}` has type parameters of its own, so it needs a body
    .help = such a method cannot be overridden; move the type parameter to the class or trait

# E0461(name, signature)
special-method-signature = `{$name}` must be declared as `{$name}{$signature}`
    .label = the language calls this, and relies on those types

# E0461(name)
getter-shape = the getter `{$name}` takes only `self`
    .help = write `getter {$name}(self) -> T`, or make it a method with `def`

# E0461(name)
setter-shape = the setter `{$name}` takes `self` and one value
    .help = write `setter {$name}(self, value: T)`

# E0462(name)
trait-is-only-a-bound = `{$name}` can only be a bound, since one of its methods takes another `Self`
    .label = two values of this type could be of different classes
    .help = use a type parameter: `[T: {$name}]`

# E0463(type)
implement-needs-trait = `{$type}` is not a trait, so it cannot be implemented

# E0463(type)
implement-needs-class = a trait cannot be implemented for `{$type}`
    .help = name one class; a generic one takes a new name for each parameter, as in `Box[T]`

# E0463(trait, class)
implement-foreign = neither `{$trait}` nor `{$class}` belongs to this project
    .help = `implement` needs a trait or a class of your own

# E0464(trait, name)
implement-incomplete = this `implement` lacks `{$name}`, which `{$trait}` asks for

## Dispatch

# E0470()
misplaced-dispatch = `dispatch def` belongs at the top level of a module
    .help = move the case there, and give each of its parameters a type

# E0471()
case-parameter = the parameters of a dispatch case are positional, and have no defaults
    .help = write one case for each number of arguments

# E0471(count: number)
operator-operand-count = a case of this operator takes {$count ->
        [one] 1 operand
       *[other] {$count} operands
    }

# E0471()
case-by-value = a dispatch case is chosen by class, never by value
    .help = take the class here, and `match` on the value in the body

# E0472(name)
indistinct-cases = two cases of `{$name}` take the same classes
    .help = cases differ by class or by number of arguments, never by view or by type arguments

# note()
other-case-here = the other case

# E0473(name)
case-without-own-class = a case added to `{$name}` must mention a class of this module
    .help = write a function with a name of its own, or wrap the value in a class

# E0474(result, wanted)
case-result = this case returns `{$result}`, but refines one that returns `{$wanted}`
    .help = calls in other modules rely on `{$wanted}`; return that, or something narrower

## Limits

# E0950(limit: number)
type-too-large = this type has more than {$limit} parts once its aliases are written out
    .help = declare a class for a part of it

# E0950(name, limit: number)
too-many-ancestors = `{$name}` descends from more than {$limit} classes and traits
