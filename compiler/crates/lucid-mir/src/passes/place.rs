//! Puts each constant, and each conversion of a word to an `Int`, just before the uses that need it.
//!
//! Passes keep one definition of each, wherever that falls. But the `Int` form of a raw counter is mostly wanted on
//! cold paths alone, and should cost nothing until one is taken. A definition next to its use also needs no count and
//! no register in between.
//!
//! The two primitives that convert between an `Int` and an unsigned word get their quick paths here, since until now
//! it was better that passes saw them whole.

use crate::analysis::{Cfg, Definitions};
use crate::builder::FunctionBuilder;
use crate::ir::*;
use lucid_core::Primitive;
use rustc_hash::FxHashMap;

pub(crate) fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    let old = function.clone();
    let mut placer = Placer { old: &old, definitions: Definitions::new(&old, &cfg), placed: FxHashMap::default() };
    FunctionBuilder::edit(function, |code| cfg.order().iter().for_each(|&block| placer.block(code, block)));
}

fn is_movable(op: &Op) -> bool {
    matches!(op, Op::Constant(_) | Op::Tag | Op::IntFromWord | Op::Primitive { primitive: Primitive::MachineToInt, .. })
}

struct Placer<'a> {
    old: &'a Function,
    definitions: Definitions,
    /// The copies that the current block already has.
    placed: FxHashMap<ValueId, ValueId>,
}

impl Placer<'_> {
    fn block(&mut self, code: &mut FunctionBuilder, id: BlockId) {
        let block = &self.old.blocks[id];
        self.placed.clear();
        code.function.blocks[id].insts.clear();
        code.switch_to(id);
        for inst in block.insts.iter().filter(|inst| !is_movable(&inst.op)) {
            code.origin = inst.origin;
            self.emit(code, inst.clone());
        }
        let mut terminator = block.terminator.clone();
        terminator.own_operands_mut().iter_mut().for_each(|value| self.place(code, value));
        if let Terminator::Jump(edge) = &mut terminator {
            edge.arguments.iter_mut().for_each(|value| self.place(code, value));
        } else {
            terminator.edges_mut().into_iter().for_each(|edge| self.place_on_edge(code, edge));
        }
        code.terminate(terminator);
    }

    fn movable(&self, value: ValueId) -> Option<&Inst> {
        self.definitions.inst(self.old, value).filter(|inst| is_movable(&inst.op))
    }

    fn place(&mut self, code: &mut FunctionBuilder, value: &mut ValueId) {
        if let Some(&copy) = self.placed.get(value) {
            *value = copy;
        } else if let Some(mut inst) = self.movable(*value).cloned() {
            let copy = code.function.add_value_like(*value);
            (inst.results[0], inst.origin) = (copy, code.origin);
            self.emit(code, inst);
            self.placed.insert(std::mem::replace(value, copy), copy);
        }
    }

    /// A conversion for one edge of a branch gets a block on that edge.
    fn place_on_edge(&mut self, code: &mut FunctionBuilder, edge: &mut Edge) {
        let is_conversion = |&value: &ValueId| self.movable(value).is_some_and(|inst| !inst.operands.is_empty());
        if !edge.arguments.iter().any(is_conversion) {
            return edge.arguments.iter_mut().for_each(|value| self.place(code, value));
        }
        let (source, placed) = (code.current(), std::mem::take(&mut self.placed));
        let between = if self.old.blocks[edge.block].is_cold { code.cold_block(&[]) } else { code.block(&[]) };
        let mut onward = std::mem::replace(edge, between.into());
        code.switch_to(between);
        onward.arguments.iter_mut().for_each(|value| self.place(code, value));
        code.terminate(Terminator::Jump(onward));
        code.switch_to(source);
        self.placed = placed;
    }

    fn emit(&mut self, code: &mut FunctionBuilder, mut inst: Inst) {
        if inst.op == Op::IsSmall
            && let Some(Inst { op: Op::IntFromWord, operands, .. }) = self.movable(inst.operands[0])
        {
            let mut word = operands[0];
            self.place(code, &mut word);
            let operands = [code.word(0), code.binary_with(BinaryOp::Add, word, -SMALL_MIN)];
            return code.define(Op::Compare(Condition::Le), &operands, &inst.results);
        }
        inst.operands.iter_mut().for_each(|value| self.place(code, value));
        let is_warm = !code.function.blocks[code.current()].is_cold;
        let (is_small, quick) = match inst.op {
            Op::Primitive { primitive: Primitive::MachineWrap, .. } if is_warm => {
                (code.value(Op::IsSmall, &inst.operands, Type::Bool), Op::Untag)
            }
            Op::Primitive { primitive: Primitive::MachineToInt, .. } if is_warm => {
                (code.compare_with(Condition::UnsignedLe, inst.operands[0], SMALL_MAX), Op::Tag)
            }
            _ => return code.push(inst),
        };
        let (small, large, done) = (code.block(&[]), code.cold_block(&[]), code.block(&[]));
        code.function.blocks[done].parameters = inst.results.to_vec();
        code.branch(is_small, small, large);
        for (block, op) in [(small, quick), (large, inst.op)] {
            code.switch_to(block);
            let result = code.value(op, &inst.operands, code.ty(inst.results[0]));
            code.jump(done, &[result]);
        }
        code.switch_to(done);
    }
}
