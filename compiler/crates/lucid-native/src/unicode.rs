//! The properties of code points, by `runtime/unicode.c`. The primitives of the same names say what they mean.

unsafe extern "C" {
    // These two search a table that covers every `u32`.
    safe fn lucid_unicode_flags(code: u32) -> u32;
    safe fn lucid_unicode_decimal(code: u32) -> i32;
    fn lucid_unicode_case(mapped: *mut u32, code: u32, mapping: u32) -> i32;
}

pub fn char_flags(code: u32) -> u32 {
    lucid_unicode_flags(code)
}

pub fn char_decimal(code: u32) -> i32 {
    lucid_unicode_decimal(code)
}

pub fn char_case(code: u32, mapping: u32) -> String {
    assert!(mapping < 4, "there are four case mappings");
    let mut mapped = [0; 3];
    // SAFETY: the mapping is in range, and it writes at most three code points.
    let count = unsafe { lucid_unicode_case(mapped.as_mut_ptr(), code, mapping) };
    mapped[..count as usize].iter().copied().filter_map(char::from_u32).collect()
}
