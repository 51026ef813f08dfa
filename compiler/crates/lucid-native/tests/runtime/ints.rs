//! Integers against `num-bigint`.

use crate::harness::{Random, assert_answers};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// Limbs at the edges make long carries, and the rare corrections of long division.
fn random_int(random: &mut Random, most_limbs: u64) -> BigInt {
    const EDGES: [u64; 7] = [0, 1, (1 << 62) - 1, 1 << 62, 1 << 63, u64::MAX - 1, u64::MAX];
    let choices = [EDGES.len() as u64, 12, 1000][random.below(3) as usize];
    let mut int = BigInt::zero();
    for _ in 0..=random.below(most_limbs) {
        int = (int << 64) + EDGES.get(random.below(choices) as usize).copied().unwrap_or_else(|| random.word());
    }
    int >>= random.below(2) * random.below(64);
    if random.below(2) == 0 { -int } else { int }
}

/// Rust reads decimal text with correct rounding.
fn nearest_float(decimal: &str) -> String {
    lucid_native::float_repr(decimal.parse().unwrap())
}

fn cases_for(a: &BigInt, b: &BigInt, random: &mut Random, cases: &mut Vec<(String, String)>) {
    let mut case = |name: &str, b: &BigInt, answer: String| cases.push((format!("{name} {a:x} {b:x}"), answer));
    let (count, exponent) = (random.below(200), random.below(1 + 2000 / (a.bits() + 1)) as u32);
    let hash = a % ((1_i64 << 61) - 1);
    let mut results = vec![
        ("add", b.clone(), a + b),
        ("sub", b.clone(), a - b),
        ("mul", b.clone(), a * b),
        ("and", b.clone(), a & b),
        ("or", b.clone(), a | b),
        ("xor", b.clone(), a ^ b),
        ("shl", count.into(), a << count),
        ("shr", count.into(), a >> count),
        ("pow", exponent.into(), a.pow(exponent)),
        ("compare", b.clone(), (a.cmp(b) as i8).into()),
        ("hash", 0.into(), if hash == (-1).into() { hash - 1 } else { hash }),
        ("bit_count", 0.into(), a.magnitude().count_ones().into()),
        ("to_word", 0.into(), a.to_i64().unwrap_or(if a.is_negative() { i64::MIN } else { i64::MAX }).into()),
    ];
    if !b.is_zero() {
        results.extend([("floor_div", b.clone(), a.div_floor(b)), ("mod", b.clone(), a.mod_floor(b))]);
    }
    results.into_iter().for_each(|(name, b, result)| case(name, &b, format!("{result:x}")));
    let base = [2, 8, 10, 10][random.below(4) as usize];
    case("to_str", &base.into(), a.to_str_radix(base));
    case("to_float", b, nearest_float(&a.to_string()));
    if !a.is_zero() && !b.is_zero() && a.bits() + b.bits() < 2000 {
        let (quotient, rest) = (a.abs() * BigInt::from(10).pow(1100)).div_rem(&b.abs());
        let sign = if a.sign() == b.sign() { "" } else { "-" };
        case("true_div", b, nearest_float(&format!("{sign}{quotient}.{}e-1100", u8::from(!rest.is_zero()))));
    }
    let base = 2 + random.below(35) as u32;
    cases.push((format!("from_digits {} {base:x}", a.abs().to_str_radix(base)), format!("{:x}", a.abs())));
}

#[test]
fn every_operation_agrees_at_every_size() {
    let (mut random, mut cases) = (Random(1), Vec::new());
    for (most_limbs, rounds) in [(1, 800), (3, 800), (20, 500), (100, 100), (600, 25)] {
        for _ in 0..rounds {
            let [a, b] = [(); 2].map(|()| random_int(&mut random, most_limbs));
            cases_for(&a, &b, &mut random, &mut cases);
            // A remainder near zero is what an estimated quotient gets wrong.
            cases_for(&(&a * &b + random.below(3) - 1), &b, &mut random, &mut cases);
        }
    }
    assert_answers(&cases);
}

#[test]
fn quotients_round_into_the_subnormals() {
    let case =
        |a: u8, twos: u32, answer: &str| (format!("true_div {a:x} {:x}", BigInt::from(1) << twos), answer.into());
    assert_answers(&[case(1, 1074, "5e-324"), case(1, 1075, "0.0"), case(3, 1076, "5e-324"), case(3, 1075, "1e-323")]);
}
