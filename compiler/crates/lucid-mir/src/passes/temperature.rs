//! Keeps the marks of cold blocks true as branches fold and functions are inlined.
//!
//! Once `a[-1]` is known to count from the end, its slow path is the only path, and must warm up. Once a function that
//! always raises is called, the code that leads only to the call is as rare as an error.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::EntitySet;

pub(crate) fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    let promising = find_promising(function, &cfg);
    let blocks = &mut function.blocks;
    let mut warm = EntitySet::new();
    let mut pending = vec![function.entry];
    while let Some(block) = pending.pop() {
        if !warm.insert(block) {
            continue;
        }
        let mut successors = match blocks[block].terminator {
            Terminator::Invoke { normal, .. } => smallvec::smallvec![normal],
            ref other => other.successors(),
        };
        successors.retain(|next| promising.contains(*next));
        if successors.iter().any(|&next| !blocks[next].is_cold) {
            successors.retain(|next| !blocks[*next].is_cold);
        }
        pending.extend(successors);
    }
    cfg.order().iter().for_each(|&block| blocks[block].is_cold = !warm.contains(block));
}

/// The blocks that can reach a return or a loop without an exception.
fn find_promising(function: &Function, cfg: &Cfg) -> EntitySet<BlockId> {
    let is_goal = |&&block: &&BlockId| {
        let is_warm_loop = cfg.is_cycle_head(block) && !function.blocks[block].is_cold;
        is_warm_loop || matches!(function.blocks[block].terminator, Terminator::Return(_))
    };
    let mut pending: Vec<BlockId> = cfg.order().iter().filter(is_goal).copied().collect();
    let mut promising = EntitySet::new();
    while let Some(block) = pending.pop() {
        if promising.insert(block) {
            let is_normal = |&&from: &&BlockId| !matches!(function.blocks[from].terminator, Terminator::Invoke { error, .. } if error == block);
            pending.extend(cfg.predecessors(block).iter().filter(is_normal));
        }
    }
    promising
}
