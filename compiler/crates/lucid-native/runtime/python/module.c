/* ---- module.c: an extension module, and a call of one of its functions ----
 *
 * The GIL guards all that is static here, but for the home context, which has a lock. */

/* The functions of a module are told apart only by their addresses, so its own file has one of these for each. */
typedef PyObject *python_function(PyObject *module, PyObject *const *values, Py_ssize_t count, PyObject *keywords);

int main(int argc, char **argv);

/* Tapes that have grown past this are not kept for the next call. */
enum { LARGEST_KEPT_TAPE = 1 << 20 };

static tapes *spare_tapes;
static worker *spare_workers;
static struct {
    /* Null once a fatal error has left its heap in doubt. */
    worker *worker;
    void *lock;
    unsigned long owner;
} home;

static tapes *take_tapes(void) {
    tapes *call = spare_tapes;
    if (call == NULL) return calloc(1, sizeof *call + (size_t)plan.most_parameters * sizeof(argument_slot));
    spare_tapes = call->next;
    return call;
}

LUCID_INLINE void clear_tape(system_text *tape) {
    tape->size = 0;
    if (LUCID_LIKELY(tape->capacity <= LARGEST_KEPT_TAPE)) return;
    free(tape->bytes);
    *tape = (system_text){NULL, 0, 0};
}

/* This much is enough after a call that bound no argument and did not grow the first tape. */
LUCID_INLINE void keep_tapes(tapes *call) {
    clear_tape(&call->returned);
    call->position = 0;
    call->next = spare_tapes;
    spare_tapes = call;
}

LUCID_INLINE void leave_tapes(tapes *call, Py_ssize_t argument_count) {
    for (argument_slot *next = call->arguments; next < call->arguments + argument_count; next++) {
        if (next->has_view) PyBuffer_Release(&next->view.buffer);
        next->has_view = false;
        next->value = NULL;
    }
    clear_tape(&call->given);
    call->view_count = 0;
    call->returning = NULL;
    keep_tapes(call);
}

LUCID_INLINE PyObject *parameter_name(const exported_function *function, Py_ssize_t position) {
    return PyTuple_GetItem(function->parameters->part_names, position);
}

/* From here on, a function that gives false or null has raised. */

static bool refuse_call(const char *format, const exported_function *function, PyObject *name) {
    PyErr_Format(PyExc_TypeError, format, function->definition.name, name);
    return false;
}

LUCID_INLINE bool is_same_name(PyObject *given, PyObject *declared, bool is_interned) {
    return is_interned ? given == declared : PyUnicode_Compare(given, declared) == 0;
}

/* A keyword that is written in a call is interned, as the parameters' names are, so that is tried first. */
static bool bind_keyword(tapes *call, const exported_function *function, PyObject *name, PyObject *value,
                         bool is_interned) {
    for (Py_ssize_t position = 0; position < function->parameters->part_count; position++) {
        if (function->manners[position] == TAKES_THE_REST) continue;
        if (!is_same_name(name, parameter_name(function, position), is_interned)) continue;
        if (position < function->unnamed_count)
            return refuse_call("%s() takes argument %R only by position", function, name);
        if (call->arguments[position].value != NULL)
            return refuse_call("%s() got multiple values for argument %R", function, name);
        call->arguments[position].value = value;
        return true;
    }
    if (is_interned) return bind_keyword(call, function, name, value, false);
    return refuse_call("%s() got an unexpected keyword argument %R", function, name);
}

/* The caller releases `rest`. */
static bool bind(tapes *call, const exported_function *function, PyObject *const *values, Py_ssize_t count,
                 PyObject *keywords, PyObject **rest) {
    Py_ssize_t placed = smaller(count, function->positional_count);
    for (Py_ssize_t position = 0; position < placed; position++) call->arguments[position].value = values[position];
    if (function->has_rest) {
        if ((*rest = PyList_New(0)) == NULL) return false;
        for (; placed < count; placed++) {
            if (PyList_Append(*rest, values[placed]) != 0) return false;
        }
        call->arguments[function->positional_count].value = *rest;
    } else if (placed < count) {
        PyErr_Format(PyExc_TypeError, "%s() takes at most %zd positional argument%s (%zd given)",
                     function->definition.name, placed, placed == 1 ? "" : "s", count);
        return false;
    }
    for (Py_ssize_t index = 0; keywords != NULL && index < PyTuple_Size(keywords); index++) {
        if (!bind_keyword(call, function, PyTuple_GetItem(keywords, index), values[count + index], true)) return false;
    }
    return true;
}

LUCID_NOINLINE static bool refuse_argument(tapes *call, const exported_function *function, Py_ssize_t position) {
    encoder state = {.tape = &call->given, .explains = true};
    PyObject *name = parameter_name(function, position);
    verdict outcome = encode(&state, function->parameters->parts[position], call->arguments[position].value);
    if (outcome == FITS) refuse_call("%s() argument %R changed while it was being copied", function, name);
    if (outcome == DOES_NOT_FIT)
        ask_support("refuse_argument", _Py_BuildValue_SizeT("(sOO)", function->definition.name, name, state.complaint));
    Py_DecRef(state.complaint);
    return false;
}

static bool encode_arguments(tapes *call, const exported_function *function) {
    if (written(write_word(&call->given, function - plan.functions)) != FITS) return false;
    for (Py_ssize_t position = 0; position < function->parameters->part_count; position++) {
        argument_slot *argument = &call->arguments[position];
        argument->change = -1;
        if (function->manners[position] == HAS_DEFAULT) {
            if (written(write_word(&call->given, argument->value != NULL)) != FITS) return false;
            if (argument->value == NULL) continue;
        } else if (argument->value == NULL) {
            return refuse_call("%s() missing required argument %R", function, parameter_name(function, position));
        }
        encoder state = {.tape = &call->given, .whole = argument, .position = position};
        argument->start = call->given.size;
        verdict outcome = encode(&state, function->parameters->parts[position], argument->value);
        if (outcome != FITS) return outcome == DOES_NOT_FIT && refuse_argument(call, function, position);
        argument->end = call->given.size;
    }
    return true;
}

LUCID_INLINE int run_releasing(worker *chosen, tapes *call, bool releases_gil) {
    if (!releases_gil) return run_on(chosen, call);
    void *thread = PyEval_SaveThread();
    int status = run_on(chosen, call);
    PyEval_RestoreThread(thread);
    return status;
}

/* These two give what `run_on` does, or -1. */
LUCID_INLINE int run_on_spare(tapes *call, bool is_long) {
    worker *chosen = spare_workers != NULL ? spare_workers : new_worker();
    if (!has_memory(chosen)) return -1;
    spare_workers = chosen->next;
    int status = run_releasing(chosen, call, is_long);
    if (status > CALL_FAILED) {
        free_worker(chosen);
    } else {
        chosen->next = spare_workers;
        spare_workers = chosen;
    }
    return status;
}

/* A fatal error there leaves the variables as they were, and loses what only the abandoned calls held. */
LUCID_NOINLINE static int run_at_home(tapes *call, bool is_long) {
    unsigned long thread = PyThread_get_thread_ident();
    if (home.owner == thread) {
        PyErr_Format(PyExc_RuntimeError, "a function that uses module variables was called from within another");
        return -1;
    }
    if (!PyThread_acquire_lock(home.lock, false)) {
        void *state = PyEval_SaveThread();
        PyThread_acquire_lock(home.lock, true);
        PyEval_RestoreThread(state);
    }
    home.owner = thread;
    int status = home.worker == NULL ? -1 : run_releasing(home.worker, call, is_long);
    if (status < 0) PyErr_Format(PyExc_RuntimeError, "an earlier fatal error has lost the module's variables");
    if (status > CALL_FAILED && (home.worker->run.first.context == NULL || home.worker->run.first.heap.is_searching)) {
        free_worker(home.worker);
        home.worker = NULL;
    } else if (status > CALL_FAILED) {
        empty_stack(home.worker);
    }
    home.owner = 0;
    PyThread_release_lock(home.lock);
    return status;
}

/* A buffer's change is not there, since it has been written in place. */
static bool has_change_on_tape(const tapes *call, const argument_slot *argument) {
    int64_t size = argument->end - argument->start;
    if (argument->change < 0 || argument->value == NULL || argument->has_view) return false;
    if (size > call->returned.size - argument->change) return true;
    return size != 0 &&
           memcmp(call->given.bytes + argument->start, call->returned.bytes + argument->change, (size_t)size) != 0;
}

/* One object that is given twice arrives as two copies, and copying the second back would undo the first. */
static bool is_changed_once(const tapes *call, const exported_function *function, Py_ssize_t position) {
    const argument_slot *argument = &call->arguments[position];
    for (Py_ssize_t other = position + 1; other < function->parameters->part_count; other++) {
        if (call->arguments[other].value != argument->value || !has_change_on_tape(call, &call->arguments[other]))
            continue;
        PyErr_Format(PyExc_TypeError, "%s() changed arguments %R and %R, but they are one object",
                     function->definition.name, parameter_name(function, position), parameter_name(function, other));
        return false;
    }
    return true;
}

static bool copy_back(tapes *call, const exported_function *function, Py_ssize_t position) {
    argument_slot *argument = &call->arguments[position];
    const char *name = function->definition.name;
    PyObject *done;
    if (argument->has_view) {
        if (argument->view.problem == VIEW_IS_FINE) return true;
        done = ask_support("refuse_change", _Py_BuildValue_SizeT("(sOOi)", name, parameter_name(function, position),
                                                                 argument->value, (int)argument->view.problem));
    } else {
        if (!has_change_on_tape(call, argument)) return true;
        if (!is_changed_once(call, function, position)) return false;
        decoder state = {.tape = &call->returned, .position = argument->change};
        PyObject *changed = decode(&state, function->parameters->parts[position]);
        done = ask_support("copy_back", _Py_BuildValue_SizeT("(sOON)", name, parameter_name(function, position),
                                                             argument->value, changed));
    }
    Py_DecRef(done);
    return done != NULL;
}

LUCID_NOINLINE static PyObject *raise_for(int status, tapes *call) {
    if (status < 0) return NULL;
    if (status == CALL_RAISED) return raise_from_tape(&call->returned);
    if (status == CALL_FAILED) return PyErr_Format(PyExc_ImportError, "the module's statements met an error");
    if (status == LUCID_FATAL_STATUS + LUCID_OUT_OF_MEMORY) return PyErr_NoMemory();
    return PyErr_Format(PyExc_RecursionError, "maximum recursion depth exceeded");
}

static PyObject *conclude(int status, tapes *call, const exported_function *function) {
    if (status != CALL_RETURNED && status != CALL_RAISED) return raise_for(status, call);
    for (Py_ssize_t position = 0; position < function->parameters->part_count; position++) {
        const argument_slot *argument = &call->arguments[position];
        if (argument->change >= 0 && argument->value != NULL && !copy_back(call, function, position)) return NULL;
    }
    return status == CALL_RETURNED ? decode_whole(&call->returned, function->result) : raise_for(status, call);
}

LUCID_INLINE int run_function(tapes *call, const exported_function *function) {
    return function->is_guarded ? run_at_home(call, function->is_long) : run_on_spare(call, function->is_long);
}

LUCID_NOINLINE static PyObject *call_with_anything(const exported_function *function, PyObject *const *values,
                                                   Py_ssize_t count, PyObject *keywords) {
    tapes *call = take_tapes();
    if (!has_memory(call)) return NULL;
    PyObject *rest = NULL, *result = NULL;
    if (bind(call, function, values, count, keywords, &rest) && encode_arguments(call, function))
        result = conclude(run_function(call, function), call, function);
    leave_tapes(call, function->parameters->part_count);
    if (rest != NULL) Py_DecRef(rest);
    return result;
}

static bool load_support(const char *source) {
    PyObject *code = Py_CompileString(source, "<lucid>", Py_file_input), *done = NULL;
    if (code != NULL && (plan.support = PyDict_New()) != NULL &&
        PyDict_SetItemString(plan.support, "__builtins__", PyEval_GetBuiltins()) == 0) {
        done = PyEval_EvalCode(code, plan.support, plan.support);
    }
    Py_DecRef(code);
    Py_DecRef(done);
    return done != NULL;
}

static bool add_functions(PyObject *module, Py_ssize_t count, python_function *const *entries) {
    for (Py_ssize_t number = 0; number < count; number++) {
        PyMethodDef *definition = &plan.functions[number].definition;
        definition->function = (void (*)(void))entries[number];
        definition->flags = METH_FASTCALL | METH_KEYWORDS;
        /* A function whose `__self__` is a module is pickled by its name. */
        PyObject *name = PyModule_GetNameObject(module);
        PyObject *function = name == NULL ? NULL : PyCFunction_NewEx(definition, module, name);
        PyObject *done = ask_support("add_function", _Py_BuildValue_SizeT("(N)", function));
        Py_DecRef(name);
        Py_DecRef(done);
        if (done == NULL) return false;
    }
    return true;
}

static bool run_modules(void) {
    main(0, NULL);
    tapes *call = take_tapes();
    if (!has_memory(call)) return false;
    int status = LUCID_FATAL_STATUS + LUCID_OUT_OF_MEMORY;
    if (read_shapes(&program.shapes, program.image) && write_word(&call->given, RUN_MODULES) &&
        (home.lock = PyThread_allocate_lock()) != NULL && (home.worker = new_worker()) != NULL) {
        status = run_at_home(call, true);
    }
    if (status != CALL_RETURNED) raise_for(status, call);
    if (status != CALL_RETURNED && home.worker != NULL) free_worker(home.worker);
    if (status != CALL_RETURNED) home.worker = NULL;
    leave_tapes(call, 0);
    return status == CALL_RETURNED;
}

/* `support` is the text of support.py, and `description` the JSON that it reads. */
PyObject *lucid_python_module(const char *name, const char *support, const char *description,
                              python_function *const *entries) {
    static PyModuleDef definition = {.head = {1, NULL}, .state_size = -1};
    if (shared_variables != NULL)
        return PyErr_Format(PyExc_ImportError, "%s cannot be loaded twice in one process", name);
    definition.name = name;
    PyObject *module = PyModule_Create2(&definition, PYTHON_ABI_VERSION), *types, *functions, *arguments;
    if (module == NULL || !load_support(support)) return dropping(module);
    /* It is never released, since the plan borrows from it. */
    PyObject *described = ask_support("describe", _Py_BuildValue_SizeT("(Os)", module, description));
    bool is_ready = described != NULL &&
                    _PyArg_ParseTuple_SizeT(described, "OOOO", &types, &functions, &plan.errors, &arguments) &&
                    read_arguments(arguments) && read_types(types) && read_functions(functions) &&
                    add_functions(module, PyTuple_Size(functions), entries) && run_modules();
    return is_ready ? module : dropping(module);
}
