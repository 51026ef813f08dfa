//! The world outside the program: files, the standard streams, arguments and clocks.

mod files;
pub(crate) mod os;
pub(crate) mod zone;

pub(crate) use files::{Files, Io};
