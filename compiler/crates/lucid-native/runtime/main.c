/* ---- main.c: the host of a program that is a process of its own ---- */

enum { LEAK_STATUS = 70 };

/* Frees everything, and fails if anything is left. */
static int check_heap(program_run *run, int status) {
    int64_t left = close_run(run);
    if (left == 0) return status;
    fprintf(stderr, "heap check: %.0f blocks or characters are still held at exit\n", (double)left);
    return LEAK_STATUS;
}

int lucid_main(int argc, char **argv, const void *image, int64_t (*entry)(lucid_context *)) {
    program_run run;
    prepare_run(&run, (struct lucid_host){.stop = exit_process, .argument_count = argc, .arguments = argv}, entry);
    lucid_system_prepare_streams();
    if (!lucid_system_arguments(&run.first.host.argument_count, &run.first.host.arguments)) {
        fail_to_start(&run.first);
        return run.first.status;
    }
    int status = run_program(&run, image);
    /* Otherwise the memory is left to the system, which is quicker. */
    return POOLED_SIZE == 0 ? check_heap(&run, status) : status;
}

#ifdef LUCID_CHECK_HEAP
/* AddressSanitizer asks for these. It would otherwise abort where a program is to run out of memory. */
const char *__asan_default_options(void) { return "allocator_may_return_null=1"; }
#endif
