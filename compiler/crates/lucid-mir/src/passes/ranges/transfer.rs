//! The interval of an operation's result, given those of its operands.

use super::interval::Interval;
use crate::ir::*;
use lucid_core::Primitive;
use lucid_std::Kind;

/// No address space is larger, so nothing in memory has more parts.
const LONGEST: i128 = 1 << 57;

/// Gives `None` if it knows only the result's type.
pub(super) fn result(op: &Op, operands: &[Interval], module: &Module) -> Option<Interval> {
    Some(match (op, operands) {
        (Op::Constant(Constant::Word(word)), _) => Interval::exactly(*word),
        (Op::Constant(Constant::Int(int)), _) => Interval::of_int(int),
        (Op::Unary(UnaryOp::BoolToWord), _) => Interval::new(0, 1),
        (Op::Unary(UnaryOp::Wrap(storage)), &[a]) => {
            let all = Interval::of_storage(*storage);
            if a.is_within(all) { a } else { all }
        }
        (Op::Binary(op), &[a, b]) => words(*op, a, b)?.wrapped(),
        (Op::Overflowing(op), &[a, b]) => a.apply(exact_op(*op), b).wrapped(),
        (Op::Select, &[_, a, b]) => a.join(b),
        (Op::Int(op), &[a, b]) => a.apply(*op, b),
        (Op::ProductModulo, &[.., modulus]) => Interval::new(0, (modulus.high - 1).max(0)),
        (Op::Tag | Op::Untag, &[a]) => a.meet(Interval::SMALL),
        (Op::IntFromWord, &[a]) => a,
        (&Op::Within { low, high }, &[a]) => a.meet(Interval::between(low, high)),
        (Op::IntToWord, &[a]) => a.meet(Interval::SIGNED),
        (Op::IntToIndex, &[a]) if a.low >= 0 && a.is_within(Interval::SMALL) => a,
        (Op::Get(slot) | Op::GetGlobal(slot) | Op::GetElement(slot), _) => {
            Interval::of_storage(module.slots[*slot].storage)
        }
        // A list of `none` takes no room.
        (Op::ListLength(family), _) if module.shapes[*family].slots.is_empty() => Interval::new(0, SMALL_MAX.into()),
        (Op::ListLength(_), _) => Interval::new(0, LONGEST),
        (Op::Primitive { primitive, .. }, _) => self::primitive(*primitive, operands)?,
        _ => return None,
    })
}

pub(super) fn exact_op(op: OverflowOp) -> IntOp {
    match op {
        OverflowOp::Add => IntOp::Add,
        OverflowOp::Sub => IntOp::Sub,
        OverflowOp::Mul => IntOp::Mul,
    }
}

/// The result before it is wrapped.
fn words(op: BinaryOp, a: Interval, b: Interval) -> Option<Interval> {
    let count = b.meet(Interval::SHIFT_COUNT);
    Some(match op {
        BinaryOp::Add => a.apply(IntOp::Add, b),
        BinaryOp::Sub => a.apply(IntOp::Sub, b),
        BinaryOp::Mul => a.apply(IntOp::Mul, b),
        BinaryOp::And => a.apply(IntOp::And, b),
        BinaryOp::Or => a.apply(IntOp::Or, b),
        BinaryOp::Xor => a.apply(IntOp::Xor, b),
        BinaryOp::Shl => a.apply(IntOp::Shl, count),
        BinaryOp::Shr => a.apply(IntOp::Shr, count),
        BinaryOp::UnsignedShr => a.as_unsigned().apply(IntOp::Shr, count),
        BinaryOp::UnsignedDiv => a.as_unsigned().apply(IntOp::FloorDiv, b.as_unsigned()),
        BinaryOp::UnsignedRem => a.as_unsigned().apply(IntOp::Mod, b.as_unsigned()),
        BinaryOp::Div if b.low > 0 => {
            let floor = a.apply(IntOp::FloorDiv, b);
            Interval::new(floor.low, floor.high + i128::from(floor.high < 0))
        }
        BinaryOp::Rem if b.low > 0 => Interval::new(a.low.clamp(1 - b.high, 0), a.high.clamp(0, b.high - 1)),
        _ => return None,
    })
}

fn primitive(primitive: Primitive, operands: &[Interval]) -> Option<Interval> {
    use Primitive::*;
    Some(match primitive {
        MachineWrap => operands[0].wrapped(),
        MachineToInt => operands[0].as_unsigned(),
        StrLen | StrSize | StrSkipPlain | StrCount | StrSkipAmong | StrSkipFlagged | BytesLen | TableLen
        | BytesValidPrefix => Interval::new(0, LONGEST),
        StrFind | StrFindLast | BytesFind | TableFirst | TableNext | TableFindScalar | TableLiveFrom
        | TableLiveBefore => Interval::new(-1, LONGEST),
        IntBitLength | IntBitCount if operands[0].fits_a_word() => Interval::new(0, 64),
        IntBitLength | IntBitCount | ObjectId => Interval::new(0, SMALL_MAX.into()),
        IntPow if operands[0].low >= 0 => Interval::at_least(operands[0].low.min(1)),
        StrCodeAt => Interval::new(0, u32::from(char::MAX).into()),
        BytesGet | StrByte => Interval::new(0, u8::MAX.into()),
        StrCompare => Interval::new(-1, 1),
        _ if primitive.signature().result == Kind::Size => Interval::SMALL,
        _ => return None,
    })
}
