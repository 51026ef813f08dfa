//! Arithmetic and bitwise operators, which are methods of their left operand or dispatch cases.

use super::BodyChecker;
use super::arguments::Argument;
use crate::habits;
use crate::known::special;
use crate::model::ClassId;
use crate::typed::{Expr, ExprKind, Literal};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, BinaryOp, UnaryOp};

impl BodyChecker<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, source: &ast::Expr, span: Span) -> Expr {
        let operand = self.infer(source, TypeId::HOLE);
        let (symbol, method) = match (op, &operand.kind) {
            (UnaryOp::Negate, ExprKind::Literal(Literal::Int(value))) => {
                return Expr::literal(Literal::Int(-value), span);
            }
            (UnaryOp::Negate, ExprKind::Literal(Literal::Float(value))) => {
                return Expr::literal(Literal::Float(-value), span);
            }
            (UnaryOp::Negate, _) => ("-", special::NEG),
            (UnaryOp::Plus, _) => ("+", special::POS),
            (UnaryOp::Invert | UnaryOp::Not, _) => ("~", special::INVERT),
        };
        let operand = match self.usable(operand) {
            Ok(operand) => operand,
            Err(stand_in) => return stand_in,
        };
        let cases = self.operator_cases(method, std::slice::from_ref(&operand));
        if !cases.is_empty() {
            return self.dispatch(symbol, &cases, vec![operand], span);
        }
        if self.all_have(operand.ty, method) {
            return self.call_member(operand, method, Vec::new(), span);
        }
        let help = habits::unary_help(self, symbol, method, operand.ty);
        self.fail(msg::no_unary_operator(span, symbol, self.show(self.natural_type(&operand))).maybe_help(help))
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        left: &ast::Expr,
        right: &ast::Expr,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        // What is expected of `[none] * n` is expected of the list.
        let passes_on = self.types.alternatives(hint).into_iter().any(|one| is_container_type(self, one));
        let left = self.infer(left, if passes_on { hint } else { TypeId::HOLE });
        let is_fresh = self.fresh.contains(&left.span) && is_container_type(self, left.ty);
        let mut result = self.operate(op, left, Argument::source(right), op_span, span);
        if is_fresh {
            self.fresh.insert(span);
        }
        if let ExprKind::Concat(parts) = &mut result.kind
            && let ExprKind::Concat(first) = &mut parts[0].kind
        {
            let first = std::mem::take(first);
            parts.splice(..1, first);
        }
        result
    }

    /// What the method of a type parameter's bound gives. A case that is chosen over it refines it, and gives no more.
    fn result_by_bound(&mut self, method: &str, [left, right]: &[Expr; 2], span: Span) -> Option<TypeId> {
        self.types.as_parameter(self.types.split_view(left.ty).1).filter(|_| self.has_member(left.ty, method))?;
        let call = |this: &mut Self| this.call_member(left.clone(), method, vec![Argument::value(right.clone())], span);
        self.attempt(call).ok().map(|call| call.ty)
    }

    pub(super) fn operate(&mut self, op: BinaryOp, left: Expr, right: Argument, op_span: Span, span: Span) -> Expr {
        let method = op.method();
        let hint = self
            .parameter_hint(left.ty, method, 0)
            .filter(|_| self.types.class_id(left.ty).is_some_and(|it| !it.is_scalar()));
        let right = self.argument_value(&right, hint.unwrap_or(TypeId::HOLE));
        let (left, right) = match self.usable_operands(left, right) {
            Ok(operands) => operands,
            Err(stand_in) => return stand_in,
        };
        if op == BinaryOp::Add && [&left, &right].iter().all(|it| self.types.widen(it.ty) == TypeId::STR) {
            return Expr::new(ExprKind::Concat(vec![left, right]), TypeId::STR, span);
        }
        let operands = [left, right];
        let cases = self.operator_cases(method, &operands);
        if !cases.is_empty() {
            let promised = self.result_by_bound(method, &operands, span);
            let call = self.dispatch(op.symbol(), &cases, operands.into(), span);
            return match promised {
                Some(ty) if call.ty != TypeId::ERROR => call.converted(ty),
                _ => call,
            };
        }
        let [left, right] = operands;
        let (left_type, right_type) = (self.natural_type(&left), self.natural_type(&right));
        let class = self.types.class_id(left.ty);
        if class.is_some_and(|it| self.is_incomplete(it)) && !self.has_member(left.ty, method) {
            return Expr::invalid(span);
        }
        if self.all_have(left.ty, method) {
            let call = |this: &mut Self| this.call_member(left, method, vec![Argument::value(right)], span);
            // The user's own method has parameters that an error can name.
            if class.is_some_and(|it| !self.is_library(self.model.classes[it].module)) {
                return call(self);
            }
            if let Ok(result) = self.attempt(call) {
                return result;
            }
        }
        self.report(self.operator_error(op.symbol(), left_type, right_type, op_span));
        Expr::invalid(span)
    }

    pub(super) fn operator_error(
        &self,
        symbol: &str,
        left: TypeId,
        right: TypeId,
        span: Span,
    ) -> lucid_diagnostics::Diagnostic {
        msg::no_operator(span, symbol, self.show(left), self.show(right))
            .maybe_help(habits::operator_help(self, symbol, left, right))
    }

    /// Both operands, with a literal at the machine type of the other; or else what stands for the whole operation.
    pub(super) fn usable_operands(&self, left: Expr, right: Expr) -> Result<(Expr, Expr), Expr> {
        let left = self.usable(left)?;
        let right = self.usable(right).map_err(|stand_in| Expr::block(vec![left.clone().statement()], stand_in))?;
        let meet = |literal: Expr, other: TypeId| {
            let is_machine = |&one: &TypeId| {
                self.types.class_id(one).is_some_and(|it| it == ClassId::FLOAT32 || it.machine_integer().is_some())
            };
            let alternatives = self.types.alternatives(other);
            let machine = alternatives.iter().copied().find(is_machine).filter(|_| !alternatives.contains(&literal.ty));
            machine.and_then(|it| self.adapted(&literal, it)).unwrap_or(literal)
        };
        let (left_type, right_type) = (left.ty, right.ty);
        Ok((meet(left, right_type), meet(right, left_type)))
    }
}

fn is_container_type(checker: &BodyChecker, ty: TypeId) -> bool {
    checker.types.class_id(ty).is_some_and(|class| checker.model.classes[class].is_container)
}
