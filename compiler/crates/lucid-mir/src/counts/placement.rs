//! Puts a `retain` before each use that takes a count which cannot be moved, and a `release` after each last use.
//!
//! Cold code is written for size. It keeps values that are dead on arrival, as long as every path brings them, and the
//! edges into a cold block share chains of releases. So many checks that can fail do not each repeat the clean-up.

use super::borrowing::Ownership;
use super::convention::{Source, source, split_operands};
use super::liveness::Liveness;
use crate::analysis::Cfg;
use crate::ir::{BlockId, Edge, Function, Inst, Op, Origin, Terminator, ValueId, Values};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The values that hold a count at some point.
type Held = BTreeSet<ValueId>;

pub(super) fn place(function: &mut Function, cfg: &Cfg, ownership: &mut Ownership) {
    let liveness = Liveness::new(function, cfg, |value| ownership.lenders(value));
    let mut ages = SecondaryMap::new();
    let definitions = cfg.order().iter().flat_map(|&block| function.blocks[block].definitions());
    definitions.zip(0..).for_each(|(value, age)| ages[value] = age);
    let mut placer = Placer {
        function,
        cfg,
        ownership,
        liveness,
        ages,
        crossings: SecondaryMap::new(),
        expected: SecondaryMap::new(),
        links: FxHashMap::default(),
    };
    cfg.order().iter().for_each(|&block| placer.block(block));
    cfg.order().iter().for_each(|&block| placer.edges(block));
}

struct Placer<'a> {
    function: &'a mut Function,
    cfg: &'a Cfg,
    ownership: &'a mut Ownership,
    liveness: Liveness,
    /// The order of definition.
    ages: SecondaryMap<ValueId, u32>,
    /// For each successor of each block, in order.
    crossings: SecondaryMap<BlockId, Vec<Crossing>>,
    /// What is held on entering a block, apart from its parameters.
    expected: SecondaryMap<BlockId, Option<Held>>,
    /// The block that releases a value and then goes on to another block, with the same arguments.
    links: FxHashMap<(ValueId, BlockId), BlockId>,
}

/// Passing the arguments of one edge.
#[derive(Clone)]
struct Crossing {
    retains: Values,
    left: Held,
}

impl Placer<'_> {
    fn block(&mut self, id: BlockId) {
        let mut held = self.expected[id].clone().unwrap_or_default();
        let block = &self.function.blocks[id];
        held.extend(block.parameters.iter().filter(|&&parameter| self.ownership.is_owned(parameter)));

        let mut outlasting = self.liveness.after(self.function, id);
        block.terminator.for_each_operand(|value| outlasting.extend(self.ownership.lenders(value)));
        let mut last_uses = FxHashMap::default();
        for (index, inst) in block.insts.iter().enumerate() {
            last_uses.extend(inst.operands.iter().flat_map(|&it| self.ownership.lenders(it)).map(|it| (it, index)));
        }
        let is_needed_from = |index: usize, value: ValueId| {
            outlasting.contains(&value) || last_uses.get(&value).is_some_and(|&last| last >= index)
        };

        let mut insts = Vec::new();
        if !block.is_cold {
            insts.extend(
                held.extract_if(.., |&value| !is_needed_from(0, value)).map(|it| change(Op::Release, it, None)),
            );
        }
        for (index, inst) in std::mem::take(&mut self.function.blocks[id].insts).into_iter().enumerate() {
            self.inst(inst, &mut held, |value| is_needed_from(index + 1, value), &mut insts);
        }
        if let leaving @ (Terminator::Return(_) | Terminator::Unwind(_)) = &self.function.blocks[id].terminator {
            let retains = self.consume(leaving.own_operands(), &mut held, |_| false);
            insts.extend(changes(&retains, &held));
        }
        self.function.blocks[id].insts = insts;
        self.cross(id, &held);
    }

    fn inst(&self, inst: Inst, held: &mut Held, is_needed_later: impl Fn(ValueId) -> bool, insts: &mut Vec<Inst>) {
        let (looked_at, consumed) = split_operands(&inst);
        let lenders =
            |values: &[ValueId]| -> Values { values.iter().flat_map(|&it| self.ownership.lenders(it)).collect() };
        let needed_throughout = lenders(looked_at);
        let retains = self.consume(consumed, held, |it| is_needed_later(it) || needed_throughout.contains(&it));
        insts.extend(retains.into_iter().map(|value| change(Op::Retain, value, inst.origin)));

        let owned: Values = inst.results.iter().copied().filter(|&result| self.ownership.is_owned(result)).collect();
        let mut touched = lenders(&inst.operands);
        touched.extend_from_slice(&owned);
        let (origin, is_loaded) = (inst.origin, matches!(source(&inst.op), Source::Memory(_)));
        insts.push(inst);
        if is_loaded {
            insts.extend(owned.iter().map(|&value| change(Op::Retain, value, origin)));
        }
        held.extend(owned);
        touched.retain(|value| !is_needed_later(*value) && held.remove(value));
        insts.extend(touched.into_iter().map(|value| change(Op::Release, value, origin)));
    }

    /// Finds a count for each value: its own, if it has one to spare. Gives those that need a new one.
    fn consume(&self, values: &[ValueId], held: &mut Held, is_still_needed: impl Fn(ValueId) -> bool) -> Values {
        let counted = values.iter().copied().filter(|&value| self.ownership.is_counted(value));
        counted.filter(|&value| is_still_needed(value) || !held.remove(&value)).collect()
    }

    /// Works out each edge of a block, and narrows what its target expects to what this edge can bring.
    fn cross(&mut self, id: BlockId, held: &Held) {
        let terminator = &self.function.blocks[id].terminator;
        let edges = terminator.edges();
        for (position, target) in terminator.successors().into_iter().enumerate() {
            let block = &self.function.blocks[target];
            let passed = edges.get(position).into_iter().flat_map(|edge| edge.arguments.iter().zip(&block.parameters));
            let given: Values = passed.filter(|&(_, &to)| self.ownership.is_owned(to)).map(|(&from, _)| from).collect();
            let mut left = held.clone();
            let retains = self.consume(&given, &mut left, |value| self.liveness.is_live_into(target, value));
            let takes_dead =
                self.cfg.predecessors(target).len() == 1 || block.is_cold && !self.cfg.is_cycle_head(target);
            let expected = self.expected[target].get_or_insert_with(|| left.clone());
            expected.retain(
                |&value| if takes_dead { left.contains(&value) } else { self.liveness.is_live_into(target, value) },
            );
            self.crossings[id].push(Crossing { retains, left });
        }
    }

    fn edges(&mut self, id: BlockId) {
        let mut terminator = self.function.blocks[id].take_terminator();
        let is_only_edge = matches!(terminator, Terminator::Jump(_));
        let crossings = std::mem::take(&mut self.crossings[id]);
        for (edge, Crossing { retains, left }) in terminator.edges_mut().into_iter().zip(crossings) {
            let expected = self.expected[edge.block].as_ref().expect("this edge has reached the block");
            let mut releases: Vec<_> = left.difference(expected).copied().collect();
            let is_target_cold = self.function.blocks[edge.block].is_cold;
            if is_target_cold {
                // The oldest values are those that most edges have in common, so they are released last.
                releases.sort_unstable_by_key(|&value| self.ages[value]);
                edge.block = releases.drain(..).fold(edge.block, |next, value| self.link(value, next));
            }
            let insts: Vec<_> = changes(&retains, &releases).collect();
            if is_only_edge {
                self.function.blocks[id].insts.extend(insts);
            } else if !insts.is_empty() {
                let between = self.function.add_block(&[], is_target_cold || self.function.blocks[id].is_cold);
                self.function.blocks[between].insts = insts;
                self.function.blocks[between].terminator = Terminator::Jump(std::mem::replace(edge, between.into()));
            }
        }
        self.function.blocks[id].terminator = terminator;
    }

    fn link(&mut self, value: ValueId, next: BlockId) -> BlockId {
        *self.links.entry((value, next)).or_insert_with(|| {
            let link = self.function.add_block(&[], true);
            let passed = self.function.blocks[next].parameters.clone();
            let parameters: Vec<_> = passed.iter().map(|&passed| self.function.add_value_like(passed)).collect();
            passed
                .iter()
                .zip(&parameters)
                .for_each(|(&passed, &parameter)| self.ownership.add_relay(parameter, passed));
            let block = &mut self.function.blocks[link];
            block.insts.push(change(Op::Release, value, None));
            block.terminator = Terminator::Jump(Edge::new(next, &parameters));
            block.parameters = parameters;
            link
        })
    }
}

fn change(op: Op, value: ValueId, origin: Option<Origin>) -> Inst {
    Inst::new(op, &[value], &[], origin)
}

/// The retains come first, since a release may free what one of them is borrowed from.
fn changes<'a>(retains: &'a [ValueId], releases: impl IntoIterator<Item = &'a ValueId>) -> impl Iterator<Item = Inst> {
    let retains = retains.iter().map(|&value| change(Op::Retain, value, None));
    retains.chain(releases.into_iter().map(|&value| change(Op::Release, value, None)))
}
