/* ---- system.h: all that the runtime asks of the operating system ----
 *
 * The files that end in _posix.c and _windows.c implement it, and no other names either system. Text is UTF-8, files
 * are bytes with no translation of line ends, and a failure is an `errno`. The interpreter links this too. */

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR, STANDARD_STREAMS };
enum { SYSTEM_NAME_ROOM = 256 };

/* As the primitives `file_open` and `os_clock` number them. */
typedef enum { OPEN_TO_READ, OPEN_TO_REPLACE, OPEN_TO_APPEND, OPEN_TO_CREATE } open_mode;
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
/* The bytes of address space that this process may have, or INT64_MAX. */
int64_t lucid_system_address_space(void);
/* A hint that all of a large block will soon be written. */
void lucid_system_expect_use(void *block, int64_t size);
/* A hint that a block of megabytes will be filled from its start. */
void lucid_system_expect_filling(void *block, int64_t size);

/* In nanoseconds. */
int64_t lucid_system_clock(clock_kind clock);
/* `seconds` is from 0 to 1e9. */
void lucid_system_sleep(double seconds);
/* These two leave `calendar` alone for a moment that the system cannot convert. */
void lucid_system_local_calendar(int64_t moment, struct tm *calendar);
void lucid_system_utc_calendar(int64_t moment, struct tm *calendar);

/* Bytes that the system gives. It starts as zeros, and the caller frees `bytes`. */
typedef struct {
    unsigned char *bytes;
    int64_t size;
    int64_t capacity;
} system_text;

/* As the primitives `path_fact`, `path_text`, `path_change`, `os_fact` and `process_run` number them. */
typedef enum {
    FACT_MODE,
    FACT_LINK_MODE,
    FACT_SIZE,
    FACT_WRITTEN,
    FACT_READ,
    FACT_CHANGED,
    FACT_INODE,
    FACT_DEVICE
} path_fact;
typedef enum { ASK_NAMES, ASK_REAL_PATH, ASK_LINK_TARGET } path_question;
typedef enum { MAKE_FOLDER, REMOVE_FOLDER, REMOVE_FILE, RENAME_PATH, ENTER_FOLDER } path_action;
typedef enum { FACT_PROCESS_ID, FACT_PROCESSORS } machine_fact;
typedef enum { ROUTE_SHARED, ROUTE_PIPE, ROUTE_NULL, ROUTE_AS_OUTPUT } stream_route;

/* The operands of `process_run`. A further NUL follows `words` and `variables`. */
typedef struct {
    char *words;
    int64_t words_size;
    char *variables;
    int64_t variables_size;
    const char *folder;
    const unsigned char *input;
    int64_t input_size;
    int64_t routes;
    double seconds;
} system_command;

/* These five give an `errno`, or 0. */
int lucid_system_path_fact(const char *path, path_fact fact, int64_t *value);
int lucid_system_path_text(const char *path, path_question question, system_text *text);
int lucid_system_path_change(const char *path, const char *other, path_action action);
int lucid_system_variables(system_text *text);
int lucid_system_run(const system_command *command, system_text *outcome);
int64_t lucid_system_fact(machine_fact fact);

/* A shared library by its file or by the name that a linker takes, or null. It is never closed. */
void *lucid_system_open_library(const char *name);
/* An address, or 0. */
uintptr_t lucid_system_find_symbol(void *library, const char *name);

/* threads_posix.c and threads_windows.c also define `system_lock` and `system_signal`, and what is done with those. */
typedef struct {
    void (*work)(void *);
    void *argument;
} thread_task;

typedef enum { WAIT_FOR_THREAD, LET_THREAD_RUN } thread_manner;

/* Runs a task, which must outlast it, on a new thread with a stack of this size. Says whether that could start. */
bool lucid_system_run_thread(thread_task *task, int64_t stack_size, thread_manner manner);
/* Ends that thread from any depth, even below frames that have no unwinding tables. */
void lucid_system_leave_thread(void);
