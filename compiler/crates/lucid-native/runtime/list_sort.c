/* ---- list_sort.c: stable sorts of elements that are one word each ---- */

enum { INSERTION_RUN = 8 };

typedef enum { BY_SMALL_INT, BY_INT, BY_FLOAT, BY_STR } sort_kind;

typedef struct {
    sort_kind kind;
    /* If there are keys, the elements are positions among them. */
    const lucid_list *keys;
} sort_order;

/* Each sort inlines this with a constant order. */
LUCID_INLINE bool sorts_before(lucid_context *context, sort_order order, int64_t a, int64_t b) {
    double x, y;
    if (order.keys != NULL) {
        /* A small integer is twice its value. */
        a = load_word(order.keys->items + a * 4);
        b = load_word(order.keys->items + b * 4);
    }
    switch (order.kind) {
    case BY_SMALL_INT:
        return a < b;
    case BY_INT:
        return is_big(a | b) ? lucid_int_compare(context, a, b) < 0 : a < b;
    case BY_FLOAT:
        memcpy(&x, &a, sizeof x);
        memcpy(&y, &b, sizeof y);
        return x < y;
    default:
        return lucid_str_compare(context, load_pointer(&a), load_pointer(&b)) < 0;
    }
}

/* Merges two neighbouring runs, of which the first waits in `spare`. Sizes are in bytes. */
LUCID_INLINE void merge_runs(lucid_context *context, sort_order order, unsigned char *out, int64_t left_size,
                             int64_t size, unsigned char *spare) {
    const unsigned char *left = spare, *left_end = spare + left_size, *right = out + left_size, *right_end = out + size;
    if (!sorts_before(context, order, load_word(right), load_word(right - 8))) return;
    memcpy(spare, out, (size_t)left_size);
    for (; left < left_end && right < right_end; out += 8) {
        /* Which side comes next cannot be predicted, so nothing here branches on it. */
        int64_t a = load_word(left), b = load_word(right), takes_right = sorts_before(context, order, b, a);
        store_word(out, takes_right ? b : a);
        right += takes_right * 8;
        left += 8 - takes_right * 8;
    }
    memcpy(out, left, (size_t)(left_end - left));
}

LUCID_INLINE void sort_words(lucid_context *context, sort_order order, lucid_list *list) {
    unsigned char *items = list->items;
    int64_t size = list->length * 8, run = INSERTION_RUN * 8;
    for (int64_t next = 8; next < size; next += 8) {
        int64_t item = load_word(items + next), place = next;
        for (; place % run != 0 && sorts_before(context, order, item, load_word(items + place - 8)); place -= 8) {
            store_word(items + place, load_word(items + place - 8));
        }
        store_word(items + place, item);
    }
    if (size <= run) return;
    unsigned char *spare = allocate(context, size);
    for (; run < size; run *= 2) {
        for (int64_t start = 0; start + run < size; start += 2 * run) {
            merge_runs(context, order, items + start, run, smaller(2 * run, size - start), spare);
        }
    }
    deallocate(context, spare, size);
}

void lucid_list_sort_int(lucid_context *context, lucid_list *list) {
    int64_t tags = 0;
    for (int64_t index = 0; index < list->length; index++) tags |= load_word(list->items + index * 8);
    if (is_big(tags)) {
        sort_words(context, (sort_order){BY_INT, NULL}, list);
    } else {
        sort_words(context, (sort_order){BY_SMALL_INT, NULL}, list);
    }
}

void lucid_list_sort_float(lucid_context *context, lucid_list *list) {
    sort_words(context, (sort_order){BY_FLOAT, NULL}, list);
}

void lucid_list_sort_by_floats(lucid_context *context, lucid_list *positions, lucid_list *keys) {
    sort_words(context, (sort_order){BY_FLOAT, keys}, positions);
}

/* Many strings are sorted by their bytes, a few at a time, which visits each far less often than comparing does. */
enum { PIECE_SIZE = 7, FEWEST_FOR_BYTES = 48, DEEPEST_PIECE = 32 * PIECE_SIZE };

typedef struct {
    uint64_t piece;
    int64_t item;
} sort_entry;

/* The bytes from `offset` on as a number, whose last byte is how many there are, or one more if the text goes on. */
static uint64_t piece_at(lucid_str *text, int64_t offset) {
    int64_t left = text->size - offset;
    uint64_t piece = 0;
    for (int place = 0; place < PIECE_SIZE; place++)
        piece = piece << 8 | (place < left ? bytes_of(text)[offset + place] : 0);
    return piece << 8 | (uint64_t)smaller(left, PIECE_SIZE + 1);
}

/* A counting sort for each byte in which the pieces differ, from the last. The result is in either array. */
static sort_entry *sort_pieces(sort_entry *entries, sort_entry *spare, int64_t count) {
    uint64_t differing = 0;
    for (int64_t index = 0; index < count; index++) differing |= entries[index].piece ^ entries[0].piece;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0) continue;
        uint32_t starts[257] = {0};
        for (int64_t index = 0; index < count; index++) starts[(entries[index].piece >> shift & 255) + 1]++;
        for (int byte = 0; byte < 256; byte++) starts[byte + 1] += starts[byte];
        for (int64_t index = 0; index < count; index++)
            spare[starts[entries[index].piece >> shift & 255]++] = entries[index];
        sort_entry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}

/* The items, or their keys, agree in their first `offset` bytes. `entries` and `spare` have room for one entry each. */
static void sort_from_byte(lucid_context *context, lucid_list list, const lucid_list *keys, int64_t offset,
                           sort_entry *entries, sort_entry *spare) {
    int64_t count = list.length;
    if (count < FEWEST_FOR_BYTES || count > UINT32_MAX || offset >= DEEPEST_PIECE) {
        sort_words(context, (sort_order){BY_STR, keys}, &list);
        return;
    }
    for (int64_t index = 0; index < count; index++) {
        int64_t item = load_word(list.items + index * 8);
        lucid_str *text = keys == NULL ? load_pointer(&item) : load_pointer(keys->items + item * 4);
        entries[index] = (sort_entry){piece_at(text, offset), item};
    }
    const sort_entry *sorted = sort_pieces(entries, spare, count);
    for (int64_t index = 0; index < count; index++) store_word(list.items + index * 8, sorted[index].item);
    lucid_list tied = list;
    for (int64_t start = 0, stop; start < count; start = stop) {
        uint64_t piece = sorted[start].piece;
        for (stop = start + 1; stop < count && sorted[stop].piece == piece;) stop++;
        tied.items = list.items + start * 8;
        tied.length = stop - start;
        if (tied.length > 1 && (piece & 255) > PIECE_SIZE) {
            sort_from_byte(context, tied, keys, offset + PIECE_SIZE, entries + start, spare + start);
        }
    }
}

void lucid_list_sort_by_strs(lucid_context *context, lucid_list *positions, lucid_list *keys) {
    if (positions->length < 2) return;
    int64_t size = 2 * positions->length * (int64_t)sizeof(sort_entry);
    sort_entry *entries = allocate(context, size);
    sort_from_byte(context, *positions, keys, 0, entries, entries + positions->length);
    deallocate(context, entries, size);
}

void lucid_list_sort_str(lucid_context *context, lucid_list *list) { lucid_list_sort_by_strs(context, list, NULL); }
