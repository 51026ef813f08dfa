/* ---- run.c: one run of a program and of each of its threads, whoever its host is ---- */

/* The stack is address space until it is touched. A system that refuses so much is asked for less. */
#define LUCID_LARGEST_STACK (INT64_C(1) << 32)
/* Left below the limit for the runtime, the C library, and the calls between two checks. */
enum { STACK_MARGIN = 1 << 22 };

typedef struct {
    /* First, so that a context leads back to its run. */
    struct lucid_host host;
    struct lucid_heap heap;
    lucid_context *context;
    thread_task task;
    /* All threads have the same. */
    shape_table shapes;
    int64_t (*entry)(lucid_context *);
    /* Whether `entry` returned, which leaves every count right. */
    bool has_returned;
    int status;
    /* The sum of what `close_context` gave for the threads that have ended. */
    int64_t *blocks_left;
} thread_run;

typedef struct {
    thread_run first;
    open_file standard[STANDARD_STREAMS];
    int64_t blocks_left;
} program_run;

/* Says whether there was memory for the context. */
static bool run_entry(thread_run *run) {
#if LUCID_GNU
    /* AddressSanitizer may keep a local variable elsewhere than on the stack. */
    run->host.stack_top = (uintptr_t)__builtin_frame_address(0);
#else
    run->host.stack_top = (uintptr_t)&run;
#endif
    run->context = open_context(&run->shapes, &run->heap, &run->host);
    if (run->context == NULL) return false;
    bool is_first = run->host.thread_number == 0;
    if (is_first) open_standard_streams(run->context);
    run->context->stack_limit = run->host.stack_top;
    lucid_os_reserve_stack(run->context, is_first ? PROMISED_DEPTH : INT64_MAX);
    run->status = (int)(run->entry(run->context) & 255);
    pass_partial_lines(run->context);
    run->has_returned = true;
    return true;
}

/* Under `ulimit -v`, a stack takes only a share of what the heap and the other stacks also need. */
static bool start_with_stack(thread_run *run, int64_t wanted_size, thread_manner manner) {
    int64_t share =
        lucid_system_address_space() / (run->host.thread_number == 0 ? 4 : 64) / STACK_MARGIN * STACK_MARGIN;
    for (int64_t size = smaller(wanted_size, larger(share, 2 * STACK_MARGIN)); size > STACK_MARGIN; size /= 4) {
        run->host.stack_size = size - STACK_MARGIN;
        if (lucid_system_run_thread(&run->task, size, manner)) return true;
    }
    return false;
}

/* Frees what a thread holds, and gives what `close_context` does. Blocks from malloc that a stopped one held are lost.
 */
static int64_t close_thread(thread_run *run) {
    int64_t left = run->has_returned ? close_context(run->context, &run->shapes) : 0;
    close_heap(&run->heap);
    free(run->context);
    for (int64_t index = 0; index < run->host.file_count; index++) {
        open_file *file = &run->host.files[index];
        write_and_forget(&run->host, file);
        if (file->state != FILE_CLOSED) lucid_system_close(file->descriptor);
        free(file->buffer);
    }
    free(run->host.files);
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) free(run->host.partial_lines[stream].bytes);
    return left;
}

/* The last that a thread other than the first does. */
static void end_thread(thread_run *run) {
    thread_team *team = run->host.team;
    int64_t left = close_thread(run), *blocks_left = run->blocks_left;
    free(run);
    take_lock(&team->lock);
    *blocks_left += left;
    if (--team->unfinished == 0) give_signal(&team->finished);
    stop_running(team);
    leave_lock(&team->lock);
}

static void await_threads(thread_team *team) {
    if (team == NULL) return;
    take_lock(&team->lock);
    stop_running(team);
    while (team->unfinished > 0) await_signal(&team->finished, &team->lock);
    team->running++;
    leave_lock(&team->lock);
}

static void fail_to_start(thread_run *run) {
    report_fatal(&run->host, LUCID_OUT_OF_MEMORY);
    run->status = 1;
}

static void run_further_thread(void *argument) {
    thread_run *run = argument;
    if (!run_entry(run)) {
        fail_to_start(run);
        run->host.stop(&run->host, 1);
    }
    end_thread(run);
}

/* The new thread may nest calls as deeply as this one. */
bool lucid_thread_start(lucid_context *context, lucid_object *job) {
    thread_team *team = team_of(context);
    const struct lucid_host *host = context->host;
    const thread_run *own = (const thread_run *)(const void *)host;
    thread_run *run = system_reallocate(context, NULL, sizeof *run);
    *run = (thread_run){
        .task = {run_further_thread, run}, .shapes = own->shapes, .entry = own->entry, .blocks_left = own->blocks_left};
    run->host = (struct lucid_host){.stop = host->stop,
                                    .streams = host->streams,
                                    .argument_count = host->argument_count,
                                    .arguments = host->arguments,
                                    .standard = host->standard,
                                    .team = team,
                                    .job = pack(context, job)};
    lock_team(context);
    hold_queues(run->host.job);
    run->host.thread_number = ++team->started;
    team->unfinished++;
    team->running++;
    leave_lock(&team->lock);
    if (start_with_stack(run, (int64_t)(host->stack_top - context->stack_limit) + STACK_MARGIN, LET_THREAD_RUN))
        return true;
    take_lock(&team->lock);
    discard_messages(run->host.job);
    leave_lock(&team->lock);
    end_thread(run);
    return false;
}

lucid_object *lucid_thread_job(lucid_context *context) {
    message *job = context->host->job;
    context->host->job = NULL;
    return job == NULL ? NULL : unpack(context, job);
}

int64_t lucid_thread_number(lucid_context *context) { return context->host->thread_number; }

void lucid_thread_await_all(lucid_context *context) {
    await_threads(context->host->team);
    heed_stop(context);
}

static void run_first_thread(void *argument) {
    thread_run *run = argument;
    if (run_entry(run)) {
        flush_output_first(run->context);
    } else {
        fail_to_start(run);
    }
}

static void prepare_run(program_run *run, struct lucid_host host, int64_t (*entry)(lucid_context *)) {
    *run = (program_run){
        .first = {
            .host = host, .task = {run_first_thread, &run->first}, .entry = entry, .blocks_left = &run->blocks_left}};
    run->first.host.standard = run->standard;
}

/* A thread is the one portable way to a stack of one's own choosing. Gives the exit status. */
LUCID_INLINE int run_program(program_run *run, const void *image) {
    thread_run *first = &run->first;
    if (!read_shapes(&first->shapes, image) || !start_with_stack(first, LUCID_LARGEST_STACK, WAIT_FOR_THREAD))
        fail_to_start(first);
    thread_team *team = first->host.team;
    await_threads(team);
    flush_all_files(&first->host);
    unlock_stream(&first->host);
    return team != NULL && team->is_stopped ? team->status : first->status;
}

/* Frees all that a run holds, and gives what `close_context` does. */
static int64_t close_run(program_run *run) {
    int64_t left = close_thread(&run->first) + run->blocks_left;
    if (run->first.host.team != NULL) close_team(run->first.host.team);
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) free(run->standard[stream].buffer);
    free(run->first.shapes.shapes);
    return left;
}

/* For a process that goes on. The other threads end when they next wait, sleep or print. */
LUCID_INLINE void stop_team(struct lucid_host *host, int status) {
    thread_team *team = host->team;
    unlock_stream(host);
    ((thread_run *)(void *)host)->status = status;
    if (team == NULL) return;
    take_lock(&team->lock);
    if (!team->is_stopped) team->status = status;
    team->is_stopped = true;
    abandon_waiters(team);
    leave_lock(&team->lock);
}

LUCID_INLINE void exit_process(struct lucid_host *host, int status) {
    flush_all_files(host);
    lucid_system_exit(status);
}
