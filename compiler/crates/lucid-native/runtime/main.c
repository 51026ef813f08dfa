/* ---- main.c: the host of a program that is a process of its own ---- */

enum { LEAK_STATUS = 70 };

static void exit_process(lucid_context *context, int status) {
    flush_all_files(context->host);
    lucid_system_exit(status);
}

/* Frees everything, and fails if anything is left. */
static int check_heap(program_run *run) {
    int64_t left = close_run(run);
    if (left == 0 || getenv("LUCID_ALLOW_LIVE_OBJECTS") != NULL) return run->status;
    fprintf(stderr, "heap check: %.0f blocks or characters are still held at exit\n", (double)left);
    return LEAK_STATUS;
}

int lucid_main(int argc, char **argv, const void *image, int64_t (*entry)(lucid_context *)) {
    program_run run = {.host = {.stop = exit_process, .argument_count = argc, .arguments = argv}};
    run.image = image;
    run.entry = entry;
    lucid_system_prepare_streams();
    if (lucid_system_arguments(&run.host.argument_count, &run.host.arguments)) {
        run_program(&run);
    } else {
        fail_to_start(&run);
    }
    /* Otherwise the memory is left to the system, which is quicker. */
    return POOLED_SIZE == 0 ? check_heap(&run) : run.status;
}
