/* ---- process_windows.c: running another program, on Windows ----
 *
 * Anonymous pipes cannot be waited for together, so temporary files stand in for them. */

#ifdef _WIN32

/* Quotes a word so that the C library's start-up reads it back: backslashes double only before a quote. */
static int add_quoted(system_text *line, const char *word) {
    int error_code = add_bytes(line, "\"", 1);
    for (size_t backslashes = 0; error_code == 0; word++) {
        size_t escapes = *word == '"' ? backslashes + 1 : *word == '\0' ? backslashes : 0;
        for (; escapes > 0 && error_code == 0; escapes--) error_code = add_bytes(line, "\\", 1);
        if (*word == '\0' || error_code != 0) break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        error_code = add_bytes(line, word, 1);
    }
    return error_code != 0 ? error_code : add_bytes(line, "\" ", 2);
}

/* These two give null if there is no memory. The system searches for the program by its name. */
static wchar_t *command_line(const system_command *command) {
    system_text line = {NULL, 0, 0};
    int error_code = 0;
    const char *word = command->words + strlen(command->words) + 1, *end = command->words + command->words_size;
    for (; word < end && error_code == 0; word += strlen(word) + 1) error_code = add_quoted(&line, word);
    wchar_t *wide = error_code == 0 && add_terminated(&line, "") == 0 ? widened((const char *)line.bytes) : NULL;
    free(line.bytes);
    return wide;
}

static wchar_t *environment_block(const system_command *command) {
    int size = (int)command->variables_size + 1;
    wchar_t *block = calloc((size_t)size + 1, sizeof *block);
    if (block != NULL) MultiByteToWideChar(CP_UTF8, 0, command->variables, size, block, size);
    return block;
}

static HANDLE open_stand_in(stream_route route) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1] = L"NUL";
    bool is_file = route == ROUTE_PIPE;
    if (is_file && (GetTempPathW(MAX_PATH + 1, folder) == 0 || GetTempFileNameW(folder, L"luc", 0, path) == 0)) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                       OPEN_EXISTING, is_file ? FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE : 0, NULL);
}

static bool write_input(const system_command *command, HANDLE file) {
    DWORD size = 0;
    for (int64_t sent = 0; sent < command->input_size; sent += size) {
        DWORD wanted = (DWORD)smaller(command->input_size - sent, 1 << 30);
        if (!WriteFile(file, command->input + sent, wanted, &size, NULL)) return false;
    }
    return SetFilePointer(file, 0, NULL, FILE_BEGIN) == 0;
}

static int read_back(HANDLE file, system_text *text) {
    unsigned char buffer[1 << 16];
    int error_code = SetFilePointer(file, 0, NULL, FILE_BEGIN) == 0 ? 0 : last_error_code();
    for (DWORD size = 1; size > 0 && error_code == 0;) {
        error_code =
            ReadFile(file, buffer, sizeof buffer, &size, NULL) ? add_bytes(text, buffer, size) : last_error_code();
    }
    return error_code;
}

static int run_to_end(const system_command *command, const HANDLE streams[STANDARD_STREAMS], child_report *report) {
    wchar_t *line = command_line(command), *variables = environment_block(command), *folder = widened(command->folder);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = streams[0],
                          .hStdOutput = streams[1],
                          .hStdError = streams[2]};
    PROCESS_INFORMATION child;
    int error_code = line == NULL || variables == NULL || folder == NULL ? ENOMEM : 0;
    if (error_code == 0 && !CreateProcessW(NULL, line, NULL, NULL, TRUE, CREATE_UNICODE_ENVIRONMENT, variables,
                                           *folder == 0 ? NULL : folder, &start, &child)) {
        error_code = last_error_code();
    }
    if (error_code == 0) {
        DWORD status = 0, patience = command->seconds < 0 ? INFINITE : (DWORD)fmin(command->seconds * 1e3, 4e9);
        report->is_late = WaitForSingleObject(child.hProcess, patience) == WAIT_TIMEOUT;
        if (report->is_late && TerminateProcess(child.hProcess, 1)) WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        report->status = status;
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    free(line);
    free(variables);
    free(folder);
    return error_code;
}

int lucid_system_run(const system_command *command, system_text *outcome) {
    HANDLE streams[STANDARD_STREAMS];
    bool is_own[STANDARD_STREAMS];
    child_report report = {0};
    int error_code = 0;
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        stream_route route = route_of(command, stream);
        is_own[stream] = route == ROUTE_PIPE || route == ROUTE_NULL;
        streams[stream] = is_own[stream]             ? open_stand_in(route)
                          : route == ROUTE_AS_OUTPUT ? streams[STANDARD_OUTPUT]
                                                     : (HANDLE)_get_osfhandle(stream);
        if (is_own[stream] && streams[stream] == INVALID_HANDLE_VALUE) error_code = last_error_code();
    }
    if (error_code == 0 && route_of(command, STANDARD_INPUT) == ROUTE_PIPE && !write_input(command, streams[0])) {
        error_code = last_error_code();
    }
    if (error_code == 0) error_code = run_to_end(command, streams, &report);
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        bool is_captured = stream != STANDARD_INPUT && route_of(command, stream) == ROUTE_PIPE;
        if (is_captured && error_code == 0) error_code = read_back(streams[stream], &report.written[stream]);
        if (is_own[stream] && streams[stream] != INVALID_HANDLE_VALUE) CloseHandle(streams[stream]);
    }
    return finish_report(&report, error_code, outcome);
}

#endif
