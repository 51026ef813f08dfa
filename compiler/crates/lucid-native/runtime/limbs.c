/* ---- limbs.c: the inner loops of big integers, over arrays of 64-bit limbs with the lowest first ----
 *
 * A result may be the very array of an operand, but must not otherwise overlap one. */

typedef uint64_t limb;

#if LUCID_GNU && defined(__SIZEOF_INT128__)
__extension__ typedef unsigned __int128 double_limb;

/* a * b + c, which always fits in two limbs. */
LUCID_INLINE limb multiply_add(limb a, limb b, limb c, limb *high) {
    double_limb product = (double_limb)a * b + c;
    *high = (limb)(product >> 64);
    return (limb)product;
}

/* `high < divisor`. */
LUCID_INLINE limb divide_wide(limb high, limb low, limb divisor, limb *remainder) {
    limb quotient = (limb)(((double_limb)high << 64 | low) / divisor);
    *remainder = low - quotient * divisor;
    return quotient;
}
#else
LUCID_INLINE limb multiply_add(limb a, limb b, limb c, limb *high) {
    limb a0 = a & UINT32_MAX, a1 = a >> 32, b0 = b & UINT32_MAX, b1 = b >> 32;
    limb middle = a1 * b0 + (a0 * b0 >> 32), other_middle = a0 * b1 + (middle & UINT32_MAX);
    limb low = a * b + c;
    *high = a1 * b1 + (middle >> 32) + (other_middle >> 32) + (low < c);
    return low;
}

LUCID_INLINE limb divide_wide(limb high, limb low, limb divisor, limb *remainder) {
    for (int step = 0; step < 64; step++) {
        bool overflows = high >> 63 != 0;
        high = high << 1 | low >> 63;
        low <<= 1;
        if (overflows || high >= divisor) {
            high -= divisor;
            low |= 1;
        }
    }
    *remainder = high;
    return low;
}
#endif

/* C cannot say that a carry stays in the flags from one limb to the next, so on x86-64 each loop below first takes
 * whole groups of four limbs in assembly. `lea` and `dec` leave the carry flag alone. */
#if LUCID_GNU && defined(__x86_64__) && defined(__LP64__)
/* clang-format off */
#define LUCID_CARRY_STEP(operation, offset) \
    "mov " offset "(%[a]), %[limb]\n\t" operation " " offset "(%[b]), %[limb]\n\tmov %[limb], " offset "(%[r])\n\t"
#define LUCID_CARRY_GROUPS(operation)                                                                                \
    if (count >= 4) {                                                                                                \
        int64_t groups = count >> 2;                                                                                 \
        __asm__ volatile("clc\n1:\n\t" LUCID_CARRY_STEP(operation, "0") LUCID_CARRY_STEP(operation, "8")             \
                         LUCID_CARRY_STEP(operation, "16") LUCID_CARRY_STEP(operation, "24")                         \
                         "lea 32(%[a]), %[a]\n\tlea 32(%[b]), %[b]\n\tlea 32(%[r]), %[r]\n\t"                        \
                         "dec %[groups]\n\tjnz 1b\n\tsbb %[limb], %[limb]\n\tneg %[limb]"                            \
                         : [r] "+r"(result), [a] "+r"(a), [b] "+r"(b), [groups] "+r"(groups), [limb] "=&r"(carry)    \
                         :                                                                                           \
                         : "cc", "memory");                                                                          \
        count &= 3;                                                                                                  \
    }
#define LUCID_PRODUCT_STEP(offset, carried, high) \
    "mulx " offset "(%[a]), %[low], %[" high "]\n\tadc %[" carried "], %[low]\n\tmov %[low], " offset "(%[r])\n\t"
#define LUCID_PRODUCT_GROUPS                                                                                         \
    if (count >= 8 && __builtin_cpu_supports("bmi2")) {                                                              \
        int64_t groups = count >> 2;                                                                                 \
        limb low, other;                                                                                             \
        __asm__ volatile("clc\n1:\n\t" LUCID_PRODUCT_STEP("0", "carry", "other")                                     \
                         LUCID_PRODUCT_STEP("8", "other", "carry") LUCID_PRODUCT_STEP("16", "carry", "other")        \
                         LUCID_PRODUCT_STEP("24", "other", "carry")                                                  \
                         "lea 32(%[a]), %[a]\n\tlea 32(%[r]), %[r]\n\tdec %[groups]\n\tjnz 1b\n\tadc $0, %[carry]"   \
                         : [r] "+&r"(result), [a] "+&r"(a), [groups] "+&r"(groups), [carry] "+&r"(carry),            \
                           [low] "=&r"(low), [other] "=&r"(other)                                                    \
                         : "d"(factor)                                                                               \
                         : "cc", "memory");                                                                          \
        count &= 3;                                                                                                  \
    }
/* clang-format on */
#else
#define LUCID_CARRY_GROUPS(operation)
#define LUCID_PRODUCT_GROUPS
#endif

/* `result` and `a` have `size` limbs, and `b` has `count <= size`. Gives the carry. */
static limb limbs_add(limb *result, const limb *a, int64_t size, const limb *b, int64_t count) {
    limb carry = 0;
    const limb *end = a + size;
    LUCID_CARRY_GROUPS("adc")
    for (; count > 0; count--) {
        limb partial = *a++ + carry, sum = partial + *b++;
        carry = (partial < carry) | (sum < partial);
        *result++ = sum;
    }
    while (carry != 0 && a < end) carry = (*result++ = *a++ + 1) == 0;
    if (result != a) memcpy(result, a, (size_t)(end - a) * 8);
    return carry;
}

static limb limbs_subtract(limb *result, const limb *a, int64_t size, const limb *b, int64_t count) {
    limb carry = 0;
    const limb *end = a + size;
    LUCID_CARRY_GROUPS("sbb")
    for (; count > 0; count--) {
        limb minuend = *a++, partial = minuend - carry, difference = partial - *b++;
        carry = (partial > minuend) | (difference > partial);
        *result++ = difference;
    }
    while (carry != 0 && a < end) carry = (*result++ = *a++ - 1) == UINT64_MAX;
    if (result != a) memcpy(result, a, (size_t)(end - a) * 8);
    return carry;
}

/* result = a * factor + carry. Each of these three gives what belongs to the next limb. */
static limb limbs_scale(limb *result, const limb *a, int64_t count, limb factor, limb carry) {
    LUCID_PRODUCT_GROUPS
    for (; count > 0; count--) *result++ = multiply_add(*a++, factor, carry, &carry);
    return carry;
}

static limb limbs_add_scaled(limb *result, const limb *a, int64_t count, limb factor) {
    limb carry = 0;
    for (int64_t index = 0; index < count; index++) {
        limb high, low = multiply_add(a[index], factor, result[index], &high) + carry;
        carry = high + (low < carry);
        result[index] = low;
    }
    return carry;
}

static limb limbs_subtract_scaled(limb *result, const limb *a, int64_t count, limb factor) {
    limb carry = 0;
    for (int64_t index = 0; index < count; index++) {
        limb low = multiply_add(a[index], factor, carry, &carry);
        carry += result[index] < low;
        result[index] -= low;
    }
    return carry;
}

/* Gives the remainder. */
static limb limbs_divide_by_limb(limb *result, const limb *a, int64_t count, limb divisor) {
    limb remainder = 0;
    while (count-- > 0) result[count] = divide_wide(remainder, a[count], divisor, &remainder);
    return remainder;
}

/* `0 <= bits < 64`. Gives the bits that leave. */
static limb limbs_shift_left(limb *result, const limb *a, int64_t count, int bits) {
    limb carry = 0;
    for (int64_t index = 0; index < count; index++) {
        limb current = a[index];
        result[index] = current << bits | carry;
        carry = current >> 1 >> (63 - bits);
    }
    return carry;
}

static void limbs_shift_right(limb *result, const limb *a, int64_t count, int bits) {
    for (int64_t index = 0; index + 1 < count; index++)
        result[index] = a[index] >> bits | a[index + 1] << 1 << (63 - bits);
    if (count > 0) result[count - 1] = a[count - 1] >> bits;
}

/* The count without the zeros on top. */
LUCID_INLINE int64_t limbs_trim(const limb *a, int64_t count) {
    while (count > 0 && a[count - 1] == 0) count--;
    return count;
}

/* Neither has zeros on top. */
static int limbs_compare(const limb *a, int64_t a_count, const limb *b, int64_t b_count) {
    if (a_count != b_count) return a_count < b_count ? -1 : 1;
    for (int64_t index = a_count; index-- > 0;) {
        if (a[index] != b[index]) return a[index] < b[index] ? -1 : 1;
    }
    return 0;
}
