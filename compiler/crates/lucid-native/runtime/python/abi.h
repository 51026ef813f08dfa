/* ---- abi.h: the part of CPython's stable ABI, from 3.11 on, that an extension uses ----
 *
 * It never changes, so declaring it here lets a module be built on a machine that has no Python. */

typedef ptrdiff_t Py_ssize_t;

typedef struct PyObject {
    Py_ssize_t references;
    struct PyObject *type;
} PyObject;

typedef struct {
    void *start;
    PyObject *owner;
    Py_ssize_t size, item_size;
    int is_read_only, dimensions;
    char *format;
    Py_ssize_t *shape, *strides, *suboffsets;
    void *internal;
} Py_buffer;

typedef struct {
    const char *name;
    void (*function)(void);
    int flags;
    const char *docstring;
} PyMethodDef;

typedef struct {
    PyObject head;
    void *initialise;
    Py_ssize_t index;
    PyObject *copy;
    const char *name, *docstring;
    Py_ssize_t state_size;
    void *methods, *slots, *traverse, *clear, *free;
} PyModuleDef;

enum { PYTHON_ABI_VERSION = 3, METH_KEYWORDS = 0x2, METH_FASTCALL = 0x80, PyBUF_RECORDS_RO = 0x1c };
enum { Py_file_input = 257 };
enum { Py_TPFLAGS_UNICODE_SUBCLASS = 1 << 28, Py_TPFLAGS_DICT_SUBCLASS = 1 << 29 };

extern PyObject _Py_NoneStruct, _Py_TrueStruct, _Py_FalseStruct;
extern PyObject PyLong_Type, PyBool_Type, PyFloat_Type, PyComplex_Type, PyUnicode_Type, PyBytes_Type, PyByteArray_Type;
extern PyObject PyList_Type, PyTuple_Type, PySet_Type, PyFrozenSet_Type;
extern PyObject *PyExc_TypeError, *PyExc_OverflowError, *PyExc_AttributeError, *PyExc_KeyError;
extern PyObject *PyExc_UnicodeEncodeError, *PyExc_RecursionError, *PyExc_RuntimeError, *PyExc_ImportError;

void Py_IncRef(PyObject *);
void Py_DecRef(PyObject *);
int Py_EnterRecursiveCall(const char *);
void Py_LeaveRecursiveCall(void);
PyObject *Py_CompileString(const char *, const char *, int);
PyObject *PyEval_EvalCode(PyObject *, PyObject *, PyObject *);
PyObject *PyEval_GetBuiltins(void);
void *PyEval_SaveThread(void);
void PyEval_RestoreThread(void *);
int PyGILState_Ensure(void);
void PyGILState_Release(int);
void *PyThread_allocate_lock(void);
int PyThread_acquire_lock(void *, int);
void PyThread_release_lock(void *);
unsigned long PyThread_get_thread_ident(void);

PyObject *PyErr_Occurred(void);
int PyErr_ExceptionMatches(PyObject *);
void PyErr_Clear(void);
void PyErr_Fetch(PyObject **, PyObject **, PyObject **);
void PyErr_NormalizeException(PyObject **, PyObject **, PyObject **);
PyObject *PyErr_NoMemory(void);
PyObject *PyErr_Format(PyObject *, const char *, ...);
void PyErr_SetObject(PyObject *, PyObject *);

PyObject *PyModule_Create2(PyModuleDef *, int);
PyObject *PyModule_GetNameObject(PyObject *);
PyObject *PyCFunction_NewEx(PyMethodDef *, PyObject *, PyObject *);
int _PyArg_ParseTuple_SizeT(PyObject *, const char *, ...);
PyObject *_Py_BuildValue_SizeT(const char *, ...);

unsigned long PyType_GetFlags(PyObject *);
int PyType_IsSubtype(PyObject *, PyObject *);
PyObject *PyType_GetName(PyObject *);
PyObject *PyObject_GetAttr(PyObject *, PyObject *);
int PyObject_GenericSetAttr(PyObject *, PyObject *, PyObject *);
PyObject *PyObject_GetItem(PyObject *, PyObject *);
PyObject *PyObject_GetIter(PyObject *);
PyObject *PyIter_Next(PyObject *);
PyObject *PyObject_CallObject(PyObject *, PyObject *);
PyObject *PyObject_CallFunctionObjArgs(PyObject *, ...);
int PyObject_CheckBuffer(PyObject *);
int PyObject_GetBuffer(PyObject *, Py_buffer *, int);
void PyBuffer_Release(Py_buffer *);

int PyIndex_Check(PyObject *);
PyObject *PyNumber_Index(PyObject *);
PyObject *PyNumber_ToBase(PyObject *, int);
PyObject *PyNumber_Negative(PyObject *);
long long PyLong_AsLongLongAndOverflow(PyObject *, int *);
unsigned long long PyLong_AsUnsignedLongLong(PyObject *);
PyObject *PyLong_FromLongLong(long long);
PyObject *PyLong_FromString(const char *, char **, int);
Py_ssize_t PyLong_AsSsize_t(PyObject *);
PyObject *PyBool_FromLong(long);
double PyFloat_AsDouble(PyObject *);
PyObject *PyFloat_FromDouble(double);
double PyComplex_RealAsDouble(PyObject *);
double PyComplex_ImagAsDouble(PyObject *);
PyObject *PyComplex_FromDoubles(double, double);

const char *PyUnicode_AsUTF8AndSize(PyObject *, Py_ssize_t *);
PyObject *PyUnicode_FromStringAndSize(const char *, Py_ssize_t);
int PyUnicode_Compare(PyObject *, PyObject *);
PyObject *PyBytes_FromObject(PyObject *);
int PyBytes_AsStringAndSize(PyObject *, char **, Py_ssize_t *);
PyObject *PyBytes_FromStringAndSize(const char *, Py_ssize_t);
PyObject *PyByteArray_FromStringAndSize(const char *, Py_ssize_t);

int PySequence_Check(PyObject *);
Py_ssize_t PySequence_Size(PyObject *);
PyObject *PySequence_GetItem(PyObject *, Py_ssize_t);
int PySequence_Contains(PyObject *, PyObject *);
PyObject *PyList_New(Py_ssize_t);
Py_ssize_t PyList_Size(PyObject *);
int PyList_SetItem(PyObject *, Py_ssize_t, PyObject *);
int PyList_Append(PyObject *, PyObject *);
PyObject *PyTuple_New(Py_ssize_t);
Py_ssize_t PyTuple_Size(PyObject *);
PyObject *PyTuple_GetItem(PyObject *, Py_ssize_t);
int PyTuple_SetItem(PyObject *, Py_ssize_t, PyObject *);
PyObject *PySet_New(PyObject *);
PyObject *PyFrozenSet_New(PyObject *);
PyObject *PyDict_New(void);
int PyDict_SetItem(PyObject *, PyObject *, PyObject *);
PyObject *PyDict_GetItemString(PyObject *, const char *);
int PyDict_SetItemString(PyObject *, const char *, PyObject *);
