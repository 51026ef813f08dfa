/* ---- os.c: arguments, the environment, clocks, the stack, and fatal errors ---- */

/* The bytes that each of the promised nested calls may take, with the library's frames between two of the user's. */
enum { PROMISED_DEPTH = 100000, STACK_PER_CALL = 4096 };

int64_t lucid_os_error(lucid_context *context) { return context->host->error_code; }
lucid_str *lucid_os_error_text(lucid_context *context, int64_t code) {
    return from_c_string(context, strerror((int)code));
}
int64_t lucid_os_argument_count(lucid_context *context) { return context->host->argument_count; }
lucid_str *lucid_os_argument(lucid_context *context, int64_t index) {
    return from_c_string(context, context->host->arguments[index]);
}

lucid_str *lucid_os_variable(lucid_context *context, lucid_str *name) {
    char *key = to_c_string(context, name);
    const char *value = getenv(key);
    free(key);
    return from_c_string(context, value == NULL ? "" : value);
}

lucid_str *lucid_os_name(lucid_context *context) {
    struct utsname names;
    return from_c_string(context, uname(&names) < 0 ? "" : names.sysname);
}

bool lucid_os_is_big_endian(lucid_context *context) {
    (void)context;
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 0;
}

lucid_int lucid_os_clock(lucid_context *context, int64_t clock) {
    const clockid_t clocks[] = {CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID};
    struct timespec now = {0, 0};
    clock_gettime(clocks[clock], &now);
    return lucid_int_from_word(context, (int64_t)now.tv_sec * 1000000000 + now.tv_nsec);
}

void lucid_os_sleep(lucid_context *context, double seconds) {
    (void)context;
    /* Any time_t holds this many seconds, which are some thirty years. */
    seconds = fmin(seconds, 1e9);
    struct timespec left = {(time_t)seconds, (long)fmin(ceil((seconds - floor(seconds)) * 1e9), 999999999)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
}

void lucid_os_reserve_stack(lucid_context *context, int64_t depth) {
    struct lucid_host *host = context->host;
    uintptr_t limit = host->stack_top - (uintptr_t)(smaller(depth, host->stack_size / STACK_PER_CALL) * STACK_PER_CALL);
    if (limit < context->stack_limit) context->stack_limit = limit;
}

static void report_fatal(struct lucid_host *host, lucid_fatal fatal) {
    const char *text = lucid_fatal_text(fatal);
    flush_all_files(host);
    write_fully(STDERR_FILENO, (const unsigned char *)text, (int64_t)strlen(text));
}

void lucid_out_of_memory(lucid_context *context) {
    report_fatal(context->host, LUCID_OUT_OF_MEMORY);
    stop_program(context, 1);
}

void lucid_stack_exhausted(lucid_context *context) {
    report_fatal(context->host, LUCID_RECURSION_LIMIT_EXCEEDED);
    stop_program(context, 1);
}
