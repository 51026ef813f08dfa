/* ---- file.c: buffered files and the standard streams ----
 *
 * Once there are threads, each keeps what it writes to a standard stream until a line is complete, and then adds that
 * to the one buffer under a lock. So lines do not mix, and come out in the order in which they were finished. */

/* What a shell reports for a process that SIGPIPE ended. */
enum { FILE_BUFFER_SIZE = 1 << 16, CLOSED_PIPE_STATUS = 141 };

/* Keeps the code that `os_error` gives. */
static bool succeeds(lucid_context *context, int error_code) {
    context->host->error_code = error_code;
    return error_code == 0;
}

static open_file *file_for(lucid_context *context, int64_t handle) {
    struct lucid_host *host = context->host;
    if (handle < STANDARD_STREAMS) return handle < 0 ? NULL : &host->standard[handle];
    int64_t index = handle - STANDARD_STREAMS;
    return index < host->file_count && host->files[index].state != FILE_CLOSED ? &host->files[index] : NULL;
}

static open_file new_file(lucid_context *context, int descriptor, file_state state) {
    return (open_file){state, descriptor, false, system_reallocate(context, NULL, FILE_BUFFER_SIZE), 0, 0};
}

static void open_standard_streams(lucid_context *context) {
    struct lucid_host *host = context->host;
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        host->standard[stream] = new_file(context, stream, stream == STANDARD_INPUT ? FILE_READER : FILE_WRITER);
    }
    host->standard[STANDARD_OUTPUT].flushes_lines = host_is_terminal(host, STANDARD_OUTPUT);
}

static int64_t add_file(lucid_context *context, int descriptor, file_state state) {
    struct lucid_host *host = context->host;
    int64_t index = 0;
    while (file_for(context, STANDARD_STREAMS + index) != NULL) index++;
    open_file file = new_file(context, descriptor, state);
    if (index == host->file_count) {
        host->files = system_reallocate(context, host->files, (index + 1) * (int64_t)sizeof(open_file));
        host->file_count++;
    }
    host->files[index] = file;
    return STANDARD_STREAMS + index;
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
    if (error_code == EPIPE && file == &context->host->standard[STANDARD_OUTPUT])
        stop_program(context, CLOSED_PIPE_STATUS);
    return error_code;
}

/* A failure is reported once, and the text is forgotten. */
static int flush_file(lucid_context *context, open_file *file) {
    int64_t size = file->end;
    file->end = 0;
    return write_through(context, file, file->buffer, size);
}

/* Flushes for the sake of another stream. A failure is not that stream's, so the text stays for a later flush. */
static void flush_output_first(lucid_context *context) {
    open_file *output = &context->host->standard[STANDARD_OUTPUT];
    int64_t size = output->end;
    if (flush_file(context, output) != 0) output->end = size;
}

/* Gives an `errno`, or 0. */
LUCID_INLINE int put_in_file(lucid_context *context, int64_t handle, open_file *file, const unsigned char *bytes,
                             int64_t size) {
    if (handle == STANDARD_ERROR) flush_output_first(context);
    int error_code = size > FILE_BUFFER_SIZE - file->end ? flush_file(context, file) : 0;
    if (error_code != 0) return error_code;
    if (handle == STANDARD_ERROR || size > FILE_BUFFER_SIZE) return write_through(context, file, bytes, size);
    put_bytes(file->buffer + file->end, bytes, size);
    file->end += size;
    return file->flushes_lines && memchr(bytes, '\n', (size_t)size) != NULL ? flush_file(context, file) : 0;
}

/* The caller holds the stream's lock. */
static int pass_partial_line(lucid_context *context, int64_t stream) {
    system_text *line = &context->host->partial_lines[stream];
    int64_t size = line->size;
    line->size = 0;
    return size == 0 ? 0 : put_in_file(context, stream, &context->host->standard[stream], line->bytes, size);
}

/* At the end of a thread, and before it waits for input. */
static void pass_partial_lines(lucid_context *context) {
    lock_stream(context->host, STANDARD_OUTPUT);
    for (int stream = STANDARD_OUTPUT; stream < STANDARD_STREAMS; stream++) pass_partial_line(context, stream);
    unlock_stream(context->host);
}

static void write_and_forget(const struct lucid_host *host, open_file *file) {
    if (file->state == FILE_WRITER) write_fully(host, file->descriptor, file->buffer, file->end);
    file->start = file->end = 0;
}

/* Ends a run, when nothing is left that could hear of a failure. It leaves the output locked. */
static void flush_all_files(struct lucid_host *host) {
    unlock_stream(host);
    for (int64_t index = 0; index < host->file_count; index++) write_and_forget(host, &host->files[index]);
    lock_stream(host, STANDARD_OUTPUT);
    write_and_forget(host, &host->standard[STANDARD_OUTPUT]);
    system_text *line = &host->partial_lines[STANDARD_OUTPUT];
    write_fully(host, STANDARD_OUTPUT, line->bytes, line->size);
    line->size = 0;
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
    if (file == &context->host->standard[STANDARD_INPUT] && context->host->team == NULL) flush_output_first(context);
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

/* The input's lock is held while it waits, and is never held with the output's. */
static void show_prompt(lucid_context *context) {
    pass_partial_lines(context);
    lock_stream(context->host, STANDARD_OUTPUT);
    flush_output_first(context);
    unlock_stream(context->host);
}

static lucid_str *read_bytes(lucid_context *context, int64_t handle, int64_t limit, read_stop stop) {
    open_file *file = file_for(context, handle);
    lucid_str *data = NULL;
    bool is_done = !succeeds(context, file != NULL && file->state == FILE_READER ? 0 : EBADF);
    if (handle == STANDARD_INPUT && context->host->team != NULL) show_prompt(context);
    lock_stream(context->host, handle);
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
    unlock_stream(context->host);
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

/* A line that is longer than this may be broken by another thread's. */
enum { LONGEST_WHOLE_LINE = 1 << 24 };

LUCID_NOINLINE static int write_whole_lines(lucid_context *context, int64_t stream, const unsigned char *bytes,
                                            int64_t size) {
    system_text *line = &context->host->partial_lines[stream];
    const unsigned char *line_end = find_line_end(bytes, size, AT_LAST_LINE_END);
    int64_t complete = line->size + size > LONGEST_WHOLE_LINE ? size : line_end == NULL ? 0 : line_end + 1 - bytes;
    int error_code = 0;
    if (complete > 0) {
        heed_stop(context);
        lock_stream(context->host, stream);
        error_code = pass_partial_line(context, stream);
        if (error_code == 0) error_code = put_in_file(context, stream, file_for(context, stream), bytes, complete);
        unlock_stream(context->host);
    }
    if (add_bytes(line, bytes + complete, size - complete) != 0) lucid_out_of_memory(context);
    return error_code;
}

LUCID_NOINLINE bool lucid_file_write(lucid_context *context, int64_t handle, lucid_str *text) {
    open_file *file = file_for(context, handle);
    if (file == NULL || file->state != FILE_WRITER) return succeeds(context, EBADF);
    if (context->host->team != NULL && handle < STANDARD_STREAMS) {
        return succeeds(context, write_whole_lines(context, handle, bytes_of(text), text->size));
    }
    return succeeds(context, put_in_file(context, handle, file, bytes_of(text), text->size));
}

bool lucid_file_write_bytes(lucid_context *context, int64_t handle, lucid_str *data) {
    return lucid_file_write(context, handle, data);
}

bool lucid_file_flush(lucid_context *context, int64_t handle) {
    open_file *file = file_for(context, handle);
    if (file == NULL || file->state != FILE_WRITER) return succeeds(context, file == NULL ? EBADF : 0);
    lock_stream(context->host, handle);
    int error_code = handle < STANDARD_STREAMS ? pass_partial_line(context, handle) : 0;
    if (error_code == 0) error_code = flush_file(context, file);
    unlock_stream(context->host);
    return succeeds(context, error_code);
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
