/* ---- system_windows.c: system.h on Windows ----
 *
 * Files go through the C library's descriptors, which turn the system's errors into `errno`. */

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <sys/stat.h>

#ifdef _MSC_VER
#pragma comment(lib, "shell32")
#endif

/* The caller frees what these two give, which is null if there is no memory for it. */
static wchar_t *widened(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = malloc((size_t)length * sizeof *wide);
    if (wide != NULL) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static char *narrowed(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text != NULL) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

void lucid_system_prepare_streams(void) {
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) _setmode(stream, _O_BINARY);
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
}

bool lucid_system_arguments(int *count, char ***arguments) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (wide == NULL || (*arguments = malloc((size_t)*count * sizeof **arguments)) == NULL) return false;
    for (int index = 0; index < *count; index++) {
        if (((*arguments)[index] = narrowed(wide[index])) == NULL) return false;
    }
    LocalFree(wide);
    return true;
}

void lucid_system_exit(int status) { _exit(status); }

int lucid_system_open(const char *path, open_mode mode) {
    const int writing = _O_WRONLY | _O_CREAT;
    const int flags[] = {_O_RDONLY, writing | _O_TRUNC, writing | _O_APPEND, writing | _O_EXCL};
    wchar_t *wide = widened(path);
    if (wide == NULL) return -ENOMEM;
    int descriptor = _wopen(wide, flags[mode] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) {
        /* The system calls opening a folder a matter of permission. */
        int error_code = errno;
        DWORD attributes = GetFileAttributesW(wide);
        bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        descriptor = is_folder ? -EISDIR : -error_code;
    }
    free(wide);
    return descriptor;
}

int64_t lucid_system_read(int descriptor, unsigned char *bytes, int64_t size) {
    int count = _read(descriptor, bytes, (unsigned)smaller(size, 1 << 30));
    return count < 0 ? -errno : count;
}

int64_t lucid_system_write(int descriptor, const unsigned char *bytes, int64_t size) {
    int count = _write(descriptor, bytes, (unsigned)smaller(size, 1 << 30));
    if (count >= 0) return count;
    /* The C library knows one of the system's ways to say that nobody reads a pipe. */
    return _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED ? -EPIPE : -errno;
}

void lucid_system_close(int descriptor) { _close(descriptor); }

/* `_isatty` would count NUL. */
bool lucid_system_is_terminal(int descriptor) {
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(descriptor), &mode) != 0;
}

char *lucid_system_variable(const char *name) {
    wchar_t *key = widened(name);
    DWORD length = key == NULL ? 0 : GetEnvironmentVariableW(key, NULL, 0);
    wchar_t *wide = length == 0 ? NULL : calloc(length, sizeof *wide);
    char *value = wide != NULL && GetEnvironmentVariableW(key, wide, length) < length ? narrowed(wide) : NULL;
    free(key);
    free(wide);
    return value;
}

void lucid_system_name(char name[SYSTEM_NAME_ROOM]) { strcpy(name, "Win32"); }

int64_t lucid_system_memory(void) {
    MEMORYSTATUSEX status;
    status.dwLength = sizeof status;
    return GlobalMemoryStatusEx(&status) ? (int64_t)status.ullTotalPhys : INT64_MAX;
}

int64_t lucid_system_address_space(void) { return INT64_MAX; }

void lucid_system_expect_use(void *block, int64_t size) { (void)block, (void)size; }
void lucid_system_expect_filling(void *block, int64_t size) { (void)block, (void)size; }

/* The system counts in steps of 100 nanoseconds. */
static int64_t time_steps(FILETIME time) { return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime; }

int64_t lucid_system_clock(clock_kind clock) {
    const int64_t steps_from_1601_to_1970 = INT64_C(116444736000000000);
    FILETIME now, started, ended, kernel = {0, 0}, user = {0, 0};
    LARGE_INTEGER ticks, rate;
    if (clock == WALL_CLOCK) {
        GetSystemTimePreciseAsFileTime(&now);
        return (time_steps(now) - steps_from_1601_to_1970) * 100;
    }
    if (clock == MONOTONIC_CLOCK) {
        QueryPerformanceCounter(&ticks);
        QueryPerformanceFrequency(&rate);
        return ticks.QuadPart / rate.QuadPart * 1000000000 +
               ticks.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart;
    }
    if (clock == PROCESS_CLOCK) {
        GetProcessTimes(GetCurrentProcess(), &started, &ended, &kernel, &user);
    } else {
        GetThreadTimes(GetCurrentThread(), &started, &ended, &kernel, &user);
    }
    return (time_steps(kernel) + time_steps(user)) * 100;
}

/* `Sleep` may wake up to a tick early, and takes at most 49 days. */
void lucid_system_sleep(double seconds) {
    int64_t end = lucid_system_clock(MONOTONIC_CLOCK) + (int64_t)ceil(seconds * 1e9);
    for (int64_t left; (left = end - lucid_system_clock(MONOTONIC_CLOCK)) > 0;) {
        Sleep((DWORD)smaller(left / 1000000 + 1, INT32_MAX));
    }
}

/* The result of these is the thread's own. */
void lucid_system_local_calendar(int64_t moment, struct tm *calendar) {
    __time64_t time = moment;
    _tzset();
    const struct tm *found = _localtime64(&time);
    if (found != NULL) *calendar = *found;
}

void lucid_system_utc_calendar(int64_t moment, struct tm *calendar) {
    __time64_t time = moment;
    const struct tm *found = _gmtime64(&time);
    if (found != NULL) *calendar = *found;
}

#endif
