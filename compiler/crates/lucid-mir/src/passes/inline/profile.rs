//! What the inliner needs to know about a callee.

use crate::analysis::{Cfg, Definitions, Objects};
use crate::ir::*;
use cranelift_entity::EntitySet;

#[derive(Clone)]
pub(crate) struct Profile {
    pub(super) size: usize,
    pub(super) has_loop: bool,
    /// Whether it returns an object that it made, which the caller might keep out of memory.
    pub(super) returns_new_object: bool,
    /// The parameter on whose shape it switches first of all, as the function behind a virtual call does.
    pub(super) receiver: Option<usize>,
}

impl Profile {
    pub(crate) fn new(function: &Function, module: &Module) -> Self {
        let cfg = Cfg::new(function);
        let objects = Objects::new(function, &cfg);
        let is_new_object = |&value: &ValueId| is_object(module, objects.of(value).shape());
        let returns_new_object = cfg.order().iter().any(|&block| match &function.blocks[block].terminator {
            Terminator::Return(results) => results.iter().any(is_new_object),
            _ => false,
        });
        let receiver = match function.blocks[function.entry].terminator {
            Terminator::SwitchShape { value, .. } => {
                let root = Definitions::new(function, &cfg).root(function, value);
                function.parameters().iter().position(|&parameter| parameter == root)
            }
            _ => None,
        };
        Profile { size: size_from(function, function.entry), has_loop: cfg.has_cycle(), returns_new_object, receiver }
    }
}

pub(super) fn is_object(module: &Module, shape: Option<ShapeId>) -> bool {
    shape.is_some_and(|shape| module.shapes[shape].kind == ShapeKind::Object)
}

/// The size of the code that a block reaches, in operations that cost something. Cold ones count for a quarter.
pub(crate) fn size_from(function: &Function, start: BlockId) -> usize {
    let (mut pending, mut seen, mut quarters) = (vec![start], EntitySet::new(), 0);
    while let Some(id) = pending.pop() {
        if seen.insert(id) {
            let block = &function.blocks[id];
            let successors = block.terminator.successors();
            let costs = |inst: &&Inst| {
                !matches!(inst.op, Op::Constant(_) | Op::Narrow | Op::Within { .. } | Op::Tag | Op::Untag)
            };
            let count = block.insts.iter().filter(costs).count() + successors.len().saturating_sub(1);
            quarters += if block.is_cold { count } else { 4 * count };
            pending.extend(successors);
        }
    }
    quarters.div_ceil(4)
}
