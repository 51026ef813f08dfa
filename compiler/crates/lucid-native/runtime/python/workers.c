/* ---- workers.c: the contexts that calls run in ----
 *
 * The module's statements run in the *home* context, which keeps its variables. A function that uses a mutable one runs
 * there too, under a lock. Any other takes a spare context, which has a copy of the variables that never change. Each
 * has a large stack, so a function recurses as deeply as in an executable, whichever thread calls it. */

#include <setjmp.h>
#include <sys/mman.h>

/* What the program's entry is asked first, and what it answers, as `extension/mod.rs` in lucid-mono has them. */
enum { RUN_MODULES = -1, ADOPT_VARIABLES = -2 };
enum { CALL_RETURNED, CALL_RAISED, CALL_FAILED };

/* The compiler's own pair saves only three words, and the cost of the library's shows in a short call. */
#if LUCID_GNU && defined(__x86_64__)
#define LUCID_SET_ESCAPE(escape) __builtin_setjmp((void **)(void *)(escape))
#define LUCID_ESCAPE(escape) __builtin_longjmp((void **)(void *)(escape), 1)
#else
#define LUCID_SET_ESCAPE(escape) _setjmp(escape)
#define LUCID_ESCAPE(escape) _longjmp(escape, 1)
#endif

#define LUCID_WORKER_STACK (INT64_C(1) << 30)

#if LUCID_GNU && (defined(__x86_64__) || defined(__aarch64__))
enum { SWITCHES_STACKS = true };
void call_on_stack(void *argument, void (*work)(void *), uintptr_t top) __asm__("lucid_call_on_stack");
#ifdef __x86_64__
__asm__(".text\n.p2align 4\nlucid_call_on_stack:\n"
        "push %rbp\nmov %rsp, %rbp\nmov %rdx, %rsp\ncall *%rsi\nleave\nret\n");
#else
__asm__(".text\n.p2align 4\nlucid_call_on_stack:\n"
        "stp x29, x30, [sp, #-16]!\nmov x29, sp\nmov sp, x2\nblr x1\nmov sp, x29\nldp x29, x30, [sp], #16\nret\n");
#endif
#else
/* Elsewhere a call takes a thread, which is as right but much slower. */
enum { SWITCHES_STACKS = false };
static void call_on_stack(void *argument, void (*work)(void *), uintptr_t top) {
    (void)argument, (void)work, (void)top;
}
#endif

typedef struct worker {
    /* First, so that a host leads back to its worker. */
    program_run run;
    struct worker *next;
    lucid_streams streams;
    unsigned char *stack;
    /* A place on the calling thread's own stack that is free during the call. */
    uintptr_t caller_stack;
    jmp_buf escape;
} worker;

static struct {
    const void *image;
    int64_t (*entry)(lucid_context *);
    shape_table shapes;
} program;

/* Generated code has a `main` whatever it is for, and all that it does is to call this. */
int lucid_main(int argc, char **argv, const void *image, int64_t (*entry)(lucid_context *)) {
    (void)argc, (void)argv;
    program.image = image;
    program.entry = entry;
    return 0;
}

typedef struct {
    int stream;
    const unsigned char *bytes;
    int64_t size;
} printed_text;

/* The program hears only that its write failed. If it lets that out, Python gets the real cause, which may be Ctrl-C.
 */
static void keep_failure(void) {
    PyObject *class, *error, *calls;
    PyErr_Fetch(&class, &error, &calls);
    PyErr_NormalizeException(&class, &error, &calls);
    if (PyDict_SetItemString(plan.support, "failed_write", error) != 0) PyErr_Clear();
    Py_DecRef(class);
    Py_DecRef(error);
    Py_DecRef(calls);
}

static void print_in_python(void *argument) {
    printed_text *text = argument;
    int gil = PyGILState_Ensure();
    PyObject *done =
        ask_support("write", _Py_BuildValue_SizeT("(iy#)", text->stream, text->bytes, (Py_ssize_t)text->size));
    if (done == NULL) {
        keep_failure();
        text->size = -EIO;
    }
    Py_DecRef(done);
    PyGILState_Release(gil);
}

/* Output goes to `sys.stdout` and `sys.stderr`. Python knows where its thread's stack lies, so it has to run there. */
static int64_t write_to_python(void *owner, int stream, const unsigned char *bytes, int64_t size) {
    worker *self = owner;
    printed_text text = {stream, bytes, size};
    if (self->stack != NULL && (uintptr_t)&text > (uintptr_t)self->stack &&
        (uintptr_t)&text < self->run.first.host.stack_top) {
        call_on_stack(&text, print_in_python, self->caller_stack);
    } else {
        print_in_python(&text);
    }
    return text.size;
}

static int64_t read_from_process(void *owner, unsigned char *bytes, int64_t size) {
    (void)owner;
    return lucid_system_read(STANDARD_INPUT, bytes, size);
}

LUCID_NOINLINE static void stop_worker(struct lucid_host *host, int status) {
    stop_team(host, status);
    if (host->thread_number == 0) LUCID_ESCAPE(((worker *)(void *)host)->escape);
    end_thread((thread_run *)(void *)host);
    lucid_system_leave_thread();
}

static void copy_text(lucid_context *context, system_text *to, const system_text *from) {
    pack_bytes(context, to, from->bytes, from->size);
}

LUCID_NOINLINE static void open_worker_context(thread_run *run) {
    lucid_context *context = run->context = open_context(&run->shapes, &run->heap, &run->host);
    if (context == NULL) stop_worker(&run->host, LUCID_FATAL_STATUS + LUCID_OUT_OF_MEMORY);
    open_standard_streams(context);
    run->host.standard[STANDARD_OUTPUT].flushes_lines = true;
    context->stack_limit = run->host.stack_top;
    lucid_os_reserve_stack(context, PROMISED_DEPTH);
    if (shared_variables == NULL) return;
    message *copy = run->host.job = system_reallocate(context, NULL, sizeof *copy);
    *copy = (message){.object_count = shared_variables->object_count};
    copy_text(context, &copy->contents, &shared_variables->contents);
    copy_text(context, &copy->targets, &shared_variables->targets);
    tapes *call = run->host.tapes;
    int64_t request = load_word(call->given.bytes);
    store_word(call->given.bytes, ADOPT_VARIABLES);
    run->entry(context);
    store_word(call->given.bytes, request);
    call->position = 0;
}

/* A fatal error comes back here, since a jump must stay on one stack. */
static void work(void *argument) {
    thread_run *run = argument;
    if (!SWITCHES_STACKS) {
        uintptr_t old_top = run->host.stack_top;
        run->host.stack_top = (uintptr_t)&run;
        if (run->context != NULL) run->context->stack_limit += run->host.stack_top - old_top;
    }
    if (LUCID_SET_ESCAPE(((worker *)argument)->escape) != 0) {
        thread_team *team = run->host.team;
        if (team == NULL) return;
        await_threads(team);
        run->status = team->status;
        team->is_stopped = false;
        return;
    }
    if (run->context == NULL) open_worker_context(run);
    run->status = (int)run->entry(run->context);
    if (run->host.team != NULL) pass_partial_lines(run->context);
    if (run->host.standard[STANDARD_OUTPUT].end > 0) write_and_forget(&run->host, &run->host.standard[STANDARD_OUTPUT]);
}

/* Gives the entry's answer, or the status of a fatal error. It needs no GIL. */
LUCID_NOINLINE static int run_on(worker *self, tapes *call) {
    enum { ROOM_FOR_THIS_CALL = 1024 };
    thread_run *run = &self->run.first;
    run->host.tapes = call;
    if (SWITCHES_STACKS) {
        self->caller_stack = ((uintptr_t)&run - ROOM_FOR_THIS_CALL) & ~(uintptr_t)15;
        call_on_stack(run, work, run->host.stack_top);
    } else if (!lucid_system_run_thread(&run->task, run->host.stack_size + STACK_MARGIN, WAIT_FOR_THREAD)) {
        return LUCID_FATAL_STATUS + LUCID_OUT_OF_MEMORY;
    }
    return run->status;
}

/* Gives null if there is no memory. Its context is made by its first call. */
LUCID_NOINLINE static worker *new_worker(void) {
    worker *self = calloc(1, sizeof *self);
    if (self == NULL) return NULL;
    self->streams = (lucid_streams){self, read_from_process, write_to_python, {false, false, false}};
    struct lucid_host host = {.stop = stop_worker,
                              .streams = &self->streams,
                              .argument_count = plan.argument_count,
                              .arguments = plan.arguments};
    int64_t size = larger(smaller(LUCID_WORKER_STACK, lucid_system_address_space() / 32), 2 * STACK_MARGIN);
    /* It is only address space until it is touched. */
    while (SWITCHES_STACKS && (self->stack = malloc((size_t)size)) == NULL) {
        if ((size /= 4) > STACK_MARGIN) continue;
        free(self);
        return NULL;
    }
    host.stack_top = ((uintptr_t)self->stack + (uintptr_t)size) & ~(uintptr_t)15;
    host.stack_size = size - STACK_MARGIN;
    prepare_run(&self->run, host, program.entry);
    self->run.first.task.work = work;
    self->run.first.shapes = program.shapes;
    return self;
}

/* An overflow has touched hundreds of megabytes. */
static void empty_stack(worker *self) {
    enum { LARGEST_PAGE = 1 << 16 };
    uintptr_t start = ((uintptr_t)self->stack | (LARGEST_PAGE - 1)) + 1;
    if (SWITCHES_STACKS) madvise((void *)start, (size_t)self->run.first.host.stack_size, MADV_DONTNEED);
}

/* Gives back all that a worker holds, whatever state its counts are in. */
LUCID_NOINLINE static void free_worker(worker *self) {
    self->run.first.shapes.shapes = NULL;
    close_run(&self->run);
    free(self->stack);
    free(self);
}
