//! Replaces a branch that only chooses the larger or smaller of two values, or one of two constants, with a selection.
//!
//! Such a choice often depends on data, and a branch on it is mispredicted. The C compiler would do this too, but not
//! once it has threaded the checks that follow into both ways. Other choices keep their branches: where one picks the
//! next index, as in a heap, guessing it lets the processor start on the loads.

use crate::analysis::{Cfg, Definitions};
use crate::builder::FunctionBuilder;
use crate::ir::*;

pub(crate) fn run(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let definitions = Definitions::new(function, &cfg);
    let mut changed = false;
    FunctionBuilder::edit(function, |code| {
        for &block in cfg.order() {
            let Terminator::Branch { condition, then, otherwise } = code.function.blocks[block].terminator.clone()
            else {
                continue;
            };
            let compared = definitions.inst(&code.function, condition).map_or(&[][..], |inst| &inst.operands);
            let is_plain = |value| {
                !code.ty(value).is_counted()
                    && (compared.contains(&value) || definitions.constant(&code.function, value).is_some())
            };
            let pairs = || then.arguments.iter().copied().zip(otherwise.arguments.iter().copied());
            if then.block == otherwise.block && pairs().all(|(a, b)| a == b || is_plain(a) && is_plain(b)) {
                code.switch_to(block);
                let chosen: Values =
                    pairs().map(|(a, b)| if a == b { a } else { code.select(condition, a, b) }).collect();
                code.jump(then.block, &chosen);
                changed = true;
            }
        }
    });
    changed
}
