/* ---- guest.c: the host of a program that runs inside `lucid`, or another process that outlives it ----
 *
 * Only the copy of the runtime that is linked into this crate has it. */

/* The other threads end when they next wait, sleep or print. Until then their code has to stay in memory. */
static void stop_guest(struct lucid_host *host, int status) {
    thread_run *run = (thread_run *)(void *)host;
    thread_team *team = host->team;
    if (team != NULL && host->streams == NULL) exit_process(host, status);
    unlock_stream(host);
    run->status = status;
    if (team != NULL) {
        take_lock(&team->lock);
        if (!team->is_stopped) team->status = status;
        team->is_stopped = true;
        abandon_waiters(team);
        leave_lock(&team->lock);
    }
    if (host->thread_number != 0) end_thread(run);
    lucid_system_leave_thread();
}

/* With null for `streams` the run is the process's last act, so it takes the real ones and frees nothing. */
int lucid_run_guest(int argc, char **argv, const void *image, int64_t (*entry)(lucid_context *),
                    const lucid_streams *streams) {
    program_run run;
    prepare_run(&run,
                (struct lucid_host){.stop = stop_guest, .streams = streams, .argument_count = argc, .arguments = argv},
                entry);
    if (streams == NULL) lucid_system_prepare_streams();
    int status = run_program(&run, image);
    if (streams != NULL) close_run(&run);
    return status;
}
