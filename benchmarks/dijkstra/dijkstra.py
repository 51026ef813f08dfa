"""Shortest paths from eight places in a random graph of n nodes, with a binary heap of small objects."""
import sys

UNREACHED = 10**15


class Random:
    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state = (self.state * 1103515245 + 12345) % 2147483648
        return (self.state >> 8) % bound


class Edge:
    def __init__(self, target: int, length: int) -> None:
        self.target = target
        self.length = length


class Visit:
    def __init__(self, distance: int, node: int) -> None:
        self.distance = distance
        self.node = node

    def __lt__(self, other: "Visit") -> bool:
        return self.distance < other.distance


class Heap:
    def __init__(self) -> None:
        self.items: list[Visit] = []

    def __len__(self) -> int:
        return len(self.items)

    def push(self, item: Visit) -> None:
        items = self.items
        items.append(item)
        child = len(items) - 1
        while child > 0:
            parent = (child - 1) // 2
            if not items[child] < items[parent]:
                break
            items[child], items[parent] = items[parent], items[child]
            child = parent

    def pop(self) -> Visit:
        items = self.items
        items[0], items[-1] = items[-1], items[0]
        smallest = items.pop()
        parent = 0
        while 2 * parent + 1 < len(items):
            child = 2 * parent + 1
            if child + 1 < len(items) and items[child + 1] < items[child]:
                child += 1
            if not items[child] < items[parent]:
                break
            items[child], items[parent] = items[parent], items[child]
            parent = child
        return smallest


def shortest_paths(graph: list[list[Edge]], source: int) -> list[int]:
    best = [UNREACHED] * len(graph)
    best[source] = 0
    heap = Heap()
    heap.push(Visit(0, source))
    while len(heap) > 0:
        visit = heap.pop()
        if visit.distance > best[visit.node]:
            continue
        for edge in graph[visit.node]:
            distance = visit.distance + edge.length
            if distance < best[edge.target]:
                best[edge.target] = distance
                heap.push(Visit(distance, edge.target))
    return best


def main() -> None:
    nodes = int(sys.argv[1])
    rng = Random(42)
    graph: list[list[Edge]] = [[] for _ in range(nodes)]
    for _ in range(3 * nodes):
        a, b, length = rng.below(nodes), rng.below(nodes), 1 + rng.below(1000)
        graph[a].append(Edge(b, length))
        graph[b].append(Edge(a, length))
    for source in range(8):
        found = [distance for distance in shortest_paths(graph, source) if distance < UNREACHED]
        print(f"from {source}: reached {len(found)} farthest {max(found)} total {sum(found)}")


if __name__ == "__main__":
    main()
