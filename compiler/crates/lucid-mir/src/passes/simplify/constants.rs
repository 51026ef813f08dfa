//! Works out operations whose operands are all constants.
//!
//! Code that never runs may break what an operation asks of its operands, so every case that is not defined gives no
//! answer. Nor does a NaN, whose sign is the machine's choice.

use crate::ir::*;
use lucid_core::Primitive;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use std::cmp::Ordering;

/// Larger integers are left for run time, so that a short program cannot make the compiler work for long.
const MOST_BITS: u64 = 1024;

pub(crate) fn evaluate(op: &Op, operands: &[&Constant]) -> Option<Constant> {
    use Constant::{Bool, Float, Int, Word};
    match (op, operands) {
        (Op::Unary(op), [a]) => unary(*op, a),
        (Op::Binary(op), [Word(a), Word(b)]) => words(*op, *a, *b).map(Word),
        (Op::Binary(BinaryOp::And), [Bool(a), Bool(b)]) => Some(Bool(a & b)),
        (Op::Binary(BinaryOp::Or), [Bool(a), Bool(b)]) => Some(Bool(a | b)),
        (Op::Binary(BinaryOp::Xor), [Bool(a), Bool(b)]) => Some(Bool(a ^ b)),
        (Op::Binary(op), [Float(a), Float(b)]) => floats(*op, f64::from_bits(*a), f64::from_bits(*b)),
        (Op::Compare(condition), [a, b]) => compare(*condition, a, b).map(Bool),
        (Op::Int(op), [Int(a), Int(b)]) => ints(*op, a, b).map(Int),
        (Op::Tag | Op::IntFromWord, [Word(a)]) => Some(Int((*a).into())),
        (Op::Untag, [Int(a)]) => small(a).map(Word),
        (Op::IsSmall, [Int(a)]) => Some(Bool(small(a).is_some())),
        (Op::IntToWord, [Int(a)]) => {
            Some(Word(a.to_i64().unwrap_or(if a.is_negative() { i64::MIN } else { i64::MAX })))
        }
        (Op::IntToIndex, [Int(a)]) => Some(Word(small(a).unwrap_or(-1))),
        (Op::Narrow, [Constant::Null | Constant::Str(_) | Constant::Bytes(_)]) => Some(operands[0].clone()),
        (Op::Primitive { primitive, .. }, _) => self::primitive(*primitive, operands),
        _ => None,
    }
}

fn small(int: &BigInt) -> Option<i64> {
    int.to_i64().filter(|word| (SMALL_MIN..=SMALL_MAX).contains(word))
}

fn float(value: f64) -> Option<Constant> {
    (!value.is_nan()).then(|| Constant::Float(value.to_bits()))
}

fn unary(op: UnaryOp, operand: &Constant) -> Option<Constant> {
    match (op, operand) {
        (UnaryOp::Not, Constant::Bool(a)) => Some(Constant::Bool(!a)),
        (UnaryOp::BoolToWord, Constant::Bool(a)) => Some(Constant::Word((*a).into())),
        (UnaryOp::Wrap(storage), &Constant::Word(a)) => Some(Constant::Word(match storage {
            Storage::I8 => (a as i8).into(),
            Storage::U8 => (a as u8).into(),
            Storage::I16 => (a as i16).into(),
            Storage::U16 => (a as u16).into(),
            Storage::I32 => (a as i32).into(),
            Storage::U32 => (a as u32).into(),
            _ => a,
        })),
        (UnaryOp::WordToFloat, &Constant::Word(a)) => float(a as f64),
        (UnaryOp::FloatNeg, &Constant::Float(a)) => float(-f64::from_bits(a)),
        (UnaryOp::FloatAbs, &Constant::Float(a)) => float(f64::from_bits(a).abs()),
        (UnaryOp::FloatSqrt, &Constant::Float(a)) => float(f64::from_bits(a).sqrt()),
        _ => None,
    }
}

fn words(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    let count = u32::try_from(b).ok().filter(|&count| count < 64);
    match op {
        BinaryOp::Add => Some(a.wrapping_add(b)),
        BinaryOp::Sub => Some(a.wrapping_sub(b)),
        BinaryOp::Mul => Some(a.wrapping_mul(b)),
        BinaryOp::Div => a.checked_div(b),
        BinaryOp::Rem => a.checked_rem(b),
        BinaryOp::UnsignedDiv => a.cast_unsigned().checked_div(b.cast_unsigned()).map(u64::cast_signed),
        BinaryOp::UnsignedRem => a.cast_unsigned().checked_rem(b.cast_unsigned()).map(u64::cast_signed),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        BinaryOp::Shl => Some(a << count?),
        BinaryOp::Shr => Some(a >> count?),
        BinaryOp::UnsignedShr => Some((a.cast_unsigned() >> count?).cast_signed()),
        BinaryOp::RotateRight => Some(a.rotate_right(count?)),
        BinaryOp::FloatAdd | BinaryOp::FloatSub | BinaryOp::FloatMul | BinaryOp::FloatDiv => None,
    }
}

fn floats(op: BinaryOp, a: f64, b: f64) -> Option<Constant> {
    match op {
        BinaryOp::FloatAdd => float(a + b),
        BinaryOp::FloatSub => float(a - b),
        BinaryOp::FloatMul => float(a * b),
        BinaryOp::FloatDiv => float(a / b),
        _ => None,
    }
}

fn ints(op: IntOp, a: &BigInt, b: &BigInt) -> Option<BigInt> {
    if a.bits().max(b.bits()) > MOST_BITS {
        return None;
    }
    let count = b.to_u64().filter(|&count| count <= MOST_BITS);
    Some(match op {
        IntOp::Add => a + b,
        IntOp::Sub => a - b,
        IntOp::Mul => a * b,
        IntOp::FloorDiv | IntOp::Mod if b.is_zero() => return None,
        IntOp::FloorDiv => a.div_floor(b),
        IntOp::Mod => a.mod_floor(b),
        IntOp::And => a & b,
        IntOp::Or => a | b,
        IntOp::Xor => a ^ b,
        IntOp::Shl => a << count?,
        IntOp::Shr => a >> count?,
    })
}

fn compare(condition: Condition, a: &Constant, b: &Constant) -> Option<bool> {
    let is_unsigned = matches!(condition, Condition::UnsignedLt | Condition::UnsignedLe);
    let order = match (a, b) {
        (Constant::Word(a), Constant::Word(b)) if is_unsigned => a.cast_unsigned().cmp(&b.cast_unsigned()),
        (Constant::Word(a), Constant::Word(b)) => a.cmp(b),
        (Constant::Bool(a), Constant::Bool(b)) => a.cmp(b),
        (Constant::Int(a), Constant::Int(b)) => a.cmp(b),
        (Constant::Float(a), Constant::Float(b)) => f64::from_bits(*a).partial_cmp(&f64::from_bits(*b))?,
        (Constant::Null, Constant::Null) => Ordering::Equal,
        (Constant::Null, _) | (_, Constant::Null) => Ordering::Less,
        _ => return None,
    };
    Some(condition.holds_for(order))
}

fn primitive(primitive: Primitive, operands: &[&Constant]) -> Option<Constant> {
    use Constant::{Bool, Bytes, Int, Str, Word};
    Some(match (primitive, operands) {
        (Primitive::IntPow, [Int(base), Int(exponent)]) => {
            let is_modest = |&exponent: &u32| base.bits().saturating_mul(exponent.into()) <= MOST_BITS;
            Int(base.pow(exponent.to_u32().filter(is_modest)?))
        }
        (Primitive::MachineWrap, [Int(a)]) => Word((a & BigInt::from(u64::MAX)).to_u64()?.cast_signed()),
        (Primitive::MachineToInt, [Word(a)]) => Int(a.cast_unsigned().into()),
        (Primitive::StrLen, [Str(text)]) => Word(text.chars().count() as i64),
        (Primitive::StrIsAscii, [Str(text)]) => Bool(text.is_ascii()),
        (Primitive::StrEq, [Str(a), Str(b)]) => Bool(a == b),
        (Primitive::StrCodeAt, [Str(text), Word(index)]) => Word(text.chars().nth(index.to_usize()?)? as i64),
        (Primitive::BytesLen, [Bytes(bytes)]) => Word(bytes.len() as i64),
        _ => return None,
    })
}
