/* ---- libraries_windows.c: DLLs ---- */

#ifdef _WIN32

void *lucid_system_open_library(const char *name) {
    /* So that a program which calls the C library reads the same on every system. */
    bool is_c_library = strcmp(name, "c") == 0 || strcmp(name, "m") == 0;
    wchar_t *wide = widened(is_c_library ? "ucrtbase" : name);
    HMODULE library = wide == NULL ? NULL : LoadLibraryW(wide);
    free(wide);
    return library;
}

uintptr_t lucid_system_find_symbol(void *library, const char *name) { return (uintptr_t)GetProcAddress(library, name); }

#endif
