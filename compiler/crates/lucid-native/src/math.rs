//! The C library's math functions, which are the ones that native programs call.

macro_rules! c_functions {
    ($($name:ident($($parameter:ident),+))*) => {
        mod c {
            unsafe extern "C" {
                $(pub(super) safe fn $name($($parameter: f64),+) -> f64;)*
                pub(super) safe fn ldexp(x: f64, exponent: i32) -> f64;
                pub(super) safe fn frexp(x: f64, exponent: &mut i32) -> f64;
            }
        }

        $(pub fn $name($($parameter: f64),+) -> f64 {
            c::$name($($parameter),+)
        })*
    };
}

c_functions! {
    floor(x) ceil(x) rint(x) copysign(x, y) fmod(x, y) remainder(x, y) nextafter(x, y) fma(x, y, z)
    pow(x, y) hypot(x, y) atan2(y, x) exp(x) exp2(x) expm1(x) log(x) log2(x) log10(x) log1p(x)
    sin(x) cos(x) tan(x) asin(x) acos(x) atan(x) sinh(x) cosh(x) tanh(x) asinh(x) acosh(x) atanh(x) erf(x) erfc(x)
}

/// Rust links a `cbrt` of its own ahead of glibc's, and the two round differently. So this asks glibc by name.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn cbrt(x: f64) -> f64 {
    type Function = extern "C" fn(f64) -> f64;
    static CBRT: std::sync::LazyLock<Function> = std::sync::LazyLock::new(|| {
        // SAFETY: the library is the system's own and is never closed, and the symbol has this type.
        let found: Option<Function> = unsafe {
            let library = libc::dlopen(c"libm.so.6".as_ptr(), libc::RTLD_LAZY);
            std::mem::transmute::<*mut libc::c_void, _>(libc::dlsym(library, c"cbrt".as_ptr()))
        };
        found.expect("glibc has `cbrt`")
    });
    CBRT(x)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn cbrt(x: f64) -> f64 {
    x.cbrt()
}

/// The exponent that `frexp` gives.
pub fn float_exponent(x: f64) -> i64 {
    let mut exponent = 0;
    c::frexp(x, &mut exponent);
    exponent.into()
}

pub fn float_ldexp(x: f64, exponent: i64) -> f64 {
    c::ldexp(x, exponent.clamp(i16::MIN.into(), i16::MAX.into()) as i32)
}
