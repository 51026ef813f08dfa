//! The state of a running program, and how control leaves an expression.
//!
//! Whatever does not end with a value is a *jump*: a break, a return, an exception or the end of the program. Its
//! target and what it carries wait in the [`Machine`], so the `Err` that passes through each enclosing expression is
//! empty, and a [`Flow`] is no larger than the value in it.

use crate::locals::Locals;
use crate::memory::OutOfMemory;
use crate::prepare::{self, Body, Selectors};
use crate::stack::Stack;
use crate::system::Io;
use crate::system::foreign::ForeignCall;
use crate::threads::Thread;
use crate::value::{Collector, Text, Value};
use crate::{Fatal, Stop};
use lucid_core::{Fault, FunctionId, LabelId, Program, Rings};
use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) struct Machine<'run> {
    pub(crate) program: &'run Program,
    /// None for a program that may grow, where any class may come to lie on a cycle.
    pub(crate) rings: Option<&'run Rings>,
    pub(crate) collector: &'run Collector,
    pub(crate) thread: Thread<'run>,
    /// Each function's body, prepared at its first call.
    pub(crate) bodies: &'run [OnceCell<Body>],
    pub(crate) selectors: Selectors,
    pub(crate) globals: &'run mut [Value],
    pub(crate) io: Io<'run>,
    pub(crate) foreign: ForeignCall,
    pub(crate) arguments: &'run [String],
    pub(crate) stack: Stack,
    pub(crate) interrupt: &'run AtomicBool,
    /// Where the jump in progress is going.
    pub(crate) target: Target,
    pub(crate) carried: Value,
}

/// One call. It lives on the native stack, and so do its locals.
pub(crate) struct Frame<'call, 'run> {
    pub(crate) locals: Locals<'call>,
    pub(crate) machine: &'call mut Machine<'run>,
    pub(crate) depth: usize,
}

pub(crate) type Flow<T = Value> = Result<T, Jump>;

/// Says that a jump is in progress.
pub(crate) struct Jump;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Label(LabelId),
    Caller,
    Handler,
    Stop(Stop),
}

/// Why a primitive gave no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Fault(Fault),
    Stop(Stop),
}

pub(crate) type Outcome<T = Value> = Result<T, Failure>;

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Failure::Fault(fault)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Failure::Stop(stop)
    }
}

impl From<OutOfMemory> for Stop {
    fn from(OutOfMemory: OutOfMemory) -> Self {
        Stop::Fatal(Fatal::OutOfMemory)
    }
}

impl From<OutOfMemory> for Failure {
    fn from(error: OutOfMemory) -> Self {
        Failure::Stop(error.into())
    }
}

/// The place that an exception notes when it arrives at a node.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub(crate) function: FunctionId,
    pub(crate) line: u32,
}

impl<'run> Machine<'run> {
    #[inline(always)]
    fn body(&mut self, function: FunctionId) -> &'run Body {
        let bodies = self.bodies;
        let body = &bodies[function.as_u32() as usize];
        body.get_or_init(|| prepare::function(self.program, self.rings, function, &mut self.selectors))
    }
}

impl Frame<'_, '_> {
    /// Runs a function whose arguments are the first of `locals`, which has room for all the others.
    #[inline(always)]
    pub(crate) fn enter(&mut self, function: FunctionId, locals: &mut [Value]) -> Flow {
        self.poll()?;
        let body = self.machine.body(function);
        let mut callee =
            Frame { locals: Locals::new(locals, body.local_count), machine: self.machine, depth: self.depth + 1 };
        callee.run_with_room(&body.code).or_else(|Jump| self.land(Target::Caller))
    }

    /// A call from the interpreter itself, where speed does not matter.
    pub(crate) fn call(&mut self, function: FunctionId, mut arguments: Vec<Value>) -> Flow {
        arguments.resize(self.machine.program.functions[function].locals.len(), Value::NONE);
        self.enter(function, &mut arguments)
    }

    /// Lets an interrupt through. Every loop and every call does this.
    #[inline(always)]
    pub(crate) fn poll(&mut self) -> Flow<()> {
        if self.machine.interrupt.load(Ordering::Relaxed) { Err(self.stop(Stop::Interrupted)) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, target: Target, carried: Value) -> Jump {
        self.machine.target = target;
        self.machine.carried.assign(carried);
        Jump
    }

    /// Ends the jump in progress if it is going to `target`, and gives what it carried.
    #[inline(always)]
    pub(crate) fn land(&mut self, target: Target) -> Flow {
        if self.machine.target == target { Ok(std::mem::take(&mut self.machine.carried)) } else { Err(Jump) }
    }

    #[cold]
    pub(crate) fn stop(&mut self, stop: Stop) -> Jump {
        self.jump(Target::Stop(stop), Value::NONE)
    }

    /// Turns what a primitive gave into what its node gives.
    #[inline(always)]
    pub(crate) fn check<T>(&mut self, outcome: Result<T, impl Into<Failure>>, location: Location) -> Flow<T> {
        match outcome {
            Ok(value) => Ok(value),
            Err(failure) => Err(self.fail(failure.into(), location)),
        }
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, failure: Failure, location: Location) -> Jump {
        match failure {
            Failure::Stop(stop) => self.stop(stop),
            Failure::Fault(fault) => match self.call(self.machine.program.faults[&fault], Vec::new()) {
                Ok(_) => panic!("the function for {fault:?} did not raise"),
                Err(Jump) => self.arrive(location),
            },
        }
    }

    /// If the jump in progress is an exception, and this is the user's code, adds the place to its traceback.
    #[cold]
    #[inline(never)]
    pub(crate) fn arrive(&mut self, location: Location) -> Jump {
        let program = self.machine.program;
        let function = &program.functions[location.function];
        let Some(source) = function.source else { return Jump };
        let Ok(exception) = self.land(Target::Handler) else { return Jump };
        let [Ok(file), Ok(name)] = [&program.sources[source].path, &function.name].map(|it| Text::new(it).to_value())
        else {
            return self.stop(OutOfMemory.into());
        };
        match self.call(program.note_frame, vec![exception.clone(), file, name, i64::from(location.line).into()]) {
            Ok(_) => self.jump(Target::Handler, exception),
            Err(Jump) => Jump,
        }
    }
}
