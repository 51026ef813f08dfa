/* ---- plan.c: a module's types and functions, as support.py describes them ---- */

typedef enum {
    FORM_NONE,
    FORM_BOOL,
    FORM_INT,
    FORM_FLOAT,
    FORM_COMPLEX,
    FORM_STR,
    FORM_BYTES,
    FORM_BYTEARRAY,
    FORM_LITERALS,
    FORM_LIST,
    FORM_SET,
    FORM_DICT,
    FORM_RECORD,
    FORM_OBJECT,
    FORM_CHOICE
} crossing_form;

/* Its objects are borrowed from the plan, which lasts as long as the process. */
typedef struct crossing {
    crossing_form form;
    /* Those of a machine number, or else 0. */
    int bits, is_signed;
    /* The type as Lucid spells it; the class of a record or an object, or the values of a literal type; and what makes
     * an instance of that class. */
    PyObject *name, *class, *make;
    /* Its elements, key and value, fields or alternatives. */
    Py_ssize_t part_count;
    const struct crossing **parts;
    PyObject *part_names;
} crossing;

/* A recipe has these bits for each parameter, the first one's lowest, so that a call keeps it in one register. */
enum { TAKES_INT = 1, TAKES_FLOAT, TAKES_BOOL, TAKES_STR, SCALAR_MASK = 7, MAY_BE_LEFT_OUT = 8, RECIPE_BITS = 4 };
enum { MOST_SCALARS = 64 / RECIPE_BITS };

typedef struct {
    PyMethodDef definition;
    /* A record whose fields are the parameters. */
    const crossing *parameters, *result;
    /* One of `manners` for each parameter. */
    const char *manners;
    /* How many may be given by position, and how many of those only so. */
    Py_ssize_t positional_count, unnamed_count;
    int has_rest, is_long, is_guarded;
    /* How many parameters it has, if all are positional and `int`, `float`, `bool` or `str`; or else -1. */
    Py_ssize_t scalar_count;
    /* Then how many of them have no default, and their recipe. */
    Py_ssize_t required_count;
    uint64_t recipe;
} exported_function;

enum { MUST_BE_GIVEN = '!', HAS_DEFAULT = '?', TAKES_THE_REST = '*' };

static struct {
    /* The globals of support.py. */
    PyObject *support;
    crossing *types;
    exported_function *functions;
    /* For each class that can be raised, the position of the type that has its fields, or -1. */
    PyObject *errors;
    Py_ssize_t most_parameters;
    /* `sys.argv`, as it was at the import. */
    int argument_count;
    char **arguments;
} plan;

/* Python's own limit can be raised past what its thread's stack holds. */
enum { DEEPEST_COPY = 2000 };

/* Says whether a copy may go one level deeper, and otherwise raises. */
static bool enter_level(int *depth, const char *doing) {
    if (*depth == DEEPEST_COPY) PyErr_Format(PyExc_RecursionError, "maximum recursion depth exceeded%s", doing);
    if (*depth == DEEPEST_COPY || Py_EnterRecursiveCall(doing) != 0) return false;
    ++*depth;
    return true;
}

static void leave_level(int *depth) {
    --*depth;
    Py_LeaveRecursiveCall();
}

/* Calls a function of support.py. It takes over `arguments`, which is null if making them failed. */
static PyObject *ask_support(const char *name, PyObject *arguments) {
    if (arguments == NULL) return NULL;
    PyObject *result = PyObject_CallObject(PyDict_GetItemString(plan.support, name), arguments);
    Py_DecRef(arguments);
    return result;
}

/* These give false once they have raised. */
static bool has_memory(const void *block) {
    if (block == NULL) PyErr_NoMemory();
    return block != NULL;
}

static bool read_types(PyObject *described) {
    Py_ssize_t count = PyTuple_Size(described);
    if (!has_memory(plan.types = calloc((size_t)count + 1, sizeof *plan.types))) return false;
    for (crossing *type = plan.types; type < plan.types + count; type++) {
        int form;
        PyObject *parts;
        if (!_PyArg_ParseTuple_SizeT(PyTuple_GetItem(described, type - plan.types), "iipOOOOO", &form, &type->bits,
                                     &type->is_signed, &type->name, &type->class, &type->make, &parts,
                                     &type->part_names))
            return false;
        type->form = (crossing_form)form;
        type->part_count = PyTuple_Size(parts);
        if (!has_memory(type->parts = calloc((size_t)type->part_count + 1, sizeof *type->parts))) return false;
        for (Py_ssize_t index = 0; index < type->part_count; index++) {
            type->parts[index] = &plan.types[PyLong_AsSsize_t(PyTuple_GetItem(parts, index))];
        }
    }
    return true;
}

static uint64_t scalar_kind(const crossing *type) {
    return type->bits != 0            ? 0
           : type->form == FORM_INT   ? TAKES_INT
           : type->form == FORM_FLOAT ? TAKES_FLOAT
           : type->form == FORM_BOOL  ? TAKES_BOOL
           : type->form == FORM_STR   ? TAKES_STR
                                      : 0;
}

static void note_scalars(exported_function *function) {
    Py_ssize_t count = function->parameters->part_count;
    function->scalar_count = -1;
    if (count != function->positional_count || count > MOST_SCALARS) return;
    for (Py_ssize_t position = 0; position < count; position++) {
        uint64_t kind = scalar_kind(function->parameters->parts[position]);
        bool has_default = function->manners[position] == HAS_DEFAULT;
        if (kind == 0) return;
        if (!has_default) function->required_count = position + 1;
        function->recipe |= (kind | (has_default ? MAY_BE_LEFT_OUT : 0)) << RECIPE_BITS * position;
    }
    function->scalar_count = count;
}

static bool read_functions(PyObject *described) {
    Py_ssize_t count = PyTuple_Size(described);
    if (!has_memory(plan.functions = calloc((size_t)count + 1, sizeof *plan.functions))) return false;
    for (exported_function *next = plan.functions; next < plan.functions + count; next++) {
        Py_ssize_t parameters, result;
        if (!_PyArg_ParseTuple_SizeT(PyTuple_GetItem(described, next - plan.functions), "ssnnsnnpp",
                                     &next->definition.name, &next->definition.docstring, &parameters, &result,
                                     &next->manners, &next->positional_count, &next->unnamed_count, &next->is_long,
                                     &next->is_guarded))
            return false;
        next->parameters = &plan.types[parameters];
        next->result = &plan.types[result];
        next->has_rest = strchr(next->manners, TAKES_THE_REST) != NULL;
        note_scalars(next);
        plan.most_parameters = larger(plan.most_parameters, next->parameters->part_count);
    }
    return true;
}

static bool read_arguments(PyObject *described) {
    plan.argument_count = (int)PyTuple_Size(described);
    if (!has_memory(plan.arguments = calloc((size_t)plan.argument_count + 1, sizeof *plan.arguments))) return false;
    for (int index = 0; index < plan.argument_count; index++) {
        Py_ssize_t size;
        if (PyBytes_AsStringAndSize(PyTuple_GetItem(described, index), &plan.arguments[index], &size) != 0)
            return false;
    }
    return true;
}
