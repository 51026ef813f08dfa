/* ---- int_text.c: integers as digits ----
 *
 * Long numbers are split in halves by powers of the base, so that conversion costs a few multiplications. */

enum { DECIMAL_LIMB_DIGITS = 19, SHORT_DECIMAL_LIMBS = 32, SHORT_DIGITS = 1000 };

static const char digit_characters[] = "0123456789abcdef";

/* `powers[level]` is the base to `digits << level`, or 0 until it is needed. */
typedef struct {
    int64_t base;
    int64_t digits;
    lucid_int powers[64];
} power_ladder;

static lucid_int ladder_power(lucid_context *context, power_ladder *ladder, int level) {
    if (ladder->powers[level] == 0) {
        lucid_int root = level == 0 ? tag(ladder->base) : ladder_power(context, ladder, level - 1);
        ladder->powers[level] = raise_to(context, root, level == 0 ? ladder->digits : 2);
    }
    return ladder->powers[level];
}

static void release_ladder(lucid_context *context, power_ladder *ladder) {
    for (int level = 0; ladder->powers[level] != 0; level++) release_int(context, ladder->powers[level]);
}

/* Writes the digits that end at `end`, and gives their start. Zero has none. */
LUCID_INLINE char *put_decimal_limb(char *end, limb value) {
    for (; value != 0; value /= 10) *--end = (char)('0' + value % 10);
    return end;
}

/* Writes the digits of a magnitude that end at `end`, over a buffer of zero digits. */
static void put_decimal(lucid_context *context, power_ladder *ladder, char *end, lucid_int a) {
    int_view x;
    view_int(&x, a);
    if (x.count <= SHORT_DECIMAL_LIMBS) {
        limb rest[SHORT_DECIMAL_LIMBS];
        memcpy(rest, x.limbs, (size_t)x.count * 8);
        for (int64_t count = x.count; count > 0; count = limbs_trim(rest, count), end -= DECIMAL_LIMB_DIGITS) {
            put_decimal_limb(end, limbs_divide_by_limb(rest, rest, count, UINT64_C(10000000000000000000)));
        }
        return;
    }
    int level = word_bit_length((uint64_t)x.count * 2 / 3) - 1;
    division halves = divide_magnitudes(context, a, ladder_power(context, ladder, level));
    put_decimal(context, ladder, end, halves.remainder);
    put_decimal(context, ladder, end - (ladder->digits << level), halves.quotient);
    release_int(context, halves.quotient);
    release_int(context, halves.remainder);
}

static void put_bit_groups(char *end, lucid_int a, int64_t bit_length, int group) {
    int_view x;
    view_int(&x, a);
    for (int64_t bit = 0; bit < bit_length; bit += group) {
        limb digit = x.limbs[bit / 64] >> bit % 64;
        if (bit % 64 + group > 64 && bit / 64 + 1 < x.count) digit |= x.limbs[bit / 64 + 1] << (64 - bit % 64);
        *--end = digit_characters[digit & ((1u << group) - 1)];
    }
}

static lucid_str *signed_digits(lucid_context *context, char *start, char *end, bool is_negative) {
    if (start == end) *--start = '0';
    if (is_negative) *--start = '-';
    return make_str(context, start, end - start, end - start);
}

lucid_str *lucid_int_to_str(lucid_context *context, lucid_int a, int64_t base) {
    if (!is_big(a) && base == 10) {
        char digits[24], *end = digits + sizeof digits;
        return signed_digits(context, put_decimal_limb(end, word_magnitude(untag(a))), end, a < 0);
    }
    /* A decimal digit holds more than the three bits that this counts for it. */
    int group = word_bit_length((uint64_t)base) - 1;
    int64_t bit_length = lucid_int_bit_length(context, a),
            size = round_to_words(bit_length / group + 2 * DECIMAL_LIMB_DIGITS);
    char *buffer = allocate(context, size), *start = buffer, *end = buffer + size;
    memset(buffer, '0', (size_t)size);
    if (base == 10) {
        power_ladder ladder = {10, DECIMAL_LIMB_DIGITS, {0}};
        put_decimal(context, &ladder, end, a);
        release_ladder(context, &ladder);
    } else {
        put_bit_groups(end, a, bit_length, group);
    }
    while (start < end && *start == '0') start++;
    lucid_str *text = signed_digits(context, start, end, int_is_negative(a));
    deallocate(context, buffer, size);
    return text;
}

LUCID_INLINE limb digit_value(unsigned char digit) {
    return (limb)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
}

static lucid_int read_short_digits(lucid_context *context, const unsigned char *digits, int64_t count, limb base) {
    lucid_big *big = new_big(context, count * word_bit_length(base - 1) / 64 + 1);
    memset(big->limbs, 0, (size_t)big->capacity * 8);
    for (int64_t index = 0, used = 0; index < count;) {
        limb group = 0, scale = 1;
        for (; index < count && scale >> 58 == 0; index++, scale *= base)
            group = group * base + digit_value(digits[index]);
        limb carry = limbs_scale(big->limbs, big->limbs, used, scale, group);
        if (carry != 0) big->limbs[used++] = carry;
    }
    return finish_big(context, big, false);
}

static lucid_int read_digits(lucid_context *context, power_ladder *ladder, const unsigned char *digits, int64_t count) {
    if (count <= ladder->digits) return read_short_digits(context, digits, count, (limb)ladder->base);
    int level = word_bit_length((uint64_t)((count - 1) / ladder->digits)) - 1;
    int64_t low_count = ladder->digits << level;
    lucid_int result = read_digits(context, ladder, digits, count - low_count);
    lucid_int low = read_digits(context, ladder, digits + count - low_count, low_count);
    if ((ladder->base & (ladder->base - 1)) == 0) {
        replace_int(context, &result,
                    shift_left(context, result, low_count * word_bit_length((uint64_t)ladder->base - 1)));
    } else {
        replace_int(context, &result, lucid_int_mul(context, result, ladder_power(context, ladder, level)));
    }
    replace_int(context, &result, lucid_int_add(context, result, low));
    release_int(context, low);
    return result;
}

lucid_int lucid_int_from_digits(lucid_context *context, lucid_str *digits, int64_t base) {
    if (digits->size <= (base <= 10 ? 18 : 11)) {
        int64_t small = 0;
        for (int64_t index = 0; index < digits->size; index++)
            small = small * base + (int64_t)digit_value(bytes_of(digits)[index]);
        return small * 2;
    }
    if (digits->size <= SHORT_DIGITS) return read_short_digits(context, bytes_of(digits), digits->size, (limb)base);
    power_ladder ladder = {base, SHORT_DIGITS, {0}};
    lucid_int result = read_digits(context, &ladder, bytes_of(digits), digits->size);
    release_ladder(context, &ladder);
    return result;
}
