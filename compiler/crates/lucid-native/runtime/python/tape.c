/* ---- tape.c: how values pass between Python and a program's own code ----
 *
 * Python's objects are written to a tape of words while the GIL is held, and generated code builds its values from that
 * without it; results go back over a second tape. So generated code never holds a Python object, and may be abandoned
 * at any point. Both tapes spell a value alike, and an argument that has not changed is told by comparing them.
 *
 * | Value               | Words                                                                 |
 * | int, bool           | `n << 1`; or 1, or 3 if it is negative, and its magnitude as hex text |
 * | float               | its bits                                                              |
 * | complex             | two floats                                                            |
 * | str, bytes          | the size, and the bytes with 1 to 8 NULs after them                   |
 * | list, set, dict     | the count, and each element or key and value                          |
 * | a buffer of numbers | minus 1, minus the position of its argument                           |
 * | record, object      | each field                                                            |
 * | union               | the position of the alternative, and its value                        |
 */

enum { POSITIVE_BIG = 1, NEGATIVE_BIG = 3 };

typedef struct {
    /* Borrowed, or null if it was left out. */
    PyObject *value;
    /* Where it lies on the first tape, and where what it has become starts on the second, or -1. */
    int64_t start, end, change;
    bool has_view;
    number_view view;
} argument_slot;

/* One call's. */
typedef struct tapes {
    struct tapes *next;
    system_text given, returned;
    int64_t position;
    /* The buffer that numbers come from or go to in place of a tape, and which of them is next. */
    number_view *view, *returning;
    int64_t view_position, view_count;
    argument_slot arguments[];
} tapes;

/* The shared module variables, once the module's statements have run. */
static message *shared_variables;

LUCID_INLINE tapes *tapes_of(lucid_context *context) { return context->host->tapes; }

/* This, and those that write, say whether there was memory. */
LUCID_NOINLINE static bool grow_by_word(system_text *tape, int64_t word) {
    enum { LEAST_TAPE = 1 << 12 };
    if (tape->bytes == NULL && (tape->bytes = malloc(LEAST_TAPE)) != NULL) tape->capacity = LEAST_TAPE;
    return add_bytes(tape, &word, 8) == 0;
}

LUCID_INLINE bool write_word(system_text *tape, int64_t word) {
    if (!LUCID_LIKELY(tape->capacity - tape->size >= 8)) return grow_by_word(tape, word);
    store_word(tape->bytes + tape->size, word);
    tape->size += 8;
    return true;
}

/* These two give the place after what they have stored. A text takes up to 16 bytes more than its size. */
LUCID_INLINE unsigned char *store_next(unsigned char *place, int64_t word) {
    store_word(place, word);
    return place + 8;
}

LUCID_INLINE unsigned char *store_text(unsigned char *place, const void *bytes, int64_t size) {
    unsigned char *start = store_next(place, size), *end = store_next(start + (size & ~7), 0);
    if (size > 0) memcpy(start, bytes, (size_t)size);
    return end;
}

static bool write_text(system_text *tape, const void *bytes, int64_t size) {
    const int64_t zero = 0;
    if (!LUCID_LIKELY(tape->capacity - tape->size >= size + 16))
        return write_word(tape, size) && add_bytes(tape, bytes, size) == 0 && add_bytes(tape, &zero, 8 - size % 8) == 0;
    tape->size = store_text(tape->bytes + tape->size, bytes, size) - tape->bytes;
    return true;
}

LUCID_INLINE int64_t read_word(const system_text *tape, int64_t *position) {
    return load_word(tape->bytes + (*position += 8) - 8);
}

LUCID_INLINE const char *read_text(const system_text *tape, int64_t *position, int64_t *size) {
    *size = read_word(tape, position);
    const char *bytes = (const char *)tape->bytes + *position;
    *position += (*size & ~7) + 8;
    return bytes;
}

LUCID_INLINE bool is_in_view(const tapes *call) { return call->view_position < call->view_count; }

static void enter_view(tapes *call, number_view *view, int64_t count) {
    call->view = view;
    call->view_position = 0;
    call->view_count = count;
}

int64_t lucid_tape_take_choice(lucid_context *context) {
    return read_word(&tapes_of(context)->given, &tapes_of(context)->position);
}

int64_t lucid_tape_take_count(lucid_context *context) {
    tapes *call = tapes_of(context);
    int64_t count = lucid_tape_take_choice(context);
    if (count >= 0) return count;
    number_view *view = &call->arguments[-1 - count].view;
    enter_view(call, view, view->count);
    return view->count;
}

lucid_str *lucid_tape_take_str(lucid_context *context) {
    int64_t size;
    const char *bytes = read_text(&tapes_of(context)->given, &tapes_of(context)->position, &size);
    return str_from_utf8(context, bytes, size);
}

lucid_str *lucid_tape_take_bytes(lucid_context *context) {
    int64_t size;
    const char *bytes = read_text(&tapes_of(context)->given, &tapes_of(context)->position, &size);
    return make_bytes(context, bytes, size);
}

LUCID_NOINLINE static lucid_int take_big(lucid_context *context, bool is_negative) {
    lucid_str *digits = lucid_tape_take_str(context);
    lucid_int magnitude = lucid_int_from_digits(context, digits, 16);
    release_str(context, digits);
    if (!is_negative) return magnitude;
    lucid_int negated = lucid_int_neg(context, magnitude);
    if (is_big(magnitude) && --as_big(magnitude)->header.count == 0) lucid_int_free(context, magnitude);
    return negated;
}

LUCID_NOINLINE static lucid_int take_from_view(lucid_context *context, tapes *call) {
    int64_t word = word_in_view(call->view, call->view_position++);
    return is_past_signed(call->view, word) ? lucid_int_from_unsigned(context, word)
                                            : lucid_int_from_word(context, word);
}

lucid_int lucid_tape_take_int(lucid_context *context) {
    tapes *call = tapes_of(context);
    if (is_in_view(call)) return take_from_view(context, call);
    int64_t word = read_word(&call->given, &call->position);
    return is_big(word) ? take_big(context, word == NEGATIVE_BIG) : word;
}

double lucid_tape_take_float(lucid_context *context) {
    tapes *call = tapes_of(context);
    if (is_in_view(call)) return float_in_view(call->view, call->view_position++);
    return as_double((uint64_t)read_word(&call->given, &call->position));
}

void lucid_tape_put_choice(lucid_context *context, int64_t choice) {
    if (!write_word(&tapes_of(context)->returned, choice)) lucid_out_of_memory(context);
}

void lucid_tape_put_count(lucid_context *context, int64_t count) {
    tapes *call = tapes_of(context);
    if (call->returning == NULL) {
        lucid_tape_put_choice(context, count);
        return;
    }
    if (count != call->returning->count) call->returning->problem = VIEW_CANNOT_RESIZE;
    enter_view(call, call->returning, count);
}

void lucid_tape_put_bytes(lucid_context *context, lucid_str *data) {
    if (!write_text(&tapes_of(context)->returned, bytes_of(data), data->size)) lucid_out_of_memory(context);
}

void lucid_tape_put_str(lucid_context *context, lucid_str *text) { lucid_tape_put_bytes(context, text); }

LUCID_NOINLINE static void put_big(lucid_context *context, lucid_int big) {
    int64_t sign_size = as_big(big)->size < 0;
    lucid_tape_put_choice(context, sign_size ? NEGATIVE_BIG : POSITIVE_BIG);
    lucid_str *digits = lucid_int_to_str(context, big, 16);
    if (!write_text(&tapes_of(context)->returned, bytes_of(digits) + sign_size, digits->size - sign_size))
        lucid_out_of_memory(context);
    release_str(context, digits);
}

LUCID_NOINLINE static void return_int(lucid_context *context, number_view *view, int64_t index, lucid_int a) {
    int64_t word = lucid_int_low_word(context, a), limb_count = is_big(a) ? as_big(a)->size : 0;
    if (limb_count == 0 || limb_count == 1 || (limb_count == -1 && word < 0)) {
        return_word(view, index, word, limb_count == 1 && word < 0);
    } else {
        may_write(view, false);
    }
}

void lucid_tape_put_int(lucid_context *context, lucid_int a) {
    tapes *call = tapes_of(context);
    if (is_in_view(call)) {
        int64_t index = call->view_position++;
        if (call->view->problem == VIEW_IS_FINE) return_int(context, call->view, index, a);
    } else if (is_big(a)) {
        put_big(context, a);
    } else {
        lucid_tape_put_choice(context, a);
    }
}

void lucid_tape_put_float(lucid_context *context, double x) {
    tapes *call = tapes_of(context);
    if (is_in_view(call)) {
        int64_t index = call->view_position++;
        if (call->view->problem == VIEW_IS_FINE) return_float(call->view, index, x);
    } else {
        lucid_tape_put_choice(context, load_word(&x));
    }
}

void lucid_tape_put_argument(lucid_context *context, int64_t position) {
    tapes *call = tapes_of(context);
    argument_slot *argument = &call->arguments[position];
    argument->change = call->returned.size;
    call->returning = argument->has_view ? &argument->view : NULL;
}

void lucid_tape_share(lucid_context *context, lucid_object *variables) { shared_variables = pack(context, variables); }
