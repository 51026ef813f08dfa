//! What an operation may do besides giving its results, and so what a pass may do with it.

use super::{BinaryOp, IntOp, Op, UnaryOp};
use lucid_std::Effect as PrimitiveEffect;

/// In order of growing restraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Cheap, and defined for all operands: it may run anywhere that they are known.
    Free,
    /// The results depend only on the operands, but it asks something of them or may be slow. It may be dropped, or
    /// replaced by an equal one that dominates it, but must not run where it did not.
    Pure,
    /// Reads memory that can change.
    Reads,
    /// Makes an object with an identity of its own, or takes over an operand. It may be dropped but never shared.
    Allocates,
    /// Changes memory or the outside world, or calls a function that might.
    Writes,
}

impl Op {
    pub fn effect(&self) -> Effect {
        use BinaryOp::*;
        match self {
            Op::Binary(Div | Rem | UnsignedDiv | UnsignedRem | Shl | Shr | UnsignedShr | RotateRight)
            | Op::Unary(UnaryOp::FloatToWord)
            | Op::Int(_)
            | Op::ProductModulo
            | Op::Tag
            | Op::Untag
            | Op::IntFromWord
            | Op::Narrow
            | Op::Concat => Effect::Pure,
            Op::Constant(_)
            | Op::Unary(_)
            | Op::Binary(_)
            | Op::Compare(_)
            | Op::Overflowing(_)
            | Op::Select
            | Op::Copy
            | Op::IsSmall
            | Op::Within { .. }
            | Op::IntToWord
            | Op::IntToIndex
            | Op::HasShape(_)
            | Op::Context
            | Op::Offset { .. }
            | Op::Data(_) => Effect::Free,
            Op::Get(_)
            | Op::GetGlobal(_)
            | Op::ListLength(_)
            | Op::ListBuffer(_)
            | Op::GetElement(_)
            | Op::Load { .. }
            | Op::StackPointer => Effect::Reads,
            Op::New(_) | Op::ListOf { .. } | Op::Append | Op::StackSlot(_) => Effect::Allocates,
            Op::Primitive { primitive, .. } => match primitive.signature().effect {
                PrimitiveEffect::Pure => Effect::Pure,
                PrimitiveEffect::Reads => Effect::Reads,
                PrimitiveEffect::Writes | PrimitiveEffect::System => Effect::Writes,
            },
            Op::Call(_)
            | Op::Set(_)
            | Op::SetGlobal(_)
            | Op::SetElement(_)
            | Op::ExchangeElements(_)
            | Op::AppendField(_)
            | Op::AppendGlobal(_)
            | Op::Retain
            | Op::Release
            | Op::CheckStack
            | Op::Store { .. }
            | Op::Runtime(_) => Effect::Writes,
        }
    }

    /// Whether it may be dropped when nothing uses its results. One whose small operands can ask for more memory than
    /// there is stays, so that `2 ** 10**12` is fatal on every engine. Once bounded, a shift is of words, and may go.
    pub fn is_removable(&self) -> bool {
        use lucid_core::Primitive::{IntPow, StrRepeat};
        self.effect() != Effect::Writes
            && !matches!(self, Op::Int(IntOp::Shl) | Op::Primitive { primitive: IntPow | StrRepeat, .. })
    }
}
