//! Giving any expression a type, and the kinds that need no file of their own.

use super::BodyChecker;
use super::arguments::Argument;
use super::calls::Callable;
use super::statements::with_stack;
use super::variables::Binder;
use crate::known::Helper;
use crate::model::ClassId;
use crate::typed::{Expr, ExprKind, Literal};
use crate::types::{Type, TypeId, View};
use lucid_diagnostics::{Span, msg};
use lucid_std::Intrinsic;
use lucid_syntax::ast::{self, Conversion, FStringPart, Ident, UnaryOp};

impl BodyChecker<'_> {
    /// `hint` is [`TypeId::HOLE`] where nothing is expected, and may hold it where a part is not.
    pub(super) fn infer(&mut self, source: &ast::Expr, hint: TypeId) -> Expr {
        let value = with_stack(|| self.infer_kind(source, self.types.resolve(hint)));
        let ty = self.types.resolve(value.ty);
        if ty == TypeId::NEVER && matches!(source.kind, ast::ExprKind::Call { .. }) {
            self.kill_flow();
        }
        Expr { ty, span: source.span, ..value }
    }

    fn infer_kind(&mut self, source: &ast::Expr, hint: TypeId) -> Expr {
        use ast::ExprKind as Kind;
        let span = source.span;
        match &source.kind {
            Kind::Error => Expr::invalid(span),
            Kind::Literal(literal) => Expr::literal(literal.clone(), span),
            Kind::Imaginary(value) => {
                let parts = [0.0, *value].map(|part| Argument::value(Expr::literal(Literal::Float(part), span)));
                self.call(
                    Callable::Class { class: ClassId::COMPLEX, arguments: None },
                    parts.into(),
                    TypeId::HOLE,
                    span,
                )
            }
            Kind::FString(parts) => self.formatted(parts, span),
            Kind::Name(_) | Kind::Attribute { .. } | Kind::Subscript { .. } => {
                let meaning = self.meaning(source);
                self.value_of(meaning, hint, span)
            }
            Kind::Skip => self.fail(msg::misplaced_skip(span)),
            Kind::Call { .. } if let Some(test) = self.mistaken_instance_test(source) => test.value,
            Kind::Call { .. } if let Some(error) = self.mistaken_dataclass_call(source) => self.fail(error),
            Kind::Call { callee, arguments } => self.call_expression(callee, arguments, hint, span),
            Kind::Unary { op: UnaryOp::Not, .. } | Kind::Logical { .. } | Kind::Compare { .. } | Kind::Is { .. } => {
                self.condition_value(source, hint)
            }
            Kind::Unary { op, operand } => self.unary(*op, operand, span),
            Kind::Binary { op, op_span, left, right } => self.binary(*op, *op_span, left, right, hint, span),
            Kind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, hint, span)
            }
            Kind::Walrus { name, value } => self.walrus(name, value, source),
            Kind::Propagate(value) => self.propagate(value, hint, span),
            Kind::Anonymous { parameters, body } => self.anonymous_function(parameters, body, hint, span),
            Kind::Record(fields) => self.record(fields, hint, span),
            Kind::List(elements) => self.sequence_literal(ClassId::LIST, elements, hint, span),
            Kind::Set(elements) => self.sequence_literal(ClassId::SET, elements, hint, span),
            Kind::Dict(entries) => self.dict_literal(entries, hint, span),
            Kind::Comprehension { output, clauses } => self.comprehension(output, clauses, hint, span),
            Kind::Frozen(literal) => {
                let hint = if hint == TypeId::HOLE { hint } else { self.types.view(View::Frozen, hint) };
                let value = self.infer(literal, hint);
                self.frozen(value)
            }
        }
    }

    fn condition_value(&mut self, source: &ast::Expr, hint: TypeId) -> Expr {
        let earlier = self.diagnostics.borrow().len();
        let before = self.flow();
        let condition = self.condition(source);
        let mut sites = crate::syntax::Sites::default();
        sites.add_expression(source);
        self.set_flow(self.merge(&condition.when_true, &condition.when_false).with_checked_narrowings(&before, &sites));
        let mut faults = self.diagnostics.get_mut().split_off(earlier);
        if !faults.is_empty() && hint != TypeId::BOOL && !ends_in_a_bool(&condition.value) {
            if let Some(error) = self.mistaken_fallback(source, &faults) {
                return self.fail(error);
            }
            Self::withhold_tests(source, &mut faults);
        }
        self.diagnostics.get_mut().extend(faults);
        condition.value
    }

    fn conditional(
        &mut self,
        test: &ast::Expr,
        then: &ast::Expr,
        otherwise: &ast::Expr,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        let condition = self.condition(test);
        self.set_flow(condition.when_true);
        let then = self.infer(then, hint);
        let after_then = self.set_flow(condition.when_false);
        let otherwise = self.infer(otherwise, if hint == TypeId::HOLE { self.natural_type(&then) } else { hint });
        self.set_flow(self.merge(&after_then, &self.flow()));
        let mut branches = [then, otherwise];
        let ty = match self.settle_on(&mut branches, hint) {
            Some(ty) => self.narrow_by_assignment(ty, self.types.union([branches[0].ty, branches[1].ty])),
            None => self.common_type(&mut branches, Self::unite_all),
        };
        let [then, otherwise] = branches;
        Expr::choice(condition.value, then, otherwise, ty, span)
    }

    fn walrus(&mut self, name: &Ident, value: &ast::Expr, source: &ast::Expr) -> Expr {
        let hint = self.assigned_variable(&name.name).map_or(TypeId::HOLE, |it| self.model.variables[it].ty);
        let (value, mut statements) = (self.infer(value, hint), Vec::new());
        if name.name == crate::syntax::DISCARD {
            return value;
        }
        self.bind_name(name, value, Binder::Assignment, &mut statements);
        match self.assigned_variable(&name.name) {
            Some(variable) => Expr::block(statements, self.narrowed(source, self.read(variable, source.span))),
            None => Expr::invalid(source.span),
        }
    }

    fn record(&mut self, written: &[(Ident, ast::Expr)], hint: TypeId, span: Span) -> Expr {
        let has_these_fields = |&one: &TypeId| matches!(self.types.get(one), Type::Record(it) if it.iter().map(|it| &it.0).eq(written.iter().map(|it| &it.0.name)));
        let expected = self.types.alternatives(hint).into_iter().find(has_these_fields);
        let (mut values, mut fields) = (Vec::new(), Vec::new());
        for (name, source) in written {
            let hint = expected.and_then(|it| self.attribute_type(it, &name.name)).unwrap_or(TypeId::HOLE);
            let mut value = [self.infer(source, hint)];
            let ty = self.settle_on(&mut value, hint).unwrap_or_else(|| self.natural_type(&value[0]));
            fields.push((name.name.clone(), ty));
            values.extend(value);
        }
        Expr::new(ExprKind::Construct(values), self.types.record(&fields), span)
    }

    fn formatted(&mut self, parts: &[FStringPart], span: Span) -> Expr {
        let pieces = parts.iter().map(|part| match part {
            FStringPart::Text(text) => Expr::str(text, span),
            FStringPart::Field { value, conversion, spec } => {
                let value = self.infer(value, TypeId::HOLE);
                let (ty, span) = (value.ty, value.span);
                let value = match conversion {
                    Some(Conversion::Repr) => self.describe(Intrinsic::Repr, value),
                    Some(Conversion::Ascii) => {
                        self.call_exactly(self.helper(Helper::Ascii), vec![ty], vec![value], span)
                    }
                    Some(Conversion::Str) => self.describe(Intrinsic::Str, value),
                    None => value,
                };
                let is_plain = |one| self.types.class_id(one).is_some_and(ClassId::is_scalar);
                if spec.is_empty() && self.types.alternatives(self.declared_type(&value)).into_iter().all(is_plain) {
                    return self.describe(Intrinsic::Str, value);
                }
                let (value, spec) = (value.afresh(), self.formatted(spec, span));
                self.call_exactly(self.intrinsic(Intrinsic::Format), vec![value.ty], vec![value, spec], span)
            }
        });
        let mut pieces: Vec<Expr> = pieces.collect();
        match pieces.len() {
            0 => Expr::str("", span),
            1 => pieces.remove(0),
            _ => Expr::new(ExprKind::Concat(pieces), TypeId::STR, span),
        }
    }

    /// The `str` or `repr` of any value.
    pub(super) fn describe(&self, how: Intrinsic, value: Expr) -> Expr {
        let value = value.afresh();
        if how == Intrinsic::Str && self.types.widen(value.ty) == TypeId::STR {
            return value;
        }
        let span = value.span;
        self.call_exactly(self.intrinsic(how), vec![value.ty], vec![value], span)
    }
}

/// Then an `and` or an `or` is meant as a test, whatever its other operands are.
fn ends_in_a_bool(mut value: &Expr) -> bool {
    while let ExprKind::And(operands) | ExprKind::Or(operands) = &value.kind
        && let Some(last) = operands.last()
    {
        value = last;
    }
    value.ty == TypeId::BOOL
}
