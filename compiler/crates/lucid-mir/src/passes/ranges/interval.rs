//! Intervals of mathematical integers.
//!
//! A *tally* starts at no more than `2**60` and grows by at most 2 at a time, as a counter, a distance or an entry of a
//! table of edits does. To pass `3 * 2**60` it would take `2**60` additions, or 36 years at a billion a second, so it
//! is taken never to. That bound is kept for tallies alone: it stays as it is when 1 or 2 is added, which is what lets
//! a loop or a field settle on it.

use crate::ir::{IntOp, Op, SMALL_MAX, SMALL_MIN, Storage, Type};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// Bounds are exact up to this size, which is well past a word.
const FINITE: i128 = 1 << 80;
/// Stands for infinity. It is so far past `FINITE` that no sum brings it back.
const INFINITE: i128 = 1 << 100;

const TALLY_START: i128 = 1 << 60;
const TALLY_STEP: i128 = 2;
const TALLY: i128 = TALLY_START + (TALLY_STEP << 60);

/// Both ends are included, and it is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Default for Interval {
    fn default() -> Self {
        Interval::ANY
    }
}

impl Interval {
    pub(crate) const ANY: Interval = Interval { low: -INFINITE, high: INFINITE };
    pub(crate) const SMALL: Interval = Interval { low: SMALL_MIN as i128, high: SMALL_MAX as i128 };
    pub(crate) const SIGNED: Interval = Interval { low: i64::MIN as i128, high: i64::MAX as i128 };
    pub(crate) const UNSIGNED: Interval = Interval { low: 0, high: u64::MAX as i128 };
    pub(crate) const SHIFT_COUNT: Interval = Interval { low: 0, high: 63 };

    pub(crate) fn new(low: i128, high: i128) -> Self {
        Interval { low: -plain_limit(low.saturating_neg()), high: plain_limit(high) }
    }

    /// The range of an [`Op::Within`].
    pub(crate) fn between(low: i64, high: i64) -> Self {
        Interval {
            low: if low == i64::MIN { -INFINITE } else { low.into() },
            high: if high == i64::MAX { INFINITE } else { high.into() },
        }
    }

    /// The operation that says as much as it can of this, if that is anything.
    pub(crate) fn as_op(self) -> Option<Op> {
        let [low, high] = [self.low, self.high].map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        ((low, high) != (i64::MIN, i64::MAX)).then_some(Op::Within { low, high })
    }

    /// The numbers that are at most `offset` above one of these.
    pub(crate) fn up_to(self, offset: i128) -> Self {
        Interval { low: -INFINITE, high: limit_of_sum(self.high, offset) }
    }

    /// The numbers that are at most `offset` below one of these.
    pub(crate) fn down_to(self, offset: i128) -> Self {
        Interval { low: -limit_of_sum(-self.low, offset), high: INFINITE }
    }

    pub(crate) fn exactly(value: impl Into<i128>) -> Self {
        let value = value.into();
        Interval::new(value, value)
    }

    pub(crate) fn at_least(low: i128) -> Self {
        Interval::new(low, INFINITE)
    }

    pub(crate) fn at_most(high: i128) -> Self {
        Interval::new(-INFINITE, high)
    }

    pub(crate) fn of_int(int: &BigInt) -> Self {
        Interval::exactly(int.to_i128().unwrap_or(if int.is_negative() { -INFINITE } else { INFINITE }))
    }

    pub(crate) fn of_type(ty: Type) -> Self {
        if ty == Type::Word { Interval::SIGNED } else { Interval::ANY }
    }

    pub(crate) fn of_storage(storage: Storage) -> Self {
        match storage {
            Storage::I8 => Interval::new(i8::MIN.into(), i8::MAX.into()),
            Storage::U8 => Interval::new(0, u8::MAX.into()),
            Storage::I16 => Interval::new(i16::MIN.into(), i16::MAX.into()),
            Storage::U16 => Interval::new(0, u16::MAX.into()),
            Storage::I32 => Interval::new(i32::MIN.into(), i32::MAX.into()),
            Storage::U32 => Interval::new(0, u32::MAX.into()),
            _ => Interval::of_type(storage.loaded_type()),
        }
    }

    pub(crate) fn only_value(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn is_within(self, other: Interval) -> bool {
        self.join(other) == other
    }

    pub(crate) fn overlaps(self, other: Interval) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// Whether its low 64 bits say which value it is, when read as either signed or unsigned.
    pub(crate) fn fits_a_word(self) -> bool {
        self.is_within(Interval::SIGNED) || self.is_within(Interval::UNSIGNED)
    }

    pub(crate) fn join(self, other: Interval) -> Self {
        Interval { low: -limit_of_both(-self.low, -other.low), high: limit_of_both(self.high, other.high) }
    }

    /// If the two are apart the code cannot run, and any answer is true: this gives the nearest end of `other`.
    pub(crate) fn meet(self, other: Interval) -> Self {
        match (self.high < other.low, other.high < self.low) {
            (true, _) => Interval::exactly(other.low),
            (_, true) => Interval::exactly(other.high),
            _ => Interval { low: self.low.max(other.low), high: self.high.min(other.high) },
        }
    }

    /// What a word holds if it is this value wrapped to 64 bits.
    pub(crate) fn wrapped(self) -> Self {
        if self.is_within(Interval::SIGNED) { self } else { Interval::SIGNED }
    }

    /// What this word is when read as unsigned.
    pub(crate) fn as_unsigned(self) -> Self {
        match self {
            _ if self.low >= 0 => self,
            _ if self.high < 0 => self.apply(IntOp::Add, Interval::exactly(1i128 << 64)),
            _ => Interval::UNSIGNED,
        }
    }

    /// Covers `other` too, and moves each end that must move to the next bound that matters, so that loops settle.
    pub(crate) fn widened_to(self, other: Interval) -> Self {
        let both = self.join(other);
        let next = |limits: &[i128], end| {
            limits.iter().copied().find(|&limit| limit_of_both(limit, end) == limit).unwrap_or(INFINITE)
        };
        let depths = [0, 1, TALLY, -Self::SMALL.low, -Self::SIGNED.low];
        let highs = [u32::MAX.into(), TALLY, Self::SMALL.high, Self::SIGNED.high, Self::UNSIGNED.high];
        Interval {
            low: if both.low == self.low { self.low } else { -next(&depths, -both.low) },
            high: if both.high == self.high { self.high } else { next(&highs, both.high) },
        }
    }

    /// The results of an operation with Python's meaning.
    pub(crate) fn apply(self, op: IntOp, other: Interval) -> Self {
        let (a, b) = (self, other);
        match op {
            IntOp::Add => Interval { low: -limit_of_sum(-a.low, -b.low), high: limit_of_sum(a.high, b.high) },
            IntOp::Sub => Interval { low: -limit_of_sum(-a.low, b.high), high: limit_of_sum(a.high, -b.low) },
            IntOp::Mul => a.by_corners(b, i128::saturating_mul),
            IntOp::FloorDiv if b.low >= 0 => a.by_corners(b.meet(Interval::at_least(1)), floor_div),
            IntOp::FloorDiv => Interval::new(-a.magnitude(), a.magnitude()),
            IntOp::Mod if b.low >= 0 && a.low >= 0 => Interval::new(0, a.high.min(b.high - 1).max(0)),
            IntOp::Mod => Interval::new((b.low + 1).min(0), (b.high - 1).max(0)),
            IntOp::And if a.low >= 0 && b.low >= 0 => Interval::new(0, a.high.min(b.high)),
            IntOp::And if a.low >= 0 => Interval::new(0, a.high),
            IntOp::And if b.low >= 0 => Interval::new(0, b.high),
            IntOp::And | IntOp::Or | IntOp::Xor => a.join(b).with_any_bits(),
            IntOp::Shl => a.apply(IntOp::Mul, b.powers_of_two()),
            IntOp::Shr => a.apply(IntOp::FloorDiv, b.powers_of_two()),
        }
    }

    fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    /// For an operation that is monotonic in each operand.
    fn by_corners(self, other: Interval, op: impl Fn(i128, i128) -> i128) -> Self {
        let corners = [self.low, self.high].map(|a| [op(a, other.low), op(a, other.high)]);
        let (low, high) = corners
            .as_flattened()
            .iter()
            .fold((i128::MAX, i128::MIN), |(low, high), &corner| (low.min(corner), high.max(corner)));
        Interval::new(low, high)
    }

    /// Every integer that needs no more bits, or sign, than these do.
    fn with_any_bits(self) -> Self {
        let limit = (self.high.max(-self.low - 1).max(0).cast_unsigned() + 1).next_power_of_two().cast_signed();
        Interval::new(if self.low < 0 { -limit } else { 0 }, limit - 1)
    }

    fn powers_of_two(self) -> Self {
        Interval::new(1 << self.low.clamp(0, 100), 1 << self.high.clamp(0, 100))
    }
}

/// An upper limit that is not a tally's. Negated, these functions serve for lower limits too.
fn plain_limit(limit: i128) -> i128 {
    match limit {
        TALLY => TALLY + 1,
        _ if limit > FINITE => INFINITE,
        _ => limit.max(-FINITE),
    }
}

fn limit_of_sum(a: i128, b: i128) -> i128 {
    if a.max(b) == TALLY && a.min(b) <= TALLY_STEP { TALLY } else { plain_limit(a + b) }
}

fn limit_of_both(a: i128, b: i128) -> i128 {
    let is_tally = |limit| limit == TALLY || limit <= TALLY_START;
    if is_tally(a) && is_tally(b) { a.max(b) } else { plain_limit(a.max(b)) }
}

/// The divisor is positive, and an infinite dividend stays so.
fn floor_div(dividend: i128, divisor: i128) -> i128 {
    if dividend.abs() == INFINITE { dividend } else { dividend.div_euclid(divisor) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Constant;
    use crate::passes::simplify::constants::evaluate;

    #[test]
    fn only_small_steps_from_a_modest_start_keep_a_tally() {
        let tally = Interval::exactly(0).widened_to(Interval::exactly(1i64 << 40));
        let plus = |interval: Interval, step| interval.apply(IntOp::Add, Interval::new(0, step));
        assert!(tally.is_within(Interval::SMALL) && plus(tally, 2) == tally);
        assert!(!plus(tally, 3).is_within(tally));
        for start in [TALLY_START + 1, TALLY - 1, TALLY] {
            let late = tally.join(Interval::exactly(start));
            assert!(!plus(late, 1).is_within(late), "{start}");
        }
    }

    #[test]
    fn an_operation_covers_every_result_of_its_operands() {
        use IntOp::*;
        let powers = [0, 1, 2, 3, 6, 62, 63, 64, 80, 81, 130].map(|bits| BigInt::from(1) << bits);
        let points: Vec<BigInt> = powers.iter().flat_map(|power: &BigInt| [power - 1, power.clone(), -power]).collect();
        let spans = |point: &BigInt| {
            let exact = Interval::of_int(point);
            [exact, exact.join(Interval::exactly(0)), exact.join(Interval::exactly(5)), Interval::at_least(exact.low)]
        };
        for op in [Add, Sub, Mul, FloorDiv, Mod, And, Or, Xor, Shl, Shr] {
            for (a, b) in points.iter().flat_map(|a| points.iter().map(move |b| (a, b))) {
                let operands = [&Constant::Int(a.clone()), &Constant::Int(b.clone())];
                let Some(Constant::Int(result)) = evaluate(&Op::Int(op), &operands) else { continue };
                for (left, right) in spans(a).into_iter().flat_map(|left| spans(b).map(|right| (left, right))) {
                    let covers = Interval::of_int(&result).is_within(left.apply(op, right));
                    assert!(covers, "{a} {op:?} {b} in {left:?} and {right:?}");
                }
            }
        }
    }
}
