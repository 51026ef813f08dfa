/* ---- threads_windows.c: threads and locks on Windows ---- */

#ifdef _WIN32

typedef SRWLOCK system_lock;
typedef CONDITION_VARIABLE system_signal;

static void open_lock(system_lock *lock) { InitializeSRWLock(lock); }
static void close_lock(system_lock *lock) { (void)lock; }
static void take_lock(system_lock *lock) { AcquireSRWLockExclusive(lock); }
static void leave_lock(system_lock *lock) { ReleaseSRWLockExclusive(lock); }

static void open_signal(system_signal *signal) { InitializeConditionVariable(signal); }
static void close_signal(system_signal *signal) { (void)signal; }
static void give_signal(system_signal *signal) { WakeConditionVariable(signal); }
/* Leaves the lock meanwhile, and may return early. */
static void await_signal(system_signal *signal, system_lock *lock) {
    SleepConditionVariableSRW(signal, lock, INFINITE, 0);
}

static unsigned __stdcall start_thread(void *argument) {
    thread_task *task = argument;
    task->work(task->argument);
    return 0;
}

/* `_beginthreadex` takes the stack's size in 32 bits. */
bool lucid_system_run_thread(thread_task *task, int64_t stack_size, thread_manner manner) {
    if (stack_size > UINT32_MAX) return false;
    HANDLE thread =
        (HANDLE)_beginthreadex(NULL, (unsigned)stack_size, start_thread, task, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread == NULL) return false;
    if (manner == WAIT_FOR_THREAD) WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    return true;
}

void lucid_system_leave_thread(void) { _endthreadex(0); }

#endif
