//! Carries the intervals of ints through fields, elements, module variables, parameters and results.
//!
//! Each of those is a *holder*, whose interval covers all that the whole program puts in it. One whose interval fits a
//! word holds a raw word from then on, and an element takes no more bytes than it needs. So it has no tag to test and
//! no count, and a 64-bit hash passes through a field or a call without becoming a big integer. Where the interval is
//! larger, what is known of it is still said at each load.
//!
//! The pass only converts at the boundaries. The ranges pass does the rest.

mod convert;
mod solve;

use crate::analysis::{loads, stores};
use crate::ir::*;

pub(crate) fn run(module: &mut Module) {
    let intervals = solve::intervals(module);
    convert::run(module, &intervals);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Slot(SlotId),
    Parameter(FunctionId, usize),
    Result(FunctionId, usize),
}

/// Holders, each with the position of its value among some operands or results.
type Links = smallvec::SmallVec<[(Holder, usize); 4]>;

fn parameters(function: FunctionId, count: usize) -> Links {
    (0..count).map(|position| (Holder::Parameter(function, position), position)).collect()
}

fn results(function: FunctionId, count: usize) -> Links {
    (0..count).map(|position| (Holder::Result(function, position), position)).collect()
}

/// Where an instruction's operands go.
fn filled_by(module: &Module, inst: &Inst) -> Links {
    match inst.op {
        Op::Call(callee) => parameters(callee, inst.operands.len()),
        _ => stores(module, inst).map(|(slot, position)| (Holder::Slot(slot), position)).collect(),
    }
}

/// Where its results come from.
fn read_by(module: &Module, inst: &Inst) -> Links {
    match inst.op {
        Op::Call(callee) => results(callee, inst.results.len()),
        _ => loads(module, &inst.op).iter().map(|&slot| Holder::Slot(slot)).zip(0..).collect(),
    }
}

/// Where the operands of a terminator in this function go.
fn filled_on_leaving(function: FunctionId, terminator: &Terminator) -> Links {
    match terminator {
        Terminator::Return(values) => results(function, values.len()),
        Terminator::Invoke { function: callee, arguments, .. } => parameters(*callee, arguments.len()),
        _ => Links::new(),
    }
}

/// The blocks whose parameters come from other functions, and where each comes from.
fn read_on_entering(id: FunctionId, function: &Function, reachable: &[BlockId]) -> Vec<(BlockId, Links)> {
    let landings = reachable.iter().filter_map(|&block| match function.blocks[block].terminator {
        Terminator::Invoke { function: callee, normal, .. } => {
            Some((normal, results(callee, function.blocks[normal].parameters.len())))
        }
        _ => None,
    });
    landings.chain([(function.entry, parameters(id, function.parameters().len()))]).collect()
}
