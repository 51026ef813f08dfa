/* n deliveries and orders at a warehouse: dicts whose keys are strings, formatted afresh and sliced. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *TOWNS[] = {"bergen", "busan", "cork", "graz", "lyon", "osaka", "porto", "turku"};
static const char *GOODS[] = {
    "bolt", "bracket", "cable", "gasket", "hinge", "nut", "spring", "valve", "washer", "wheel",
};

typedef struct {
    int64_t state;
} Random;

static int64_t below(Random *rng, int64_t bound) {
    rng->state = (rng->state * 1103515245 + 12345) % 2147483648;
    return (rng->state >> 8) % bound;
}

typedef struct {
    char *key;
    uint64_t hash;
    int64_t value;
} Entry;

typedef struct {
    Entry *slots;
    int64_t len, cap;
} Table;

static uint64_t hash_text(const char *text) {
    uint64_t h = 14695981039346656037u; /* FNV-1a */
    for (; *text; text++) h = (h ^ (unsigned char)*text) * 1099511628211u;
    return h;
}

static Entry *find(const Table *t, const char *key, uint64_t hash) {
    for (uint64_t i = hash;; i++) {
        Entry *e = &t->slots[i & (t->cap - 1)];
        if (!e->key || (e->hash == hash && strcmp(e->key, key) == 0)) return e;
    }
}

static void grow(Table *t) {
    Table bigger = {calloc(2 * t->cap, sizeof(Entry)), t->len, 2 * t->cap};
    for (int64_t i = 0; i < t->cap; i++)
        if (t->slots[i].key) *find(&bigger, t->slots[i].key, t->slots[i].hash) = t->slots[i];
    free(t->slots);
    *t = bigger;
}

static void add(Table *t, const char *key, int64_t amount) {
    uint64_t hash = hash_text(key);
    Entry *e = find(t, key, hash);
    if (e->key) {
        e->value += amount;
    } else {
        *e = (Entry){strdup(key), hash, amount};
        if (++t->len * 2 > t->cap) grow(t);
    }
}

static int64_t total(const Table *t) {
    int64_t sum = 0;
    for (int64_t i = 0; i < t->cap; i++) sum += t->slots[i].value;
    return sum;
}

static void destroy(Table *t) {
    for (int64_t i = 0; i < t->cap; i++) free(t->slots[i].key);
    free(t->slots);
}

static int by_key(const void *a, const void *b) { return strcmp(((const Entry *)a)->key, ((const Entry *)b)->key); }

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    Random rng = {42};
    Table stock = {calloc(8, sizeof(Entry)), 0, 8}, sold = {calloc(8, sizeof(Entry)), 0, 8};
    int64_t events = atoll(argv[1]), refused = 0;
    for (int64_t i = 0; i < events; i++) {
        const char *town = TOWNS[below(&rng, 8)], *good = GOODS[below(&rng, 10)];
        char key[64];
        snprintf(key, sizeof key, "%s/%s-%" PRId64, town, good, below(&rng, 499));
        int64_t amount = 1 + below(&rng, 20);
        if (below(&rng, 5) < 2) {
            add(&stock, key, amount);
            continue;
        }
        Entry *e = find(&stock, key, hash_text(key));
        if (e->key && e->value >= amount) {
            e->value -= amount;
            add(&sold, strchr(key, '/') + 1, amount);
        } else {
            refused++;
        }
    }
    printf("keys %" PRId64 " left %" PRId64 " refused %" PRId64 "\n", stock.len, total(&stock), refused);
    Entry *products = malloc(sold.len * sizeof *products);
    int64_t len = 0, checksum = 0;
    for (int64_t i = 0; i < sold.cap; i++)
        if (sold.slots[i].key) products[len++] = sold.slots[i];
    qsort(products, len, sizeof *products, by_key);
    for (int64_t i = 0; i < len; i++)
        checksum = (checksum * 31 + products[i].value * (int64_t)strlen(products[i].key)) % 1000000007;
    printf("products %" PRId64 " sold %" PRId64 " checksum %" PRId64 "\n", len, total(&sold), checksum);
    free(products);
    destroy(&stock);
    destroy(&sold);
    return 0;
}
