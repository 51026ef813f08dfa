/* ---- message.c: a value on its way to another thread's heap ----
 *
 * A message holds the bytes of each object that the value reaches, in the order in which they were found, and the
 * number of the object in each of their slots. So the copy keeps sharing and cycles, and neither side recurses. */

typedef struct message {
    struct message *next;
    int64_t object_count;
    /* For each object, a word that says whether it is a big integer, then its head, and then any buffer. */
    system_text contents;
    /* A word for each slot that `visit_slots` visits. */
    system_text targets;
    /* The queues of its links, each of which it holds. */
    system_text queues;
} message;

/* An object's address, or a big integer, with its number. */
typedef struct {
    int64_t word, number;
} packed_object;

typedef struct {
    message *result;
    system_text objects;
    /* An open-addressed index of those that can be met again. Its capacity is zero or a power of two. */
    packed_object *shared;
    int64_t shared_count, shared_capacity;
} packer;

static void pack_bytes(lucid_context *context, system_text *text, const void *bytes, int64_t size) {
    if (add_bytes(text, bytes, size) != 0) lucid_out_of_memory(context);
}

static void pack_word(lucid_context *context, system_text *text, int64_t word) { pack_bytes(context, text, &word, 8); }

LUCID_INLINE lucid_object *object_in(int64_t word) { return (lucid_object *)(uintptr_t)(word & ~INT64_C(1)); }

static packed_object *place_of(const packer *packing, int64_t word) {
    int64_t mask = packing->shared_capacity - 1, place = (int64_t)((uint64_t)word * LUCID_TABLE_SPREAD >> 24) & mask;
    while (packing->shared[place].word != 0 && packing->shared[place].word != word) place = (place + 1) & mask;
    return &packing->shared[place];
}

static void grow_shared(lucid_context *context, packer *packing) {
    packed_object *old = packing->shared;
    int64_t old_capacity = packing->shared_capacity;
    packing->shared_capacity = larger(old_capacity * 2, 16);
    packing->shared = calloc((size_t)packing->shared_capacity, sizeof *old);
    if (packing->shared == NULL) lucid_out_of_memory(context);
    for (int64_t place = 0; place < old_capacity; place++) {
        if (old[place].word != 0) *place_of(packing, old[place].word) = old[place];
    }
    free(old);
}

static int64_t number_of(lucid_context *context, packer *packing, int64_t word) {
    if (object_in(word)->count > 1) {
        if (packing->shared_count * 2 >= packing->shared_capacity) grow_shared(context, packing);
        packed_object *place = place_of(packing, word);
        if (place->word != 0) return place->number;
        *place = (packed_object){word, packing->result->object_count};
        packing->shared_count++;
    }
    pack_word(context, &packing->objects, word);
    return packing->result->object_count++;
}

static void pack_slot(lucid_context *context, void *slot, void *state) {
    packer *packing = state;
    pack_word(context, &packing->result->targets, number_of(context, packing, load_word(slot)));
}

LUCID_INLINE bool is_text(const lucid_shape *shape) { return shape->kind == LUCID_STR || shape->kind == LUCID_BYTES; }

static void pack_object(lucid_context *context, packer *packing, int64_t word) {
    system_text *contents = &packing->result->contents;
    lucid_object *object = object_in(word);
    pack_word(context, contents, is_big(word));
    if (is_big(word)) {
        pack_bytes(context, contents, object, big_block_size(llabs(as_big(word)->size)));
        return;
    }
    const lucid_shape *shape = shape_of(context, object);
    if (is_text(shape)) {
        lucid_str *text = (lucid_str *)object;
        pack_bytes(context, contents, text, (int64_t)sizeof *text + text->size);
        if ((object->info & LUCID_LINK) != 0) pack_bytes(context, &packing->result->queues, &text->index, 8);
        return;
    }
    pack_bytes(context, contents, object, head_size(shape));
    if (shape->kind == LUCID_LIST) {
        pack_bytes(context, contents, ((lucid_list *)object)->items, ((lucid_list *)object)->length * shape->size);
    } else if (shape->kind == LUCID_TABLE) {
        lucid_table *table = (lucid_table *)object;
        pack_bytes(context, contents, table->entries, table_block_size(shape, table->capacity));
    }
    visit_slots(context, object, true, pack_slot, packing);
}

/* The caller accounts for the queues that it holds. */
static message *pack(lucid_context *context, lucid_object *value) {
    packer packing = {.result = calloc(1, sizeof(message))};
    if (packing.result == NULL) lucid_out_of_memory(context);
    number_of(context, &packing, load_word(&value));
    for (int64_t number = 0; number < packing.result->object_count; number++) {
        pack_object(context, &packing, load_word(packing.objects.bytes + number * 8));
    }
    free(packing.objects.bytes);
    free(packing.shared);
    return packing.result;
}

static void free_message(message *letter) {
    free(letter->contents.bytes);
    free(letter->targets.bytes);
    free(letter->queues.bytes);
    free(letter);
}

typedef struct {
    const unsigned char *contents, *targets;
    int64_t *objects;
} unpacker;

static void *unpack_bytes(unpacker *unpacking, void *block, int64_t size) {
    if (size > 0) memcpy(block, unpacking->contents, (size_t)size);
    unpacking->contents += size;
    return block;
}

static lucid_int unpack_big(lucid_context *context, unpacker *unpacking) {
    int64_t limb_count = llabs(load_word(unpacking->contents + offsetof(lucid_big, size)));
    lucid_big *big = unpack_bytes(unpacking, allocate(context, big_block_size(limb_count)), big_block_size(limb_count));
    big->header.count = 1;
    big->capacity = limb_count;
    return load_word(&big) + 1;
}

static lucid_str *unpack_text(lucid_context *context, unpacker *unpacking) {
    lucid_str head;
    const unsigned char *bytes = unpacking->contents + sizeof head;
    unpack_bytes(unpacking, &head, sizeof head);
    unpacking->contents += head.size;
    if (shape_of(context, &head.header)->kind == LUCID_STR) return make_str(context, bytes, head.size, head.length);
    lucid_str *data = make_bytes(context, bytes, head.size);
    data->header.info |= head.header.info & LUCID_LINK;
    data->index = head.index;
    return data;
}

static void *unpack_buffer(lucid_context *context, unpacker *unpacking, int64_t size) {
    return size == 0 ? NULL : unpack_bytes(unpacking, allocate(context, round_to_words(size)), size);
}

/* Its slots still hold the other thread's addresses. */
static void *unpack_object(lucid_context *context, unpacker *unpacking) {
    lucid_object header;
    memcpy(&header, unpacking->contents, sizeof header);
    const lucid_shape *shape = shape_of(context, &header);
    if (is_text(shape)) return unpack_text(context, unpacking);
    int64_t size = head_size(shape);
    lucid_object *object =
        unpack_bytes(unpacking, shape->is_traced ? allocate_in_batch(context, size) : allocate(context, size), size);
    object->count = 1;
    if (shape->kind == LUCID_LIST) {
        lucid_list *list = (lucid_list *)object;
        list->items = unpack_buffer(context, unpacking, list->length * shape->size);
        list->capacity = list->length;
    } else if (shape->kind == LUCID_TABLE && ((lucid_table *)object)->capacity > 0) {
        lucid_table *table = (lucid_table *)object;
        table->entries = unpack_buffer(context, unpacking, table_block_size(shape, table->capacity));
        table->index = (uint32_t *)(void *)entry_at(context, table, table->capacity);
    }
    return object;
}

static void unpack_slot(lucid_context *context, void *slot, void *state) {
    unpacker *unpacking = state;
    int64_t word = unpacking->objects[load_word(unpacking->targets)];
    unpacking->targets += 8;
    add_counts(context, object_in(word), 1);
    store_word(slot, word);
}

/* Frees the message. The links that it makes take over its queues. */
static lucid_object *unpack(lucid_context *context, message *letter) {
    free_cycles_if_due(context);
    int64_t count = letter->object_count, *objects = system_reallocate(context, NULL, count * 8);
    unpacker unpacking = {letter->contents.bytes, letter->targets.bytes, objects};
    for (int64_t number = 0; number < count; number++) {
        int64_t is_big_integer;
        unpack_bytes(&unpacking, &is_big_integer, 8);
        objects[number] =
            is_big_integer ? unpack_big(context, &unpacking) : (int64_t)(uintptr_t)unpack_object(context, &unpacking);
    }
    for (int64_t number = 0; number < count; number++) {
        lucid_object *object = object_in(objects[number]);
        if (!is_big(objects[number]) && !is_text(shape_of(context, object)))
            visit_slots(context, object, true, unpack_slot, &unpacking);
    }
    /* Each was made with a count, and all but the first now have a holder. */
    for (int64_t number = 1; number < count; number++) object_in(objects[number])->count--;
    lucid_object *value = object_in(objects[0]);
    free(objects);
    free_message(letter);
    return value;
}
