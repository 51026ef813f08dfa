/* ---- host.c: what a program is given by whatever runs it ---- */

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR, STANDARD_STREAMS };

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

struct lucid_host {
    /* Ends the program from any depth, with a status. It does not return. */
    void (*stop)(lucid_context *, int);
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

/* The caller frees it. */
static char *to_c_string(lucid_context *context, lucid_str *text) {
    unsigned char *string = system_reallocate(context, NULL, text->size + 1);
    *put_str(string, text) = '\0';
    return (char *)string;
}

static lucid_str *from_c_string(lucid_context *context, const char *string) {
    const unsigned char *bytes = (const unsigned char *)string;
    int64_t size = (int64_t)strlen(string);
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
