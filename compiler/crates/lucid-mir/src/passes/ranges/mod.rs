//! Uses the intervals of integers to compute in raw words, and to remove checks that cannot fail.
//!
//! An `Int` that *fits a word* is known from its low 64 bits, as a signed number or else as an unsigned one. The low
//! bits of a sum, product or bitwise result depend only on the low bits of the operands. So such a result that fits is
//! computed in words however large the steps towards it are, and `(h * p + c) & 0xFFFFFFFFFFFFFFFF` never allocates.
//! Division, right shifts and comparisons need operands that fit too.
//!
//! The pass converts at every operand and result, and leaves it to simplifying to cancel the conversions in pairs.

mod facts;
mod interval;
mod narrow;
mod solver;
mod transfer;

use crate::builder::FunctionBuilder;
use crate::ir::*;
use narrow::Narrower;

pub(super) use facts::Given;
pub(super) use interval::Interval;
pub(super) use narrow::{conversion_to_int, conversion_to_word};
pub(super) use solver::{Point, visit};

pub(crate) fn run(function: &mut Function, module: &Module) {
    let old = function.clone();
    FunctionBuilder::edit(function, |code| {
        let mut narrower = Narrower::new(code);
        visit(&old, module, &Given::new(), |point, facts| match point {
            Point::Start(block) => narrower.start(block, facts),
            Point::Inst(inst) => narrower.inst(inst, facts),
            Point::End(block) => narrower.end(block, facts),
        });
        narrower.convert_edges(old.blocks.keys());
    });
}
