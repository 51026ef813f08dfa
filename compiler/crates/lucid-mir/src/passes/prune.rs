//! Removes the functions that nothing calls any more, and renumbers the rest.

use crate::analysis::CallGraph;
use crate::ir::*;
use crate::rewrite::compact;
use cranelift_entity::SecondaryMap;

pub(crate) fn run(module: &mut Module) {
    let needed = CallGraph::new(module).reachable_from(module.main);
    let mut numbers: SecondaryMap<FunctionId, Option<FunctionId>> = SecondaryMap::new();
    for (id, mut function) in std::mem::take(&mut module.functions).into_iter().filter(|(id, _)| needed.contains(*id)) {
        compact(&mut function);
        numbers[id] = Some(module.functions.push(function));
    }
    let renumber = |id: &mut FunctionId| *id = numbers[*id].expect("a function that is called is kept");
    renumber(&mut module.main);
    for block in module.functions.values_mut().flat_map(|function| function.blocks.values_mut()) {
        for inst in &mut block.insts {
            if let Op::Call(callee) = &mut inst.op {
                renumber(callee);
            }
        }
        if let Terminator::Invoke { function, .. } = &mut block.terminator {
            renumber(function);
        }
    }
}
