//! Which blocks may run often, and so earn fast paths.

use crate::analysis::{CallGraph, Cfg};
use crate::ir::{BlockId, Function, FunctionId, Module, Op};
use cranelift_entity::{EntitySet, SecondaryMap};

pub(super) type HotBlocks = SecondaryMap<FunctionId, EntitySet<BlockId>>;

pub(super) fn all_blocks(module: &Module) -> HotBlocks {
    let mut blocks = HotBlocks::new();
    module.functions.iter().for_each(|(id, function)| blocks[id].extend(function.blocks.keys()));
    blocks
}

/// A block is hot if it is not cold, and lies on a cycle or in a function that is recursive or called from a hot block.
pub(super) fn hot_blocks(module: &Module) -> HotBlocks {
    let calls = CallGraph::new(module);
    let mut called_often = EntitySet::new();
    let mut hot_blocks = HotBlocks::new();
    for &id in calls.components().iter().rev().flatten() {
        let function = &module.functions[id];
        let cfg = Cfg::new(function);
        let runs_often = calls.is_recursive(id) || called_often.contains(id) || serves_python(function);
        for block in if runs_often { cfg.order().to_vec() } else { blocks_on_cycles(function, &cfg) } {
            if !function.blocks[block].is_cold {
                hot_blocks[id].insert(block);
                called_often.extend(function.blocks[block].callees());
            }
        }
    }
    hot_blocks
}

/// Python may call it from a loop of its own.
fn serves_python(function: &Function) -> bool {
    let mut insts = function.blocks.values().flat_map(|block| &block.insts);
    insts.any(|inst| matches!(inst.op, Op::Primitive { primitive, .. } if primitive.is_for_extensions()))
}

/// Walking backwards from each block in reverse postorder finds the strongly connected components, irreducible or not.
fn blocks_on_cycles(function: &Function, cfg: &Cfg) -> Vec<BlockId> {
    let mut seen = EntitySet::with_capacity(function.blocks.len());
    let mut blocks = Vec::new();
    for &head in cfg.order() {
        if cfg.is_cycle_head(head) && !seen.contains(head) {
            let mut pending = vec![head];
            while let Some(block) = pending.pop() {
                if seen.insert(block) {
                    blocks.push(block);
                    pending.extend(cfg.predecessors(block));
                }
            }
        }
        seen.insert(head);
    }
    blocks
}
