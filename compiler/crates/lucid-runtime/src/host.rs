//! The standard streams, as whoever runs a program supplies them.

use std::io::{self, BufRead, Cursor, IsTerminal, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Input,
    Output,
    Error,
}

/// The interpreter buffers the output itself, and takes no more of the input than the program reads. The
/// program's threads use it one at a time.
pub trait Host: Send {
    /// None stands for the process's own, which a thread can wait for while the others write.
    fn input(&mut self) -> Option<&mut dyn BufRead>;
    fn output(&mut self) -> &mut dyn Write;
    fn error(&mut self) -> &mut dyn Write;
    fn is_terminal(&self, stream: Stream) -> bool;
}

impl<H: Host + ?Sized> Host for &mut H {
    fn input(&mut self) -> Option<&mut dyn BufRead> {
        H::input(self)
    }

    fn output(&mut self) -> &mut dyn Write {
        H::output(self)
    }

    fn error(&mut self) -> &mut dyn Write {
        H::error(self)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        H::is_terminal(self, stream)
    }
}

/// The streams of this process.
pub struct ProcessHost {
    output: io::Stdout,
    error: io::Stderr,
}

impl ProcessHost {
    pub fn new() -> Self {
        ProcessHost { output: io::stdout(), error: io::stderr() }
    }
}

impl Default for ProcessHost {
    fn default() -> Self {
        Self::new()
    }
}

impl Host for ProcessHost {
    fn input(&mut self) -> Option<&mut dyn BufRead> {
        None
    }

    fn output(&mut self) -> &mut dyn Write {
        &mut self.output
    }

    fn error(&mut self) -> &mut dyn Write {
        &mut self.error
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Input => io::stdin().is_terminal(),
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
    fn input(&mut self) -> Option<&mut dyn BufRead> {
        Some(&mut self.input)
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
