//! What `runtime/system.h` and `runtime/zone.c` know of the machine. Moments are seconds since the epoch.

use std::ffi::{CStr, c_int};
use std::io::{self, ErrorKind};

/// `SYSTEM_NAME_ROOM`.
type Name = [u8; 256];

unsafe extern "C" {
    // These take any numbers. Those of the zone read the environment, which no program can change.
    safe fn lucid_system_memory() -> i64;
    safe fn lucid_system_name(name: &mut Name);
    safe fn lucid_zone_offset(moment: i64) -> i64;
    safe fn lucid_zone_is_summer(moment: i64) -> bool;
    safe fn lucid_zone_name(name: &mut Name, moment: i64);
    safe fn lucid_zone_moment(reading: i64, summer: i64) -> i64;
    fn lucid_system_clock(clock: c_int) -> i64;
}

/// In bytes.
pub fn physical_memory() -> usize {
    lucid_system_memory() as usize
}

/// Nanoseconds on a clock, numbered as `os_clock` does.
pub fn clock(number: usize) -> i64 {
    assert!(number < 4, "there are four clocks");
    // SAFETY: the number is that of a clock.
    unsafe { lucid_system_clock(number as c_int) }
}

pub fn name() -> String {
    written(|name| lucid_system_name(name))
}

pub fn zone_offset(moment: i64) -> i64 {
    lucid_zone_offset(moment)
}

pub fn zone_is_summer(moment: i64) -> bool {
    lucid_zone_is_summer(moment)
}

pub fn zone_name(moment: i64) -> String {
    written(|name| lucid_zone_name(name, moment))
}

/// When local clocks show what those of UTC show at `reading`.
pub fn zone_moment(reading: i64, summer: i64) -> i64 {
    lucid_zone_moment(reading, summer)
}

/// The `errno` that a native program would get for the same failure.
pub fn error_code(error: &io::Error) -> i32 {
    // On Windows, Rust keeps the system's own numbers.
    error.raw_os_error().filter(|_| cfg!(unix)).unwrap_or(match error.kind() {
        ErrorKind::NotFound => libc::ENOENT,
        ErrorKind::PermissionDenied => libc::EACCES,
        ErrorKind::AlreadyExists => libc::EEXIST,
        ErrorKind::NotADirectory => libc::ENOTDIR,
        ErrorKind::IsADirectory => libc::EISDIR,
        ErrorKind::BrokenPipe => libc::EPIPE,
        ErrorKind::StorageFull => libc::ENOSPC,
        ErrorKind::InvalidInput | ErrorKind::InvalidFilename => libc::EINVAL,
        _ => libc::EIO,
    })
}

/// C's `strerror`.
pub fn error_text(code: i32) -> String {
    // SAFETY: it takes any number, and gives a terminated string that is copied at once.
    unsafe { CStr::from_ptr(libc::strerror(code)) }.to_string_lossy().into_owned()
}

fn written(write: impl FnOnce(&mut Name)) -> String {
    let mut name = [0; _];
    write(&mut name);
    CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned()
}
