//! Sleep and the environment. Clocks and the time zone come from `lucid-native`.

use crate::Stop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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

pub(crate) fn variable(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}
