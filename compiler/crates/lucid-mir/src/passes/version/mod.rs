//! Loop versioning: makes an innermost loop's checks once, before it, and runs an unchanged copy if any fails.
//!
//! A check whose operands never change moves as it is. The loads that it guarded can then move too, which is how the
//! row of `c[i][j]` leaves the loop. A check of a value that is *linear* in the loop's counter is made for the first
//! and the last value of the counter: each check passes on an interval, so it passes in between. What is left often
//! has a single exit, and the C compiler can vectorise it. A text that the loop indexes is tested once for being ASCII.

mod counter;

use super::hoist::{Mobility, mobility};
use crate::analysis::{Cfg, Definitions, Dominators, Loops, Place, Places, Writes};
use crate::builder::FunctionBuilder;
use crate::ir::*;
use crate::rewrite::{clone_blocks, make_preheader, restore_ssa};
use counter::{Body, Counter};
use cranelift_entity::EntitySet;
use lucid_core::Primitive;
use rustc_hash::{FxHashMap, FxHashSet};

/// The most instructions in a loop that is copied.
const LARGEST_LOOP: usize = 200;

pub(crate) fn run(function: &mut Function, writes: &Writes) -> bool {
    let warm = Cfg::of_warm_blocks(function);
    if !warm.has_cycle() {
        return false;
    }
    let old = function.clone();
    let cfg = Cfg::new(&old);
    let (dominators, definitions) = (Dominators::new(&cfg), Definitions::new(&old, &cfg));
    let loops = Loops::new(&cfg, &dominators);
    let mut outer = EntitySet::new();
    outer.extend(loops.all.values().filter_map(|each| each.parent));
    let chosen: Vec<_> = (loops.all.iter())
        .filter(|&(id, each)| !outer.contains(id) && is_worth_copying(&old, &warm, &each.blocks))
        .map(|(id, each)| (each, make_preheader(function, &cfg, &loops, id)))
        .collect();
    for &(each, preheader) in &chosen {
        let latches = cfg.predecessors(each.header).iter().copied().filter(|from| each.blocks.contains(from)).collect();
        let body =
            Body { function: &old, definitions: &definitions, dominators: &dominators, blocks: &each.blocks, latches };
        let mut written = Places::default();
        each.blocks.iter().for_each(|&block| written.add(&writes.of_block(&old.blocks[block])));
        let unchanged = clone_blocks(function, &each.blocks)[&each.header];
        FunctionBuilder::edit(function, |code| {
            let starts = code.parameters(preheader);
            let fallback = code.cold_block(&[]);
            code.function.blocks[fallback].terminator = Terminator::Jump(Edge::new(unchanged, &starts));
            code.switch_to(preheader);
            let (moved, linear, ends) = Default::default();
            let mut versioner = Versioner { code, body, written, starts, fallback, counter: None, moved, linear, ends };
            each.blocks.iter().filter(|&&block| warm.is_reachable(block)).for_each(|&block| versioner.block(block));
            versioner.code.jump(each.header, &versioner.starts);
        });
    }
    if !chosen.is_empty() {
        restore_ssa(function);
    }
    !chosen.is_empty()
}

fn primitive(primitive: Primitive) -> Op {
    Op::Primitive { primitive, family: None }
}

/// Beside the cost of a call, that of a check is lost.
fn is_worth_copying(function: &Function, warm: &Cfg, blocks: &[BlockId]) -> bool {
    let makes_a_call = |&block: &BlockId| warm.is_reachable(block) && function.blocks[block].callees().next().is_some();
    warm.is_reachable(blocks[0])
        && warm.is_cycle_head(blocks[0])
        && blocks.iter().map(|&block| function.blocks[block].insts.len() + 1).sum::<usize>() <= LARGEST_LOOP
        && !blocks.iter().any(makes_a_call)
}

/// Its builder stays in the code before the loop.
struct Versioner<'a> {
    code: &'a mut FunctionBuilder,
    body: Body<'a>,
    written: Places,
    /// What the header's parameters are on the first turn.
    starts: Values,
    fallback: BlockId,
    counter: Option<Counter>,
    moved: FxHashSet<ValueId>,
    linear: FxHashSet<ValueId>,
    /// What a linear value is at each end of the counter's range, where it is known not to overflow.
    ends: FxHashMap<ValueId, [ValueId; 2]>,
}

impl<'a> Versioner<'a> {
    fn is_invariant(&self, value: ValueId) -> bool {
        self.moved.contains(&value) || !self.body.defines(value)
    }

    fn definition(&self, value: ValueId) -> Option<&'a Inst> {
        self.body.definitions.inst(self.body.function, value)
    }

    fn block(&mut self, block: BlockId) {
        for mut inst in std::mem::take(&mut self.code.function.blocks[block].insts) {
            self.code.origin = inst.origin;
            if inst.operands.iter().all(|&value| self.is_invariant(value)) && self.make_safe(&inst) {
                self.moved.extend(&inst.results);
                self.code.push(inst);
            } else {
                self.read_as_ascii(&mut inst);
                self.code.function.blocks[block].insts.push(inst);
            }
        }
        let blocks = &self.code.function.blocks;
        if let Terminator::Branch { condition, then, otherwise } = blocks[block].terminator.clone()
            && let expected = blocks[otherwise.block].is_cold
            && expected != blocks[then.block].is_cold
            && self.check_before(condition, expected, block)
        {
            self.code.function.blocks[block].terminator = Terminator::Jump(if expected { then } else { otherwise });
        } else if self.counter.is_none() {
            self.counter = self.body.counter(block, |value| self.is_invariant(value));
            self.linear.extend(self.counter.as_ref().map(|counter| counter.value));
        }
    }

    /// In a text that is all ASCII, a code point is a byte.
    fn read_as_ascii(&mut self, inst: &mut Inst) {
        if inst.op == primitive(Primitive::StrCodeAt) && self.is_invariant(inst.operands[0]) {
            let exists = self.exists(inst.operands[0]);
            self.require(exists, true);
            let is_ascii = self.code.value(primitive(Primitive::StrIsAscii), &inst.operands[..1], Type::Bool);
            self.require(is_ascii, true);
            inst.op = primitive(Primitive::BytesGet);
        }
    }

    fn exists(&mut self, object: ValueId) -> ValueId {
        let null = self.code.zero(Type::Ref);
        self.code.compare(Condition::Ne, object, null)
    }

    fn require(&mut self, condition: ValueId, expected: bool) {
        if expected {
            self.code.exit_unless(condition, self.fallback)
        } else {
            self.code.exit_if(condition, self.fallback)
        }
    }

    /// Tests what an instruction needs in order to run before the loop, or says that it cannot.
    fn make_safe(&mut self, inst: &Inst) -> bool {
        if Place::read_by(&inst.op).is_some_and(|place| self.written.contains(place)) {
            return false;
        }
        let count = inst.operands.last().and_then(|&value| self.body.definitions.word(self.body.function, value));
        let is_safe = match (mobility(&inst.op, matches!(count, Some(0..64))), &inst.op) {
            (Mobility::Free, _) => return true,
            (Mobility::NeedsObject, _) => self.exists(inst.operands[0]),
            (_, Op::Primitive { primitive: Primitive::StrCodeAt, .. }) => {
                let exists = self.exists(inst.operands[0]);
                self.require(exists, true);
                let length = self.code.value(primitive(Primitive::StrLen), &inst.operands[..1], Type::Word);
                self.code.compare(Condition::UnsignedLt, inst.operands[1], length)
            }
            (_, Op::Untag) => self.code.value(Op::IsSmall, &inst.operands, Type::Bool),
            (_, Op::GetElement(_)) => {
                let Some(&Inst { op: Op::ListBuffer(family), .. }) = self.definition(inst.operands[1]) else {
                    return false;
                };
                let length = self.code.value(Op::ListLength(family), &inst.operands[..1], Type::Word);
                self.code.compare(Condition::UnsignedLt, inst.operands[2], length)
            }
            _ => return false,
        };
        self.require(is_safe, true);
        true
    }

    /// Tests before the loop that a branch in this block always goes the expected way, or says that it cannot.
    fn check_before(&mut self, condition: ValueId, expected: bool, block: BlockId) -> bool {
        if self.is_invariant(condition) {
            self.require(condition, expected);
            return true;
        }
        // A check under a condition, as in `if j > 0: row[j - 1]`, is likely to fail at one end.
        let is_counted = |counter: &Counter| self.body.dominators.dominates(counter.tested_in, block);
        if !self.counter.as_ref().is_some_and(is_counted) || !self.body.runs_every_turn(block) {
            return false;
        }
        let Some(inst) = self.definition(condition) else { return false };
        match (&inst.op, &inst.operands[..]) {
            (Op::Overflowing(_), _) if !expected && self.is_linear(inst.results[0]) => _ = self.ends(inst.results[0]),
            (Op::Compare(Condition::UnsignedLt), &[index, length])
                if expected && self.is_invariant(length) && self.is_linear(index) =>
            {
                let is_length = self.code.compare_with(Condition::Ge, length, 0);
                self.require(is_length, true);
                for end in self.ends(index) {
                    let is_inside = self.code.compare(Condition::UnsignedLt, end, length);
                    self.require(is_inside, true);
                }
            }
            (Op::IsSmall, &[int])
                if expected
                    && let Some(Inst { op: Op::IntFromWord, operands, .. }) = self.definition(int)
                    && self.is_linear(operands[0]) =>
            {
                for end in self.ends(operands[0]) {
                    let int = self.code.value(Op::IntFromWord, &[end], Type::Int);
                    let is_small = self.code.value(Op::IsSmall, &[int], Type::Bool);
                    self.require(is_small, true);
                }
            }
            _ => return false,
        }
        true
    }

    /// The sum, difference or product that defines a word.
    fn term(&self, value: ValueId) -> Option<(OverflowOp, [ValueId; 2])> {
        let inst = self.definition(value).filter(|_| self.body.function.ty(value) == Type::Word)?;
        let op = match inst.op {
            Op::Overflowing(op) => op,
            Op::Binary(BinaryOp::Add) => OverflowOp::Add,
            Op::Binary(BinaryOp::Sub) => OverflowOp::Sub,
            Op::Binary(BinaryOp::Mul) => OverflowOp::Mul,
            _ => return None,
        };
        Some((op, [inst.operands[0], inst.operands[1]]))
    }

    /// The recursion is as deep as the loop is long, at most.
    fn is_linear(&mut self, value: ValueId) -> bool {
        if self.linear.contains(&value) || self.is_invariant(value) {
            return true;
        }
        let Some((op, [a, b])) = self.term(value) else { return false };
        let has_degree_one = op != OverflowOp::Mul || self.is_invariant(a) || self.is_invariant(b);
        has_degree_one && self.is_linear(a) && self.is_linear(b) && self.linear.insert(value)
    }

    fn ends(&mut self, value: ValueId) -> [ValueId; 2] {
        if self.is_invariant(value) {
            return [value; 2];
        }
        let ends = match (self.ends.get(&value), self.term(value)) {
            (Some(&ends), _) => ends,
            (None, Some((op, [a, b]))) => {
                let (a, b) = (self.ends(a), self.ends(b));
                [0, 1].map(|end| self.exactly(op, a[end], b[end]))
            }
            (None, None) => self.ends_of_counter(),
        };
        self.ends.insert(value, ends);
        ends
    }

    fn ends_of_counter(&mut self) -> [ValueId; 2] {
        let Counter { index, step, limit, rises, may_equal_limit, .. } =
            *self.counter.as_ref().expect("a value is linear");
        let nears_limit = self.code.compare_with(if rises { Condition::Gt } else { Condition::Lt }, step, 0);
        self.require(nears_limit, true);
        let gap = self.code.word(i64::from(!may_equal_limit));
        let last = self.exactly(if rises { OverflowOp::Sub } else { OverflowOp::Add }, limit, gap);
        // The step past the last value must not wrap round and pass the test again.
        self.exactly(OverflowOp::Add, last, step);
        [self.starts[index], last]
    }

    fn exactly(&mut self, op: OverflowOp, a: ValueId, b: ValueId) -> ValueId {
        let (result, overflows) = self.code.overflowing(op, a, b);
        self.require(overflows, false);
        result
    }
}
