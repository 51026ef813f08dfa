/* ---- system_posix.c: system.h on Linux, macOS and the BSDs ---- */

#ifndef _WIN32

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

void lucid_system_prepare_streams(void) { signal(SIGPIPE, SIG_IGN); }

bool lucid_system_arguments(int *count, char ***arguments) {
    (void)count, (void)arguments;
    return true;
}

void lucid_system_exit(int status) {
    /* Called blindly, for the reason given at LUCID_NORETURN. */
    void (*volatile leave)(int) = _exit;
    leave(status);
}

int lucid_system_open(const char *path, open_mode mode) {
    const int writing = O_WRONLY | O_CREAT,
              flags[] = {O_RDONLY, writing | O_TRUNC, writing | O_APPEND, writing | O_EXCL};
    int descriptor;
    do descriptor = open(path, flags[mode] | O_CLOEXEC, 0666);
    while (descriptor < 0 && errno == EINTR);
    if (descriptor < 0) return -errno;
    /* The system lets a folder be opened, and refuses only to read it. Python refuses at once. */
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode)) return descriptor;
    close(descriptor);
    return -EISDIR;
}

int64_t lucid_system_read(int descriptor, unsigned char *bytes, int64_t size) {
    ssize_t count;
    do count = read(descriptor, bytes, (size_t)size);
    while (count < 0 && errno == EINTR);
    return count < 0 ? -errno : count;
}

int64_t lucid_system_write(int descriptor, const unsigned char *bytes, int64_t size) {
    ssize_t count;
    do count = write(descriptor, bytes, (size_t)smaller(size, 1 << 30));
    while (count < 0 && errno == EINTR);
    return count < 0 ? -errno : count;
}

void lucid_system_close(int descriptor) { close(descriptor); }

bool lucid_system_is_terminal(int descriptor) { return isatty(descriptor); }

char *lucid_system_variable(const char *name) {
    const char *value = getenv(name);
    return value == NULL ? NULL : strdup(value);
}

void lucid_system_name(char name[SYSTEM_NAME_ROOM]) {
    struct utsname names;
    snprintf(name, SYSTEM_NAME_ROOM, "%s", uname(&names) < 0 ? "" : names.sysname);
}

int64_t lucid_system_memory(void) {
#ifdef _SC_PHYS_PAGES
    int64_t pages = sysconf(_SC_PHYS_PAGES);
    if (pages > 0) return pages * sysconf(_SC_PAGESIZE);
#endif
    return INT64_MAX;
}

int64_t lucid_system_address_space(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < (rlim_t)INT64_MAX ? (int64_t)limit.rlim_cur
                                                                                   : INT64_MAX;
}

void lucid_system_expect_use(void *block, int64_t size) {
#ifdef MADV_POPULATE_WRITE
    /* One call then maps what would take hundreds of faults. The advice has to start at a page. */
    size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)block % page;
    madvise((char *)block + skipped, ((size_t)size - skipped) / page * page, MADV_POPULATE_WRITE);
#else
    (void)block, (void)size;
#endif
}

void lucid_system_expect_filling(void *block, int64_t size) {
#ifdef MADV_HUGEPAGE
    /* Advice for only a part would split the block's mapping, which `realloc` could then no longer move. */
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((void *)((uintptr_t)block - before), before + (size_t)size, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

int64_t lucid_system_clock(clock_kind clock) {
    const clockid_t clocks[] = {CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID};
    struct timespec now = {0, 0};
    clock_gettime(clocks[clock], &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void lucid_system_sleep(double seconds) {
    struct timespec left = {(time_t)seconds, (long)fmin(ceil((seconds - floor(seconds)) * 1e9), 999999999)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
}

void lucid_system_local_calendar(int64_t moment, struct tm *calendar) {
    time_t time = (time_t)moment;
    /* Unlike `localtime`, the re-entrant form need not look at the zone by itself. */
    tzset();
    localtime_r(&time, calendar);
}

void lucid_system_utc_calendar(int64_t moment, struct tm *calendar) {
    time_t time = (time_t)moment;
    gmtime_r(&time, calendar);
}

#endif
