//! Decides which values own a count, and what the others are borrowed from.
//!
//! A borrowed value is reached from *lenders* through a chain of *places*. It stays alive as long as the lenders do and
//! nothing writes those places, whatever else is freed. So each of its uses counts as a use of the lenders, and it must
//! be owned after all if such a write can happen while it is live.
//!
//! Every candidate starts as borrowed from nothing. Loans then grow, and turn into ownership, until nothing changes.

use super::convention::{Source, releases_last, source};
use super::liveness::{Homes, Liveness, homes};
use crate::analysis::{Cfg, Dominators, Places, Writes};
use crate::ir::{BlockId, Effect, Function, Terminator, ValueId, Values};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub(super) struct Ownership {
    owned: EntitySet<ValueId>,
    /// Whether a value may be anything but a small int or null.
    counted: EntitySet<ValueId>,
    /// The owned values that must outlive each use of a value. An owned value is its own lender.
    lenders: SecondaryMap<ValueId, Values>,
}

impl Ownership {
    pub(super) fn infer(function: &Function, cfg: &Cfg, writes: &Writes) -> Ownership {
        let mut inference = Inference {
            function,
            ownership: Ownership { owned: EntitySet::new(), counted: EntitySet::new(), lenders: SecondaryMap::new() },
            chains: FxHashMap::default(),
            hazards: FxHashMap::default(),
            homes: homes(function, cfg),
            dominators: Dominators::new(cfg),
            has_changed: true,
        };
        let loans = inference.classify(cfg);
        inference.find_hazards(cfg, writes);
        while std::mem::take(&mut inference.has_changed) {
            loans.iter().for_each(|loan| inference.update(loan));
        }
        inference.ownership
    }

    pub(super) fn is_owned(&self, value: ValueId) -> bool {
        self.owned.contains(value)
    }

    /// Whether whatever consumes this value takes a count.
    pub(super) fn is_counted(&self, value: ValueId) -> bool {
        self.counted.contains(value)
    }

    pub(super) fn lenders(&self, value: ValueId) -> impl Iterator<Item = ValueId> {
        self.lenders[value].iter().copied()
    }

    /// Notes a new block parameter that only passes its value on to `target`, with a count if that takes one.
    pub(super) fn add_relay(&mut self, relay: ValueId, target: ValueId) {
        if self.is_owned(target) {
            self.own(relay);
        }
    }

    fn own(&mut self, value: ValueId) {
        self.owned.insert(value);
        self.counted.insert(value);
        self.lenders[value] = Values::from_slice(&[value]);
    }
}

/// A value that may be borrowed from what these others are.
struct Loan {
    value: ValueId,
    inputs: Values,
    /// The block whose parameter it is. Otherwise it is loaded from its input.
    block: Option<BlockId>,
}

struct Inference<'a> {
    function: &'a Function,
    ownership: Ownership,
    /// For each value that is still on loan, the places through which it is reached.
    chains: FxHashMap<ValueId, Places>,
    /// For each such value, the places that may be written while it is live.
    hazards: FxHashMap<ValueId, Places>,
    homes: Homes,
    dominators: Dominators,
    has_changed: bool,
}

impl Inference<'_> {
    /// Settles the values whose definitions leave no choice, and lists the rest with their inputs first.
    fn classify(&mut self, cfg: &Cfg) -> Vec<Loan> {
        let function = self.function;
        let is_counted = |value: &ValueId| function.ty(*value).is_counted();
        let mut arguments: SecondaryMap<ValueId, Values> = SecondaryMap::new();
        for edge in cfg.order().iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
            let parameters = &function.blocks[edge.block].parameters;
            parameters.iter().zip(&edge.arguments).for_each(|(&to, &from)| arguments[to].push(from));
        }
        let mut loans = Vec::new();
        self.ownership.counted.extend(function.parameters().iter().copied().filter(is_counted));
        for &id in cfg.order() {
            let block = &function.blocks[id];
            for value in block.parameters.iter().copied().filter(is_counted) {
                if !arguments[value].is_empty() {
                    self.chains.insert(value, Places::default());
                    loans.push(Loan { value, inputs: std::mem::take(&mut arguments[value]), block: Some(id) });
                }
            }
            for inst in &block.insts {
                for value in inst.results.iter().copied().filter(is_counted) {
                    match source(&inst.op) {
                        Source::Uncounted => continue,
                        Source::Constant => {}
                        Source::Memory(place) => {
                            self.chains.entry(value).or_default().insert(place);
                            loans.push(Loan {
                                value,
                                inputs: inst.operands.iter().copied().take(1).collect(),
                                block: None,
                            });
                        }
                        Source::Fresh => self.own(value),
                    }
                    self.ownership.counted.insert(value);
                }
            }
            if let Terminator::Invoke { normal, error, .. } = block.terminator {
                let received = [normal, error].into_iter().flat_map(|next| &function.blocks[next].parameters);
                received.copied().filter(is_counted).for_each(|value| self.own(value));
            }
        }
        loans
    }

    fn find_hazards(&mut self, cfg: &Cfg, writes: &Writes) {
        let on_loan = |value: ValueId| self.chains.contains_key(&value).then_some(value);
        let liveness = Liveness::new(self.function, cfg, on_loan);
        for &id in cfg.order() {
            let block = &self.function.blocks[id];
            if writes.of_block(block).is_empty() {
                continue;
            }
            let mut live = liveness.after(self.function, id);
            let mut endanger = |live: &BTreeSet<ValueId>, written: Places| {
                if !written.is_empty() {
                    live.iter().for_each(|&value| self.hazards.entry(value).or_default().add(&written));
                }
            };
            block.terminator.for_each_operand(|value| live.extend(on_loan(value)));
            endanger(&live, writes.of_terminator(&block.terminator));
            for inst in block.insts.iter().rev() {
                inst.results.iter().for_each(|result| _ = live.remove(result));
                let operands = inst.operands.iter().copied().filter_map(on_loan);
                if !releases_last(&inst.op) {
                    live.extend(operands.clone());
                }
                if inst.op.effect() == Effect::Writes {
                    endanger(&live, writes.of_op(&inst.op));
                }
                live.extend(operands);
            }
        }
    }

    fn update(&mut self, &Loan { value, ref inputs, block }: &Loan) {
        let Some(&old_chain) = self.chains.get(&value) else { return };
        let mut chain = old_chain;
        let mut lenders = self.ownership.lenders[value].clone();
        for input in inputs {
            self.chains.get(input).into_iter().for_each(|places| chain.add(places));
            lenders.extend(self.ownership.lenders(*input));
        }
        lenders.sort_unstable();
        lenders.dedup();
        // A parameter takes over an owned argument, which may then still be the only holder of a `str` to append to.
        // Its lenders must be the same objects on whichever path it is reached, and on every turn of a loop.
        let must_take_over = block.is_some_and(|block| {
            let is_above = |&lender: &ValueId| {
                self.homes[lender].is_some_and(|home| home != block && self.dominators.dominates(home, block))
            };
            inputs.iter().any(|&input| self.ownership.is_owned(input)) || !lenders.iter().all(is_above)
        });
        if must_take_over || self.hazards.get(&value).is_some_and(|written| written.meets(&chain)) {
            return self.own(value);
        }
        let is_counted = inputs.iter().any(|&input| self.ownership.is_counted(input));
        self.has_changed |= is_counted && self.ownership.counted.insert(value);
        self.has_changed |= chain != old_chain || lenders != self.ownership.lenders[value];
        self.chains.insert(value, chain);
        self.ownership.lenders[value] = lenders;
    }

    fn own(&mut self, value: ValueId) {
        self.chains.remove(&value);
        self.ownership.own(value);
        self.has_changed = true;
    }
}
