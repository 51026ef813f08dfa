//! Running a program, or one function after another of a program that grows.

use crate::locals::Locals;
use crate::machine::{Frame, Machine, Target};
use crate::prepare::Selectors;
use crate::stack::Stack;
use crate::system::{Console, Files, Io};
use crate::threads::{Start, Team, Thread, locked};
use crate::value::{Collector, Value};
use crate::{Fatal, Host, ProcessHost};
use lucid_core::{FunctionId, Program, Rings, TypeId};
use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};

/// Runs a program to its end, and gives its exit status. The first argument is the program's name.
pub fn run(program: &Program, arguments: Vec<String>, host: &mut dyn Host) -> u8 {
    let outcome = Interpreter::new(arguments).call_as(Occasion::WholeProgram, program, program.main, host);
    exit_status(outcome, host)
}

/// Runs a program as the last thing that this process does: on its streams, and leaving the memory to the system.
pub fn run_in_process(program: &Program, arguments: Vec<String>) -> u8 {
    let (mut interpreter, mut host) = (Interpreter::new(arguments), ProcessHost::new());
    let outcome = interpreter.call_as(Occasion::WholeProcess, program, program.main, &mut host);
    let Memory { globals, collector, files } = interpreter.memory;
    drop(files);
    std::mem::forget((globals, collector));
    exit_status(outcome, &mut host)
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
    memory: Memory,
    stack: Stack,
    arguments: Vec<String>,
    interrupt: Arc<AtomicBool>,
}

/// What is one thread's own. The globals are dropped first, so that the collector finds their cycles.
struct Memory {
    globals: Vec<Value>,
    collector: Collector,
    files: Files,
}

impl Memory {
    fn new() -> Memory {
        Memory { globals: Vec::new(), collector: Collector::new(), files: Files::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    GrowingProgram,
    WholeProgram,
    WholeProcess,
}

impl Interpreter {
    pub fn new(arguments: Vec<String>) -> Self {
        Interpreter { memory: Memory::new(), stack: Stack::new(), arguments, interrupt: Arc::default() }
    }

    /// Setting this, from any thread or a signal handler, stops the call in progress at its next call or turn of a
    /// loop. It is cleared when a call ends.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupt)
    }

    /// Calls a function of type `() -> int` that lets no exception out, as `main` is, waits for the threads that it
    /// starts, and flushes the output.
    ///
    /// Every call must be given the same program, though its tables may have grown. Prepared code holds copies of
    /// them, so it lasts for one call only. After a [`Stop`], the globals are as the program left them.
    pub fn call(&mut self, program: &Program, function: FunctionId, host: &mut dyn Host) -> Result<i64, Stop> {
        self.call_as(Occasion::GrowingProgram, program, function, host)
    }

    fn call_as(
        &mut self,
        occasion: Occasion,
        program: &Program,
        function: FunctionId,
        host: &mut dyn Host,
    ) -> Result<i64, Stop> {
        let call = Call {
            occasion,
            program,
            rings: (occasion != Occasion::GrowingProgram).then(|| Rings::new(program)),
            function,
            arguments: &self.arguments,
            interrupt: &self.interrupt,
            team: Team::new(&self.interrupt),
            console: Mutex::new(Console::new(host)),
        };
        let result = thread::scope(|scope| {
            let (result, stack) = call.run(scope, &mut self.memory, Start { number: 0, job: None, stack: self.stack });
            self.stack = stack;
            result
        });
        self.interrupt.store(false, Ordering::Relaxed);
        call.conclude(result)
    }
}

/// What the threads of one call share.
struct Call<'a> {
    occasion: Occasion,
    program: &'a Program,
    rings: Option<Rings>,
    function: FunctionId,
    arguments: &'a [String],
    interrupt: &'a AtomicBool,
    team: Team<'a>,
    console: Mutex<Console<&'a mut dyn Host>>,
}

impl Call<'_> {
    /// The result means nothing if the team has been stopped.
    fn run<'s>(&'s self, scope: &'s Scope<'s, '_>, memory: &mut Memory, start: Start) -> (i64, Stack) {
        let (Call { program, arguments, interrupt, .. }, Start { number, job, stack }) = (self, start);
        let added = program.globals.values().skip(memory.globals.len());
        memory.globals.extend(added.map(|global| if global.ty == TypeId::BOOL { false.into() } else { Value::NONE }));
        let bodies: Vec<_> = program.functions.keys().map(|_| OnceCell::new()).collect();
        let spawn = |start| thread::Builder::new().spawn_scoped(scope, move || self.run_further(scope, start)).is_ok();
        let mut machine = Machine {
            program,
            rings: self.rings.as_ref(),
            collector: &memory.collector,
            thread: Thread { team: &self.team, spawn: &spawn, number, job, refusal: None },
            bodies: &bodies,
            selectors: Selectors::default(),
            globals: &mut memory.globals,
            io: Io::new(&mut memory.files, &self.console),
            foreign: Default::default(),
            arguments,
            stack,
            interrupt,
            target: Target::Caller,
            carried: Value::NONE,
        };
        if number > 0 {
            machine.io.share();
        }
        let mut frame = Frame { locals: Locals::new(&mut [], 0), machine: &mut machine, depth: 0 };
        let flow = panic::catch_unwind(AssertUnwindSafe(|| frame.call(self.function, Vec::new())));
        // The other threads would wait for this one for ever.
        let flow =
            flow.inspect_err(|_| self.team.stop(Stop::Interrupted)).unwrap_or_else(|bug| panic::resume_unwind(bug));
        let passed = machine.io.pass_partial_lines();
        let result = match (flow, machine.target) {
            (Ok(result), _) => passed.map(|()| crate::primitive::low_word(&result.as_big_int()).cast_signed()),
            (Err(_), Target::Stop(stop)) => Err(stop),
            (Err(_), target) => panic!("a jump to {target:?} left the outermost function"),
        };
        (result.inspect_err(|&stop| self.stop(stop, &mut machine.io)).unwrap_or_default(), machine.stack)
    }

    fn run_further<'s>(&'s self, scope: &'s Scope<'s, '_>, start: Start) {
        self.run(scope, &mut Memory::new(), start);
        self.team.discharge();
    }

    fn stop(&self, stop: Stop, io: &mut Io<'_>) {
        // Another thread may be waiting for input, and would never notice.
        if io.is_shared() && self.occasion == Occasion::WholeProcess {
            io.close_files();
            let mut console = locked(&self.console);
            let _ = console.finish();
            std::process::exit(exit_status(Err(stop), &mut ProcessHost::new()).into());
        }
        self.team.stop(stop);
    }

    fn conclude(&self, result: i64) -> Result<i64, Stop> {
        let flushed = locked(&self.console).finish();
        self.team.reason_to_stop().map_or(flushed.map(|()| result), Err)
    }
}

/// The statuses for a closed pipe and an interrupt are those that a shell reports for their signals.
fn exit_status(outcome: Result<i64, Stop>, host: &mut dyn Host) -> u8 {
    match outcome {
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
