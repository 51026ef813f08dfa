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

struct lucid_host {
    /* Ends the program from any depth, with a status. It does not return. */
    void (*stop)(lucid_context *, int);
    /* Null for those of the process. */
    const lucid_streams *streams;
    int argument_count;
    char **arguments;
    /* By handle. */
    open_file *files;
    int64_t file_count;
    int error_code;
    /* The stack grows down from `stack_top`, and no limit may be further from it than `stack_size`. */
    uintptr_t stack_top;
    int64_t stack_size;
};

LUCID_NORETURN static void stop_program(lucid_context *context, int status) {
    context->host->stop(context, status);
#ifndef LUCID_CHECK_HEAP
    abort();
#endif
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
