//! Rewrites a function's integer operations by what is known at each.

use super::facts::Facts;
use super::interval::Interval;
use super::transfer::exact_op;
use crate::builder::FunctionBuilder;
use crate::ir::*;
use cranelift_entity::{EntitySet, SecondaryMap};
use lucid_core::Primitive;

pub(super) struct Narrower<'a> {
    code: &'a mut FunctionBuilder,
    /// A word with the low bits of an `Int`, computed without it.
    low_bits: SecondaryMap<ValueId, Option<ValueId>>,
    /// The intervals of the parameters that were `Int` and are now `Word`.
    narrowed: SecondaryMap<ValueId, Option<Interval>>,
    /// Those that an `Invoke` or a caller fills must keep their types.
    fixed_blocks: EntitySet<BlockId>,
    visited: EntitySet<BlockId>,
}

impl<'a> Narrower<'a> {
    pub(super) fn new(code: &'a mut FunctionBuilder) -> Self {
        let mut fixed_blocks = EntitySet::new();
        fixed_blocks.insert(code.function.entry);
        let (low_bits, narrowed) = (SecondaryMap::new(), SecondaryMap::new());
        Narrower { code, low_bits, narrowed, fixed_blocks, visited: EntitySet::new() }
    }

    pub(super) fn start(&mut self, block: BlockId, facts: &Facts) {
        self.visited.insert(block);
        self.code.switch_to(block);
        self.code.function.blocks[block].insts.clear();
        for (index, &parameter) in facts.function.blocks[block].parameters.iter().enumerate() {
            let interval = facts.of(parameter);
            if self.code.ty(parameter) == Type::Int && interval.fits_a_word() && !self.fixed_blocks.contains(block) {
                let word = self.code.function.add_value_like(parameter);
                self.code.function.values[word].ty = Type::Word;
                self.code.function.blocks[block].parameters[index] = word;
                self.narrowed[word] = Some(interval);
                self.code.define(conversion_to_int(interval), &[word], &[parameter]);
            }
        }
    }

    pub(super) fn inst(&mut self, inst: &Inst, facts: &Facts) {
        self.code.origin = inst.origin;
        if self.rewrite(inst, facts).is_none() {
            let mut inst = inst.clone();
            inst.operands.iter_mut().for_each(|value| self.cheapen(value, facts));
            self.code.push(inst);
        }
    }

    pub(super) fn end(&mut self, block: BlockId, facts: &Facts) {
        let mut terminator = self.code.function.blocks[block].take_terminator();
        match &mut terminator {
            Terminator::Invoke { normal, .. } => _ = self.fixed_blocks.insert(*normal),
            // More may be known here than where the condition was computed.
            Terminator::Branch { condition, .. } => {
                *condition = facts.decide(*condition).map_or(*condition, |holds| self.code.bool(holds));
            }
            _ => {}
        }
        terminator.own_operands_mut().iter_mut().for_each(|value| self.cheapen(value, facts));
        self.code.terminate(terminator);
    }

    /// Gives each edge to a narrowed parameter a block that converts the argument.
    pub(super) fn convert_edges(&mut self, blocks: impl Iterator<Item = BlockId>) {
        let visited = std::mem::take(&mut self.visited);
        for block in blocks.filter(|&block| visited.contains(block)) {
            let mut terminator = self.code.function.blocks[block].take_terminator();
            for edge in terminator.edges_mut() {
                let parameters = self.code.parameters(edge.block);
                if parameters.iter().all(|&parameter| self.narrowed[parameter].is_none()) {
                    continue;
                }
                let is_cold = [block, edge.block].iter().any(|&end| self.code.function.blocks[end].is_cold);
                let between = self.code.function.add_block(&[], is_cold);
                let mut onward = std::mem::replace(edge, between.into());
                self.code.switch_to(between);
                for (argument, parameter) in onward.arguments.iter_mut().zip(parameters) {
                    if let Some(interval) = self.narrowed[parameter] {
                        *argument = self.word_of(*argument, interval);
                    }
                }
                self.code.terminate(Terminator::Jump(onward));
            }
            self.code.function.blocks[block].terminator = terminator;
        }
    }

    /// An int from a word that has since been shown to be small needs no test.
    fn cheapen(&mut self, value: &mut ValueId, facts: &Facts) {
        if let Some(Inst { op: Op::IntFromWord, operands, .. }) = facts.definition(*value)
            && facts.of(*value).is_within(Interval::SMALL)
        {
            *value = self.code.value(Op::Tag, operands, Type::Int);
        }
    }

    fn word_of(&mut self, int: ValueId, interval: Interval) -> ValueId {
        self.low_bits[int].unwrap_or_else(|| self.code.value(conversion_to_word(interval), &[int], Type::Word))
    }

    fn words(&mut self, ints: [ValueId; 2], facts: &Facts) -> [ValueId; 2] {
        ints.map(|int| self.word_of(int, facts.of(int)))
    }

    /// Defines the instruction's results in a better way, if there is one.
    fn rewrite(&mut self, inst: &Inst, facts: &Facts) -> Option<()> {
        let result = *inst.results.first()?;
        match (&inst.op, &inst.operands[..]) {
            (Op::Overflowing(op), &[a, b]) if facts.cannot_wrap(exact_op(*op), a, b) => {
                self.code.define(Op::Binary(wrapping_op(exact_op(*op))?), &[a, b], &[result]);
                self.code.define(Op::Constant(Constant::Bool(false)), &[], &inst.results[1..]);
            }
            (Op::Compare(_) | Op::IsSmall, _) if let Some(holds) = facts.decide(result) => {
                self.code.define(Op::Constant(Constant::Bool(holds)), &[], &[result]);
            }
            (Op::Compare(condition), &[a, b]) if self.code.ty(a) == Type::Int => {
                let both = facts.of(a).join(facts.of(b));
                let (condition, operands) = match condition {
                    _ if both.is_within(Interval::SIGNED) => (*condition, [a, b]),
                    _ if !both.fits_a_word() => return None,
                    Condition::Lt => (Condition::UnsignedLt, [a, b]),
                    Condition::Le => (Condition::UnsignedLe, [a, b]),
                    Condition::Gt => (Condition::UnsignedLt, [b, a]),
                    Condition::Ge => (Condition::UnsignedLe, [b, a]),
                    _ => (*condition, [a, b]),
                };
                let words = self.words(operands, facts);
                self.code.define(Op::Compare(condition), &words, &[result]);
            }
            (Op::Int(op), &[a, b]) => {
                let word = self.low_bits_of(*op, [a, b], facts)?;
                self.low_bits[result] = Some(word);
                let interval = Some(facts.of(result)).filter(|interval| interval.fits_a_word())?;
                self.code.define(conversion_to_int(interval), &[word], &[result]);
            }
            (Op::IntFromWord | Op::Primitive { primitive: Primitive::MachineToInt, .. }, &[word]) => {
                let interval = facts.of(result);
                let is_same_number = inst.op == Op::IntFromWord || facts.of(word).low >= 0;
                self.code.define(is_same_number.then(|| conversion_to_int(interval))?, &[word], &[result]);
            }
            (&Op::Within { low, high }, &[value]) if facts.of(value).is_within(Interval::between(low, high)) => {
                let ty = self.code.ty(value);
                let (add, zero) =
                    (if ty == Type::Int { Op::Int(IntOp::Add) } else { Op::Binary(BinaryOp::Add) }, self.code.zero(ty));
                self.code.define(add, &[value, zero], &[result]);
            }
            (Op::IntToWord | Op::IntToIndex, &[int]) if facts.of(int).is_within(Interval::SIGNED) => {
                self.define_word(result, int, facts);
            }
            (Op::Primitive { primitive: Primitive::MachineWrap, .. }, &[int]) => self.define_word(result, int, facts),
            (Op::Binary(op @ (BinaryOp::Div | BinaryOp::Rem)), &[a, b]) if facts.of(a).join(facts.of(b)).low >= 0 => {
                let op = if *op == BinaryOp::Div { BinaryOp::UnsignedDiv } else { BinaryOp::UnsignedRem };
                self.code.define(Op::Binary(op), &[a, b], &[result]);
            }
            _ => return None,
        }
        Some(())
    }

    /// Adding zero stands for a copy, and is folded away.
    fn define_word(&mut self, result: ValueId, int: ValueId, facts: &Facts) {
        let operands = [self.word_of(int, facts.of(int)), self.code.word(0)];
        self.code.define(Op::Binary(BinaryOp::Add), &operands, &[result]);
    }

    fn low_bits_of(&mut self, op: IntOp, operands: [ValueId; 2], facts: &Facts) -> Option<ValueId> {
        let [left, right] = operands.map(|value| facts.of(value));
        let power = right.only_value().filter(|&value| value > 0 && value.count_ones() == 1).map(i128::ilog2);
        let is_unsigned = left.low >= 0;
        let shift_right = if is_unsigned { BinaryOp::UnsignedShr } else { BinaryOp::Shr };
        let [a, b] = self.words(operands, facts);
        let code = &mut *self.code;
        Some(match (op, power) {
            _ if let Some(op) = wrapping_op(op) => code.binary(op, a, b),
            (IntOp::Shl, _) if right.high < 64 => code.binary(BinaryOp::Shl, a, b),
            (IntOp::Mod, Some(bits @ ..=64)) => code.binary_with(BinaryOp::And, a, ((1i128 << bits) - 1) as i64),
            _ if !left.fits_a_word() => return None,
            (IntOp::Shr, _) if right.high < 64 => code.binary(shift_right, a, b),
            (IntOp::Shr, _) if left.join(right).is_within(Interval::SIGNED) => {
                let (is_short, longest) = (code.compare_with(Condition::Lt, b, 63), code.word(63));
                let count = code.select(is_short, b, longest);
                code.binary(BinaryOp::Shr, a, count)
            }
            (IntOp::FloorDiv, Some(bits @ ..64)) => code.binary_with(shift_right, a, bits.into()),
            _ if right.low < 0 || !left.join(right).fits_a_word() => return None,
            (IntOp::FloorDiv, _) if is_unsigned => code.binary(BinaryOp::UnsignedDiv, a, b),
            (IntOp::Mod, _) if is_unsigned => code.binary(BinaryOp::UnsignedRem, a, b),
            (IntOp::FloorDiv | IntOp::Mod, _) => code.by_positive_divisor(op, a, b),
            _ => return None,
        })
    }
}

/// The word operation that gives the low bits of the result from the low bits of both operands.
fn wrapping_op(op: IntOp) -> Option<BinaryOp> {
    match op {
        IntOp::Add => Some(BinaryOp::Add),
        IntOp::Sub => Some(BinaryOp::Sub),
        IntOp::Mul => Some(BinaryOp::Mul),
        IntOp::And => Some(BinaryOp::And),
        IntOp::Or => Some(BinaryOp::Or),
        IntOp::Xor => Some(BinaryOp::Xor),
        IntOp::FloorDiv | IntOp::Mod | IntOp::Shl | IntOp::Shr => None,
    }
}

/// For an interval that fits a word.
pub(crate) fn conversion_to_int(interval: Interval) -> Op {
    match interval {
        _ if interval.is_within(Interval::SMALL) => Op::Tag,
        _ if interval.is_within(Interval::SIGNED) => Op::IntFromWord,
        _ => Op::Primitive { primitive: Primitive::MachineToInt, family: None },
    }
}

/// Gives the low 64 bits of an int in this interval.
pub(crate) fn conversion_to_word(interval: Interval) -> Op {
    match interval.is_within(Interval::SMALL) {
        true => Op::Untag,
        false => Op::Primitive { primitive: Primitive::MachineWrap, family: None },
    }
}
