"""A module-level script: n terms of three sequences that remember their past in dicts and sets of integers."""
import sys

terms = int(sys.argv[1])

# Van Eck: each term says how long ago the one before it was last seen.
last_seen: dict[int, int] = {}
term = 0
for index in range(terms):
    gap = index - last_seen.get(term, index)
    last_seen[term] = index
    term = gap
print(f"van eck {term} distinct {len(last_seen)}")

# Recaman: step back if that place is new, and forward otherwise.
visited = {0}
place = 0
for step in range(1, terms):
    if place > step and place - step not in visited:
        place -= step
    else:
        place += step
    visited.add(place)
print(f"recaman {place} distinct {len(visited)} highest {max(visited)}")

# Collatz: the length of each chain, from those already known.
lengths = {1: 1}
longest = 1
for start in range(2, terms // 4):
    path: list[int] = []
    number = start
    while number not in lengths:
        path.append(number)
        number = number // 2 if number % 2 == 0 else 3 * number + 1
    length = lengths[number]
    for number in reversed(path):
        length += 1
        lengths[number] = length
    if lengths[start] > lengths[longest]:
        longest = start
print(f"collatz {longest} length {lengths[longest]} known {len(lengths)}")
