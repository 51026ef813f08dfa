//! Which functions call which, and the cycles among them, by Kosaraju's two walks.

use super::Cfg;
use super::cfg::postorder;
use crate::ir::{FunctionId, Module};
use cranelift_entity::{EntitySet, SecondaryMap};

/// It covers every function of the module, and only the calls in reachable blocks.
pub struct CallGraph {
    callees: SecondaryMap<FunctionId, Vec<FunctionId>>,
    call_counts: SecondaryMap<FunctionId, u32>,
    components: Vec<Vec<FunctionId>>,
    component_of: SecondaryMap<FunctionId, usize>,
}

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let mut callees: SecondaryMap<FunctionId, Vec<FunctionId>> = SecondaryMap::new();
        let mut callers: SecondaryMap<FunctionId, Vec<FunctionId>> = SecondaryMap::new();
        let mut call_counts = SecondaryMap::new();
        for (id, function) in &module.functions {
            let cfg = Cfg::new(function);
            let mut called: Vec<_> = cfg.order().iter().flat_map(|&block| function.blocks[block].callees()).collect();
            called.iter().for_each(|&callee| call_counts[callee] += 1);
            called.sort_unstable();
            called.dedup();
            called.iter().for_each(|&callee| callers[callee].push(id));
            callees[id] = called;
        }
        let (mut seen, mut finished) = (EntitySet::new(), Vec::new());
        for id in module.functions.keys() {
            postorder(id, &mut seen, |id| callers[id].iter().copied(), &mut finished);
        }
        seen.clear();
        let mut components = Vec::new();
        let mut component_of = SecondaryMap::new();
        for &root in finished.iter().rev() {
            let mut component = Vec::new();
            postorder(root, &mut seen, |id| callees[id].iter().copied(), &mut component);
            if !component.is_empty() {
                component.iter().for_each(|&id| component_of[id] = components.len());
                components.push(component);
            }
        }
        CallGraph { callees, call_counts, components, component_of }
    }

    /// Sorted, without repeats.
    pub fn callees(&self, function: FunctionId) -> &[FunctionId] {
        &self.callees[function]
    }

    /// The number of places that call a function.
    pub fn call_count(&self, function: FunctionId) -> u32 {
        self.call_counts[function]
    }

    /// The largest groups of functions that all reach each other. A group comes after those that it calls.
    pub fn components(&self) -> &[Vec<FunctionId>] {
        &self.components
    }

    pub fn in_one_component(&self, a: FunctionId, b: FunctionId) -> bool {
        self.component_of[a] == self.component_of[b]
    }

    /// Whether a function lies on a cycle of calls.
    pub fn is_recursive(&self, function: FunctionId) -> bool {
        self.components[self.component_of[function]].len() > 1 || self.callees(function).contains(&function)
    }

    /// The functions that `root` reaches, itself included.
    pub fn reachable_from(&self, root: FunctionId) -> EntitySet<FunctionId> {
        let mut seen = EntitySet::new();
        postorder(root, &mut seen, |id| self.callees[id].iter().copied(), &mut Vec::new());
        seen
    }
}
