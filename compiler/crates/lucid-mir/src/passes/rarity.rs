//! Finds the library functions that only cold code calls, such as those that word an error, and makes them cold
//! throughout. They are then not tuned, and the C compiler spends little time on them.
//!
//! A function with any of the user's code is left alone, since a program may well do its work in an `except` block.

use crate::analysis::Cfg;
use crate::ir::*;
use cranelift_entity::EntitySet;

pub(crate) fn run(module: &mut Module) {
    let is_users =
        |function: &Function| function.blocks.values().flat_map(|block| &block.insts).any(|inst| inst.origin.is_some());
    let mut pending: Vec<_> =
        module.functions.iter().filter(|(_, function)| is_users(function)).map(|(id, _)| id).collect();
    pending.push(module.main);
    let mut common = EntitySet::new();
    while let Some(id) = pending.pop() {
        if common.insert(id) {
            let function = &module.functions[id];
            // A cold piece of a long function runs no less surely for being cold, and may call what does the work.
            let is_piece = function.blocks[function.entry].is_cold && is_users(function);
            let cfg = if is_piece { Cfg::new(function) } else { Cfg::of_warm_blocks(function) };
            pending.extend(cfg.order().iter().flat_map(|&block| function.blocks[block].callees()));
        }
    }
    for (_, function) in module.functions.iter_mut().filter(|(id, _)| !common.contains(*id)) {
        function.blocks.values_mut().for_each(|block| block.is_cold = true);
    }
}
