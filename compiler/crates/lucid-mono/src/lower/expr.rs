//! Expressions.

use crate::builder::Builder;
use crate::tree::{self, block, branch, diverges, node, truth};
use lucid_checker::typed::{self, ExprKind as Kind, Literal};
use lucid_core::{Constant, Expr, ExprKind, Machine, TypeId, TypeKind, with_stack};
use lucid_diagnostics::Span;
use num_traits::{Signed, ToPrimitive};

impl Builder<'_> {
    /// The value at its own type or a narrower one.
    pub(super) fn expr(&mut self, expr: &typed::Expr) -> Expr {
        self.located(expr.span, |this| this.expr_kind(expr))
    }

    pub(super) fn expr_as(&mut self, expr: &typed::Expr, ty: TypeId) -> Expr {
        let value = self.expr(expr);
        self.coerce(value, ty)
    }

    pub(super) fn condition(&mut self, condition: &typed::Expr) -> Expr {
        self.expr_as(condition, TypeId::BOOL)
    }

    pub(super) fn exprs(&mut self, exprs: &[typed::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// Translates a piece of source, and gives its line to the nodes that are made for it.
    pub(super) fn located(&mut self, span: Span, translate: impl FnOnce(&mut Self) -> Expr) -> Expr {
        if !self.scope.has_lines || span == Span::NOWHERE {
            return with_stack(|| translate(self));
        }
        self.place = span;
        let mut translation = with_stack(|| translate(self));
        if translation.line == 0 {
            tree::stamp(&mut translation, self.line_of(span));
        }
        translation
    }

    pub(super) fn line_of(&self, span: Span) -> u32 {
        self.checked.sources().file(span.file).line(span.start)
    }

    fn expr_kind(&mut self, expr: &typed::Expr) -> Expr {
        // A generic closure has no ground type of its own, and is only ever called by name.
        if let Kind::Closure(function) = expr.kind
            && !self.function(function).generics.is_empty()
        {
            return self.make_closure(function);
        }
        let ty = self.ty(expr.ty);
        let value = match &expr.kind {
            Kind::Invalid => self.untranslatable("an expression has an error that was not reported".to_owned()),
            Kind::Literal(literal) => self.literal(literal, ty),
            Kind::Variable(variable) => {
                let value = self.read_variable(*variable);
                if self.fits(ty, value.ty) { self.cast(value, ty) } else { value }
            }
            Kind::Narrow(value) => {
                let value = self.expr(value);
                self.narrow_or_raise(value, ty)
            }
            Kind::Convert(value) => self.expr(value),
            Kind::Field { object, index } => {
                let owner = self.expr(object);
                self.for_each_alternative(owner, ty, |this, owner| this.field(owner, *index))
            }
            Kind::Construct(parts) | Kind::List(parts) => {
                let parts = self.exprs(parts);
                self.construct(ty, parts)
            }
            Kind::Concat(pieces) => {
                tree::concat(pieces.iter().map(|piece| self.expr_as(piece, TypeId::STR)).collect::<Vec<_>>())
            }
            Kind::Call { callee, arguments } => self.call(callee, arguments),
            Kind::Closure(function) => self.make_closure(*function),
            Kind::Test { value, target } => {
                let value = self.expr(value);
                self.written_test(value, *target)
            }
            Kind::Identical(left, right) => {
                let (left, right) = (self.expr(left), self.expr(right));
                self.identical(left, right)
            }
            Kind::Not(operand) => tree::not(self.condition(operand)),
            Kind::And(operands) => tree::all(self.conditions_until(operands, false)),
            Kind::Or(operands) => tree::any(self.conditions_until(operands, true)),
            Kind::If { condition, then, otherwise } => {
                let condition = self.condition(condition);
                match truth(&condition) {
                    Some(holds) => self.expr(if holds { then } else { otherwise }),
                    None => branch(condition, self.expr_as(then, ty), self.expr_as(otherwise, ty)),
                }
            }
            Kind::Block(statements, value) => {
                let before = self.statements(statements);
                if diverges(&before) { before } else { block([before, self.expr(value)]) }
            }
        };
        self.conform(value, ty)
    }

    /// What follows an operand that settles the matter is not instantiated.
    fn conditions_until(&mut self, operands: &[typed::Expr], settling: bool) -> Vec<Expr> {
        let mut conditions = Vec::new();
        for operand in operands {
            let condition = self.condition(operand);
            let is_last = truth(&condition) == Some(settling) || diverges(&condition);
            conditions.push(condition);
            if is_last {
                break;
            }
        }
        conditions
    }

    pub(crate) fn literal(&self, literal: &Literal, ty: TypeId) -> Expr {
        let ty = self.alternative_for(literal, ty);
        let single = |value: f64| node(ExprKind::Constant(Constant::Float(f64::from(value as f32))), ty);
        match (literal, self.kind(ty)) {
            (Literal::Int(value), TypeKind::Machine(_)) => node(ExprKind::Constant(Constant::Int(value.clone())), ty),
            (Literal::Int(value), TypeKind::Float32) => single(value.to_f64().unwrap_or(f64::NAN)),
            (Literal::Float(value), TypeKind::Float32) => single(*value),
            (Literal::None, _) => tree::none(),
            (Literal::Bool(value), _) => tree::boolean(*value),
            (Literal::Int(value), _) => tree::int(value.clone()),
            (Literal::Float(value), _) => tree::float(*value),
            (Literal::Str(text), _) => tree::text(text),
            (Literal::Bytes(data), _) => node(ExprKind::Constant(Constant::Bytes(data.clone())), TypeId::BYTES),
        }
    }

    /// A default is kept as it was written, so a number may meet a union, as in `size: uint8 | none = 3`.
    fn alternative_for(&self, literal: &Literal, ty: TypeId) -> TypeId {
        let TypeKind::Union(alternatives) = self.kind(ty) else { return ty };
        let distance = |&alternative: &TypeId| match (literal, self.kind(alternative)) {
            (Literal::Int(_), TypeKind::Int) | (Literal::Float(_), TypeKind::Float) => 0,
            (Literal::Int(value), &TypeKind::Machine(Machine { bits, signed })) => {
                let magnitude = if signed && value.is_negative() { !value } else { value.clone() };
                if !magnitude.is_negative() && magnitude.bits() <= u64::from(bits - u8::from(signed)) { 1 } else { 4 }
            }
            (Literal::Int(_) | Literal::Float(_), TypeKind::Float32) => 2,
            _ => 3,
        };
        alternatives.iter().copied().min_by_key(distance).unwrap_or(ty)
    }

    /// A record or object from its fields, or a list from its elements.
    pub(crate) fn construct(&mut self, class: TypeId, parts: Vec<Expr>) -> Expr {
        if parts.iter().any(diverges) {
            return block(parts);
        }
        let types = match *self.kind(class) {
            TypeKind::List(element) => vec![element; parts.len()],
            _ => self.program.contents(class),
        };
        tree::new(class, self.coerce_each(parts, &types))
    }

    /// `owner` is no union.
    pub(crate) fn field(&mut self, mut owner: Expr, index: usize) -> Expr {
        let Some(ty) = self.program.fields(owner.ty).get(index).map(|field| field.ty) else {
            return self.untranslatable(format!("`{}` has no field number {index}", self.name_of(owner.ty)));
        };
        if let ExprKind::New(parts) = &mut owner.kind
            && parts.iter().enumerate().all(|(position, part)| position == index || self.is_made_of_steady(part))
        {
            return parts.swap_remove(index);
        }
        tree::read(tree::field_of(owner, index), ty)
    }

    /// Whether it is steady, or a record of such parts.
    pub(super) fn is_made_of_steady(&self, expr: &Expr) -> bool {
        match (&expr.kind, self.kind(expr.ty)) {
            (ExprKind::New(parts), TypeKind::Record(_)) => parts.iter().all(|part| self.is_made_of_steady(part)),
            _ => self.draft.is_steady(expr),
        }
    }
}
