"""Breadth-first search through n random mazes, which are lists of strings, with a queue of coordinates."""
import sys

SIZE = 200
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Random:
    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state = (self.state * 1103515245 + 12345) % 2147483648
        return (self.state >> 8) % bound


def make_maze(rng: Random) -> list[str]:
    return ["".join("#" if rng.below(100) < 28 else "." for _ in range(SIZE)) for _ in range(SIZE)]


def distances(maze: list[str], start_y: int, start_x: int) -> list[list[int]]:
    height, width = len(maze), len(maze[0])
    distance = [[-1] * width for _ in range(height)]
    distance[start_y][start_x] = 0
    queue = [(start_y, start_x)]
    head = 0
    while head < len(queue):
        y, x = queue[head]
        head += 1
        for dy, dx in STEPS:
            ny, nx = y + dy, x + dx
            if 0 <= ny < height and 0 <= nx < width and maze[ny][nx] != "#" and distance[ny][nx] < 0:
                distance[ny][nx] = distance[y][x] + 1
                queue.append((ny, nx))
    return distance


def main() -> None:
    rng = Random(42)
    reached = 0
    farthest = 0
    for _ in range(int(sys.argv[1])):
        maze = make_maze(rng)
        for _ in range(4):
            distance = distances(maze, rng.below(SIZE), rng.below(SIZE))
            reached += sum(1 for row in distance for steps in row if steps >= 0)
            farthest += max(max(row) for row in distance)
    print(f"reached {reached} farthest {farthest}")


if __name__ == "__main__":
    main()
