//! Removes the instructions and block parameters on which no effect, branch or result depends.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::{EntitySet, SecondaryMap};

pub(super) fn remove(function: &mut Function, cfg: &Cfg) {
    let needed = find_needed(function, cfg);
    for &id in cfg.order() {
        let mut terminator = function.blocks[id].take_terminator();
        for edge in terminator.edges_mut() {
            let mut parameters = function.blocks[edge.block].parameters.iter();
            edge.arguments.retain(|_| parameters.next().is_some_and(|&parameter| needed.contains(parameter)));
        }
        function.blocks[id].terminator = terminator;
    }
    for &id in cfg.order() {
        let block = &mut function.blocks[id];
        block.parameters.retain(|&parameter| needed.contains(parameter));
        block
            .insts
            .retain(|inst| inst.results.iter().any(|&result| needed.contains(result)) || !inst.op.is_removable());
    }
}

fn find_needed(function: &Function, cfg: &Cfg) -> EntitySet<ValueId> {
    let mut sources: SecondaryMap<ValueId, Values> = SecondaryMap::with_capacity(function.values.len());
    let mut pending = function.parameters().to_vec();
    for block in cfg.order().iter().map(|&block| &function.blocks[block]) {
        for inst in &block.insts {
            if inst.op.is_removable() {
                inst.results.iter().for_each(|&result| sources[result].extend_from_slice(&inst.operands));
            } else {
                pending.extend(&inst.operands);
            }
        }
        pending.extend(block.terminator.own_operands());
        if let Terminator::Invoke { normal, error, .. } = block.terminator {
            pending.extend([normal, error].into_iter().flat_map(|block| &function.blocks[block].parameters));
        }
        for edge in block.terminator.edges() {
            let parameters = &function.blocks[edge.block].parameters;
            parameters
                .iter()
                .zip(&edge.arguments)
                .for_each(|(&parameter, &argument)| sources[parameter].push(argument));
        }
    }
    let mut needed = EntitySet::with_capacity(function.values.len());
    while let Some(value) = pending.pop() {
        if needed.insert(value) {
            pending.extend(&sources[value]);
        }
    }
    needed
}
