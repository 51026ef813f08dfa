/* The Lucid runtime: what generated code may read, write and call.
 *
 * Every function takes the context first. It borrows its arguments and gives an owned result, unless its comment says
 * otherwise. None raises: a function named after a primitive leaves that primitive's faults to its caller, and running
 * out of memory does not return. */

#ifndef LUCID_H
#define LUCID_H

#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif
#define _DARWIN_C_SOURCE 1
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#endif
#define _CRT_SECURE_NO_WARNINGS 1

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* LUCID_PORTABLE selects the plain C99 that stands behind every builtin. */
#if defined(__GNUC__) && !defined(LUCID_PORTABLE)
#define LUCID_GNU 1
#define LUCID_NOINLINE __attribute__((noinline))
#else
#define LUCID_GNU 0
#define LUCID_NOINLINE
#endif

/* AddressSanitizer prints a warning when a call that is known not to return leaves a deep stack. */
#if LUCID_GNU && !defined(LUCID_CHECK_HEAP)
#define LUCID_NORETURN __attribute__((noreturn, cold))
#else
#define LUCID_NORETURN
#endif

/* ---- Values ---- */

/* An `int` in -2**62 .. 2**62 is always held as n << 1. Any other is the address of a `lucid_big`, plus 1. */
typedef int64_t lucid_int;

enum {
    LUCID_SHAPE_SHIFT = 8,
    LUCID_FROZEN = 1,
    /* A string that has been appended to, whose block has a power of two for its size. */
    LUCID_ROOMY = 2,
    /* A `bytes` that holds no bytes but a queue, in place of its index. */
    LUCID_LINK = 4,
    /* The latest search for cycles reached it. */
    LUCID_REACHED = 8
};

typedef struct {
    uint32_t count;
    /* The shape id, shifted over the flags. A big integer has no shape. */
    uint32_t info;
} lucid_object;

typedef struct {
    lucid_object header;
    /* The number of limbs, negated for a negative number. The highest limb is not zero. */
    int64_t size;
    int64_t capacity;
    uint64_t limbs[];
} lucid_big;

/* A `str` or a `bytes`, whose bytes follow it directly. A `str` of one ASCII character is always the context's own, so
 * comparing with one is comparing addresses. */
typedef struct {
    lucid_object header;
    /* In code points, so a `str` is ASCII if this equals `size`. */
    int64_t length;
    int64_t size;
    /* Zero until it is asked for. */
    int64_t hash;
    struct lucid_str_index *index;
} lucid_str;

/* All but the header of an empty list may be zero. */
typedef struct {
    lucid_object header;
    int64_t length;
    int64_t capacity;
    unsigned char *items;
} lucid_list;

#define LUCID_TABLE_SPREAD UINT64_C(0x9e3779b97f4a7c15)
#define LUCID_TABLE_GAP INT64_MIN

/* An entry starts with its hash, or with LUCID_TABLE_GAP, and its key follows at offset 8. To search, start from
 * `hash * LUCID_TABLE_SPREAD >> shift` in `index`, and step by one under `mask`. A slot holds the number of a live
 * entry plus 1, or 0, which ends the search. Even an empty table can be searched so. */
typedef struct {
    lucid_object header;
    /* The live entries, and the entries in use with the gaps among them. */
    int64_t length;
    int64_t used;
    unsigned char *entries;
    uint32_t *index;
    int64_t shift;
    int64_t mask;
    int64_t capacity;
    /* All before this are gaps. */
    int64_t first;
    lucid_object *attachment;
} lucid_table;

/* ---- The program and its context ---- */

typedef enum { LUCID_STR, LUCID_BYTES, LUCID_OBJECT, LUCID_LIST, LUCID_TABLE } lucid_kind;

/* Describes an object with its header, or one element of a list, or one entry of a table. */
typedef struct {
    lucid_kind kind;
    uint32_t size;
    uint32_t ref_count;
    uint32_t int_count;
    /* Where the counted slots lie: the references, which may be null, and then the ints. */
    const uint32_t *offsets;
    /* Whether its objects may lie on a cycle, so that the collector must be able to find them. */
    bool is_traced;
    /* Which of the `free_blocks` they come from. */
    uint32_t pool;
} lucid_shape;

enum { LUCID_SMALL_SIZE = 512, LUCID_POOLS = LUCID_SMALL_SIZE / 8 + 1, LUCID_CHARACTERS = 128 };

typedef struct lucid_context lucid_context;

struct lucid_context {
    /* Generated code calls `lucid_stack_exhausted` once the stack has grown down to this address. */
    uintptr_t stack_limit;
    /* The exception in flight, or null. Only generated code touches it. */
    lucid_object *exception;
    /* By size over 8, the first free block or null; and then the same for traced objects. A free block starts with the
     * address of the next. Generated code may take blocks, but gives them back only through the runtime. */
    void *free_blocks[2 * LUCID_POOLS];
    const lucid_shape *shapes;
    uint32_t str_info;
    uint32_t bytes_info;
    struct lucid_heap *heap;
    struct lucid_host *host;
    lucid_str *empty_str;
    struct {
        lucid_str text;
        unsigned char bytes[8];
    } characters[LUCID_CHARACTERS];
    /* Module variables, which start as zero, and constants. */
    int64_t variables[];
};

/* Runs `entry` on a large stack, and gives the exit status. Each further thread runs it too, with a context of its own.
 * `image` describes the shapes, variables and constants. */
int lucid_main(int argc, char **argv, const void *image, int64_t (*entry)(lucid_context *));

LUCID_NORETURN void lucid_stack_exhausted(lucid_context *context);
LUCID_NORETURN void lucid_out_of_memory(lucid_context *context);

/* ---- Memory ---- */

/* A block with nothing in it, not even a header. The size is a positive multiple of 8. */
void *lucid_allocate(lucid_context *context, int64_t size);
/* The same for a traced object. It may free cycles first, so every other object must be complete. */
void *lucid_allocate_traced(lucid_context *context, int64_t size);
/* These two take a value whose last count has gone, whatever its `count` now says. */
void lucid_free(lucid_context *context, void *object);
void lucid_int_free(lucid_context *context, lucid_int big);

/* ---- int: each takes small and big values alike ---- */

lucid_int lucid_int_from_word(lucid_context *context, int64_t word);
lucid_int lucid_int_from_unsigned(lucid_context *context, int64_t word);
/* Saturates. */
int64_t lucid_int_to_word(lucid_context *context, lucid_int a);
/* The low 64 bits of the two's complement. */
int64_t lucid_int_low_word(lucid_context *context, lucid_int a);
/* `(a * b + addend) % modulus` of words, as Python means it. The modulus is positive. */
int64_t lucid_product_modulo(lucid_context *context, int64_t a, int64_t b, int64_t addend, int64_t modulus);
/* -1, 0 or 1. */
int64_t lucid_int_compare(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_add(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_sub(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_mul(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_floor_div(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_mod(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_neg(lucid_context *context, lucid_int a);
lucid_int lucid_int_and(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_or(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_xor(lucid_context *context, lucid_int a, lucid_int b);
lucid_int lucid_int_shl(lucid_context *context, lucid_int a, lucid_int count);
lucid_int lucid_int_shr(lucid_context *context, lucid_int a, lucid_int count);
lucid_int lucid_int_pow(lucid_context *context, lucid_int base, lucid_int exponent);
/* These two give an infinity where the primitive faults. So does a zero divisor, which is no fault. */
double lucid_int_to_float(lucid_context *context, lucid_int a);
double lucid_int_true_div(lucid_context *context, lucid_int a, lucid_int b);
int64_t lucid_int_bit_length(lucid_context *context, lucid_int a);
int64_t lucid_int_bit_count(lucid_context *context, lucid_int a);
/* An int in 0 .. 2**61 - 1 is its own hash. */
int64_t lucid_int_hash(lucid_context *context, lucid_int a);
lucid_str *lucid_int_to_str(lucid_context *context, lucid_int a, int64_t base);
lucid_int lucid_int_from_digits(lucid_context *context, lucid_str *digits, int64_t base);
lucid_int lucid_int_from_float(lucid_context *context, double x);
double lucid_int_compare_float(lucid_context *context, lucid_int a, double x);

/* ---- float ---- */

lucid_str *lucid_float_repr(lucid_context *context, double x);
lucid_str *lucid_float_fixed(lucid_context *context, double x, int64_t precision);
lucid_str *lucid_float_scientific(lucid_context *context, double x, int64_t precision);
double lucid_float_from_decimal(lucid_context *context, lucid_str *text);
int64_t lucid_float_exponent(lucid_context *context, double x);
double lucid_float_ldexp(lucid_context *context, double x, int64_t exponent);

double lucid_math_floor(lucid_context *context, double x);
double lucid_math_ceil(lucid_context *context, double x);
double lucid_math_rint(lucid_context *context, double x);
double lucid_math_cbrt(lucid_context *context, double x);
double lucid_math_exp(lucid_context *context, double x);
double lucid_math_exp2(lucid_context *context, double x);
double lucid_math_expm1(lucid_context *context, double x);
double lucid_math_log(lucid_context *context, double x);
double lucid_math_log2(lucid_context *context, double x);
double lucid_math_log10(lucid_context *context, double x);
double lucid_math_log1p(lucid_context *context, double x);
double lucid_math_sin(lucid_context *context, double x);
double lucid_math_cos(lucid_context *context, double x);
double lucid_math_tan(lucid_context *context, double x);
double lucid_math_asin(lucid_context *context, double x);
double lucid_math_acos(lucid_context *context, double x);
double lucid_math_atan(lucid_context *context, double x);
double lucid_math_sinh(lucid_context *context, double x);
double lucid_math_cosh(lucid_context *context, double x);
double lucid_math_tanh(lucid_context *context, double x);
double lucid_math_asinh(lucid_context *context, double x);
double lucid_math_acosh(lucid_context *context, double x);
double lucid_math_atanh(lucid_context *context, double x);
double lucid_math_erf(lucid_context *context, double x);
double lucid_math_erfc(lucid_context *context, double x);
double lucid_math_copysign(lucid_context *context, double x, double y);
double lucid_math_fmod(lucid_context *context, double x, double y);
double lucid_math_remainder(lucid_context *context, double x, double y);
double lucid_math_nextafter(lucid_context *context, double x, double y);
double lucid_math_pow(lucid_context *context, double x, double y);
double lucid_math_hypot(lucid_context *context, double x, double y);
double lucid_math_atan2(lucid_context *context, double x, double y);
double lucid_math_fma(lucid_context *context, double x, double y, double z);

/* ---- str and bytes ---- */

/* `0 <= index < length`, for both. */
lucid_str *lucid_str_get(lucid_context *context, lucid_str *text, int64_t index);
int64_t lucid_str_code_at(lucid_context *context, lucid_str *text, int64_t index);
lucid_str *lucid_str_from_code(lucid_context *context, int64_t code);
lucid_str *lucid_str_slice(lucid_context *context, lucid_str *text, int64_t start, int64_t stop);
lucid_str *lucid_str_concat(lucid_context *context, lucid_str *a, lucid_str *b);
/* `parts` is an array of `count` strings. */
lucid_str *lucid_str_concat_all(lucid_context *context, const void *parts, int64_t count);
/* Consumes `text`, and writes in place if that was its last count. `piece` may be `text`. */
lucid_str *lucid_str_append(lucid_context *context, lucid_str *text, lucid_str *piece);
lucid_str *lucid_str_repeat(lucid_context *context, lucid_str *text, int64_t count);
bool lucid_str_eq(lucid_context *context, lucid_str *a, lucid_str *b);
int64_t lucid_str_compare(lucid_context *context, lucid_str *a, lucid_str *b);
int64_t lucid_str_hash(lucid_context *context, lucid_str *text);
bool lucid_str_has_at(lucid_context *context, lucid_str *text, lucid_str *part, int64_t index);
int64_t lucid_str_find(lucid_context *context, lucid_str *text, lucid_str *part, int64_t start, int64_t stop);
int64_t lucid_str_find_last(lucid_context *context, lucid_str *text, lucid_str *part, int64_t start, int64_t stop);
int64_t lucid_str_count(lucid_context *context, lucid_str *text, lucid_str *part, int64_t start, int64_t stop);
int64_t lucid_str_skip_among(lucid_context *context, lucid_str *text, int64_t start, lucid_str *chars);
int64_t lucid_str_skip_flagged(lucid_context *context, lucid_str *text, int64_t flags);
lucid_str *lucid_str_strip_spaces(lucid_context *context, lucid_str *text);
lucid_str *lucid_str_reverse(lucid_context *context, lucid_str *text);
lucid_str *lucid_str_replace(lucid_context *context, lucid_str *text, lucid_str *old, lucid_str *with, int64_t limit);
lucid_str *lucid_str_join(lucid_context *context, lucid_str *separator, lucid_list *parts);
void lucid_str_split(lucid_context *context, lucid_list *pieces, lucid_str *text, lucid_str *separator, int64_t limit);
void lucid_str_split_spaces(lucid_context *context, lucid_list *pieces, lucid_str *text, int64_t limit);
void lucid_str_split_lines(lucid_context *context, lucid_list *pieces, lucid_str *text);
lucid_str *lucid_str_ascii_upper(lucid_context *context, lucid_str *text);
lucid_str *lucid_str_ascii_lower(lucid_context *context, lucid_str *text);
lucid_str *lucid_str_encode(lucid_context *context, lucid_str *text);
lucid_str *lucid_str_between(lucid_context *context, lucid_str *text, int64_t start, int64_t stop);
bool lucid_str_is_between(lucid_context *context, lucid_str *text, int64_t start, int64_t stop, lucid_str *part);
int64_t lucid_str_skip_plain(lucid_context *context, lucid_str *text, int64_t start);
int64_t lucid_char_flags(lucid_context *context, int64_t code);
int64_t lucid_char_decimal(lucid_context *context, int64_t code);
lucid_str *lucid_char_case(lucid_context *context, int64_t code, int64_t mapping);

lucid_str *lucid_bytes_slice(lucid_context *context, lucid_str *data, int64_t start, int64_t stop);
lucid_str *lucid_bytes_concat(lucid_context *context, lucid_str *a, lucid_str *b);
int64_t lucid_bytes_compare(lucid_context *context, lucid_str *a, lucid_str *b);
int64_t lucid_bytes_hash(lucid_context *context, lucid_str *data);
int64_t lucid_bytes_find(lucid_context *context, lucid_str *data, lucid_str *part, int64_t start, int64_t stop);
lucid_str *lucid_bytes_from_list(lucid_context *context, lucid_list *items);
void lucid_bytes_append_to(lucid_context *context, lucid_list *items, lucid_str *data);
int64_t lucid_bytes_valid_prefix(lucid_context *context, lucid_str *data);
lucid_str *lucid_bytes_decode(lucid_context *context, lucid_str *data);

/* ---- list: generated code reads, stores, appends and pops by itself ---- */

void lucid_list_reserve(lucid_context *context, lucid_list *list, int64_t extra);
/* Gives the address of the new element, which the caller fills with owned values. */
void *lucid_list_insert(lucid_context *context, lucid_list *list, int64_t index);
void lucid_list_delete(lucid_context *context, lucid_list *list, int64_t start, int64_t stop);
void lucid_list_extend(lucid_context *context, lucid_list *list, lucid_list *source, int64_t start, int64_t stop);
void lucid_list_repeat(lucid_context *context, lucid_list *list, int64_t count);
void lucid_list_reverse(lucid_context *context, lucid_list *list);
void lucid_list_sort_int(lucid_context *context, lucid_list *list);
void lucid_list_sort_float(lucid_context *context, lucid_list *list);
void lucid_list_sort_str(lucid_context *context, lucid_list *list);
void lucid_list_sort_by_floats(lucid_context *context, lucid_list *positions, lucid_list *keys);
void lucid_list_sort_by_strs(lucid_context *context, lucid_list *positions, lucid_list *keys);

/* ---- dict and set: generated code reads and replaces the parts of an entry by itself ---- */

lucid_table *lucid_table_new(lucid_context *context, int64_t shape);
int64_t lucid_table_first(lucid_context *context, lucid_table *table, int64_t hash);
int64_t lucid_table_next(lucid_context *context, lucid_table *table, int64_t entry);
int64_t lucid_table_find_int(lucid_context *context, lucid_table *table, lucid_int key);
int64_t lucid_table_find_str(lucid_context *context, lucid_table *table, lucid_str *key);
int64_t lucid_table_live_from(lucid_context *context, lucid_table *table, int64_t start);
int64_t lucid_table_live_before(lucid_context *context, lucid_table *table, int64_t stop);
/* Gives the address of the new entry, whose key and value the caller fills with owned values. */
void *lucid_table_append(lucid_context *context, lucid_table *table, int64_t hash);
void lucid_table_append_all(lucid_context *context, lucid_table *table, lucid_table *source);
void lucid_table_remove(lucid_context *context, lucid_table *table, int64_t entry);
void lucid_table_clear(lucid_context *context, lucid_table *table);
lucid_object *lucid_table_attachment(lucid_context *context, lucid_table *table);
void lucid_table_attach(lucid_context *context, lucid_table *table, lucid_object *attachment);

/* ---- Threads ---- */

lucid_str *lucid_queue_new(lucid_context *context, int64_t capacity);
bool lucid_queue_send(lucid_context *context, lucid_str *link, lucid_object *value);
lucid_object *lucid_queue_receive(lucid_context *context, lucid_str *link);
int64_t lucid_queue_refusal(lucid_context *context);
void lucid_queue_close(lucid_context *context, lucid_str *link);
int64_t lucid_queue_id(lucid_context *context, lucid_str *link);
bool lucid_thread_start(lucid_context *context, lucid_object *job);
lucid_object *lucid_thread_job(lucid_context *context);
int64_t lucid_thread_number(lucid_context *context);
void lucid_thread_await_all(lucid_context *context);

/* ---- C functions ---- */

int64_t lucid_foreign_find(lucid_context *context, lucid_str *library, lucid_str *symbol);
void lucid_foreign_pass_word(lucid_context *context, int64_t word, int64_t size);
void lucid_foreign_pass_float(lucid_context *context, double x, int64_t size);
void lucid_foreign_lend(lucid_context *context, lucid_list *list);
lucid_int lucid_foreign_call(lucid_context *context, int64_t address);
double lucid_foreign_call_float(lucid_context *context, int64_t address, int64_t size);
void lucid_foreign_reclaim(lucid_context *context, lucid_list *list);
lucid_str *lucid_foreign_text(lucid_context *context, int64_t address);

/* ---- The tapes of a Python extension, which no other program is linked with ---- */

int64_t lucid_tape_take_choice(lucid_context *context);
int64_t lucid_tape_take_count(lucid_context *context);
lucid_int lucid_tape_take_int(lucid_context *context);
double lucid_tape_take_float(lucid_context *context);
lucid_str *lucid_tape_take_str(lucid_context *context);
lucid_str *lucid_tape_take_bytes(lucid_context *context);
void lucid_tape_put_choice(lucid_context *context, int64_t choice);
void lucid_tape_put_count(lucid_context *context, int64_t count);
void lucid_tape_put_int(lucid_context *context, lucid_int a);
void lucid_tape_put_float(lucid_context *context, double x);
void lucid_tape_put_str(lucid_context *context, lucid_str *text);
void lucid_tape_put_bytes(lucid_context *context, lucid_str *data);
void lucid_tape_put_argument(lucid_context *context, int64_t position);
void lucid_tape_share(lucid_context *context, lucid_object *variables);

/* ---- The system ---- */

int64_t lucid_file_open(lucid_context *context, lucid_str *path, int64_t mode);
lucid_str *lucid_file_read(lucid_context *context, int64_t handle, int64_t limit);
lucid_str *lucid_file_read_line(lucid_context *context, int64_t handle);
lucid_str *lucid_file_read_lines(lucid_context *context, int64_t handle);
bool lucid_file_write(lucid_context *context, int64_t handle, lucid_str *text);
bool lucid_file_write_bytes(lucid_context *context, int64_t handle, lucid_str *data);
bool lucid_file_flush(lucid_context *context, int64_t handle);
bool lucid_file_close(lucid_context *context, int64_t handle);
bool lucid_file_is_terminal(lucid_context *context, int64_t handle);
lucid_int lucid_path_fact(lucid_context *context, lucid_str *path, int64_t fact);
lucid_str *lucid_path_text(lucid_context *context, lucid_str *path, int64_t question);
bool lucid_path_change(lucid_context *context, lucid_str *path, lucid_str *other, int64_t action);
lucid_str *lucid_process_run(lucid_context *context, lucid_str *command, lucid_str *environment, lucid_str *folder,
                             lucid_str *input, int64_t routes, double seconds);
int64_t lucid_os_error(lucid_context *context);
lucid_str *lucid_os_error_text(lucid_context *context, int64_t code);
int64_t lucid_os_argument_count(lucid_context *context);
lucid_str *lucid_os_argument(lucid_context *context, int64_t index);
lucid_str *lucid_os_variable(lucid_context *context, lucid_str *name);
lucid_str *lucid_os_variables(lucid_context *context);
int64_t lucid_os_fact(lucid_context *context, int64_t fact);
lucid_int lucid_os_clock(lucid_context *context, int64_t clock);
int64_t lucid_os_zone_offset(lucid_context *context, int64_t moment);
bool lucid_os_zone_is_summer(lucid_context *context, int64_t moment);
lucid_str *lucid_os_zone_name(lucid_context *context, int64_t moment);
int64_t lucid_os_zone_moment(lucid_context *context, int64_t reading, int64_t summer);
lucid_str *lucid_os_name(lucid_context *context);
bool lucid_os_is_big_endian(lucid_context *context);
void lucid_os_sleep(lucid_context *context, double seconds);
void lucid_os_reserve_stack(lucid_context *context, int64_t depth);

#endif
