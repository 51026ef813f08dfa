"""n trials of percolation: open the sites of a grid in random order until union-find joins its top to its bottom."""
import sys

SIDE = 150


class Random:
    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state = (self.state * 1103515245 + 12345) % 2147483648
        return (self.state >> 8) % bound


class DisjointSets:
    def __init__(self, parent: list[int], size: list[int]) -> None:
        self.parent = parent
        self.size = size

    def find(self, item: int) -> int:
        if self.parent[item] != item:
            self.parent[item] = self.find(self.parent[item])
        return self.parent[item]

    def union(self, a: int, b: int) -> None:
        a, b = self.find(a), self.find(b)
        if a == b:
            return
        if self.size[a] < self.size[b]:
            a, b = b, a
        self.parent[b] = a
        self.size[a] += self.size[b]


def shuffled(count: int, rng: Random) -> list[int]:
    order = list(range(count))
    for i in range(count - 1, 0, -1):
        j = rng.below(i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def sites_needed(rng: Random) -> int:
    sites = SIDE * SIDE
    top, bottom = sites, sites + 1
    sets = DisjointSets(list(range(sites + 2)), [1] * (sites + 2))
    is_open = [False] * sites
    for opened, site in enumerate(shuffled(sites, rng)):
        is_open[site] = True
        row, column = divmod(site, SIDE)
        if row == 0:
            sets.union(site, top)
        elif is_open[site - SIDE]:
            sets.union(site, site - SIDE)
        if row == SIDE - 1:
            sets.union(site, bottom)
        elif is_open[site + SIDE]:
            sets.union(site, site + SIDE)
        if column > 0 and is_open[site - 1]:
            sets.union(site, site - 1)
        if column < SIDE - 1 and is_open[site + 1]:
            sets.union(site, site + 1)
        if sets.find(top) == sets.find(bottom):
            return opened + 1
    return sites


def main() -> None:
    trials = int(sys.argv[1])
    rng = Random(42)
    total = sum(sites_needed(rng) for _ in range(trials))
    print(f"opened {total} threshold {total / (trials * SIDE * SIDE):.6f}")


if __name__ == "__main__":
    main()
