/* ---- decode.c: from a tape to Python's objects. Each function gives null once it has raised. ---- */

typedef struct {
    const system_text *tape;
    int64_t position;
    /* Inside a key or a member of a set, a list becomes a tuple and a set a frozen one, since Python must hash them. */
    bool is_in_key;
    int depth;
} decoder;

static PyObject *decode(decoder *state, const crossing *type);

static PyObject *decode_text(decoder *state, PyObject *(*make)(const char *, Py_ssize_t)) {
    int64_t size;
    const char *bytes = read_text(state->tape, &state->position, &size);
    return make(bytes, size);
}

LUCID_NOINLINE static PyObject *decode_big(decoder *state, bool is_negative) {
    int64_t size;
    PyObject *magnitude = PyLong_FromString(read_text(state->tape, &state->position, &size), NULL, 16);
    if (magnitude == NULL || !is_negative) return magnitude;
    PyObject *negated = PyNumber_Negative(magnitude);
    Py_DecRef(magnitude);
    return negated;
}

static PyObject *decode_int(decoder *state) {
    int64_t word = read_word(state->tape, &state->position);
    return is_big(word) ? decode_big(state, word == NEGATIVE_BIG) : PyLong_FromLongLong(word >> 1);
}

static double read_float(decoder *state) { return as_double((uint64_t)read_word(state->tape, &state->position)); }

static PyObject *dropping(PyObject *unfinished) {
    Py_DecRef(unfinished);
    return NULL;
}

/* A record has a type for each item, and anything else one for all. */
static PyObject *decode_items(decoder *state, const crossing *type, bool is_tuple) {
    bool is_record = type->form == FORM_RECORD;
    int64_t count = is_record ? type->part_count : read_word(state->tape, &state->position);
    PyObject *items = is_tuple ? PyTuple_New(count) : PyList_New(count);
    for (int64_t index = 0; items != NULL && index < count; index++) {
        PyObject *item = decode(state, type->parts[is_record ? index : 0]);
        if (item == NULL) return dropping(items);
        (is_tuple ? PyTuple_SetItem : PyList_SetItem)(items, index, item);
    }
    return items;
}

static PyObject *decode_set(decoder *state, const crossing *type) {
    bool was_in_key = state->is_in_key;
    state->is_in_key = true;
    PyObject *items = decode_items(state, type, true);
    state->is_in_key = was_in_key;
    PyObject *set = items == NULL ? NULL : (was_in_key ? PyFrozenSet_New : PySet_New)(items);
    Py_DecRef(items);
    return set;
}

static PyObject *decode_dict(decoder *state, const crossing *type) {
    bool was_in_key = state->is_in_key;
    PyObject *dict = PyDict_New();
    for (int64_t left = read_word(state->tape, &state->position); dict != NULL && left > 0; left--) {
        state->is_in_key = true;
        PyObject *key = decode(state, type->parts[0]);
        state->is_in_key = was_in_key;
        PyObject *value = key == NULL ? NULL : decode(state, type->parts[1]);
        if (value == NULL || PyDict_SetItem(dict, key, value) != 0) dict = dropping(dict);
        Py_DecRef(key);
        Py_DecRef(value);
    }
    return dict;
}

static PyObject *decode_record(decoder *state, const crossing *type) {
    PyObject *fields = decode_items(state, type, true);
    PyObject *record = fields == NULL ? NULL : PyObject_CallFunctionObjArgs(type->make, type->class, fields, NULL);
    Py_DecRef(fields);
    return record;
}

/* No `__init__` runs, and even a frozen class takes its fields. */
static PyObject *decode_object(decoder *state, const crossing *type) {
    PyObject *object = PyObject_CallFunctionObjArgs(type->make, type->class, NULL);
    for (Py_ssize_t index = 0; object != NULL && index < type->part_count; index++) {
        PyObject *field = decode(state, type->parts[index]);
        if (field == NULL || PyObject_GenericSetAttr(object, PyTuple_GetItem(type->part_names, index), field) != 0)
            object = dropping(object);
        Py_DecRef(field);
    }
    return object;
}

static PyObject *decode_compound(decoder *state, const crossing *type) {
    if (!enter_level(&state->depth, " while copying a result")) return NULL;
    PyObject *value = type->form == FORM_LIST     ? decode_items(state, type, state->is_in_key)
                      : type->form == FORM_SET    ? decode_set(state, type)
                      : type->form == FORM_DICT   ? decode_dict(state, type)
                      : type->form == FORM_RECORD ? decode_record(state, type)
                                                  : decode_object(state, type);
    leave_level(&state->depth);
    return value;
}

static PyObject *decode(decoder *state, const crossing *type) {
    switch (type->form) {
    case FORM_NONE:
        Py_IncRef(&_Py_NoneStruct);
        return &_Py_NoneStruct;
    case FORM_BOOL:
        return PyBool_FromLong(read_word(state->tape, &state->position) != 0);
    case FORM_INT:
        return decode_int(state);
    case FORM_FLOAT:
        return PyFloat_FromDouble(read_float(state));
    case FORM_COMPLEX: {
        double real = read_float(state);
        return PyComplex_FromDoubles(real, read_float(state));
    }
    case FORM_STR:
        return decode_text(state, PyUnicode_FromStringAndSize);
    case FORM_BYTES:
        return decode_text(state, PyBytes_FromStringAndSize);
    case FORM_BYTEARRAY:
        return decode_text(state, PyByteArray_FromStringAndSize);
    case FORM_LITERALS:
        return decode(state, type->parts[0]);
    case FORM_CHOICE:
        return decode(state, type->parts[read_word(state->tape, &state->position)]);
    default:
        return decode_compound(state, type);
    }
}

/* A result that is one word needs no decoder. */
LUCID_INLINE PyObject *decode_whole(const system_text *tape, const crossing *type) {
    if (type->form == FORM_INT && !is_big(load_word(tape->bytes)))
        return PyLong_FromLongLong(load_word(tape->bytes) >> 1);
    if (type->form == FORM_FLOAT) return PyFloat_FromDouble(as_double((uint64_t)load_word(tape->bytes)));
    decoder state = {.tape = tape};
    return decode(&state, type);
}

/* Always gives null. The tape has the error's class and any fields, then its text, calls, number and file. */
static PyObject *raise_from_tape(const system_text *tape) {
    decoder state = {.tape = tape};
    int64_t class = read_word(tape, &state.position);
    Py_ssize_t fields = PyLong_AsSsize_t(PyTuple_GetItem(plan.errors, class));
    const crossing nothing = {.form = FORM_NONE}, text = {.form = FORM_STR}, number = {.form = FORM_INT};
    const crossing *parts[] = {fields < 0 ? &nothing : &plan.types[fields], &text, &text, &number, &text};
    const crossing all = {.form = FORM_RECORD, .part_count = sizeof parts / sizeof *parts, .parts = parts};
    PyObject *error =
        ask_support("error", _Py_BuildValue_SizeT("(nN)", (Py_ssize_t)class, decode_items(&state, &all, true)));
    if (error != NULL) PyErr_SetObject(error->type, error);
    return dropping(error);
}
