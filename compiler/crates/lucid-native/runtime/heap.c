/* ---- heap.c: blocks of memory ----
 *
 * Small blocks come from a free list for each size, and others from malloc. The caller remembers each block's size.
 * Under LUCID_CHECK_HEAP every block comes from malloc, where a sanitizer sees it, and is counted. */

#ifdef LUCID_CHECK_HEAP
enum { POOLED_SIZE = 0 };
#else
enum { POOLED_SIZE = LUCID_SMALL_SIZE };
#endif

/* A large chunk is mapped all at once, so chunks are small until the heap is large enough for that to waste little. */
enum { SMALL_CHUNK = 1 << 18, SMALL_CHUNKS = 32, LARGE_CHUNK = 1 << 20, BATCH_SIZE = 1 << 12 };

/* No block is larger, so sums of a few sizes cannot overflow. */
#define LUCID_LARGEST_SIZE (INT64_C(1) << 56)

struct lucid_heap {
    /* The newest chunk, which starts with the address of the one before, and how much is uncut before its end. */
    unsigned char *chunk, *chunk_end;
    int64_t uncut, chunk_count;
    /* The blocks from malloc. */
    int64_t live_blocks;
    /* Dead objects whose slots are yet to be released. */
    lucid_object **dying;
    int64_t dying_capacity;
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

LUCID_NOINLINE static void *allocate_slowly(lucid_context *context, int64_t size) {
    struct lucid_heap *heap = context->heap;
    if (size > POOLED_SIZE) {
        heap->live_blocks++;
        return system_reallocate(context, NULL, size);
    }
    if (heap->uncut < BATCH_SIZE) {
        int64_t chunk_size = heap->chunk_count++ < SMALL_CHUNKS ? SMALL_CHUNK : LARGE_CHUNK;
        unsigned char *chunk = system_reallocate(context, NULL, chunk_size);
        if (chunk_size == LARGE_CHUNK) lucid_system_expect_use(chunk, chunk_size);
        store_pointer(chunk, heap->chunk);
        heap->chunk = chunk;
        heap->chunk_end = chunk + chunk_size;
        heap->uncut = chunk_size - 16;
    }
    unsigned char *batch = heap->chunk_end - heap->uncut;
    int64_t batch_size = BATCH_SIZE / size * size;
    heap->uncut -= batch_size;
    void *next = NULL;
    for (unsigned char *block = batch + batch_size - size; block > batch; block -= size) {
        store_pointer(block, next);
        next = block;
    }
    context->free_blocks[size / 8] = next;
    return batch;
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
        context->heap->live_blocks--;
        free(block);
    }
}

static void *reallocate(lucid_context *context, void *block, int64_t size, int64_t new_size) {
    if (size > POOLED_SIZE && new_size > POOLED_SIZE) return system_reallocate(context, block, new_size);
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
    free(heap->dying);
}
