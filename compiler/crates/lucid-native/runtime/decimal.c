/* ---- decimal.c: floats as decimal text, whatever the locale. The interpreter links this too. ----
 *
 * All arithmetic is exact, on a number just wide enough for any float, so no table of powers is needed. */

/* How much room the text of a float needs, beside the digits that a precision asks for. */
enum { LUCID_DECIMAL_ROOM = 320 };

/* The largest is below 2**53 * 5**1074, which has 2547 bits and 767 digits. */
enum { WIDE_WORDS = 82, WIDE_DIGITS = 776, WORD_FIVES = 13 };

typedef struct {
    int count;
    /* Whether a division has dropped anything. */
    bool is_inexact;
    uint32_t words[WIDE_WORDS];
} wide_number;

static const uint32_t powers_of_five[WORD_FIVES + 1] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125,
};

static void wide_multiply(wide_number *number, uint32_t factor) {
    uint64_t carry = 0;
    for (int index = 0; index < number->count; index++, carry >>= 32) {
        carry += (uint64_t)number->words[index] * factor;
        number->words[index] = (uint32_t)carry;
    }
    if (carry != 0) number->words[number->count++] = (uint32_t)carry;
}

LUCID_INLINE uint32_t wide_divide(wide_number *number, uint32_t divisor) {
    uint64_t rest = 0;
    for (int index = number->count; index-- > 0; rest %= divisor) {
        rest = rest << 32 | number->words[index];
        number->words[index] = (uint32_t)(rest / divisor);
    }
    while (number->count > 0 && number->words[number->count - 1] == 0) number->count--;
    number->is_inexact |= rest != 0;
    return (uint32_t)rest;
}

/* Sets the number to the floor of value * 2**twos * 5**fives. */
static void wide_scale(wide_number *number, uint64_t value, int twos, int fives) {
    number->words[0] = (uint32_t)value;
    number->words[1] = (uint32_t)(value >> 32);
    number->count = 2;
    number->is_inexact = false;
    for (int left = fives; left > 0; left -= WORD_FIVES)
        wide_multiply(number, powers_of_five[smaller(left, WORD_FIVES)]);
    for (int left = twos; left > 0; left -= 31) wide_multiply(number, UINT32_C(1) << smaller(left, 31));
    for (int left = -fives; left > 0; left -= WORD_FIVES)
        wide_divide(number, powers_of_five[smaller(left, WORD_FIVES)]);
    if (twos < 0) {
        /* Up to a whole number of words, which are then dropped. */
        int dropped = (31 - twos) / 32;
        wide_multiply(number, UINT32_C(1) << (dropped * 32 + twos));
        for (int index = 0; index < number->count; index++) {
            if (index < dropped) {
                number->is_inexact |= number->words[index] != 0;
            } else {
                number->words[index - dropped] = number->words[index];
            }
        }
        number->count = (int)larger(number->count - dropped, 0);
    }
}

/* For a result that fits in 64 bits. */
static uint64_t scale_word(uint64_t value, int twos, int fives, bool *is_inexact) {
#if LUCID_GNU && defined(__SIZEOF_INT128__)
    /* Floats of everyday sizes need only one product. */
    if (fives >= 0 && fives <= 2 * WORD_FIVES && twos < 0 && twos > -64) {
        uint64_t power = (uint64_t)powers_of_five[fives / 2] * powers_of_five[fives - fives / 2];
        __extension__ unsigned __int128 product = (unsigned __int128)value * power;
        *is_inexact = (uint64_t)product << (64 + twos) != 0;
        return (uint64_t)(product >> -twos);
    }
#endif
    wide_number number;
    wide_scale(&number, value, twos, fives);
    *is_inexact = number.is_inexact;
    return (number.count > 1 ? (uint64_t)number.words[1] << 32 : 0) | (number.count > 0 ? number.words[0] : 0);
}

/* The number 0.DIGITS * 10**point, with no zero at either end of the digits. Zero has none, and its point is 1. */
typedef struct {
    char *digits;
    int count;
    int point;
    char buffer[WIDE_DIGITS];
} decimal_number;

/* Takes the digits from `start` to the buffer's end, times 10**exponent. */
static void trim_decimal(decimal_number *decimal, char *start, int exponent) {
    char *end = decimal->buffer + WIDE_DIGITS;
    while (start < end && *start == '0') start++;
    decimal->point = start < end ? (int)(end - start) + exponent : 1;
    while (start < end && end[-1] == '0') end--;
    decimal->digits = start;
    decimal->count = (int)(end - start);
}

static void exact_decimal(decimal_number *decimal, double x) {
    int twos;
    uint64_t bits = split_float(x, &twos);
    wide_number number;
    wide_scale(&number, bits, (int)larger(twos, 0), bits == 0 ? 0 : (int)larger(-twos, 0));
    char *start = decimal->buffer + WIDE_DIGITS;
    while (number.count > 0) {
        uint32_t group = wide_divide(&number, 1000000000);
        for (int digit = 0; digit < 9; digit++, group /= 10) *--start = (char)('0' + group % 10);
    }
    trim_decimal(decimal, start, (int)smaller(twos, 0));
}

/* Keeps the first `kept` digits, rounding half to even. */
static void round_decimal(decimal_number *decimal, int64_t kept) {
    if (kept >= decimal->count) return;
    char *digits = decimal->digits;
    bool is_odd = kept > 0 && digits[kept - 1] % 2 != 0;
    bool rounds_up =
        kept >= 0 && (digits[kept] > '5' || (digits[kept] == '5' && (kept + 1 < decimal->count || is_odd)));
    decimal->count = (int)larger(kept, 0);
    if (!rounds_up) return;
    while (decimal->count > 0 && digits[decimal->count - 1] == '9') decimal->count--;
    if (decimal->count > 0) {
        digits[decimal->count - 1]++;
    } else {
        digits[decimal->count++] = '1';
        decimal->point++;
    }
}

/* The fewest digits that read back as `x`, and of those the nearest.
 *
 * It scales the float, and the midpoints to its two neighbours, to integers with a digit or two to spare. Then it drops
 * digits for as long as an integer is left between the midpoints. */
static void shortest_decimal(decimal_number *decimal, double x) {
    int twos;
    uint64_t bits = split_float(x, &twos), nearest = 0;
    bool is_power_of_two = bits == UINT64_C(1) << 52 && twos > -1074;
    twos -= 2;
    /* 78913 / 2**18 is log10(2), closely enough for the floor to be right at every exponent of a float. */
    int tens = (twos * 78913 >> 18) - 1;
    /* No two numbers of 15 digits read as the same float, so if one with four decimals does, it is the answer. */
    int64_t scaled = fabs(x) < 1e11 ? (int64_t)(fabs(x) * 1e4 + 0.5) : 0;
    if ((double)scaled / 1e4 == fabs(x)) {
        nearest = (uint64_t)scaled;
        tens = -4;
    } else {
        bool low_is_inexact, high_is_inexact, is_inexact, is_odd = bits % 2 != 0;
        uint64_t low = scale_word(bits * 4 - (is_power_of_two ? 1 : 2), twos - tens, -tens, &low_is_inexact);
        uint64_t high = scale_word(bits * 4 + 2, twos - tens, -tens, &high_is_inexact);
        nearest = scale_word(bits * 4, twos - tens, -tens, &is_inexact);
        /* A midpoint itself reads back as the even one of its two floats. */
        low += low_is_inexact || is_odd;
        high -= !high_is_inexact && is_odd;
        uint64_t dropped = 0;
        for (; (low + 9999) / 10000 <= high / 10000; tens += 4) {
            low = (low + 9999) / 10000;
            high /= 10000;
            is_inexact |= dropped != 0 || nearest % 1000 != 0;
            dropped = nearest / 1000 % 10;
            nearest /= 10000;
        }
        for (; (low + 9) / 10 <= high / 10; tens++) {
            low = (low + 9) / 10;
            high /= 10;
            is_inexact |= dropped != 0;
            dropped = nearest % 10;
            nearest /= 10;
        }
        nearest += dropped > 5 || (dropped == 5 && (is_inexact || nearest % 2 != 0));
        nearest = nearest < low ? low : nearest > high ? high : nearest;
    }
    char *start = decimal->buffer + WIDE_DIGITS;
    /* Each division waits for the last, so one gives four digits. */
    for (; nearest != 0; nearest /= 10000) {
        uint32_t four = (uint32_t)(nearest % 10000);
        for (int place = 0; place < 4; place++, four /= 10) *--start = (char)('0' + four % 10);
    }
    trim_decimal(decimal, start, tens);
}

/* Writes the digits with the point after the first `whole`, and `precision` after it, padded with zeros. */
static char *put_pointed(char *out, const decimal_number *decimal, int whole, int64_t precision) {
    if (whole > 0 && precision > 0 && whole + precision == decimal->count) {
        memcpy(out, decimal->digits, (size_t)whole);
        out[whole] = '.';
        memcpy(out + whole + 1, decimal->digits + whole, (size_t)precision);
        return out + decimal->count + 1;
    }
    if (whole <= 0) *out++ = '0';
    for (int64_t index = smaller(whole, 0); index < whole + precision; index++) {
        if (index == whole) *out++ = '.';
        *out++ = index >= 0 && index < decimal->count ? decimal->digits[index] : '0';
    }
    return out;
}

static char *put_scientific(char *out, const decimal_number *decimal, int64_t precision) {
    int exponent = abs(decimal->point - 1);
    out = put_pointed(out, decimal, 1, precision);
    *out++ = 'e';
    *out++ = decimal->point < 1 ? '-' : '+';
    if (exponent >= 100) *out++ = (char)('0' + exponent / 100);
    *out++ = (char)('0' + exponent / 10 % 10);
    *out++ = (char)('0' + exponent % 10);
    return out;
}

static char *put_sign(char *out, double x) {
    if (signbit(x) && !isnan(x)) *out++ = '-';
    return out;
}

/* These three give the size of the text that they write. */
int64_t lucid_decimal_repr(char *text, double x) {
    char *out = put_sign(text, x);
    if (!isfinite(x)) {
        memcpy(out, isnan(x) ? "nan" : "inf", 3);
        return out + 3 - text;
    }
    decimal_number decimal;
    shortest_decimal(&decimal, x);
    if (decimal.point < -3 || decimal.point > 16) return put_scientific(out, &decimal, decimal.count - 1) - text;
    return put_pointed(out, &decimal, decimal.point, larger(decimal.count - decimal.point, 1)) - text;
}

int64_t lucid_decimal_fixed(char *text, double x, int64_t precision) {
    decimal_number decimal;
    exact_decimal(&decimal, x);
    round_decimal(&decimal, decimal.point + precision);
    return put_pointed(put_sign(text, x), &decimal, decimal.point, precision) - text;
}

int64_t lucid_decimal_scientific(char *text, double x, int64_t precision) {
    decimal_number decimal;
    exact_decimal(&decimal, x);
    round_decimal(&decimal, precision + 1);
    return put_scientific(put_sign(text, x), &decimal, precision) - text;
}

/* Up to these, the arithmetic above is quicker than `strtod`. */
enum { WORD_DIGITS = 19, SCALED_TENS = 40 };

/* The nearest float to `digits * 10**tens`, for few enough tens that the result is far from the ends of the range. */
static double scale_decimal(uint64_t digits, int tens) {
    /* 217706 / 2**16 is log2(10). This leaves 60 to 62 bits, of which the last can stand for all that were dropped. */
    int twos = 61 - word_bit_length(digits) - (tens * 217706 >> 16);
    bool is_inexact;
    uint64_t scaled = scale_word(digits, twos + tens, tens, &is_inexact);
    return ldexp((double)(int64_t)(scaled | is_inexact), -twos);
}

/* `strtod` is given digits and an exponent but no point, which is all that a locale could change. */
double lucid_decimal_read(const char *text, int64_t size) {
    const char *end = text + size;
    char plain[WIDE_DIGITS + 32];
    int count = 0;
    int64_t exponent = 0, written = 0;
    bool is_negative = size > 0 && *text == '-', is_fraction = false, is_cut = false;
    for (; text < end && (*text | 0x20) != 'e'; text++) {
        is_fraction |= *text == '.';
        if (*text < '0') continue;
        exponent -= is_fraction;
        if (count == WIDE_DIGITS) {
            is_cut |= *text != '0';
            exponent++;
        } else if (count > 0 || *text != '0') {
            plain[count++] = *text;
        }
    }
    bool is_exponent_negative = end - text > 1 && text[1] == '-';
    for (; text < end; text++) {
        if (*text >= '0' && *text <= '9') written = smaller(written * 10 + (*text - '0'), INT64_MAX / 16);
    }
    exponent += is_exponent_negative ? -written : written;
    if (count <= WORD_DIGITS && exponent > -SCALED_TENS && exponent < SCALED_TENS) {
        uint64_t digits = 0;
        for (int index = 0; index < count; index++) digits = digits * 10 + (uint64_t)(plain[index] - '0');
        return is_negative ? -scale_decimal(digits, (int)exponent) : scale_decimal(digits, (int)exponent);
    }
    /* No midpoint between floats has this many digits, so one more can stand for all that were cut. */
    plain[count++] = is_cut ? '1' : '0';
    exponent = larger(smaller(exponent - 1, 9999), -9999);
    plain[count++] = 'e';
    plain[count++] = exponent < 0 ? '-' : '+';
    for (int place = 1000; place > 0; place /= 10) plain[count++] = (char)('0' + abs((int)exponent) / place % 10);
    plain[count] = '\0';
    return is_negative ? -strtod(plain, NULL) : strtod(plain, NULL);
}
