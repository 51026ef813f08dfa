/* ---- int_multiply.c: products and powers ---- */

enum { KARATSUBA_LIMBS = 32 };

static void limbs_multiply(lucid_context *, limb *result, const limb *a, int64_t a_count, const limb *b,
                           int64_t b_count);

/* With a = a1 * B + a0 and b alike, the middle term a1 * b0 + a0 * b1 is (a1 + a0) * (b1 + b0) less the outer two. */
static void karatsuba(lucid_context *context, limb *result, const limb *a, int64_t a_count, const limb *b,
                      int64_t b_count) {
    int64_t half = (a_count + 1) / 2, count = a_count + b_count, scratch_size = (half + 1) * 4 * 8;
    limb *a_sum = allocate(context, scratch_size), *b_sum = a_sum + half + 1, *middle = b_sum + half + 1;
    a_sum[half] = limbs_add(a_sum, a, half, a + half, a_count - half);
    b_sum[half] = limbs_add(b_sum, b, half, b + half, b_count - half);
    limbs_multiply(context, middle, a_sum, half + 1, b_sum, half + 1);
    limbs_multiply(context, result, a, half, b, half);
    limbs_multiply(context, result + 2 * half, a + half, a_count - half, b + half, b_count - half);
    limbs_subtract(middle, middle, 2 * half + 2, result, 2 * half);
    limbs_subtract(middle, middle, 2 * half + 2, result + 2 * half, count - 2 * half);
    limbs_add(result + half, result + half, count - half, middle, limbs_trim(middle, 2 * half + 2));
    deallocate(context, a_sum, scratch_size);
}

/* `a_count >= b_count >= 1`. The result has as many limbs as both together, and overlaps neither. */
static void limbs_multiply(lucid_context *context, limb *result, const limb *a, int64_t a_count, const limb *b,
                           int64_t b_count) {
    if (b_count < KARATSUBA_LIMBS) {
        result[a_count] = limbs_scale(result, a, a_count, b[0], 0);
        for (int64_t row = 1; row < b_count; row++)
            result[a_count + row] = limbs_add_scaled(result + row, a, a_count, b[row]);
    } else if (b_count > (a_count + 1) / 2) {
        karatsuba(context, result, a, a_count, b, b_count);
    } else {
        /* Pieces of `a` as long as `b` make balanced products. */
        limb *product = allocate(context, b_count * 2 * 8);
        memset(result, 0, (size_t)b_count * 8);
        for (int64_t start = 0; start < a_count; start += b_count) {
            int64_t piece = smaller(b_count, a_count - start);
            limbs_multiply(context, product, b, b_count, a + start, piece);
            limbs_add(result + start, product, b_count + piece, result + start, b_count);
        }
        deallocate(context, product, b_count * 2 * 8);
    }
}

LUCID_NOINLINE lucid_int lucid_int_mul(lucid_context *context, lucid_int a, lucid_int b) {
    if (a == 0 || b == 0) return 0;
    int_view x, y;
    view_int(&x, a);
    view_int(&y, b);
    if (!is_big(a | b) && word_bit_length(x.small) + word_bit_length(y.small) <= 62) return untag(a) * b;
    const int_view *longer = x.count >= y.count ? &x : &y, *shorter = x.count >= y.count ? &y : &x;
    lucid_big *product = new_big(context, x.count + y.count);
    limbs_multiply(context, product->limbs, longer->limbs, longer->count, shorter->limbs, shorter->count);
    return finish_big(context, product, x.is_negative != y.is_negative);
}

static lucid_int raise_to(lucid_context *context, lucid_int base, int64_t exponent) {
    lucid_int power = tag(1);
    for (int bit = word_bit_length((uint64_t)exponent); bit-- > 0;) {
        replace_int(context, &power, lucid_int_mul(context, power, power));
        if (exponent >> bit & 1) replace_int(context, &power, lucid_int_mul(context, power, base));
    }
    return power;
}

lucid_int lucid_int_pow(lucid_context *context, lucid_int base, lucid_int exponent) {
    if (exponent == 0) return tag(1);
    int64_t bits = lucid_int_bit_length(context, base), times = lucid_int_to_word(context, exponent);
    if (bits <= 1) return base == tag(-1) && (lucid_int_low_word(context, exponent) & 1) == 0 ? tag(1) : base;
    int64_t result_bits = checked_product(context, times, bits);
    if (result_bits <= 62) return raise_to(context, base, times);
    /* Squaring would take hours to find that the result, and the work that leads to it, have no room. */
    refuse_absurd(context, result_bits / 8 * 3);
    /* Factors of two are a shift, which is far quicker than squaring them. */
    int_view x;
    view_int(&x, base);
    int64_t twos = trailing_zeros(&x);
    lucid_int power = shift_right(context, base, twos);
    replace_int(context, &power, raise_to(context, power, times));
    if (twos > 0) replace_int(context, &power, shift_left(context, power, twos * times));
    return power;
}
