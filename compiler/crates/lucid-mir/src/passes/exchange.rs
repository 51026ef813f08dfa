//! Finds `xs[i], xs[j] = xs[j], xs[i]`, the step of most sorts and heaps. The list holds the same elements afterwards,
//! so done as one operation it changes no count.

use crate::analysis::{Cfg, Place, Writes};
use crate::ir::*;

/// How many instructions before the stores the loads may be.
const FARTHEST_LOAD: usize = 64;

pub(crate) fn run(function: &mut Function, writes: &Writes) {
    let cfg = Cfg::new(function);
    for &block in cfg.order() {
        for second in (1..function.blocks[block].insts.len()).rev() {
            if let Some((first, exchange)) = exchange_ending_at(function, &cfg, writes, block, second) {
                let insts = &mut function.blocks[block].insts;
                insts[second] = exchange;
                insts.remove(first);
            }
        }
    }
}

/// The position of the store that makes a pair with this one, and what replaces the two.
fn exchange_ending_at(
    function: &Function,
    cfg: &Cfg,
    writes: &Writes,
    block: BlockId,
    position: usize,
) -> Option<(usize, Inst)> {
    let insts = &function.blocks[block].insts;
    let second = insts.get(position)?;
    let (&Op::SetElement(slot), &[list, buffer, j, for_j]) = (&second.op, &second.operands[..]) else { return None };
    // An element of several slots has a store for each.
    let is_apart =
        |inst: &Inst| matches!(inst.op, Op::SetElement(other) | Op::ExchangeElements(other) if other != slot);
    let first = insts[..position].iter().rposition(|inst| !is_apart(inst))?;
    let &[first_list, _, i, for_i] = &insts[first].operands[..] else { return None };
    if insts[first].op != second.op || first_list != list || !function.ty(for_j).is_counted() {
        return None;
    }
    let only_way_in = |&block: &BlockId| match *cfg.predecessors(block) {
        [above] if !matches!(function.blocks[above].terminator, Terminator::Invoke { .. }) => Some(above),
        _ => None,
    };
    let above = std::iter::successors(only_way_in(&block), only_way_in).take(FARTHEST_LOAD);
    let earlier = insts[..first].iter().rev().chain(above.flat_map(|block| function.blocks[block].insts.iter().rev()));
    let undisturbed =
        earlier.take(FARTHEST_LOAD).take_while(|inst| !writes.of_op(&inst.op).contains(Place::Slot(slot)));
    let loads = undisturbed.filter(|inst| inst.op == Op::GetElement(slot) && inst.operands[0] == list);
    let loaded: Vec<_> = loads.map(|inst| (inst.operands[2], inst.results[0])).collect();
    (loaded.contains(&(j, for_i)) && loaded.contains(&(i, for_j)))
        .then(|| (first, Inst::new(Op::ExchangeElements(slot), &[list, buffer, i, j], &[], second.origin)))
}
