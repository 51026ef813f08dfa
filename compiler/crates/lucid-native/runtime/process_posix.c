/* ---- process_posix.c: running another program, on POSIX ----
 *
 * One loop feeds its input and drains both its outputs, so no pipe can fill while another is waited for. */

#ifndef _WIN32
#include <poll.h>
#include <sys/wait.h>

/* After the standard streams comes a pipe that closes when the program starts, or carries the reason why it did not. */
enum { START_REPORT = STANDARD_STREAMS, CHANNELS };

/* Descriptors, or -1. */
typedef struct {
    int ours[CHANNELS];
    int theirs[CHANNELS];
} channels;

static void close_end(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

/* Above the standard streams, even if one of those is closed, and not for any program to inherit. */
static int set_aside(int descriptor) {
    int moved = descriptor < 0 ? -1 : fcntl(descriptor, F_DUPFD_CLOEXEC, STANDARD_STREAMS), error_code = errno;
    close_end(&descriptor);
    errno = error_code;
    return moved;
}

static int open_channel(channels *ends, int channel, stream_route route) {
    int pair[2];
    if (route == ROUTE_NULL) return (ends->theirs[channel] = set_aside(open("/dev/null", O_RDWR))) < 0 ? errno : 0;
    if (route != ROUTE_PIPE) return 0;
    if (pipe(pair) != 0) return errno;
    ends->ours[channel] = set_aside(pair[channel == STANDARD_INPUT]);
    ends->theirs[channel] = set_aside(pair[channel != STANDARD_INPUT]);
    if (ends->ours[channel] < 0 || ends->theirs[channel] < 0) return errno;
    return channel == STANDARD_INPUT && fcntl(ends->ours[channel], F_SETFL, O_NONBLOCK) != 0 ? errno : 0;
}

/* The strings of a block as an array that ends with null, or null if there is no memory for it. */
static char **split_block(char *block, int64_t size) {
    size_t count = 0;
    for (int64_t offset = 0; offset < size; offset++) count += block[offset] == '\0';
    char **strings = calloc(count + 1, sizeof *strings);
    for (size_t index = 0; strings != NULL && index < count; index++, block += strlen(block) + 1)
        strings[index] = block;
    return strings;
}

/* In the child, which may call only what is safe in a signal handler. */
static void become_program(const system_command *command, const channels *ends, char **words, char **variables) {
    bool is_ready = command->folder[0] == '\0' || chdir(command->folder) == 0;
    for (int stream = 0; stream < STANDARD_STREAMS && is_ready; stream++) {
        int source = route_of(command, stream) == ROUTE_AS_OUTPUT ? STANDARD_OUTPUT : ends->theirs[stream];
        is_ready = source < 0 || dup2(source, stream) >= 0;
    }
    signal(SIGPIPE, SIG_DFL);
    if (is_ready) execve(words[0], words + 1, variables);
    int error_code = errno;
    lucid_system_write(ends->theirs[START_REPORT], (const unsigned char *)&error_code, sizeof error_code);
    lucid_system_exit(127);
}

/* No thread forks while another has a pipe that a program would inherit, and so hold open. */
static system_lock starting = PTHREAD_MUTEX_INITIALIZER;

static int start_program(const system_command *command, channels *ends, pid_t *child) {
    char **words = split_block(command->words, command->words_size);
    char **variables = split_block(command->variables, command->variables_size);
    int error_code = words == NULL || variables == NULL ? ENOMEM : 0;
    take_lock(&starting);
    for (int channel = 0; channel < CHANNELS && error_code == 0; channel++) {
        error_code = open_channel(ends, channel, channel == START_REPORT ? ROUTE_PIPE : route_of(command, channel));
    }
    if (error_code == 0 && (*child = fork()) < 0) error_code = errno;
    if (*child == 0) become_program(command, ends, words, variables);
    for (int channel = 0; channel < CHANNELS; channel++) close_end(&ends->theirs[channel]);
    leave_lock(&starting);
    if (error_code == 0) lucid_system_read(ends->ours[START_REPORT], (unsigned char *)&error_code, sizeof error_code);
    free(words);
    free(variables);
    return error_code;
}

/* In milliseconds, or -1 for no limit. */
static int time_left(const system_command *command, int64_t start) {
    double left = command->seconds * 1e3 - (double)(lucid_system_clock(MONOTONIC_CLOCK) - start) / 1e6;
    return command->seconds < 0 ? -1 : (int)ceil(fmax(0, fmin(left, 1e9)));
}

static int exchange(const system_command *command, channels *ends, int64_t start, child_report *report) {
    unsigned char buffer[1 << 16];
    int *open_ends = ends->ours, error_code = 0;
    for (int64_t sent = 0; error_code == 0 && (open_ends[0] >= 0 || open_ends[1] >= 0 || open_ends[2] >= 0);) {
        struct pollfd waits[] = {{open_ends[0], POLLOUT, 0}, {open_ends[1], POLLIN, 0}, {open_ends[2], POLLIN, 0}};
        int left = time_left(command, start);
        if (left == 0) break;
        if (poll(waits, STANDARD_STREAMS, left) < 0 && errno != EINTR) return errno;
        if (waits[STANDARD_INPUT].revents != 0) {
            /* A program need not read its input. */
            int64_t size = lucid_system_write(open_ends[0], command->input + sent, command->input_size - sent);
            sent += larger(size, 0);
            if (sent == command->input_size || (size < 0 && size != -EAGAIN)) close_end(&open_ends[0]);
        }
        for (int stream = STANDARD_OUTPUT; stream < STANDARD_STREAMS && error_code == 0; stream++) {
            if (waits[stream].revents == 0) continue;
            int64_t size = lucid_system_read(open_ends[stream], buffer, sizeof buffer);
            error_code = size < 0 ? (int)-size : add_bytes(&report->written[stream], buffer, size);
            if (size == 0) close_end(&open_ends[stream]);
        }
    }
    report->is_late = error_code == 0 && (open_ends[1] >= 0 || open_ends[2] >= 0);
    return error_code;
}

static void await_end(const system_command *command, pid_t child, int64_t start, bool has_failed,
                      child_report *report) {
    int status = 0;
    for (pid_t ended = 0; ended == 0 || (ended < 0 && errno == EINTR);) {
        int left = time_left(command, start);
        bool is_polling = left >= 0 && !has_failed && !report->is_late;
        if (has_failed || report->is_late) kill(child, SIGKILL);
        if ((ended = waitpid(child, &status, is_polling ? WNOHANG : 0)) == 0) {
            report->is_late = left == 0;
            lucid_system_sleep(0.001);
        }
    }
    report->status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

int lucid_system_run(const system_command *command, system_text *outcome) {
    channels ends = {{-1, -1, -1, -1}, {-1, -1, -1, -1}};
    child_report report = {0};
    pid_t child = -1;
    int64_t start = lucid_system_clock(MONOTONIC_CLOCK);
    int error_code = start_program(command, &ends, &child);
    if (error_code == 0) error_code = exchange(command, &ends, start, &report);
    if (child > 0) await_end(command, child, start, error_code != 0, &report);
    for (int channel = 0; channel < CHANNELS; channel++) close_end(&ends.ours[channel]);
    return finish_report(&report, error_code, outcome);
}

#endif
