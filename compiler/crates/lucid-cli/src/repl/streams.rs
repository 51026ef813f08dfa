//! The standard streams, with an input that Ctrl-C can interrupt.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lucid_driver::{Host, Stream};

/// A piped session and the program that it runs share one buffer, so `input()` reads the line after its own.
pub(super) struct Streams {
    pub(super) input: BufReader<InterruptibleInput>,
    output: io::Stdout,
    error: io::Stderr,
}

pub(super) struct InterruptibleInput {
    interrupt: Arc<AtomicBool>,
}

impl Streams {
    pub(super) fn new(interrupt: Arc<AtomicBool>) -> Streams {
        Streams { input: BufReader::new(InterruptibleInput { interrupt }), output: io::stdout(), error: io::stderr() }
    }
}

impl Host for Streams {
    fn input(&mut self) -> Option<&mut dyn BufRead> {
        Some(&mut self.input)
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

impl Read for InterruptibleInput {
    /// After Ctrl-C it fails, and not with `Interrupted`, on which every reader tries again. A running program
    /// stops at its next call, before it can see the failure.
    #[cfg(unix)]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        use rustix::io::Errno;

        /// How long a Ctrl-C can go unnoticed, if it comes just before a wait for input.
        const NAP: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };

        let input = rustix::stdio::stdin();
        while !self.interrupt.load(Ordering::Relaxed) {
            match poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&NAP)) {
                Ok(0) | Err(Errno::INTR) => {}
                _ => return Ok(rustix::io::read(input, buffer)?),
            }
        }
        Err(Errno::CANCELED.into())
    }

    /// Here Ctrl-C is noticed once the read ends.
    #[cfg(windows)]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = io::stdin().read(buffer)?;
        if self.interrupt.load(Ordering::Relaxed) { Err(io::ErrorKind::Other.into()) } else { Ok(size) }
    }
}
