/* ---- threads_posix.c: threads and locks on Linux, macOS and the BSDs ---- */

#ifndef _WIN32

typedef pthread_mutex_t system_lock;
typedef pthread_cond_t system_signal;

static void open_lock(system_lock *lock) { pthread_mutex_init(lock, NULL); }
static void close_lock(system_lock *lock) { pthread_mutex_destroy(lock); }
#ifndef LUCID_WITHOUT_LOCKS
static void take_lock(system_lock *lock) { pthread_mutex_lock(lock); }
static void leave_lock(system_lock *lock) { pthread_mutex_unlock(lock); }
#else
/* One test races on purpose, to show that ThreadSanitizer would notice. */
static void take_lock(system_lock *lock) { (void)lock; }
static void leave_lock(system_lock *lock) { (void)lock; }
#endif

static void open_signal(system_signal *signal) { pthread_cond_init(signal, NULL); }
static void close_signal(system_signal *signal) { pthread_cond_destroy(signal); }
static void give_signal(system_signal *signal) { pthread_cond_signal(signal); }
/* Leaves the lock meanwhile, and may return early. */
static void await_signal(system_signal *signal, system_lock *lock) { pthread_cond_wait(signal, lock); }

static void *start_thread(void *argument) {
    thread_task *task = argument;
    task->work(task->argument);
    return NULL;
}

bool lucid_system_run_thread(thread_task *task, int64_t stack_size, thread_manner manner) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0) return false;
    if (manner == LET_THREAD_RUN) pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    bool is_started = pthread_attr_setstacksize(&attributes, (size_t)stack_size) == 0 &&
                      pthread_create(&thread, &attributes, start_thread, task) == 0;
    pthread_attr_destroy(&attributes);
    if (is_started && manner == WAIT_FOR_THREAD) pthread_join(thread, NULL);
    return is_started;
}

void lucid_system_leave_thread(void) { pthread_exit(NULL); }

#endif
