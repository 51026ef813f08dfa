/* ---- list.c: the changes to a list that move or copy elements ----
 *
 * Elements of no size have no buffer, and an empty list may have none. */

LUCID_NOINLINE static void grow_list(lucid_context *context, lucid_list *list, int64_t extra) {
    const lucid_shape *shape = shape_of(context, &list->header);
    if (extra > LUCID_LARGEST_SIZE - list->length) lucid_out_of_memory(context);
    int64_t capacity = larger(list->length + extra, list->capacity * 2);
    /* One element at a time is likely to be followed by more. */
    if (extra == 1) capacity = larger(capacity, 4);
    int64_t size = round_to_words(checked_product(context, capacity, shape->size));
    int64_t old_size = list_block_size(shape, list->capacity);
    if (size > 0) list->items = old_size == 0 ? allocate(context, size) : reallocate(context, list->items, old_size, size);
    list->capacity = capacity;
}

void lucid_list_reserve(lucid_context *context, lucid_list *list, int64_t extra) {
    if (extra > list->capacity - list->length) grow_list(context, list, extra);
}

static void append_str(lucid_context *context, lucid_list *list, lucid_str *text) {
    lucid_list_reserve(context, list, 1);
    store_pointer(list->items + list->length++ * 8, text);
}

void *lucid_list_insert(lucid_context *context, lucid_list *list, int64_t index) {
    int64_t size = shape_of(context, &list->header)->size;
    lucid_list_reserve(context, list, 1);
    int64_t moved = list->length++ - index;
    if (size == 0) return NULL;
    unsigned char *place = list->items + index * size;
    memmove(place + size, place, (size_t)(moved * size));
    return place;
}

void lucid_list_delete(lucid_context *context, lucid_list *list, int64_t start, int64_t stop) {
    const lucid_shape *shape = shape_of(context, &list->header);
    int64_t size = shape->size, moved = list->length - stop, dying = 0;
    list->length -= stop - start;
    if (size == 0 || start == stop) return;
    for (int64_t index = start; index < stop && has_counted_slots(shape); index++) {
        dying = drop_slots(context, shape, list->items + index * size, dying);
    }
    memmove(list->items + start * size, list->items + stop * size, (size_t)(moved * size));
    free_dying(context, dying);
}

/* Accounts for `copies` more of each of `count` elements. */
static void retain_elements(lucid_context *context, const lucid_shape *shape, const unsigned char *first, int64_t count,
                            int64_t copies) {
    if (!any_is_counted(shape, first, count)) return;
    for (int64_t index = 0; index < count; index++) retain_slots(context, shape, first + index * shape->size, copies);
}

void lucid_list_extend(lucid_context *context, lucid_list *list, lucid_list *source, int64_t start, int64_t stop) {
    const lucid_shape *shape = shape_of(context, &list->header);
    int64_t size = shape->size, count = stop - start;
    lucid_list_reserve(context, list, count);
    if (size > 0 && count > 0) {
        memcpy(list->items + list->length * size, source->items + start * size, (size_t)(count * size));
        if (has_counted_slots(shape)) retain_elements(context, shape, source->items + start * size, count, 1);
    }
    list->length += count;
}

void lucid_list_repeat(lucid_context *context, lucid_list *list, int64_t count) {
    const lucid_shape *shape = shape_of(context, &list->header);
    int64_t once = list->length, length = checked_product(context, count, once);
    lucid_list_reserve(context, list, length - once);
    list->length = length;
    if (shape->size == 0 || once == 0) return;
    retain_elements(context, shape, list->items, once, count - 1);
    fill_by_doubling(list->items, once * shape->size, length * shape->size);
}

/* Reverses elements of `size` bytes, by pieces of `piece <= 8`. */
LUCID_INLINE void reverse_by_pieces(lucid_list *list, int64_t size, size_t piece) {
    for (unsigned char *front = list->items, *back = front + (list->length - 1) * size; front < back;
         front += size, back -= size) {
        for (int64_t offset = 0; offset < size; offset += (int64_t)piece) {
            unsigned char held[8];
            memcpy(held, front + offset, piece);
            memcpy(front + offset, back + offset, piece);
            memcpy(back + offset, held, piece);
        }
    }
}

void lucid_list_reverse(lucid_context *context, lucid_list *list) {
    int64_t size = shape_of(context, &list->header)->size;
    if (size == 0 || list->length < 2) return;
    if (size % 8 == 0) {
        reverse_by_pieces(list, size, 8);
    } else {
        reverse_by_pieces(list, size, 1);
    }
}
