//! Finds the blocks that are as rare as the cold ones around them, such as those that build an exception's message.

use crate::analysis::Cfg;
use crate::ir::{Function, Terminator};

/// A block is cold if it only leads to cold blocks, or only follows them. Each sweep meets a back edge before the block
/// at its far end has changed, so a loop stays warm, even one that only an exception can end.
pub(super) fn spread(function: &mut Function) {
    let cfg = Cfg::new(function);
    let blocks = &mut function.blocks;
    for &block in &cfg.order()[1..] {
        blocks[block].is_cold |= cfg.predecessors(block).iter().all(|&source| blocks[source].is_cold);
    }
    // What runs on every call of a function that never returns is not rare.
    let mut is_certain = vec![false; cfg.order().len()];
    is_certain[0] = true;
    for (position, &block) in cfg.order().iter().enumerate() {
        match blocks[block].terminator {
            Terminator::Invoke { normal, .. } => is_certain[cfg.position(normal)] |= is_certain[position],
            Terminator::Jump(ref edge) => is_certain[cfg.position(edge.block)] |= is_certain[position],
            _ => {}
        }
    }
    for (&block, is_certain) in cfg.order().iter().zip(is_certain).rev() {
        let terminator = &blocks[block].terminator;
        let is_doomed = terminator.successors().iter().all(|&next| blocks[next].is_cold);
        if is_doomed && !is_certain && !matches!(terminator, Terminator::Return(_)) {
            blocks[block].is_cold = true;
        }
    }
}
