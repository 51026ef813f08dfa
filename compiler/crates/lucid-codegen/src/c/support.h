/* ---- The instructions of generated code ---- */

#include <math.h>
#include <string.h>

/* A fused multiply-add rounds once where Lucid rounds twice. gcc ignores the standard pragma, but fuses only in its
 * own dialects. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#elif defined(__clang__) || !defined(__GNUC__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__FP_FAST_FMA) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

/* A Lucid program may say such things, or a check may keep them from ever running. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wdivision-by-zero"
#pragma clang diagnostic ignored "-Winfinite-recursion"
#pragma clang diagnostic ignored "-Wnull-pointer-arithmetic"
#pragma clang diagnostic ignored "-Wshift-count-negative"
#pragma clang diagnostic ignored "-Wshift-count-overflow"
#pragma clang diagnostic ignored "-Wtautological-compare"
#pragma clang diagnostic ignored "-Wunterminated-string-initialization"
#elif defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wbool-compare"
#pragma GCC diagnostic ignored "-Wdiv-by-zero"
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#pragma GCC diagnostic ignored "-Wreturn-type"
#pragma GCC diagnostic ignored "-Wshift-count-negative"
#pragma GCC diagnostic ignored "-Wshift-count-overflow"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunterminated-string-initialization"
#endif

typedef void *lucid_address;

/* Arithmetic wraps, so it is done on unsigned words. */
#define U(a) ((uint64_t)(a))
#define ADD(a, b) ((int64_t)(U(a) + U(b)))
#define SUB(a, b) ((int64_t)(U(a) - U(b)))
#define MUL(a, b) ((int64_t)(U(a) * U(b)))
#define UDIV(a, b) ((int64_t)(U(a) / U(b)))
#define UREM(a, b) ((int64_t)(U(a) % U(b)))
#define SHL(a, count) ((int64_t)(U(a) << (count)))
#define SHR(a, count) ((int64_t)(a) >> (count))
#define USHR(a, count) ((int64_t)(U(a) >> (count)))
#define ROTATE(a, count) ((int64_t)(U(a) >> (count) | U(a) << ((64 - (count)) & 63)))
#define ELEMENT(base, index, stride) ((lucid_address)((char *)(base) + (index) * (int64_t)(stride)))

#define LUCID_STORAGES(each)                                                                                          \
    each(bool, flag) each(int8_t, i8) each(uint8_t, u8) each(int16_t, i16) each(uint16_t, u16) each(int32_t, i32)     \
    each(uint32_t, u32) each(int64_t, word) each(float, f32) each(double, f64) each(lucid_address, address)

#if LUCID_GNU

/* Memory is reached through types that may alias any other, the runtime's own included. */
#define LUCID_ACCESS(type, name) typedef type __attribute__((may_alias)) lucid_any_##name;
#define LOAD(name, base, offset) (*(lucid_any_##name *)((char *)(base) + (offset)))
#define STORE(name, base, offset, value) (*(lucid_any_##name *)((char *)(base) + (offset)) = (value))

#define UNLIKELY(condition) __builtin_expect((condition), 0)
#define UNREACHABLE() __builtin_unreachable()
#define ADD_OVERFLOWS(a, b, result) __builtin_add_overflow((int64_t)(a), (int64_t)(b), result)
#define SUB_OVERFLOWS(a, b, result) __builtin_sub_overflow((int64_t)(a), (int64_t)(b), result)
#define MUL_OVERFLOWS(a, b, result) __builtin_mul_overflow((int64_t)(a), (int64_t)(b), result)
#define STACK_POINTER() __builtin_frame_address(0)
/* Keeps the call before it from becoming a jump, so that endless recursion runs out of stack as on every engine. */
#define KEEP_FRAME() __asm__ __volatile__("")

#else

#include <stdlib.h>

#define LUCID_ACCESS(type, name)                                                                                      \
    static type lucid_load_##name(const void *base, int offset) {                                                     \
        type value;                                                                                                   \
        memcpy(&value, (const char *)base + offset, sizeof value);                                                    \
        return value;                                                                                                 \
    }                                                                                                                 \
    static void lucid_store_##name(void *base, int offset, type value) {                                              \
        memcpy((char *)base + offset, &value, sizeof value);                                                          \
    }
#define LOAD(name, base, offset) lucid_load_##name(base, offset)
#define STORE(name, base, offset, value) lucid_store_##name(base, offset, value)

#define UNLIKELY(condition) (condition)
#define UNREACHABLE() abort()
#define STACK_POINTER() ((lucid_address)&(char){0})
#define KEEP_FRAME() ((void)*(volatile uintptr_t *)&context->stack_limit)

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

static bool ADD_OVERFLOWS(int64_t a, int64_t b, int64_t *result) {
    *result = ADD(a, b);
    return ((a ^ *result) & (b ^ *result)) < 0;
}

static bool SUB_OVERFLOWS(int64_t a, int64_t b, int64_t *result) {
    *result = SUB(a, b);
    return ((a ^ b) & (a ^ *result)) < 0;
}

static bool MUL_OVERFLOWS(int64_t a, int64_t b, int64_t *result) {
    *result = MUL(a, b);
    return a == -1 ? b == INT64_MIN : a != 0 && *result / a != b;
}

#endif

LUCID_STORAGES(LUCID_ACCESS)

#if LUCID_GNU && defined(__clang__)
#define UNOPTIMISED __attribute__((noinline, optnone))
#elif LUCID_GNU
#define UNOPTIMISED __attribute__((noinline, optimize("O0")))
#else
#define UNOPTIMISED
#endif

/* ---- The program ---- */
