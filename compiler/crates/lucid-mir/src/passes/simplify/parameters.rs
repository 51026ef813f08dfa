//! Finds block parameters that always hold some other value, such as a variable that a loop never assigns.

use crate::analysis::Cfg;
use crate::ir::*;
use crate::rewrite::Replacements;
use cranelift_entity::SecondaryMap;

/// Redirects the uses of each parameter whose arguments are itself and one other value, and says if there were any.
pub(super) fn remove_redundant(function: &mut Function, cfg: &Cfg) -> bool {
    let mut arguments: SecondaryMap<ValueId, Values> = SecondaryMap::new();
    for edge in cfg.order().iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
        let parameters = &function.blocks[edge.block].parameters;
        parameters.iter().zip(&edge.arguments).for_each(|(&parameter, &argument)| arguments[parameter].push(argument));
    }
    let mut open: Vec<ValueId> =
        cfg.order().iter().flat_map(|&block| &function.blocks[block].parameters).copied().collect();
    let mut replacements = Replacements::default();
    let mut found_any = false;
    loop {
        let count = open.len();
        open.retain(|&parameter| {
            let resolved = arguments[parameter].iter().map(|&argument| replacements.resolve(argument));
            let mut others = resolved.filter(|&argument| argument != parameter);
            let only = others.next().filter(|&first| others.all(|argument| argument == first));
            only.inspect(|&value| replacements.insert(parameter, value)).is_none()
        });
        if open.len() == count {
            break;
        }
        found_any = true;
    }
    if found_any {
        replacements.apply(function);
    }
    found_any
}
