//! Chooses the parts of a function to copy.

use crate::analysis::Cfg;
use crate::ir::*;
use crate::rewrite::split_block;
use cranelift_entity::SecondaryMap;

/// Warm blocks, of which none has a cold one between it and the function's entry.
pub(super) struct Region {
    /// In reverse postorder.
    pub(super) blocks: Vec<BlockId>,
    /// Those that warm code outside leads to. Only a state machine has more than one.
    pub(super) entries: Vec<BlockId>,
}

/// All the function's warm blocks, after its constants.
pub(super) fn whole(function: &mut Function) -> Region {
    let insts = &function.blocks[function.entry].insts;
    let constants = insts.iter().take_while(|inst| matches!(inst.op, Op::Constant(_))).count();
    let start = split_block(function, function.entry, constants);
    Region { blocks: Cfg::of_warm_blocks(function).order()[1..].to_vec(), entries: vec![start] }
}

/// Each outermost loop, or more exactly each strongly connected set of warm blocks.
pub(super) fn cycles(function: &Function) -> Vec<Region> {
    let cfg = Cfg::of_warm_blocks(function);
    // The second walk of Kosaraju's method: from the first block of a set, only that set is left to reach backwards.
    let mut regions = Vec::new();
    let mut region_of: SecondaryMap<BlockId, Option<BlockId>> = SecondaryMap::new();
    for &first in cfg.order() {
        let (mut pending, mut blocks) = (vec![first], Vec::new());
        while let Some(block) = pending.pop() {
            if region_of[block].is_none() {
                region_of[block] = Some(first);
                blocks.push(block);
                pending.extend(cfg.predecessors(block));
            }
        }
        if blocks.len() > 1 || blocks.len() == 1 && cfg.predecessors(first).contains(&first) {
            blocks.sort_by_key(|&block| cfg.position(block));
            let is_entry =
                |&block: &BlockId| cfg.predecessors(block).iter().any(|&from| region_of[from] != Some(first));
            regions.push(Region { entries: blocks.iter().copied().filter(is_entry).collect(), blocks });
        }
    }
    regions
}
