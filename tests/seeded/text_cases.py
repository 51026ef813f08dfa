"""Cases for `str`, `bytes`, slices and format specs."""

from random import Random
from typing import AnyStr

from .cases import Case, Operations, outcome, pick, word
from .number_cases import any_float, any_int

TEXT_PIECES = [*"aabbAB  ,-1_'\"\\\t\n\rΣΣσßǅİŉﬁé한😀²½٣.\x0b\x1c\x85\xa0\xad\u0301\u2028", "\r\n", "ab"]
BYTE_PIECES = "61 61 62 41 20 20 2c 2d 31 27 22 5c 09 0a 0d 0b 1c 00 85 a0 e9 c3 ed f0 f4 9f c3a9 ed959c".split()
BYTE_PIECES += "d8 dc 3dd8 00de 0000".split()
HANDLERS = ["strict", "ignore", "replace", "backslashreplace"]
ENCODINGS = ["utf-8", "UTF8", "ascii", "latin-1"]
WIDE_ENCODINGS = ["utf-16-le", "UTF-16BE", "utf_32_le", "utf-32-be", "utf-8-sig"]


def shared_methods(text: AnyStr, part: AnyStr, fill: AnyStr, i: int, j: int) -> Operations:
    return {
        "find": lambda: [text.find(part), text.find(part, i), text.rfind(part, i, j), text.count(part, i, j)],
        "index": lambda: [text.index(part, i), text.rindex(part)],
        "ends": lambda: [text.startswith(part), text.startswith(part, i, j), text.endswith(part, i, j), part in text],
        "remove": lambda: [text.removeprefix(part), text.removesuffix(part)],
        "replace": lambda: text.replace(part, fill, i),
        "strip": lambda: [text.strip(), text.lstrip(part), text.rstrip(part)],
        "split": lambda: [text.split(part, i), text.rsplit(part, i)],
        "words": lambda: [text.split(None, i), text.rsplit(None, i)],
        "lines": lambda: text.splitlines(i > 0),
        "partition": lambda: [text.partition(part), text.rpartition(part)],
        "pad": lambda: [text.center(i + 5, fill), text.ljust(j), text.rjust(j, fill), text.zfill(i + 5)],
        "tabs": lambda: text.expandtabs(i),
        "case": lambda: [text.lower(), text.upper(), text.swapcase()],
        "title": lambda: [text.title(), text.capitalize(), text.istitle(), text.islower(), text.isupper()],
        "classes": lambda: [part.isalpha(), part.isalnum(), part.isdigit(), part.isspace(), part.isascii()],
        "order": lambda: [text < part, text <= text + part, text == part, text > part],
    }


def strings(random: Random) -> Case:
    text = word(random, TEXT_PIECES, 8)
    start = random.randint(0, len(text))
    part = text[start : start + random.randint(0, 2)] if random.random() < 0.7 else word(random, TEXT_PIECES, 2)
    i, j = random.randint(-4, 6), random.randint(-3, 10)
    operations = shared_methods(text, part, "*", i, j) | {
        "fold": lambda: [text.casefold(), ascii(text)],
        "more_classes": lambda: [part.isdecimal(), part.isnumeric(), part.isprintable(), part.isidentifier()],
        "encode": lambda: text.encode(ENCODINGS[i % 4], HANDLERS[j % 4]),
        "wide": lambda: text.encode(WIDE_ENCODINGS[i % 5]),
        "round_trip": lambda: [text.encode(name).decode(name) for name in ["utf-16", "utf-32", *WIDE_ENCODINGS]],
    }
    return pick(random, operations, text, part, i, j)


def binary(random: Random) -> Case:
    data = bytes.fromhex(word(random, BYTE_PIECES, 7))
    start = random.randint(0, len(data))
    part = data[start : start + random.randint(0, 2)]
    i, j = random.randint(-4, 6), random.randint(-3, 10)
    operations = shared_methods(data, part, b"*", i, j) | {
        "decode": lambda: data.decode(ENCODINGS[i % 4], HANDLERS[j % 4]),
        "wide": lambda: data.decode(WIDE_ENCODINGS[i % 5], HANDLERS[j % 4]),
        "utf8": lambda: [data.decode(errors="replace"), outcome(data.decode)],
        "hex": lambda: data.hex(":", i),
        "array": lambda: bytearray(data),
    }
    return pick(random, operations, data.hex(), part.hex(), i, j)


def slices(random: Random) -> Case:
    def bound(reach: int) -> int | None:
        return random.choice([None, any_int(random), *(random.randint(-reach, reach) for _ in range(5))])

    length, count = random.randint(0, 8), random.randint(0, 3)
    where = slice(bound(10), bound(10), bound(3))

    def assign() -> list[int]:
        items = list(range(length))
        items[where] = [-1] * count
        return items

    operations: Operations = {
        "list": lambda: list(range(length))[where],
        "str": lambda: ["abcdefgh"[:length][where], "aé한😀bßc½"[:length][where]],
        "bytes": lambda: [b"abcdefgh"[:length][where], bytearray(b"abcdefgh"[:length])[where]],
        "range": lambda: range(5, 5 - 3 * length, -3)[where],
        "assign": assign,
    }
    return pick(random, operations, length, where.start, where.stop, where.step, count)


def format_spec(random: Random, kinds: str, rarely: float) -> str:
    """`rarely` is the chance of each part that the type may refuse."""

    def maybe(chance: float, choices: list[str]) -> str:
        return random.choice(choices) if random.random() < chance else ""

    align = maybe(0.5, [*"<>^="])
    return (
        (maybe(0.5, [*"*0 한<"]) if align else "")
        + align
        + maybe(rarely, [*"+- "])
        + maybe(rarely / 4, ["z"])
        + maybe(rarely / 2, ["#"])
        + maybe(0.25, ["0"])
        + maybe(0.7, [str(random.randint(0, 16))])
        + maybe(rarely, [*",,,___", ",_"])
        + maybe(0.1 if "d" in kinds else 0.6, [f".{random.randint(0, 12)}"])
        + maybe(0.8, [*kinds])
        + maybe(0.01, [*"sd.é"])
    )


def formats(random: Random) -> Case:
    value: int | float | complex | str
    match random.randrange(10):
        case 0 | 1 | 2:
            value, spec = any_int(random) % 10**24 * random.choice([1, -1]), format_spec(random, "dddbonxXef%", 0.35)
        case 3 | 4 | 5 | 6:
            value = random.choice([any_float(random)] * 12 + [float("inf"), float("-inf"), float("nan")])
            value, spec = value if not 1e30 < abs(value) < 1e309 else 999.9996, format_spec(random, "eEffFgGn%", 0.35)
        case 7:
            parts = [0.0, -0.0, 1.0, -2.5, 1234.5678, 1e16, -1e-7]
            value, spec = complex(random.choice(parts), random.choice(parts)), format_spec(random, "eEfgGn", 0.35)
        case _:
            value, spec = word(random, [*"ab 한😀"], 6), format_spec(random, "s", 0.04)
    return pick(random, {type(value).__name__: lambda: format(value, spec)}, value, spec)
