//! The queues that threads share, and all their waiting for each other.
//!
//! One lock covers both, so it is always known how many threads are not waiting, and a deadlock is noticed when it happens.

use crate::value::Message;
use crate::{Stop, stack};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// As the primitive `queue_refusal` numbers them.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    Closed = 1,
    Deadlocked,
    Abandoned,
}

/// At a prompt it outlives the team that made it. Its lock is only ever taken under a team's.
pub(crate) struct Queue {
    capacity: usize,
    contents: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    messages: VecDeque<Message>,
    is_closed: bool,
}

impl Queue {
    pub(crate) fn new(capacity: usize) -> Arc<Queue> {
        Arc::new(Queue { capacity, contents: Mutex::default() })
    }

    pub(crate) fn id(&self) -> usize {
        std::ptr::from_ref(self).addr() >> 3
    }
}

/// A message may hold a queue that holds a message, and so on to any depth.
impl Drop for Queue {
    fn drop(&mut self) {
        let mut contents = locked(&self.contents);
        if !contents.messages.is_empty() {
            stack::with_room(|| contents.messages.clear());
        }
    }
}

/// What a thread waits for. The numbers are the ids of queues.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Room(usize),
    Message(usize),
    AllEnded,
}

const FIRST_THREAD: usize = 0;

pub(crate) struct Team<'run> {
    state: Mutex<State>,
    interrupt: &'run AtomicBool,
}

#[derive(Default)]
struct State {
    started: usize,
    /// Besides the first.
    unfinished: usize,
    /// The numbers of the threads that wait for each event, the earliest first.
    lines: BTreeMap<Event, VecDeque<usize>>,
    waiting: FxHashMap<usize, (Event, Arc<Condvar>)>,
    /// For the threads that have been woken in vain.
    refusals: FxHashMap<usize, Refusal>,
    stop: Option<Stop>,
}

/// A panic is reported by whoever joins its thread.
pub(crate) fn locked<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'run> Team<'run> {
    pub(crate) fn new(interrupt: &'run AtomicBool) -> Self {
        Team { state: Mutex::default(), interrupt }
    }

    pub(crate) fn send(&self, thread: usize, queue: &Queue, message: Message) -> Result<Result<(), Refusal>, Stop> {
        let mut message = Some(message);
        self.retry(thread, Event::Room(queue.id()), |state| {
            let mut contents = locked(&queue.contents);
            if contents.is_closed || contents.messages.len() == queue.capacity {
                return contents.is_closed.then_some(Err(Refusal::Closed));
            }
            contents.messages.extend(message.take());
            state.wake_first(Event::Message(queue.id()));
            Some(Ok(()))
        })
    }

    pub(crate) fn receive(&self, thread: usize, queue: &Queue) -> Result<Result<Message, Refusal>, Stop> {
        self.retry(thread, Event::Message(queue.id()), |state| {
            let mut contents = locked(&queue.contents);
            let Some(message) = contents.messages.pop_front() else {
                return contents.is_closed.then_some(Err(Refusal::Closed));
            };
            state.wake_first(Event::Room(queue.id()));
            Some(Ok(message))
        })
    }

    pub(crate) fn close(&self, queue: &Queue) {
        let mut state = locked(&self.state);
        locked(&queue.contents).is_closed = true;
        while state.wake_first(Event::Room(queue.id())) || state.wake_first(Event::Message(queue.id())) {}
    }

    pub(crate) fn await_all(&self) -> Result<(), Stop> {
        self.retry(FIRST_THREAD, Event::AllEnded, |state| (state.unfinished == 0).then_some(Ok(()))).map(drop)
    }

    /// Gives the number of a thread that is about to start.
    pub(crate) fn enlist(&self) -> usize {
        let mut state = locked(&self.state);
        state.unfinished += 1;
        state.started += 1;
        state.started
    }

    pub(crate) fn discharge(&self) {
        let mut state = locked(&self.state);
        state.unfinished -= 1;
        if state.unfinished == 0 {
            state.wake_first(Event::AllEnded);
        }
        state.resolve_deadlock();
    }

    /// Ends every thread at its next call or turn of a loop. The first reason stands.
    pub(crate) fn stop(&self, stop: Stop) {
        locked(&self.state).stop.get_or_insert(stop);
        self.interrupt.store(true, Ordering::Relaxed);
    }

    pub(crate) fn reason_to_stop(&self) -> Option<Stop> {
        locked(&self.state).stop
    }

    /// Waits for the event each time that the attempt gives nothing.
    fn retry<T>(
        &self,
        thread: usize,
        event: Event,
        mut attempt: impl FnMut(&mut State) -> Option<Result<T, Refusal>>,
    ) -> Result<Result<T, Refusal>, Stop> {
        /// How long an interrupt can go unnoticed.
        const NAP: Duration = Duration::from_millis(50);
        let mut state = locked(&self.state);
        loop {
            if let Some(outcome) = attempt(&mut state) {
                return Ok(outcome);
            }
            let signal = Arc::new(Condvar::new());
            state.lines.entry(event).or_default().push_back(thread);
            state.waiting.insert(thread, (event, Arc::clone(&signal)));
            state.resolve_deadlock();
            while state.waiting.contains_key(&thread) && !self.interrupt.load(Ordering::Relaxed) {
                state = signal.wait_timeout(state, NAP).unwrap_or_else(PoisonError::into_inner).0;
            }
            if self.interrupt.load(Ordering::Relaxed) {
                state.wake(thread);
                return Err(Stop::Interrupted);
            }
            if let Some(refusal) = state.refusals.remove(&thread) {
                return Ok(Err(refusal));
            }
        }
    }
}

impl State {
    fn wake_first(&mut self, event: Event) -> bool {
        let first = self.lines.get(&event).and_then(|line| line.front().copied());
        first.inspect(|&thread| self.wake(thread)).is_some()
    }

    fn wake(&mut self, thread: usize) {
        let Some((event, signal)) = self.waiting.remove(&thread) else { return };
        let line = self.lines.entry(event).or_default();
        line.iter().position(|&it| it == thread).and_then(|position| line.remove(position));
        if line.is_empty() {
            self.lines.remove(&event);
        }
        signal.notify_one();
    }

    /// If nothing is running, the first thread hears of it; and if that has come to its end, the others are of no more use.
    fn resolve_deadlock(&mut self) {
        if self.waiting.len() <= self.unfinished {
            return;
        }
        let (threads, refusal) = match self.lines.contains_key(&Event::AllEnded) {
            true => {
                (self.lines.range(..Event::AllEnded).flat_map(|(_, line)| line).copied().collect(), Refusal::Abandoned)
            }
            false => (vec![FIRST_THREAD], Refusal::Deadlocked),
        };
        for thread in threads {
            self.refusals.insert(thread, refusal);
            self.wake(thread);
        }
    }
}
