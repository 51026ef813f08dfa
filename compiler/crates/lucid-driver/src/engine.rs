//! Runs a program on any engine, and collects what it writes.

use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use lucid_diagnostics::{Diagnostic, Span, msg};

use crate::native::executable_command;
use crate::{Builder, Bundle, MemoryHost, MirOptions, Program, io_reason, platform};

#[derive(Clone, Copy, Debug)]
pub enum Engine<'a> {
    Interpreter,
    /// An executable from C or LLVM, as a process of its own.
    Native(&'a Builder),
    /// Bytecode, as native code in this process.
    Loader,
}

/// What a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub status: u8,
    pub output: Vec<u8>,
    pub error: Vec<u8>,
}

/// A program that is compiled for an engine, to be run any number of times.
pub struct Runnable<'a> {
    program: &'a Program,
    code: Code,
}

enum Code {
    Tree,
    Executable(PathBuf),
    Bundle(Box<Bundle>),
}

impl Engine<'_> {
    /// The program may still use files and the environment. `Err` is a failure to start it.
    pub fn run(self, program: &Program, arguments: &[String], input: &[u8]) -> Result<Run, Diagnostic> {
        self.prepare(program)?.run(arguments, input)
    }

    pub fn prepare(self, program: &Program) -> Result<Runnable<'_>, Diagnostic> {
        let code = match self {
            Engine::Interpreter => Code::Tree,
            Engine::Native(builder) => Code::Executable(builder.cached(program)?),
            Engine::Loader => Code::Bundle(Box::new(Bundle::of(program, &MirOptions::default()))),
        };
        Ok(Runnable { program, code })
    }
}

impl Runnable<'_> {
    /// As [`Engine::run`]. Each run starts afresh.
    pub fn run(&self, arguments: &[String], input: &[u8]) -> Result<Run, Diagnostic> {
        let mut host = MemoryHost::new(input);
        let status = match &self.code {
            Code::Tree => self.program.interpret_with(arguments, &mut host),
            Code::Bundle(bundle) => bundle.clone().run_with(arguments, &MirOptions::default(), &mut host)?,
            Code::Executable(executable) => {
                let done = run_with_input(&mut executable_command(executable, self.program, arguments), input)
                    .map_err(|error| msg::cannot_start(Span::NOWHERE, executable.display(), io_reason(&error)))?;
                return Ok(Run {
                    status: platform::shell_status(done.status),
                    output: done.stdout,
                    error: done.stderr,
                });
            }
        };
        Ok(Run { status, output: host.output, error: host.error })
    }
}

/// The input goes through a file, since a pipe could fill while the program waits to write.
fn run_with_input(command: &mut Command, input: &[u8]) -> io::Result<Output> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    command.stdin(file).output()
}
