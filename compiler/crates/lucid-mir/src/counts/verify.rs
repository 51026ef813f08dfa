//! Checks the counts of a function by following them along every edge.
//!
//! - Whatever consumes or releases a value finds a count on it.
//! - Whatever uses a value finds a count on each of its lenders.
//! - All edges into a block bring the same counts.
//! - No count is left when the function returns or unwinds.

use super::borrowing::Ownership;
use super::convention::{Source, source, split_operands};
use crate::analysis::Cfg;
use crate::ir::{BlockId, Function, Inst, Op, Terminator, ValueId};
use cranelift_entity::SecondaryMap;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Imbalance {
    NoCountToTake(BlockId, ValueId),
    UseWithoutCount(BlockId, ValueId),
    EdgesDisagree(BlockId),
    Leak(BlockId, ValueId),
}

impl Display for Imbalance {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Imbalance::NoCountToTake(block, value) => write!(out, "{block} takes a count that {value} does not have"),
            Imbalance::UseWithoutCount(block, value) => write!(out, "{block} needs {value} after its last count"),
            Imbalance::EdgesDisagree(block) => write!(out, "the edges into {block} bring different counts"),
            Imbalance::Leak(block, value) => write!(out, "{block} leaves a count on {value}"),
        }
    }
}

pub(super) fn verify(function: &Function, ownership: &Ownership) -> Result<(), Imbalance> {
    let mut arrivals: SecondaryMap<BlockId, Option<BTreeMap<ValueId, u32>>> = SecondaryMap::new();
    for &id in Cfg::new(function).order() {
        let block = &function.blocks[id];
        let mut counts = Counts { ownership, block: id, held: arrivals[id].clone().unwrap_or_default() };
        block.parameters.iter().filter(|&&it| ownership.is_owned(it)).for_each(|&it| counts.add(it));
        block.insts.iter().try_for_each(|inst| counts.inst(inst))?;
        if let Terminator::Return(_) | Terminator::Unwind(_) = block.terminator {
            counts.take(block.terminator.own_operands())?;
            counts.held.keys().try_for_each(|&value| Err(Imbalance::Leak(id, value)))?;
        } else {
            counts.look_at(block.terminator.own_operands())?;
        }
        let edges = block.terminator.edges();
        for (position, target) in block.terminator.successors().into_iter().enumerate() {
            let mut counts = counts.clone();
            let arguments = edges.get(position).into_iter().flat_map(|edge| &edge.arguments);
            for (&argument, &parameter) in arguments.zip(&function.blocks[target].parameters) {
                if ownership.is_owned(parameter) {
                    counts.take(&[argument])?;
                }
            }
            if *arrivals[target].get_or_insert_with(|| counts.held.clone()) != counts.held {
                return Err(Imbalance::EdgesDisagree(target));
            }
        }
    }
    Ok(())
}

#[derive(Clone)]
struct Counts<'a> {
    ownership: &'a Ownership,
    block: BlockId,
    /// Without zeros.
    held: BTreeMap<ValueId, u32>,
}

impl Counts<'_> {
    fn inst(&mut self, inst: &Inst) -> Result<(), Imbalance> {
        if inst.op == Op::Retain {
            self.add(inst.operands[0]);
        }
        let (looked_at, consumed) = split_operands(inst);
        self.take(consumed)?;
        self.look_at(looked_at)?;
        if let Source::Fresh = source(&inst.op) {
            let ownership = self.ownership;
            inst.results.iter().filter(|&&result| ownership.is_counted(result)).for_each(|&result| self.add(result));
        }
        Ok(())
    }

    fn add(&mut self, value: ValueId) {
        *self.held.entry(value).or_default() += 1;
    }

    fn take(&mut self, values: &[ValueId]) -> Result<(), Imbalance> {
        for &value in values.iter().filter(|&&value| self.ownership.is_counted(value)) {
            let count = self.held.remove(&value).ok_or(Imbalance::NoCountToTake(self.block, value))?;
            self.held.extend((count > 1).then_some((value, count - 1)));
        }
        Ok(())
    }

    fn look_at(&self, values: &[ValueId]) -> Result<(), Imbalance> {
        let mut lenders = values.iter().flat_map(|&value| self.ownership.lenders(value));
        lenders
            .find(|it| !self.held.contains_key(it))
            .map_or(Ok(()), |it| Err(Imbalance::UseWithoutCount(self.block, it)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{CallGraph, Writes};
    use cranelift_entity::EntityRef;

    const PROGRAM: &str = r#"
slot0 "Box.item": ref
shape0 "Box": object(slot0)
function f0 "f" -> (word) {
b0(v0: ref, v1: bool):
    v2: ref = new shape0 v0
    v3: ref = get slot0 v2
    branch v1, b1, b2
b1:
    jump b2
b2:
    v4: word = primitive.str_len v3
    return v4
}"#;

    fn verdict_after(damage: impl FnOnce(&mut [&mut Vec<Inst>])) -> Result<(), Imbalance> {
        let module = crate::text::parse(PROGRAM).unwrap();
        let mut function = module.functions[module.main].clone();
        let ownership = crate::counts::count(&mut function, &Writes::new(&module, &CallGraph::new(&module)));
        damage(&mut function.blocks.values_mut().map(|block| &mut block.insts).collect::<Vec<_>>());
        verify(&function, &ownership)
    }

    #[test]
    fn each_rule_can_be_broken() {
        let (block, value) = (BlockId::new, ValueId::new);
        assert_eq!(verdict_after(|_| ()), Ok(()));
        assert_eq!(verdict_after(|insts| _ = insts[0].remove(0)), Err(Imbalance::NoCountToTake(block(0), value(0))));
        assert_eq!(verdict_after(|insts| insts[2].reverse()), Err(Imbalance::UseWithoutCount(block(2), value(2))));
        assert_eq!(verdict_after(|insts| _ = insts[2].pop()), Err(Imbalance::Leak(block(2), value(2))));
        let retain_on_one_path = |insts: &mut [&mut Vec<Inst>]| *insts[1] = vec![insts[0][0].clone()];
        assert_eq!(verdict_after(retain_on_one_path), Err(Imbalance::EdgesDisagree(block(2))));
    }
}
