"""Truth tests that must stay as strict as they were, and `or` that must go on giving an operand."""


class Gate:
    def __init__(self, width: int) -> None:
        self.width = width

    def __bool__(self) -> bool:
        return self.width > 1


class Person:
    def __init__(self, name: str | None) -> None:
        self.name = name


def tests(flag: bool | None, count: int | None, items: list[int] | None, gate: Gate | None) -> str:
    text = ""
    if flag and not count:
        text += "a"
    if not flag or count:
        text += "b"
    if not items and gate:
        text += "c"
    # fmt: off
    both = (not items
            and not gate)
    # fmt: on
    return text + ("d" if both else "e")


def choices(name: str, person: Person, items: list[int] | None, size: int) -> str:
    items = items or []
    label = name or person.name or "nobody"
    for item in items or [7]:
        label += str(item)
    return f"{label} {10 // (size or 1)} {[size or n for n in range(2)]} {name or '-' if size else '+'}"


def has_more(items: list[int], name: str) -> bool:
    return bool(items) and not bool(name)


def show(*values: bool) -> None:
    print([int(value) for value in values])


for flag in [None, False, True]:
    print(tests(flag, None, None, None), tests(flag, 0, [], Gate(2)), tests(flag, 1, [0], Gate(1)))
print(choices("", Person(None), None, 0), choices("", Person(""), [], 2), choices("", Person("Ada"), [1], 0))
print(choices("Kim", Person("Ada"), [1, 2], 5))
stock = {"bolt": 0, "nut": 2}
for part in ["bolt", "nut", "gear"]:
    if stock.get(part):
        print(part)
    if (left := stock.get(part)) and left > 1:
        print(left)
numbers = [0, 2, 3]
starts_high = numbers and numbers[0] > 1
show(bool(starts_high), has_more(numbers, ""), any(n % 2 for n in numbers), all([n for n in numbers]))
print(sum(n > 0 for n in numbers), sum(not n for n in numbers))
