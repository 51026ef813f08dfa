/* ---- object.c: counts, and freeing what they no longer hold ---- */

/* The byte offset of every STR_INDEX_STRIDE-th code point, as far as anything has looked. */
struct lucid_str_index {
    int64_t count;
    int64_t capacity;
    int64_t offsets[];
};

LUCID_INLINE bool is_big(lucid_int a) { return (a & 1) != 0; }
LUCID_INLINE lucid_big *as_big(lucid_int a) { return (lucid_big *)(uintptr_t)(a - 1); }

LUCID_INLINE const lucid_shape *shape_of(lucid_context *context, const lucid_object *object) {
    return &context->shapes[object->info >> LUCID_SHAPE_SHIFT];
}

LUCID_INLINE int64_t big_block_size(int64_t capacity) { return (int64_t)sizeof(lucid_big) + capacity * 8; }
LUCID_INLINE int64_t str_index_block_size(int64_t capacity) { return (2 + capacity) * 8; }

LUCID_INLINE int64_t str_block_size(int64_t size, bool is_roomy) {
    size += (int64_t)sizeof(lucid_str);
    return is_roomy ? INT64_C(1) << word_bit_length((uint64_t)size - 1) : round_to_words(size);
}

LUCID_INLINE int64_t list_block_size(const lucid_shape *shape, int64_t capacity) {
    return round_to_words(capacity * shape->size);
}

/* The entries, and after them an index with two slots for each. */
LUCID_INLINE int64_t table_block_size(const lucid_shape *shape, int64_t capacity) {
    return capacity * (shape->size + 2 * (int64_t)sizeof(uint32_t));
}

LUCID_NOINLINE void lucid_int_free(lucid_context *context, lucid_int big) {
    deallocate(context, as_big(big), big_block_size(as_big(big)->capacity));
}

LUCID_INLINE void release_int(lucid_context *context, lucid_int a) {
    if (is_big(a) && --as_big(a)->header.count == 0) lucid_int_free(context, a);
}

/* Of an object, or of the head of a list or table. */
LUCID_INLINE int64_t head_size(const lucid_shape *shape) {
    return shape->kind == LUCID_LIST    ? sizeof(lucid_list)
           : shape->kind == LUCID_TABLE ? sizeof(lucid_table)
                                        : shape->size;
}

/* In queue.c. */
static void drop_link(lucid_context *context, lucid_str *link);

LUCID_NOINLINE static void drop_index(lucid_context *context, lucid_str *text) {
    if ((text->header.info & LUCID_LINK) != 0) {
        drop_link(context, text);
    } else {
        deallocate(context, text->index, str_index_block_size(text->index->capacity));
    }
}

static void free_str(lucid_context *context, lucid_str *text) {
    if (text->index != NULL) drop_index(context, text);
    deallocate(context, text, str_block_size(text->size, (text->header.info & LUCID_ROOMY) != 0));
}

LUCID_NOINLINE static void grow_dying(lucid_context *context) {
    struct lucid_heap *heap = context->heap;
    heap->dying_capacity = larger(heap->dying_capacity * 2, 256);
    heap->dying = system_reallocate(context, heap->dying, heap->dying_capacity * (int64_t)sizeof *heap->dying);
}

LUCID_INLINE int64_t push_dying(lucid_context *context, lucid_object *object, int64_t dying) {
    if (dying == context->heap->dying_capacity) grow_dying(context);
    context->heap->dying[dying] = object;
    return dying + 1;
}

LUCID_INLINE int64_t drop_child(lucid_context *context, lucid_object *child, int64_t dying) {
    return child == NULL || --child->count != 0 ? dying : push_dying(context, child, dying);
}

/* Releases the slots of one record. Objects that die join the `dying` ones, whose new number it gives. */
LUCID_INLINE int64_t drop_slots(lucid_context *context, const lucid_shape *shape, const void *record, int64_t dying) {
    const uint32_t *offset = shape->offsets, *ints = offset + shape->ref_count, *end = ints + shape->int_count;
    for (; offset < ints; offset++)
        dying = drop_child(context, load_pointer((const unsigned char *)record + *offset), dying);
    for (; offset < end; offset++) release_int(context, load_word((const unsigned char *)record + *offset));
    return dying;
}

LUCID_INLINE bool has_counted_slots(const lucid_shape *shape) { return (shape->ref_count | shape->int_count) != 0; }

/* Big integers are rare, and a scan for one among plain ints is far quicker than a visit to each slot. */
LUCID_INLINE bool any_is_counted(const lucid_shape *shape, const unsigned char *elements, int64_t count) {
    if (shape->size != 8 || shape->int_count != 1) return has_counted_slots(shape);
    int64_t tags = 0;
    for (int64_t index = 0; index < count; index++) tags |= load_word(elements + index * 8);
    return is_big(tags);
}

/* From the end, so that the elements are freed from the front, as they were probably made. */
LUCID_INLINE int64_t drop_elements(lucid_context *context, const lucid_shape *shape, const unsigned char *elements,
                                   int64_t count, int64_t dying) {
    if (shape->size == 8 && shape->ref_count == 1) {
        while (count-- > 0) dying = drop_child(context, load_pointer(elements + count * 8), dying);
    } else if (any_is_counted(shape, elements, count)) {
        while (count-- > 0) dying = drop_slots(context, shape, elements + count * shape->size, dying);
    }
    return dying;
}

static int64_t drop_entries(lucid_context *context, const lucid_table *table, int64_t dying) {
    const lucid_shape *shape = shape_of(context, &table->header);
    for (int64_t number = table->first; number < table->used && has_counted_slots(shape); number++) {
        const unsigned char *entry = table->entries + number * shape->size;
        if (load_word(entry) != LUCID_TABLE_GAP) dying = drop_slots(context, shape, entry, dying);
    }
    deallocate(context, table->entries, table_block_size(shape, table->capacity));
    return dying;
}

LUCID_NOINLINE static int64_t drop_container(lucid_context *context, void *object, int64_t dying) {
    const lucid_shape *shape = shape_of(context, object);
    if (shape->kind == LUCID_LIST) {
        lucid_list *list = object;
        dying = drop_elements(context, shape, list->items, list->length, dying);
        deallocate(context, list->items, list_block_size(shape, list->capacity));
        deallocate_shaped(context, list, shape, sizeof *list);
    } else {
        dying = drop_entries(context, object, dying);
        dying = drop_child(context, ((lucid_table *)object)->attachment, dying);
        deallocate_shaped(context, object, shape, sizeof(lucid_table));
    }
    return dying;
}

/* Frees `object`, then the `dying` ones, and all that dies with them. A chain of any length takes no stack. */
LUCID_INLINE void free_from(lucid_context *context, lucid_object *object, int64_t dying) {
    for (;; object = context->heap->dying[--dying]) {
        const lucid_shape *shape = shape_of(context, object);
        if (LUCID_LIKELY(shape->kind == LUCID_OBJECT)) {
            dying = drop_slots(context, shape, object, dying);
            deallocate_shaped(context, object, shape, shape->size);
        } else if (shape->kind != LUCID_LIST && shape->kind != LUCID_TABLE) {
            free_str(context, (lucid_str *)object);
        } else {
            dying = drop_container(context, object, dying);
        }
        if (dying == 0) return;
    }
}

LUCID_NOINLINE void lucid_free(lucid_context *context, void *object) { free_from(context, object, 0); }

static void free_dying(lucid_context *context, int64_t dying) {
    if (dying > 0) free_from(context, context->heap->dying[dying - 1], dying - 1);
}

static void release_slots(lucid_context *context, const lucid_shape *shape, const void *record) {
    free_dying(context, drop_slots(context, shape, record, 0));
}

LUCID_INLINE void add_counts(lucid_context *context, lucid_object *object, int64_t counts) {
    if (object->count + counts > UINT32_MAX) lucid_out_of_memory(context);
    object->count += (uint32_t)counts;
}

/* Accounts for `copies` more of a record. */
LUCID_INLINE void retain_slots(lucid_context *context, const lucid_shape *shape, const void *record, int64_t copies) {
    const uint32_t *offset = shape->offsets, *ints = offset + shape->ref_count, *end = ints + shape->int_count;
    for (; offset < ints; offset++) {
        lucid_object *child = load_pointer((const unsigned char *)record + *offset);
        if (child != NULL) add_counts(context, child, copies);
    }
    for (; offset < end; offset++) {
        lucid_int a = load_word((const unsigned char *)record + *offset);
        if (is_big(a)) add_counts(context, &as_big(a)->header, copies);
    }
}

typedef void slot_visitor(lucid_context *context, void *slot, void *state);

/* Visits each slot of an object, list or table that holds a reference, and if asked each that holds a big integer.
 * Gives the bytes that it went through. */
LUCID_INLINE int64_t visit_slots(lucid_context *context, lucid_object *object, bool wants_ints, slot_visitor *visit,
                                 void *state) {
    const lucid_shape *shape = shape_of(context, object);
    unsigned char *records = (unsigned char *)object;
    int64_t count = 1, slot_count = shape->ref_count + (wants_ints ? shape->int_count : 0);
    if (shape->kind == LUCID_LIST) {
        records = ((lucid_list *)object)->items;
        count = ((lucid_list *)object)->length;
    } else if (shape->kind == LUCID_TABLE) {
        lucid_table *table = (lucid_table *)object;
        if (table->attachment != NULL) visit(context, &table->attachment, state);
        records = table->entries;
        count = table->used;
    }
    for (int64_t number = 0; number < count && slot_count > 0; number++) {
        unsigned char *record = records + number * shape->size;
        if (shape->kind == LUCID_TABLE && load_word(record) == LUCID_TABLE_GAP) continue;
        for (int64_t index = 0; index < slot_count; index++) {
            int64_t word = load_word(record + shape->offsets[index]);
            if (index < shape->ref_count ? word != 0 : is_big(word))
                visit(context, record + shape->offsets[index], state);
        }
    }
    return head_size(shape) + (shape->kind == LUCID_OBJECT ? 0 : count * shape->size);
}
