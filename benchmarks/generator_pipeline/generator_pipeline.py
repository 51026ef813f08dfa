"""n numbers pass through three chained generators: a source, a filter and a map."""
import sys
from collections.abc import Iterator


def readings(count: int) -> Iterator[int]:
    state = 42
    for _ in range(count):
        state = (state * 1103515245 + 12345) % 2147483648
        yield state >> 8


def valid(values: Iterator[int]) -> Iterator[int]:
    for value in values:
        if value % 17 != 0:
            yield value


def squared_errors(values: Iterator[int]) -> Iterator[int]:
    for value in values:
        error = value % 1000 - 500
        yield error * error


def main() -> None:
    print(sum(squared_errors(valid(readings(int(sys.argv[1]))))))


if __name__ == "__main__":
    main()
