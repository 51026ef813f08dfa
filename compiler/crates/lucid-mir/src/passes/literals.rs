//! Does without a short list that is only read where it is written, as in `for step in [-1, 0, 1]` or `[0] * size`.
//!
//! Reading an element becomes a switch on the index, which the C compiler folds once it has unrolled the loop.

use crate::analysis::{Cfg, Definitions};
use crate::builder::FunctionBuilder;
use crate::ir::*;
use cranelift_entity::EntitySet;
use lucid_core::Primitive;

const LONGEST_LIST: usize = 12;

pub(crate) fn run(function: &mut Function, module: &Module) -> bool {
    let is_short = |inst: &Inst| matches!(inst.op, Op::ListOf { length: 1..=LONGEST_LIST, .. });
    if !function.blocks.values().flat_map(|block| &block.insts).any(is_short) {
        return false;
    }
    let (old, cfg) = (function.clone(), Cfg::new(function));
    let definitions = Definitions::new(&old, &cfg);
    let mut literals = Literals { old: &old, module, definitions, chosen: EntitySet::new() };
    let blocks = || cfg.order().iter().map(|&block| &old.blocks[block]);
    literals
        .chosen
        .extend(blocks().flat_map(|block| &block.insts).filter(|inst| is_short(inst)).map(|inst| inst.results[0]));
    blocks().for_each(|block| literals.rule_out_those_used_in(block));
    if literals.chosen.iter().next().is_none() {
        return false;
    }
    FunctionBuilder::edit(function, |code| cfg.order().iter().for_each(|&block| literals.block(code, block)));
    true
}

struct Literals<'a> {
    old: &'a Function,
    module: &'a Module,
    definitions: Definitions,
    chosen: EntitySet<ValueId>,
}

impl Literals<'_> {
    /// The position of the operand that is only read, in a way that needs no list.
    fn read_operand(&self, inst: &Inst) -> Option<usize> {
        match inst.op {
            Op::Narrow | Op::ListLength(_) | Op::ListBuffer(_) | Op::GetElement(_) => Some(0),
            Op::Primitive { primitive: Primitive::ListExtend, .. } => self.copied_range(inst).map(|_| 1),
            _ => None,
        }
    }

    fn copied_range(&self, extension: &Inst) -> Option<std::ops::Range<usize>> {
        let bound =
            |position: usize| usize::try_from(self.definitions.word(self.old, extension.operands[position])?).ok();
        Some(bound(2)?..bound(3)?)
    }

    fn rule_out_those_used_in(&mut self, block: &Block) {
        let mut used = Values::new();
        block.terminator.for_each_operand(|value| used.push(value));
        for inst in &block.insts {
            let read = self.read_operand(inst);
            used.extend(
                inst.operands
                    .iter()
                    .enumerate()
                    .filter(|&(position, _)| read != Some(position))
                    .map(|(_, &value)| value),
            );
        }
        used.into_iter().for_each(|value| _ = self.chosen.remove(self.definitions.root(self.old, value)));
    }

    fn block(&self, code: &mut FunctionBuilder, id: BlockId) {
        code.switch_to(id);
        code.function.blocks[id].insts.clear();
        for inst in &self.old.blocks[id].insts {
            code.origin = inst.origin;
            let list = self.read_operand(inst).map(|position| self.definitions.root(self.old, inst.operands[position]));
            match list.filter(|&list| self.chosen.contains(list)).and_then(|list| self.definitions.inst(self.old, list))
            {
                Some(&Inst { op: Op::ListOf { shape, length }, ref operands, .. }) => {
                    self.read(code, inst, &self.module.shapes[shape].slots, length, operands);
                }
                _ => code.push(inst.clone()),
            }
        }
        code.terminate(self.old.blocks[id].terminator.clone());
    }

    fn read(&self, code: &mut FunctionBuilder, inst: &Inst, slots: &[SlotId], length: usize, items: &[ValueId]) {
        let element = |index: usize| &items[index * slots.len()..][..slots.len()];
        match inst.op {
            Op::ListLength(_) => code.define(Op::Constant(Constant::Word(length as i64)), &[], &inst.results),
            Op::GetElement(slot) => {
                // Only code that never runs asks for a slot of some other family.
                let Some(part) = slots.iter().position(|&own| own == slot) else { return code.push(inst.clone()) };
                let found = code.block(&[]);
                code.function.blocks[found].parameters = inst.results.to_vec();
                let edge = |index: usize| Edge::new(found, &[element(index)[part]]);
                let cases = (1..length).map(|index| (index as i64, edge(index))).collect();
                code.terminate(Terminator::Switch { value: inst.operands[2], cases, otherwise: edge(0) });
                code.switch_to(found);
            }
            Op::Primitive { family, .. } => {
                for index in self.copied_range(inst).into_iter().flatten().take_while(|&index| index < length) {
                    let operands = [&inst.operands[..1], element(index)].concat();
                    code.effect(Op::Primitive { primitive: Primitive::ListAppend, family }, &operands);
                }
            }
            _ => code.push(inst.clone()),
        }
    }
}
