"""A module-level script: n generations of Conway's game of life, on a grid whose edges wrap around."""
import sys

WIDTH = 120
HEIGHT = 80

generations = int(sys.argv[1])

seed = 42
grid = [[0] * WIDTH for _ in range(HEIGHT)]
for y in range(HEIGHT):
    for x in range(WIDTH):
        seed = (seed * 1103515245 + 12345) % 2147483648
        if (seed >> 8) % 3 == 0:
            grid[y][x] = 1


def neighbours(row: int, column: int) -> int:
    count = 0
    for dy in [-1, 0, 1]:
        for dx in [-1, 0, 1]:
            if dy != 0 or dx != 0:
                count += grid[(row + dy) % HEIGHT][(column + dx) % WIDTH]
    return count


lived = 0
for _ in range(generations):
    following = [[0] * WIDTH for _ in range(HEIGHT)]
    for y in range(HEIGHT):
        for x in range(WIDTH):
            around = neighbours(y, x)
            if around == 3 or (around == 2 and grid[y][x] == 1):
                following[y][x] = 1
    grid = following
    lived += sum(sum(row) for row in grid)

print(f"alive {sum(sum(row) for row in grid)} lived {lived}")
for line in grid[:4]:
    print("".join("#" if cell == 1 else "." for cell in line))
