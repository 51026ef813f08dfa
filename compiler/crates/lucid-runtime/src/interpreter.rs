//! Running a program, or one function after another of a program that grows.

use crate::locals::Locals;
use crate::machine::{Frame, Machine, Target};
use crate::prepare::Selectors;
use crate::stack::Stack;
use crate::system::{Files, Io};
use crate::value::Value;
use crate::{Fatal, Host, ProcessHost};
use lucid_core::{FunctionId, Program, TypeId};
use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Runs a program to its end, and gives its exit status. The first argument is the program's name.
pub fn run(program: &Program, arguments: Vec<String>, host: &mut dyn Host) -> u8 {
    Interpreter::new(arguments).run_main(program, host)
}

/// Runs a program as the last thing that this process does: on its streams, and leaving the memory to the system.
pub fn run_in_process(program: &Program, arguments: Vec<String>) -> u8 {
    let mut interpreter = Interpreter::new(arguments);
    let status = interpreter.run_main(program, &mut ProcessHost::new());
    std::mem::take(&mut interpreter.globals).leak();
    status
}

/// Why a call ended without a result. The program cannot catch any of these, and its `finally` blocks do not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Fatal(Fatal),
    Interrupted,
    /// Nothing reads the standard output any more.
    ClosedPipe,
}

/// Keeps the globals and open files of a program from one call to the next.
pub struct Interpreter {
    globals: Vec<Value>,
    files: Files,
    stack: Stack,
    arguments: Vec<String>,
    interrupt: Arc<AtomicBool>,
}

impl Interpreter {
    pub fn new(arguments: Vec<String>) -> Self {
        let (files, stack) = (Files::default(), Stack::new());
        Interpreter { globals: Vec::new(), files, stack, arguments, interrupt: Arc::default() }
    }

    /// Setting this, from any thread or a signal handler, stops the call in progress at its next call or turn of a
    /// loop. It is cleared when a call ends.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupt)
    }

    /// Calls a function of type `() -> int` that lets no exception out, as `main` is, and flushes the output.
    ///
    /// Every call must be given the same program, though its tables may have grown. Prepared code holds copies of
    /// them, so it lasts for one call only. After a [`Stop`], the globals are as the program left them.
    pub fn call(&mut self, program: &Program, function: FunctionId, host: &mut dyn Host) -> Result<i64, Stop> {
        let added = program.globals.values().skip(self.globals.len());
        self.globals.extend(added.map(|global| if global.ty == TypeId::BOOL { false.into() } else { Value::NONE }));
        let bodies: Vec<_> = program.functions.keys().map(|_| OnceCell::new()).collect();
        let mut machine = Machine {
            program,
            bodies: &bodies,
            selectors: Selectors::default(),
            globals: &mut self.globals,
            io: Io::new(&mut self.files, host),
            arguments: &self.arguments,
            stack: self.stack,
            interrupt: &self.interrupt,
            target: Target::Caller,
            carried: Value::NONE,
        };
        let flow =
            Frame { locals: Locals::new(&mut [], 0), machine: &mut machine, depth: 0 }.call(function, Vec::new());
        self.stack = machine.stack;
        self.interrupt.store(false, Ordering::Relaxed);
        let flushed = machine.io.finish();
        match (flow, machine.target) {
            (Ok(result), _) => flushed.map(|()| crate::primitive::low_word(&result.as_big_int()).cast_signed()),
            (Err(_), Target::Stop(stop)) => Err(stop),
            (Err(_), target) => panic!("a jump to {target:?} left the outermost function"),
        }
    }

    /// The statuses for a closed pipe and an interrupt are those that a shell reports for their signals.
    fn run_main(&mut self, program: &Program, host: &mut dyn Host) -> u8 {
        match self.call(program, program.main, host) {
            Ok(status) => status as u8,
            Err(Stop::ClosedPipe) => 141,
            Err(Stop::Interrupted) => 130,
            Err(Stop::Fatal(fatal)) => {
                // There is nowhere left to report that this failed.
                let _ = host.error().write_all(fatal.text().as_bytes());
                1
            }
        }
    }
}
