//! Runs machine code that was made in this process, on the copy of the runtime that is linked into it.

use crate::system::error_code;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io::{self, ErrorKind, Read, Write};
use std::{ptr, slice};

/// A program in memory.
#[derive(Clone, Copy)]
pub struct Guest<'a> {
    /// An encoded [`Image`](crate::image::Image).
    pub image: &'a [u8],
    /// A C function that takes the context and gives the exit status.
    pub entry: *const u8,
}

/// What a guest has in place of the process's standard streams. It uses them from a thread of its own.
pub trait Streams: Send {
    fn input(&mut self) -> &mut dyn Read;
    /// `stream` is 1 or 2.
    fn output(&mut self, stream: usize) -> &mut dyn Write;
    fn is_terminal(&self, stream: usize) -> bool;
}

/// `lucid_streams`.
#[repr(C)]
struct StandIns<'a, 'b> {
    owner: &'a mut &'b mut dyn Streams,
    read: unsafe extern "C" fn(&mut &mut dyn Streams, *mut u8, i64) -> i64,
    write: unsafe extern "C" fn(&mut &mut dyn Streams, c_int, *const u8, i64) -> i64,
    is_terminal: [bool; 3],
}

unsafe extern "C" {
    fn lucid_find_function(name: *const c_char) -> *const u8;
    fn lucid_run_guest(
        count: c_int,
        arguments: *const *const c_char,
        image: *const u8,
        entry: *const u8,
        streams: *mut c_void,
    ) -> c_int;
}

/// The address of a function that `lucid.h` declares.
pub fn find_function(name: &str) -> Option<*const u8> {
    extern "C" fn cbrt(_context: *mut c_void, x: f64) -> f64 {
        crate::math::cbrt(x)
    }
    // In this process the runtime's own would reach Rust's `cbrt`, which is not the C library's.
    if name == "lucid_math_cbrt" {
        return Some(cbrt as *const u8);
    }
    let name = CString::new(name).ok()?;
    // SAFETY: it only reads the terminated string.
    let address = unsafe { lucid_find_function(name.as_ptr()) };
    (!address.is_null()).then_some(address)
}

impl Guest<'_> {
    /// Gives the exit status, even after a fatal error. The first argument is the program's name. With no `streams`,
    /// it takes those of the process and frees nothing.
    ///
    /// # Safety
    /// `entry` and all that it calls must be executable, and must be the translation of the MIR that gave `image`.
    pub unsafe fn run(self, arguments: &[String], mut streams: Option<&mut dyn Streams>) -> u8 {
        // As for any process, an argument ends at a NUL.
        let terminated: Vec<String> = arguments.iter().map(|argument| format!("{argument}\0")).collect();
        let arguments: Vec<*const c_char> = terminated.iter().map(|argument| argument.as_ptr().cast()).collect();
        let mut stand_ins = streams.as_mut().map(|owner| {
            let is_terminal = [0, 1, 2].map(|stream| owner.is_terminal(stream));
            StandIns { owner, read, write, is_terminal }
        });
        let streams = stand_ins.as_mut().map_or(ptr::null_mut(), |stand_ins| ptr::from_mut(stand_ins).cast());
        let count = arguments.len() as c_int;
        // SAFETY: the caller vouches for the code. All else outlives the call, which waits for the guest's thread.
        unsafe { lucid_run_guest(count, arguments.as_ptr(), self.image.as_ptr(), self.entry, streams) as u8 }
    }
}

/// # Safety
/// `bytes` must have room for `size` of them.
unsafe extern "C" fn read(streams: &mut &mut dyn Streams, bytes: *mut u8, size: i64) -> i64 {
    // SAFETY: the room is there, and it is filled before a slice is made of it.
    let bytes = unsafe {
        bytes.write_bytes(0, size as usize);
        slice::from_raw_parts_mut(bytes, size as usize)
    };
    transfer(|| streams.input().read(bytes))
}

/// # Safety
/// `bytes` must hold `size` of them.
unsafe extern "C" fn write(streams: &mut &mut dyn Streams, stream: c_int, bytes: *const u8, size: i64) -> i64 {
    // SAFETY: the caller says so.
    let bytes = unsafe { slice::from_raw_parts(bytes, size as usize) };
    let output = streams.output(stream as usize);
    transfer(|| output.write_all(bytes).and_then(|()| output.flush()).map(|()| bytes.len()))
}

fn transfer(mut attempt: impl FnMut() -> io::Result<usize>) -> i64 {
    loop {
        match attempt() {
            Ok(size) => return size as i64,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return -i64::from(error_code(&error)),
        }
    }
}
