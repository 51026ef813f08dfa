//! Float text against Rust's, and the interpreter's math against a native program's.

use crate::harness::{Random, assert_answers};
use lucid_native::{float_fixed, float_from_decimal, float_repr, float_scientific, math};

fn samples() -> Vec<f64> {
    let mut random = Random(2);
    let powers =
        (0..2047_u64).flat_map(|exponent| [0, 1, (1 << 52) - 1].map(|bits| f64::from_bits(exponent << 52 | bits)));
    let mut samples: Vec<_> = powers.chain((-323..=308).map(|tens| format!("1e{tens}").parse().unwrap())).collect();
    for _ in 0..10_000 {
        let few_digits = random.below(100_000) as f64;
        samples.extend([f64::from_bits(random.word()), few_digits / 1000.0, -few_digits / 64.0]);
    }
    samples.retain(|x| x.is_finite());
    samples
}

fn with_c_exponent(text: &str) -> String {
    let (digits, exponent) = text.split_once('e').unwrap();
    format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap())
}

#[test]
fn repr_is_the_nearest_of_the_shortest() {
    for x in samples() {
        // Between two that are equally near, Rust's shortest form goes up and Python's goes to the even one.
        let shortest = format!("{x:e}");
        let precision = shortest.split('e').next().unwrap().chars().filter(char::is_ascii_digit).count() - 1;
        let nearest = Some(format!("{x:.precision$e}")).filter(|text| text.parse() == Ok(x)).unwrap_or(shortest);
        let (digits, exponent) = nearest.split_once('e').unwrap();
        let expected = match exponent.parse::<i32>().unwrap() {
            exponent @ -4..0 => {
                let sign = if x < 0.0 { "-" } else { "" };
                format!("{sign}0.{}{}", "0".repeat((-exponent - 1) as usize), digits.replace(['-', '.'], ""))
            }
            exponent @ 0..16 => format!("{x:.*}", (precision as i32 - exponent).max(1) as usize),
            _ => with_c_exponent(&nearest),
        };
        assert_eq!(float_repr(x), expected);
        assert_eq!(float_from_decimal(&expected).to_bits(), x.to_bits());
    }
    assert_eq!([f64::INFINITY, f64::NEG_INFINITY, -f64::NAN].map(float_repr), ["inf", "-inf", "nan"]);
}

#[test]
fn a_precision_rounds_half_to_even() {
    let mut random = Random(3);
    for x in samples() {
        let limit = if random.below(50) == 0 { 1200 } else { 20 };
        let precision = random.below(limit) as usize;
        assert_eq!(float_fixed(x, precision), format!("{x:.precision$}"));
        assert_eq!(float_scientific(x, precision), with_c_exponent(&format!("{x:.precision$e}")));
    }
}

#[test]
fn text_of_any_length_is_read_exactly() {
    let (midpoint, zeros) = ("9007199254740993", "0".repeat(20_000));
    let long = [format!("{midpoint}.{zeros}"), format!("{midpoint}.{zeros}1"), format!("0.{zeros}1e20001")];
    let short = ["-0", "+.5", "5.", "1E400", "1e-400", "1e99999999999999999999999", "0e99999", "-1.5e+3"];
    for text in long.iter().map(String::as_str).chain(short) {
        assert_eq!(float_from_decimal(text).to_bits(), text.parse::<f64>().unwrap().to_bits(), "{text}");
    }
}

#[test]
fn the_extremes_fit_their_buffers() {
    let extremes = [f64::MAX, f64::MIN, 5e-324, f64::MIN_POSITIVE * 2.0 - 5e-324, 0.0];
    let case =
        |x: f64, precision: usize| (format!("fixed {} {precision:x}", float_repr(x)), format!("{x:.precision$}"));
    assert_answers(&extremes.map(|x| [0, 320, 321, 1100].map(|precision| case(x, precision))).concat());
}

/// Rust's own builtins offer a `cbrt`, which rounds differently from some C libraries'.
#[test]
fn cube_roots_are_the_same_in_both_engines() {
    let cases: Vec<_> = (1..300).map(|n| (format!("cbrt {n} 0"), float_repr(math::cbrt(n.into())))).collect();
    assert_answers(&cases);
}
