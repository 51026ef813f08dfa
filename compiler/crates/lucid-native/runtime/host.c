/* ---- host.c: what a program is given by whatever runs it ---- */

typedef enum { FILE_CLOSED, FILE_READER, FILE_WRITER } file_state;

typedef struct {
    file_state state;
    int descriptor;
    bool flushes_lines;
    /* The bytes from `start` to `end` are waiting to be taken, or to be written. */
    unsigned char *buffer;
    int64_t start;
    int64_t end;
} open_file;

/* Stand-ins for the standard streams, which work as the functions of system.h do. */
typedef struct {
    void *owner;
    int64_t (*read)(void *owner, unsigned char *bytes, int64_t size);
    int64_t (*write)(void *owner, int stream, const unsigned char *bytes, int64_t size);
    bool is_terminal[STANDARD_STREAMS];
} lucid_streams;

/* What the threads of a run share. A program that has no use for threads has none. */
typedef struct {
    /* Guards all below, and every queue. */
    system_lock lock;
    /* By stream. That of the output also guards the errors. */
    system_lock stream_locks[STANDARD_ERROR];
    struct queue *queues;
    /* The threads that have been started, those of them that have not ended, and all that are not waiting. */
    int64_t started, unfinished, running;
    /* Where the first thread waits for the others to end. */
    system_signal finished;
    /* A fatal error has ended one thread in a process that goes on, and each other ends when it next comes here. */
    bool is_stopped;
    int status;
} thread_team;

/* Each thread has one. */
struct lucid_host {
    /* Ends the program from any depth, with a status. It does not return. */
    void (*stop)(struct lucid_host *, int);
    /* Null for those of the process. */
    const lucid_streams *streams;
    int argument_count;
    char **arguments;
    /* All threads have the same. */
    open_file *standard;
    /* By handle, after those of the standard streams. */
    open_file *files;
    int64_t file_count;
    int error_code;
    /* The stack grows down from `stack_top`, and no limit may be further from it than `stack_size`. */
    uintptr_t stack_top;
    int64_t stack_size;
    thread_team *team;
    /* The first thread is 0. */
    int64_t thread_number;
    /* By stream, what this thread has written since its last line feed. */
    system_text partial_lines[STANDARD_STREAMS];
    system_lock *held_stream_lock;
    struct message *job;
    int refusal;
    /* Those of the C function that is about to be called. */
    c_argument c_arguments[MOST_C_ARGUMENTS];
    int64_t c_argument_count;
    /* Those of the call that a Python extension is serving. */
    struct tapes *tapes;
};

LUCID_NORETURN static void stop_program(lucid_context *context, int status) {
    context->host->stop(context->host, status);
#ifndef LUCID_CHECK_HEAP
    abort();
#endif
}

/* Stand-ins take one call at a time, so there a wait for input holds up the output. */
static void lock_stream(struct lucid_host *host, int64_t handle) {
    if (host->team == NULL || handle < 0 || handle >= STANDARD_STREAMS) return;
    bool has_own_lock = handle == STANDARD_INPUT && host->streams == NULL;
    host->held_stream_lock = &host->team->stream_locks[has_own_lock ? STANDARD_INPUT : STANDARD_OUTPUT];
    take_lock(host->held_stream_lock);
}

static void unlock_stream(struct lucid_host *host) {
    if (host->held_stream_lock != NULL) leave_lock(host->held_stream_lock);
    host->held_stream_lock = NULL;
}

static void lock_team(lucid_context *context) {
    thread_team *team = context->host->team;
    take_lock(&team->lock);
    if (!team->is_stopped) return;
    leave_lock(&team->lock);
    stop_program(context, 1);
}

/* A process of its own needs no such check, since a fatal error ends all of it. */
static void heed_stop(lucid_context *context) {
    if (context->host->team == NULL || context->host->streams == NULL) return;
    lock_team(context);
    leave_lock(&context->host->team->lock);
}

static bool has_stand_in(const struct lucid_host *host, int descriptor) {
    return host->streams != NULL && descriptor < STANDARD_STREAMS;
}

static int64_t host_read(const struct lucid_host *host, int descriptor, unsigned char *bytes, int64_t size) {
    return has_stand_in(host, descriptor) ? host->streams->read(host->streams->owner, bytes, size)
                                          : lucid_system_read(descriptor, bytes, size);
}

static int64_t host_write(const struct lucid_host *host, int descriptor, const unsigned char *bytes, int64_t size) {
    return has_stand_in(host, descriptor) ? host->streams->write(host->streams->owner, descriptor, bytes, size)
                                          : lucid_system_write(descriptor, bytes, size);
}

static bool host_is_terminal(const struct lucid_host *host, int descriptor) {
    return has_stand_in(host, descriptor) ? host->streams->is_terminal[descriptor]
                                          : lucid_system_is_terminal(descriptor);
}

/* The caller frees it. */
static char *to_c_string(lucid_context *context, lucid_str *text) {
    unsigned char *string = system_reallocate(context, NULL, text->size + 1);
    *put_str(string, text) = '\0';
    return (char *)string;
}

static lucid_str *from_outside(lucid_context *context, const unsigned char *bytes, int64_t size) {
    unsigned char *repaired = system_reallocate(context, NULL, size * 3 + 1), *out = repaired;
    for (int64_t offset = 0; offset < size;) {
        int width = utf8_check(bytes + offset, size - offset);
        out = width > 0 ? put_bytes(out, bytes + offset, width) : out + utf8_encode(out, 0xfffd);
        offset += abs(width);
    }
    lucid_str *text = str_from_utf8(context, repaired, out - repaired);
    free(repaired);
    return text;
}

static lucid_str *from_c_string(lucid_context *context, const char *string) {
    return from_outside(context, (const unsigned char *)string, (int64_t)strlen(string));
}
