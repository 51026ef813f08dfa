/* ---- queue.c: all that threads share, and the only place where they wait for each other ----
 *
 * One lock guards every queue, and is held only to move a pointer: packing and unpacking happen outside it. So it is
 * always known how many threads are not waiting, and a deadlock is noticed when it happens. */

/* As the primitive `queue_refusal` numbers them. */
typedef enum { NOT_REFUSED, QUEUE_CLOSED, DEADLOCKED, ABANDONED } queue_refusal;

/* It lies on its thread's stack. */
typedef struct waiter {
    struct waiter *next;
    system_signal signal;
    bool is_first_thread, is_woken;
    queue_refusal refusal;
} waiter;

typedef struct {
    waiter *first, *last;
} waiting_line;

enum { SENDERS, RECEIVERS, WAITING_LINES };

typedef struct queue {
    /* Among all of the team's. */
    struct queue *next, **previous;
    /* The links and messages that hold it. */
    int64_t holders;
    message *first, *last;
    int64_t length, capacity;
    bool is_closed;
    waiting_line lines[WAITING_LINES];
} queue;

static thread_team *team_of(lucid_context *context) {
    if (context->host->team != NULL) return context->host->team;
    thread_team *team = system_reallocate(context, NULL, sizeof *team);
    *team = (thread_team){.running = 1};
    open_lock(&team->lock);
    for (int stream = 0; stream < STANDARD_ERROR; stream++) open_lock(&team->stream_locks[stream]);
    open_signal(&team->finished);
    return context->host->team = team;
}

LUCID_INLINE queue *queue_of(lucid_str *link) { return (queue *)(void *)link->index; }

/* From here to the primitives, the caller holds the team's lock. */

static void hold_queues(const message *letter) {
    for (int64_t at = 0; at < letter->queues.size; at += 8)
        ((queue *)load_pointer(letter->queues.bytes + at))->holders++;
}

/* Gives `unread` with the queue's messages before them. */
static message *free_queue(queue *dead, message *unread) {
    *dead->previous = dead->next;
    if (dead->next != NULL) dead->next->previous = dead->previous;
    if (dead->first != NULL) {
        dead->last->next = unread;
        unread = dead->first;
    }
    free(dead);
    return unread;
}

static message *release_queue(queue *held, message *unread) {
    return --held->holders == 0 ? free_queue(held, unread) : unread;
}

static void discard_messages(message *unread) {
    while (unread != NULL) {
        message *letter = unread;
        unread = letter->next;
        for (int64_t at = 0; at < letter->queues.size; at += 8)
            unread = release_queue(load_pointer(letter->queues.bytes + at), unread);
        free_message(letter);
    }
}

static void wake(thread_team *team, waiting_line *line, waiter *before, queue_refusal refusal) {
    waiter **place = before == NULL ? &line->first : &before->next, *woken = *place;
    if (woken == NULL) return;
    *place = woken->next;
    if (line->last == woken) line->last = before;
    woken->is_woken = true;
    woken->refusal = refusal;
    team->running++;
    give_signal(&woken->signal);
}

static void wake_all(thread_team *team, queue *shared, queue_refusal refusal) {
    for (waiting_line *line = shared->lines; line < shared->lines + WAITING_LINES; line++) {
        while (line->first != NULL) wake(team, line, NULL, refusal);
    }
}

static void abandon_waiters(thread_team *team) {
    for (queue *shared = team->queues; shared != NULL; shared = shared->next) wake_all(team, shared, ABANDONED);
}

/* The caller is about to wait, or to end. If that leaves nothing running, the first thread hears of it; and if that
 * has come to its end, the others are of no more use. */
static void stop_running(thread_team *team) {
    if (--team->running > 0) return;
    for (queue *shared = team->queues; shared != NULL; shared = shared->next) {
        for (waiting_line *line = shared->lines; line < shared->lines + WAITING_LINES; line++) {
            for (waiter *before = NULL, *one = line->first; one != NULL; before = one, one = one->next) {
                if (!one->is_first_thread) continue;
                wake(team, line, before, DEADLOCKED);
                return;
            }
        }
    }
    abandon_waiters(team);
}

static queue_refusal wait_in(const struct lucid_host *host, waiting_line *line) {
    if (host->team->is_stopped) return ABANDONED;
    waiter self = {.is_first_thread = host->thread_number == 0};
    open_signal(&self.signal);
    *(line->last == NULL ? &line->first : &line->last->next) = &self;
    line->last = &self;
    stop_running(host->team);
    while (!self.is_woken) await_signal(&self.signal, &host->team->lock);
    close_signal(&self.signal);
    return self.refusal;
}

lucid_str *lucid_queue_new(lucid_context *context, int64_t capacity) {
    thread_team *team = team_of(context);
    queue *made = system_reallocate(context, NULL, sizeof *made);
    lock_team(context);
    *made = (queue){.next = team->queues, .previous = &team->queues, .holders = 1, .capacity = capacity};
    if (made->next != NULL) made->next->previous = &made->next;
    team->queues = made;
    leave_lock(&team->lock);
    lucid_str *link = new_text(context, context->bytes_info | LUCID_LINK, 0, 0);
    link->index = (void *)made;
    return link;
}

static void drop_link(lucid_context *context, lucid_str *link) {
    take_lock(&context->host->team->lock);
    discard_messages(release_queue(queue_of(link), NULL));
    leave_lock(&context->host->team->lock);
}

/* Leaves the lock. */
static bool is_granted(lucid_context *context, queue_refusal refusal) {
    leave_lock(&context->host->team->lock);
    context->host->refusal = refusal;
    if (refusal != NOT_REFUSED) heed_stop(context);
    return refusal == NOT_REFUSED;
}

bool lucid_queue_send(lucid_context *context, lucid_str *link, lucid_object *value) {
    queue *shared = queue_of(link);
    message *letter = pack(context, value);
    queue_refusal refusal = NOT_REFUSED;
    lock_team(context);
    while (refusal == NOT_REFUSED && (shared->is_closed || shared->length == shared->capacity)) {
        refusal = shared->is_closed ? QUEUE_CLOSED : wait_in(context->host, &shared->lines[SENDERS]);
    }
    if (refusal == NOT_REFUSED) {
        hold_queues(letter);
        *(shared->length++ == 0 ? &shared->first : &shared->last->next) = letter;
        shared->last = letter;
        wake(context->host->team, &shared->lines[RECEIVERS], NULL, NOT_REFUSED);
    } else {
        free_message(letter);
    }
    return is_granted(context, refusal);
}

lucid_object *lucid_queue_receive(lucid_context *context, lucid_str *link) {
    queue *shared = queue_of(link);
    queue_refusal refusal = NOT_REFUSED;
    lock_team(context);
    while (refusal == NOT_REFUSED && shared->length == 0) {
        refusal = shared->is_closed ? QUEUE_CLOSED : wait_in(context->host, &shared->lines[RECEIVERS]);
    }
    message *letter = shared->first;
    if (refusal == NOT_REFUSED) {
        shared->first = letter->next;
        shared->length--;
        wake(context->host->team, &shared->lines[SENDERS], NULL, NOT_REFUSED);
    }
    return is_granted(context, refusal) ? unpack(context, letter) : NULL;
}

int64_t lucid_queue_refusal(lucid_context *context) { return context->host->refusal; }

void lucid_queue_close(lucid_context *context, lucid_str *link) {
    lock_team(context);
    queue_of(link)->is_closed = true;
    wake_all(context->host->team, queue_of(link), NOT_REFUSED);
    leave_lock(&context->host->team->lock);
}

int64_t lucid_queue_id(lucid_context *context, lucid_str *link) {
    (void)context;
    return (int64_t)((uintptr_t)queue_of(link) >> 3);
}

/* Once every thread has ended. The queues that are left hold each other, or belonged to a thread that was stopped. */
static void close_team(thread_team *team) {
    while (team->queues != NULL) {
        for (message *letter = free_queue(team->queues, NULL), *next; letter != NULL; letter = next) {
            next = letter->next;
            free_message(letter);
        }
    }
    close_lock(&team->lock);
    for (int stream = 0; stream < STANDARD_ERROR; stream++) close_lock(&team->stream_locks[stream]);
    close_signal(&team->finished);
    free(team);
}
