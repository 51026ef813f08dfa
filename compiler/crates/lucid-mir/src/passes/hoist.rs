//! Moves an operation that gives the same result on every turn of a loop to just before the loop.
//!
//! A load moves if nothing in the loop writes to its alias class. It then runs even if the loop would never have
//! reached it, so its object must surely exist. A field or variable that is not yet set holds null whatever its type,
//! so what is loaded from one is trusted only once something has looked inside it. Loop versioning, which can test,
//! moves the rest.

use crate::analysis::{Cfg, Dominators, LoopId, Loops, Place, Places, Writes};
use crate::ir::*;
use crate::rewrite::make_preheader;
use cranelift_entity::{EntitySet, SecondaryMap};
use lucid_core::Primitive;

/// What it takes for an operation to run earlier than it did, with operands that are ready.
#[derive(PartialEq)]
pub(super) enum Mobility {
    Free,
    /// Its first operand must not be null.
    NeedsObject,
    Fixed,
}

pub(super) fn mobility(op: &Op, has_constant_operand: bool) -> Mobility {
    use BinaryOp::{Shl, Shr, UnsignedShr};
    match op {
        _ if op.effect() == Effect::Free => Mobility::Free,
        Op::GetGlobal(_) | Op::IntFromWord => Mobility::Free,
        Op::Binary(Shl | Shr | UnsignedShr) if has_constant_operand => Mobility::Free,
        Op::Get(_) | Op::ListLength(_) | Op::ListBuffer(_) => Mobility::NeedsObject,
        Op::Primitive {
            primitive: Primitive::StrLen | Primitive::StrSize | Primitive::BytesLen | Primitive::TableLen,
            ..
        } => Mobility::NeedsObject,
        _ => Mobility::Fixed,
    }
}

pub(crate) fn run(function: &mut Function, writes: &Writes) -> bool {
    let cfg = Cfg::new(function);
    if !cfg.has_cycle() {
        return false;
    }
    let loops = Loops::new(&cfg, &Dominators::new(&cfg));
    let mut preheaders: SecondaryMap<BlockId, Option<BlockId>> = SecondaryMap::new();
    for (id, each) in &loops.all {
        preheaders[each.header] = Some(make_preheader(function, &cfg, &loops, id));
    }
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let mut hoister = Hoister {
        loops: Loops::new(&cfg, &dominators),
        dominators,
        preheaders,
        written: SecondaryMap::new(),
        homes: SecondaryMap::new(),
        constants: EntitySet::new(),
        trusted: EntitySet::new(),
        opened_in: SecondaryMap::new(),
    };
    for &block in cfg.order() {
        let places = writes.of_block(&function.blocks[block]);
        hoister.loops.around(block).for_each(|id| hoister.written[id].add(&places));
    }
    hoister.trusted.extend(function.parameters().iter().copied());
    cfg.order().iter().for_each(|&block| hoister.block(function, block));
    true
}

struct Hoister {
    loops: Loops,
    dominators: Dominators,
    /// By header.
    preheaders: SecondaryMap<BlockId, Option<BlockId>>,
    written: SecondaryMap<LoopId, Places>,
    homes: SecondaryMap<ValueId, Option<BlockId>>,
    constants: EntitySet<ValueId>,
    /// References that are null only if their type allows it, and are then looked into only through a `Narrow`.
    trusted: EntitySet<ValueId>,
    /// The blocks that look inside each reference. Only the first and the latest few are consulted.
    opened_in: SecondaryMap<ValueId, Vec<BlockId>>,
}

impl Hoister {
    fn block(&mut self, function: &mut Function, block: BlockId) {
        let is_cold = function.blocks[block].is_cold;
        function.blocks[block].parameters.iter().for_each(|&value| self.homes[value] = Some(block));
        for inst in std::mem::take(&mut function.blocks[block].insts) {
            let has_constant_operand = inst.operands.last().is_some_and(|&value| self.constants.contains(value));
            let mobility = mobility(&inst.op, has_constant_operand);
            if mobility == Mobility::NeedsObject {
                self.opened_in[inst.operands[0]].push(block);
            }
            let left = self.loops.around(block).take_while(|&id| !is_cold && self.can_leave(&inst, &mobility, id));
            let home = left.last().and_then(|id| self.preheaders[self.loops.all[id].header]).unwrap_or(block);
            inst.results.iter().for_each(|&value| self.homes[value] = Some(home));
            match inst.op {
                Op::Constant(Constant::Word(0..64)) => self.constants.extend(inst.results.iter().copied()),
                Op::Constant(Constant::Null) | Op::Get(_) | Op::GetGlobal(_) => {}
                _ => self.trusted.extend(inst.results.iter().copied()),
            }
            function.blocks[home].insts.push(inst);
        }
        if let Terminator::Invoke { normal, .. } = function.blocks[block].terminator {
            self.trusted.extend(function.blocks[normal].parameters.iter().copied());
        }
    }

    fn can_leave(&self, inst: &Inst, mobility: &Mobility, id: LoopId) -> bool {
        let is_outside = |&value: &ValueId| self.homes[value].is_some_and(|home| !self.loops.contains(id, home));
        let exists = |object: ValueId| {
            let is_on_the_way_in = |&block: &BlockId| self.dominators.dominates(block, self.loops.all[id].header);
            let opened = &self.opened_in[object];
            self.trusted.contains(object)
                || opened.first().into_iter().chain(opened.iter().rev().take(8)).any(is_on_the_way_in)
        };
        *mobility != Mobility::Fixed
            && inst.operands.iter().all(is_outside)
            && Place::read_by(&inst.op).is_none_or(|place| !self.written[id].contains(place))
            && (*mobility == Mobility::Free || exists(inst.operands[0]))
    }
}
