"""The part of an extension module that is easier said in Python. The module's C runs this, and calls its functions."""

import codecs
import errno
import json
import os
import sys
from types import BuiltinFunctionType, ModuleType
from typing import Any, NoReturn

# In the order of `crossing_form` in plan.c.
FORMS = "none bool int float complex str bytes bytearray literals list set dict record object choice".split()
LONGEST_PATH = 12

module: ModuleType
description: dict[str, Any]
classes: list[type] = []
functions: list[BuiltinFunctionType] = []
# workers.c sets it.
failed_write: BaseException | None = None
decoders = {stream: codecs.getincrementaldecoder("utf-8")("replace") for stream in (1, 2)}


class OutOfRange(TypeError, OverflowError):
    """A wrong argument is a `TypeError`, and Python's own functions call this one an `OverflowError`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return TypeError, self.args


def describe(described: ModuleType, text: str) -> tuple[Any, ...]:
    """Makes the module's classes, and gives its types, functions, errors and arguments as plan.c reads them."""
    global module, description
    module, description = described, json.loads(text)
    module.__doc__ = description["docstring"] or None
    OutOfRange.__module__ = module.__name__
    for entry in description["classes"]:
        classes.append(make_class(entry))
        classes[-1].__module__ = module.__name__
        classes[-1].__qualname__ = entry["attribute"]
        setattr(module, entry["attribute"], classes[-1])
    return (
        tuple(map(describe_type, description["types"])),
        tuple(tuple(function["plan"]) for function in description["functions"]),
        tuple(entry["fields"] for entry in description["errors"]),
        tuple(os.fsencode(str(argument)) for argument in sys.argv or [""]),
    )


def describe_type(entry: dict[str, Any]) -> tuple[Any, ...]:
    owner: Any = classes[entry["class"]] if "class" in entry else tuple(map(literal, entry.get("values", ())))
    return (
        FORMS.index(entry["form"]),
        entry.get("bits", 0),
        entry.get("signed", False),
        entry["name"],
        owner,
        tuple.__new__ if entry["form"] == "record" else owner.__new__,
        tuple(entry.get("parts", ())),
        tuple(map(sys.intern, entry.get("fields", ()))),
    )


def literal(source: str) -> object:
    return eval(source, {"__builtins__": {}})


def add_function(function: BuiltinFunctionType) -> None:
    if description["functions"][len(functions)]["is_public"]:
        setattr(module, function.__name__, function)
    functions.append(function)


def make_class(entry: dict[str, Any]) -> type:
    name, parent = entry["name"], entry["parent"]
    if entry["kind"] == "record":
        return make_record(name, [field["name"] for field in entry["fields"]])
    bases = () if parent is None else (classes[parent] if isinstance(parent, int) else python_error(parent),)
    namespace = {"__doc__": entry["docstring"] or None, "__module__": module.__name__}
    if entry["kind"] == "error":
        is_raisable = any(issubclass(base, BaseException) for base in bases)
        return type(name, bases if is_raisable else (*bases, Exception), namespace)
    return make_dataclass(type(name, bases, namespace), entry)


def make_record(name: str, fields: list[str]) -> type:
    import collections
    import operator

    # A field may have a name that a named tuple refuses, such as `lambda` or `_x`.
    make: Any = collections.namedtuple
    record: type = make(name, fields, rename=True)
    for position, field in enumerate(fields):
        if field not in vars(record):
            setattr(record, field, property(operator.itemgetter(position)))
    return record


def make_dataclass(bare: type, entry: dict[str, Any]) -> type:
    import dataclasses

    bare.__annotations__ = {field["name"]: field["annotation"] for field in entry["fields"]}
    for field in entry["fields"]:
        options = {"kw_only": field["is_keyword_only"]}
        if isinstance(field["default"], str):
            options["default"] = literal(field["default"])
        elif field["default"] is not None:
            options["default_factory"] = lambda number=field["default"]: functions[number]()
        setattr(bare, field["name"], dataclasses.field(**options))
    has_eq = entry["has_eq"]
    # `dataclass` looks for the class's module, which is not there until the import has ended.
    bare.__module__ = "builtins"
    return dataclasses.dataclass(bare, eq=has_eq, order=entry["has_order"], unsafe_hash=has_eq)


def python_error(ancestry: list[list[str]]) -> type[BaseException]:
    """Python's own class for the first of these modules and names that it has."""
    for source, name in ancestry:
        found = getattr(__import__(source), name, None) if source in sys.stdlib_module_names else None
        # The subclasses of `UnicodeError` cannot be made without the text that was wrong.
        if isinstance(found, type) and issubclass(found, BaseException) and found.__base__ is not UnicodeError:
            return found
    return Exception


def error(number: int, details: tuple[Any, str, str, int, str]) -> BaseException:
    global failed_write
    made, text, calls, code, file = details
    if code == errno.EIO and failed_write is not None:
        cause, failed_write = failed_write, None
        return cause
    source = description["errors"][number]["class"]
    kind: Any = classes[source] if isinstance(source, int) else python_error(source)
    if made is None and issubclass(kind, OSError) and code != 0:
        made = kind(code, os.strerror(code), file or None)
    elif kind is SystemExit:
        made = SystemExit(code if text == str(code) else text or None)
    else:
        made = kind.__new__(kind) if made is None else made
        made.args = (missing_key(text) if issubclass(kind, KeyError) else text,) if text else ()
        if issubclass(kind, json.JSONDecodeError):
            # It is pickled by these.
            made.msg, made.doc, made.pos = text, "", 0
    result: BaseException = made
    if calls:
        result.add_note(calls)
    return result


def missing_key(text: str) -> object:
    """Lucid's `KeyError` holds the key's `repr`, and Python's the key."""
    import ast

    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return text


def refuse_argument(function: str, parameter: str, complaint: list[Any]) -> NoReturn:
    import reprlib

    kind, wanted, value, *steps = complaint
    path = [f".{step}" if isinstance(step, str) else f"[{step[0]!r}]" if step else "[key]" for step in reversed(steps)]
    if len(path) > LONGEST_PATH:
        path[LONGEST_PATH // 2 : -LONGEST_PATH // 2] = [" ... "]
    subject = f"{function}() argument {parameter!r}" + (f", at {parameter}{''.join(path)}," if path else "")
    if kind == 0:
        raise TypeError(f"{subject} must be {wanted}, not {'None' if value is None else type(value).__name__}")
    if kind == 1:
        raise OutOfRange(f"{subject} is out of the range of {wanted}")
    if kind == 2:
        raise TypeError(f"{subject} must be {wanted}, not {reprlib.repr(value)}")
    raise TypeError(f"{subject} holds a lone surrogate" if kind == 3 else f"{subject} is missing")


def refuse_change(function: str, parameter: str, value: object, problem: int) -> NoReturn:
    reason = ["", "is read-only", "cannot change its length", "cannot hold the new values"][problem]
    raise TypeError(f"{function}() changed argument {parameter!r}, but this {type(value).__name__} {reason}")


def copy_back(function: str, parameter: str, argument: object, changed: object) -> None:
    original: Any = argument
    try:
        if isinstance(changed, (list, bytearray)):
            original[:] = changed
        elif isinstance(changed, (dict, set)):
            original.clear()
            original.update(changed)
        else:
            for name, value in vars(changed).items():
                setattr(original, name, value)
    except (TypeError, ValueError, AttributeError) as failure:
        kind = type(original).__name__
        raise TypeError(f"{function}() changed argument {parameter!r}, but this {kind} cannot take that") from failure


def write(stream: int, data: bytes) -> None:
    file = sys.stdout if stream == 1 else sys.stderr
    if file is not None:
        file.write(decoders[stream].decode(data))
