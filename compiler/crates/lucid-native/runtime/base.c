/* ---- base.c: what every other file of the runtime uses ----
 *
 * The files are one translation unit, in the order that build.rs lists. */

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if LUCID_GNU
#define LUCID_INLINE static inline __attribute__((always_inline, unused))
#define LUCID_LIKELY(condition) __builtin_expect(!!(condition), 1)
#else
#define LUCID_INLINE static inline
#define LUCID_LIKELY(condition) (condition)
#endif

/* Slots are read and written as bytes, here as in generated code, so that they alias whatever they are seen as. */
LUCID_INLINE int64_t load_word(const void *address) {
    int64_t word;
    memcpy(&word, address, sizeof word);
    return word;
}

LUCID_INLINE void store_word(void *address, int64_t word) { memcpy(address, &word, sizeof word); }

LUCID_INLINE void *load_pointer(const void *address) {
    void *pointer;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

LUCID_INLINE void store_pointer(void *address, void *pointer) { memcpy(address, &pointer, sizeof pointer); }

LUCID_INLINE bool is_big_endian(void) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 0;
}

LUCID_INLINE int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
LUCID_INLINE int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

LUCID_INLINE int word_bit_length(uint64_t word) {
#if LUCID_GNU
    return word == 0 ? 0 : 64 - __builtin_clzll(word);
#else
    int length = 0;
    for (; word != 0; word >>= 1) length++;
    return length;
#endif
}

/* Gives the 53 or fewer bits of a finite float's magnitude, which is those times two to the `exponent`. */
LUCID_INLINE uint64_t split_float(double x, int *exponent) {
    uint64_t bits = (uint64_t)load_word(&x), hidden_bit = UINT64_C(1) << 52;
    int biased = (int)(bits >> 52 & 0x7ff);
    *exponent = (biased == 0 ? 1 : biased) - 1075;
    return (bits & (hidden_bit - 1)) | (biased == 0 ? 0 : hidden_bit);
}
