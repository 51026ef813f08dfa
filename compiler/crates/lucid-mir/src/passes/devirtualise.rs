//! Decides the tests and switches on an object whose shape is known.
//!
//! Simplifying does so for an object straight from `New`. This pass follows objects round loops and past the null that
//! a variable held before it was set, which is how an iterator arrives once a generator's fields are variables.

use crate::analysis::{Cfg, Object, Objects};
use crate::ir::*;

pub(crate) fn run(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let objects = Objects::new(function, &cfg);
    let mut changed = false;
    for &block in cfg.order() {
        let block = &mut function.blocks[block];
        for inst in &mut block.insts {
            let outcome = match (&inst.op, &inst.operands[..]) {
                (Op::HasShape(shapes), &[object]) => objects.of(object).has_shape(shapes),
                (Op::Compare(condition), &[object, null]) if objects.of(null) == Object::Null => {
                    objects.of(object).is_null().map(|is_null| is_null == (*condition == Condition::Eq))
                }
                _ => None,
            };
            if let Some(holds) = outcome {
                inst.op = Op::Constant(Constant::Bool(holds));
                inst.operands.clear();
                changed = true;
            }
        }
        if let Terminator::SwitchShape { value, .. } = block.terminator
            && let Some(edge) = objects.of(value).shape().and_then(|shape| block.terminator.edge_for_shape(shape))
        {
            block.terminator = Terminator::Jump(edge.clone());
            changed = true;
        }
    }
    changed
}
