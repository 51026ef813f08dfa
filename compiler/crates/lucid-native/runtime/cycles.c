/* ---- cycles.c: freeing the objects that only hold each other ----
 *
 * This is trial deletion, over all traced objects. Each count loses the references that come from traced objects. What
 * still has a count is held from outside, and gives the counts back to all that it reaches. The rest is garbage.
 *
 * So it needs no list of roots, and nothing from generated code: a borrowed reference is always reached from a counted
 * one. It runs when the heap has grown by about as much as there is to search, which keeps the total work linear. */

#ifdef LUCID_CHECK_HEAP
/* So that even a small test searches often. */
enum { LEAST_ALLOWANCE = 1 << 10 };
#else
enum { LEAST_ALLOWANCE = 1 << 22 };
#endif

typedef struct {
    /* How many objects wait on the stack of the dying. */
    int64_t pending;
    /* The bytes of the batches, and of the objects that were reached with their buffers. */
    int64_t swept, reached;
    int64_t garbage_count;
} cycle_search;

typedef void object_visitor(lucid_context *context, lucid_object *object, cycle_search *search);

/* The visitor may free the object that it is given. */
LUCID_INLINE void visit_traced(lucid_context *context, object_visitor *visit, cycle_search *search) {
    search->swept = 0;
    for (traced_batch *batch = context->heap->batches, *next; batch != NULL; batch = next) {
        unsigned char *blocks = (unsigned char *)(batch + 1);
        int64_t size = batch->size, end = size * batch->count;
        next = batch->next;
        search->swept += end;
        for (int64_t offset = 0; offset < end; offset += size) {
            if (load_word(blocks + offset) != 0) visit(context, (lucid_object *)(void *)(blocks + offset), search);
        }
    }
}

LUCID_INLINE bool is_reached(const lucid_object *object) { return (object->info & LUCID_REACHED) != 0; }

static void discount_slot(lucid_context *context, void *slot, void *search) {
    (void)search;
    lucid_object *child = load_pointer(slot);
    if (shape_of(context, child)->is_traced) child->count--;
}

static void discount(lucid_context *context, lucid_object *object, cycle_search *search) {
    object->info &= ~(uint32_t)LUCID_REACHED;
    search->garbage_count++;
    visit_slots(context, object, false, discount_slot, search);
}

LUCID_INLINE void reach(lucid_context *context, lucid_object *object, cycle_search *search) {
    object->info |= LUCID_REACHED;
    search->garbage_count--;
    search->pending = push_dying(context, object, search->pending);
}

static void recount_slot(lucid_context *context, void *slot, void *search) {
    lucid_object *child = load_pointer(slot);
    if (!shape_of(context, child)->is_traced) return;
    child->count++;
    if (!is_reached(child)) reach(context, child, search);
}

static void recount(lucid_context *context, lucid_object *object, cycle_search *search) {
    if (object->count == 0 || is_reached(object)) return;
    reach(context, object, search);
    while (search->pending > 0) {
        search->reached += visit_slots(context, context->heap->dying[--search->pending], false, recount_slot, search);
    }
}

/* A traced child has already lost this count. */
static void forget_slot(lucid_context *context, void *slot, void *search) {
    (void)search;
    if (shape_of(context, load_pointer(slot))->is_traced) store_pointer(slot, NULL);
}

static void unlink_garbage(lucid_context *context, lucid_object *object, cycle_search *search) {
    if (is_reached(object)) return;
    visit_slots(context, object, false, forget_slot, search);
    search->pending = push_dying(context, object, search->pending);
}

/* Says whether it freed anything. A cycle that garbage held through an untraced object waits for the next search. */
LUCID_NOINLINE static bool free_cycles(lucid_context *context) {
#ifdef LUCID_WITHOUT_COLLECTOR
    /* One test leaks on purpose, to show that the sanitizers would notice. */
    return false;
#endif
    cycle_search search = {0, 0, 0, 0};
    set_blocks_aside(context, LUCID_POOLS);
    context->heap->is_searching = true;
    visit_traced(context, discount, &search);
    visit_traced(context, recount, &search);
    if (search.garbage_count > 0) visit_traced(context, unlink_garbage, &search);
    free_dying(context, search.pending);
    context->heap->is_searching = false;
    set_blocks_aside(context, 0);
    /* A program that only builds is likely to go on so, and is left alone for longer. */
    int64_t patience = search.garbage_count > 0 ? 1 : 3;
    context->heap->growth = 0;
    context->heap->allowance = larger(LEAST_ALLOWANCE, patience * search.reached + search.swept / 4);
    return search.garbage_count > 0;
}

LUCID_INLINE void free_cycles_if_due(lucid_context *context) {
    if (context->heap->growth > context->heap->allowance) free_cycles(context);
}

LUCID_NOINLINE void *lucid_allocate_traced(lucid_context *context, int64_t size) {
    free_cycles_if_due(context);
    return allocate_in_batch(context, size);
}
