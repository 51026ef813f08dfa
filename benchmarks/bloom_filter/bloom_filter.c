/* A module-level script: n keys meet a Bloom filter, through xorshift, FNV-1a and a mixer, all masked to 64 bits. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define FNV_OFFSET 0xCBF29CE484222325u
#define FNV_PRIME 0x100000001B3u

static uint64_t fnv1a(uint64_t word) {
    uint64_t h = FNV_OFFSET;
    for (int shift = 0; shift < 64; shift += 8) h = (h ^ ((word >> shift) & 0xFF)) * FNV_PRIME;
    return h;
}

static uint64_t mix(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t keys = atoll(argv[1]), len = keys / 8 + 1, collisions = 0;
    uint64_t *words = calloc(len, sizeof *words), bits = 64 * len, state = 88172645463325252u, digest = 0;
    for (int64_t i = 0; i < keys; i++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        uint64_t h = fnv1a(state);
        bool present = true;
        for (int probe = 0; probe < 3; probe++) {
            h = mix(h + probe);
            uint64_t position = h % bits, bit = (uint64_t)1 << (position % 64);
            if ((words[position / 64] & bit) == 0) {
                present = false;
                words[position / 64] |= bit;
            }
        }
        if (present) collisions++;
        digest = ((digest << 5) | (digest >> 59)) ^ h;
    }
    printf("collisions %" PRId64 " digest %016" PRIx64 "\n", collisions, digest);
    free(words);
    return 0;
}
