//! The world outside the program: files, the standard streams, the environment and sleep.

mod files;
pub(crate) mod os;

pub(crate) use files::{Files, Io};
