/* ---- heap.c: blocks of memory ----
 *
 * Small blocks come from a free list for each size, and others from malloc. The caller remembers each block's size.
 * Under LUCID_CHECK_HEAP every block comes from malloc, where a sanitizer sees it, and is counted.
 *
 * Traced objects have free lists of their own, and lie in batches that cycles.c can walk. Only the slow paths keep the
 * account that says when it should. */

#ifdef LUCID_CHECK_HEAP
enum { POOLED_SIZE = 0 };
#else
enum { POOLED_SIZE = LUCID_SMALL_SIZE };
#endif

/* A large chunk is mapped all at once, so chunks are small until the heap is large enough for that to waste little. */
enum { SMALL_CHUNK = 1 << 18, SMALL_CHUNKS = 32, LARGE_CHUNK = 1 << 20, BATCH_SIZE = 1 << 12 };

/* No block is larger, so sums of a few sizes cannot overflow. */
#define LUCID_LARGEST_SIZE (INT64_C(1) << 56)

/* `count` blocks follow it. A block that is too large for a free list is a batch by itself. */
typedef struct traced_batch {
    struct traced_batch *next, **previous;
    int64_t size, count;
} traced_batch;

/* An extension abandons a heap after a fatal error, in a process that goes on. So that it can still give all of it
 * back, each of its blocks from malloc follows one of these. */
typedef struct large_block {
    struct large_block *next, **previous;
} large_block;

#ifdef LUCID_EXTENSION
enum { LISTS_LARGE_BLOCKS = true };
#else
enum { LISTS_LARGE_BLOCKS = false };
#endif

struct lucid_heap {
    /* The newest chunk, which starts with the address of the one before, and how much is uncut before its end. */
    unsigned char *chunk, *chunk_end;
    int64_t uncut, chunk_count;
    /* The blocks from malloc. */
    int64_t live_blocks;
    large_block *large_blocks;
    /* Dead objects whose slots are yet to be released. */
    lucid_object **dying;
    int64_t dying_capacity;
    traced_batch *batches;
    /* Free blocks that are kept from the context, so that using them again is noticed. */
    void *spare_blocks[2 * LUCID_POOLS];
    /* By how many bytes the heap has grown since the last search for cycles, and how many call for the next. */
    int64_t growth, allowance;
    /* During that search the counts are not what they should be. */
    bool is_searching;
};

LUCID_INLINE int64_t round_to_words(int64_t size) { return (size + 7) & ~INT64_C(7); }

static int64_t checked_product(lucid_context *context, int64_t count, int64_t size) {
    if ((count | size) >> 28 != 0 && size != 0 && count > LUCID_LARGEST_SIZE / size) lucid_out_of_memory(context);
    return count * size;
}

/* A kernel that overcommits grants a request that it can never back, and kills the process once it is filled. */
static void refuse_absurd(lucid_context *context, int64_t size) {
    if (size >= 1 << 28 && size > smaller(lucid_system_memory(), LUCID_LARGEST_SIZE)) lucid_out_of_memory(context);
}

static void *system_reallocate(lucid_context *context, void *block, int64_t size) {
    refuse_absurd(context, size);
    block = realloc(block, (size_t)size);
    if (block == NULL) lucid_out_of_memory(context);
    return block;
}

/* A spare block for a traced object has a header of zero, which tells it from a live one, and then its link. */
LUCID_INLINE void *spare_link(void *block, int64_t pool) {
    return (unsigned char *)block + (pool < LUCID_POOLS ? 0 : 8);
}

static void set_blocks_aside(lucid_context *context, int64_t first_pool) {
    for (int64_t pool = first_pool; pool < 2 * LUCID_POOLS; pool++) {
        for (void *block; (block = context->free_blocks[pool]) != NULL;) {
            context->free_blocks[pool] = load_pointer(block);
            store_word(block, 0);
            store_pointer(spare_link(block, pool), context->heap->spare_blocks[pool]);
            context->heap->spare_blocks[pool] = block;
        }
    }
}

/* Once a search is due, the next traced object finds its free list empty, and so comes to the runtime. */
static void note_growth(lucid_context *context, int64_t size) {
    context->heap->growth += size;
    if (context->heap->growth > context->heap->allowance) set_blocks_aside(context, LUCID_POOLS);
}

/* Null stands for a new block. */
static void *resize_large(lucid_context *context, void *block, int64_t size) {
    if (!LISTS_LARGE_BLOCKS) return system_reallocate(context, block, size);
    large_block *head =
        system_reallocate(context, block == NULL ? NULL : (large_block *)block - 1, size + (int64_t)sizeof *head);
    if (block == NULL) *head = (large_block){context->heap->large_blocks, &context->heap->large_blocks};
    *head->previous = head;
    if (head->next != NULL) head->next->previous = &head->next;
    return head + 1;
}

static void free_large(void *block) {
    if (LISTS_LARGE_BLOCKS) {
        large_block *head = block = (large_block *)block - 1;
        *head->previous = head->next;
        if (head->next != NULL) head->next->previous = head->previous;
    }
    free(block);
}

static void *allocate_large(lucid_context *context, int64_t size) {
    note_growth(context, size);
    context->heap->live_blocks++;
    return resize_large(context, NULL, size);
}

static void deallocate_large(lucid_context *context, void *block, int64_t size) {
    context->heap->growth -= size;
    context->heap->live_blocks--;
    free_large(block);
}

/* Gives the first of its blocks. */
static unsigned char *add_batch(struct lucid_heap *heap, void *room, int64_t size, int64_t count) {
    traced_batch *batch = room;
    *batch = (traced_batch){heap->batches, &heap->batches, size, count};
    if (batch->next != NULL) batch->next->previous = &batch->next;
    heap->batches = batch;
    return (unsigned char *)(batch + 1);
}

static unsigned char *cut_from_chunk(lucid_context *context, int64_t size) {
    struct lucid_heap *heap = context->heap;
    if (heap->uncut < size) {
        int64_t chunk_size = heap->chunk_count++ < SMALL_CHUNKS ? SMALL_CHUNK : LARGE_CHUNK;
        unsigned char *chunk = system_reallocate(context, NULL, chunk_size);
        if (chunk_size == LARGE_CHUNK) lucid_system_expect_use(chunk, chunk_size);
        store_pointer(chunk, heap->chunk);
        heap->chunk = chunk;
        heap->chunk_end = chunk + chunk_size;
        heap->uncut = chunk_size - 16;
    }
    heap->uncut -= size;
    return heap->chunk_end - heap->uncut - size;
}

/* Fills an empty free list, and gives one more block. */
static void *refill(lucid_context *context, int64_t pool, int64_t size) {
    struct lucid_heap *heap = context->heap;
    int64_t count = BATCH_SIZE / size, taken = 0;
    void *first = NULL;
    for (void *block; taken < count && (block = heap->spare_blocks[pool]) != NULL; taken++) {
        heap->spare_blocks[pool] = load_pointer(spare_link(block, pool));
        store_pointer(block, first);
        first = block;
    }
    if (taken == 0) {
        unsigned char *blocks =
            cut_from_chunk(context, count * size + (pool < LUCID_POOLS ? 0 : (int64_t)sizeof(traced_batch)));
        if (pool >= LUCID_POOLS) blocks = add_batch(heap, blocks, size, count);
        for (; taken < count; taken++) {
            unsigned char *block = blocks + (count - 1 - taken) * size;
            store_pointer(block, first);
            first = block;
        }
    }
    context->free_blocks[pool] = load_pointer(first);
    note_growth(context, taken * size);
    return first;
}

LUCID_NOINLINE static void *allocate_slowly(lucid_context *context, int64_t size) {
    return size > POOLED_SIZE ? allocate_large(context, size) : refill(context, size >> 3, size);
}

static void *allocate_in_batch(lucid_context *context, int64_t size) {
    if (size > POOLED_SIZE) {
        return add_batch(context->heap, allocate_large(context, (int64_t)sizeof(traced_batch) + size), size, 1);
    }
    int64_t pool = LUCID_POOLS + (size >> 3);
    void *block = context->free_blocks[pool];
    if (block == NULL) return refill(context, pool, size);
    context->free_blocks[pool] = load_pointer(block);
    return block;
}

LUCID_INLINE void *allocate(lucid_context *context, int64_t size) {
    if (LUCID_LIKELY((uint64_t)size <= POOLED_SIZE)) {
        void *block = context->free_blocks[size >> 3];
        if (LUCID_LIKELY(block != NULL)) {
            context->free_blocks[size >> 3] = load_pointer(block);
            return block;
        }
    }
    return allocate_slowly(context, size);
}

LUCID_NOINLINE void *lucid_allocate(lucid_context *context, int64_t size) { return allocate(context, size); }

/* A size of zero stands for no block. */
LUCID_INLINE void deallocate(lucid_context *context, void *block, int64_t size) {
    if (size <= 0) return;
    if (LUCID_LIKELY(size <= POOLED_SIZE)) {
        store_pointer(block, context->free_blocks[size >> 3]);
        context->free_blocks[size >> 3] = block;
    } else {
        deallocate_large(context, block, size);
    }
}

LUCID_NOINLINE static void deallocate_batch(lucid_context *context, traced_batch *batch) {
    *batch->previous = batch->next;
    if (batch->next != NULL) batch->next->previous = batch->previous;
    deallocate_large(context, batch, (int64_t)sizeof *batch + batch->size);
}

/* Of an object, or of the head of a list or table. */
LUCID_INLINE void deallocate_shaped(lucid_context *context, void *block, const lucid_shape *shape, int64_t size) {
    if (LUCID_LIKELY(size <= POOLED_SIZE)) {
        store_pointer(block, context->free_blocks[shape->pool]);
        context->free_blocks[shape->pool] = block;
    } else if (shape->is_traced) {
        deallocate_batch(context, (traced_batch *)block - 1);
    } else {
        deallocate_large(context, block, size);
    }
}

static void *reallocate(lucid_context *context, void *block, int64_t size, int64_t new_size) {
    if (size > POOLED_SIZE && new_size > POOLED_SIZE) {
        note_growth(context, new_size - size);
        return resize_large(context, block, new_size);
    }
    void *moved = allocate(context, new_size);
    if (size > 0) memcpy(moved, block, (size_t)smaller(size, new_size));
    deallocate(context, block, size);
    return moved;
}

static void close_heap(struct lucid_heap *heap) {
    while (heap->chunk != NULL) {
        unsigned char *chunk = heap->chunk;
        heap->chunk = load_pointer(chunk);
        free(chunk);
    }
    while (heap->large_blocks != NULL) free_large(heap->large_blocks + 1);
    free(heap->dying);
}
