//! Finds the rings of shapes in which no store can close a cycle, so that the collector need not trace them.
//!
//! A store closes a cycle only if its value already reaches its target. That cannot be while the target is *fresh*: made
//! by this function, and not yet stored, passed or merged with another value. So a tree that is built from the bottom,
//! with `children.append(parse())` or `members[key] = value()`, is known to stay a tree.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::{EntitySet, SecondaryMap};
use lucid_core::{Primitive, RingId};
use rustc_hash::FxHashMap;

pub(crate) fn run(module: &mut Module) {
    // The rings that a store through each slot can close. A list or table goes by any of its slots.
    let mut rings: SecondaryMap<SlotId, Vec<RingId>> = SecondaryMap::new();
    for shape in module.shapes.values() {
        shape.slots.iter().for_each(|&slot| rings[slot].extend(shape.ring));
    }
    let mut closed = EntitySet::new();
    for function in module.functions.values() {
        let cfg = Cfg::new(function);
        let mut freshness = None;
        for &block in cfg.order() {
            for (index, inst) in function.blocks[block].insts.iter().enumerate() {
                let Some(slot) = stored_slot(module, inst) else { continue };
                if rings[slot].iter().all(|&ring| closed.contains(ring)) {
                    continue;
                }
                let freshness = freshness.get_or_insert_with(|| Freshness::new(function, &cfg));
                if !freshness.holds(inst.operands[0], Point { block, index }) {
                    closed.extend(rings[slot].iter().copied());
                }
            }
        }
    }
    // A table without slots can still hold an attachment.
    for shape in module.shapes.values().filter(|shape| shape.slots.is_empty()) {
        closed.extend(shape.ring);
    }
    module.shapes.values_mut().for_each(|shape| shape.ring = shape.ring.filter(|&ring| closed.contains(ring)));
}

/// A slot of the first operand, if the instruction may store a reference there.
fn stored_slot(module: &Module, inst: &Inst) -> Option<SlotId> {
    use Primitive::*;
    let holds_reference = |slot: &SlotId| module.slots[*slot].storage == Storage::Ref;
    match inst.op {
        Op::Set(slot) | Op::SetElement(slot) => Some(slot).filter(holds_reference),
        Op::Primitive {
            primitive: ListAppend | ListInsert | ListExtend | TableAppend | TableAppendAll | TableSetValue | TableAttach,
            family: Some(family),
        } => module.shapes[family].slots.first().copied(),
        _ => None,
    }
}

/// Before an instruction, or before the terminator.
#[derive(Clone, Copy)]
struct Point {
    block: BlockId,
    index: usize,
}

struct Freshness<'a> {
    function: &'a Function,
    /// For each object that the function makes, where it does so and where it lets go of it.
    made: FxHashMap<ValueId, (BlockId, Vec<Point>)>,
}

impl<'a> Freshness<'a> {
    fn new(function: &'a Function, cfg: &Cfg) -> Self {
        let mut made: FxHashMap<ValueId, (BlockId, Vec<Point>)> = FxHashMap::default();
        for &block in cfg.order() {
            let Block { insts, terminator, .. } = &function.blocks[block];
            for (index, inst) in insts.iter().enumerate() {
                for operand in &inst.operands[kept_operands(inst)..] {
                    made.entry(*operand).and_modify(|(_, escapes)| escapes.push(Point { block, index }));
                }
                if let Op::New(_) | Op::ListOf { .. } = inst.op {
                    made.insert(inst.results[0], (block, Vec::new()));
                }
            }
            terminator.for_each_operand(|operand| {
                made.entry(operand).and_modify(|(_, escapes)| escapes.push(Point { block, index: insts.len() }));
            });
        }
        Freshness { function, made }
    }

    /// A path that comes back to where the object is made has a new one.
    fn holds(&self, object: ValueId, point: Point) -> bool {
        let Some((home, escapes)) = self.made.get(&object) else { return false };
        if escapes.iter().any(|escape| escape.block == point.block && escape.index <= point.index) {
            return false;
        }
        let successors = |block: BlockId| self.function.blocks[block].terminator.successors();
        let mut pending: Vec<BlockId> = escapes.iter().flat_map(|escape| successors(escape.block)).collect();
        let mut after_escape = EntitySet::new();
        while let Some(block) = pending.pop() {
            if block != *home && after_escape.insert(block) {
                pending.extend(successors(block));
            }
        }
        !after_escape.contains(point.block)
    }
}

/// How many of its first operands an instruction only looks into or fills.
fn kept_operands(inst: &Inst) -> usize {
    match inst.op {
        Op::Compare(_) | Op::HasShape(_) => inst.operands.len(),
        Op::Get(_) | Op::Set(_) | Op::AppendField(_) | Op::ListLength(_) | Op::ListBuffer(_) => 1,
        Op::GetElement(_) | Op::SetElement(_) | Op::Primitive { family: Some(_), .. } => 1,
        _ => 0,
    }
}
