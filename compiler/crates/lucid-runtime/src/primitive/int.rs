//! `int` for operands of any size. The nodes in the table of primitives try the common small cases themselves.

use crate::machine::Outcome;
use crate::memory::{self, OutOfMemory};
use crate::value::{Text, Value};
use lucid_core::Fault;
use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, Pow, Signed, ToPrimitive, Zero};
use std::cmp::Ordering;

/// Makes an integer of up to `bits` bits, unless there is no room for it and for the work that leads to it.
fn compute(bits: u64, make: impl FnOnce() -> BigInt) -> Outcome {
    const WORTH_CHECKING: u64 = 1 << 20;
    if bits >= WORTH_CHECKING {
        memory::probe(usize::try_from(bits / 8 * 3).map_err(|_| OutOfMemory)?)?;
    }
    Ok(Value::int(make())?)
}

/// For an operation whose result is at most a bit longer than its operands.
fn combine(a: &Value, b: &Value, operation: fn(&BigInt, &BigInt) -> BigInt) -> Outcome {
    let (a, b) = (a.as_big_int(), b.as_big_int());
    compute(a.bits().max(b.bits()) + 1, || operation(&a, &b))
}

pub(crate) fn add(a: &Value, b: &Value) -> Outcome {
    combine(a, b, |a, b| a + b)
}

pub(super) fn sub(a: &Value, b: &Value) -> Outcome {
    combine(a, b, |a, b| a - b)
}

pub(super) fn and(a: &Value, b: &Value) -> Outcome {
    combine(a, b, |a, b| a & b)
}

pub(super) fn or(a: &Value, b: &Value) -> Outcome {
    combine(a, b, |a, b| a | b)
}

pub(super) fn xor(a: &Value, b: &Value) -> Outcome {
    combine(a, b, |a, b| a ^ b)
}

pub(super) fn mul(a: &Value, b: &Value) -> Outcome {
    let (a, b) = (a.as_big_int(), b.as_big_int());
    compute(a.bits() + b.bits(), || &*a * &*b)
}

pub(super) fn neg(a: &Value) -> Outcome {
    a.as_small_int().and_then(i64::checked_neg).map_or_else(|| sub(&0_i64.into(), a), |negated| Ok(negated.into()))
}

/// Declines a zero divisor and the one quotient that overflows. Without signs there is nothing to round.
#[inline(always)]
pub(super) fn small_div_mod(a: i64, b: i64) -> Option<(i64, i64)> {
    if a >= 0 && b > 0 {
        let (a, b) = (a.cast_unsigned(), b.cast_unsigned());
        return Some(((a / b).cast_signed(), (a % b).cast_signed()));
    }
    a.checked_div(b).map(|_| a.div_mod_floor(&b))
}

pub(super) fn floor_div(a: &Value, b: &Value) -> Outcome {
    if b.as_small_int() == Some(0) { Err(Fault::DivisionByZero.into()) } else { combine(a, b, BigInt::div_floor) }
}

pub(super) fn modulo(a: &Value, b: &Value) -> Outcome {
    if b.as_small_int() == Some(0) { Err(Fault::RemainderByZero.into()) } else { combine(a, b, BigInt::mod_floor) }
}

#[inline(always)]
pub(super) fn small_shl(a: i64, count: i64) -> Option<i64> {
    (0..64).contains(&count).then(|| a << count).filter(|shifted| shifted >> count == a)
}

pub(super) fn shl(a: &Value, count: &Value) -> Outcome {
    let (a, count) = (a.as_big_int(), shift_count(count)?);
    if a.is_zero() { Ok(0_i64.into()) } else { compute(a.bits().saturating_add(count), || &*a << count) }
}

pub(super) fn shr(a: &Value, count: &Value) -> Outcome {
    let (a, count) = (a.as_big_int(), shift_count(count)?);
    compute(a.bits(), || &*a >> count.min(a.bits()))
}

/// No integer has as many bits as the largest count, so a larger one acts the same.
fn shift_count(count: &Value) -> Result<u64, Fault> {
    let count = count.as_big_int();
    if count.is_negative() { Err(Fault::NegativeShift) } else { Ok(count.to_u64().unwrap_or(u64::MAX)) }
}

#[inline(always)]
pub(super) fn small_pow(base: i64, exponent: i64) -> Option<i64> {
    base.checked_pow(exponent.try_into().ok()?)
}

pub(super) fn pow(base: &Value, exponent: &Value) -> Outcome {
    let (base, exponent) = (base.as_big_int(), exponent.as_big_int());
    if base.bits() <= 1 {
        // For 0, 1 and -1, all that matters about the exponent is whether it is zero, odd or even.
        let exponent: u32 = if exponent.is_zero() { 0 } else { 2 - u32::from(exponent.is_odd()) };
        return Ok(Value::int(Pow::pow(&*base, exponent))?);
    }
    let exponent = exponent.to_u64().ok_or(OutOfMemory)?;
    // Factors of two are a shift, which is far quicker than squaring them.
    let twos = base.trailing_zeros().unwrap_or(0);
    let odd = &*base >> twos;
    let bits_per_factor = base.bits() - u64::from(odd.bits() == 1);
    compute(bits_per_factor.saturating_mul(exponent), || Pow::pow(odd, exponent) << (twos * exponent))
}

#[inline]
pub(crate) fn compare(a: &Value, b: &Value) -> Ordering {
    match (a.as_small_int(), b.as_small_int()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => a.as_big_int().cmp(&b.as_big_int()),
    }
}

pub(super) fn bit_length(a: &Value) -> i64 {
    a.as_big_int().bits().cast_signed()
}

pub(super) fn bit_count(a: &Value) -> i64 {
    a.as_big_int().magnitude().count_ones().cast_signed()
}

/// The magnitude modulo the prime 2**61 - 1, with the sign put back. CPython keeps -1 for errors.
#[inline]
pub(super) fn hash(a: &Value) -> i64 {
    const MODULUS: i64 = (1 << 61) - 1;
    let hash = match a.as_small_int() {
        Some(small) => small % MODULUS,
        None => (&*a.as_big_int() % MODULUS).to_i64().expect("a remainder is smaller than its modulus"),
    };
    if hash == -1 { -2 } else { hash }
}

/// The low 64 bits of the two's complement.
pub(crate) fn low_word(a: &BigInt) -> u64 {
    let magnitude = a.iter_u64_digits().next().unwrap_or(0);
    if a.is_negative() { magnitude.wrapping_neg() } else { magnitude }
}

pub(super) fn to_text(a: &Value, base: &Value) -> Result<Value, OutOfMemory> {
    match (a.as_small_int(), base.as_size()) {
        (Some(small), 10) => Text::new(itoa::Buffer::new().format(small)).to_value(),
        (_, base) => {
            let a = a.as_big_int();
            memory::probe(usize::try_from(a.bits() / u64::from(base.ilog2())).map_err(|_| OutOfMemory)?)?;
            Value::string(a.to_str_radix(base as u32))
        }
    }
}

pub(super) fn from_digits(digits: &Value, base: &Value) -> Result<Value, OutOfMemory> {
    let (digits, base) = (digits.as_text().as_str(), base.as_size() as u32);
    match i64::from_str_radix(digits, base) {
        Ok(small) => Ok(small.into()),
        Err(_) => Value::int(BigInt::from_biguint(Sign::Plus, parse_by_halves(digits.as_bytes(), base))),
    }
}

/// `num-bigint` parses in quadratic time, but multiplies in less.
fn parse_by_halves(digits: &[u8], base: u32) -> BigUint {
    const QUICKER_WHOLE: usize = 4000;
    if digits.len() <= QUICKER_WHOLE || base.is_power_of_two() {
        return BigUint::parse_bytes(digits, base).expect("the library passes only digits");
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    parse_by_halves(high, base) * Pow::pow(BigUint::from(base), low.len()) + parse_by_halves(low, base)
}

#[inline]
pub(super) fn from_float(x: f64) -> Result<Value, OutOfMemory> {
    match x.to_i64() {
        Some(small) => Ok(small.into()),
        None => Value::int(BigInt::from_f64(x).expect("the library truncates only finite floats")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(int: impl Into<BigInt>) -> Value {
        Value::int(int.into()).unwrap()
    }

    fn big(outcome: Outcome) -> BigInt {
        outcome.unwrap().as_big_int().into_owned()
    }

    const EDGES: [i64; 11] = [i64::MIN, -(1 << 32), -7, -1, 0, 1, 2, 6, 63, 1 << 62, i64::MAX];

    #[test]
    fn small_cases_agree_with_the_general_ones() {
        for (a, b) in EDGES.into_iter().flat_map(|a| EDGES.map(|b| (a, b))) {
            let small = |general: fn(&Value, &Value) -> Outcome| general(&a.into(), &b.into()).ok()?.as_small_int();
            assert_eq!(small_div_mod(a, b), small(floor_div).zip(small(modulo)), "{a}, {b}");
            if (0..64).contains(&b) {
                assert_eq!(small_shl(a, b), small(shl), "{a} << {b}");
                assert_eq!(small_pow(a, b), small(pow), "{a} ** {b}");
                assert_eq!(Some(a >> b), small(shr), "{a} >> {b}");
            }
        }
    }

    #[test]
    fn huge_counts_are_fine_where_the_result_is_small() {
        let (even, odd) = (value(1_i128 << 100), value((1_i128 << 100) + 1));
        assert_eq!(
            [pow(&value(-1), &even), pow(&value(-1), &odd), pow(&value(0), &odd)].map(big),
            [1, -1, 0].map(Into::into)
        );
        assert_eq!([shl(&value(0), &odd), shr(&value(-8), &odd), shr(&odd, &odd)].map(big), [0, -1, 0].map(Into::into));
    }

    #[test]
    fn hashes_are_those_of_cpython() {
        let ints = [-1, (1 << 61) - 1, 1 << 61, -(1 << 61), i64::MIN.into(), 10_i128.pow(30), -10_i128.pow(30)];
        assert_eq!(
            ints.map(|int| hash(&value(int))),
            [-2, 0, 1, -2, -4, 465_258_685_558_744_706, -465_258_685_558_744_706]
        );
    }

    #[test]
    fn long_digit_strings_round_trip() {
        let digits = Value::string("9081726354".repeat(1001)).unwrap();
        let int = from_digits(&digits, &value(10)).unwrap();
        assert!(to_text(&int, &value(10)).unwrap().text_eq(&digits));
    }
}
