/* ---- guest.c: the host of a program that runs inside `lucid`, or another process that outlives it ----
 *
 * Only the copy of the runtime that is linked into this crate has it. */

/* The code of the other threads has to stay in memory until they have ended. */
static void stop_guest(struct lucid_host *host, int status) {
    if (host->team != NULL && host->streams == NULL) exit_process(host, status);
    stop_team(host, status);
    if (host->thread_number != 0) end_thread((thread_run *)(void *)host);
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
