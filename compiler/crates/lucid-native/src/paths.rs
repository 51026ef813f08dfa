//! Folders, the environment as a whole and other programs, from `runtime/system.h`.
//!
//! Each function takes the operands of the primitive of its name, and fails with an `errno`.

use std::ffi::{CString, c_char, c_int};
use std::{ptr, slice};

/// `system_text`.
#[repr(C)]
struct Text {
    bytes: *mut u8,
    size: i64,
    capacity: i64,
}

/// `system_command`.
#[repr(C)]
struct RawCommand {
    words: *const u8,
    words_size: i64,
    variables: *const u8,
    variables_size: i64,
    folder: *const c_char,
    input: *const u8,
    input_size: i64,
    routes: i64,
    seconds: f64,
}

pub struct Command<'a> {
    pub words: &'a str,
    pub environment: &'a str,
    pub folder: &'a str,
    pub input: &'a [u8],
    pub routes: u8,
    pub seconds: f64,
}

unsafe extern "C" {
    fn lucid_system_path_fact(path: *const c_char, fact: c_int, value: &mut i64) -> c_int;
    fn lucid_system_path_text(path: *const c_char, question: c_int, text: &mut Text) -> c_int;
    fn lucid_system_path_change(path: *const c_char, other: *const c_char, action: c_int) -> c_int;
    fn lucid_system_variables(text: &mut Text) -> c_int;
    fn lucid_system_run(command: &RawCommand, outcome: &mut Text) -> c_int;
    safe fn lucid_system_fact(fact: c_int) -> i64;
}

pub fn path_fact(path: &str, fact: u8) -> Result<i64, i32> {
    assert!(fact < 8, "there are eight facts");
    let mut value = 0;
    // SAFETY: the path is terminated, and the number is that of a fact.
    checked(unsafe { lucid_system_path_fact(terminated(path)?.as_ptr(), fact.into(), &mut value) })?;
    Ok(value)
}

pub fn path_text(path: &str, question: u8) -> Result<Vec<u8>, i32> {
    let path = terminated(path)?;
    // SAFETY: the path is terminated, and the text is empty.
    written(|text| unsafe { lucid_system_path_text(path.as_ptr(), question.into(), text) })
}

pub fn path_change(path: &str, other: &str, action: u8) -> Result<(), i32> {
    // SAFETY: both paths are terminated.
    checked(unsafe { lucid_system_path_change(terminated(path)?.as_ptr(), terminated(other)?.as_ptr(), action.into()) })
}

pub fn os_variables() -> Result<Vec<u8>, i32> {
    // SAFETY: the text is empty, and no program can change the environment.
    written(|text| unsafe { lucid_system_variables(text) })
}

pub fn os_fact(fact: u8) -> i64 {
    lucid_system_fact(fact.into())
}

pub fn process_run(command: &Command) -> Result<Vec<u8>, i32> {
    assert!(command.words.contains('\0'), "a command starts with a path");
    let (words, variables) = (format!("{}\0", command.words), format!("{}\0", command.environment));
    let folder = terminated(command.folder)?;
    let raw = RawCommand {
        words: words.as_ptr(),
        words_size: command.words.len() as i64,
        variables: variables.as_ptr(),
        variables_size: command.environment.len() as i64,
        folder: folder.as_ptr(),
        input: command.input.as_ptr(),
        input_size: command.input.len() as i64,
        routes: command.routes.into(),
        seconds: command.seconds,
    };
    // SAFETY: each pointer has its size or a terminator, and what it points at is only read and outlives the call.
    written(|outcome| unsafe { lucid_system_run(&raw, outcome) })
}

fn terminated(text: &str) -> Result<CString, i32> {
    CString::new(text).map_err(|_| libc::EINVAL)
}

fn checked(error_code: c_int) -> Result<(), i32> {
    if error_code == 0 { Ok(()) } else { Err(error_code) }
}

fn written(write: impl FnOnce(&mut Text) -> c_int) -> Result<Vec<u8>, i32> {
    let mut text = Text { bytes: ptr::null_mut(), size: 0, capacity: 0 };
    let error_code = write(&mut text);
    // SAFETY: unless it is still null, `bytes` is a block from `malloc` with that many bytes written.
    let bytes = unsafe {
        let bytes = if text.bytes.is_null() {
            Vec::new()
        } else {
            slice::from_raw_parts(text.bytes, text.size as usize).to_vec()
        };
        libc::free(text.bytes.cast());
        bytes
    };
    checked(error_code).map(|()| bytes)
}
