"""A module-level script: n keys meet a Bloom filter, through xorshift, FNV-1a and a mixer, all masked to 64 bits."""
import sys

MASK = 0xFFFFFFFFFFFFFFFF
FNV_OFFSET = 0xCBF29CE484222325
FNV_PRIME = 0x100000001B3


def fnv1a(word: int) -> int:
    h = FNV_OFFSET
    for shift in range(0, 64, 8):
        h ^= (word >> shift) & 0xFF
        h = (h * FNV_PRIME) & MASK
    return h


def mix(z: int) -> int:
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK
    return z ^ (z >> 31)


keys = int(sys.argv[1])
words = [0] * (keys // 8 + 1)
bits = 64 * len(words)

state = 88172645463325252
collisions = 0
digest = 0
for _ in range(keys):
    state ^= (state << 13) & MASK
    state ^= state >> 7
    state ^= (state << 17) & MASK
    h = fnv1a(state)
    present = True
    for probe in range(3):
        h = mix((h + probe) & MASK)
        position = h % bits
        bit = 1 << (position % 64)
        if words[position // 64] & bit == 0:
            present = False
            words[position // 64] |= bit
    if present:
        collisions += 1
    digest = (((digest << 5) | (digest >> 59)) & MASK) ^ h

print(f"collisions {collisions} digest {digest:016x}")
