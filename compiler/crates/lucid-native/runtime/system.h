/* ---- system.h: all that the runtime asks of the operating system ----
 *
 * system_posix.c and system_windows.c implement it, and no other file names either system. Text is UTF-8, files are
 * bytes with no translation of line ends, and a failure is an `errno`. The interpreter links this too. */

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR, STANDARD_STREAMS };
enum { SYSTEM_NAME_ROOM = 256 };

/* As the primitives `file_open` and `os_clock` number them. */
typedef enum { OPEN_TO_READ, OPEN_TO_REPLACE, OPEN_TO_APPEND } open_mode;
typedef enum { WALL_CLOCK, MONOTONIC_CLOCK, PROCESS_CLOCK, THREAD_CLOCK } clock_kind;

/* Readies the standard streams, whose descriptors are the numbers above. A closed pipe is then an error of writing. */
void lucid_system_prepare_streams(void);
/* Replaces what `main` was given, where that is not UTF-8. Says whether there was memory for it. */
bool lucid_system_arguments(int *count, char ***arguments);
/* Ends the process at once. */
void lucid_system_exit(int status);

/* These three give a descriptor or a number of bytes, or else an `errno` negated. */
int lucid_system_open(const char *path, open_mode mode);
int64_t lucid_system_read(int descriptor, unsigned char *bytes, int64_t size);
int64_t lucid_system_write(int descriptor, const unsigned char *bytes, int64_t size);
void lucid_system_close(int descriptor);
bool lucid_system_is_terminal(int descriptor);

/* The caller frees it. Null stands for a variable that is not set. */
char *lucid_system_variable(const char *name);
void lucid_system_name(char name[SYSTEM_NAME_ROOM]);
/* The bytes of physical memory, or INT64_MAX if the system does not say. */
int64_t lucid_system_memory(void);

/* In nanoseconds. */
int64_t lucid_system_clock(clock_kind clock);
/* `seconds` is from 0 to 1e9. */
void lucid_system_sleep(double seconds);
/* These two leave `calendar` alone for a moment that the system cannot convert. */
void lucid_system_local_calendar(int64_t moment, struct tm *calendar);
void lucid_system_utc_calendar(int64_t moment, struct tm *calendar);

typedef struct {
    void (*work)(void *);
    void *argument;
} thread_task;

/* Runs a task on a new thread with a stack of this size, and waits for it. Says whether the thread could start. */
bool lucid_system_run_thread(thread_task *task, int64_t stack_size);
/* Ends that thread from any depth, even below frames that have no unwinding tables. */
void lucid_system_leave_thread(void);
