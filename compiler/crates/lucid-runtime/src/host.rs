//! The standard streams, as whoever runs a program supplies them.

use std::io::{self, BufRead, Cursor, IsTerminal, StdinLock, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Input,
    Output,
    Error,
}

/// The interpreter buffers the output itself, and takes no more of the input than the program reads.
pub trait Host {
    fn input(&mut self) -> &mut dyn BufRead;
    fn output(&mut self) -> &mut dyn Write;
    fn error(&mut self) -> &mut dyn Write;
    fn is_terminal(&self, stream: Stream) -> bool;
}

/// The streams of this process. Once a program has read from it, it holds the lock on standard input until dropped.
pub struct ProcessHost {
    input: Option<StdinLock<'static>>,
    output: io::Stdout,
    error: io::Stderr,
}

impl ProcessHost {
    pub fn new() -> Self {
        ProcessHost { input: None, output: io::stdout(), error: io::stderr() }
    }
}

impl Default for ProcessHost {
    fn default() -> Self {
        Self::new()
    }
}

impl Host for ProcessHost {
    fn input(&mut self) -> &mut dyn BufRead {
        self.input.get_or_insert_with(|| io::stdin().lock())
    }

    fn output(&mut self) -> &mut dyn Write {
        &mut self.output
    }

    fn error(&mut self) -> &mut dyn Write {
        &mut self.error
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Input => self.input.as_ref().map_or_else(|| io::stdin().is_terminal(), StdinLock::is_terminal),
            Stream::Output => self.output.is_terminal(),
            Stream::Error => self.error.is_terminal(),
        }
    }
}

/// Supplies a fixed input, and keeps what the program writes.
#[derive(Clone, Debug, Default)]
pub struct MemoryHost {
    input: Cursor<Vec<u8>>,
    pub output: Vec<u8>,
    pub error: Vec<u8>,
}

impl MemoryHost {
    pub fn new(input: impl Into<Vec<u8>>) -> Self {
        MemoryHost { input: Cursor::new(input.into()), ..MemoryHost::default() }
    }
}

impl Host for MemoryHost {
    fn input(&mut self) -> &mut dyn BufRead {
        &mut self.input
    }

    fn output(&mut self) -> &mut dyn Write {
        &mut self.output
    }

    fn error(&mut self) -> &mut dyn Write {
        &mut self.error
    }

    fn is_terminal(&self, _: Stream) -> bool {
        false
    }
}
