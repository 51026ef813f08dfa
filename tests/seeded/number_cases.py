"""Cases for `int`, `float` and `math`. They avoid the inputs on which Lucid gives `inf` or `nan` and CPython raises."""

import math
import struct
import sys
from random import Random

from .cases import Case, Operations, pick, word

INT_PIECES = [*"01" * 12, *"789abfz__+- ", "0x", "0b", "0O", "٣", "\u2003", "12"]
FLOAT_PIECES = [*"0159" * 7, *"....eE__+- ", "inf", "nan", "Infinity", "٣", "\u2003", "25", "e3"]
HEX_PIECES = [*"018fF" * 3, *"...p+- ", "0x", "p-1074", "p1023", "fffffffffffff", "inf"]


def any_int(random: Random) -> int:
    """Often close to a power of two where a representation changes."""
    if random.random() < 0.4:
        size = (1 << random.choice([0, 31, 32, 53, 61, 62, 63, 64, 128])) + random.randint(-2, 2)
    else:
        size = random.getrandbits(random.choice([3, 8, 30, 62, 64, 100, 200]))
    return random.choice([size, -size])


def any_float(random: Random) -> float:
    match random.randrange(5):
        case 0:
            value: float = struct.unpack("d", random.randbytes(8))[0]
            return value if math.isfinite(value) else 0.0
        case 1:
            return random.choice([0.0, -0.0, 0.5, 1.5, -2.5, 1e16, 1e22, 5e-324, 2.0**53, 2.0**63, 0.0001, 1e-5])
        case 2:
            return random.randint(-99999, 99999) / random.choice([1, 8, 10, 100, 1000])
        case _:
            return random.uniform(-1, 1) * 10.0 ** random.randint(-8, 20)


def integers(random: Random) -> Case:
    if random.random() < 0.25:
        text = word(random, INT_PIECES, 5)
        base = random.choice([0, 0, 2, 8, 10, 10, 16, 36, 37])
        return pick(random, {"parse": lambda: int(text, base)}, text, base)
    a, b, n = any_int(random), any_int(random), random.randint(0, 70)
    operations: Operations = {
        "ring": lambda: [a + b, a - b, a * b],
        "divide": lambda: [a // b, a % b],
        "quotient": lambda: a / (b or 1),
        "bits": lambda: [a & b, a | b, a ^ b, ~a],
        "shift": lambda: [a << n, a >> n, a.bit_length(), a.bit_count()],
        "compare": lambda: [a < b, a <= b, a == b, a == float(a), a < float(a), float(b) <= a],
        "power": lambda: a ** (n % 4),
        "modular": lambda: pow(a, n - 5, b),
        "round": lambda: round(a, -(n % 25)),
        "text": lambda: [hex(a), oct(a), bin(a % 1000 - 500)],
        "float": lambda: float(a),
        "hash": lambda: hash(a),
        "bytes": lambda: a.to_bytes(n % 20 + 1, "little", signed=b > 0),
        "from_bytes": lambda: int.from_bytes(abs(a).to_bytes(26).lstrip(b"\0"), "big", signed=b > 0),
    }
    return pick(random, operations, a, b, n)


def floats(random: Random) -> Case:
    if random.random() < 0.2:
        text = word(random, FLOAT_PIECES, 5)
        return pick(random, {"parse": lambda: float(text)}, text)
    if random.random() < 0.1:
        digits = word(random, HEX_PIECES, 5)
        return pick(random, {"fromhex": lambda: float.fromhex(digits)}, digits)
    x, y, n = any_float(random), any_float(random) or 1.0, random.randint(-6, 18)
    operations: Operations = {
        "text": lambda: [x, x + y, x * y, x / y],
        "divide": lambda: [x // y, x % y],
        "round": lambda: round(x, n),
        "whole": lambda: [f(math.fmod(x, 1e30)) for f in (round, math.trunc, math.floor, math.ceil)],
        "hex": lambda: [x.hex(), float.fromhex(x.hex()) == x],
        "ratio": lambda: [part % 10**20 for part in x.as_integer_ratio()],
        "hash": lambda: hash(x),
        "sum": lambda: sum([x, y, 0.1, -x, n / 7]),
        "complex": lambda: [complex(x, y) * complex(n, 0.5), complex(n, x) / complex(y, n)],
    }
    return pick(random, operations, x, y, n)


def step_towards(start: float, goal: float, steps: int) -> float:
    if sys.version_info < (3, 12):
        raise RuntimeError("`steps` is new in Python 3.12")
    return math.nextafter(start, goal, steps=steps)


def math_functions(random: Random) -> Case:
    x, y = random.uniform(-1, 1) * 10.0 ** random.randint(-3, 2), any_float(random)
    a, n = any_int(random), random.randint(0, 40)
    operations: Operations = {
        "fsum": lambda: math.fsum([x, y, 1e100, x * 1e-17, -1e100, n / 3]),
        "hypot": lambda: [math.hypot(x, y), math.dist([x, n, 1.5], [0.25, x, x * x])],
        # These two rest on the C library's `exp` and `log`, whose last digit differs between systems.
        "gamma": lambda: f"{math.gamma(x * 1.6):.12g} {math.lgamma(x):.10g}",
        "log": lambda: f"{math.log(a**40 + 1):.13g} {math.log2(a**40 + 1):.13g} {math.log10(abs(a) + 1):.13g}",
        "parts": lambda: [*math.modf(y), math.frexp(y)[0], math.ulp(y), math.ldexp(x, n - 1080)],
        "next": lambda: step_towards(y, x, abs(a) % (1 << 64)),
        "isqrt": lambda: [math.isqrt(abs(a)), math.isqrt(a * a), math.isqrt(max(a * a - 1, 0))],
        "count": lambda: [math.comb(a % 90, n), math.perm(a % 30, n % 9), math.gcd(a, n), math.lcm(a, n)],
    }
    return pick(random, operations, x, y, a, n)
