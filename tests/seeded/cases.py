"""What a seeded case is, and how CPython's results are spelt in Lucid."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Case:
    fields: list[str]
    answer: str


Suite = Callable[[Random], Case]
Operations = dict[str, Callable[[], object]]


def pick(random: Random, operations: Operations, *operands: object) -> Case:
    """A case for one of the operations, which close over the operands."""
    name = random.choice(list(operations))
    return Case([name, *map(str, operands)], outcome(operations[name]))


def outcome(operation: Callable[[], object]) -> str:
    try:
        return show(operation())
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        return f"! {error}"


def show(value: object) -> str:
    """`repr`, with Lucid's constants, and with a list for a tuple."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(show, value)) + "]"
    return repr(value)


def word(random: Random, pieces: list[str], longest: int) -> str:
    return "".join(random.choices(pieces, k=random.randint(0, longest)))
