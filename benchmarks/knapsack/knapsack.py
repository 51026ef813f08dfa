"""A module-level script: the best load of n items for a knapsack, and the ways to fill it exactly."""
import sys

MODULUS = 1000000007

count = int(sys.argv[1])
capacity = 25 * count

seed = 42
weights: list[int] = []
values: list[int] = []
for _ in range(count):
    seed = (seed * 1103515245 + 12345) % 2147483648
    weights.append(1 + (seed >> 8) % 200)
    seed = (seed * 1103515245 + 12345) % 2147483648
    values.append(1 + (seed >> 8) % 1000)

best = [0] * (capacity + 1)
for i in range(count):
    for room in range(capacity, weights[i] - 1, -1):
        best[room] = max(best[room], best[room - weights[i]] + values[i])

ways = [1] + [0] * capacity
for weight in weights:
    for total in range(capacity, weight - 1, -1):
        ways[total] = (ways[total] + ways[total - weight]) % MODULUS

print(f"best {best[capacity]} at half {best[capacity // 2]} ways {ways[capacity]}")
