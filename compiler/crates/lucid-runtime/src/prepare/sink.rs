//! What becomes of a node's value.
//!
//! The work of a hot node is compiled together with its likely uses, so that `x = a + b` is one closure, and so is
//! `if a < b`.

use super::Code;
use super::answer::Answer;
use crate::locals::Slot;
use crate::machine::{Flow, Frame};
use crate::value::Value;
use std::rc::Rc;

pub(super) enum Sink {
    Give,
    /// Assigns a local, and gives `none`.
    Store(Slot),
    /// Runs one of two arms on a `bool`.
    Branch {
        then: Arm,
        otherwise: Arm,
    },
}

/// Code that several tests may lead to, as both of `a or b` do. A missing one gives `none`.
pub(super) type Arm = Option<Rc<dyn Fn(&mut Frame<'_, '_>) -> Flow>>;

impl Sink {
    /// For work that gives an `R`: a `bool` is likely to be branched on, and anything else to be stored.
    pub(super) fn node_of<R: Answer>(self, work: impl Fn(&mut Frame<'_, '_>) -> Flow + 'static) -> Code {
        if R::IS_BOOL { self.predicate(work) } else { self.node(work) }
    }

    pub(super) fn node(self, work: impl Fn(&mut Frame<'_, '_>) -> Flow + 'static) -> Code {
        if let Sink::Store(slot) = self { store(work, slot) } else { self.after(Box::new(work)) }
    }

    fn predicate(self, work: impl Fn(&mut Frame<'_, '_>) -> Flow + 'static) -> Code {
        if let Sink::Branch { then, otherwise } = self {
            branch(work, then, otherwise)
        } else {
            self.after(Box::new(work))
        }
    }

    /// For work that is a closure of its own.
    pub(super) fn after(self, code: Code) -> Code {
        match self {
            Sink::Give => code,
            Sink::Store(slot) => store(code, slot),
            Sink::Branch { then, otherwise } => branch(code, then, otherwise),
        }
    }
}

fn store(work: impl Fn(&mut Frame<'_, '_>) -> Flow + 'static, slot: Slot) -> Code {
    Box::new(move |frame| {
        let value = work(frame)?;
        frame.locals[slot].assign(value);
        Ok(Value::NONE)
    })
}

fn branch(work: impl Fn(&mut Frame<'_, '_>) -> Flow + 'static, then: Arm, otherwise: Arm) -> Code {
    Box::new(move |frame| {
        let taken = if work(frame)?.into_word() != 0 { &then } else { &otherwise };
        taken.as_ref().map_or(Ok(Value::NONE), |branch| branch(frame))
    })
}
