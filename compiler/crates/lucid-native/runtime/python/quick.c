/* ---- quick.c: a call that passes only small scalars, in order ----
 *
 * The cost of a call shows most there, and there is nothing to bind or copy back. The tape is written in place, and
 * never grown. Whatever does not fit is left to `call_with_anything`, which also finds the words for a mistake. */

/* What all the parameters can take on a tape, apart from the bytes of their texts. */
enum { ROOM_FOR_SCALARS = 8 + 24 * MOST_SCALARS };

/* Gives the place after it, or null. */
static unsigned char *store_short_text(const system_text *tape, unsigned char *place, PyObject *value) {
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(value, &size);
    if (bytes == NULL) PyErr_Clear();
    if (bytes == NULL || size > tape->capacity - (place - tape->bytes) - ROOM_FOR_SCALARS) return NULL;
    return store_text(place, bytes, size);
}

/* Says whether each was exactly of its parameter's class, and small. It runs no Python unless it fails. */
LUCID_INLINE bool store_scalars(system_text *tape, uint64_t recipe, PyObject *const *values, Py_ssize_t count) {
    unsigned char *place = tape->bytes + 8;
    for (PyObject *const *end = values + count; values < end; values++, recipe >>= RECIPE_BITS) {
        PyObject *value = *values;
        if (!LUCID_LIKELY((recipe & MAY_BE_LEFT_OUT) == 0)) place = store_next(place, true);
        if (LUCID_LIKELY((recipe & SCALAR_MASK) == TAKES_INT && value->type == &PyLong_Type)) {
            int overflow;
            int64_t word = PyLong_AsLongLongAndOverflow(value, &overflow);
            if (overflow != 0 || !is_small(word)) return false;
            place = store_next(place, tag(word));
        } else if ((recipe & SCALAR_MASK) == TAKES_FLOAT && value->type == &PyFloat_Type) {
            double x = PyFloat_AsDouble(value);
            place = store_next(place, load_word(&x));
        } else if ((recipe & SCALAR_MASK) == TAKES_STR && value->type == &PyUnicode_Type) {
            if ((place = store_short_text(tape, place, value)) == NULL) return false;
        } else if ((recipe & SCALAR_MASK) == TAKES_BOOL && value->type == &PyBool_Type) {
            place = store_next(place, tag(value == &_Py_TrueStruct));
        } else {
            return false;
        }
    }
    for (; recipe != 0; recipe >>= RECIPE_BITS) place = store_next(place, false);
    return true;
}

/* Gives how many arguments there are, if the keywords name the next parameters in order; or else -1. */
LUCID_NOINLINE static Py_ssize_t count_in_order(const exported_function *function, Py_ssize_t count,
                                                PyObject *keywords) {
    Py_ssize_t total = count + PyTuple_Size(keywords);
    if (count < function->unnamed_count || total > function->scalar_count) return -1;
    for (Py_ssize_t position = count; position < total; position++) {
        if (PyTuple_GetItem(keywords, position - count) != parameter_name(function, position)) return -1;
    }
    return total;
}

PyObject *lucid_python_call(PyObject *const *values, Py_ssize_t count, PyObject *keywords, int number) {
    const exported_function *function = &plan.functions[number];
    Py_ssize_t total = LUCID_LIKELY(keywords == NULL) ? count : count_in_order(function, count, keywords);
    tapes *call = spare_tapes;
    if (total < function->required_count || total > function->scalar_count || call == NULL ||
        call->given.capacity < ROOM_FOR_SCALARS)
        return call_with_anything(function, values, count, keywords);
    store_word(call->given.bytes, number);
    if (!store_scalars(&call->given, function->recipe, values, total))
        return call_with_anything(function, values, count, keywords);
    spare_tapes = call->next;
    int status = run_function(call, function);
    PyObject *result =
        status == CALL_RETURNED ? decode_whole(&call->returned, function->result) : raise_for(status, call);
    keep_tapes(call);
    return result;
}
