/* ---- main.c: the host of a program that is a process of its own ---- */

/* The stack is address space until it is touched. A system that refuses so much is asked for less. */
#define LUCID_LARGEST_STACK (INT64_C(1) << 32)

/* Left below the limit for the runtime, the C library, and the calls between two checks. */
enum { STACK_MARGIN = 1 << 22, LEAK_STATUS = 70 };

typedef struct {
    struct lucid_host host;
    struct lucid_heap heap;
    shape_table shapes;
    lucid_context *context;
    int64_t (*entry)(lucid_context *);
    int status;
} process_run;

static void exit_process(lucid_context *context, int status) {
    /* Called blindly, for the reason given at LUCID_NORETURN. */
    void (*volatile leave)(int) = _exit;
    flush_all_files(context->host);
    leave(status);
}

static void *run_on_large_stack(void *argument) {
    process_run *run = argument;
#if LUCID_GNU
    /* AddressSanitizer may keep a local variable elsewhere than on the stack. */
    run->host.stack_top = (uintptr_t)__builtin_frame_address(0);
#else
    run->host.stack_top = (uintptr_t)&run;
#endif
    run->context->stack_limit = run->host.stack_top;
    lucid_os_reserve_stack(run->context, PROMISED_DEPTH);
    run->status = (int)(run->entry(run->context) & 255);
    flush_output_first(run->context);
    return NULL;
}

/* POSIX has no other way to a stack of one's own choosing than a thread. Says whether the program ran. */
static bool run_in_thread(process_run *run) {
    for (int64_t size = LUCID_LARGEST_STACK; size > STACK_MARGIN; size /= 4) {
        pthread_attr_t attributes;
        pthread_t thread;
        if (pthread_attr_init(&attributes) != 0) return false;
        run->host.stack_size = size - STACK_MARGIN;
        bool is_started = pthread_attr_setstacksize(&attributes, (size_t)size) == 0 &&
                          pthread_create(&thread, &attributes, run_on_large_stack, run) == 0;
        pthread_attr_destroy(&attributes);
        if (is_started) return pthread_join(thread, NULL) == 0;
    }
    return false;
}

/* Frees everything, and fails if anything is left. */
static int check_heap(process_run *run) {
    int64_t left = close_context(run->context, &run->shapes);
    for (int64_t handle = 0; handle < run->host.file_count; handle++) free(run->host.files[handle].buffer);
    free(run->host.files);
    free(run->shapes.shapes);
    if (left == 0 || getenv("LUCID_ALLOW_LIVE_OBJECTS") != NULL) return run->status;
    fprintf(stderr, "heap check: %lld blocks or characters are still held at exit\n", (long long)left);
    return LEAK_STATUS;
}

int lucid_main(int argc, char **argv, const void *image, int64_t (*entry)(lucid_context *)) {
    process_run run = {
        {exit_process, argc, argv, NULL, 0, 0, 0, 0}, {NULL, 0, 0, NULL, 0}, {NULL, 0, NULL}, NULL, entry, 0};
    /* A closed pipe is then an error from `write`, which ends the program only if it is the standard output. */
    signal(SIGPIPE, SIG_IGN);
    if (!read_shapes(&run.shapes, image) || (run.context = open_context(&run.shapes, &run.heap, &run.host)) == NULL) {
        report_fatal(&run.host, LUCID_OUT_OF_MEMORY);
        return 1;
    }
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        add_file(run.context, stream, stream == STANDARD_INPUT ? FILE_READER : FILE_WRITER);
    }
    if (!run_in_thread(&run)) lucid_out_of_memory(run.context);
    flush_all_files(&run.host);
    /* Otherwise the memory is left to the system, which is quicker. */
    return POOLED_SIZE == 0 ? check_heap(&run) : run.status;
}
