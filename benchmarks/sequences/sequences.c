/* A module-level script: n terms of three sequences that remember their past in dicts and sets of integers. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Open addressing. No key is negative, so -1 marks a free slot. A set has no values. */
typedef struct {
    int64_t *keys, *values;
    int64_t len;
    int bits;
} Table;

enum Kind { SET, MAP };

static int64_t capacity(const Table *t) { return (int64_t)1 << t->bits; }

static Table make_table(enum Kind kind, int bits) {
    Table t = {malloc(sizeof(int64_t) << bits), kind == MAP ? malloc(sizeof(int64_t) << bits) : NULL, 0, bits};
    for (int64_t i = 0; i < capacity(&t); i++) t.keys[i] = -1;
    return t;
}

static void destroy(Table *t) {
    free(t->keys);
    free(t->values);
}

static int64_t find(const Table *t, int64_t key) {
    int64_t slot = ((uint64_t)key * 0x9E3779B97F4A7C15u) >> (64 - t->bits);
    while (t->keys[slot] != key && t->keys[slot] != -1) slot = (slot + 1) & (capacity(t) - 1);
    return slot;
}

static int contains(const Table *t, int64_t key) { return t->keys[find(t, key)] == key; }

static int64_t get(const Table *t, int64_t key, int64_t otherwise) {
    int64_t slot = find(t, key);
    return t->keys[slot] == key ? t->values[slot] : otherwise;
}

static void put(Table *t, int64_t key, int64_t value) {
    int64_t slot = find(t, key);
    if (t->values) t->values[slot] = value;
    if (t->keys[slot] == key) return;
    t->keys[slot] = key;
    if (++t->len * 3 <= capacity(t) * 2) return;
    Table bigger = make_table(t->values ? MAP : SET, t->bits + 1);
    for (int64_t i = 0; i < capacity(t); i++)
        if (t->keys[i] != -1) put(&bigger, t->keys[i], t->values ? t->values[i] : 0);
    destroy(t);
    *t = bigger;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t terms = atoll(argv[1]);

    Table last_seen = make_table(MAP, 3);
    int64_t term = 0;
    for (int64_t index = 0; index < terms; index++) {
        int64_t gap = index - get(&last_seen, term, index);
        put(&last_seen, term, index);
        term = gap;
    }
    printf("van eck %" PRId64 " distinct %" PRId64 "\n", term, last_seen.len);

    Table visited = make_table(SET, 3);
    put(&visited, 0, 0);
    int64_t place = 0, highest = 0;
    for (int64_t step = 1; step < terms; step++) {
        place += place > step && !contains(&visited, place - step) ? -step : step;
        put(&visited, place, 0);
    }
    for (int64_t i = 0; i < capacity(&visited); i++)
        if (visited.keys[i] > highest) highest = visited.keys[i];
    printf("recaman %" PRId64 " distinct %" PRId64 " highest %" PRId64 "\n", place, visited.len, highest);

    Table lengths = make_table(MAP, 3);
    put(&lengths, 1, 1);
    int64_t longest = 1, room = 8, *path = malloc(room * sizeof *path);
    for (int64_t start = 2; start < terms / 4; start++) {
        int64_t number = start, depth = 0, length;
        while ((length = get(&lengths, number, 0)) == 0) {
            if (depth == room) path = realloc(path, (room *= 2) * sizeof *path);
            path[depth++] = number;
            number = number % 2 == 0 ? number / 2 : 3 * number + 1;
        }
        while (depth > 0) put(&lengths, path[--depth], ++length);
        if (get(&lengths, start, 0) > get(&lengths, longest, 0)) longest = start;
    }
    printf("collatz %" PRId64 " length %" PRId64 " known %" PRId64 "\n", longest, get(&lengths, longest, 0),
           lengths.len);
    free(path);
    destroy(&last_seen);
    destroy(&visited);
    destroy(&lengths);
    return 0;
}
