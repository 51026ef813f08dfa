//! Threads. Each has a machine and values of its own, and they meet only at the queues of a [`Team`].

mod team;

pub(crate) use team::{Queue, Refusal, Team, locked};

use crate::Stop;
use crate::machine::{Machine, Outcome};
use crate::stack::Stack;
use crate::value::{Message, Value};

/// What a thread is started with.
pub(crate) struct Start {
    pub(crate) number: usize,
    pub(crate) job: Option<Message>,
    pub(crate) stack: Stack,
}

pub(crate) struct Thread<'run> {
    pub(crate) team: &'run Team<'run>,
    /// Runs the program's entry on a new thread, and says whether the system allowed it.
    pub(crate) spawn: &'run dyn Fn(Start) -> bool,
    pub(crate) number: usize,
    pub(crate) job: Option<Message>,
    pub(crate) refusal: Option<Refusal>,
}

/// The primitives.
impl Machine<'_> {
    pub(crate) fn new_queue(&mut self, capacity: usize) -> Outcome {
        self.io.share();
        Ok(Value::queue(Queue::new(capacity))?)
    }

    pub(crate) fn send(&mut self, link: &Value, value: &Value) -> Outcome<bool> {
        self.thread.refusal = self.thread.team.send(self.thread.number, link.as_queue(), Message::pack(value)?)?.err();
        Ok(self.thread.refusal.is_none())
    }

    pub(crate) fn receive(&mut self, link: &Value) -> Outcome {
        let received = self.thread.team.receive(self.thread.number, link.as_queue())?;
        self.thread.refusal = received.as_ref().err().copied();
        self.unpack(received.ok())
    }

    pub(crate) fn start_thread(&mut self, job: &Value) -> Result<bool, Stop> {
        self.io.share();
        let (job, stack) = (Some(Message::pack(job)?), self.stack.for_new_thread());
        let is_started = (self.thread.spawn)(Start { number: self.thread.team.enlist(), job, stack });
        if !is_started {
            self.thread.team.discharge();
        }
        Ok(is_started)
    }

    pub(crate) fn take_job(&mut self) -> Outcome {
        let job = self.thread.job.take();
        self.unpack(job)
    }

    fn unpack(&self, message: Option<Message>) -> Outcome {
        Ok(message.map(|message| message.unpack(self.collector)).transpose()?.unwrap_or_default())
    }
}
