//! Which functions give results that depend on their arguments alone, so that an equal call need not be made twice.

use super::{CallGraph, Cfg};
use crate::ir::*;
use cranelift_entity::EntitySet;

/// The functions that neither touch memory nor make objects nor unwind. One may still loop for ever, so a call of it can
/// give way to an earlier one, which has returned, but can never be dropped or moved.
pub fn pure_functions(module: &Module, calls: &CallGraph) -> EntitySet<FunctionId> {
    let mut pure = EntitySet::new();
    for component in calls.components() {
        let is_pure_block = |block: &Block| {
            let is_pure_op = |op: &Op| match *op {
                Op::Call(callee) => pure.contains(callee) || calls.in_one_component(callee, component[0]),
                _ => op.effect() <= Effect::Pure,
            };
            !matches!(block.terminator, Terminator::Invoke { .. } | Terminator::Unwind(_))
                && block.insts.iter().all(|inst| is_pure_op(&inst.op))
        };
        let is_pure =
            |function: &Function| Cfg::new(function).order().iter().all(|&id| is_pure_block(&function.blocks[id]));
        if component.iter().all(|&id| is_pure(&module.functions[id])) {
            pure.extend(component.iter().copied());
        }
    }
    pure
}
