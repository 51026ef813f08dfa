/* A module-level script: the best load of n items for a knapsack, and the ways to fill it exactly. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MODULUS 1000000007

static int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t count = atoll(argv[1]), capacity = 25 * count, seed = 42;
    int64_t *weights = malloc(count * sizeof *weights), *values = malloc(count * sizeof *values);
    for (int64_t i = 0; i < count; i++) {
        seed = (seed * 1103515245 + 12345) % 2147483648;
        weights[i] = 1 + (seed >> 8) % 200;
        seed = (seed * 1103515245 + 12345) % 2147483648;
        values[i] = 1 + (seed >> 8) % 1000;
    }

    int64_t *best = calloc(capacity + 1, sizeof *best);
    for (int64_t i = 0; i < count; i++)
        for (int64_t room = capacity; room >= weights[i]; room--)
            best[room] = max(best[room], best[room - weights[i]] + values[i]);

    int64_t *ways = calloc(capacity + 1, sizeof *ways);
    ways[0] = 1;
    for (int64_t i = 0; i < count; i++)
        for (int64_t total = capacity; total >= weights[i]; total--)
            ways[total] = (ways[total] + ways[total - weights[i]]) % MODULUS;

    printf("best %" PRId64 " at half %" PRId64 " ways %" PRId64 "\n", best[capacity], best[capacity / 2],
           ways[capacity]);
    free(weights);
    free(values);
    free(best);
    free(ways);
    return 0;
}
