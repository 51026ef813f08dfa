//! Finds the counter of a loop: a word that moves by a fixed step towards a fixed limit.

use crate::analysis::{Definitions, Dominators};
use crate::ir::*;

pub(super) struct Counter {
    pub(super) value: ValueId,
    /// Its position among the header's parameters.
    pub(super) index: usize,
    pub(super) step: ValueId,
    pub(super) limit: ValueId,
    pub(super) rises: bool,
    pub(super) may_equal_limit: bool,
    /// The counter has passed its test in the other blocks of the loop that this one dominates.
    pub(super) tested_in: BlockId,
}

/// An innermost loop.
pub(super) struct Body<'a> {
    pub(super) function: &'a Function,
    pub(super) definitions: &'a Definitions,
    pub(super) dominators: &'a Dominators,
    /// The header comes first.
    pub(super) blocks: &'a [BlockId],
    pub(super) latches: Vec<BlockId>,
}

impl Body<'_> {
    pub(super) fn defines(&self, value: ValueId) -> bool {
        self.definitions.block(value).is_some_and(|home| self.blocks.contains(&home))
    }

    pub(super) fn runs_every_turn(&self, block: BlockId) -> bool {
        self.latches.iter().all(|&latch| self.dominators.dominates(block, latch))
    }

    /// The counter that this block's terminator tests, if it ends the loop by one.
    pub(super) fn counter(&self, block: BlockId, is_invariant: impl Fn(ValueId) -> bool) -> Option<Counter> {
        let Terminator::Branch { condition, then, otherwise } = &self.function.blocks[block].terminator else {
            return None;
        };
        let Inst { op: Op::Compare(condition), operands, .. } = self.definitions.inst(self.function, *condition)?
        else {
            return None;
        };
        let (condition, a, b) = match [then, otherwise].map(|edge| self.blocks.contains(&edge.block)) {
            [true, false] => (*condition, operands[0], operands[1]),
            [false, true] => condition.negated(operands[0], operands[1]),
            _ => return None,
        };
        let rises = is_invariant(b);
        let (value, limit) = if rises { (a, b) } else { (b, a) };
        let index = self.function.blocks[self.blocks[0]].parameters.iter().position(|&parameter| parameter == value)?;
        let step = self.step(value, index).filter(|&step| is_invariant(step))?;
        let is_suited = matches!(condition, Condition::Lt | Condition::Le)
            && self.function.ty(value) == Type::Word
            && is_invariant(limit)
            && self.runs_every_turn(block);
        let may_equal_limit = condition == Condition::Le;
        is_suited.then_some(Counter { value, index, step, limit, rises, may_equal_limit, tested_in: block })
    }

    /// What every turn adds to a parameter of the header.
    fn step(&self, parameter: ValueId, index: usize) -> Option<ValueId> {
        let edges = self.latches.iter().flat_map(|&latch| self.function.blocks[latch].terminator.edges());
        let mut nexts = edges.filter(|edge| edge.block == self.blocks[0]).map(|edge| edge.arguments[index]);
        let next = nexts.next().filter(|&first| nexts.all(|next| next == first))?;
        let inst = self.definitions.inst(self.function, next)?;
        match (&inst.op, &inst.operands[..]) {
            (Op::Binary(BinaryOp::Add) | Op::Overflowing(OverflowOp::Add), &[a, step] | &[step, a])
                if a == parameter =>
            {
                Some(step)
            }
            _ => None,
        }
    }
}
