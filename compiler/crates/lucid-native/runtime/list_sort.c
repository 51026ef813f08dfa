/* ---- list_sort.c: a stable merge sort of elements that are one word each ---- */

enum { INSERTION_RUN = 8 };

typedef enum { BY_SMALL_INT, BY_INT, BY_FLOAT, BY_STR } sort_kind;

typedef struct {
    sort_kind kind;
    /* If there are keys, the elements are positions among them. */
    const lucid_list *keys;
    /* For keys that are strings, the first bytes of each as a number. That settles most comparisons from one place. */
    const uint64_t *prefixes;
} sort_order;

/* Each sort inlines this with a constant order. */
LUCID_INLINE bool sorts_before(lucid_context *context, sort_order order, int64_t a, int64_t b) {
    double x, y;
    if (order.kind == BY_STR && order.keys != NULL && order.prefixes[a / 2] != order.prefixes[b / 2])
        return order.prefixes[a / 2] < order.prefixes[b / 2];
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
        sort_words(context, (sort_order){BY_INT, NULL, NULL}, list);
    } else {
        sort_words(context, (sort_order){BY_SMALL_INT, NULL, NULL}, list);
    }
}

void lucid_list_sort_float(lucid_context *context, lucid_list *list) {
    sort_words(context, (sort_order){BY_FLOAT, NULL, NULL}, list);
}

void lucid_list_sort_str(lucid_context *context, lucid_list *list) {
    sort_words(context, (sort_order){BY_STR, NULL, NULL}, list);
}

void lucid_list_sort_by_floats(lucid_context *context, lucid_list *positions, lucid_list *keys) {
    sort_words(context, (sort_order){BY_FLOAT, keys, NULL}, positions);
}

void lucid_list_sort_by_strs(lucid_context *context, lucid_list *positions, lucid_list *keys) {
    if (keys->length < 2) return;
    uint64_t *prefixes = allocate(context, keys->length * 8);
    for (int64_t index = 0; index < keys->length; index++) {
        lucid_str *key = load_pointer(keys->items + index * 8);
        uint64_t prefix = 0;
        for (int offset = 0; offset < 8; offset++) prefix = prefix << 8 | (offset < key->size ? bytes_of(key)[offset] : 0);
        prefixes[index] = prefix;
    }
    sort_words(context, (sort_order){BY_STR, keys, prefixes}, positions);
    deallocate(context, prefixes, keys->length * 8);
}
