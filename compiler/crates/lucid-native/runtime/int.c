/* ---- int.c: making, comparing and adding integers ---- */

#define LUCID_SMALL_LIMIT (INT64_C(1) << 62)

/* Any int as a sign and limbs, with no zeros on top. For a small one it points into itself, so it is never copied. */
typedef struct {
    const limb *limbs;
    int64_t count;
    bool is_negative;
    limb small;
} int_view;

LUCID_INLINE lucid_int tag(int64_t small) { return small * 2; }
LUCID_INLINE int64_t untag(lucid_int a) { return a >> 1; }
LUCID_INLINE limb word_magnitude(int64_t word) { return word < 0 ? 0 - (limb)word : (limb)word; }
LUCID_INLINE bool int_is_negative(lucid_int a) { return is_big(a) ? as_big(a)->size < 0 : a < 0; }

LUCID_INLINE void view_int(int_view *view, lucid_int a) {
    view->is_negative = int_is_negative(a);
    view->small = word_magnitude(untag(a));
    view->limbs = is_big(a) ? as_big(a)->limbs : &view->small;
    view->count = is_big(a) ? (int64_t)word_magnitude(as_big(a)->size) : a != 0;
}

static lucid_big *new_big(lucid_context *context, int64_t capacity) {
    lucid_big *big = allocate(context, big_block_size(capacity));
    big->header = (lucid_object){1, 0};
    big->capacity = capacity;
    return big;
}

/* Consumes a new big integer whose every limb has been written. */
static lucid_int finish_big(lucid_context *context, lucid_big *big, bool is_negative) {
    lucid_int result = (lucid_int)(uintptr_t)big + 1;
    int64_t count = limbs_trim(big->limbs, big->capacity);
    limb lowest = count > 0 ? big->limbs[0] : 0;
    if (count <= 1 && lowest < (limb)LUCID_SMALL_LIMIT + is_negative) {
        lucid_int_free(context, result);
        return tag(is_negative ? -(int64_t)lowest : (int64_t)lowest);
    }
    big->size = is_negative ? -count : count;
    return result;
}

static lucid_int int_from_limbs(lucid_context *context, const limb *limbs, int64_t count, bool is_negative) {
    lucid_big *big = new_big(context, count);
    memcpy(big->limbs, limbs, (size_t)count * 8);
    return finish_big(context, big, is_negative);
}

/* Releases what `*place` held, once the value that was computed from it exists. */
static void replace_int(lucid_context *context, lucid_int *place, lucid_int value) {
    release_int(context, *place);
    *place = value;
}

lucid_int lucid_int_from_word(lucid_context *context, int64_t word) {
    if (word >= -LUCID_SMALL_LIMIT && word < LUCID_SMALL_LIMIT) return tag(word);
    limb magnitude = word_magnitude(word);
    return int_from_limbs(context, &magnitude, 1, word < 0);
}

lucid_int lucid_int_from_unsigned(lucid_context *context, int64_t word) {
    limb magnitude = (limb)word;
    return word >= 0 ? lucid_int_from_word(context, word) : int_from_limbs(context, &magnitude, 1, false);
}

int64_t lucid_int_low_word(lucid_context *context, lucid_int a) {
    (void)context;
    if (!is_big(a)) return untag(a);
    return (int64_t)(as_big(a)->size < 0 ? 0 - as_big(a)->limbs[0] : as_big(a)->limbs[0]);
}

int64_t lucid_int_to_word(lucid_context *context, lucid_int a) {
    if (is_big(a) && (word_magnitude(as_big(a)->size) > 1 || as_big(a)->limbs[0] > INT64_MAX)) {
        return as_big(a)->size < 0 ? INT64_MIN : INT64_MAX;
    }
    return lucid_int_low_word(context, a);
}

LUCID_NOINLINE int64_t lucid_int_compare(lucid_context *context, lucid_int a, lucid_int b) {
    (void)context;
    int_view x, y;
    view_int(&x, a);
    view_int(&y, b);
    int order = x.is_negative != y.is_negative ? 1 : limbs_compare(x.limbs, x.count, y.limbs, y.count);
    return x.is_negative ? -order : order;
}

static lucid_int add_views(lucid_context *context, const int_view *x, const int_view *y) {
    bool adds = x->is_negative == y->is_negative;
    if (adds ? x->count < y->count : limbs_compare(x->limbs, x->count, y->limbs, y->count) < 0) {
        const int_view *lesser = x;
        x = y;
        y = lesser;
    }
    lucid_big *sum = new_big(context, x->count + 1);
    sum->limbs[x->count] = (adds ? limbs_add : limbs_subtract)(sum->limbs, x->limbs, x->count, y->limbs, y->count);
    return finish_big(context, sum, x->is_negative);
}

LUCID_NOINLINE lucid_int lucid_int_add(lucid_context *context, lucid_int a, lucid_int b) {
    if (!is_big(a | b)) return lucid_int_from_word(context, untag(a) + untag(b));
    int_view x, y;
    view_int(&x, a);
    view_int(&y, b);
    return add_views(context, &x, &y);
}

LUCID_NOINLINE lucid_int lucid_int_sub(lucid_context *context, lucid_int a, lucid_int b) {
    if (!is_big(a | b)) return lucid_int_from_word(context, untag(a) - untag(b));
    int_view x, y;
    view_int(&x, a);
    view_int(&y, b);
    y.is_negative = !y.is_negative;
    return add_views(context, &x, &y);
}

lucid_int lucid_int_neg(lucid_context *context, lucid_int a) { return lucid_int_sub(context, 0, a); }

/* The magnitude modulo the prime 2**61 - 1, with the sign put back. CPython keeps -1 for errors. */
int64_t lucid_int_hash(lucid_context *context, lucid_int a) {
    const limb modulus = (UINT64_C(1) << 61) - 1;
    (void)context;
    if (!is_big(a) && (limb)a < modulus * 2) return untag(a);
    int_view x;
    view_int(&x, a);
    limb hash = 0;
    /* 2**64 leaves 8. */
    for (int64_t index = x.count; index-- > 0;) hash = (hash * 8 % modulus + x.limbs[index] % modulus) % modulus;
    return !x.is_negative ? (int64_t)hash : hash == 1 ? -2 : -(int64_t)hash;
}
