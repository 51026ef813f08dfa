//! Splitting and copying blocks.

use crate::analysis::{Cfg, LoopId, Loops};
use crate::ir::*;
use rustc_hash::FxHashMap;

/// Moves the instructions from `index` on, and the terminator, to a new block, to which the old one jumps.
pub(crate) fn split_block(function: &mut Function, block: BlockId, index: usize) -> BlockId {
    let head = &mut function.blocks[block];
    let (insts, terminator, is_cold) = (head.insts.split_off(index), head.take_terminator(), head.is_cold);
    let tail = function.blocks.push(Block { parameters: Vec::new(), insts, terminator, is_cold });
    function.blocks[block].terminator = Terminator::Jump(tail.into());
    tail
}

/// Copies blocks, with the edges among them, and maps each to its copy. The copies define the same values again.
pub(crate) fn clone_blocks(function: &mut Function, blocks: &[BlockId]) -> FxHashMap<BlockId, BlockId> {
    let copies: FxHashMap<_, _> =
        blocks.iter().map(|&block| (block, function.blocks.push(function.blocks[block].clone()))).collect();
    for block in blocks {
        let mut terminator = function.blocks[copies[block]].take_terminator();
        let is_invoke = matches!(terminator, Terminator::Invoke { .. });
        for (index, successor) in terminator.successors_mut().into_iter().enumerate() {
            if let Some(&copy) = copies.get(successor) {
                *successor = copy;
            } else if is_invoke {
                // Two invokes may not share a successor.
                *function.blocks[*block].terminator.successors_mut()[index] = add_forwarder(function, *successor);
                *successor = add_forwarder(function, *successor);
            }
        }
        function.blocks[copies[block]].terminator = terminator;
    }
    copies
}

/// A new block through which every edge from outside the loop goes, and which ends in a jump to the header.
/// `cfg` must still list those edges.
pub(crate) fn make_preheader(function: &mut Function, cfg: &Cfg, loops: &Loops, id: LoopId) -> BlockId {
    let header = loops.all[id].header;
    let preheader = add_forwarder(function, header);
    for &outside in cfg.predecessors(header).iter().filter(|&&block| !loops.contains(id, block)) {
        for edge in function.blocks[outside].terminator.edges_mut().into_iter().filter(|edge| edge.block == header) {
            edge.block = preheader;
        }
    }
    preheader
}

/// A new block that passes its parameters on to the target.
fn add_forwarder(function: &mut Function, target: BlockId) -> BlockId {
    let Block { parameters, is_cold, .. } = &function.blocks[target];
    let (parameters, is_cold) = (parameters.clone(), *is_cold);
    let parameters: Vec<_> = parameters.into_iter().map(|value| function.add_value_like(value)).collect();
    let terminator = Terminator::Jump(Edge::new(target, &parameters));
    function.blocks.push(Block { parameters, insts: Vec::new(), terminator, is_cold })
}
