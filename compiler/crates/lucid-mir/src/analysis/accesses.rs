//! The slots that an instruction stores its operands in, and loads its results from.

use crate::ir::*;
use lucid_core::Primitive;

/// Each slot that is stored in, with the position of the operand.
pub fn stores<'a>(module: &'a Module, inst: &'a Inst) -> impl Iterator<Item = (SlotId, usize)> + 'a {
    use Primitive::*;
    let (slots, count): (&[SlotId], _) = match inst.op {
        Op::Set(ref slot) | Op::SetGlobal(ref slot) | Op::SetElement(ref slot) => (std::slice::from_ref(slot), 1),
        Op::New(shape) | Op::ListOf { shape, .. } => (&module.shapes[shape].slots, inst.operands.len()),
        Op::Primitive {
            primitive: primitive @ (ListAppend | ListInsert | TableAppend | TableSetValue),
            family: Some(family),
        } => {
            let all = &module.shapes[family].slots[..];
            let slots = if primitive == TableSetValue { module.shapes[family].key_and_value().1 } else { all };
            (slots, slots.len())
        }
        _ => (&[], 0),
    };
    slots.iter().copied().cycle().zip(inst.operands.len() - count..inst.operands.len())
}

/// The slot of each result, or none if the operation is no load.
pub fn loads<'a>(module: &'a Module, op: &'a Op) -> &'a [SlotId] {
    match *op {
        Op::Get(ref slot) | Op::GetGlobal(ref slot) | Op::GetElement(ref slot) => std::slice::from_ref(slot),
        Op::Primitive { primitive: Primitive::ListPop, family: Some(family) } => &module.shapes[family].slots,
        Op::Primitive { primitive: Primitive::TableKey, family: Some(family) } => {
            module.shapes[family].key_and_value().0
        }
        Op::Primitive { primitive: Primitive::TableValue, family: Some(family) } => {
            module.shapes[family].key_and_value().1
        }
        _ => &[],
    }
}
