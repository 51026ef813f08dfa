//! Splits each family of lists into those that can never meet.
//!
//! Lowering gives every `list[int]` the same slot, so a store to `best[room]` seems to change `weights[i]`, and one
//! large entry anywhere keeps them all tagged. With a family of its own, a list is its own alias class, and its
//! elements get their own bounds.

mod groups;

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use groups::{Group, Groups};
use rustc_hash::FxHashMap;

pub(crate) fn run(module: &mut Module) {
    let mut family_of: SecondaryMap<SlotId, Option<ShapeId>> = SecondaryMap::new();
    for shape in module.shapes.values() {
        if let ShapeKind::List { family } = shape.kind {
            shape.slots.iter().for_each(|&slot| family_of[slot] = Some(family));
        }
    }
    let groups = Groups::new(module, |slot| family_of[slot].is_some());
    let mut copies = Copies { shapes: &mut module.shapes, slots: &mut module.slots, made: FxHashMap::default() };
    for (id, function) in &mut module.functions {
        for &block in Cfg::new(function).order() {
            for inst in &mut function.blocks[block].insts {
                let family = match inst.op {
                    Op::GetElement(slot) | Op::SetElement(slot) => family_of[slot],
                    _ => named_shape(&mut inst.op).copied(),
                };
                let is_list = |&shape: &ShapeId| matches!(copies.shapes[shape].kind, ShapeKind::List { .. });
                let Some(old) = family.filter(is_list) else { continue };
                let Some(group) = groups.of(id, subject(inst)) else { continue };
                let new = copies.shape(old, group);
                match &mut inst.op {
                    Op::GetElement(slot) | Op::SetElement(slot) => *slot = copies.counterpart(*slot, old, new),
                    op => named_shape(op).into_iter().for_each(|shape| *shape = new),
                }
            }
        }
    }
}

/// The list that an operation on lists makes or works on.
fn subject(inst: &Inst) -> ValueId {
    match inst.op {
        Op::New(_) | Op::ListOf { .. } => inst.results[0],
        Op::Primitive { primitive: lucid_core::Primitive::StrJoin, .. } => inst.operands[1],
        _ => inst.operands[0],
    }
}

fn named_shape(op: &mut Op) -> Option<&mut ShapeId> {
    match op {
        Op::New(shape) | Op::ListOf { shape, .. } | Op::ListLength(shape) | Op::ListBuffer(shape) => Some(shape),
        Op::Primitive { family, .. } => family.as_mut(),
        _ => None,
    }
}

struct Copies<'a> {
    shapes: &'a mut PrimaryMap<ShapeId, Shape>,
    slots: &'a mut PrimaryMap<SlotId, Slot>,
    made: FxHashMap<(ShapeId, Group), ShapeId>,
}

impl Copies<'_> {
    fn shape(&mut self, original: ShapeId, group: Group) -> ShapeId {
        if let Some(&copy) = self.made.get(&(original, group)) {
            return copy;
        }
        let Shape { name, kind, slots, ring } = self.shapes[original].clone();
        let (family, slots) = match kind {
            ShapeKind::List { family } if family != original => {
                let family = self.shape(family, group);
                (family, self.shapes[family].slots.clone())
            }
            _ => {
                (self.shapes.next_key(), slots.iter().map(|&slot| self.slots.push(self.slots[slot].clone())).collect())
            }
        };
        let copy = self.shapes.push(Shape { name, kind: ShapeKind::List { family }, slots, ring });
        self.made.insert((original, group), copy);
        copy
    }

    fn counterpart(&self, slot: SlotId, original: ShapeId, copy: ShapeId) -> SlotId {
        let position = self.shapes[original].slots.iter().position(|&own| own == slot);
        self.shapes[copy].slots[position.expect("the slot is its family's")]
    }
}
