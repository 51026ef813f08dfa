/* ---- system_text.c: what both sides of system.h build their answers with ---- */

/* These give an `errno`, or 0. */
static int add_bytes(system_text *text, const void *bytes, int64_t size) {
    if (size == 0) return 0;
    if (size > text->capacity - text->size) {
        int64_t capacity = larger(text->size + size, text->capacity * 2);
        unsigned char *grown = realloc(text->bytes, (size_t)capacity);
        if (grown == NULL) return ENOMEM;
        text->bytes = grown;
        text->capacity = capacity;
    }
    memcpy(text->bytes + text->size, bytes, (size_t)size);
    text->size += size;
    return 0;
}

static int add_terminated(system_text *text, const char *string) {
    return add_bytes(text, string, (int64_t)strlen(string) + 1);
}

static int add_name(system_text *names, const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ? 0 : add_terminated(names, name);
}

/* What a program has done so far. */
typedef struct {
    int64_t status;
    bool is_late;
    /* By stream. */
    system_text written[STANDARD_STREAMS];
} child_report;

static stream_route route_of(const system_command *command, int stream) {
    return (stream_route)(command->routes >> 2 * stream & 3);
}

/* Lays the report out as `process_run` gives it, unless there has been an error, and frees it. */
static int finish_report(child_report *report, int error_code, system_text *outcome) {
    const int64_t numbers[] = {report->status, report->is_late, report->written[STANDARD_OUTPUT].size};
    unsigned char head[sizeof numbers];
    for (size_t index = 0; index < sizeof head; index++)
        head[index] = (unsigned char)((uint64_t)numbers[index / 8] >> index % 8 * 8);
    if (error_code == 0) error_code = add_bytes(outcome, head, sizeof head);
    for (int stream = STANDARD_OUTPUT; stream < STANDARD_STREAMS; stream++) {
        if (error_code == 0)
            error_code = add_bytes(outcome, report->written[stream].bytes, report->written[stream].size);
        free(report->written[stream].bytes);
    }
    return error_code;
}
