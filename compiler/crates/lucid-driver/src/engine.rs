//! Runs a program on any engine, and collects what it writes.

use std::io::{self, Seek, Write};
use std::process::{Command, Output};

use lucid_diagnostics::{Diagnostic, Span, msg};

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

impl Engine<'_> {
    /// The program may still use files and the environment. `Err` is a failure to start it.
    pub fn run(self, program: &Program, arguments: &[String], input: &[u8]) -> Result<Run, Diagnostic> {
        let mut host = MemoryHost::new(input);
        let status = match self {
            Engine::Interpreter => program.interpret_with(arguments, &mut host),
            Engine::Loader => {
                let options = MirOptions::default();
                Bundle::of(program, &options).run_with(arguments, &options, &mut host)?
            }
            Engine::Native(builder) => {
                let mut command = builder.command(program, arguments)?;
                let done = run_with_input(&mut command, input).map_err(|error| {
                    msg::cannot_start(Span::NOWHERE, command.get_program().display(), io_reason(&error))
                })?;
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
