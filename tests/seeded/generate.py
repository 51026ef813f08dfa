"""Writes NAME.in and NAME.out for each seeded test, with CPython 3.13 as the oracle.

Run `python3.13 -m tests.seeded.generate` after changing a suite. Each line of NAME.in is one case, as fields between
tabs, and the same line of NAME.out is its answer. NAME.lucid must work out the same answers.
"""

import sys
from pathlib import Path
from random import Random

from . import number_cases, text_cases
from .cases import Suite

SUITES: dict[str, tuple[Suite, int]] = {
    "integers": (number_cases.integers, 3000),
    "floats": (number_cases.floats, 4000),
    "math_functions": (number_cases.math_functions, 2000),
    "strings": (text_cases.strings, 6000),
    "binary": (text_cases.binary, 3000),
    "slices": (text_cases.slices, 2000),
    "formats": (text_cases.formats, 6000),
}

# Characters that would break a line into the wrong fields. The Lucid programs turn them back.
STAND_INS = str.maketrans("\t\n\r", "⇥↵←")


def main() -> None:
    if sys.version_info[:2] != (3, 13):
        sys.exit("the expectations are those of CPython 3.13")
    folder = Path(__file__).parent
    for name, (suite, count) in SUITES.items():
        random = Random(name)
        cases = [suite(random) for _ in range(count)]
        questions = ["\t".join(field.translate(STAND_INS) for field in case.fields) for case in cases]
        write_lines(folder / f"{name}.in", questions)
        write_lines(folder / f"{name}.out", [case.answer for case in cases])


def write_lines(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
