//! Chooses the ints that a fast copy holds as words.
//!
//! An int that is only passed from one place to another stays as it is, so a large one there costs nothing. So does
//! whatever is built from a number that is plainly too large, since assuming otherwise would only ever fail.

use super::regions::Region;
use crate::analysis::Definitions;
use crate::ir::*;
use cranelift_entity::EntitySet;
use lucid_core::Primitive;
use num_traits::{Signed, ToPrimitive};
use rustc_hash::FxHashMap;

pub(super) struct Demand<'a> {
    function: &'a Function,
    definitions: &'a Definitions,
    large: EntitySet<ValueId>,
    wanted: EntitySet<ValueId>,
}

impl<'a> Demand<'a> {
    pub(super) fn new(function: &'a Function, definitions: &'a Definitions, region: &Region) -> Self {
        let mut demand = Demand { function, definitions, large: EntitySet::new(), wanted: EntitySet::new() };
        let blocks = || region.blocks.iter().map(|&block| &function.blocks[block]);
        let mut inside = EntitySet::new();
        inside.extend(region.blocks.iter().copied());
        let mut passes = Vec::new();
        for edge in blocks().flat_map(|block| block.terminator.edges()).filter(|edge| inside.contains(edge.block)) {
            let pairs = edge.arguments.iter().copied().zip(function.blocks[edge.block].parameters.iter().copied());
            passes.extend(pairs.filter(|&(argument, _)| function.ty(argument) == Type::Int));
        }
        let insts = || blocks().flat_map(|block| &block.insts);
        let growing = insts().filter(|inst| matches!(inst.op, Op::Int(op) if op != IntOp::Mod && op != IntOp::Shr));
        let growth = growing.flat_map(|inst| inst.operands.iter().map(|&operand| (operand, inst.results[0])));
        let mut seeds = Vec::new();
        blocks().for_each(|block| {
            block.for_each_operand(|value| seeds.extend(demand.is_plainly_large(value).then_some(value)))
        });
        demand.large = spread(seeds, growth.chain(passes.iter().copied()));

        let computing = || insts().filter(|inst| demand.takes_words(inst));
        let used = computing().flat_map(|inst| &inst.operands).copied();
        let mut computed = EntitySet::new();
        computed.extend(computing().filter(|inst| matches!(inst.op, Op::Int(_))).map(|inst| inst.results[0]));
        passes.retain(|&(_, parameter)| !demand.large.contains(parameter));
        let receiving =
            passes.iter().filter(|&&(argument, _)| computed.contains(argument)).map(|&(_, parameter)| parameter);
        demand.wanted = spread(used.chain(receiving).collect(), passes.iter().map(|&(from, to)| (to, from)));
        demand
    }

    /// Whether the copy can do this instruction on words.
    pub(super) fn takes_words(&self, inst: &Inst) -> bool {
        let is_suited = match inst.op {
            Op::Int(IntOp::FloorDiv | IntOp::Mod) => self.constant(inst.operands[1]).is_none_or(Signed::is_positive),
            Op::Int(IntOp::Shl) => {
                self.constant(inst.operands[1]).is_none_or(|count| *count <= super::LONGEST_SHIFT.into())
            }
            Op::Int(_) | Op::IsSmall | Op::IntToIndex | Op::IntToWord => true,
            Op::Compare(_) => self.function.ty(inst.operands[0]) == Type::Int,
            _ => false,
        };
        is_suited && inst.operands.iter().all(|&operand| !self.large.contains(operand))
    }

    pub(super) fn is_wanted(&self, value: ValueId) -> bool {
        self.wanted.contains(value)
    }

    /// Whether a wanted value must be tested where it is defined, or else where it comes into the region.
    pub(super) fn needs_test(&self, value: ValueId) -> bool {
        let op = self.definitions.op(self.function, value);
        self.is_wanted(value) && !matches!(op, Some(Op::Constant(_) | Op::Tag | Op::IntFromWord))
    }

    fn constant(&self, value: ValueId) -> Option<&num_bigint::BigInt> {
        match self.definitions.constant(self.function, value)? {
            Constant::Int(int) => Some(int),
            _ => None,
        }
    }

    fn is_plainly_large(&self, value: ValueId) -> bool {
        let op = self.definitions.op(self.function, value);
        matches!(op, Some(Op::Primitive { primitive: Primitive::MachineToInt, .. }))
            || self.constant(value).is_some_and(|int| int.to_i64().is_none())
    }
}

/// The seeds, and all that the links lead to from them.
fn spread(mut pending: Vec<ValueId>, links: impl Iterator<Item = (ValueId, ValueId)>) -> EntitySet<ValueId> {
    let mut targets: FxHashMap<ValueId, Values> = FxHashMap::default();
    links.for_each(|(from, to)| targets.entry(from).or_default().push(to));
    let mut reached = EntitySet::new();
    while let Some(value) = pending.pop() {
        if reached.insert(value) {
            pending.extend(targets.get(&value).into_iter().flatten());
        }
    }
    reached
}
