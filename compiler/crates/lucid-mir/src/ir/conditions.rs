//! What the conditions of comparisons mean, and where a terminator goes once its operand is known.

use super::{Condition, Constant, Edge, ShapeId, Terminator};
use std::cmp::Ordering;

impl Condition {
    pub fn holds_for(self, order: Ordering) -> bool {
        match self {
            Condition::Eq => order.is_eq(),
            Condition::Ne => order.is_ne(),
            Condition::Lt | Condition::UnsignedLt => order.is_lt(),
            Condition::Le | Condition::UnsignedLe => order.is_le(),
            Condition::Gt => order.is_gt(),
            Condition::Ge => order.is_ge(),
        }
    }

    /// The comparison that holds just when this one of `a` and `b` does not, unless one of them is a NaN.
    pub fn negated<T>(self, a: T, b: T) -> (Condition, T, T) {
        match self {
            Condition::Eq => (Condition::Ne, a, b),
            Condition::Ne => (Condition::Eq, a, b),
            Condition::Lt => (Condition::Le, b, a),
            Condition::Le => (Condition::Lt, b, a),
            Condition::Gt => (Condition::Le, a, b),
            Condition::Ge => (Condition::Lt, a, b),
            Condition::UnsignedLt => (Condition::UnsignedLe, b, a),
            Condition::UnsignedLe => (Condition::UnsignedLt, b, a),
        }
    }
}

impl Terminator {
    /// The edge that a `Branch` or `Switch` takes for this operand.
    pub fn edge_for_constant(&self, operand: &Constant) -> Option<&Edge> {
        match (self, operand) {
            (Terminator::Branch { then, otherwise, .. }, &Constant::Bool(holds)) => {
                Some(if holds { then } else { otherwise })
            }
            (Terminator::Switch { cases, otherwise, .. }, Constant::Word(word)) => {
                Some(cases.iter().find(|(case, _)| case == word).map_or(otherwise, |(_, edge)| edge))
            }
            _ => None,
        }
    }

    /// The edge that a `SwitchShape` takes for an object of this shape.
    pub fn edge_for_shape(&self, shape: ShapeId) -> Option<&Edge> {
        let Terminator::SwitchShape { cases, .. } = self else { return None };
        cases.iter().find(|(shapes, _)| shapes.contains(&shape)).map(|(_, edge)| edge)
    }
}
