//! Copies hot code on the assumption that its ints fit in words, with exits to the original for when they do not.
//!
//! An int that comes into the copy, from outside or from memory, is tested once. Arithmetic is checked for overflow.
//! A failed test or check *exits*: it jumps to the same point of the original, the general copy, which does the step
//! in full. The fast copy has no cold blocks of its own, so any slow path is an exit too. The general copy of a loop
//! tries the fast one again at the start of each outermost turn.
//!
//! The two copies define the same values, so restoring SSA form works out what each exit must hand over. This pass only
//! makes it provable that the ints fit; the ranges pass then turns them into words.

mod demand;
mod regions;

use crate::analysis::{Cfg, Definitions};
use crate::builder::FunctionBuilder;
use crate::ir::*;
use crate::rewrite::{clone_blocks, restore_ssa, split_block};
use demand::Demand;
use regions::Region;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The most instructions in a region. Past this the C compiler would take too long over two copies.
const LARGEST_REGION: usize = 4000;
/// `1 << count` is a positive word up to here.
const LONGEST_SHIFT: i64 = 62;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Loops,
    WholeFunction,
}

/// `dice` is for tests: a module variable that holds a random state, by which exits are taken without need.
pub(crate) fn run(function: &mut Function, extent: Extent, dice: Option<SlotId>) -> bool {
    let regions = match extent {
        Extent::Loops => regions::cycles(function),
        Extent::WholeFunction => vec![regions::whole(function)],
    };
    if regions.is_empty() {
        return false;
    }
    let old = function.clone();
    let definitions = Definitions::new(&old, &Cfg::new(&old));
    FunctionBuilder::edit(function, |code| {
        for region in &regions {
            let demand = Demand::new(&old, &definitions, region);
            let insts = || region.blocks.iter().flat_map(|&block| &old.blocks[block].insts);
            if insts().any(|inst| demand.takes_words(inst)) && insts().count() <= LARGEST_REGION {
                let (renamed, exits) = (FxHashMap::default(), BTreeMap::new());
                Copier { code, old: &old, demand, dice, renamed, exits }.copy(region, &definitions);
            }
        }
    });
    restore_ssa(function);
    true
}

/// A block of the general copy, and the index of the instruction at which it goes on.
type Point = (BlockId, usize);

struct Copier<'a> {
    code: &'a mut FunctionBuilder,
    old: &'a Function,
    demand: Demand<'a>,
    dice: Option<SlotId>,
    /// The tested form of each int that is defined before the region.
    renamed: FxHashMap<ValueId, ValueId>,
    /// The cold block that leads to each point.
    exits: BTreeMap<Point, BlockId>,
}

impl Copier<'_> {
    fn copy(&mut self, region: &Region, definitions: &Definitions) {
        let copies = clone_blocks(&mut self.code.function, &region.blocks);
        let mut incoming = Vec::new();
        for &block in &region.blocks {
            self.old.blocks[block].for_each_operand(|value| {
                let is_outside = definitions.block(value).is_none_or(|home| !copies.contains_key(&home));
                if is_outside && self.demand.needs_test(value) && !self.renamed.contains_key(&value) {
                    self.renamed.insert(value, self.code.function.add_value_like(value));
                    incoming.push(value);
                }
            });
        }
        let mut landings = cranelift_entity::EntitySet::new();
        for &block in &region.blocks {
            self.block(block, copies[&block], landings.contains(block));
            if let Terminator::Invoke { normal, .. } = self.old.blocks[block].terminator {
                landings.insert(normal);
            }
        }
        let gates: Vec<_> = region.entries.iter().map(|&entry| self.gate(entry, copies[&entry], &incoming)).collect();
        // From the end, so that each split leaves the earlier points of its block where they were.
        for (&(block, index), &exit) in self.exits.iter().rev() {
            let rest = split_block(&mut self.code.function, block, index);
            self.code.function.blocks[exit].terminator = Terminator::Jump(rest.into());
        }
        for (&entry, gate) in region.entries.iter().zip(gates) {
            self.code.function.blocks[entry].terminator = Terminator::Jump(gate.into());
        }
    }

    /// The way from the start of a general block into its fast copy.
    fn gate(&mut self, entry: BlockId, copy: BlockId, incoming: &[ValueId]) -> BlockId {
        let gate = self.code.function.add_block(&[], false);
        self.code.switch_to(gate);
        // The entry is split even if there is nothing to test.
        self.exit((entry, 0));
        incoming.iter().for_each(|value| self.test(*value, self.renamed[value], (entry, 0)));
        let parameters = &self.old.blocks[entry].parameters;
        self.test_all(parameters, (entry, 0));
        self.code.jump(copy, parameters);
        gate
    }

    fn block(&mut self, original: BlockId, copy: BlockId, follows_a_call: bool) {
        let block = &mut self.code.function.blocks[copy];
        block.for_each_operand_mut(|value| *value = self.renamed.get(value).copied().unwrap_or(*value));
        let (insts, terminator) = (std::mem::take(&mut block.insts), block.take_terminator());
        self.code.switch_to(copy);
        if follows_a_call {
            self.test_all(&self.old.blocks[original].parameters, (original, 0));
        }
        for (index, (inst, unchanged)) in insts.into_iter().zip(&self.old.blocks[original].insts).enumerate() {
            self.code.origin = inst.origin;
            match inst.op {
                Op::Int(op) if self.demand.takes_words(unchanged) => self.arithmetic(op, inst, (original, index)),
                _ => {
                    self.code.push(inst);
                    self.test_all(&unchanged.results, (original, index + 1));
                }
            }
        }
        self.code.terminate(terminator);
    }

    fn arithmetic(&mut self, op: IntOp, inst: Inst, point: Point) {
        let [a, mut b] = [0, 1].map(|index| self.code.value(Op::IntToWord, &[inst.operands[index]], Type::Word));
        let checked = match op {
            IntOp::Add => OverflowOp::Add,
            IntOp::Sub => OverflowOp::Sub,
            IntOp::Mul => OverflowOp::Mul,
            IntOp::Shl => {
                let is_short = self.code.compare_with(Condition::Le, b, LONGEST_SHIFT);
                self.require(is_short, true, point);
                let one = self.code.word(1);
                b = self.code.binary(BinaryOp::Shl, one, b);
                OverflowOp::Mul
            }
            IntOp::FloorDiv | IntOp::Mod => {
                // A negative divisor is rare, and the only way for a quotient to overflow.
                let zero = self.code.int(0);
                let is_plain = self.code.compare(Condition::Lt, zero, inst.operands[1]);
                self.require(is_plain, true, point);
                return self.code.push(inst);
            }
            IntOp::And | IntOp::Or | IntOp::Xor | IntOp::Shr => return self.code.push(inst),
        };
        let (word, overflows) = self.code.overflowing(checked, a, b);
        self.require(overflows, false, point);
        self.code.define(Op::IntFromWord, &[word], &inst.results);
    }

    fn test_all(&mut self, values: &[ValueId], point: Point) {
        for &value in values {
            if self.demand.needs_test(value) {
                self.test(value, value, point);
            }
        }
    }

    /// Defines `tested` from a word, so that it needs no count and the int itself is no longer used.
    fn test(&mut self, int: ValueId, tested: ValueId, point: Point) {
        let is_small = self.code.value(Op::IsSmall, &[int], Type::Bool);
        self.require(is_small, true, point);
        let word = self.code.value(Op::Untag, &[int], Type::Word);
        self.code.define(Op::Tag, &[word], &[tested]);
    }

    fn require(&mut self, condition: ValueId, expected: bool, point: Point) {
        let exit = self.exit(point);
        if let Some(dice) = self.dice {
            let is_forced = roll(self.code, dice);
            self.code.exit_if(is_forced, exit);
        }
        if expected { self.code.exit_unless(condition, exit) } else { self.code.exit_if(condition, exit) }
    }

    fn exit(&mut self, point: Point) -> BlockId {
        *self.exits.entry(point).or_insert_with(|| self.code.cold_block(&[]))
    }
}

/// Steps a linear congruential generator, and holds one time in eight. Always exiting would reach only the first exit.
fn roll(code: &mut FunctionBuilder, dice: SlotId) -> ValueId {
    let state = code.value(Op::GetGlobal(dice), &[], Type::Word);
    let scaled = code.binary_with(BinaryOp::Mul, state, 0x5851_F42D_4C95_7F2D);
    let state = code.binary_with(BinaryOp::Add, scaled, 0x1405_7B7E_F767_814F);
    code.effect(Op::SetGlobal(dice), &[state]);
    let top = code.binary_with(BinaryOp::UnsignedShr, state, 61);
    code.compare_with(Condition::Eq, top, 7)
}
