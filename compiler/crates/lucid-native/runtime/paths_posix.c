/* ---- paths_posix.c: the folders and the environment of system.h, on POSIX ---- */

#ifndef _WIN32
#include <dirent.h>

extern char **environ;

#ifdef __APPLE__
#define STATUS_TIME(status, kind) (status).st_##kind##timespec
#else
#define STATUS_TIME(status, kind) (status).st_##kind##tim
#endif

/* A time too far from now for 64 bits wraps. */
static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec);
}

int lucid_system_path_fact(const char *path, path_fact fact, int64_t *value) {
    struct stat status;
    if ((fact == FACT_LINK_MODE ? lstat(path, &status) : stat(path, &status)) != 0) return errno;
    const int64_t facts[] = {status.st_mode,
                             status.st_mode,
                             status.st_size,
                             nanoseconds(STATUS_TIME(status, m)),
                             nanoseconds(STATUS_TIME(status, a)),
                             nanoseconds(STATUS_TIME(status, c)),
                             (int64_t)status.st_ino,
                             (int64_t)status.st_dev};
    *value = facts[fact];
    return 0;
}

static int list_names(const char *path, system_text *names) {
    DIR *folder = opendir(path);
    if (folder == NULL) return errno;
    int error_code;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
        error_code = entry == NULL ? errno : add_name(names, entry->d_name);
    } while (entry != NULL && error_code == 0);
    closedir(folder);
    return error_code;
}

int lucid_system_path_text(const char *path, path_question question, system_text *text) {
    if (question == ASK_NAMES) return list_names(path, text);
    if (question == ASK_LINK_TARGET) {
        char target[8192];
        ssize_t size = readlink(path, target, sizeof target);
        return size < 0 ? errno : size == sizeof target ? ENAMETOOLONG : add_bytes(text, target, size);
    }
    char *real = realpath(path, NULL);
    int error_code = real == NULL ? errno : add_bytes(text, real, (int64_t)strlen(real));
    free(real);
    return error_code;
}

int lucid_system_path_change(const char *path, const char *other, path_action action) {
    int result = action == MAKE_FOLDER     ? mkdir(path, 0777)
                 : action == REMOVE_FOLDER ? rmdir(path)
                 : action == REMOVE_FILE   ? unlink(path)
                 : action == RENAME_PATH   ? rename(path, other)
                                           : chdir(path);
    return result == 0 ? 0 : errno;
}

int lucid_system_variables(system_text *text) {
    int error_code = 0;
    for (char **variable = environ; variable != NULL && *variable != NULL && error_code == 0; variable++) {
        error_code = add_terminated(text, *variable);
    }
    return error_code;
}

int64_t lucid_system_fact(machine_fact fact) {
    if (fact == FACT_PROCESS_ID) return getpid();
#ifdef _SC_NPROCESSORS_ONLN
    return larger(sysconf(_SC_NPROCESSORS_ONLN), 1);
#else
    return 1;
#endif
}

#endif
