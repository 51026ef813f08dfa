//! Arithmetic on tagged ints. A small `n` is held as `2n`, so sums, remainders and bitwise operations need no shifts.

use super::{Expander, Known, runtime};
use crate::ir::BinaryOp::{Add, And, Div, Or, Rem, Shl, Shr, Xor};
use crate::ir::*;
use lucid_native::image;
use lucid_native::layout::BIG_SIZE;
use lucid_std::Primitive;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// An int that is not negative is its own hash below this.
const HASH_MODULUS: i64 = (1 << 61) - 1;

impl Expander<'_, '_> {
    pub(super) fn int_constant(&mut self, value: &BigInt) -> ValueId {
        if let Some(small @ SMALL_MIN..=SMALL_MAX) = value.to_i64() {
            let tagged = self.code.word(small << 1);
            return self.knowing(Known::Int(small), tagged);
        }
        let big = image::Constant::Int { is_negative: value.is_negative(), magnitude: value.magnitude().to_bytes_le() };
        let offset = self.layout.constant(big);
        self.load(Storage::Word, self.context, offset)
    }

    pub(super) fn tag(&mut self, word: ValueId) -> ValueId {
        let int = self.code.binary_with(Shl, word, 1);
        self.knowing(Known::SmallInt, int)
    }

    pub(super) fn untag(&mut self, int: ValueId) -> ValueId {
        match self.known[int] {
            Known::Int(value) => self.code.word(value),
            _ => self.code.binary_with(Shr, int, 1),
        }
    }

    pub(super) fn is_known_small(&self, int: ValueId) -> bool {
        matches!(self.known[int], Known::SmallInt | Known::Int(_))
    }

    pub(super) fn is_small(&mut self, int: ValueId) -> ValueId {
        let bit = self.code.binary_with(And, int, 1);
        self.code.compare_with(Condition::Eq, bit, 0)
    }

    pub(super) fn has_tag_bit(&mut self, word: ValueId) -> ValueId {
        let bit = self.code.binary_with(And, word, 1);
        self.code.compare_with(Condition::Ne, bit, 0)
    }

    pub(super) fn big_address(&mut self, int: ValueId) -> ValueId {
        let address = self.code.binary_with(Add, int, -1);
        self.code.unary(UnaryOp::WordToAddress, address)
    }

    pub(super) fn int_from_word(&mut self, word: ValueId) -> ValueId {
        self.fast_or(
            |this, slow| this.without_overflow(OverflowOp::Add, word, word, slow),
            |this| this.call(runtime::INT_FROM_WORD, &[word])[0],
        )
    }

    pub(super) fn int_to_word(&mut self, int: ValueId) -> ValueId {
        let fast = |this: &mut Self, slow| {
            this.require_small(&[int], slow);
            this.untag(int)
        };
        self.fast_or(fast, |this| this.call(runtime::INT_TO_WORD, &[int])[0])
    }

    pub(super) fn int_from_float(&mut self, float: ValueId) -> ValueId {
        let fast = |this: &mut Self, slow| {
            let (size, limit) = (this.code.unary(UnaryOp::FloatAbs, float), this.code.float(-(SMALL_MIN as f64)));
            let is_small = this.code.compare(Condition::Lt, size, limit);
            this.code.exit_unless(is_small, slow);
            let word = this.code.unary(UnaryOp::FloatToWord, float);
            this.tag(word)
        };
        self.fast_or(fast, |this| this.ask(Primitive::IntFromFloat, &[float]))
    }

    pub(super) fn int_hash(&mut self, int: ValueId) -> ValueId {
        self.fast_or(|this, slow| this.own_hash(int, slow), |this| this.ask(Primitive::IntHash, &[int]))
    }

    /// The hash of an int that is its own; any other leaves for `slow`.
    pub(super) fn own_hash(&mut self, int: ValueId, slow: BlockId) -> ValueId {
        let hash = self.code.binary_with(BinaryOp::RotateRight, int, 1);
        let is_own = self.code.compare_with(Condition::UnsignedLt, hash, HASH_MODULUS);
        self.code.exit_unless(is_own, slow);
        hash
    }

    pub(super) fn compare_ints(&mut self, condition: Condition, a: ValueId, b: ValueId) -> ValueId {
        // No big integer equals a small one, so one small operand is enough to compare words for equality.
        let is_equality = matches!(condition, Condition::Eq | Condition::Ne);
        let small = [a, b].map(|int| self.is_known_small(int));
        if small == [true, true] || is_equality && small != [false, false] {
            return self.code.compare(condition, a, b);
        }
        let fast = |this: &mut Self, slow| {
            this.require_small(&[a, b][usize::from(is_equality)..], slow);
            this.code.compare(condition, a, b)
        };
        if self.is_hot && small != [false, false] {
            // Against a small int, a big one's sign decides.
            return self.either(fast, |this| {
                let big = this.big_address(if small[0] { b } else { a });
                let (sign, zero) = (this.load(Storage::Word, big, BIG_SIZE), this.code.word(0));
                if small[0] {
                    this.code.compare(condition, zero, sign)
                } else {
                    this.code.compare(condition, sign, zero)
                }
            });
        }
        self.fast_or(fast, |this| {
            let order = this.call(runtime::INT_COMPARE, &[a, b])[0];
            this.code.compare_with(condition, order, 0)
        })
    }

    pub(super) fn int_operation(&mut self, op: IntOp, a: ValueId, b: ValueId) -> ValueId {
        let primitive = match op {
            IntOp::Add => Primitive::IntAdd,
            IntOp::Sub => Primitive::IntSub,
            IntOp::Mul => Primitive::IntMul,
            IntOp::FloorDiv => Primitive::IntFloorDiv,
            IntOp::Mod => Primitive::IntMod,
            IntOp::And => Primitive::IntAnd,
            IntOp::Or => Primitive::IntOr,
            IntOp::Xor => Primitive::IntXor,
            IntOp::Shl => Primitive::IntShl,
            IntOp::Shr => Primitive::IntShr,
        };
        let has_no_fast_path = match (op, self.known[b]) {
            (IntOp::FloorDiv | IntOp::Mod, Known::Int(divisor)) => divisor == 0,
            (IntOp::Shl | IntOp::Shr, Known::Int(count)) => !(0..64).contains(&count),
            _ => false,
        };
        if has_no_fast_path {
            return self.ask(primitive, &[a, b]);
        }
        let fast = |this: &mut Self, slow| {
            this.require_small(&[a, b], slow);
            this.small_operation(op, a, b, slow)
        };
        self.fast_or(fast, |this| this.ask(primitive, &[a, b]))
    }

    pub(super) fn product_modulo(&mut self, words @ [a, b, c, modulus]: [ValueId; 4]) -> ValueId {
        let fast = |this: &mut Self, slow| {
            let product = this.without_overflow(OverflowOp::Mul, a, b, slow);
            let sum = this.without_overflow(OverflowOp::Add, product, c, slow);
            this.code.by_positive_divisor(IntOp::Mod, sum, modulus)
        };
        self.fast_or(fast, |this| this.call(runtime::PRODUCT_MODULO, &words)[0])
    }

    fn small_operation(&mut self, op: IntOp, a: ValueId, b: ValueId, slow: BlockId) -> ValueId {
        match (op, self.known[b]) {
            (IntOp::Add, _) => self.without_overflow(OverflowOp::Add, a, b, slow),
            (IntOp::Sub, _) => self.without_overflow(OverflowOp::Sub, a, b, slow),
            (IntOp::Mul, _) => {
                let (tagged, other) = if let Known::Int(_) = self.known[a] { (b, a) } else { (a, b) };
                let factor = self.untag(other);
                self.without_overflow(OverflowOp::Mul, tagged, factor, slow)
            }
            (IntOp::FloorDiv, Known::Int(divisor @ 1..)) => self.divide_by_positive(a, divisor),
            (IntOp::FloorDiv, _) => {
                // A tagged divisor is even, so it is never -1.
                let quotient = self.code.floor_division(a, b);
                self.without_overflow(OverflowOp::Add, quotient, quotient, slow)
            }
            (IntOp::Mod, Known::Int(divisor @ 1..)) => self.remainder_by_positive(a, divisor),
            (IntOp::Mod, _) => self.code.floor_remainder(a, b),
            (IntOp::And, _) => self.code.binary(And, a, b),
            (IntOp::Or, _) => self.code.binary(Or, a, b),
            (IntOp::Xor, _) => self.code.binary(Xor, a, b),
            (IntOp::Shl, _) => {
                let count = self.shift_count(b, slow);
                let shifted = self.code.binary(Shl, a, count);
                let restored = self.code.binary(Shr, shifted, count);
                let has_lost_bits = self.code.compare(Condition::Ne, restored, a);
                self.code.exit_if(has_lost_bits, slow);
                shifted
            }
            (IntOp::Shr, _) => {
                let count = self.shift_count(b, slow);
                let shifted = self.code.binary(Shr, a, count);
                self.code.binary_with(And, shifted, !1)
            }
        }
    }

    fn divide_by_positive(&mut self, a: ValueId, divisor: i64) -> ValueId {
        let quotient = if divisor.count_ones() == 1 {
            self.code.binary_with(Shr, a, i64::from(divisor.trailing_zeros()) + 1)
        } else {
            // For a negative `a`, the floor of `a / d` is `!(!a / d)`.
            let sign = self.code.binary_with(Shr, a, 63);
            let magnitude = self.code.binary(Xor, a, sign);
            let quotient = self.code.binary_with(Div, magnitude, divisor << 1);
            self.code.binary(Xor, quotient, sign)
        };
        self.tag(quotient)
    }

    fn remainder_by_positive(&mut self, a: ValueId, divisor: i64) -> ValueId {
        if divisor.count_ones() == 1 {
            return self.code.binary_with(And, a, (divisor - 1) << 1);
        }
        let remainder = self.code.binary_with(Rem, a, divisor << 1);
        let sign = self.code.binary_with(Shr, remainder, 63);
        let correction = self.code.binary_with(And, sign, divisor << 1);
        self.code.binary(Add, remainder, correction)
    }

    fn shift_count(&mut self, count: ValueId, slow: BlockId) -> ValueId {
        let word = self.untag(count);
        if !matches!(self.known[count], Known::Int(_)) {
            let fits = self.code.compare_with(Condition::UnsignedLt, word, 64);
            self.code.exit_unless(fits, slow);
        }
        word
    }

    fn without_overflow(&mut self, op: OverflowOp, a: ValueId, b: ValueId, slow: BlockId) -> ValueId {
        let (result, overflows) = self.code.overflowing(op, a, b);
        self.code.exit_if(overflows, slow);
        result
    }

    fn require_small(&mut self, ints: &[ValueId], slow: BlockId) {
        let unknown: Values = ints.iter().copied().filter(|&int| !self.is_known_small(int)).collect();
        if let Some(bits) = unknown.into_iter().reduce(|a, b| self.code.binary(Or, a, b)) {
            let is_big = self.has_tag_bit(bits);
            self.code.exit_if(is_big, slow);
        }
    }
}
