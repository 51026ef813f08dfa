//! Finding and calling C functions, as `runtime/calling.c` does it for native programs.

use std::ffi::{CString, c_char};

/// `c_argument`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Argument {
    word: u64,
    size: u8,
    is_float: bool,
}

/// Why there is no function to call, as the primitive `foreign_find` numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Library = -1,
    Symbol = -2,
    Convention = -3,
}

/// `MOST_C_ARGUMENTS`.
const MOST_ARGUMENTS: usize = 24;

unsafe extern "C" {
    fn lucid_find_c_function(library: *const c_char, name: *const c_char) -> i64;
    fn lucid_call_c_function(address: i64, arguments: *const Argument, count: i64, gives_float: bool) -> u64;
}

impl Argument {
    /// An integer or a pointer of `size` bytes, extended by its own sign.
    pub fn word(word: u64, size: usize) -> Argument {
        Argument { word, size: size.clamp(1, 8) as u8, is_float: false }
    }

    pub fn float(x: f64) -> Argument {
        Argument { word: x.to_bits(), size: 8, is_float: true }
    }

    pub fn float32(x: f32) -> Argument {
        Argument { word: x.to_bits().into(), size: 4, is_float: true }
    }
}

/// Loads a library for good, which runs its initialisers, and gives the address of one of its functions.
pub fn find(library: &str, name: &str) -> Result<i64, Missing> {
    let library = CString::new(library).map_err(|_| Missing::Library)?;
    let name = CString::new(name).map_err(|_| Missing::Symbol)?;
    // SAFETY: it only reads the terminated strings. Whoever names a library vouches for it.
    let found = unsafe { lucid_find_c_function(library.as_ptr(), name.as_ptr()) };
    [Missing::Library, Missing::Symbol, Missing::Convention]
        .into_iter()
        .find(|&it| it as i64 == found)
        .map_or(Ok(found), Err)
}

/// Gives the bits of the register that holds the result.
///
/// # Safety
/// `address` must come from [`find`], and the function must be sound to call with these arguments.
pub unsafe fn call(address: i64, arguments: &[Argument], gives_float: bool) -> u64 {
    assert!(arguments.len() <= MOST_ARGUMENTS, "the checker limits the number of parameters");
    // SAFETY: the count is within the limit, and the caller vouches for the rest.
    unsafe { lucid_call_c_function(address, arguments.as_ptr(), arguments.len() as i64, gives_float) }
}
