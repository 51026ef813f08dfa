//! The standard streams, which all threads share, with the buffer of the output.

use super::Error;
use crate::host::{Host, Stream};
use crate::{Stop, memory};
use std::io::ErrorKind;

const OUTPUT_CAPACITY: usize = 1 << 16;

pub(crate) struct Console<H: ?Sized> {
    output: Vec<u8>,
    is_output_interactive: bool,
    pub(super) host: H,
}

impl<H: Host> Console<H> {
    pub(crate) fn new(host: H) -> Self {
        Console { output: Vec::new(), is_output_interactive: host.is_terminal(Stream::Output), host }
    }
}

impl<H: Host + ?Sized> Console<H> {
    pub(super) fn write(&mut self, stream: Stream, data: &[u8]) -> Result<(), Error> {
        if stream == Stream::Error {
            self.flush_output_first()?;
            return Ok(self.host.error().write_all(data)?);
        }
        memory::extend(&mut self.output, data)?;
        let is_due = self.output.len() >= OUTPUT_CAPACITY || self.is_output_interactive && data.contains(&b'\n');
        if is_due { self.flush(stream) } else { Ok(()) }
    }

    /// Writes the buffer out, or reports a failure and forgets it.
    pub(super) fn flush(&mut self, stream: Stream) -> Result<(), Error> {
        if stream == Stream::Error {
            return Ok(self.host.error().flush()?);
        }
        let written = self.write_output();
        self.output.clear();
        written
    }

    /// Flushes for the sake of another stream. A failure is not that stream's, so the text stays for a later flush
    /// to report.
    pub(super) fn flush_output_first(&mut self) -> Result<(), Error> {
        match self.write_output() {
            Ok(()) => self.output.clear(),
            Err(Error::Os(_)) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// Ends a run. The program has had its chance to hear of a failure.
    pub(crate) fn finish(&mut self) -> Result<(), Stop> {
        self.flush(Stream::Output).or_else(Error::only_stop)
    }

    fn write_output(&mut self) -> Result<(), Error> {
        if self.output.is_empty() {
            return Ok(());
        }
        let stream = self.host.output();
        stream.write_all(&self.output).and_then(|()| stream.flush()).map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Error::Stop(Stop::ClosedPipe),
            _ => error.into(),
        })
    }
}
