//! Floats as text, by `runtime/decimal.c`.

/// `LUCID_DECIMAL_ROOM`.
const ROOM: usize = 320;

unsafe extern "C" {
    fn lucid_decimal_repr(text: *mut u8, x: f64) -> i64;
    fn lucid_decimal_fixed(text: *mut u8, x: f64, precision: i64) -> i64;
    fn lucid_decimal_scientific(text: *mut u8, x: f64, precision: i64) -> i64;
    fn lucid_decimal_read(text: *const u8, size: i64) -> f64;
}

/// Python's `repr`.
pub fn float_repr(x: f64) -> String {
    let mut text = [0; ROOM];
    // SAFETY: it writes no more than `ROOM` bytes.
    let size = unsafe { lucid_decimal_repr(text.as_mut_ptr(), x) };
    ascii(text[..size as usize].to_vec())
}

/// C's `%.*f` of a finite float.
pub fn float_fixed(x: f64, precision: usize) -> String {
    with_precision(lucid_decimal_fixed, x, precision)
}

/// C's `%.*e` of a finite float.
pub fn float_scientific(x: f64, precision: usize) -> String {
    with_precision(lucid_decimal_scientific, x, precision)
}

/// `text` is a decimal number, with an optional sign, point and exponent.
pub fn float_from_decimal(text: &str) -> f64 {
    // SAFETY: it reads no further than the size, whatever the bytes are.
    unsafe { lucid_decimal_read(text.as_ptr(), text.len() as i64) }
}

fn with_precision(write: unsafe extern "C" fn(*mut u8, f64, i64) -> i64, x: f64, precision: usize) -> String {
    let mut text = vec![0; ROOM.saturating_add(precision)];
    // SAFETY: both writers need no more than `ROOM` bytes beside the precision, for any bits that `x` may have.
    let size = unsafe { write(text.as_mut_ptr(), x, precision as i64) };
    text.truncate(size as usize);
    text.shrink_to_fit();
    ascii(text)
}

fn ascii(text: Vec<u8>) -> String {
    String::from_utf8(text).expect("numbers are written in ASCII")
}
