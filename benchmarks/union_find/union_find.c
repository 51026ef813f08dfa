/* n trials of percolation: open the sites of a grid in random order until union-find joins its top to its bottom. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define SIDE 150

typedef struct {
    int64_t state;
} Random;

static int64_t below(Random *rng, int64_t bound) {
    rng->state = (rng->state * 1103515245 + 12345) % 2147483648;
    return (rng->state >> 8) % bound;
}

typedef struct {
    int64_t *parent, *size;
} DisjointSets;

static int64_t find(DisjointSets *sets, int64_t item) {
    if (sets->parent[item] != item) sets->parent[item] = find(sets, sets->parent[item]);
    return sets->parent[item];
}

static void swap(int64_t *a, int64_t *b) {
    int64_t kept = *a;
    *a = *b;
    *b = kept;
}

static void unite(DisjointSets *sets, int64_t a, int64_t b) {
    a = find(sets, a);
    b = find(sets, b);
    if (a == b) return;
    if (sets->size[a] < sets->size[b]) swap(&a, &b);
    sets->parent[b] = a;
    sets->size[a] += sets->size[b];
}

static int64_t *shuffled(int64_t count, Random *rng) {
    int64_t *order = malloc(count * sizeof *order);
    for (int64_t i = 0; i < count; i++) order[i] = i;
    for (int64_t i = count - 1; i > 0; i--) swap(&order[i], &order[below(rng, i + 1)]);
    return order;
}

static int64_t sites_needed(Random *rng) {
    int64_t sites = SIDE * SIDE, top = sites, bottom = sites + 1, opened = 0;
    DisjointSets sets = {malloc((sites + 2) * sizeof(int64_t)), malloc((sites + 2) * sizeof(int64_t))};
    for (int64_t i = 0; i < sites + 2; i++) {
        sets.parent[i] = i;
        sets.size[i] = 1;
    }
    bool *is_open = calloc(sites, sizeof *is_open);
    int64_t *order = shuffled(sites, rng);
    while (opened < sites) {
        int64_t site = order[opened++], row = site / SIDE, column = site % SIDE;
        is_open[site] = true;
        if (row == 0) unite(&sets, site, top);
        else if (is_open[site - SIDE]) unite(&sets, site, site - SIDE);
        if (row == SIDE - 1) unite(&sets, site, bottom);
        else if (is_open[site + SIDE]) unite(&sets, site, site + SIDE);
        if (column > 0 && is_open[site - 1]) unite(&sets, site, site - 1);
        if (column < SIDE - 1 && is_open[site + 1]) unite(&sets, site, site + 1);
        if (find(&sets, top) == find(&sets, bottom)) break;
    }
    free(sets.parent);
    free(sets.size);
    free(is_open);
    free(order);
    return opened;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t trials = atoll(argv[1]), total = 0;
    Random rng = {42};
    for (int64_t trial = 0; trial < trials; trial++) total += sites_needed(&rng);
    printf("opened %" PRId64 " threshold %.6f\n", total, (double)total / (trials * SIDE * SIDE));
    return 0;
}
