//! What each operation does with the counts of its operands and results.

use crate::analysis::Place;
use crate::ir::{Constant, Inst, Op, SMALL_MAX, SMALL_MIN, ValueId};
use lucid_core::Primitive;
use num_traits::ToPrimitive;

/// What keeps the counted results of an operation alive.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// They need nothing: each is a small int or null.
    Uncounted,
    /// The program does.
    Constant,
    /// This place does, in the first operand or, if there is none, among the module variables.
    Memory(Place),
    /// Each comes with a count of its own.
    Fresh,
}

pub(super) fn source(op: &Op) -> Source {
    match *op {
        Op::Tag | Op::Constant(Constant::Null) => Source::Uncounted,
        Op::Constant(Constant::Int(ref value)) if matches!(value.to_i64(), Some(SMALL_MIN..=SMALL_MAX)) => {
            Source::Uncounted
        }
        Op::Constant(_) => Source::Constant,
        Op::Get(slot) | Op::GetGlobal(slot) | Op::GetElement(slot) => Source::Memory(Place::Slot(slot)),
        Op::Primitive { primitive: Primitive::TableKey | Primitive::TableValue, family: Some(family) } => {
            Source::Memory(Place::Entries(family))
        }
        _ => Source::Fresh,
    }
}

/// The operands that an instruction only looks at, and those from each of which it takes a count.
pub(super) fn split_operands(inst: &Inst) -> (&[ValueId], &[ValueId]) {
    let first_consumed = match inst.op {
        Op::Append => return (&inst.operands[1..], &inst.operands[..1]),
        Op::New(_) | Op::ListOf { .. } | Op::SetGlobal(_) | Op::Release => 0,
        Op::Set(_) | Op::SetElement(_) => inst.operands.len() - 1,
        Op::Primitive {
            primitive: Primitive::ListAppend | Primitive::ListInsert | Primitive::TableSetValue | Primitive::TableAppend,
            ..
        } => 1,
        _ => inst.operands.len(),
    };
    inst.operands.split_at(first_consumed)
}

/// Whether it is done with its operands before it releases anything that it overwrites.
pub(super) fn releases_last(op: &Op) -> bool {
    matches!(
        op,
        Op::Set(_) | Op::SetGlobal(_) | Op::SetElement(_) | Op::Primitive { primitive: Primitive::TableSetValue, .. }
    )
}
