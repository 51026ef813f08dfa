//! Runs an example, and collects what it writes.

use std::io::{self, Seek, Write};
use std::process::{Command, Output};

use lucid_diagnostics::{Diagnostic, Span, msg};

use crate::{Builder, MemoryHost, Program, io_reason};

#[derive(Clone, Copy, Debug)]
pub enum Engine<'a> {
    Interpreter,
    Native(&'a Builder),
}

impl Engine<'_> {
    /// Gives standard output followed by standard error.
    pub(super) fn run(self, program: &Program, input: &str) -> Result<String, Diagnostic> {
        let streams = match self {
            Engine::Interpreter => {
                let mut host = MemoryHost::new(input);
                program.interpret_with(&[], &mut host);
                [host.output, host.error]
            }
            Engine::Native(builder) => {
                let mut command = builder.command(program, &[])?;
                let done = run_with_input(&mut command, input).map_err(|error| {
                    msg::cannot_start(Span::NOWHERE, command.get_program().display(), io_reason(&error))
                })?;
                [done.stdout, done.stderr]
            }
        };
        Ok(String::from_utf8_lossy(&streams.concat()).into_owned())
    }
}

/// The input goes through a file, since a pipe could fill while the program waits to write.
fn run_with_input(command: &mut Command, input: &str) -> io::Result<Output> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    command.stdin(file).output()
}
