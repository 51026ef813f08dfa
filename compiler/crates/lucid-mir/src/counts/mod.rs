//! Makes reference counts explicit.
//!
//! A counted value is *owned*, and then holds one count from its definition until something consumes it or it is
//! released after its last use; or it is *borrowed*, and costs nothing unless it is consumed. Parameters and constants
//! are borrowed. So is a value loaded from memory, if nothing can overwrite its source while it is live, and a block
//! parameter that only receives borrowed values.
//!
//! Nothing here needs the flow to be reducible.

mod borrowing;
mod convention;
mod liveness;
mod placement;
mod stack;
mod verify;

use crate::analysis::{CallGraph, Cfg, Writes};
use crate::ir::{Edge, Function, Module, Op, Stage, Terminator, Type, ValueId};
use borrowing::Ownership;
use cranelift_entity::SecondaryMap;

pub fn insert(module: &mut Module) {
    assert_eq!(module.stage, Stage::Managed, "counts are inserted once");
    let calls = CallGraph::new(module);
    let writes = Writes::new(module, &calls);
    for function in module.functions.values_mut() {
        let ownership = count(function, &writes);
        if cfg!(debug_assertions)
            && let Err(imbalance) = verify::verify(function, &ownership)
        {
            panic!("wrong counts: {imbalance}\n{function}");
        }
    }
    stack::insert_checks(module, &calls);
    module.stage = Stage::Counted;
}

fn count(function: &mut Function, writes: &Writes) -> Ownership {
    drop_narrowing(function);
    share_unwinding(function);
    let cfg = Cfg::new(function);
    let mut ownership = Ownership::infer(function, &cfg, writes);
    placement::place(function, &cfg, &mut ownership);
    ownership
}

/// Code no longer moves, so a value about which more is known can be the value itself.
fn drop_narrowing(function: &mut Function) {
    let mut originals: SecondaryMap<ValueId, Option<ValueId>> = SecondaryMap::new();
    for &id in Cfg::new(function).order() {
        let block = &mut function.blocks[id];
        for inst in block.insts.extract_if(.., |inst| matches!(inst.op, Op::Narrow | Op::Within { .. })) {
            originals[inst.results[0]] = Some(originals[inst.operands[0]].unwrap_or(inst.operands[0]));
        }
        block.for_each_operand_mut(|value| *value = originals[*value].unwrap_or(*value));
    }
}

/// With one way out for exceptions, the paths to it can share their releases.
fn share_unwinding(function: &mut Function) {
    let mut exit = None;
    for &id in Cfg::new(function).order() {
        if let Terminator::Unwind(exception) = function.blocks[id].terminator {
            let exit = *exit.get_or_insert_with(|| function.add_block(&[Type::Ref], true));
            function.blocks[id].terminator = Terminator::Jump(Edge::new(exit, &[exception]));
            function.blocks[exit].terminator = Terminator::Unwind(function.blocks[exit].parameters[0]);
        }
    }
}
