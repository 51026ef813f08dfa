//! Primitives on constants.
//!
//! This is what lets an inlined library function shed its checks: with a constant step, `range`'s test for zero goes,
//! and with a constant exponent so does that of `**`.

use crate::tree::{boolean, float, int, truth};
use lucid_core::{Constant, Expr, ExprKind, Primitive};
use num_traits::ToPrimitive;

/// A simpler expression with the same value, if there is one. Only then may it have taken an argument away.
pub(crate) fn primitive(primitive: Primitive, arguments: &mut [Expr]) -> Option<Expr> {
    match (primitive, arguments) {
        (Primitive::BoolNot, [operand]) => match &mut operand.kind {
            ExprKind::Primitive { primitive: Primitive::BoolNot, arguments } => arguments.pop(),
            _ => truth(operand).map(|holds| boolean(!holds)),
        },
        (Primitive::FloatNeg, [Expr { kind: ExprKind::Constant(Constant::Float(value)), .. }]) => Some(float(-*value)),
        (Primitive::IntNeg, [operand]) => small_int(operand).map(|value| int(-i128::from(value))),
        // Rust's conversion rounds to the nearest float, ties to even, as the primitive does.
        (Primitive::IntToFloat, [operand]) => small_int(operand).map(|value| float(value as f64)),
        (_, [left, right]) => on_ints(primitive, small_int(left)?.into(), small_int(right)?.into()),
        _ => None,
    }
}

/// The operands have 64 bits, so no result overflows.
fn on_ints(primitive: Primitive, left: i128, right: i128) -> Option<Expr> {
    Some(match primitive {
        Primitive::IntAdd => int(left + right),
        Primitive::IntSub => int(left - right),
        Primitive::IntMul => int(left * right),
        Primitive::IntShl if (0..64).contains(&right) => int(left << right),
        Primitive::IntEq => boolean(left == right),
        Primitive::IntNe => boolean(left != right),
        Primitive::IntLt => boolean(left < right),
        Primitive::IntLe => boolean(left <= right),
        Primitive::IntGt => boolean(left > right),
        Primitive::IntGe => boolean(left >= right),
        _ => return None,
    })
}

pub(crate) fn small_int(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Constant(Constant::Int(value)) => value.to_i64(),
        _ => None,
    }
}
