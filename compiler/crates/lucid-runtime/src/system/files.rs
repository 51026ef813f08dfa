//! Buffered files and the standard streams, by handle.

use crate::host::{Host, Stream};
use crate::memory::{self, OutOfMemory};
use crate::{Fatal, Stop};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, IsTerminal, Write};

const OUTPUT_CAPACITY: usize = 1 << 16;
const FIRST_FILE: usize = 3;

/// What outlives one run of the interpreter.
#[derive(Default)]
pub(crate) struct Files {
    /// By handle, after those of the standard streams.
    open: Vec<Option<OpenFile>>,
    error_code: i32,
}

enum OpenFile {
    Reader(BufReader<File>),
    Writer(BufWriter<File>),
}

/// The files, and the standard streams of one run.
pub(crate) struct Io<'run> {
    files: &'run mut Files,
    host: &'run mut dyn Host,
    output: Vec<u8>,
    is_output_interactive: bool,
    /// Whether the host's buffer is known to hold input, so that a read will not wait.
    is_input_ready: bool,
}

enum Handle {
    Standard(Stream),
    File(usize),
}

impl Handle {
    fn new(number: usize) -> Handle {
        match number {
            0 => Handle::Standard(Stream::Input),
            1 => Handle::Standard(Stream::Output),
            2 => Handle::Standard(Stream::Error),
            _ => Handle::File(number - FIRST_FILE),
        }
    }
}

/// A failure that the program is told of, or one that ends it.
enum Error {
    /// An `errno`.
    Os(i32),
    Stop(Stop),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error::Os(lucid_native::system::error_code(&error))
    }
}

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory: OutOfMemory) -> Self {
        Error::Stop(Stop::Fatal(Fatal::OutOfMemory))
    }
}

impl<'run> Io<'run> {
    pub(crate) fn new(files: &'run mut Files, host: &'run mut dyn Host) -> Self {
        let is_output_interactive = host.is_terminal(Stream::Output);
        Io { files, host, output: Vec::new(), is_output_interactive, is_input_ready: false }
    }

    pub(crate) fn error_code(&self) -> i32 {
        self.files.error_code
    }

    /// Keeps the code that `os_error` gives, for work that is done elsewhere.
    pub(crate) fn noted<T: Default>(&mut self, outcome: Result<T, i32>) -> T {
        self.files.error_code = *outcome.as_ref().err().unwrap_or(&0);
        outcome.unwrap_or_default()
    }

    /// The mode is that of `file_open`.
    pub(crate) fn open(&mut self, path: &str, mode: usize) -> Result<Option<usize>, Stop> {
        self.attempt(|io| {
            let file = match mode {
                0 => OpenFile::Reader(BufReader::new(open_to_read(path)?)),
                1 => OpenFile::Writer(BufWriter::new(File::create(path)?)),
                2 => OpenFile::Writer(BufWriter::new(File::options().append(true).create(true).open(path)?)),
                _ => OpenFile::Writer(BufWriter::new(File::create_new(path)?)),
            };
            let open = &mut io.files.open;
            let index = open.iter().position(Option::is_none).unwrap_or_else(|| {
                open.push(None);
                open.len() - 1
            });
            open[index] = Some(file);
            Ok(FIRST_FILE + index)
        })
    }

    pub(crate) fn read(&mut self, handle: usize, limit: usize) -> Result<Vec<u8>, Stop> {
        self.read_until(handle, limit, |_| None)
    }

    pub(crate) fn read_line(&mut self, handle: usize) -> Result<Vec<u8>, Stop> {
        self.read_until(handle, usize::MAX, |available| memchr::memchr(b'\n', available))
    }

    pub(crate) fn read_lines(&mut self, handle: usize) -> Result<Vec<u8>, Stop> {
        self.read_until(handle, usize::MAX, |available| memchr::memrchr(b'\n', available))
    }

    /// Reads `limit` bytes, or through the byte that `find_last` picks, or to the end.
    fn read_until(
        &mut self,
        handle: usize,
        limit: usize,
        find_last: fn(&[u8]) -> Option<usize>,
    ) -> Result<Vec<u8>, Stop> {
        let mut data = Vec::new();
        self.attempt(|io| {
            let mut is_done = false;
            while !is_done && data.len() < limit {
                let reader = io.reader(handle)?;
                let available = match reader.fill_buf() {
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    other => other?,
                };
                let last = find_last(available);
                let taken = last.map_or(available.len(), |last| last + 1).min(limit - data.len());
                memory::extend(&mut data, &available[..taken])?;
                is_done = last.is_some() || available.is_empty();
                let is_more_ready = taken < available.len();
                reader.consume(taken);
                if let Handle::Standard(_) = Handle::new(handle) {
                    io.is_input_ready = is_more_ready;
                }
            }
            Ok(())
        })?;
        Ok(data)
    }

    fn reader(&mut self, handle: usize) -> Result<&mut dyn BufRead, Error> {
        match Handle::new(handle) {
            Handle::Standard(Stream::Input) => {
                if !self.is_input_ready {
                    self.flush_output_first()?;
                }
                Ok(self.host.input())
            }
            Handle::File(index) if let Some(Some(OpenFile::Reader(reader))) = self.files.open.get_mut(index) => {
                Ok(reader)
            }
            _ => Err(Error::Os(libc::EBADF)),
        }
    }

    pub(crate) fn write(&mut self, handle: usize, data: &[u8]) -> Result<bool, Stop> {
        self.succeeds(|io| match Handle::new(handle) {
            Handle::Standard(Stream::Output) => {
                memory::extend(&mut io.output, data)?;
                let is_due = io.output.len() >= OUTPUT_CAPACITY || io.is_output_interactive && data.contains(&b'\n');
                if is_due { io.flush_output() } else { Ok(()) }
            }
            Handle::Standard(Stream::Error) => {
                io.flush_output_first()?;
                Ok(io.host.error().write_all(data)?)
            }
            Handle::File(index) if let Some(Some(OpenFile::Writer(writer))) = io.files.open.get_mut(index) => {
                Ok(writer.write_all(data)?)
            }
            _ => Err(Error::Os(libc::EBADF)),
        })
    }

    pub(crate) fn flush(&mut self, handle: usize) -> Result<bool, Stop> {
        self.succeeds(|io| io.flush_handle(handle))
    }

    /// The standard streams belong to the host, and stay open.
    pub(crate) fn close(&mut self, handle: usize) -> Result<bool, Stop> {
        self.succeeds(|io| {
            let flushed = io.flush_handle(handle);
            if let Handle::File(index) = Handle::new(handle) {
                io.files.open.get_mut(index).map(Option::take);
            }
            flushed
        })
    }

    pub(crate) fn is_terminal(&mut self, handle: usize) -> bool {
        self.files.error_code = 0;
        match Handle::new(handle) {
            Handle::Standard(stream) => self.host.is_terminal(stream),
            Handle::File(index) => match self.files.open.get(index) {
                Some(Some(OpenFile::Reader(reader))) => reader.get_ref().is_terminal(),
                Some(Some(OpenFile::Writer(writer))) => writer.get_ref().is_terminal(),
                _ => false,
            },
        }
    }

    /// Ends a run. The program has had its chance to hear of a failure.
    pub(crate) fn finish(mut self) -> Result<(), Stop> {
        self.succeeds(Io::flush_output).map(drop)
    }

    fn flush_handle(&mut self, handle: usize) -> Result<(), Error> {
        match Handle::new(handle) {
            Handle::Standard(Stream::Input) => Ok(()),
            Handle::Standard(Stream::Output) => self.flush_output(),
            Handle::Standard(Stream::Error) => Ok(self.host.error().flush()?),
            Handle::File(index) => match self.files.open.get_mut(index) {
                Some(Some(OpenFile::Writer(writer))) => Ok(writer.flush()?),
                Some(Some(OpenFile::Reader(_))) => Ok(()),
                _ => Err(Error::Os(libc::EBADF)),
            },
        }
    }

    /// Writes the buffer out, or reports a failure and forgets it.
    fn flush_output(&mut self) -> Result<(), Error> {
        let written = self.write_output();
        self.output.clear();
        written
    }

    /// Flushes for the sake of another stream. A failure is not that stream's, so the text stays for a later flush
    /// to report.
    fn flush_output_first(&mut self) -> Result<(), Error> {
        match self.write_output() {
            Ok(()) => self.output.clear(),
            Err(Error::Os(_)) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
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

    fn succeeds(&mut self, action: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<bool, Stop> {
        Ok(self.attempt(action)?.is_some())
    }

    /// Does the work of a primitive, and keeps the code that `os_error` gives.
    fn attempt<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<Option<T>, Stop> {
        let (result, code) = match action(self) {
            Ok(result) => (Some(result), 0),
            Err(Error::Os(code)) => (None, code),
            Err(Error::Stop(stop)) => return Err(stop),
        };
        self.files.error_code = code;
        Ok(result)
    }
}

/// The system lets a folder be opened, and refuses only to read it. Python refuses at once.
fn open_to_read(path: &str) -> Result<File, Error> {
    if std::path::Path::new(path).is_dir() { Err(Error::Os(libc::EISDIR)) } else { Ok(File::open(path)?) }
}
