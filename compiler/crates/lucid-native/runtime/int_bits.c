/* ---- int_bits.c: integers as two's complement ---- */

int64_t lucid_int_bit_length(lucid_context *context, lucid_int a) {
    (void)context;
    int_view x;
    view_int(&x, a);
    return x.count == 0 ? 0 : (x.count - 1) * 64 + word_bit_length(x.limbs[x.count - 1]);
}

int64_t lucid_int_bit_count(lucid_context *context, lucid_int a) {
    (void)context;
    int_view x;
    view_int(&x, a);
    int64_t ones = 0;
    for (int64_t index = 0; index < x.count; index++) {
        for (limb rest = x.limbs[index]; rest != 0; rest &= rest - 1) ones++;
    }
    return ones;
}

/* `x` is not zero. */
static int64_t trailing_zeros(const int_view *x) {
    int64_t index = 0;
    while (x->limbs[index] == 0) index++;
    return index * 64 + word_bit_length(x->limbs[index] & (0 - x->limbs[index])) - 1;
}

static lucid_int shift_left(lucid_context *context, lucid_int a, int64_t bits) {
    if (a == 0) return 0;
    int_view x;
    view_int(&x, a);
    int64_t whole = smaller(bits / 64, LUCID_LARGEST_SIZE);
    lucid_big *shifted = new_big(context, whole + x.count + 1);
    memset(shifted->limbs, 0, (size_t)whole * 8);
    shifted->limbs[whole + x.count] = limbs_shift_left(shifted->limbs + whole, x.limbs, x.count, (int)(bits % 64));
    return finish_big(context, shifted, x.is_negative);
}

static lucid_int shift_right(lucid_context *context, lucid_int a, int64_t bits) {
    if (!is_big(a)) return tag(untag(a) >> smaller(bits, 63));
    int_view x;
    view_int(&x, a);
    int64_t count = x.count - bits / 64;
    if (count <= 0) return tag(-x.is_negative);
    lucid_big *shifted = new_big(context, count + 1);
    limbs_shift_right(shifted->limbs, x.limbs + bits / 64, count, (int)(bits % 64));
    limb rounding = x.is_negative && trailing_zeros(&x) < bits;
    shifted->limbs[count] = limbs_add(shifted->limbs, shifted->limbs, count, &rounding, 1);
    return finish_big(context, shifted, x.is_negative);
}

/* No integer has as many bits as the largest word, so a larger count acts the same. */
LUCID_NOINLINE lucid_int lucid_int_shl(lucid_context *context, lucid_int a, lucid_int count) {
    return shift_left(context, a, lucid_int_to_word(context, count));
}

LUCID_NOINLINE lucid_int lucid_int_shr(lucid_context *context, lucid_int a, lucid_int count) {
    return shift_right(context, a, lucid_int_to_word(context, count));
}

typedef enum { BITS_AND, BITS_OR, BITS_XOR } bit_operation;

LUCID_INLINE limb combine_bits(bit_operation operation, limb a, limb b) {
    return operation == BITS_AND ? a & b : operation == BITS_OR ? a | b : a ^ b;
}

/* One step of negating a number from its lowest limb, if `negates`. The carry starts as `negates`. */
LUCID_INLINE limb complement(limb current, bool negates, bool *carry) {
    limb result = (negates ? ~current : current) + *carry;
    *carry = *carry && result == 0;
    return result;
}

static lucid_int bitwise(lucid_context *context, bit_operation operation, lucid_int a, lucid_int b) {
    if (operation == BITS_AND && ((!is_big(a) && a >= 0) || (!is_big(b) && b >= 0))) {
        return tag(lucid_int_low_word(context, a) & lucid_int_low_word(context, b));
    }
    int_view x, y;
    view_int(&x, a);
    view_int(&y, b);
    bool is_negative = combine_bits(operation, x.is_negative, y.is_negative) != 0;
    bool x_carry = x.is_negative, y_carry = y.is_negative, carry = is_negative;
    int64_t count = larger(x.count, y.count) + 1;
    if (operation == BITS_AND && !x.is_negative) count = smaller(count, x.count);
    if (operation == BITS_AND && !y.is_negative) count = smaller(count, y.count);
    lucid_big *result = new_big(context, count);
    for (int64_t index = 0; index < count; index++) {
        limb x_limb = complement(index < x.count ? x.limbs[index] : 0, x.is_negative, &x_carry);
        limb y_limb = complement(index < y.count ? y.limbs[index] : 0, y.is_negative, &y_carry);
        result->limbs[index] = complement(combine_bits(operation, x_limb, y_limb), is_negative, &carry);
    }
    return finish_big(context, result, is_negative);
}

lucid_int lucid_int_and(lucid_context *context, lucid_int a, lucid_int b) { return bitwise(context, BITS_AND, a, b); }
lucid_int lucid_int_or(lucid_context *context, lucid_int a, lucid_int b) { return bitwise(context, BITS_OR, a, b); }
lucid_int lucid_int_xor(lucid_context *context, lucid_int a, lucid_int b) { return bitwise(context, BITS_XOR, a, b); }
