//! Intervals of mathematical integers.

use crate::ir::{IntOp, SMALL_MAX, SMALL_MIN, Storage, Type};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// Bounds are exact up to this size, which is well past a word.
const FINITE: i128 = 1 << 80;
/// Stands for infinity. It is so far past `FINITE` that no sum brings it back.
const INFINITE: i128 = 1 << 100;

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
        Interval {
            low: if low < -FINITE { -INFINITE } else { low.min(FINITE) },
            high: if high > FINITE { INFINITE } else { high.max(-FINITE) },
        }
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
        other.low <= self.low && self.high <= other.high
    }

    pub(crate) fn overlaps(self, other: Interval) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// Whether its low 64 bits say which value it is, when read as either signed or unsigned.
    pub(crate) fn fits_a_word(self) -> bool {
        self.is_within(Interval::SIGNED) || self.is_within(Interval::UNSIGNED)
    }

    pub(crate) fn join(self, other: Interval) -> Self {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// If the two are apart the code cannot run, and any answer is true: this gives the nearest end of `other`.
    pub(crate) fn meet(self, other: Interval) -> Self {
        Interval::new(self.low.clamp(other.low, other.high), self.high.clamp(other.low, other.high))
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
        let lows = [0, -1, Self::SMALL.low, Self::SIGNED.low];
        let highs = [u32::MAX.into(), Self::SMALL.high, Self::SIGNED.high, Self::UNSIGNED.high];
        let low = lows.into_iter().find(|&low| low <= other.low).unwrap_or(-INFINITE);
        let high = highs.into_iter().find(|&high| high >= other.high).unwrap_or(INFINITE);
        Interval {
            low: if other.low < self.low { low } else { self.low },
            high: if other.high > self.high { high } else { self.high },
        }
    }

    /// The results of an operation with Python's meaning.
    pub(crate) fn apply(self, op: IntOp, other: Interval) -> Self {
        let (a, b) = (self, other);
        match op {
            IntOp::Add => Interval::new(a.low + b.low, a.high + b.high),
            IntOp::Sub => Interval::new(a.low - b.high, a.high - b.low),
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

/// The divisor is positive, and an infinite dividend stays so.
fn floor_div(dividend: i128, divisor: i128) -> i128 {
    if dividend.abs() == INFINITE { dividend } else { dividend.div_euclid(divisor) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Constant, Op};
    use crate::passes::simplify::constants::evaluate;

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
