//! Which references may hold the same list, by unification over the whole program, after Steensgaard.
//!
//! Two references are in one *group* if either can flow to the other. All that is stored in one field, module variable
//! or kind of table is one group. The elements of lists are told apart by the group of the lists that hold them.

use crate::analysis::{Cfg, loads, stores};
use crate::ir::*;
use cranelift_entity::{EntityRef, SecondaryMap};
use disjoint::DisjointSet;
use lucid_core::Primitive;
use rustc_hash::FxHashMap;

pub(super) type Group = usize;

pub(super) struct Groups {
    sets: DisjointSet,
    /// The node of each function's first value. Its other values follow, and then its results.
    first_nodes: SecondaryMap<FunctionId, usize>,
    /// The node of the elements in each slot, for a group that holds lists.
    elements: FxHashMap<Group, Vec<(SlotId, usize)>>,
}

/// The node of every reference whose shape is tested. The node of each slot follows it.
const TESTED: usize = 0;
/// Exceptions are objects, and are tested anyway.
const EXCEPTION: usize = TESTED;

impl Groups {
    /// `is_element` says whether a slot belongs to lists.
    pub(super) fn new(module: &Module, is_element: impl Fn(SlotId) -> bool) -> Groups {
        let (mut first_nodes, mut count) = (SecondaryMap::new(), 1 + module.slots.len());
        for (id, function) in &module.functions {
            first_nodes[id] = count;
            count += function.values.len() + function.results.len();
        }
        let mut groups = Groups { sets: DisjointSet::with_len(count), first_nodes, elements: FxHashMap::default() };
        for (id, function) in &module.functions {
            let cfg = Cfg::new(function);
            let blocks = || cfg.order().iter().map(|&block| &function.blocks[block]);
            let constants = blocks().flat_map(|block| &block.insts).filter(|inst| matches!(inst.op, Op::Constant(_)));
            let mut flows = Flows { groups: &mut groups, module, id, is_constant: SecondaryMap::new() };
            constants.for_each(|inst| flows.is_constant[inst.results[0]] = true);
            for block in blocks() {
                block.insts.iter().for_each(|inst| flows.inst(inst, &is_element));
                flows.terminator(&block.terminator);
            }
        }
        groups
    }

    /// Nothing for a reference whose shape is tested, since a test knows only the shapes that there were.
    pub(super) fn of(&self, function: FunctionId, value: ValueId) -> Option<Group> {
        Some(self.sets.root_of(self.node(function, value))).filter(|&group| group != self.sets.root_of(TESTED))
    }

    fn node(&self, function: FunctionId, value: ValueId) -> usize {
        self.first_nodes[function] + value.index()
    }

    fn element(&mut self, list: usize, slot: SlotId) -> usize {
        let known = self.elements.entry(self.sets.root_of(list)).or_default();
        known.iter().find(|(own, _)| *own == slot).map(|&(_, node)| node).unwrap_or_else(|| {
            let node = self.sets.add_singleton();
            known.push((slot, node));
            node
        })
    }

    fn unify(&mut self, a: usize, b: usize) {
        let mut pending = vec![(a, b)];
        while let Some((a, b)) = pending.pop() {
            let roots = [a, b].map(|node| self.sets.root_of(node));
            if self.sets.join(a, b) {
                let [mut kept, others] = roots.map(|root| self.elements.remove(&root).unwrap_or_default());
                for (slot, node) in others {
                    match kept.iter().find(|(own, _)| *own == slot) {
                        Some(&(_, same)) => pending.push((same, node)),
                        None => kept.push((slot, node)),
                    }
                }
                self.elements.extend((!kept.is_empty()).then(|| (self.sets.root_of(a), kept)));
            }
        }
    }
}

/// The flows within one function, and those between it and the rest.
struct Flows<'a> {
    groups: &'a mut Groups,
    module: &'a Module,
    id: FunctionId,
    /// A constant is no list, and one null serves for every type.
    is_constant: SecondaryMap<ValueId, bool>,
}

impl Flows<'_> {
    fn link(&mut self, value: ValueId, node: usize) {
        if self.module.functions[self.id].ty(value) == Type::Ref && !self.is_constant[value] {
            self.groups.unify(self.own(value), node);
        }
    }

    fn own(&self, value: ValueId) -> usize {
        self.groups.node(self.id, value)
    }

    fn inst(&mut self, inst: &Inst, is_element: impl Fn(SlotId) -> bool) {
        let stored = stores(self.module, inst).map(|(slot, position)| (slot, inst.operands[position]));
        let loaded = loads(self.module, &inst.op).iter().copied().zip(inst.results.iter().copied());
        for (slot, value) in stored.chain(loaded) {
            let node = match is_element(slot) {
                true => self.groups.element(self.own(super::subject(inst)), slot),
                false => 1 + slot.index(),
            };
            self.link(value, node);
        }
        match inst.op {
            Op::Narrow => self.link(inst.operands[0], self.own(inst.results[0])),
            Op::HasShape(_) => self.link(inst.operands[0], TESTED),
            Op::Call(callee) => self.call(callee, &inst.operands, &inst.results),
            Op::Primitive { primitive: Primitive::ListExtend, .. } => {
                self.link(inst.operands[1], self.own(inst.operands[0]));
            }
            _ => {}
        }
    }

    fn call(&mut self, callee: FunctionId, arguments: &[ValueId], results: &[ValueId]) {
        for (&argument, &parameter) in arguments.iter().zip(self.module.functions[callee].parameters()) {
            self.link(argument, self.groups.node(callee, parameter));
        }
        self.link_results(callee, results);
    }

    fn link_results(&mut self, function: FunctionId, values: &[ValueId]) {
        let first = self.groups.first_nodes[function] + self.module.functions[function].values.len();
        values.iter().zip(first..).for_each(|(&value, node)| self.link(value, node));
    }

    fn terminator(&mut self, terminator: &Terminator) {
        let blocks = &self.module.functions[self.id].blocks;
        for edge in terminator.edges() {
            for (&argument, &parameter) in edge.arguments.iter().zip(&blocks[edge.block].parameters) {
                self.link(argument, self.own(parameter));
            }
        }
        match *terminator {
            Terminator::Return(ref results) => self.link_results(self.id, results),
            Terminator::SwitchShape { value, .. } => self.link(value, TESTED),
            Terminator::Unwind(exception) => self.link(exception, EXCEPTION),
            Terminator::Invoke { function, ref arguments, normal, error, .. } => {
                self.call(function, arguments, &blocks[normal].parameters);
                self.link(blocks[error].parameters[0], EXCEPTION);
            }
            _ => {}
        }
    }
}
