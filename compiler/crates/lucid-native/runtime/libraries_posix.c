/* ---- libraries_posix.c: shared libraries on Linux, macOS and the BSDs ---- */

#ifndef _WIN32

#include <dlfcn.h>

enum { HIGHEST_LIBRARY_VERSION = 99 };

static void *open_library_file(const char *pattern, const char *name, int version) {
    char file[SYSTEM_NAME_ROOM];
    int size = snprintf(file, sizeof file, pattern, name, version);
    return size < (int)sizeof file ? dlopen(file, RTLD_NOW) : NULL;
}

void *lucid_system_open_library(const char *name) {
    /* `dlopen` takes an empty name for the program itself. */
    void *library = *name == '\0' ? NULL : dlopen(name, RTLD_NOW);
    if (library != NULL || strchr(name, '/') != NULL) return library;
#ifdef __APPLE__
    return open_library_file("lib%s.dylib", name, 0);
#else
    /* The name without a version comes with a library's headers, and for glibc's own it is a script for the linker. */
    library = open_library_file("lib%s.so", name, 0);
    for (int version = 0; library == NULL && version <= HIGHEST_LIBRARY_VERSION; version++) {
        library = open_library_file("lib%s.so.%d", name, version);
    }
    return library;
#endif
}

uintptr_t lucid_system_find_symbol(void *library, const char *name) { return (uintptr_t)dlsym(library, name); }

#endif
