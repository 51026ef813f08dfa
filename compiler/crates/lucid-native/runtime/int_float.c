/* ---- int_float.c: where int meets float, exactly or correctly rounded ---- */

LUCID_INLINE bool is_exact_float(lucid_int a) {
    return !is_big(a) && word_magnitude(untag(a)) <= UINT64_C(1) << DBL_MANT_DIG;
}

/* The float nearest to (digits + a little if `is_inexact`) * 2**exponent, ties to even. There are more digits than a
 * float holds. */
static double round_to_float(limb digits, bool is_inexact, int64_t exponent) {
    int64_t dropped = larger(word_bit_length(digits) - DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG - exponent);
    if (dropped > 64) return 0.0;
    limb half = UINT64_C(1) << (dropped - 1), kept = digits >> 1 >> (dropped - 1);
    if ((digits & half) != 0 && (is_inexact || (digits & (half - 1)) != 0 || (kept & 1) != 0)) kept++;
    return ldexp((double)kept, (int)smaller(exponent + dropped, DBL_MAX_EXP));
}

double lucid_int_to_float(lucid_context *context, lucid_int a) {
    if (!is_big(a)) return (double)untag(a);
    int_view x;
    view_int(&x, a);
    int64_t exponent = larger(lucid_int_bit_length(context, a) - 64, 0), lowest = exponent / 64;
    limb top[2] = {0, 0};
    limbs_shift_right(top, x.limbs + lowest, x.count - lowest, (int)(exponent % 64));
    double magnitude = round_to_float(top[0], trailing_zeros(&x) < exponent, exponent);
    return x.is_negative ? -magnitude : magnitude;
}

double lucid_int_true_div(lucid_context *context, lucid_int a, lucid_int b) {
    if (is_exact_float(a) && is_exact_float(b)) return (double)untag(a) / (double)untag(b);
    double magnitude = b == 0 ? HUGE_VAL : 0.0;
    if (a != 0 && b != 0) {
        /* Scaled so that the quotient has two or three bits more than a float. */
        int64_t exponent = lucid_int_bit_length(context, a) - lucid_int_bit_length(context, b) - (DBL_MANT_DIG + 2);
        lucid_int dividend = shift_left(context, a, larger(-exponent, 0)),
                  divisor = shift_left(context, b, larger(exponent, 0));
        division result = estimate_quotient(context, dividend, divisor);
        magnitude = round_to_float((limb)untag(result.quotient), result.remainder != 0, exponent);
        release_int(context, result.remainder);
        release_int(context, dividend);
        release_int(context, divisor);
    }
    return int_is_negative(a) == int_is_negative(b) ? magnitude : -magnitude;
}

lucid_int lucid_int_from_float(lucid_context *context, double x) {
    if (fabs(x) < (double)LUCID_SMALL_LIMIT) return tag((int64_t)x);
    int exponent;
    int64_t digits = (int64_t)split_float(x, &exponent);
    return shift_left(context, tag(x < 0 ? -digits : digits), exponent);
}

double lucid_int_compare_float(lucid_context *context, lucid_int a, double x) {
    if (isnan(x)) return x;
    if (isinf(x)) return x > 0 ? -1.0 : 1.0;
    if (is_exact_float(a)) return ((double)untag(a) > x) - ((double)untag(a) < x);
    /* Every float that is as large as this `a` is whole, so a fraction that is cut off decides nothing. */
    lucid_int whole = lucid_int_from_float(context, x);
    int64_t order = lucid_int_compare(context, a, whole);
    release_int(context, whole);
    return (double)order;
}
