//! The C runtime of Lucid programs.
//!
//! This crate gives the runtime's text, the layouts that generated code relies on, and the routines that the
//! interpreter shares with native programs. It never knows the compiler.

pub mod image;
pub mod layout;

/// The declarations that generated C needs.
pub fn header() -> &'static str {
    include_str!("../runtime/lucid.h")
}

/// The whole runtime as one translation unit, which starts with [`header`].
pub fn source() -> &'static str {
    header()
}
