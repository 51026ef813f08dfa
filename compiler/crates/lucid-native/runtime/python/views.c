/* ---- views.c: the numbers in a Python buffer, such as a NumPy array, read and written where they lie ---- */

typedef enum { SIGNED_NUMBERS, UNSIGNED_NUMBERS, FLOAT_NUMBERS, TRUTH_VALUES } number_kind;

/* Why a list could not be copied back, as `refuse_change` in support.py numbers it. */
typedef enum { VIEW_IS_FINE, VIEW_IS_READ_ONLY, VIEW_CANNOT_RESIZE, VIEW_IS_TOO_NARROW } view_problem;

typedef struct {
    Py_buffer buffer;
    number_kind kind;
    int64_t count, stride;
    /* The list holds `float32`, so its elements differ from the buffer's without having been changed. */
    bool is_rounded;
    view_problem problem;
} number_view;

static bool open_buffer(Py_buffer *buffer, PyObject *object) {
    if (!PyObject_CheckBuffer(object)) return false;
    if (PyObject_GetBuffer(object, buffer, PyBUF_RECORDS_RO) == 0) return true;
    PyErr_Clear();
    return false;
}

/* Says whether the object is one row of numbers in this machine's byte order. If so, the caller releases the buffer. */
static bool open_view(number_view *view, PyObject *object) {
    Py_buffer *buffer = &view->buffer;
    if (!open_buffer(buffer, object)) return false;
    const char *format = buffer->format == NULL ? "B" : buffer->format;
    if (*format == '@' || *format == '=' || *format == (is_big_endian() ? '>' : '<')) format++;
    if (buffer->dimensions != 1 || strlen(format) != 1 || strchr("bhilqnBHILQNfd?", *format) == NULL) {
        PyBuffer_Release(buffer);
        return false;
    }
    view->kind = *format == '?'                  ? TRUTH_VALUES
                 : strchr("fd", *format) != NULL ? FLOAT_NUMBERS
                 : *format >= 'a'                ? SIGNED_NUMBERS
                                                 : UNSIGNED_NUMBERS;
    view->count = buffer->size / buffer->item_size;
    view->stride = buffer->strides == NULL ? buffer->item_size : buffer->strides[0];
    view->is_rounded = false;
    view->problem = VIEW_IS_FINE;
    return true;
}

/* NumPy's `bool` is no subclass of Python's, but a buffer of one truth value. Gives that, or -1 for anything else. */
static int truth_in_buffer(PyObject *object) {
    Py_buffer buffer;
    if (!open_buffer(&buffer, object)) return -1;
    bool is_truth = buffer.dimensions == 0 && buffer.format != NULL && strcmp(buffer.format, "?") == 0;
    int truth = is_truth ? *(unsigned char *)buffer.start != 0 : -1;
    PyBuffer_Release(&buffer);
    return truth;
}

LUCID_INLINE unsigned char *number_place(const number_view *view, int64_t index) {
    return (unsigned char *)view->buffer.start + index * view->stride;
}

/* Extended by its own sign. */
LUCID_INLINE int64_t word_in_view(const number_view *view, int64_t index) {
    const unsigned char *place = number_place(view, index);
    size_t size = (size_t)view->buffer.item_size;
    if (size == 8) return load_word(place);
    uint64_t word = 0, sign = view->kind == SIGNED_NUMBERS ? UINT64_C(1) << (8 * size - 1) : 0;
    for (size_t at = 0; at < size; at++) word |= (uint64_t)place[is_big_endian() ? size - 1 - at : at] << 8 * at;
    return (int64_t)((word ^ sign) - sign);
}

/* Whether the word stands for a number of 2**63 or more. */
LUCID_INLINE bool is_past_signed(const number_view *view, int64_t word) {
    return word < 0 && view->kind == UNSIGNED_NUMBERS;
}

LUCID_INLINE double float_in_view(const number_view *view, int64_t index) {
    if (view->kind != FLOAT_NUMBERS) {
        int64_t word = word_in_view(view, index);
        return is_past_signed(view, word) ? (double)(uint64_t)word : (double)word;
    }
    if (view->buffer.item_size == 8) return as_double((uint64_t)load_word(number_place(view, index)));
    float single;
    memcpy(&single, number_place(view, index), sizeof single);
    return single;
}

/* `is_huge` says that the word stands for a number of 2**63 or more. */
static bool fits_machine(int64_t word, bool is_huge, int64_t bits, bool is_signed) {
    if (is_huge) return bits == 64 && !is_signed;
    if (!is_signed) return word >= 0 && (bits == 64 || word >> bits == 0);
    return word >> (bits - 1) == 0 || word >> (bits - 1) == -1;
}

static bool may_write(number_view *view, bool fits) {
    if (view->buffer.is_read_only || !fits)
        view->problem = view->buffer.is_read_only ? VIEW_IS_READ_ONLY : VIEW_IS_TOO_NARROW;
    return view->problem == VIEW_IS_FINE;
}

/* These two write only what has changed, so a buffer that is only read may be read-only. */
static void return_word(number_view *view, int64_t index, int64_t word, bool is_huge) {
    size_t size = (size_t)view->buffer.item_size;
    if (word == word_in_view(view, index) && is_huge == is_past_signed(view, word)) return;
    if (!may_write(view, fits_machine(word, is_huge, 8 * (int64_t)size, view->kind == SIGNED_NUMBERS))) return;
    memcpy(number_place(view, index), (unsigned char *)&word + (is_big_endian() ? 8 - size : 0), size);
}

static void return_float(number_view *view, int64_t index, double x) {
    double old = view->is_rounded ? (float)float_in_view(view, index) : float_in_view(view, index);
    if (load_word(&old) == load_word(&x)) return;
    if (view->kind != FLOAT_NUMBERS) {
        if (may_write(view, x == floor(x) && fabs(x) < 0x1p63)) return_word(view, index, (int64_t)x, false);
    } else if (may_write(view, true)) {
        float single = (float)x;
        size_t size = (size_t)view->buffer.item_size;
        memcpy(number_place(view, index), size == sizeof x ? (const void *)&x : &single, size);
    }
}
