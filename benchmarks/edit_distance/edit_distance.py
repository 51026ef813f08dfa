"""Compare n pairs of similar strings: edit distance in two rows, and a longest common subsequence in a full table."""
import sys


class Random:
    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state = (self.state * 1103515245 + 12345) % 2147483648
        return (self.state >> 8) % bound


def edit_distance(a: str, b: str) -> int:
    previous = list(range(len(b) + 1))
    for i, left in enumerate(a):
        current = [i + 1]
        for j, right in enumerate(b):
            cost = 0 if left == right else 1
            current.append(min(previous[j + 1] + 1, current[j] + 1, previous[j] + cost))
        previous = current
    return previous[-1]


def common_subsequence(a: str, b: str) -> str:
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    letters: list[str] = []
    i, j = len(a), len(b)
    while i > 0 and j > 0:
        if a[i - 1] == b[j - 1]:
            letters.append(a[i - 1])
            i -= 1
            j -= 1
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return "".join(reversed(letters))


def mutate(text: str, rng: Random) -> str:
    result = ""
    for letter in text:
        roll = rng.below(10)
        if roll >= 2:
            result += letter
        if roll == 0 or roll == 9:
            result += "ACGT"[rng.below(4)]
    return result


def main() -> None:
    rng = Random(42)
    distance = 0
    shared = 0
    common = ""
    for _ in range(int(sys.argv[1])):
        a = "".join("ACGT"[rng.below(4)] for _ in range(300))
        b = mutate(a, rng)
        distance += edit_distance(a, b)
        common = common_subsequence(a, b)
        shared += len(common)
    print(f"distance {distance} shared {shared}")
    print(common[:60])


if __name__ == "__main__":
    main()
