/* ---- foreign.c: the primitives behind an `extern` function ---- */

int64_t lucid_foreign_find(lucid_context *context, lucid_str *library, lucid_str *symbol) {
    char *library_name = to_c_string(context, library), *name = to_c_string(context, symbol);
    int64_t address = lucid_find_c_function(library_name, name);
    free(library_name);
    free(name);
    return address;
}

static void pass_to_c(lucid_context *context, uint64_t word, int64_t size, bool is_float) {
    struct lucid_host *host = context->host;
    host->c_arguments[host->c_argument_count++] = (c_argument){word, (uint8_t)size, is_float};
}

void lucid_foreign_pass_word(lucid_context *context, int64_t word, int64_t size) {
    pass_to_c(context, (uint64_t)word, size, false);
}

void lucid_foreign_pass_float(lucid_context *context, double x, int64_t size) {
    float single = size == sizeof(float) ? (float)x : 0;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    pass_to_c(context, size == sizeof(float) ? bits : (uint64_t)load_word(&x), size, true);
}

/* Many functions give a null pointer a meaning of its own, so an empty list must not pass one. */
void lucid_foreign_lend(lucid_context *context, lucid_list *list) {
    pass_to_c(context, list->items != NULL ? (uintptr_t)list->items : (uintptr_t)list, sizeof(void *), false);
}

/* The function has worked on the list's own buffer. */
void lucid_foreign_reclaim(lucid_context *context, lucid_list *list) {
    (void)context;
    (void)list;
}

static uint64_t call_c(lucid_context *context, int64_t address, bool gives_float) {
    int64_t count = context->host->c_argument_count;
    context->host->c_argument_count = 0;
    return lucid_call_c_function(address, context->host->c_arguments, count, gives_float);
}

lucid_int lucid_foreign_call(lucid_context *context, int64_t address) {
    return lucid_int_from_word(context, (int64_t)call_c(context, address, false));
}

double lucid_foreign_call_float(lucid_context *context, int64_t address, int64_t size) {
    uint64_t word = call_c(context, address, true);
    uint32_t bits = (uint32_t)word;
    float single;
    memcpy(&single, &bits, sizeof single);
    return size == sizeof(float) ? single : as_double(word);
}

lucid_str *lucid_foreign_text(lucid_context *context, int64_t address) {
    const char *string = (const char *)(uintptr_t)address;
    return make_bytes(context, string, (int64_t)strlen(string));
}
