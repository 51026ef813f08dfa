"""What Python declares through `typing` and `abc`."""

# ruff: noqa: UP006, UP007, UP035, UP037, UP040, UP045, UP046, UP047
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass
from typing import Callable, ClassVar, Deque, Final, Generic, List, Optional, TypeAlias, TypeVar

LIMIT: Final = 2
UNIT: Final[str] = "cm"
K = TypeVar("K")
V = TypeVar("V")
S = TypeVar("S", bound="Shape")
Grid = List[List[int]]
Size: TypeAlias = int | None
Step = Callable[[int], int]


class Shape(ABC):
    made: ClassVar[int] = 0
    OFFSET = -1.5
    NAME = "shape"

    @abstractmethod
    def area(self) -> int:
        """This is kept."""

    @property
    @abstractmethod
    def sides(self) -> int:
        raise NotImplementedError

    @abstractmethod
    def grow(self) -> None: ...


class Square(Shape):
    def __init__(self, side: int) -> None:
        self.side = side
        Shape.made += 1

    def area(self) -> int:
        return self.side**2

    @property
    def sides(self) -> int:
        return 4

    def grow(self) -> None:
        self.side += 1


class Pair(Generic[K, V]):
    def __init__(self, key: K, value: V) -> None:
        self.key = key
        self.value = value

    def with_shape(self, shape: S) -> "Pair[K, S]":
        return Pair(self.key, shape)


@dataclass(eq=False)
class Ticket:
    number: int


def larger(a: S, b: S) -> S:
    return a if a.area() > b.area() else b


def last(items: Deque[V]) -> Optional[V]:
    return items[-1] if items else None


def corner(grid: Grid, step: Step, size: Size) -> int:
    return step(grid[0][0]) + (size or LIMIT)


square = larger(Square(2), Square(3))
square.grow()
print(square.side, square.sides, Shape.made, Shape.NAME, Shape.OFFSET, UNIT)
print(Pair("a", 1).with_shape(square).value.area(), last(deque([1, 2])), corner([[5]], lambda n: n + 1, None))
shapes: list[Shape] = [Square(1), Square(1)]
print(shapes.index(shapes[1]), int(Ticket(1) == Ticket(1)))
