"""Python's habits, each of which has a fix."""

# ruff: noqa: UP006, UP007, UP035, UP037, UP045
from __future__ import annotations

import math
import typing
from dataclasses import dataclass, field
from typing import List, Optional


@dataclass(frozen=True)
class Point:
    x: int
    y: int = 0


@dataclass
class Bag:
    items: List[int] = field(default_factory=list)
    names: typing.Dict[str, int] = field(default_factory=dict)
    size: int = field(default=3)


class Stack:
    """Its fields are declared nowhere."""

    def __init__(self) -> None:
        self.items: list[int] = []
        self.top: Optional["Node"] = None
        self.count = 0


class Node:
    def __init__(self, value: int, below: Optional["Node"] = None) -> None:
        self.value = value
        self.below = below

    def __lt__(self, other: "Node") -> bool:
        return self.value < other.value


class Grid:
    def __init__(self, width: int, height: int = 2) -> None:
        """Makes one of zeros."""
        if width < 0:
            raise ValueError("negative")
        self.width = width  # kept
        self.height = height  # kept
        # kept
        self.cells = [[0] * self.width for _ in range(height)]
        self.side = math.sqrt(width * height)

    def fill(self, value: int) -> None:
        self.cells = [[value for _ in row] for row in self.cells]

    @property
    def size(self) -> int:
        return self.width * self.height

    @staticmethod
    def square(side: int) -> "Grid":
        return Grid(side, side)


class Doubling(Grid):
    def fill(self, value: int) -> None:
        super().fill(2 * value)


class Column(Grid):
    def __init__(self, height: int, name: str) -> None:
        super().__init__(1, height)
        self.name = name.upper() + str(self.width)
        self.fill(7)

    @property
    def size(self) -> int:
        return -self.height


class CodeError(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(f"code {code}")
        self.code = code


def describe(value: int | str) -> str:
    return "number" if isinstance(value, int) else value


def main() -> None:
    stack, doubling = Stack(), Doubling(1)
    stack.items.append(1)
    doubling.fill(4)
    print(stack.items, stack.count, Node(1, Node(2)).value, Bag().size, {Point(1): 2}[Point(1)])
    print(Grid(2).cells, doubling.cells, Column(2, "a").name, Column(2, "a").cells, Column(3, "").size)
    print(Grid.square(2).side, min([Node(2), Node(1)]).value, int(Node(1) == Node(1)), describe(1))
    counts: dict[str, int] = {}
    for letter in "abca":
        counts[letter] = counts.get(letter, 0) + 1
    assert counts, "empty"
    while True:
        if not stack.items:
            break
        print(stack.items.pop(), sorted(counts, key=lambda letter: counts[letter]))
    try:
        raise CodeError(3)
    except CodeError as error:
        print(error, error.code)


main()
