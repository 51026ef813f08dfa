//! Identities of integers, `bool` and references. Floats have only one that keeps every result exactly.

use super::fold::Folder;
use crate::ir::*;
use lucid_core::Primitive;
use num_traits::ToPrimitive;

impl Folder<'_> {
    pub(super) fn by_algebra(&mut self, op: &Op, operands: &[ValueId], ty: Type) -> Option<ValueId> {
        match (op, operands) {
            (_, &[a, b]) if commutes(op) && self.constant_of(a).is_some() && self.constant_of(b).is_none() => {
                Some(self.value(op.clone(), &[b, a], ty))
            }
            (Op::Binary(BinaryOp::FloatDiv), &[a, b]) => self.times_reciprocal(a, b),
            (Op::Binary(_) | Op::Int(_), &[a, b]) => self.arithmetic(op, a, b, ty),
            (Op::Compare(condition), &[a, b]) => self.comparison(*condition, a, b),
            (Op::Unary(UnaryOp::Not), &[a]) => self.negation(a),
            (Op::Select, &[condition, a, b]) => match self.constant_of(condition) {
                Some(&Constant::Bool(holds)) => Some(if holds { a } else { b }),
                _ => (a == b).then_some(a),
            },
            (Op::HasShape(shapes), &[object]) => self.object(object).has_shape(shapes).map(|holds| self.bool(holds)),
            (Op::IsSmall, &[int]) => matches!(self.definition(int)?.0, Op::Tag).then(|| self.bool(true)),
            // The converse, from `Tag` of `Untag` to the first int, would make a value counted again.
            (Op::IntToWord | Op::IntToIndex, &[int]) => match self.definition(int)? {
                (Op::Tag | Op::IntFromWord, &[word]) => Some(word),
                _ => None,
            },
            (Op::Untag | Op::Primitive { primitive: Primitive::MachineWrap, .. }, &[int]) => {
                match self.definition(int)? {
                    (Op::Tag | Op::IntFromWord | Op::Primitive { primitive: Primitive::MachineToInt, .. }, &[word]) => {
                        Some(word)
                    }
                    _ => None,
                }
            }
            (Op::Primitive { primitive: Primitive::IntPow, .. }, &[base, exponent]) => self.power(base, exponent),
            _ => None,
        }
    }

    pub(super) fn bool(&mut self, value: bool) -> ValueId {
        self.constant(Constant::Bool(value))
    }

    /// The value of a constant word or int. A `bool` counts as all ones or all zeros.
    fn number(&self, value: ValueId) -> Option<i64> {
        match self.constant_of(value)? {
            Constant::Bool(bit) => Some(-i64::from(*bit)),
            Constant::Word(word) => Some(*word),
            Constant::Int(int) => int.to_i64(),
            _ => None,
        }
    }

    fn arithmetic(&mut self, op: &Op, a: ValueId, b: ValueId, ty: Type) -> Option<ValueId> {
        use {BinaryOp as W, IntOp as I};
        let add = if ty == Type::Int { Op::Int(I::Add) } else { Op::Binary(W::Add) };
        match (op, self.number(b)?) {
            (Op::Binary(W::Add | W::Sub | W::Or | W::Xor | W::Shl | W::Shr | W::UnsignedShr), 0)
            | (Op::Int(I::Add | I::Sub | I::Or | I::Xor | I::Shl | I::Shr), 0)
            | (Op::Binary(W::Mul | W::Div | W::UnsignedDiv) | Op::Int(I::Mul | I::FloorDiv), 1)
            | (Op::Binary(W::And) | Op::Int(I::And), -1) => Some(a),
            (Op::Binary(W::Mul | W::And) | Op::Int(I::Mul | I::And), 0) | (Op::Binary(W::Or) | Op::Int(I::Or), -1) => {
                Some(b)
            }
            (Op::Binary(W::Sub) | Op::Int(I::Sub), _) => {
                let zero = self.constant(Constant::zero(ty));
                let negated = self.constant_of(a).is_none().then(|| self.value(op.clone(), &[zero, b], ty))?;
                Some(self.value(add, &[a, negated], ty))
            }
            (Op::Binary(W::Add) | Op::Int(I::Add), _) => match self.definition(a)? {
                (inner, &[base, first]) if *inner == add && self.number(first).is_some() => {
                    let sum = self.value(add.clone(), &[first, b], ty);
                    Some(self.value(add, &[base, sum], ty))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A power of two has an exact reciprocal, so the product is the quotient.
    fn times_reciprocal(&mut self, a: ValueId, divisor: ValueId) -> Option<ValueId> {
        let &Constant::Float(bits) = self.constant_of(divisor)? else { return None };
        let reciprocal = f64::from_bits(bits).recip();
        let is_exact = bits.trailing_zeros() >= f64::MANTISSA_DIGITS - 1 && reciprocal.is_normal();
        let factor = is_exact.then(|| self.constant(Constant::Float(reciprocal.to_bits())))?;
        Some(self.value(Op::Binary(BinaryOp::FloatMul), &[a, factor], Type::Float))
    }

    fn comparison(&mut self, condition: Condition, a: ValueId, b: ValueId) -> Option<ValueId> {
        let is_eq = condition == Condition::Eq;
        match (condition, self.constant_of(b)) {
            (Condition::Gt, _) => Some(self.value(Op::Compare(Condition::Lt), &[b, a], Type::Bool)),
            (Condition::Ge, _) => Some(self.value(Op::Compare(Condition::Le), &[b, a], Type::Bool)),
            _ if self.root(a) == self.root(b) && !self.is_float(a) => {
                Some(self.bool(condition.holds_for(std::cmp::Ordering::Equal)))
            }
            (_, Some(Constant::Null)) => self.object(a).is_null().map(|is_null| self.bool(is_null == is_eq)),
            (_, Some(&Constant::Bool(bit))) if bit == is_eq => Some(a),
            (_, Some(Constant::Bool(_))) => Some(self.value(Op::Unary(UnaryOp::Not), &[a], Type::Bool)),
            _ => None,
        }
    }

    fn negation(&mut self, value: ValueId) -> Option<ValueId> {
        match self.definition(value)? {
            (Op::Unary(UnaryOp::Not), &[original]) => Some(original),
            (Op::Compare(condition), &[a, b]) if !self.is_float(a) => {
                let (condition, a, b) = condition.negated(a, b);
                Some(self.value(Op::Compare(condition), &[a, b], Type::Bool))
            }
            _ => None,
        }
    }

    /// Low powers as products, and powers of two as shifts, which other passes can narrow.
    fn power(&mut self, base: ValueId, exponent: ValueId) -> Option<ValueId> {
        match (self.number(base), self.number(exponent)) {
            (_, Some(count @ 1..=4)) => {
                Some((1..count).fold(base, |product, _| self.value(Op::Int(IntOp::Mul), &[product, base], Type::Int)))
            }
            (Some(2), _) => {
                let one = self.constant(Constant::Int(1.into()));
                Some(self.value(Op::Int(IntOp::Shl), &[one, exponent], Type::Int))
            }
            _ => None,
        }
    }

    fn is_float(&self, value: ValueId) -> bool {
        matches!(self.ty(value), Type::Float | Type::Float32)
    }
}

fn commutes(op: &Op) -> bool {
    use {BinaryOp as W, IntOp as I};
    matches!(
        op,
        Op::Binary(W::Add | W::Mul | W::And | W::Or | W::Xor)
            | Op::Int(I::Add | I::Mul | I::And | I::Or | I::Xor)
            | Op::Compare(Condition::Eq | Condition::Ne)
    )
}
