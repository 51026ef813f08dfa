//! What the standard library of Rust has no call for, or none with the meaning that a primitive needs.

use crate::Stop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// In bytes.
pub(crate) fn physical_memory() -> usize {
    // SAFETY: `sysconf` takes any name, and touches no memory of ours.
    let [pages, page_size] = [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    usize::try_from(pages).map_or(usize::MAX, |pages| pages.saturating_mul(page_size as usize))
}

/// Nanoseconds on a clock, numbered as `os_clock` does.
pub(crate) fn clock(number: usize) -> i128 {
    let clock =
        [libc::CLOCK_REALTIME, libc::CLOCK_MONOTONIC, libc::CLOCK_PROCESS_CPUTIME_ID, libc::CLOCK_THREAD_CPUTIME_ID]
            [number];
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes one `timespec` where it is told to.
    unsafe { libc::clock_gettime(clock, &mut time) };
    i128::from(time.tv_sec) * 1_000_000_000 + i128::from(time.tv_nsec)
}

/// Sleeps in short naps, so as to notice an interrupt.
pub(crate) fn sleep(seconds: f64, interrupt: &AtomicBool) -> Result<(), Stop> {
    const NAP: Duration = Duration::from_millis(50);
    let (start, duration) = (Instant::now(), Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    while let Some(left) = duration.checked_sub(start.elapsed()) {
        if interrupt.load(Ordering::Relaxed) {
            return Err(Stop::Interrupted);
        }
        std::thread::sleep(left.min(NAP));
    }
    Ok(())
}

/// C's `strerror`, to which Rust adds the number.
pub(crate) fn error_text(code: i32) -> String {
    let text = std::io::Error::from_raw_os_error(code).to_string();
    text.trim_end_matches(&format!(" (os error {code})")).to_owned()
}

pub(crate) fn variable(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn name() -> String {
    rustix::system::uname().sysname().to_string_lossy().into_owned()
}
