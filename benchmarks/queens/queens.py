"""Count the ways to place queens on boards of up to n squares a side: backtracking in nested functions."""
import sys


def solve(size: int) -> None:
    columns = [False] * size
    rising = [False] * (2 * size - 1)
    falling = [False] * (2 * size - 1)
    placed: list[int] = []
    first: list[int] = []

    def is_free(row: int, column: int) -> bool:
        return not (columns[column] or rising[row + column] or falling[row - column + size - 1])

    def mark(row: int, column: int, taken: bool) -> None:
        columns[column] = taken
        rising[row + column] = taken
        falling[row - column + size - 1] = taken

    def place(row: int) -> int:
        if row == size:
            if len(first) == 0:
                first.extend(placed)
            return 1
        found = 0
        for column in range(size):
            if is_free(row, column):
                mark(row, column, True)
                placed.append(column)
                found += place(row + 1)
                placed.pop()
                mark(row, column, False)
        return found

    solutions = place(0)
    print(f"{size}: {solutions} solutions, first {first}")


def main() -> None:
    for size in range(4, int(sys.argv[1]) + 1):
        solve(size)


if __name__ == "__main__":
    main()
