/* ---- paths_windows.c: the folders and the environment of system.h, on Windows ----
 *
 * Links are followed and never reported, and paths come back with `/` between their parts. */

#ifdef _WIN32
#include <direct.h>

static int last_error_code(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EINVAL;
    }
}

static int add_wide(system_text *text, const wchar_t *wide, int (*add)(system_text *, const char *)) {
    char *narrow = narrowed(wide);
    int error_code = narrow == NULL ? ENOMEM : add(text, narrow);
    free(narrow);
    return error_code;
}

int lucid_system_path_fact(const char *path, path_fact fact, int64_t *value) {
    struct _stat64 status;
    wchar_t *wide = widened(path);
    int error_code = wide == NULL ? ENOMEM : _wstat64(wide, &status) == 0 ? 0 : errno;
    free(wide);
    if (error_code != 0) return error_code;
    const int64_t second = 1000000000;
    const int64_t facts[] = {
        status.st_mode,           status.st_mode,           status.st_size, status.st_mtime * second,
        status.st_atime * second, status.st_ctime * second, status.st_ino,  status.st_dev};
    *value = facts[fact];
    return 0;
}

static int list_names(const char *path, system_text *names) {
    system_text pattern = {NULL, 0, 0};
    bool has_pattern = add_bytes(&pattern, path, (int64_t)strlen(path)) == 0 && add_terminated(&pattern, "/*") == 0;
    wchar_t *wide = has_pattern ? widened((const char *)pattern.bytes) : NULL;
    WIN32_FIND_DATAW entry;
    HANDLE search = wide == NULL ? INVALID_HANDLE_VALUE : FindFirstFileW(wide, &entry);
    int error_code = wide == NULL ? ENOMEM : search == INVALID_HANDLE_VALUE ? last_error_code() : 0;
    for (bool has_entry = error_code == 0; has_entry; has_entry = error_code == 0 && FindNextFileW(search, &entry)) {
        error_code = add_wide(names, entry.cFileName, add_name);
    }
    if (search != INVALID_HANDLE_VALUE) FindClose(search);
    free(pattern.bytes);
    free(wide);
    return error_code;
}

static int add_path(system_text *text, const char *path) {
    int error_code = 0;
    for (; *path != '\0' && error_code == 0; path++) error_code = add_bytes(text, *path == '\\' ? "/" : path, 1);
    return error_code;
}

int lucid_system_path_text(const char *path, path_question question, system_text *text) {
    if (question != ASK_REAL_PATH) return question == ASK_NAMES ? list_names(path, text) : EINVAL;
    wchar_t *wide = widened(path), *full = wide == NULL ? NULL : _wfullpath(NULL, wide, 0);
    int error_code = full == NULL ? ENOMEM : add_wide(text, full, add_path);
    free(wide);
    free(full);
    return error_code;
}

int lucid_system_path_change(const char *path, const char *other, path_action action) {
    wchar_t *wide = widened(path), *other_wide = widened(other);
    int error_code;
    if (wide == NULL || other_wide == NULL) {
        error_code = ENOMEM;
    } else if (action == RENAME_PATH) {
        error_code = MoveFileExW(wide, other_wide, MOVEFILE_REPLACE_EXISTING) ? 0 : last_error_code();
    } else {
        int result = action == MAKE_FOLDER     ? _wmkdir(wide)
                     : action == REMOVE_FOLDER ? _wrmdir(wide)
                     : action == REMOVE_FILE   ? _wunlink(wide)
                                               : _wchdir(wide);
        error_code = result == 0 ? 0 : errno;
    }
    free(wide);
    free(other_wide);
    return error_code;
}

int lucid_system_variables(system_text *text) {
    wchar_t *block = GetEnvironmentStringsW();
    if (block == NULL) return ENOMEM;
    int error_code = 0;
    /* A name that starts with `=` holds the current folder of a drive. */
    for (const wchar_t *variable = block; *variable != 0 && error_code == 0; variable += wcslen(variable) + 1) {
        if (*variable != L'=') error_code = add_wide(text, variable, add_terminated);
    }
    FreeEnvironmentStringsW(block);
    return error_code;
}

int64_t lucid_system_fact(machine_fact fact) {
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return fact == FACT_PROCESS_ID ? GetCurrentProcessId() : machine.dwNumberOfProcessors;
}

#endif
