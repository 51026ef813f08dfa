//! One thread's buffered files and the standard streams, by handle.

use super::{Console, Error};
use crate::host::{Host, Stream};
use crate::threads::locked;
use crate::{Stop, memory};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;

const FIRST_FILE: usize = 3;
/// A line that is longer than this may be broken by another thread's.
const LONGEST_WHOLE_LINE: usize = 1 << 24;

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
    console: &'run Mutex<Console<dyn Host + 'run>>,
    /// Once there may be other threads, what this one has written to the output and the errors since its last line feed.
    partial_lines: Option<[Vec<u8>; 2]>,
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

impl<'run> Io<'run> {
    pub(crate) fn new(files: &'run mut Files, console: &'run Mutex<Console<dyn Host + 'run>>) -> Self {
        Io { files, console, partial_lines: None, is_input_ready: false }
    }

    /// From now on only whole lines are passed on, so that those of different threads do not mix.
    pub(crate) fn share(&mut self) {
        self.partial_lines.get_or_insert_default();
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.partial_lines.is_some()
    }

    /// Writes out what they hold, with nobody left to hear of a failure.
    pub(crate) fn close_files(&mut self) {
        self.files.open.clear();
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
        self.attempt(|io| match Handle::new(handle) {
            Handle::Standard(Stream::Input) => io.read_input(|reader| take(reader, &mut data, limit, find_last)),
            Handle::File(index) if let Some(Some(OpenFile::Reader(reader))) = io.files.open.get_mut(index) => {
                while take(reader, &mut data, limit, find_last)?.wants_more {}
                Ok(())
            }
            _ => Err(Error::Os(libc::EBADF)),
        })?;
        Ok(data)
    }

    /// The output is flushed before anything that may wait. Threads take turns by whole reads.
    fn read_input(&mut self, mut step: impl FnMut(&mut dyn BufRead) -> Result<Taken, Error>) -> Result<(), Error> {
        self.pass_partial_lines().map_err(Error::Stop)?;
        let is_own = locked(self.console).host.input().is_none();
        let (mut process_input, mut held) =
            (is_own.then(|| io::stdin().lock()), (!is_own).then(|| locked(self.console)));
        loop {
            if !self.is_input_ready || self.is_shared() {
                match &mut held {
                    Some(console) => console.flush_output_first()?,
                    None => locked(self.console).flush_output_first()?,
                }
            }
            let taken = match (&mut process_input, held.as_mut().and_then(|console| console.host.input())) {
                (Some(input), _) => step(input)?,
                (None, input) => step(input.ok_or(Error::Os(libc::EBADF))?)?,
            };
            self.is_input_ready = taken.has_left_some;
            if !taken.wants_more {
                return Ok(());
            }
        }
    }

    pub(crate) fn write(&mut self, handle: usize, data: &[u8]) -> Result<bool, Stop> {
        self.succeeds(|io| match Handle::new(handle) {
            Handle::Standard(stream @ (Stream::Output | Stream::Error)) => {
                let Some(line) = io.partial_line(stream) else { return locked(io.console).write(stream, data) };
                let complete = match line.len() + data.len() > LONGEST_WHOLE_LINE {
                    true => data.len(),
                    false => memchr::memrchr(b'\n', data).map_or(0, |last| last + 1),
                };
                if complete > 0 {
                    memory::extend(line, &data[..complete])?;
                    io.pass_partial_line(stream)?;
                }
                io.partial_line(stream).map_or(Ok(()), |line| Ok(memory::extend(line, &data[complete..])?))
            }
            Handle::File(index) if let Some(Some(OpenFile::Writer(writer))) = io.files.open.get_mut(index) => {
                Ok(writer.write_all(data)?)
            }
            _ => Err(Error::Os(libc::EBADF)),
        })
    }

    fn partial_line(&mut self, stream: Stream) -> Option<&mut Vec<u8>> {
        Some(&mut self.partial_lines.as_mut()?[usize::from(stream == Stream::Error)])
    }

    fn pass_partial_line(&mut self, stream: Stream) -> Result<(), Error> {
        let console = self.console;
        let Some(line) = self.partial_line(stream).filter(|line| !line.is_empty()) else { return Ok(()) };
        let written = locked(console).write(stream, line);
        line.clear();
        written
    }

    /// At the end of a thread, and before it waits for input.
    pub(crate) fn pass_partial_lines(&mut self) -> Result<(), Stop> {
        [Stream::Output, Stream::Error]
            .into_iter()
            .try_for_each(|it| self.pass_partial_line(it).or_else(Error::only_stop))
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
            Handle::Standard(stream) => locked(self.console).host.is_terminal(stream),
            Handle::File(index) => match self.files.open.get(index) {
                Some(Some(OpenFile::Reader(reader))) => reader.get_ref().is_terminal(),
                Some(Some(OpenFile::Writer(writer))) => writer.get_ref().is_terminal(),
                _ => false,
            },
        }
    }

    fn flush_handle(&mut self, handle: usize) -> Result<(), Error> {
        match Handle::new(handle) {
            Handle::Standard(Stream::Input) => Ok(()),
            Handle::Standard(stream) => {
                self.pass_partial_line(stream).and_then(|()| locked(self.console).flush(stream))
            }
            Handle::File(index) => match self.files.open.get_mut(index) {
                Some(Some(OpenFile::Writer(writer))) => Ok(writer.flush()?),
                Some(Some(OpenFile::Reader(_))) => Ok(()),
                _ => Err(Error::Os(libc::EBADF)),
            },
        }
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

struct Taken {
    wants_more: bool,
    has_left_some: bool,
}

/// One step of [`Io::read_until`].
fn take(
    reader: &mut dyn BufRead,
    data: &mut Vec<u8>,
    limit: usize,
    find_last: fn(&[u8]) -> Option<usize>,
) -> Result<Taken, Error> {
    if data.len() == limit {
        return Ok(Taken { wants_more: false, has_left_some: false });
    }
    let available = match reader.fill_buf() {
        Err(error) if error.kind() == ErrorKind::Interrupted => {
            return Ok(Taken { wants_more: true, has_left_some: false });
        }
        other => other?,
    };
    let last = find_last(available);
    let size = last.map_or(available.len(), |last| last + 1).min(limit - data.len());
    memory::extend(data, &available[..size])?;
    let wants_more = last.is_none() && !available.is_empty() && data.len() < limit;
    let has_left_some = size < available.len();
    reader.consume(size);
    Ok(Taken { wants_more, has_left_some })
}

/// The system lets a folder be opened, and refuses only to read it. Python refuses at once.
fn open_to_read(path: &str) -> Result<File, Error> {
    if std::path::Path::new(path).is_dir() { Err(Error::Os(libc::EISDIR)) } else { Ok(File::open(path)?) }
}
