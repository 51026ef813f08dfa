//! Reading a name or a chain of fields at its narrowed type, and narrowing it by a test.

use super::BodyChecker;
use super::flow::{Flow, Narrowing, Path};
use crate::typed::{Expr, ExprKind};
use crate::types::TypeId;
use lucid_syntax::ast;

/// What a test can narrow.
pub(super) struct Subject {
    path: Path,
    current: TypeId,
    pub(super) declared: TypeId,
    is_own: bool,
}

impl BodyChecker<'_> {
    /// `value` is what `source` gives at its declared type.
    pub(super) fn narrowed(&self, source: &ast::Expr, value: Expr) -> Expr {
        let narrowing = Path::of(source).and_then(|path| self.frame().flow.narrowing(&path));
        let Some(Narrowing { ty, is_certain }) = narrowing else { return value };
        // A getter's result is checked again with a mutable `self`, after its tests were made through a view.
        let ty = if self.may_be_view(value.ty) { self.types.resolve(ty) } else { self.types.without_view(ty) };
        if ty == value.ty || self.types.has_error(value.ty) {
            value
        } else if is_certain {
            Expr { ty, ..value }
        } else {
            let span = value.span;
            Expr::new(ExprKind::Narrow(Box::new(value)), ty, span)
        }
    }

    /// The same read at its declared type.
    pub(super) fn unnarrowed(&self, value: &Expr) -> Expr {
        match &value.kind {
            ExprKind::Narrow(inner) => (**inner).clone(),
            ExprKind::Variable(variable) => self.read(*variable, value.span),
            ExprKind::Block(statements, last) => Expr::block(statements.clone(), self.unnarrowed(last)),
            _ => value.clone(),
        }
    }

    pub(super) fn declared_type(&self, value: &Expr) -> TypeId {
        match &value.kind {
            ExprKind::Narrow(inner) => inner.ty,
            ExprKind::Variable(variable) => self.types.resolve(self.model.variables[*variable].ty),
            _ => value.ty,
        }
    }

    /// The type that a value gives to what is inferred from it. A literal type stays only where it was declared.
    pub(super) fn natural_type(&self, value: &Expr) -> TypeId {
        let (ty, declared) = (self.types.resolve(value.ty), self.declared_type(value));
        if self.types.widen(ty) == ty {
            ty
        } else if self.types.widen(declared) == declared {
            self.types.widen(ty)
        } else {
            let is_related = |&one: &TypeId| self.is_instance(self.types.widen(one), self.types.widen(ty));
            self.types.union(self.types.alternatives(declared).into_iter().filter(is_related))
        }
    }

    pub(super) fn subject(&self, source: &ast::Expr, value: &Expr) -> Option<Subject> {
        let read = match (&source.kind, &value.kind) {
            (ast::ExprKind::Walrus { .. }, ExprKind::Block(_, last)) => last,
            _ => value,
        };
        let path = Path::of(source)?;
        let is_own = path.is_name() && matches!(read.kind, ExprKind::Variable(variable) if self.is_own(variable));
        Some(Subject { path, current: read.ty, declared: self.declared_type(read), is_own })
    }

    /// The flow where a test has left only what `keep` leaves of the subject's type.
    pub(super) fn narrow(&self, mut flow: Flow, subject: Option<&Subject>, keep: impl Fn(TypeId) -> TypeId) -> Flow {
        let Some(subject) = subject.filter(|it| !self.types.has_error(it.current)) else { return flow };
        let current = flow.narrowing(&subject.path).map_or(subject.current, |it| it.ty);
        let mut ty = keep(current);
        if ty == TypeId::NEVER {
            // Code that cannot run is still checked, and makes most sense at the declared type.
            flow.is_dead |= subject.is_own;
            ty = keep(subject.declared);
        }
        if ty != current {
            flow.narrow(subject.path.clone(), Narrowing { ty, is_certain: subject.is_own });
        }
        flow
    }

    /// What a test for `target` leaves of a type. One that cannot be made has been reported, and leaves it all.
    pub(super) fn passing(&self, ty: TypeId, target: TypeId) -> TypeId {
        self.restrict(ty, target).unwrap_or(ty)
    }

    /// What is left of a type where a value of it is not an instance of `target`, which may hold literal types.
    pub(super) fn failing(&self, ty: TypeId, target: TypeId) -> TypeId {
        let truth_values = [true, false].map(|it| self.types.literal(crate::types::LiteralType::Bool(it)));
        let tested = self.types.alternatives(target);
        self.types.map_alternatives(self.exclude(ty, target), |one| match one {
            TypeId::BOOL => self.types.union(truth_values.into_iter().filter(|it| !tested.contains(it))),
            _ => one,
        })
    }
}
