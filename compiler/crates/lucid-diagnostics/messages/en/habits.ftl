### Habits from Python and other languages that the parser can see. Each message shows the Lucid spelling.

# E0120(written, spelling)
python-constant = `{$written}` is written `{$spelling}` in Lucid
    .label = write `{$spelling}`

# E0121(header)
lambda = Lucid has no `lambda`
    .help = an anonymous function is written `{$header}: ...`

## Tuples

# E0122(fields)
tuple = Lucid has no tuples
    .help = use a record, which names its fields, as in `({$fields})`; or a list, `[...]`, for values of one type

# E0122()
tuple-after-in = Lucid has no tuples
    .help = after `in`, write a list: `[...]`

# E0122()
tuple-after-percent = Lucid has no tuples, and no `%` on strings
    .help = write an f-string, as in `f"{"{"}name{"}"}: {"{"}total:.2f{"}"}"`

# E0122()
tuple-type = Lucid has no tuple types
    .help = a record type names its fields, as in `(x: int, y: str)`; a function type has an arrow, as in `(int) -> str`

# E0122(list)
variadic-tuple-type = Lucid has no tuple types
    .help = any number of values of one type is a `{$list}`

# E0122()
tuple-pattern = Lucid has no tuple patterns
    .help = match a record by its fields, as in `(x=0, y=y)`; a list as `[a, b]`; and alternatives as `a | b`

# E0122(union)
except-tuple = `except` takes a union of classes, not a tuple
    .help = write `except {$union}`

## Statements

# E0123(keyword)
global-statement = Lucid has no `{$keyword}`: assignment in a function always binds a local
    .help = keep shared state in an object: `count = Cell(0)` outside, and `count.value += 1` inside

# E0124()
loop-else = a loop has no `else` in Lucid
    .help = `if_broken:` runs in the opposite case, when `break` ended the loop

# E0125()
import-star = Lucid has no `import *`
    .help = name what you need, as in `from math import pi, sqrt`, or import the module itself

# E0125()
future-import = Lucid has no `__future__` module
    .help = remove this line; a type may always be named before its definition

# E0126()
adjacent-strings = adjacent strings are not joined in Lucid
    .help = put `+` between them, or the `,` that is missing

# E0127(call)
delete-item = `del` does not remove items in Lucid
    .help = write `{$call}`

# E0128()
keyword-rest-parameter = Lucid has no `**kwargs`
    .help = declare each keyword with a default, as in `*, width: int = 80`, or take a `dict`

# E0128()
keyword-spread = a call cannot spread a dict with `**`
    .help = pass each argument by name, as in `width=options["width"]`

# E0129()
assert-without-parentheses = `assert` needs parentheses
    .help = write `assert(condition)` or `assert(condition, message)`

# E0130()
yield-expression = `yield` is a statement in Lucid, and has no value
    .help = put it on a line of its own; nothing can be sent into a generator

## Classes

# E0131(name)
initialiser-method = Lucid has no `def {$name}`
    .help = declare the fields in the class, as `name: Type`, and the constructor takes them in order; to compute them, write `factory __init__(cls, ...):` and `return construct(...)`

# E0131()
finaliser-method = Lucid has no `__del__`: freeing an object runs no code
    .help = release resources in a `contextmanager def`, and use it in `with`

# E0131(name)
enter-exit-method = `with` does not call `{$name}` in Lucid
    .help = write one `contextmanager def __cm__(self):`, with a `yield` where the block runs

# E0131(name)
attribute-hook = Lucid has no `{$name}`: a class has only the members that it declares
    .help = compute a member with a `getter` or `setter`, or keep the values in a `dict`

# E0131()
delete-item-method = Lucid has no `__delitem__`, as `del` does not remove items
    .help = give the class a `pop` method

# E0131(name, symbol)
reflected-method = Lucid has no reflected operators such as `{$name}`
    .help = outside the class, write `dispatch def {$symbol}(left: A, right: B) -> R:`

# E0132()
super-call = `super` is not called in Lucid
    .help = write `super.method(...)`

# E0133(decorator, keywords)
keyword-decorator = Lucid has a keyword in place of `@{$decorator}`
    .help = remove the decorator, and start the definition with `{$keywords}`

# E0133(name)
static-method = Lucid has no `@staticmethod`
    .help = write `classmethod {$name}(cls, ...)`, or a function outside the class

# E0133()
abstract-method = Lucid has no `@abstractmethod`
    .help = leave out the colon and the body: a method without one must be provided by a subclass

# E0133()
dataclass-decorator = Lucid has no `@dataclass`
    .help = remove it: every class gets a constructor, `==`, ordering and `repr` from its fields

# E0134()
annotated-attribute = a field is declared in its class, not where it is assigned
    .help = put `name: Type` in the body of the class, and assign here without the type

# E0134(name)
untyped-field = `{$name}` needs a type
    .help = write `{$name}: Type = ...` for a field with a default, or `classvar {$name}: Type = ...` for one value shared by the class

# E0135(keyword)
class-keyword = a class takes no keywords such as `{$keyword}=`, as Lucid has no metaclasses
    .help = list only a parent class and traits; a `trait` does the work of an abstract base class

## Types, patterns and exceptions

# E0136(function)
callable-type = Lucid has no `Callable`
    .help = the function type is written `{$function}`

# E0137(operator)
is-before-value = `is` tests a type, and this is followed by a value
    .help = to compare identity, write `{$operator}`

# E0138()
mapping-pattern = Lucid has no patterns for dicts
    .help = test the keys in a guard, as in `case _ if "key" in table:`, or match a record, as in `case (x=0, y=y):`

# E0139()
except-star = Lucid has no `except*`, and no exception groups
    .help = write `except A | B` to catch either class

## Spellings from other languages

# E0140(written, spelling)
foreign-spelling = `{$written}` is written `{$spelling}` in Lucid
    .label = write `{$spelling}`

# E0140()
print-statement = `print` is a function, so it needs parentheses
    .help = write `print(...)`

# E0140()
assignment-as-condition = `=` assigns, and cannot be a condition
    .help = write `==` to compare, or `:=` to assign and then test
