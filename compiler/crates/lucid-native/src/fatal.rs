//! The errors that end a program, in the words of `runtime/fatal_text.c`.

use std::ffi::{CStr, c_char};

/// An error that a program cannot catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Fatal {
    RecursionLimitExceeded,
    OutOfMemory,
}

unsafe extern "C" {
    fn lucid_fatal_text(fatal: Fatal) -> *const c_char;
}

impl Fatal {
    /// What every engine writes to standard error, in the language that the environment asks for.
    pub fn text(self) -> &'static str {
        // SAFETY: it only reads the environment, and gives a string literal.
        unsafe { CStr::from_ptr(lucid_fatal_text(self)) }.to_str().expect("the runtime is written in UTF-8")
    }
}
