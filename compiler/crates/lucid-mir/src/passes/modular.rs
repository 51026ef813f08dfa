//! Computes `a * b % m` and `(a * b + c) % m` on small ints without making the product, which for a modulus past
//! `2**32` would be a big integer nearly every time. Rolling hashes, random generators and `pow` all have that step.

use crate::analysis::{Cfg, Definitions};
use crate::builder::FunctionBuilder;
use crate::ir::*;
use cranelift_entity::SecondaryMap;
use num_traits::ToPrimitive;

pub(crate) fn run(function: &mut Function) -> bool {
    if !function.blocks.values().flat_map(|block| &block.insts).any(|inst| inst.op == Op::Int(IntOp::Mod)) {
        return false;
    }
    let (old, cfg) = (function.clone(), Cfg::new(function));
    let mut finder = Finder { old: &old, definitions: Definitions::new(&old, &cfg), uses: SecondaryMap::new() };
    cfg.order().iter().for_each(|&block| old.blocks[block].for_each_operand(|value| finder.uses[value] += 1));
    let mut changed = false;
    FunctionBuilder::edit(function, |code| {
        for &id in cfg.order().iter().filter(|&&block| !old.blocks[block].is_cold) {
            code.switch_to(id);
            code.function.blocks[id].insts.clear();
            for inst in &old.blocks[id].insts {
                code.origin = inst.origin;
                match finder.terms(inst) {
                    Some((factors, addend)) => {
                        fuse(code, inst, factors, addend);
                        changed = true;
                    }
                    None => code.push(inst.clone()),
                }
            }
            code.terminate(old.blocks[id].terminator.clone());
        }
    });
    changed
}

struct Finder<'a> {
    old: &'a Function,
    definitions: Definitions,
    uses: SecondaryMap<ValueId, u32>,
}

impl Finder<'_> {
    /// The factors and the addend of a remainder's dividend.
    fn terms(&self, inst: &Inst) -> Option<([ValueId; 2], Option<ValueId>)> {
        let (Op::Int(IntOp::Mod), &[dividend, modulus]) = (&inst.op, &inst.operands[..]) else { return None };
        let (factors, addend) = match self.operands_of(dividend, IntOp::Add) {
            Some([a, b]) => [(a, b), (b, a)]
                .into_iter()
                .find_map(|(product, addend)| Some((self.operands_of(product, IntOp::Mul)?, Some(addend))))?,
            None => (self.operands_of(dividend, IntOp::Mul)?, None),
        };
        let is_large = |value| match self.definitions.constant(self.old, value) {
            Some(Constant::Int(int)) => !matches!(int.to_i64(), Some(SMALL_MIN..=SMALL_MAX)),
            _ => false,
        };
        (!factors.into_iter().chain(addend).chain([modulus]).any(is_large)).then_some((factors, addend))
    }

    /// A value that something else uses too must be made anyway.
    fn operands_of(&self, value: ValueId, op: IntOp) -> Option<[ValueId; 2]> {
        let inst =
            self.definitions.inst(self.old, value).filter(|inst| inst.op == Op::Int(op) && self.uses[value] == 1)?;
        Some([inst.operands[0], inst.operands[1]])
    }
}

fn fuse(code: &mut FunctionBuilder, remainder: &Inst, [a, b]: [ValueId; 2], addend: Option<ValueId>) {
    let (c, modulus) = (addend.unwrap_or_else(|| code.int(0)), remainder.operands[1]);
    let (general, done) = (code.cold_block(&[]), code.block(&[]));
    code.function.blocks[done].parameters = remainder.results.to_vec();
    let words = [a, b, c, modulus].map(|int| {
        let is_small = code.value(Op::IsSmall, &[int], Type::Bool);
        code.exit_unless(is_small, general);
        code.value(Op::Untag, &[int], Type::Word)
    });
    let is_positive = code.compare_with(Condition::Gt, words[3], 0);
    code.exit_unless(is_positive, general);
    let word = code.value(Op::ProductModulo, &words, Type::Word);
    let int = code.value(Op::Tag, &[word], Type::Int);
    code.jump(done, &[int]);

    code.switch_to(general);
    let steps = [(IntOp::Mul, b), (IntOp::Add, c), (IntOp::Mod, modulus)];
    let int = steps.into_iter().fold(a, |left, (op, right)| code.value(Op::Int(op), &[left, right], Type::Int));
    code.jump(done, &[int]);
    code.switch_to(done);
}
