//! `==`, `<`, `in`, `===` and their kin, alone and in chains.

use super::BodyChecker;
use super::arguments::Argument;
use super::conditions::Condition;
use crate::known::{Helper, special};
use crate::model::ClassId;
use crate::typed::{Expr, ExprKind, Literal};
use crate::types::{LiteralType, Type, TypeId};
use lucid_diagnostics::{Span, msg};
use lucid_std::Intrinsic;
use lucid_syntax::ast::{self, CompareOp, Comparison};

impl BodyChecker<'_> {
    pub(super) fn comparison_chain(&mut self, first: &ast::Expr, rest: &[Comparison], span: Span) -> Condition {
        let mut left = self.infer(first, TypeId::HOLE);
        if let [only] = rest {
            let right = self.right_operand(&left, only);
            return self.narrowing_comparison((first, left), only, right, span);
        }
        let (mut tests, mut when_false) = (Vec::new(), self.flow().killed());
        for comparison in rest {
            let mut statements = Vec::new();
            let earlier = self.hold(left, &mut statements);
            let right = self.right_operand(&earlier, comparison);
            left = self.hold(right, &mut statements);
            tests.push(Expr::block(statements, self.compare(earlier, comparison, left.clone(), span)));
            when_false = self.merge(&when_false, &self.flow());
        }
        Condition { value: Expr::all(tests, span), when_true: self.flow(), when_false }
    }

    pub(super) fn right_operand(&mut self, left: &Expr, comparison: &Comparison) -> Expr {
        let ty = self.types.without_view(self.declared_type(left));
        let is_shaped = |one| self.types.class_id(one).is_none_or(|class| !class.is_scalar());
        let hint = match comparison.op {
            CompareOp::In | CompareOp::NotIn => self.types.class(ClassId::ITERABLE, &[self.natural_type(left)]),
            _ if self.types.alternatives(ty).into_iter().any(is_shaped) => ty,
            _ => TypeId::HOLE,
        };
        let takes_hint =
            !matches!(comparison.right.kind, ast::ExprKind::Conditional { .. } | ast::ExprKind::Call { .. });
        let unhinted = if left.ty == TypeId::ERROR { TypeId::ERROR } else { TypeId::HOLE };
        self.infer(&comparison.right, if takes_hint && !self.types.has_error(hint) { hint } else { unhinted })
    }

    /// Equality with a literal narrows the other side.
    pub(super) fn narrowing_comparison(
        &mut self,
        (first, left): (&ast::Expr, Expr),
        comparison: &Comparison,
        right: Expr,
        span: Span,
    ) -> Condition {
        let tested = match (&left.kind, &right.kind) {
            (_, ExprKind::Literal(literal)) => self.literal_target(literal).zip(self.subject(first, &left)),
            (ExprKind::Literal(literal), _) => {
                self.literal_target(literal).zip(self.subject(&comparison.right, &right))
            }
            _ => None,
        };
        let value = self.compare(left, comparison, right, span);
        let is_valid = value.ty != TypeId::ERROR;
        let mut condition = self.plain_condition(value);
        let Some((target, subject)) = tested.filter(|_| is_valid) else { return condition };
        let equal = self.narrow(self.flow(), Some(&subject), |ty| self.equal_to(ty, target));
        let unequal = self.narrow(self.flow(), Some(&subject), |ty| self.failing(ty, target));
        match comparison.op {
            CompareOp::Equal | CompareOp::Identical => (condition.when_true, condition.when_false) = (equal, unequal),
            CompareOp::NotEqual | CompareOp::NotIdentical => {
                (condition.when_true, condition.when_false) = (unequal, equal)
            }
            _ => {}
        }
        condition
    }

    /// The type whose only value is this literal.
    pub(super) fn literal_target(&self, literal: &Literal) -> Option<TypeId> {
        if *literal == Literal::None { Some(TypeId::NONE) } else { Some(self.types.literal(LiteralType::of(literal)?)) }
    }

    /// What is left of a type where a value of it equals a literal. A float can equal an `int`, and so can an object.
    pub(super) fn equal_to(&self, ty: TypeId, literal: TypeId) -> TypeId {
        let class = self.types.widen(literal);
        self.types.map_alternatives(ty, |one| {
            let is_machine =
                self.types.class_id(one).is_some_and(|it| it == ClassId::FLOAT32 || it.machine_integer().is_some());
            if self.types.widen(one) == class {
                self.passing(one, literal)
            } else if self.is_comparable(one, class) || (is_machine && class == TypeId::INT) {
                one
            } else {
                TypeId::NEVER
            }
        })
    }

    fn compare(&mut self, left: Expr, comparison: &Comparison, right: Expr, span: Span) -> Expr {
        let Comparison { op, op_span, .. } = *comparison;
        let (method, intrinsic) = match op {
            CompareOp::Equal => return self.equality(left, right, op_span),
            CompareOp::NotEqual => return self.inequality(left, right, op_span),
            CompareOp::In => return self.membership(left, right, op_span),
            CompareOp::NotIn => return negated(self.membership(left, right, op_span)),
            CompareOp::Identical => return self.identity(left, right, op_span),
            CompareOp::NotIdentical => return negated(self.identity(left, right, op_span)),
            CompareOp::Less => (special::LT, Intrinsic::Less),
            CompareOp::LessEqual => (special::LE, Intrinsic::LessEqual),
            CompareOp::Greater => (special::GT, Intrinsic::Greater),
            CompareOp::GreaterEqual => (special::GE, Intrinsic::GreaterEqual),
        };
        let (left, right) = match self.usable_operands(left, right) {
            Ok(operands) => operands,
            Err(stand_in) => return stand_in,
        };
        if self.are_plain_numbers(&left, &right) {
            return self.call_member(left, method, vec![Argument::value(right)], span);
        }
        let operands = [left, right];
        let cases = self.operator_cases(method, &operands);
        if !cases.is_empty()
            && let Ok(call) = self.attempt(|this| this.dispatch(op.symbol(), &cases, operands.to_vec(), span))
        {
            return call;
        }
        let [left, right] = operands;
        if !self.is_orderable(left.ty, right.ty, method) {
            return self.fail(self.operator_error(
                op.symbol(),
                self.natural_type(&left),
                self.natural_type(&right),
                op_span,
            ));
        }
        self.compare_by(intrinsic, left, right, span)
    }

    fn are_plain_numbers(&self, left: &Expr, right: &Expr) -> bool {
        [left, right].iter().all(|it| [TypeId::INT, TypeId::FLOAT].contains(&self.types.widen(it.ty)))
    }

    pub(super) fn compare_by(&self, intrinsic: Intrinsic, left: Expr, right: Expr, span: Span) -> Expr {
        self.call_exactly(self.intrinsic(intrinsic), vec![left.ty, right.ty], vec![left, right], span)
    }

    pub(super) fn compare_integers(&mut self, value: Expr, method: &str, constant: usize) -> Expr {
        let span = value.span;
        self.call_member(value, method, vec![Argument::value(Expr::int(constant as i64, span))], span)
    }

    fn inequality(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let is_users = self.types.class_id(left.ty).is_some_and(|it| !self.is_library(self.model.classes[it].module));
        if is_users
            && self.has_member(left.ty, special::NE)
            && let Ok(call) = self
                .attempt(|this| this.call_member(left.clone(), special::NE, vec![Argument::value(right.clone())], span))
        {
            return call;
        }
        negated(self.equality(left, right, span))
    }

    pub(super) fn equality(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let as_declared = |value: Expr| {
            if self.lacking_equality(self.declared_type(&value)).is_none() { value.afresh() } else { value }
        };
        let (left, right) = match self.usable_operands(as_declared(left), as_declared(right)) {
            Ok(operands) => operands,
            Err(stand_in) => return stand_in,
        };
        if let Some(error) = self.equality_fault(&left, &right, span) {
            return self.fail(error);
        }
        match (&left.kind, &right.kind) {
            (_, ExprKind::Literal(Literal::None)) if !self.any_has(left.ty, special::EQ) => left.tested(TypeId::NONE),
            _ if self.are_plain_numbers(&left, &right) => {
                self.call_member(left, special::EQ, vec![Argument::value(right)], span)
            }
            _ => self.compare_by(Intrinsic::Equal, left, right, span),
        }
    }

    fn any_has(&self, ty: TypeId, method: &str) -> bool {
        let is_users = |one| self.types.class_id(one).is_some_and(|it| !self.is_library(self.model.classes[it].module));
        self.types.alternatives(ty).into_iter().any(|one| is_users(one) && self.has_member(one, method))
    }

    /// It goes by declared types, since narrowing should not turn a harmless test into an error.
    fn equality_fault(&self, left: &Expr, right: &Expr, span: Span) -> Option<lucid_diagnostics::Diagnostic> {
        let exact = |value: &Expr, other: &Expr| match &value.kind {
            ExprKind::Literal(literal) if value.ty <= TypeId::NONE && !matches!(other.kind, ExprKind::Literal(_)) => {
                let other = self.declared_type(other);
                self.literal_target(literal).filter(|_| self.types.widen(other) != other).unwrap_or(value.ty)
            }
            _ => self.declared_type(value),
        };
        let (a, b) = (exact(left, right), exact(right, left));
        if !self.is_comparable(a, b) {
            let help = crate::habits::operator_help(self, "==", a, b);
            return Some(msg::never_equal(span, self.show(a), self.show(b)).maybe_help(help));
        }
        let (whole, lacking) = [left.ty, right.ty].into_iter().find_map(|ty| Some((ty, self.lacking_equality(ty)?)))?;
        let help = self.missing_bound_help(lacking, self.types.class(ClassId::EQ, &[]));
        // A scalar is unequal to an object of any other class, whatever that holds.
        let is_scalar = |ty| self.types.class_id(self.types.widen(ty)).is_some_and(ClassId::is_scalar);
        if [left.ty, right.ty].into_iter().any(|ty| ty == TypeId::NONE || (is_scalar(ty) && help.is_none())) {
            return None;
        }
        let holds = || (whole != lacking).then(|| msg::hint_holds_no_equality(self.show(whole), self.show(lacking)));
        let help = help.or_else(holds);
        Some(msg::no_equality(span, self.show(lacking)).maybe_help(help))
    }

    fn identity(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let (left, right) = match self.usable_operands(left.afresh(), right.afresh()) {
            Ok(operands) => operands,
            Err(stand_in) => return stand_in,
        };
        let has_identity = |one| match self.types.get(self.types.split_view(self.types.widen(one)).1) {
            Type::Class(class, _) => class == ClassId::NONE || !self.model.classes[class].is_value,
            Type::Record(_) | Type::Function(..) => false,
            _ => true,
        };
        let objects = |value: &Expr| self.types.alternatives(self.types.without_view(self.declared_type(value)));
        let (a, b) = (objects(&left), objects(&right));
        let is_none_test = left.ty == TypeId::NONE || right.ty == TypeId::NONE;
        let is_value =
            |all: &[TypeId]| !all.iter().any(|&one| has_identity(one) && (one != TypeId::NONE || is_none_test));
        if let Some(value) = [(&left, &a), (&right, &b)].into_iter().find(|(_, all)| is_value(all)) {
            return self.fail(msg::no_identity(span, self.show(self.natural_type(value.0))));
        }
        if !a.iter().any(|&a| b.iter().any(|&b| self.may_share_a_value(a, b))) {
            return self.fail(msg::never_equal(span, self.show(left.ty), self.show(right.ty)));
        }
        Expr::new(ExprKind::Identical(Box::new(left), Box::new(right)), TypeId::BOOL, span)
    }

    fn membership(&mut self, item: Expr, container: Expr, span: Span) -> Expr {
        let (item, container) = match self.usable_operands(item, container) {
            Ok(operands) => operands,
            Err(stand_in) => return stand_in,
        };
        let mut statements = Vec::new();
        let (item, container) = match &container.kind {
            ExprKind::List(options)
                if !options.is_empty() && options.iter().all(|it| matches!(it.kind, ExprKind::Literal(_))) =>
            {
                let item = self.hold(item, &mut statements);
                let tests = self
                    .attempt(|this| options.iter().map(|it| this.equality(item.clone(), it.clone(), span)).collect());
                match tests {
                    Ok(tests) => return Expr::block(statements, Expr::any(tests, span)),
                    Err(_) => (item, container),
                }
            }
            _ if self.is_steady(&container) && !self.types.is_union(item.ty) && !self.types.is_union(container.ty) => {
                (item, container)
            }
            _ => (self.hold(item, &mut statements), self.hold(container, &mut statements)),
        };
        let (item_type, container_type) = (self.natural_type(&item), self.natural_type(&container));
        match self.attempt(|this| this.by_alternative(container, |this, one| this.search(item.clone(), one, span))) {
            Ok(search) => Expr::block(statements, search),
            Err(_) => self.fail(self.operator_error("in", item_type, container_type, span)),
        }
    }

    /// Any error here is reported by the caller, in terms of the whole operands.
    fn search(&mut self, item: Expr, container: Expr, span: Span) -> Expr {
        let element = self.instance(container.ty, ClassId::ITERABLE).map(|arguments| arguments[0]);
        let is_users =
            self.types.class_id(container.ty).is_some_and(|it| !self.is_library(self.model.classes[it].module));
        let has_equality = self.lacking_equality(item.ty).is_none();
        if self.has_member(container.ty, special::CONTAINS) && (has_equality || is_users) {
            let call = |this: &mut Self| {
                this.call_member(container.clone(), special::CONTAINS, vec![Argument::value(item.clone())], span)
            };
            if is_users {
                return call(self);
            }
            if let Ok(call) = self.attempt(call) {
                return call;
            }
        }
        let Some(element) = element.filter(|&it| has_equality && self.is_comparable(it, self.declared_type(&item)))
        else {
            return self.fail(self.operator_error("in", item.ty, container.ty, span));
        };
        if self.types.is_union(self.types.widen(item.ty)) && self.has_member(container.ty, special::CONTAINS) {
            return self.by_alternative(item, |this, one| match this.is_comparable(element, one.ty) {
                true => this.search(one, container.clone(), span),
                false => Expr::bool(false, span),
            });
        }
        self.call_exactly(self.helper(Helper::IterableContains), vec![element, item.ty], vec![container, item], span)
    }
}

/// An error stays one.
fn negated(test: Expr) -> Expr {
    if test.ty == TypeId::ERROR { test } else { test.negated() }
}
