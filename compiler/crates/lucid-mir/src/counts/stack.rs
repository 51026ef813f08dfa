//! Puts a check of the stack on every cycle of calls.

use crate::analysis::{CallGraph, Cfg, Dominators, Loops};
use crate::ir::{Function, FunctionId, Inst, Module, Op};
use cranelift_entity::SecondaryMap;

pub(super) fn insert_checks(module: &mut Module, calls: &CallGraph) {
    let mut positions: SecondaryMap<FunctionId, usize> = SecondaryMap::new();
    calls.components().iter().flatten().enumerate().for_each(|(position, &id)| positions[id] = position);
    for (id, function) in &mut module.functions {
        // Callees mostly come before their callers in that order, and every cycle has a call that does not.
        let closes_cycle = |callee: FunctionId| positions[callee] >= positions[id];
        if calls.callees(id).iter().copied().any(closes_cycle) {
            check_before(function, closes_cycle);
        }
    }
}

/// The check goes as late as it can outside loops, so that the base case of a recursion does without it.
fn check_before(function: &mut Function, closes_cycle: impl Fn(FunctionId) -> bool) {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let loops = Loops::new(&cfg, &dominators);
    let mut callers = cfg.order().to_vec();
    callers.retain(|&block| function.blocks[block].callees().any(&closes_cycle));
    let mut above = std::iter::successors(callers.first().copied(), |&block| dominators.parent(block));
    let block = above
        .find(|&block| loops.depth(block) == 0 && callers.iter().all(|&caller| dominators.dominates(block, caller)))
        .unwrap_or(function.entry);
    function.blocks[block].insts.insert(0, Inst::new(Op::CheckStack, &[], &[], None));
}
