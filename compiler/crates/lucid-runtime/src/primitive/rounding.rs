//! Where `int` meets `float`: conversion, division and comparison, each exact or correctly rounded.

use crate::machine::Outcome;
use crate::value::Value;
use lucid_core::Fault;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

const PRECISION: i64 = f64::MANTISSA_DIGITS as i64;
/// The smallest subnormal float is two to this power.
const LOWEST_EXPONENT: i64 = f64::MIN_EXP as i64 - PRECISION;

#[inline(always)]
fn exactly(int: i64) -> Option<f64> {
    (int.unsigned_abs() <= 1 << PRECISION).then_some(int as f64)
}

#[inline(always)]
pub(super) fn to_float(a: &Value) -> Result<f64, Fault> {
    #[cold]
    fn big_to_float(a: &BigInt) -> Result<f64, Fault> {
        let x = round(a.magnitude(), 0).ok_or(Fault::IntTooLargeForFloat)?;
        Ok(if a.is_negative() { -x } else { x })
    }
    a.as_small_int().map_or_else(|| big_to_float(&a.as_big_int()), |small| Ok(small as f64))
}

#[inline(always)]
pub(super) fn small_true_div(a: i64, b: i64) -> Option<f64> {
    Some(exactly(a)? / exactly(b)?)
}

pub(super) fn true_div(a: &Value, b: &Value) -> Outcome {
    let (a, b) = (a.as_big_int(), b.as_big_int());
    let magnitude = match (a.is_zero(), b.is_zero()) {
        (true, true) => f64::NAN,
        (true, false) => 0.0,
        (false, true) => f64::INFINITY,
        (false, false) => quotient(a.magnitude(), b.magnitude()).ok_or(Fault::QuotientTooLargeForFloat)?,
    };
    Ok(if a.is_negative() == b.is_negative() { magnitude } else { -magnitude }.into())
}

/// Scales the division to give at least two bits more than a float holds. The lowest of them then need only say
/// whether anything is left over.
fn quotient(a: &BigUint, b: &BigUint) -> Option<f64> {
    let exponent = a.bits().cast_signed() - b.bits().cast_signed() - (PRECISION + 2);
    let (mut scaled, remainder) = if exponent < 0 { (a << -exponent).div_rem(b) } else { a.div_rem(&(b << exponent)) };
    if !remainder.is_zero() {
        scaled.set_bit(0, true);
    }
    round(&scaled, exponent)
}

/// The float nearest to `digits * 2**exponent`, ties to even, unless that is infinite. There are more digits than a
/// float holds.
fn round(digits: &BigUint, exponent: i64) -> Option<f64> {
    let dropped = (digits.bits().cast_signed() - PRECISION).max(LOWEST_EXPONENT - exponent);
    let kept = (digits >> dropped).to_u64()?;
    let half = dropped.cast_unsigned() - 1;
    let rounds_up = digits.bit(half) && (kept.is_odd() || digits.trailing_zeros() != Some(half));
    let x = lucid_native::float_ldexp((kept + u64::from(rounds_up)) as f64, exponent + dropped);
    x.is_finite().then_some(x)
}

/// The sign of `a - x`.
pub(super) fn compare_float(a: &Value, x: f64) -> f64 {
    let ordering = match (a.as_small_int().and_then(exactly), BigInt::from_f64(x)) {
        (Some(a), _) => a.partial_cmp(&x),
        // Every float that is as large as this `a` is whole, so a fraction that was cut off decides nothing.
        (None, Some(whole)) => Some(a.as_big_int().as_ref().cmp(&whole)),
        (None, None) => 0.0.partial_cmp(&x),
    };
    ordering.map_or(f64::NAN, |ordering| f64::from(ordering as i8))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn power_of_two(exponent: u32) -> BigInt {
        BigInt::from(1) << exponent
    }

    fn divide(a: BigInt, b: BigInt) -> Option<f64> {
        true_div(&Value::int(a).unwrap(), &Value::int(b).unwrap()).ok().map(|quotient| quotient.as_float())
    }

    /// Rust parses decimal text with correct rounding, which makes it a model.
    #[test]
    fn conversion_and_division_round_as_parsing_does() {
        for bits in [64, 65, 100, 130, 200, 700, 1023] {
            let tie = power_of_two(bits) + power_of_two(bits - 53);
            let nudges = (0..bits - 52).map(power_of_two).flat_map(|nudge| [-&nudge, nudge]).chain([BigInt::ZERO]);
            for a in nudges.map(|nudge| &tie + nudge) {
                assert_eq!(to_float(&Value::int(-&a).unwrap()), Ok(format!("-{a}").parse().unwrap()));
                for scale in [0, 25, 345, 630] {
                    assert_eq!(divide(a.clone(), BigInt::from(10).pow(scale)), format!("{a}e-{scale}").parse().ok());
                }
            }
        }
    }

    #[test]
    fn the_ends_of_the_range() {
        let first_too_large = power_of_two(1024) - power_of_two(970);
        assert_eq!(to_float(&Value::int(&first_too_large - 1).unwrap()), Ok(f64::MAX));
        assert_eq!(to_float(&Value::int(first_too_large.clone()).unwrap()), Err(Fault::IntTooLargeForFloat));
        assert_eq!(divide(first_too_large, 1.into()), None);
        assert_eq!(divide(1.into(), power_of_two(1075)), Some(0.0));
        assert_eq!(divide(3.into(), power_of_two(1075)), Some(f64::from_bits(2)));
        assert_eq!(divide(-power_of_two(70), 0.into()), Some(f64::NEG_INFINITY));
    }

    #[test]
    fn comparison_is_exact() {
        let odd = Value::from((1_i64 << 53) + 1);
        assert_eq!([2.0_f64.powi(53), 1e300, f64::NEG_INFINITY].map(|x| compare_float(&odd, x)), [1.0, -1.0, 1.0]);
        assert_eq!(compare_float(&Value::int(power_of_two(80)).unwrap(), 2.0_f64.powi(80)), 0.0);
        assert!(compare_float(&odd, f64::NAN).is_nan());
    }
}
