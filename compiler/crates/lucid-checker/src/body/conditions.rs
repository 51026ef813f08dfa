//! Expressions that are true or false, and what each outcome says about the variables.

use super::BodyChecker;
use super::flow::Flow;

use crate::known::special;
use crate::relate::TestFault;
use crate::typed::{Expr, ExprKind, Literal};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Span, msg};
use lucid_std::Intrinsic;
use lucid_syntax::ast::{self, LogicalOp, TypeExpr, TypeKind, UnaryOp};

/// Whoever takes one goes on with one of its flows, or with both merged.
pub(super) struct Condition {
    pub(super) value: Expr,
    pub(super) when_true: Flow,
    pub(super) when_false: Flow,
}

impl Condition {
    pub(super) fn negated(self) -> Condition {
        Condition { value: self.value.negated(), when_true: self.when_false, when_false: self.when_true }
    }
}

impl BodyChecker<'_> {
    pub(super) fn condition(&mut self, source: &ast::Expr) -> Condition {
        self.condition_within(source, None)
    }

    /// `negation` is the `not` expression that it is the operand of, which a fix may rewrite.
    fn condition_within(&mut self, source: &ast::Expr, negation: Option<Span>) -> Condition {
        super::statements::with_stack(|| match &source.kind {
            ast::ExprKind::Unary { op: UnaryOp::Not, operand } => {
                self.condition_within(operand, Some(source.span)).negated()
            }
            ast::ExprKind::Logical { op, operands } => self.logical(*op, operands, source.span),
            ast::ExprKind::Compare { first, rest } => self.comparison_chain(first, rest, source.span),
            ast::ExprKind::Is { value, negated, op_span, target } => {
                let test = self.is_test(value, target, *op_span);
                if *negated { test.negated() } else { test }
            }
            _ if let Some(test) = self.mistaken_instance_test(source) => test,
            _ => {
                let value = self.infer(source, TypeId::HOLE);
                let value = match self.truth(value) {
                    Ok(value) => value,
                    Err(value) => return self.mistaken_truth(source, value, negation),
                };
                let mut condition = self.plain_condition(value);
                if let ExprKind::Literal(Literal::Bool(constant)) = condition.value.kind {
                    if constant { &mut condition.when_false } else { &mut condition.when_true }.is_dead = true;
                }
                condition
            }
        })
    }

    pub(super) fn plain_condition(&self, value: Expr) -> Condition {
        Condition { value, when_true: self.flow(), when_false: self.flow() }
    }

    /// The value as a `bool`, or else as it is.
    fn truth(&mut self, value: Expr) -> Result<Expr, Expr> {
        let value = match self.usable(value) {
            Ok(value) if self.types.widen(value.ty) != TypeId::BOOL => value,
            Ok(value) | Err(value) => return Ok(value),
        };
        let (ty, span) = (self.types.widen(value.ty), value.span);
        if self.types.alternatives(ty).into_iter().all(|one| one == TypeId::BOOL || self.has_member(one, special::BOOL))
        {
            return Ok(self.by_alternative(value, |this, one| match one.ty {
                TypeId::BOOL => one,
                _ => this.call_member(one, special::BOOL, Vec::new(), span),
            }));
        }
        Err(value)
    }

    fn logical(&mut self, op: LogicalOp, operands: &[ast::Expr], span: Span) -> Condition {
        let (mut values, mut decided) = (Vec::new(), None);
        for operand in operands {
            let Condition { value, when_true, when_false } = self.condition(operand);
            let (goes_on, stops) = if op == LogicalOp::And { (when_true, when_false) } else { (when_false, when_true) };
            decided = Some(decided.map_or(stops.clone(), |earlier| self.merge(&earlier, &stops)));
            self.set_flow(goes_on);
            values.push(value);
        }
        let decided = decided.unwrap_or_default();
        match op {
            LogicalOp::And => Condition { value: Expr::all(values, span), when_true: self.flow(), when_false: decided },
            LogicalOp::Or => Condition { value: Expr::any(values, span), when_true: decided, when_false: self.flow() },
        }
    }

    fn is_test(&mut self, source: &ast::Expr, written: &TypeExpr, op_span: Span) -> Condition {
        let value = self.infer(source, TypeId::HOLE);
        if let TypeKind::Named { path, .. } = &written.kind
            && self.is_variable(&path[0].name)
        {
            let (left, right) = (self.excerpt(source.span), self.excerpt(written.span));
            return self.plain_condition(self.fail(msg::is_with_value(op_span, left, right)));
        }
        let scope = self.frame().scope.clone();
        let target = self.test_target(written, &scope);
        self.test_for(source, value, target, written.span)
    }

    pub(super) fn is_variable(&self, name: &crate::model::Name) -> bool {
        self.frames.iter().any(|frame| frame.sites.binds(name) || frame.shadows.iter().any(|it| it.0 == *name))
            && !matches!(self.global(self.module(), name), Some(crate::model::Definition::Class(_)))
    }

    pub(super) fn test_for(&mut self, source: &ast::Expr, value: Expr, target: TypeId, span: Span) -> Condition {
        let subject = self.subject(source, &value);
        if subject.is_none() {
            self.memory.futile_tests.insert(source.span);
        }
        let declared = subject.as_ref().map_or(value.ty, |it| it.declared);
        let value = match self.usable(value) {
            Ok(value) => value,
            Err(stand_in) => return self.plain_condition(stand_in),
        };
        let target = if self.can_test(declared, target, span) { target } else { TypeId::ERROR };
        Condition {
            value: self.type_test(value.afresh(), target),
            when_true: self.narrow(self.flow(), subject.as_ref(), |ty| self.passing(ty, target)),
            when_false: self.narrow(self.flow(), subject.as_ref(), |ty| self.failing(ty, target)),
        }
    }

    /// Reports a test that cannot be made at run time, or can never pass.
    pub(super) fn can_test(&self, declared: TypeId, target: TypeId, span: Span) -> bool {
        let (ty, wanted) = (|| self.show(declared), || self.show(target));
        self.report(match self.restrict(declared, target) {
            Ok(TypeId::NEVER) if declared != TypeId::NEVER => {
                let help = (target == TypeId::NONE).then(|| msg::hint_optional_type(ty()));
                msg::test_never_passes(span, ty(), wanted()).maybe_help(help)
            }
            Ok(narrowed) => return narrowed != TypeId::ERROR,
            Err(TestFault::OpenArguments) => msg::test_open_arguments(span, ty(), wanted()),
            Err(TestFault::Indistinct(other)) => msg::test_indistinct(span, self.show(other), wanted()),
        });
        false
    }

    /// A literal type is tested by its class and then its value.
    pub(super) fn type_test(&mut self, value: Expr, target: TypeId) -> Expr {
        if self.types.widen(target) == target {
            return value.tested(target);
        }
        let (mut statements, span) = (Vec::new(), value.span);
        let value = self.hold(value, &mut statements);
        let test = |one| match self.types.get(one) {
            Type::Literal(literal) => {
                let (class, literal) = (literal.class(), Expr::literal(literal.value(), span));
                let equal = self.compare_by(Intrinsic::Equal, value.clone().converted(class), literal, span);
                Expr::all(vec![value.clone().tested(class), equal], span)
            }
            _ => value.clone().tested(one),
        };
        Expr::block(statements, Expr::any(self.types.alternatives(target).into_iter().map(test).collect(), span))
    }
}
