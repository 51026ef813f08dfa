//! Folds what is known, and removes what does nothing.
//!
//! The other passes rely on this one to tidy up after them, and on the form that it leaves: each constant is defined
//! once, in the entry block; a constant operand comes second where order does not matter; `Gt` and `Ge` are turned
//! round; and blocks and values are numbered densely.

mod algebra;
pub(crate) mod constants;
mod dead;
mod flow;
mod fold;
mod parameters;
mod text;

use crate::analysis::Cfg;
use crate::ir::Function;
use crate::rewrite::compact;

/// Each round settles all straight-line consequences, so only nested loops need more than two.
const MOST_ROUNDS: usize = 8;

pub(crate) fn run(function: &mut Function) {
    for _ in 0..MOST_ROUNDS {
        fold::run(function);
        let cfg = Cfg::new(function);
        let found_copies = parameters::remove_redundant(function, &cfg);
        dead::remove(function, &cfg);
        let found_branches = flow::straighten(function, &cfg);
        if !found_copies && !found_branches {
            break;
        }
    }
    compact(function);
}
