//! Clears away the joints that expansion leaves between operations, so that back ends get no dead or idle code.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::{EntitySet, SecondaryMap};

pub(super) fn tidy(function: &mut Function) {
    thread_branches(function);
    merge_blocks(function);
    drop_dead_values(function);
}

/// Where paths meet only to branch on the `Bool` that they bring, each path branches by itself.
fn thread_branches(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut uses: SecondaryMap<ValueId, u32> = SecondaryMap::new();
    let mut constants: SecondaryMap<ValueId, Option<bool>> = SecondaryMap::new();
    for block in cfg.order().iter().map(|&id| &function.blocks[id]) {
        block.for_each_operand(|value| uses[value] += 1);
        for inst in &block.insts {
            if let Op::Constant(Constant::Bool(value)) = inst.op {
                constants[inst.results[0]] = Some(value);
            }
        }
    }
    for &id in cfg.order().iter().rev() {
        let block = &function.blocks[id];
        let Terminator::Branch { condition, then, otherwise } = block.terminator.clone() else { continue };
        if block.parameters != [condition] || !block.insts.is_empty() || uses[condition] != 1 {
            continue;
        }
        for &source in cfg.predecessors(id) {
            let terminator = &mut function.blocks[source].terminator;
            for edge in terminator.edges_mut().into_iter().filter(|edge| edge.block == id) {
                if let Some(holds) = constants[edge.arguments[0]] {
                    *edge = if holds { then.clone() } else { otherwise.clone() };
                }
            }
            if let Terminator::Jump(edge) = terminator
                && edge.block == id
            {
                let (then, otherwise) = (then.clone(), otherwise.clone());
                *terminator = Terminator::Branch { condition: edge.arguments[0], then, otherwise };
            }
        }
    }
}

/// Joins each block to the one that alone jumps to it.
fn merge_blocks(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut replacements: SecondaryMap<ValueId, Option<ValueId>> = SecondaryMap::new();
    for &id in cfg.order() {
        while let Terminator::Jump(edge) = &function.blocks[id].terminator
            && cfg.predecessors(edge.block).len() == 1
        {
            let edge = edge.clone();
            let next = &mut function.blocks[edge.block];
            for (&parameter, argument) in next.parameters.iter().zip(edge.arguments) {
                replacements[parameter] = Some(replacements[argument].unwrap_or(argument));
            }
            let (insts, terminator) = (std::mem::take(&mut next.insts), next.take_terminator());
            function.blocks[id].insts.extend(insts);
            function.blocks[id].terminator = terminator;
        }
        function.blocks[id].for_each_operand_mut(|value| *value = replacements[*value].unwrap_or(*value));
    }
}

fn drop_dead_values(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut inputs: SecondaryMap<ValueId, Values> = SecondaryMap::new();
    let mut pending = function.parameters().to_vec();
    for block in cfg.order().iter().map(|&id| &function.blocks[id]) {
        for inst in &block.insts {
            if inst.op.is_removable() {
                inst.results.iter().for_each(|&result| inputs[result] = inst.operands.clone());
            } else {
                pending.extend(&inst.operands);
            }
        }
        pending.extend(block.terminator.own_operands());
        for edge in block.terminator.edges() {
            let parameters = &function.blocks[edge.block].parameters;
            parameters.iter().zip(&edge.arguments).for_each(|(&parameter, &argument)| inputs[parameter].push(argument));
        }
    }
    let mut live = EntitySet::with_capacity(function.values.len());
    while let Some(value) = pending.pop() {
        if live.insert(value) {
            pending.extend(&inputs[value]);
        }
    }
    for &id in cfg.order() {
        let mut terminator = function.blocks[id].take_terminator();
        for edge in terminator.edges_mut() {
            let mut is_live = function.blocks[edge.block].parameters.iter().map(|&parameter| live.contains(parameter));
            edge.arguments.retain(|_| is_live.next() == Some(true));
        }
        function.blocks[id].terminator = terminator;
    }
    for &id in cfg.order() {
        let block = &mut function.blocks[id];
        block.parameters.retain(|&parameter| live.contains(parameter));
        block.insts.retain(|inst| !inst.op.is_removable() || inst.results.iter().any(|&result| live.contains(result)));
    }
}
