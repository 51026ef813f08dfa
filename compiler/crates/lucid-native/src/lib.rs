//! The C runtime of Lucid programs.
//!
//! This crate gives the runtime's text, the layouts that generated code relies on, the routines that the interpreter
//! shares with native programs, and a linked copy for code that is made in memory. It never knows the compiler.

mod decimal;
mod fatal;
pub mod foreign;
pub mod guest;
pub mod image;
pub mod layout;
pub mod math;
pub mod paths;
pub mod system;
mod unicode;

pub use decimal::{float_fixed, float_from_decimal, float_repr, float_scientific};
pub use fatal::Fatal;
pub use math::{float_exponent, float_ldexp};
pub use unicode::{char_case, char_decimal, char_flags};

/// The declarations that generated C needs.
pub fn header() -> &'static str {
    include_str!("../runtime/lucid.h")
}

/// The whole runtime as one translation unit, which starts with [`header`].
pub fn source() -> &'static str {
    include_str!(concat!(env!("OUT_DIR"), "/runtime.c"))
}

/// The same for a Python extension module, whose own C calls `lucid_python_module` and `lucid_python_call`.
pub fn extension_source() -> &'static str {
    include_str!(concat!(env!("OUT_DIR"), "/extension.c"))
}
