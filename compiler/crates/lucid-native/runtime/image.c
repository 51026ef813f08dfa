/* ---- image.c: a context made from a program's image, which src/image.rs encodes ---- */

enum { STR_CONSTANT, BYTES_CONSTANT, POSITIVE_CONSTANT, NEGATIVE_CONSTANT };

/* The shapes of a program. The last describes its variables. */
typedef struct {
    lucid_shape *shapes;
    uint32_t count;
    /* The rest of the image. */
    const unsigned char *constants;
} shape_table;

static int64_t read_number(const unsigned char **cursor) {
    int64_t number = 0;
    for (int shift = 0;; shift += 7) {
        unsigned char byte = *(*cursor)++;
        number |= (int64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return number;
    }
}

/* Reads every shape, and gives how many offsets they have. It stores nothing until there is room. */
static int64_t walk_shapes(shape_table *table, const unsigned char *cursor) {
    int64_t offset_count = 0;
    table->count = (uint32_t)read_number(&cursor);
    uint32_t *offsets = table->shapes == NULL ? NULL : (uint32_t *)(void *)(table->shapes + table->count);
    for (uint32_t id = 0; id < table->count; id++) {
        lucid_shape shape;
        shape.kind = (lucid_kind)read_number(&cursor);
        shape.is_traced = read_number(&cursor) != 0;
        shape.size = (uint32_t)read_number(&cursor);
        shape.pool = (uint32_t)(head_size(&shape) / 8) + (shape.is_traced ? LUCID_POOLS : 0);
        shape.ref_count = (uint32_t)read_number(&cursor);
        shape.int_count = (uint32_t)read_number(&cursor);
        shape.offsets = offsets;
        if (offsets != NULL) table->shapes[id] = shape;
        for (uint32_t left = shape.ref_count + shape.int_count; left > 0; left--, offset_count++) {
            uint32_t offset = (uint32_t)read_number(&cursor);
            if (offsets != NULL) *offsets++ = offset;
        }
    }
    table->constants = cursor;
    return offset_count;
}

/* Says whether there was memory for them. */
static bool read_shapes(shape_table *table, const unsigned char *image) {
    table->shapes = NULL;
    size_t offset_count = (size_t)walk_shapes(table, image);
    table->shapes = malloc(table->count * sizeof(lucid_shape) + offset_count * sizeof(uint32_t));
    if (table->shapes != NULL) walk_shapes(table, image);
    return table->shapes != NULL;
}

static lucid_int int_from_bytes(lucid_context *context, const unsigned char *bytes, int64_t size, bool is_negative) {
    lucid_big *big = new_big(context, size / 8 + 1);
    memset(big->limbs, 0, (size_t)big->capacity * 8);
    for (int64_t offset = 0; offset < size; offset++) big->limbs[offset / 8] |= (limb)bytes[offset] << (offset % 8 * 8);
    return finish_big(context, big, is_negative);
}

static void make_constants(lucid_context *context, const unsigned char *cursor) {
    for (int64_t count = read_number(&cursor); count > 0; count--) {
        unsigned char *place = (unsigned char *)context->variables + read_number(&cursor);
        int64_t kind = read_number(&cursor);
        int64_t size = read_number(&cursor);
        if (kind == STR_CONSTANT) {
            store_pointer(place, str_from_utf8(context, cursor, size));
        } else if (kind == BYTES_CONSTANT) {
            store_pointer(place, make_bytes(context, cursor, size));
        } else {
            store_word(place, int_from_bytes(context, cursor, size, kind == NEGATIVE_CONSTANT));
        }
        cursor += size;
    }
}

/* Gives null if there is no memory for it. */
static lucid_context *open_context(const shape_table *table, struct lucid_heap *heap, struct lucid_host *host) {
    lucid_context *context = calloc(1, sizeof *context + table->shapes[table->count - 1].size);
    if (context == NULL) return NULL;
    context->shapes = table->shapes;
    context->heap = heap;
    context->host = host;
    heap->allowance = INT64_MAX;
    for (uint32_t id = 0; id < table->count; id++) {
        if (table->shapes[id].is_traced) heap->allowance = LEAST_ALLOWANCE;
        if (table->shapes[id].kind == LUCID_STR) context->str_info = id << LUCID_SHAPE_SHIFT;
        if (table->shapes[id].kind == LUCID_BYTES) context->bytes_info = id << LUCID_SHAPE_SHIFT;
    }
    for (int code = 0; code < LUCID_CHARACTERS; code++) {
        context->characters[code].text = (lucid_str){{1, context->str_info}, 1, 1, 0, NULL};
        context->characters[code].bytes[0] = (unsigned char)code;
    }
    context->empty_str = new_str(context, 0, 0);
    make_constants(context, table->constants);
    return context;
}

/* Releases all that the context holds, and gives the number of blocks and counts that are left unaccounted for. The
 * number means something only under LUCID_CHECK_HEAP. */
static int64_t close_context(lucid_context *context, const shape_table *table) {
    release_slots(context, &table->shapes[table->count - 1], context->variables);
    while (context->heap->batches != NULL && free_cycles(context)) continue;
    release_str(context, context->empty_str);
    int64_t left = context->heap->live_blocks;
    for (int code = 0; code < LUCID_CHARACTERS; code++) left += context->characters[code].text.header.count != 1;
    return left;
}
