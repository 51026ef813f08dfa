//! The local time zone, as the C library knows it. Moments are seconds since the epoch.

use std::ffi::CStr;

/// `localtime_r` or `gmtime_r`.
type Conversion = unsafe extern "C" fn(*const libc::time_t, *mut libc::tm) -> *mut libc::tm;

fn calendar(moment: i64, conversion: Conversion) -> libc::tm {
    // SAFETY: zeros are a valid `tm`, and a conversion only reads the one operand and writes the other. It also reads
    // the environment, as `tzset` does, which the interpreter never changes.
    unsafe {
        let mut calendar = std::mem::zeroed();
        libc::tzset();
        conversion(&moment, &mut calendar);
        calendar
    }
}

pub(crate) fn offset(moment: i64) -> i64 {
    calendar(moment, libc::localtime_r).tm_gmtoff
}

pub(crate) fn is_summer(moment: i64) -> bool {
    calendar(moment, libc::localtime_r).tm_isdst > 0
}

pub(crate) fn name(moment: i64) -> String {
    let name = calendar(moment, libc::localtime_r).tm_zone;
    // SAFETY: the C library gives a terminated string, which lasts until the zone is changed.
    if name.is_null() { String::new() } else { unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned() }
}

/// When local clocks show what those of UTC show at `reading`.
pub(crate) fn moment(reading: i64, summer: i32) -> i64 {
    let mut calendar = libc::tm { tm_isdst: summer, ..calendar(reading, libc::gmtime_r) };
    // SAFETY: it reads and writes only this `tm`.
    unsafe { libc::mktime(&mut calendar) }
}
