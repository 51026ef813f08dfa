/* ---- int_divide.c: quotients and remainders ---- */

enum { RECURSIVE_DIVISION_LIMBS = 64 };

/* Both are owned. */
typedef struct {
    lucid_int quotient;
    lucid_int remainder;
} division;

/* One limb of a quotient, from the top three limbs of the dividend and the top two of a divisor whose highest bit is
 * set. It is right, or rarely one too large. */
LUCID_INLINE limb estimate_limb(const limb *dividend_top, const limb *divisor_top) {
    limb estimate = UINT64_MAX, rest = dividend_top[-1] + divisor_top[0];
    if (dividend_top[0] < divisor_top[0]) {
        estimate = divide_wide(dividend_top[0], dividend_top[-1], divisor_top[0], &rest);
    } else if (rest < divisor_top[0]) {
        return estimate;
    }
    do {
        limb high, low = multiply_add(estimate, divisor_top[-1], 0, &high);
        if (high < rest || (high == rest && low <= dividend_top[-2])) break;
        estimate--;
        rest += divisor_top[0];
    } while (rest >= divisor_top[0]);
    return estimate;
}

/* Long division of magnitudes, as in Knuth's algorithm D. `a_count >= b_count >= 1`. */
static division divide_by_hand(lucid_context *context, const limb *a, int64_t a_count, const limb *b, int64_t b_count) {
    lucid_big *quotient = new_big(context, a_count - b_count + 1);
    if (b_count == 1) {
        limb remainder = limbs_divide_by_limb(quotient->limbs, a, a_count, b[0]);
        return (division){finish_big(context, quotient, false), lucid_int_from_unsigned(context, (int64_t)remainder)};
    }
    int shift = 64 - word_bit_length(b[b_count - 1]);
    int64_t scratch_size = (a_count + 1 + b_count) * 8;
    limb *rest = allocate(context, scratch_size), *divisor = rest + a_count + 1;
    rest[a_count] = limbs_shift_left(rest, a, a_count, shift);
    limbs_shift_left(divisor, b, b_count, shift);
    for (int64_t index = a_count - b_count; index >= 0; index--) {
        limb *window = rest + index, estimate = estimate_limb(window + b_count, divisor + b_count - 1);
        if (limbs_subtract_scaled(window, divisor, b_count, estimate) > window[b_count]) {
            limbs_add(window, window, b_count, divisor, b_count);
            estimate--;
        }
        quotient->limbs[index] = estimate;
    }
    limbs_shift_right(rest, rest, b_count, shift);
    division result = {finish_big(context, quotient, false), int_from_limbs(context, rest, b_count, false)};
    deallocate(context, rest, scratch_size);
    return result;
}

/* high * 2**(64 * count) + low, which consumes both. */
static lucid_int join_limbs(lucid_context *context, lucid_int high, int64_t count, lucid_int low) {
    replace_int(context, &high, shift_left(context, high, count * 64));
    replace_int(context, &high, lucid_int_add(context, high, low));
    release_int(context, low);
    return high;
}

/* Divides magnitudes that have no zeros on top, in the time of a few multiplications. */
static division divide_limbs(lucid_context *context, const limb *a, int64_t a_count, const limb *b, int64_t b_count) {
    int64_t quotient_count = a_count - b_count + 1;
    if (quotient_count <= 0) return (division){0, int_from_limbs(context, a, a_count, false)};
    if (smaller(quotient_count, b_count) < RECURSIVE_DIVISION_LIMBS)
        return divide_by_hand(context, a, a_count, b, b_count);

    if (b_count > quotient_count + 1) {
        /* The top limbs decide a short quotient, except that it may be one too large. */
        int64_t cut = b_count - (quotient_count + 1);
        division result = divide_limbs(context, a + cut, a_count - cut, b + cut, b_count - cut);
        lucid_int excess = int_from_limbs(context, b, cut, false);
        replace_int(context, &excess, lucid_int_mul(context, excess, result.quotient));
        result.remainder = join_limbs(context, result.remainder, cut, int_from_limbs(context, a, cut, false));
        replace_int(context, &result.remainder, lucid_int_sub(context, result.remainder, excess));
        if (int_is_negative(result.remainder)) {
            replace_int(context, &excess, int_from_limbs(context, b, b_count, false));
            replace_int(context, &result.remainder, lucid_int_add(context, result.remainder, excess));
            replace_int(context, &result.quotient, lucid_int_sub(context, result.quotient, tag(1)));
        }
        release_int(context, excess);
        return result;
    }

    int64_t half = quotient_count / 2;
    division high = divide_limbs(context, a + half, a_count - half, b, b_count);
    lucid_int rest = join_limbs(context, high.remainder, half, int_from_limbs(context, a, half, false));
    int_view x;
    view_int(&x, rest);
    division low = divide_limbs(context, x.limbs, x.count, b, b_count);
    release_int(context, rest);
    return (division){join_limbs(context, high.quotient, half, low.quotient), low.remainder};
}

static division divide_magnitudes(lucid_context *context, lucid_int a, lucid_int b) {
    int_view x, y;
    view_int(&x, a);
    view_int(&y, b);
    return divide_limbs(context, x.limbs, x.count, y.limbs, y.count);
}

/* As `divide_magnitudes`, but the remainder only tells whether it is zero.
 *
 * Cutting the low limbs off both operands moves the remainder by less than the quotient, counted in the lowest limb
 * that is kept. So if the top limbs leave more than that, the others need not even be read. */
static division estimate_quotient(lucid_context *context, lucid_int a, lucid_int b) {
    int_view x, y;
    view_int(&x, a);
    view_int(&y, b);
    int64_t cut = y.count - (x.count - y.count + 3);
    if (x.count < y.count) return (division){0, tag(a != 0)};
    if (cut > 0) {
        division top = divide_limbs(context, x.limbs + cut, x.count - cut, y.limbs + cut, y.count - cut);
        if (lucid_int_compare(context, top.remainder, top.quotient) > 0) return top;
        release_int(context, top.quotient);
        release_int(context, top.remainder);
    }
    return divide_limbs(context, x.limbs, x.count, y.limbs, y.count);
}

LUCID_NOINLINE lucid_int lucid_int_floor_div(lucid_context *context, lucid_int a, lucid_int b) {
    bool is_negative = int_is_negative(a) != int_is_negative(b);
    if (!is_big(a | b))
        return lucid_int_from_word(context, untag(a) / untag(b) - (is_negative && untag(a) % untag(b) != 0));
    division result = estimate_quotient(context, a, b);
    if (is_negative)
        replace_int(context, &result.quotient, lucid_int_sub(context, tag(-(result.remainder != 0)), result.quotient));
    release_int(context, result.remainder);
    return result.quotient;
}

LUCID_NOINLINE lucid_int lucid_int_mod(lucid_context *context, lucid_int a, lucid_int b) {
    lucid_int remainder;
    if (is_big(a | b)) {
        division result = divide_magnitudes(context, a, b);
        release_int(context, result.quotient);
        remainder = result.remainder;
        if (int_is_negative(a)) replace_int(context, &remainder, lucid_int_neg(context, remainder));
    } else {
        remainder = tag(untag(a) % untag(b));
    }
    if (remainder != 0 && int_is_negative(a) != int_is_negative(b)) {
        replace_int(context, &remainder, lucid_int_add(context, remainder, b));
    }
    return remainder;
}

int64_t lucid_product_modulo(lucid_context *context, int64_t a, int64_t b, int64_t addend, int64_t modulus) {
    (void)context;
    int64_t terms[3] = {a, b, addend};
    for (int index = 0; index < 3; index++) {
        if ((uint64_t)terms[index] >= (uint64_t)modulus) terms[index] %= modulus;
        if (terms[index] < 0) terms[index] += modulus;
    }
    limb high, remainder, low = multiply_add((limb)terms[0], (limb)terms[1], (limb)terms[2], &high);
    divide_wide(high, low, (limb)modulus, &remainder);
    return (int64_t)remainder;
}
