/* ---- calling.c: calls of C functions whose signatures are known only as data. The interpreter links this too. ----
 *
 * A function ignores the registers and stack words that it has no parameter for. So one signature that fills them all
 * serves for every function, given each argument in the place that the processor's calling convention has for it. */

enum { MOST_C_ARGUMENTS = 24, FLOAT_REGISTERS = 8 };

/* A `float` has its bits in the low half of its word. */
typedef struct {
    uint64_t word;
    uint8_t size;
    bool is_float;
} c_argument;

/* As the primitive `foreign_find` numbers them. */
enum { NO_LIBRARY = -1, NO_SYMBOL = -2, NO_CONVENTION = -3 };

#if defined(__x86_64__) || defined(_M_X64) || (defined(__aarch64__) && !defined(_WIN32))
enum { KNOWS_CONVENTION = true };
#else
enum { KNOWS_CONVENTION = false };
#endif

int64_t lucid_find_c_function(const char *library_name, const char *name) {
    if (!KNOWS_CONVENTION) return NO_CONVENTION;
    void *library = lucid_system_open_library(library_name);
    if (library == NULL) return NO_LIBRARY;
    uintptr_t address = lucid_system_find_symbol(library, name);
    return address == 0 ? NO_SYMBOL : (int64_t)address;
}

static double as_double(uint64_t word) {
    double x;
    memcpy(&x, &word, sizeof x);
    return x;
}

#define LUCID_FOUR(all, from) all[from], all[from + 1], all[from + 2], all[from + 3]
#define LUCID_EIGHT(all, from) LUCID_FOUR(all, from), LUCID_FOUR(all, from + 4)
#define LUCID_CALL(function, parameters, ...)                    \
    (gives_float ? ((double(*) parameters)function)(__VA_ARGS__) \
                 : as_double(((uint64_t(*) parameters)function)(__VA_ARGS__)))

#ifdef _WIN32
/* An argument's position decides its register. The caller of a variadic function puts each further float in both the
 * integer and the float register of its position, so only the first argument's kind matters. */
static double call_by_convention(uintptr_t function, const c_argument *arguments, int64_t count, bool gives_float) {
    double all[MOST_C_ARGUMENTS + 1] = {0};
    for (int64_t index = 0; index < count; index++) all[index] = as_double(arguments[index].word);
    if (count > 0 && arguments[0].is_float)
        return LUCID_CALL(function, (double, ...), LUCID_EIGHT(all, 0), LUCID_EIGHT(all, 8), LUCID_EIGHT(all, 16));
    uint64_t first = (uint64_t)load_word(all);
    return LUCID_CALL(function, (uint64_t, ...), first, LUCID_EIGHT(all, 1), LUCID_EIGHT(all, 9), LUCID_EIGHT(all, 17));
}
#else
#ifdef __aarch64__
enum { WORD_REGISTERS = 8 };
#define LUCID_WORD_REGISTERS(all) LUCID_EIGHT(all, 0)
#else
enum { WORD_REGISTERS = 6 };
#define LUCID_WORD_REGISTERS(all) LUCID_FOUR(all, 0), all[4], all[5]
#endif

#if defined(__aarch64__) && defined(__APPLE__)
enum { PACKS_STACK = true };
#else
enum { PACKS_STACK = false };
#endif

/* Integers and floats each take the next register of their kind, and then go on the stack in order. */
static double call_by_convention(uintptr_t function, const c_argument *arguments, int64_t count, bool gives_float) {
    typedef uint64_t word;
    word words[8] = {0}, stack[MOST_C_ARGUMENTS] = {0};
    double floats[FLOAT_REGISTERS] = {0};
    size_t word_count = 0, float_count = 0, offset = 0;
    for (const c_argument *next = arguments; next < arguments + count; next++) {
        if (next->is_float && float_count < FLOAT_REGISTERS) {
            floats[float_count++] = as_double(next->word);
        } else if (!next->is_float && word_count < WORD_REGISTERS) {
            words[word_count++] = next->word;
        } else {
            size_t size = PACKS_STACK ? next->size : sizeof(word);
            offset = (offset + size - 1) / size * size;
            memcpy((unsigned char *)stack + offset, &next->word, size);
            offset += size;
        }
    }
    /* What follows the named parameters lies on the stack as it does in the array. On x86-64 the ellipsis also tells a
     * variadic function that there are floats. */
#ifdef __aarch64__
#define LUCID_PARAMETERS                                                                                             \
    (word, word, word, word, word, word, word, word, double, double, double, double, double, double, double, double, \
     ...)
#else
#define LUCID_PARAMETERS (word, ...)
#endif
    return LUCID_CALL(function, LUCID_PARAMETERS, LUCID_WORD_REGISTERS(words), LUCID_EIGHT(floats, 0),
                      LUCID_EIGHT(stack, 0), LUCID_EIGHT(stack, 8), LUCID_EIGHT(stack, 16));
}
#endif

/* Gives the bits of the register that holds the result. */
uint64_t lucid_call_c_function(int64_t address, const c_argument *arguments, int64_t count, bool gives_float) {
    double result = call_by_convention((uintptr_t)address, arguments, count, gives_float);
    /* The C library has a buffer of its own, and what it printed must come before what the program prints next. */
    fflush(stdout);
    return (uint64_t)load_word(&result);
}
