/* ---- paths.c: folders, the environment as a whole, and other programs ---- */

/* Frees the text. */
static lucid_str *take_text(lucid_context *context, system_text *text) {
    lucid_str *taken = from_outside(context, text->bytes, text->size);
    free(text->bytes);
    return taken;
}

lucid_int lucid_path_fact(lucid_context *context, lucid_str *path, int64_t fact) {
    char *name = to_c_string(context, path);
    int64_t value = 0;
    succeeds(context, lucid_system_path_fact(name, (path_fact)fact, &value));
    free(name);
    return lucid_int_from_word(context, value);
}

lucid_str *lucid_path_text(lucid_context *context, lucid_str *path, int64_t question) {
    char *name = to_c_string(context, path);
    system_text text = {NULL, 0, 0};
    succeeds(context, lucid_system_path_text(name, (path_question)question, &text));
    free(name);
    return take_text(context, &text);
}

bool lucid_path_change(lucid_context *context, lucid_str *path, lucid_str *other, int64_t action) {
    char *name = to_c_string(context, path), *other_name = to_c_string(context, other);
    int error_code = lucid_system_path_change(name, other_name, (path_action)action);
    free(name);
    free(other_name);
    return succeeds(context, error_code);
}

lucid_str *lucid_os_variables(lucid_context *context) {
    system_text text = {NULL, 0, 0};
    if (lucid_system_variables(&text) != 0) lucid_out_of_memory(context);
    return take_text(context, &text);
}

int64_t lucid_os_fact(lucid_context *context, int64_t fact) {
    (void)context;
    return lucid_system_fact((machine_fact)fact);
}

lucid_str *lucid_process_run(lucid_context *context, lucid_str *command, lucid_str *environment, lucid_str *folder,
                             lucid_str *input, int64_t routes, double seconds) {
    char *words = to_c_string(context, command), *variables = to_c_string(context, environment);
    char *place = to_c_string(context, folder);
    system_command request = {words,       command->size, variables, environment->size, place, bytes_of(input),
                              input->size, routes,        seconds};
    system_text outcome = {NULL, 0, 0};
    succeeds(context, lucid_system_run(&request, &outcome));
    lucid_str *result = make_bytes(context, outcome.bytes, outcome.size);
    free(words);
    free(variables);
    free(place);
    free(outcome.bytes);
    return result;
}
