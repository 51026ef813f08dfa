//! Drops unreachable blocks and undefined values, so that side tables and copies stay in proportion to the code.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

/// Renumbers blocks and values in reverse postorder. The function must be in SSA form.
pub(crate) fn compact(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut old_blocks: Vec<_> =
        std::mem::take(&mut function.blocks).into_iter().map(|(_, block)| Some(block)).collect();
    let mut values = PrimaryMap::with_capacity(function.values.len());
    let mut numbers: SecondaryMap<ValueId, Option<ValueId>> = SecondaryMap::with_capacity(function.values.len());
    for &id in cfg.order() {
        let mut block = old_blocks[id.index()].take().expect("the order lists a block once");
        let results = block.insts.iter_mut().flat_map(|inst| &mut inst.results);
        for value in block.parameters.iter_mut().chain(results) {
            let old = &mut function.values[*value];
            *value = *numbers[*value].insert(values.push(Value { ty: old.ty, name: old.name.take() }));
        }
        block.for_each_operand_mut(|value| *value = numbers[*value].expect("a definition dominates each use"));
        for successor in block.terminator.successors_mut() {
            *successor = BlockId::new(cfg.position(*successor));
        }
        function.blocks.push(block);
    }
    function.entry = BlockId::new(0);
    function.values = values;
}
