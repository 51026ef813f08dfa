### Habits from Python that only the checker can see, and the advice that it adds to other errors.

## Modules, types and built-in names

# E0800(name, advice: note)
python-module = Lucid has no `{$name}` module, and needs none
    .help = {$advice}

# E0801(name, spelling)
python-type-spelling = Lucid has no `{$name}`
    .help = write `{$spelling}`

# E0801(name)
assigned-type = a variable cannot hold a type
    .help = give the type another name with `type {$name} = ...`

# E0801(name, advice: note)
python-type = Lucid has no `{$name}`
    .help = {$advice}

# E0122(record)
tuple-type-as-record = Lucid has no tuple types
    .help = use a record, which names its fields, as in `{$record}`

# E0802(name, advice: note)
python-built-in = Lucid has no `{$name}`
    .help = {$advice}

# E0803(name)
module-not-imported = the module `{$name}` is not imported
    .help = add `import {$name}` at the top of the file

# note()
hint-typing = remove this import: types are written `T | none`, `list[T]`, `(A) -> R` and `def f[T](...)`, and `Iterable`, `Iterator`, `Sequence` and `Self` are built in

# note()
hint-dataclasses = write a plain `class` with its fields, as `name: Type`; it gets a constructor, `==`, ordering and `repr` from them

# note()
hint-enum = use literal types, as in `type Colour = "red" | "green"`, or a `sealed class` with one subclass for each case

# note()
hint-abc = declare a `trait`, or a class; a method without a body must be provided by each class that extends it

# note()
hint-contextlib = write `contextmanager def`, with one `yield` where the block runs

# note()
hint-argument-parser = declare a class with one field for each argument, and call `argparse.parse[Options]()`; `lucid doc argparse` has the rules

# note()
hint-needless-decorator = remove it: the other comparisons follow from `__lt__`, and a decorated function keeps its keywords and defaults

# note(module)
hint-lucid-doc = `lucid doc {$module}` lists what the module has

# note()
hint-operator-module = write an anonymous function, as in `def(item): item.price` or `def(a, b): a * b`

# note()
hint-any = use a union such as `int | str`, a type parameter, or `object`, which `is` and `match` narrow

# note()
hint-type-variable = a type parameter is declared after the name, as in `def first[T](...)` or `class Box[T]:`

# note()
hint-final = write `final name = ...`, or `final name: Type` for a field

# note()
hint-class-variable = write `classvar name: Type = ...`

# note()
hint-type-alias = write `type Name = ...` for another name of a type, or a class for a type of its own

# note()
hint-class-as-value = as a value, a class is its constructor; take a function, as in `make: (int) -> Shape`

# note()
hint-function-type = a function type names what it takes and gives, as in `(int, str) -> bool`

# note()
hint-isinstance = test a type with `is`, as in `value is int` or `value is int | str`

# note()
hint-type-function = test a type with `value is T`, or choose among several with `match`

# note()
hint-eval = all code is checked before it runs; read a value from text with `int.parse`, `float.parse` or `json.loads`

# note()
hint-tuple-function = use a record, as in `(x=1, y=2)`; for a sequence that cannot change, or a key, use `freeze(list(...))`

# note()
hint-frozenset = write `!{"{"}1, 2{"}"}`, or `freeze(set(...))`; the type is `!set[T]`

# note()
hint-reflection = names are not looked up while a program runs; use the member itself, test the class with `is`, or keep the values in a `dict`

# note()
hint-stop-iteration = an iterator ends by returning `Done()` from `__next__`, and a generator by `return`; test for it with `item is Done`

# note()
hint-not-implemented = an operator's parameter types say what it takes; for unfinished code, `raise NotImplementedError()`

# note()
hint-slice = write the slice in its brackets, as in `items[start:stop:step]`

# note()
hint-property = write `getter name(self) -> T:` and `setter name(self, value: T):`

# note()
hint-file-name = a compiled program has no source file beside it; `sys.argv[0]` is the name that it was run by

## Unions that are not narrowed yet

# note()
hint-may-be-none = the value may be `none`; rule that out first, with `is not none`, an early `return` or `assert(...)`

# note()
hint-may-be-done = an iterator gives `Done` once it has run out; test for that with `is Done`, or write `next(it, default)`

# note(error)
hint-may-be-error = the value may be an error; test for it with `is {$error}`, or pass it on to the caller by writing `?` after the value

# note(type)
hint-narrow-union = find out which it is first, with `is {$type}` or `match`

# note()
hint-narrow-object = an `object` may be anything; find out what it is first, with `is` or `match`

## One type for another

# note(code)
hint-write = write `{$code}`

# note(code)
hint-convert = convert it: `{$code}`

# note(value)
hint-call-it = this is a function; to call it, write `{$value}()`

# note()
hint-call-first = a function is used here, not its result; call it with `(...)`

# note(code)
hint-int-for-float = an `int` is not a `float` in Lucid; write `{$code}`

# note(value)
hint-float-for-int = write `int({$value})` or `round({$value})`; to divide and keep an `int`, use `//`

# note(value)
hint-bool-as-number = a `bool` is not a number in Lucid; `int({$value})` gives 0 or 1

# note()
hint-int-for-bool = a number is not a `bool` in Lucid; write `true` or `false`, or compare it with `!= 0`

# note(name, value)
hint-start-as-float = its first value makes `{$name}` an `int`; start it as `{$value}`, or divide with `//` to keep it whole

# note(value)
hint-chars = to go through the characters of a `str`, write `{$value}.chars`

# note(code)
hint-convert-each = convert each item: `{$code}`

# note()
hint-test-each = say what is tested of each item, as in `any(n != 0 for n in numbers)`

# note()
hint-returns-none = a function without `->` gives `none`, and so do `sort`, `append` and the others that change their object; `sorted(...)` gives a new list

# note()
hint-empty-dict = `{"{"}{"}"}` is the empty set in Lucid; the empty dict is `{"{"}:{"}"}`

# note()
hint-not-a-literal = only some values are allowed here; give the variable that type where it is declared, or compare it with `==` first

# note(type)
hint-optional-type = a type that allows `none` says so: `{$type} | none`

# note(type, error)
hint-declare-error = a type that allows an error says so: `{$type} | {$error}`

# note(fields)
hint-record-fields = the names of a record's fields are part of its type; here they must be `{$fields}`

# note(trait, class)
hint-nominal-trait = having the methods is not enough; declare `class {$class}({$trait}):`, or add `implement {$trait} for {$class}:`

# note(type, view)
hint-invariant = through a `{$type}`, something could be stored that does not belong; if it is only read, ask for `{$view}`

# note(type)
hint-stored-differently = the two hold their contents differently; declare the value as `{$type}` where it is made, or copy its contents into a new one

## Views

# note(value)
hint-freeze = a `!` value can never change, and this one might; `freeze({$value})` makes a frozen copy

# note(view)
hint-view-as-mutable = a view cannot become mutable again; ask for `{$view}` if it is only read, or make a copy with `copy.deepcopy(...)`

# note()
hint-view-as-object = `object` takes no value that may be a view; `~object` takes any value

# note()
hint-iterator-through-view = taking an item changes an iterator, so it cannot be done through a view

# note()
hint-iter-read-only = to loop over a view, the class declares `def __iter__(self: ~Self)`

## Members, conditions and operators

# note(parameter, name)
hint-bound-with-member = a `{$parameter}` has only the members of its bounds; write `[{$parameter}: Bound]`, with a class or trait that has `{$name}`

# note(name, class)
hint-member-of-subclass = `{$class}` has `{$name}`; test for it first, with `is {$class}` or `match`

# note(fields)
hint-record-by-name = a record's fields are read by name, or taken apart as in `{$fields} = ...`

# note()
hint-indexed-set = a set has no keys or positions; if it began as `{"{"}{"}"}`, that is the empty set in Lucid, and the empty dict is `{"{"}:{"}"}`

# note()
hint-string-is-immutable = a `str` never changes; build a new one, as in `text[:i] + piece + text[i + 1:]`

# note(name)
hint-define-method = a class allows this by having a `{$name}` method

# note()
hint-f-string = Lucid formats with f-strings alone, as in `f"hello {"{"}name{"}"}"` or `f"{"{"}price:.2f{"}"}"`

# note()
hint-generator-only-yields = a generator only gives values, to `for` or `next(...)`; nothing can be sent into one

# note(test)
hint-test = say what is tested: `{$test}`

# note(code)
hint-fallback = `or` gives a `bool`, not one of its operands; choose with `{$code}`

# note()
hint-items-or-enumerate = loop over `table.items()` for a dict's keys and values, or over `enumerate(items)` for positions and items

# note()
hint-split-or-chars = the words of a `str` are `text.split()`, and its characters `text.chars`

# note(class)
hint-let = an object is taken apart with `let {$class}(a, b) = ...`

# note(name)
hint-declare-field = a class has only the fields that it declares; add `{$name}: Type` to its body

# note(name)
hint-not-a-method = `{$name}` is a value, not a method; read it without parentheses

# note(name)
hint-hides-built-in = this variable hides the built-in `{$name}`; give it another name

# note()
hint-order-by-key = `<` does not order these values; say what to compare, as with `key=def(item): ...`

# note()
hint-ordering = objects are ordered by their fields, if every field has an order and the class is not `without Ord`; otherwise define `__lt__`

# note(symbol, left, right)
hint-define-operator = define it for the operands in this order: `dispatch def {$symbol}(a: {$left}, b: {$right}) -> ...:`

# note()
hint-concatenate = `+` joins a `str` only to another; write `str(value)`, or an f-string, as in `f"total: {"{"}value{"}"}"`

# note()
hint-text-as-number = text is not a number; read one from it with `int(text)` or `float(text)`

# note()
hint-join-lists = `+` joins lists of one type; `[*first, *second]` takes any two

# note()
hint-add-to-list = `+` joins two lists; add one item with `append`, or all of an iterable with `extend`

# note(type)
hint-mixed-machine-numbers = machine numbers convert only when asked; bring both sides to one type, as with `{$type}(...)` or `int(...)`

# note(type)
hint-only-none = what starts with `none` alone can hold nothing else; annotate it where it is made, with `{$type} | none` for its items

# note(name)
hint-no-infinite-int = infinity is a `float`; convert with `float(...)`, or keep `{$name}` whole by declaring `{$name}: int | none = none`

# note(names)
hint-library-modules = the library has `{$names}`

# note(type, part)
hint-holds-no-equality = `{$type}` holds a `{$part}`; define `__eq__` on the class, or declare it `without Eq` to compare by identity

# note(text)
hint-test-a-variable = a test narrows only names and fields; write `item = {$text}`, and then test and use `item`

# note()
tested-here = this test does not narrow it
