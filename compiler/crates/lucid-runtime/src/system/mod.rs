//! The world outside the program: files, the standard streams, the environment and sleep.

mod console;
mod files;
pub(crate) mod foreign;
pub(crate) mod os;

pub(crate) use console::Console;
pub(crate) use files::{Files, Io};

use crate::memory::OutOfMemory;
use crate::{Fatal, Stop};
use std::io;

/// A failure that the program is told of, or one that ends it.
enum Error {
    /// An `errno`.
    Os(i32),
    Stop(Stop),
}

impl Error {
    /// For when nobody is left to tell.
    fn only_stop(self) -> Result<(), Stop> {
        if let Error::Stop(stop) = self { Err(stop) } else { Ok(()) }
    }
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
