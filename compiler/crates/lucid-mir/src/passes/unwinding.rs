//! Removes the ways out of a call that its callee never takes.
//!
//! Lowering gives an error edge to every call of a function with a check in it. Once the checks are folded away, the
//! edge and its handler can go, and the caller may in turn be unable to unwind. Likewise nothing follows a call of a
//! function that never returns.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::{EntitySet, SecondaryMap};

/// How a function can be left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Exits {
    returns: bool,
    unwinds: bool,
}

impl Default for Exits {
    fn default() -> Self {
        Exits { returns: true, unwinds: true }
    }
}

/// Finds the exits of functions that call each other, given those of all their other callees. It starts from none, so
/// that recursion alone is no reason to unwind.
pub(crate) fn find_exits(module: &Module, component: &[FunctionId], exits: &mut SecondaryMap<FunctionId, Exits>) {
    component.iter().for_each(|&id| exits[id] = Exits { returns: false, unwinds: false });
    loop {
        let mut changed = false;
        for &id in component {
            let found = exits_of(&module.functions[id], exits);
            changed |= std::mem::replace(&mut exits[id], found) != found;
        }
        if !changed {
            return;
        }
    }
}

fn exits_of(function: &Function, exits: &SecondaryMap<FunctionId, Exits>) -> Exits {
    let mut found = Exits { returns: false, unwinds: false };
    let (mut pending, mut seen) = (vec![function.entry], EntitySet::new());
    while let Some(block) = pending.pop() {
        match &function.blocks[block].terminator {
            _ if !seen.insert(block) => {}
            Terminator::Return(_) => found.returns = true,
            Terminator::Unwind(_) => found.unwinds = true,
            &Terminator::Invoke { function, normal, error, .. } => {
                pending.extend(exits[function].returns.then_some(normal));
                pending.extend(exits[function].unwinds.then_some(error));
            }
            other => pending.extend(other.successors()),
        }
    }
    found
}

pub(crate) fn run(function: &mut Function, exits: &SecondaryMap<FunctionId, Exits>) -> bool {
    let mut changed = false;
    for &block in Cfg::new(function).order() {
        let Terminator::Invoke { function: callee, ref arguments, normal, origin, .. } =
            function.blocks[block].terminator
        else {
            continue;
        };
        if !exits[callee].unwinds {
            let arguments = arguments.clone();
            let results = std::mem::take(&mut function.blocks[normal].parameters);
            function.blocks[block].insts.push(Inst::new(Op::Call(callee), &arguments, &results, origin));
            function.blocks[block].terminator = Terminator::Jump(normal.into());
            changed = true;
        }
        if !exits[callee].returns {
            let after = &mut function.blocks[normal];
            after.insts.clear();
            after.is_cold = true;
            changed |= !matches!(after.take_terminator(), Terminator::Unreachable);
        }
    }
    changed
}
