//! Copies a callee's blocks into its caller.

use crate::ir::*;
use cranelift_entity::SecondaryMap;

/// A call, taken out of its block.
pub(super) struct Site {
    pub(super) block: BlockId,
    pub(super) arguments: Values,
    /// Its parameters take the results.
    pub(super) normal: BlockId,
    /// A plain call has none.
    pub(super) error: Option<BlockId>,
    pub(super) origin: Option<Origin>,
}

/// `first_way` replaces the terminator of the callee's entry, where the caller knows which way it goes. Only the blocks
/// that are then reachable are copied.
pub(super) fn splice(caller: &mut Function, site: &Site, callee: &Function, first_way: Option<&Edge>) {
    let is_cold = caller.blocks[site.block].is_cold;
    let mut values: SecondaryMap<ValueId, Option<ValueId>> = SecondaryMap::with_capacity(callee.values.len());
    let mut blocks: SecondaryMap<BlockId, Option<BlockId>> = SecondaryMap::with_capacity(callee.blocks.len());
    let entry = caller.add_block(&[], is_cold);
    caller.blocks[site.block].terminator = Terminator::Jump(Edge::new(entry, &site.arguments));
    let mut pending = vec![(callee.entry, entry)];
    while let Some((original, copy)) = pending.pop() {
        let mut block = callee.blocks[original].clone();
        if let Some(edge) = first_way.filter(|_| original == callee.entry) {
            block.terminator = Terminator::Jump(edge.clone());
        }
        block.is_cold |= is_cold;
        let mut rename = |value: &mut ValueId| {
            *value = *values[*value].get_or_insert_with(|| caller.values.push(callee.values[*value].clone()));
        };
        block.for_each_operand_mut(&mut rename);
        block.parameters.iter_mut().for_each(&mut rename);
        for inst in &mut block.insts {
            inst.results.iter_mut().for_each(&mut rename);
            inst.origin = inst.origin.or(site.origin);
        }
        for successor in block.terminator.successors_mut() {
            *successor = *blocks[*successor].get_or_insert_with(|| {
                let copy = caller.add_block(&[], false);
                pending.push((*successor, copy));
                copy
            });
        }
        block.terminator = match (block.take_terminator(), site.error) {
            (Terminator::Return(results), _) => Terminator::Jump(Edge::new(site.normal, &results)),
            (Terminator::Unwind(exception), Some(error)) => Terminator::Jump(Edge::new(error, &[exception])),
            (Terminator::Unwind(_), None) => Terminator::Unreachable,
            (other, _) => other,
        };
        caller.blocks[copy] = block;
    }
}
