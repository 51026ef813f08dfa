/* ---- file.c: buffered files and the standard streams ---- */

/* What a shell reports for a process that SIGPIPE ended. */
enum { FILE_BUFFER_SIZE = 1 << 16, CLOSED_PIPE_STATUS = 141 };

/* Keeps the code that `os_error` gives. */
static bool succeeds(lucid_context *context, int error_code) {
    context->host->error_code = error_code;
    return error_code == 0;
}

static open_file *file_for(lucid_context *context, int64_t handle) {
    struct lucid_host *host = context->host;
    return handle >= 0 && handle < host->file_count && host->files[handle].state != FILE_CLOSED ? &host->files[handle]
                                                                                                : NULL;
}

static int64_t add_file(lucid_context *context, int descriptor, file_state state) {
    struct lucid_host *host = context->host;
    int64_t handle = 0;
    while (file_for(context, handle) != NULL) handle++;
    unsigned char *buffer = system_reallocate(context, NULL, FILE_BUFFER_SIZE);
    if (handle == host->file_count) {
        host->files = system_reallocate(context, host->files, (handle + 1) * (int64_t)sizeof(open_file));
        host->file_count++;
    }
    bool flushes_lines = handle == STANDARD_OUTPUT && host_is_terminal(host, descriptor);
    host->files[handle] = (open_file){state, descriptor, flushes_lines, buffer, 0, 0};
    return handle;
}

/* These three give an `errno`, or 0. */
static int write_fully(const struct lucid_host *host, int descriptor, const unsigned char *bytes, int64_t size) {
    while (size > 0) {
        int64_t written = host_write(host, descriptor, bytes, size);
        if (written < 0) return (int)-written;
        bytes += written;
        size -= written;
    }
    return 0;
}

static int write_through(lucid_context *context, open_file *file, const unsigned char *bytes, int64_t size) {
    int error_code = write_fully(context->host, file->descriptor, bytes, size);
    if (error_code == EPIPE && file == &context->host->files[STANDARD_OUTPUT])
        stop_program(context, CLOSED_PIPE_STATUS);
    return error_code;
}

/* A failure is reported once, and the text is forgotten. */
static int flush_file(lucid_context *context, open_file *file) {
    if (file->state != FILE_WRITER) return 0;
    int64_t size = file->end;
    file->end = 0;
    return write_through(context, file, file->buffer, size);
}

/* Flushes for the sake of another stream. A failure is not that stream's, so the text stays for a later flush. */
static void flush_output_first(lucid_context *context) {
    open_file *output = &context->host->files[STANDARD_OUTPUT];
    int64_t size = output->end;
    if (flush_file(context, output) != 0) output->end = size;
}

/* Ends a run, when nothing is left that could hear of a failure. */
static void flush_all_files(struct lucid_host *host) {
    for (open_file *file = host->files; file != NULL && file < host->files + host->file_count; file++) {
        if (file->state == FILE_WRITER) write_fully(host, file->descriptor, file->buffer, file->end);
        file->start = file->end = 0;
    }
}

int64_t lucid_file_open(lucid_context *context, lucid_str *path, int64_t mode) {
    char *name = to_c_string(context, path);
    int descriptor = lucid_system_open(name, (open_mode)mode);
    free(name);
    if (!succeeds(context, descriptor < 0 ? -descriptor : 0)) return -1;
    return add_file(context, descriptor, mode == OPEN_TO_READ ? FILE_READER : FILE_WRITER);
}

/* Says whether there is anything to take. */
static bool fill_buffer(lucid_context *context, open_file *file) {
    if (file->start < file->end) return true;
    if (file == &context->host->files[STANDARD_INPUT]) flush_output_first(context);
    int64_t size = host_read(context->host, file->descriptor, file->buffer, FILE_BUFFER_SIZE);
    file->start = 0;
    file->end = larger(size, 0);
    return succeeds(context, size < 0 ? (int)-size : 0) && size > 0;
}

typedef enum { AT_NO_LINE_END, AT_FIRST_LINE_END, AT_LAST_LINE_END } read_stop;

static const unsigned char *find_line_end(const unsigned char *bytes, int64_t size, read_stop stop) {
    if (stop != AT_LAST_LINE_END) return stop == AT_NO_LINE_END ? NULL : memchr(bytes, '\n', (size_t)size);
    while (size > 0 && bytes[size - 1] != '\n') size--;
    return size == 0 ? NULL : bytes + size - 1;
}

static lucid_str *read_bytes(lucid_context *context, int64_t handle, int64_t limit, read_stop stop) {
    open_file *file = file_for(context, handle);
    lucid_str *data = NULL;
    bool is_done = !succeeds(context, file != NULL && file->state == FILE_READER ? 0 : EBADF);
    while (!is_done && limit > 0 && fill_buffer(context, file)) {
        const unsigned char *waiting = file->buffer + file->start;
        int64_t size = smaller(file->end - file->start, limit);
        const unsigned char *line_end = find_line_end(waiting, size, stop);
        is_done = line_end != NULL;
        if (is_done) size = line_end + 1 - waiting;
        lucid_str *piece = make_bytes(context, waiting, size);
        data = data == NULL ? retain_str(piece) : lucid_str_append(context, data, piece);
        release_str(context, piece);
        file->start += size;
        limit -= size;
    }
    return data != NULL ? data : make_bytes(context, "", 0);
}

lucid_str *lucid_file_read(lucid_context *context, int64_t handle, int64_t limit) {
    return read_bytes(context, handle, limit < 0 ? INT64_MAX : limit, AT_NO_LINE_END);
}

lucid_str *lucid_file_read_line(lucid_context *context, int64_t handle) {
    return read_bytes(context, handle, INT64_MAX, AT_FIRST_LINE_END);
}

lucid_str *lucid_file_read_lines(lucid_context *context, int64_t handle) {
    return read_bytes(context, handle, INT64_MAX, AT_LAST_LINE_END);
}

LUCID_NOINLINE bool lucid_file_write(lucid_context *context, int64_t handle, lucid_str *text) {
    open_file *file = file_for(context, handle);
    if (file == NULL || file->state != FILE_WRITER) return succeeds(context, EBADF);
    if (handle == STANDARD_ERROR) flush_output_first(context);
    if (text->size > FILE_BUFFER_SIZE - file->end && !succeeds(context, flush_file(context, file))) return false;
    if (handle == STANDARD_ERROR || text->size > FILE_BUFFER_SIZE) {
        return succeeds(context, write_through(context, file, bytes_of(text), text->size));
    }
    put_str(file->buffer + file->end, text);
    file->end += text->size;
    bool is_due = file->flushes_lines && memchr(bytes_of(text), '\n', (size_t)text->size) != NULL;
    return succeeds(context, is_due ? flush_file(context, file) : 0);
}

bool lucid_file_write_bytes(lucid_context *context, int64_t handle, lucid_str *data) {
    return lucid_file_write(context, handle, data);
}

bool lucid_file_flush(lucid_context *context, int64_t handle) {
    open_file *file = file_for(context, handle);
    return succeeds(context, file == NULL ? EBADF : flush_file(context, file));
}

/* The standard streams belong to the host, and stay open. */
bool lucid_file_close(lucid_context *context, int64_t handle) {
    open_file *file = file_for(context, handle);
    bool is_flushed = lucid_file_flush(context, handle);
    if (file != NULL && handle >= STANDARD_STREAMS) {
        lucid_system_close(file->descriptor);
        free(file->buffer);
        *file = (open_file){FILE_CLOSED, -1, false, NULL, 0, 0};
    }
    return is_flushed;
}

bool lucid_file_is_terminal(lucid_context *context, int64_t handle) {
    open_file *file = file_for(context, handle);
    return succeeds(context, 0) && file != NULL && host_is_terminal(context->host, file->descriptor);
}
