/* ---- guest.c: the host of a program that runs inside `lucid`, or another process that outlives it ----
 *
 * Only the copy of the runtime that is linked into this crate has it. */

static void stop_guest(lucid_context *context, int status) {
    ((program_run *)(void *)context->host)->status = status;
    lucid_system_leave_thread();
}

/* With null for `streams` the run is the process's last act, so it takes the real ones and frees nothing. */
int lucid_run_guest(int argc, char **argv, const void *image, int64_t (*entry)(lucid_context *),
                    const lucid_streams *streams) {
    program_run run = {.host = {.stop = stop_guest, .streams = streams, .argument_count = argc, .arguments = argv}};
    run.image = image;
    run.entry = entry;
    if (streams == NULL) lucid_system_prepare_streams();
    run_program(&run);
    if (streams != NULL) close_run(&run);
    return run.status;
}
