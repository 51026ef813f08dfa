/* ---- encode.c: from Python's objects to a tape ----
 *
 * A union takes the first alternative that fits exactly, and only then one that fits loosely, as an `int` does a
 * `float` or a tuple a list. A value that fits nothing is gone over again to find out why. */

typedef enum { FITS, DOES_NOT_FIT, HAS_RAISED } verdict;

/* As `refuse_argument` in support.py numbers them. */
typedef enum { WRONG_TYPE, OUT_OF_RANGE, WRONG_VALUE, LONE_SURROGATE, MISSING_FIELD } complaint_kind;

typedef struct {
    system_text *tape;
    bool is_exact, explains;
    int depth;
    /* The argument, while the value at hand is all of it, and its position. */
    argument_slot *whole;
    int64_t position;
    /* If it explains: a list of the kind, the type, the value, and then the way to that value from the inside out. */
    PyObject *complaint;
    complaint_kind kind;
} encoder;

static verdict encode(encoder *state, const crossing *type, PyObject *value);

LUCID_NOINLINE static verdict complain(encoder *state, complaint_kind kind, const crossing *type, PyObject *value) {
    if (!state->explains) return DOES_NOT_FIT;
    state->kind = kind;
    Py_DecRef(state->complaint);
    state->complaint = _Py_BuildValue_SizeT("[iOO]", (int)kind, type->name, value);
    return state->complaint == NULL ? HAS_RAISED : DOES_NOT_FIT;
}

/* Turns what Python has just raised into a complaint, if it is of this class. */
static verdict complain_of(PyObject *class, encoder *state, complaint_kind kind, const crossing *type,
                           PyObject *value) {
    if (!PyErr_ExceptionMatches(class)) return HAS_RAISED;
    PyErr_Clear();
    return complain(state, kind, type, value);
}

/* It takes over `step`, which is null if making it failed. */
static verdict note_step(encoder *state, PyObject *step) {
    bool is_noted = step != NULL && PyList_Append(state->complaint, step) == 0;
    Py_DecRef(step);
    return is_noted ? DOES_NOT_FIT : HAS_RAISED;
}

LUCID_INLINE verdict written(bool had_memory) {
    if (LUCID_LIKELY(had_memory)) return FITS;
    PyErr_NoMemory();
    return HAS_RAISED;
}

static bool is_a(PyObject *value, PyObject *class) {
    return value->type == class || PyType_IsSubtype(value->type, class);
}
static bool has_flag(PyObject *value, unsigned long flag) { return (PyType_GetFlags(value->type) & flag) != 0; }
LUCID_INLINE bool is_small(int64_t word) { return word >= -LUCID_SMALL_LIMIT && word < LUCID_SMALL_LIMIT; }

LUCID_NOINLINE static verdict encode_big(encoder *state, PyObject *value) {
    Py_ssize_t size;
    PyObject *text = PyNumber_ToBase(value, 16);
    const char *digits = text == NULL ? NULL : PyUnicode_AsUTF8AndSize(text, &size);
    verdict outcome = HAS_RAISED;
    if (digits != NULL) {
        int64_t prefix = *digits == '-' ? 3 : 2;
        outcome = written(write_word(state->tape, *digits == '-' ? NEGATIVE_BIG : POSITIVE_BIG) &&
                          write_text(state->tape, digits + prefix, size - prefix));
    }
    Py_DecRef(text);
    return outcome;
}

static verdict encode_int(encoder *state, const crossing *type, PyObject *value) {
    int overflow;
    int64_t word = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (type->bits != 0) {
        bool is_huge = overflow > 0;
        if (is_huge && PyLong_AsUnsignedLongLong(value) == UINT64_MAX && PyErr_Occurred() != NULL)
            return complain_of(PyExc_OverflowError, state, OUT_OF_RANGE, type, value);
        if (overflow < 0 || !fits_machine(word, is_huge, type->bits, type->is_signed))
            return complain(state, OUT_OF_RANGE, type, value);
    }
    return overflow == 0 && is_small(word) ? written(write_word(state->tape, tag(word))) : encode_big(state, value);
}

/* What has `__index__`, such as NumPy's integers, is an int. A `bool` is no number. */
static verdict encode_index(encoder *state, const crossing *type, PyObject *value) {
    if (state->is_exact || value->type == &PyBool_Type || !PyIndex_Check(value))
        return complain(state, WRONG_TYPE, type, value);
    PyObject *number = PyNumber_Index(value);
    if (number == NULL) return complain_of(PyExc_TypeError, state, WRONG_TYPE, type, value);
    verdict outcome = encode_int(state, type, number);
    Py_DecRef(number);
    return outcome;
}

static verdict encode_bool(encoder *state, const crossing *type, PyObject *value) {
    int truth = value->type == &PyBool_Type ? value == &_Py_TrueStruct : truth_in_buffer(value);
    return truth < 0 ? complain(state, WRONG_TYPE, type, value) : written(write_word(state->tape, tag(truth)));
}

static verdict encode_float(encoder *state, const crossing *type, PyObject *value) {
    if (value->type != &PyFloat_Type && (state->is_exact || value->type == &PyBool_Type))
        return complain(state, WRONG_TYPE, type, value);
    double x = PyFloat_AsDouble(value);
    if (x == -1.0 && PyErr_Occurred() != NULL) {
        return PyErr_ExceptionMatches(PyExc_OverflowError)
                   ? complain_of(PyExc_OverflowError, state, OUT_OF_RANGE, type, value)
                   : complain_of(PyExc_TypeError, state, WRONG_TYPE, type, value);
    }
    if (type->bits == 32) x = (float)x;
    return written(write_word(state->tape, load_word(&x)));
}

/* Loosely, what fits a `float` is a real part. */
static verdict encode_complex(encoder *state, const crossing *type, PyObject *value) {
    if (!is_a(value, &PyComplex_Type)) {
        verdict outcome = state->is_exact ? complain(state, WRONG_TYPE, type, value) : encode_float(state, type, value);
        return outcome == FITS ? written(write_word(state->tape, 0)) : outcome;
    }
    double real = PyComplex_RealAsDouble(value), imaginary = PyComplex_ImagAsDouble(value);
    return written(write_word(state->tape, load_word(&real)) && write_word(state->tape, load_word(&imaginary)));
}

static verdict encode_str(encoder *state, const crossing *type, PyObject *value) {
    if (!is_a(value, &PyUnicode_Type)) return complain(state, WRONG_TYPE, type, value);
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(value, &size);
    if (bytes == NULL) return complain_of(PyExc_UnicodeEncodeError, state, LONE_SURROGATE, type, value);
    return written(write_text(state->tape, bytes, size));
}

static verdict encode_bytes(encoder *state, const crossing *type, PyObject *value) {
    PyObject *class = type->form == FORM_BYTES ? &PyBytes_Type : &PyByteArray_Type;
    if (state->is_exact ? value->type != class : !PyObject_CheckBuffer(value))
        return complain(state, WRONG_TYPE, type, value);
    char *bytes;
    Py_ssize_t size;
    PyObject *data = PyBytes_FromObject(value);
    if (data == NULL) return HAS_RAISED;
    PyBytes_AsStringAndSize(data, &bytes, &size);
    verdict outcome = written(write_text(state->tape, bytes, size));
    Py_DecRef(data);
    return outcome;
}

static verdict encode_literal(encoder *state, const crossing *type, PyObject *value) {
    verdict outcome = encode(state, type->parts[0], value);
    if (outcome != FITS) return outcome == HAS_RAISED ? outcome : complain(state, WRONG_TYPE, type, value);
    int is_among = PySequence_Contains(type->class, value);
    return is_among < 0 ? HAS_RAISED : is_among ? FITS : complain(state, WRONG_VALUE, type, value);
}

static bool view_fits(const encoder *state, const number_view *view, const crossing *element) {
    if (element->form == FORM_BOOL || view->kind == TRUTH_VALUES)
        return element->form == FORM_BOOL && view->kind == TRUTH_VALUES;
    if (element->form == FORM_FLOAT) return view->kind == FLOAT_NUMBERS || !state->is_exact;
    if (view->kind == FLOAT_NUMBERS) return false;
    bool is_same = element->bits == 8 * view->buffer.item_size && element->is_signed == (view->kind == SIGNED_NUMBERS);
    for (int64_t index = 0; element->bits != 0 && !is_same && index < view->count; index++) {
        int64_t word = word_in_view(view, index);
        if (!fits_machine(word, is_past_signed(view, word), element->bits, element->is_signed)) return false;
    }
    return true;
}

/* Says whether the value is a buffer of such elements, which an argument then keeps, and anything else is copied from.
 */
static bool encode_view(encoder *state, argument_slot *whole, const crossing *element, PyObject *value,
                        verdict *outcome) {
    number_view own, *view = whole == NULL ? &own : &whole->view;
    if (element->form < FORM_BOOL || element->form > FORM_FLOAT || !open_view(view, value)) return false;
    bool fits = view_fits(state, view, element), is_whole = fits && whole != NULL;
    view->is_rounded = element->form == FORM_FLOAT && element->bits == 32;
    if (fits) *outcome = written(write_word(state->tape, is_whole ? -1 - state->position : view->count));
    if (is_whole) return whole->has_view = true;
    for (int64_t index = 0; fits && *outcome == FITS && index < view->count; index++) {
        if (element->form == FORM_FLOAT) {
            double x = view->is_rounded ? (float)float_in_view(view, index) : float_in_view(view, index);
            *outcome = written(write_word(state->tape, load_word(&x)));
            continue;
        }
        int64_t word = word_in_view(view, index);
        if (is_small(word) && !is_past_signed(view, word)) {
            *outcome = written(write_word(state->tape, tag(word)));
        } else {
            PyObject *item = PySequence_GetItem(value, index);
            *outcome = item == NULL ? HAS_RAISED : encode_big(state, item);
            Py_DecRef(item);
        }
    }
    PyBuffer_Release(&view->buffer);
    return fits;
}

static verdict encode_entry(encoder *state, const crossing *type, PyObject *dict, PyObject *key) {
    verdict outcome = encode(state, type->parts[0], key);
    if (outcome == DOES_NOT_FIT && state->explains) return note_step(state, _Py_BuildValue_SizeT("()"));
    if (outcome != FITS) return outcome;
    PyObject *value = PyObject_GetItem(dict, key);
    outcome = value == NULL ? HAS_RAISED : encode(state, type->parts[1], value);
    Py_DecRef(value);
    return outcome == DOES_NOT_FIT && state->explains ? note_step(state, _Py_BuildValue_SizeT("(O)", key)) : outcome;
}

/* Converting an element may run Python code that changes the container, so the count is known only at the end. */
static verdict encode_elements(encoder *state, const crossing *type, PyObject *value) {
    PyObject *iterator = PyObject_GetIter(value), *item;
    if (iterator == NULL) return complain_of(PyExc_TypeError, state, WRONG_TYPE, type, value);
    int64_t start = state->tape->size, count = 0;
    verdict outcome = written(write_word(state->tape, 0));
    for (; outcome == FITS && (item = PyIter_Next(iterator)) != NULL; count++) {
        bool is_entry = type->form == FORM_DICT;
        outcome = is_entry ? encode_entry(state, type, value, item) : encode(state, type->parts[0], item);
        if (outcome == DOES_NOT_FIT && state->explains && !is_entry) {
            outcome = note_step(state, _Py_BuildValue_SizeT(type->form == FORM_LIST ? "(n)" : "()", (Py_ssize_t)count));
        }
        Py_DecRef(item);
    }
    Py_DecRef(iterator);
    if (outcome == FITS) store_word(state->tape->bytes + start, count);
    return PyErr_Occurred() != NULL ? HAS_RAISED : outcome;
}

static bool is_container_for(const encoder *state, const crossing *type, PyObject *value) {
    if (type->form == FORM_DICT) return has_flag(value, Py_TPFLAGS_DICT_SUBCLASS);
    if (type->form == FORM_SET) return is_a(value, &PySet_Type) || is_a(value, &PyFrozenSet_Type);
    if (state->is_exact) return value->type == &PyList_Type;
    return PySequence_Check(value) && !has_flag(value, Py_TPFLAGS_UNICODE_SUBCLASS);
}

/* A program's own class of the same name serves too, so that it need not change where it makes its objects. */
static bool is_instance_for(const encoder *state, const crossing *type, PyObject *value) {
    if (state->is_exact || type->form == FORM_RECORD) return !state->is_exact || value->type == type->class;
    if (is_a(value, type->class)) return true;
    PyObject *own = PyType_GetName(value->type), *wanted = PyType_GetName(type->class);
    bool is_namesake = own != NULL && wanted != NULL && PyUnicode_Compare(own, wanted) == 0;
    Py_DecRef(own);
    Py_DecRef(wanted);
    return is_namesake;
}

static verdict encode_fields(encoder *state, const crossing *type, PyObject *value) {
    bool is_record = type->form == FORM_RECORD, is_keyed = is_record && has_flag(value, Py_TPFLAGS_DICT_SUBCLASS);
    bool is_positional = is_record && (value->type == &PyTuple_Type || value->type == &PyList_Type);
    if (!is_instance_for(state, type, value)) return complain(state, WRONG_TYPE, type, value);
    if (is_positional && PySequence_Size(value) != type->part_count) return complain(state, WRONG_VALUE, type, value);
    verdict outcome = FITS;
    for (Py_ssize_t index = 0; outcome == FITS && index < type->part_count; index++) {
        PyObject *name = PyTuple_GetItem(type->part_names, index);
        PyObject *field = is_positional ? PySequence_GetItem(value, index)
                          : is_keyed    ? PyObject_GetItem(value, name)
                                        : PyObject_GetAttr(value, name);
        if (field == NULL && is_record && !is_keyed)
            return complain_of(PyExc_AttributeError, state, WRONG_TYPE, type, value);
        outcome = field != NULL ? encode(state, type->parts[index], field)
                                : complain_of(is_keyed ? PyExc_KeyError : PyExc_AttributeError, state, MISSING_FIELD,
                                              type->parts[index], value);
        Py_DecRef(field);
        if (outcome == DOES_NOT_FIT && state->explains) outcome = note_step(state, _Py_BuildValue_SizeT("O", name));
    }
    return outcome;
}

/* Of the alternatives' complaints it keeps the one that went deepest. */
static verdict encode_alternatives(encoder *state, argument_slot *whole, const crossing *type, PyObject *value) {
    int64_t start = state->tape->size;
    PyObject *deepest = NULL;
    complaint_kind kind = WRONG_TYPE;
    verdict outcome = DOES_NOT_FIT;
    for (Py_ssize_t index = 0; outcome == DOES_NOT_FIT && index < type->part_count; index++) {
        state->tape->size = start;
        state->whole = whole;
        outcome = write_word(state->tape, index) ? encode(state, type->parts[index], value) : written(false);
        if (outcome != DOES_NOT_FIT || !state->explains) continue;
        if (state->kind != WRONG_TYPE) kind = state->kind;
        if (PyList_Size(state->complaint) > (deepest == NULL ? 3 : PyList_Size(deepest))) {
            Py_DecRef(deepest);
            deepest = state->complaint;
            state->complaint = NULL;
        }
    }
    if (outcome != DOES_NOT_FIT) {
        Py_DecRef(deepest);
        return outcome;
    }
    state->tape->size = start;
    if (deepest == NULL) return complain(state, kind, type, value);
    Py_DecRef(state->complaint);
    state->complaint = deepest;
    return DOES_NOT_FIT;
}

static verdict encode_choice(encoder *state, argument_slot *whole, const crossing *type, PyObject *value) {
    bool was_exact = state->is_exact;
    state->is_exact = true;
    verdict outcome = encode_alternatives(state, whole, type, value);
    state->is_exact = was_exact;
    return outcome == DOES_NOT_FIT && !was_exact ? encode_alternatives(state, whole, type, value) : outcome;
}

static verdict encode_compound(encoder *state, const crossing *type, PyObject *value) {
    argument_slot *whole = state->whole;
    verdict outcome = FITS;
    state->whole = NULL;
    if (type->form == FORM_CHOICE) return encode_choice(state, whole, type, value);
    if (type->form == FORM_LIST && encode_view(state, whole, type->parts[0], value, &outcome)) return outcome;
    if (type->form < FORM_RECORD && !is_container_for(state, type, value))
        return complain(state, WRONG_TYPE, type, value);
    if (!enter_level(&state->depth, " while copying an argument")) return HAS_RAISED;
    outcome = type->form < FORM_RECORD ? encode_elements(state, type, value) : encode_fields(state, type, value);
    leave_level(&state->depth);
    return outcome;
}

static verdict encode(encoder *state, const crossing *type, PyObject *value) {
    switch (type->form) {
    case FORM_NONE:
        return value == &_Py_NoneStruct ? FITS : complain(state, WRONG_TYPE, type, value);
    case FORM_BOOL:
        return encode_bool(state, type, value);
    case FORM_INT:
        return value->type == &PyLong_Type ? encode_int(state, type, value) : encode_index(state, type, value);
    case FORM_FLOAT:
        return encode_float(state, type, value);
    case FORM_COMPLEX:
        return encode_complex(state, type, value);
    case FORM_STR:
        return encode_str(state, type, value);
    case FORM_BYTES:
    case FORM_BYTEARRAY:
        return encode_bytes(state, type, value);
    case FORM_LITERALS:
        return encode_literal(state, type, value);
    default:
        return encode_compound(state, type, value);
    }
}
