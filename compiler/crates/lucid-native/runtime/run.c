/* ---- run.c: one run of a program, whoever its host is ---- */

/* The stack is address space until it is touched. A system that refuses so much is asked for less. */
#define LUCID_LARGEST_STACK (INT64_C(1) << 32)
/* Left below the limit for the runtime, the C library, and the calls between two checks. */
enum { STACK_MARGIN = 1 << 22 };

typedef struct {
    /* First, so that a context leads back to its run. */
    struct lucid_host host;
    struct lucid_heap heap;
    shape_table shapes;
    lucid_context *context;
    const void *image;
    int64_t (*entry)(lucid_context *);
    /* Whether `entry` returned, which leaves every count right. */
    bool has_returned;
    int status;
} program_run;

static void fail_to_start(program_run *run) {
    report_fatal(&run->host, LUCID_OUT_OF_MEMORY);
    run->status = 1;
}

static void run_on_large_stack(void *argument) {
    program_run *run = argument;
#if LUCID_GNU
    /* AddressSanitizer may keep a local variable elsewhere than on the stack. */
    run->host.stack_top = (uintptr_t)__builtin_frame_address(0);
#else
    run->host.stack_top = (uintptr_t)&run;
#endif
    if (read_shapes(&run->shapes, run->image)) run->context = open_context(&run->shapes, &run->heap, &run->host);
    if (run->context == NULL) {
        fail_to_start(run);
        return;
    }
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        add_file(run->context, stream, stream == STANDARD_INPUT ? FILE_READER : FILE_WRITER);
    }
    run->context->stack_limit = run->host.stack_top;
    lucid_os_reserve_stack(run->context, PROMISED_DEPTH);
    run->status = (int)(run->entry(run->context) & 255);
    flush_output_first(run->context);
    run->has_returned = true;
}

/* A thread is the one portable way to a stack of one's own choosing. */
static void run_program(program_run *run) {
    thread_task task = {run_on_large_stack, run};
    for (int64_t size = LUCID_LARGEST_STACK; size > STACK_MARGIN; size /= 4) {
        run->host.stack_size = size - STACK_MARGIN;
        if (lucid_system_run_thread(&task, size)) {
            flush_all_files(&run->host);
            return;
        }
    }
    fail_to_start(run);
}

/* Frees what a run holds, and gives what `close_context` does. Blocks from malloc that a stopped run held are lost. */
static int64_t close_run(program_run *run) {
    int64_t left = run->has_returned ? close_context(run->context, &run->shapes) : 0;
    close_heap(&run->heap);
    free(run->context);
    for (int64_t handle = 0; handle < run->host.file_count; handle++) {
        open_file *file = &run->host.files[handle];
        if (handle >= STANDARD_STREAMS && file->state != FILE_CLOSED) lucid_system_close(file->descriptor);
        free(file->buffer);
    }
    free(run->host.files);
    free(run->shapes.shapes);
    return left;
}
