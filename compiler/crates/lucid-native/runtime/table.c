/* ---- table.c: the storage of dict and set ----
 *
 * The index is at most half full, and is probed linearly. Entries are renumbered at the same moments as in the
 * interpreter, because a program that changes a table while it walks it can tell. */

/* Nothing writes here: a table with no capacity is rebuilt before its first entry. */
static uint32_t empty_index[2];

static void reset_table(lucid_table *table) {
    *table = (lucid_table){table->header, 0, 0, NULL, empty_index, 63, 1, 0, 0, table->attachment};
}

LUCID_INLINE unsigned char *entry_at(lucid_context *context, const lucid_table *table, int64_t number) {
    return table->entries + number * shape_of(context, &table->header)->size;
}

LUCID_INLINE int64_t hash_at(lucid_context *context, const lucid_table *table, int64_t number) {
    return load_word(entry_at(context, table, number));
}

LUCID_INLINE int64_t home_slot(const lucid_table *table, int64_t hash) {
    return (int64_t)((uint64_t)hash * LUCID_TABLE_SPREAD >> table->shift);
}

/* The slot that holds this entry or, for the number -1, the first empty one. */
LUCID_INLINE int64_t slot_of(const lucid_table *table, int64_t hash, int64_t number) {
    int64_t slot = home_slot(table, hash);
    while (table->index[slot] != number + 1) slot = (slot + 1) & table->mask;
    return slot;
}

lucid_table *lucid_table_new(lucid_context *context, int64_t shape) {
    bool is_traced = context->shapes[shape].is_traced;
    lucid_table *table = is_traced ? lucid_allocate_traced(context, sizeof *table) : allocate(context, sizeof *table);
    table->header = (lucid_object){1, (uint32_t)shape << LUCID_SHAPE_SHIFT};
    table->attachment = NULL;
    reset_table(table);
    return table;
}

typedef enum { ANY_KEY, INT_KEY, STR_KEY } key_kind;

/* The first entry from `slot` on that has this hash and key, or -1. */
LUCID_INLINE int64_t probe(lucid_context *context, lucid_table *table, int64_t slot, int64_t hash, key_kind kind,
                           int64_t key) {
    for (;; slot = (slot + 1) & table->mask) {
        int64_t number = (int64_t)table->index[slot] - 1;
        if (number < 0) return -1;
        const unsigned char *entry = entry_at(context, table, number);
        if (load_word(entry) != hash) continue;
        if (kind == ANY_KEY) return number;
        int64_t stored = load_word(entry + 8);
        if (stored == key) return number;
        if (kind == STR_KEY && lucid_str_eq(context, load_pointer(&stored), load_pointer(&key))) return number;
        if (kind == INT_KEY && is_big(stored & key) && lucid_int_compare(context, stored, key) == 0) return number;
    }
}

int64_t lucid_table_first(lucid_context *context, lucid_table *table, int64_t hash) {
    return probe(context, table, home_slot(table, hash), hash, ANY_KEY, 0);
}

int64_t lucid_table_next(lucid_context *context, lucid_table *table, int64_t entry) {
    int64_t hash = hash_at(context, table, entry);
    return probe(context, table, (slot_of(table, hash, entry) + 1) & table->mask, hash, ANY_KEY, 0);
}

int64_t lucid_table_find_int(lucid_context *context, lucid_table *table, lucid_int key) {
    int64_t hash = lucid_int_hash(context, key);
    return probe(context, table, home_slot(table, hash), hash, INT_KEY, key);
}

int64_t lucid_table_find_str(lucid_context *context, lucid_table *table, lucid_str *key) {
    int64_t hash = lucid_str_hash(context, key);
    return probe(context, table, home_slot(table, hash), hash, STR_KEY, load_word(&key));
}

int64_t lucid_table_live_from(lucid_context *context, lucid_table *table, int64_t start) {
    if (LUCID_LIKELY(table->length == table->used)) return start < table->used ? start : -1;
    for (int64_t number = larger(start, table->first); number < table->used; number++) {
        if (hash_at(context, table, number) != LUCID_TABLE_GAP) return number;
    }
    return -1;
}

int64_t lucid_table_live_before(lucid_context *context, lucid_table *table, int64_t stop) {
    for (int64_t number = smaller(stop, table->used); number-- > table->first;) {
        if (hash_at(context, table, number) != LUCID_TABLE_GAP) return number;
    }
    return -1;
}

/* Closes the gaps, and leaves room for as many entries again. */
LUCID_NOINLINE static void rebuild_table(lucid_context *context, lucid_table *table) {
    const lucid_shape *shape = shape_of(context, &table->header);
    int bits = word_bit_length((uint64_t)larger(table->length * 2, 4) - 1);
    if (bits > 31) lucid_out_of_memory(context);
    int64_t capacity = INT64_C(1) << bits, kept = 0;
    for (int64_t number = table->first; number < table->used && table->length < table->used; number++) {
        const unsigned char *entry = entry_at(context, table, number);
        if (load_word(entry) != LUCID_TABLE_GAP) memmove(entry_at(context, table, kept++), entry, shape->size);
    }
    table->entries = reallocate(context, table->entries, table_block_size(shape, table->capacity),
                                table_block_size(shape, capacity));
    table->index = (uint32_t *)(void *)entry_at(context, table, capacity);
    table->used = table->length;
    table->shift = 63 - bits;
    table->mask = capacity * 2 - 1;
    table->capacity = capacity;
    table->first = 0;
    memset(table->index, 0, (size_t)capacity * 2 * sizeof *table->index);
    for (int64_t number = 0; number < table->used; number++) {
        table->index[slot_of(table, hash_at(context, table, number), -1)] = (uint32_t)number + 1;
    }
}

void *lucid_table_append(lucid_context *context, lucid_table *table, int64_t hash) {
    if (table->used == table->capacity) rebuild_table(context, table);
    unsigned char *entry = entry_at(context, table, table->used++);
    table->index[slot_of(table, hash, -1)] = (uint32_t)table->used;
    table->length++;
    store_word(entry, hash);
    return entry;
}

void lucid_table_append_all(lucid_context *context, lucid_table *table, lucid_table *source) {
    const lucid_shape *shape = shape_of(context, &table->header);
    for (int64_t number = source->first; number < source->used; number++) {
        const unsigned char *entry = entry_at(context, source, number);
        if (load_word(entry) == LUCID_TABLE_GAP) continue;
        memcpy(lucid_table_append(context, table, load_word(entry)), entry, shape->size);
        retain_slots(context, shape, entry, 1);
    }
}

/* Each later slot of the run moves into the hole, if that is no earlier than its home, so no marker is left behind. */
static void vacate_slot(lucid_context *context, lucid_table *table, int64_t hole) {
    for (int64_t slot = (hole + 1) & table->mask; table->index[slot] != 0; slot = (slot + 1) & table->mask) {
        int64_t home = home_slot(table, hash_at(context, table, table->index[slot] - 1));
        if (((slot - home) & table->mask) >= ((slot - hole) & table->mask)) {
            table->index[hole] = table->index[slot];
            hole = slot;
        }
    }
    table->index[hole] = 0;
}

void lucid_table_remove(lucid_context *context, lucid_table *table, int64_t entry) {
    unsigned char *removed = entry_at(context, table, entry);
    vacate_slot(context, table, slot_of(table, load_word(removed), entry));
    store_word(removed, LUCID_TABLE_GAP);
    table->length--;
    /* So that taking entries from either end never scans the same gaps twice. */
    table->used = lucid_table_live_before(context, table, table->used) + 1;
    table->first = larger(lucid_table_live_from(context, table, 0), 0);
    release_slots(context, shape_of(context, &table->header), removed);
}

void lucid_table_clear(lucid_context *context, lucid_table *table) {
    int64_t dying = drop_entries(context, table, 0);
    reset_table(table);
    free_dying(context, dying);
}

lucid_object *lucid_table_attachment(lucid_context *context, lucid_table *table) {
    if (table->attachment != NULL) add_counts(context, table->attachment, 1);
    return table->attachment;
}

void lucid_table_attach(lucid_context *context, lucid_table *table, lucid_object *attachment) {
    lucid_object *earlier = table->attachment;
    if (attachment != NULL) add_counts(context, attachment, 1);
    table->attachment = attachment;
    free_dying(context, drop_child(context, earlier, 0));
}
