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
    char *value = lucid_system_variable(key);
    lucid_str *text = from_c_string(context, value == NULL ? "" : value);
    free(key);
    free(value);
    return text;
}

lucid_str *lucid_os_name(lucid_context *context) {
    char name[SYSTEM_NAME_ROOM];
    lucid_system_name(name);
    return from_c_string(context, name);
}

bool lucid_os_is_big_endian(lucid_context *context) {
    (void)context;
    return is_big_endian();
}

lucid_int lucid_os_clock(lucid_context *context, int64_t clock) {
    return lucid_int_from_word(context, lucid_system_clock((clock_kind)clock));
}

void lucid_os_sleep(lucid_context *context, double seconds) {
    heed_stop(context);
    /* Any time_t holds this many seconds, which are some thirty years. */
    lucid_system_sleep(fmin(seconds, 1e9));
}

int64_t lucid_os_zone_offset(lucid_context *context, int64_t moment) {
    (void)context;
    return lucid_zone_offset(moment);
}

bool lucid_os_zone_is_summer(lucid_context *context, int64_t moment) {
    (void)context;
    return lucid_zone_is_summer(moment);
}

lucid_str *lucid_os_zone_name(lucid_context *context, int64_t moment) {
    char name[SYSTEM_NAME_ROOM];
    lucid_zone_name(name, moment);
    return from_c_string(context, name);
}

int64_t lucid_os_zone_moment(lucid_context *context, int64_t reading, int64_t summer) {
    (void)context;
    return lucid_zone_moment(reading, summer);
}

void lucid_os_reserve_stack(lucid_context *context, int64_t depth) {
    struct lucid_host *host = context->host;
    uintptr_t limit = host->stack_top - (uintptr_t)(smaller(depth, host->stack_size / STACK_PER_CALL) * STACK_PER_CALL);
    if (limit < context->stack_limit) context->stack_limit = limit;
}

static void report_fatal(struct lucid_host *host, lucid_fatal fatal) {
    const char *text = lucid_fatal_text(fatal);
    flush_all_files(host);
    write_fully(host, STANDARD_ERROR, (const unsigned char *)text, (int64_t)strlen(text));
}

/* An extension raises a fatal error in Python, and tells which by adding it to this. */
enum { LUCID_FATAL_STATUS = 256 };

LUCID_NORETURN static void stop_fatally(lucid_context *context, lucid_fatal fatal) {
#ifdef LUCID_EXTENSION
    flush_all_files(context->host);
    stop_program(context, LUCID_FATAL_STATUS + (int)fatal);
#else
    report_fatal(context->host, fatal);
    stop_program(context, 1);
#endif
}

void lucid_out_of_memory(lucid_context *context) { stop_fatally(context, LUCID_OUT_OF_MEMORY); }
void lucid_stack_exhausted(lucid_context *context) { stop_fatally(context, LUCID_RECURSION_LIMIT_EXCEEDED); }
