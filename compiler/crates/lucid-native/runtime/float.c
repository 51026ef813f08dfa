/* ---- float.c: the primitives of float and math ---- */

lucid_str *lucid_float_repr(lucid_context *context, double x) {
    char text[LUCID_DECIMAL_ROOM];
    int64_t size = lucid_decimal_repr(text, x);
    return make_str(context, text, size, size);
}

static lucid_str *format_float(lucid_context *context, int64_t (*format)(char *, double, int64_t), double x,
                               int64_t precision) {
    char nearby[2 * LUCID_DECIMAL_ROOM];
    int64_t room = precision <= LUCID_DECIMAL_ROOM ? 0 : round_to_words(LUCID_DECIMAL_ROOM + precision);
    char *buffer = room == 0 ? NULL : allocate(context, room), *out = room == 0 ? nearby : buffer;
    int64_t size = format(out, x, precision);
    lucid_str *text = make_str(context, out, size, size);
    deallocate(context, buffer, room);
    return text;
}

lucid_str *lucid_float_fixed(lucid_context *context, double x, int64_t precision) {
    return format_float(context, lucid_decimal_fixed, x, precision);
}

lucid_str *lucid_float_scientific(lucid_context *context, double x, int64_t precision) {
    return format_float(context, lucid_decimal_scientific, x, precision);
}

double lucid_float_from_decimal(lucid_context *context, lucid_str *text) {
    (void)context;
    return lucid_decimal_read((const char *)bytes_of(text), text->size);
}

int64_t lucid_float_exponent(lucid_context *context, double x) {
    (void)context;
    int exponent;
    frexp(x, &exponent);
    return exponent;
}

double lucid_float_ldexp(lucid_context *context, double x, int64_t exponent) {
    (void)context;
    return ldexp(x, (int)larger(smaller(exponent, INT16_MAX), INT16_MIN));
}

/* A compiler that sees a constant operand computes these itself, or rewrites them, and its last bit can differ from
 * the C library's. It cannot see through this. */
LUCID_INLINE double opaque(double x) {
    volatile double hidden = x;
    return hidden;
}

/* `x * x - square` without rounding, by Dekker's splitting. `square` is within a few units in the last place of it. */
LUCID_INLINE double excess_of_square(double x, double square) {
    double scaled = x * 134217729.0, high = scaled - (scaled - x), low = x - high;
    return ((high * high - square) + 2.0 * high * low) + low * low;
}

/* A product or a square root is several times quicker than `pow`, but `pow` is not always correctly rounded. glibc's is
 * off by at most 0.52 of a unit, so the two agree unless the true result is almost halfway between two floats. */
double lucid_math_pow(lucid_context *context, double x, double y) {
    (void)context;
#ifdef __GLIBC__
    const double margin = 1.08;
    if (y == 2.0 && fabs(x) > 0x1p-64 && fabs(x) < 0x1p64) {
        double square = x * x;
        if (square + margin * excess_of_square(x, square) == square) return square;
    } else if (y == 0.5 && x > 0x1p-128 && x < 0x1p128) {
        double root = sqrt(x);
        if (root - margin * excess_of_square(root, x) / (2.0 * root) == root) return root;
    }
#endif
    return pow(opaque(x), opaque(y));
}

#define LUCID_MATH(name, parameters, arguments) \
    double lucid_math_##name parameters {       \
        (void)context;                          \
        return name arguments;                  \
    }
#define LUCID_EXACT_1(name) LUCID_MATH(name, (lucid_context * context, double x), (x))
#define LUCID_EXACT_2(name) LUCID_MATH(name, (lucid_context * context, double x, double y), (x, y))
#define LUCID_INEXACT_1(name) LUCID_MATH(name, (lucid_context * context, double x), (opaque(x)))
#define LUCID_INEXACT_2(name) LUCID_MATH(name, (lucid_context * context, double x, double y), (opaque(x), opaque(y)))

/* clang-format off */
LUCID_MATH(fma, (lucid_context *context, double x, double y, double z), (x, y, z))
LUCID_EXACT_1(floor) LUCID_EXACT_1(ceil) LUCID_EXACT_1(rint)
LUCID_EXACT_2(copysign) LUCID_EXACT_2(fmod) LUCID_EXACT_2(remainder) LUCID_EXACT_2(nextafter)
LUCID_INEXACT_2(hypot) LUCID_INEXACT_2(atan2)
LUCID_INEXACT_1(cbrt) LUCID_INEXACT_1(exp) LUCID_INEXACT_1(exp2) LUCID_INEXACT_1(expm1)
LUCID_INEXACT_1(log) LUCID_INEXACT_1(log2) LUCID_INEXACT_1(log10) LUCID_INEXACT_1(log1p)
LUCID_INEXACT_1(sin) LUCID_INEXACT_1(cos) LUCID_INEXACT_1(tan)
LUCID_INEXACT_1(asin) LUCID_INEXACT_1(acos) LUCID_INEXACT_1(atan)
LUCID_INEXACT_1(sinh) LUCID_INEXACT_1(cosh) LUCID_INEXACT_1(tanh)
LUCID_INEXACT_1(asinh) LUCID_INEXACT_1(acosh) LUCID_INEXACT_1(atanh)
LUCID_INEXACT_1(erf) LUCID_INEXACT_1(erfc)
    /* clang-format on */
