//! Short ways to write nodes of the typed tree.

use crate::model::VariableId;
use crate::typed::{Expr, ExprKind, Literal, Place, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::Span;

impl Expr {
    pub(crate) fn new(kind: ExprKind, ty: TypeId, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    pub(crate) fn invalid(span: Span) -> Expr {
        Expr::new(ExprKind::Invalid, TypeId::ERROR, span)
    }

    /// A literal at the type of its class.
    pub(crate) fn literal(literal: Literal, span: Span) -> Expr {
        let ty = match literal {
            Literal::None => TypeId::NONE,
            Literal::Bool(_) => TypeId::BOOL,
            Literal::Int(_) => TypeId::INT,
            Literal::Float(_) => TypeId::FLOAT,
            Literal::Str(_) => TypeId::STR,
            Literal::Bytes(_) => TypeId::BYTES,
        };
        Expr::new(ExprKind::Literal(literal), ty, span)
    }

    pub(crate) fn none(span: Span) -> Expr {
        Expr::literal(Literal::None, span)
    }

    pub(crate) fn bool(value: bool, span: Span) -> Expr {
        Expr::literal(Literal::Bool(value), span)
    }

    pub(crate) fn int(value: i64, span: Span) -> Expr {
        Expr::literal(Literal::Int(value.into()), span)
    }

    pub(crate) fn str(text: impl Into<String>, span: Span) -> Expr {
        Expr::literal(Literal::Str(text.into()), span)
    }

    pub(crate) fn block(statements: Vec<Stmt>, value: Expr) -> Expr {
        if statements.is_empty() {
            return value;
        }
        let (ty, span) = (value.ty, value.span);
        Expr::new(ExprKind::Block(statements, Box::new(value)), ty, span)
    }

    pub(crate) fn choice(condition: Expr, then: Expr, otherwise: Expr, ty: TypeId, span: Span) -> Expr {
        let (condition, then, otherwise) = (Box::new(condition), Box::new(then), Box::new(otherwise));
        Expr::new(ExprKind::If { condition, then, otherwise }, ty, span)
    }

    pub(crate) fn all(mut conditions: Vec<Expr>, span: Span) -> Expr {
        match conditions.len() {
            0 => Expr::bool(true, span),
            1 => conditions.remove(0),
            _ => Expr::new(ExprKind::And(conditions), TypeId::BOOL, span),
        }
    }

    pub(crate) fn any(mut conditions: Vec<Expr>, span: Span) -> Expr {
        match conditions.len() {
            0 => Expr::bool(false, span),
            1 => conditions.remove(0),
            _ => Expr::new(ExprKind::Or(conditions), TypeId::BOOL, span),
        }
    }

    pub(crate) fn negated(self) -> Expr {
        let span = self.span;
        Expr::new(ExprKind::Not(Box::new(self)), TypeId::BOOL, span)
    }

    pub(crate) fn converted(self, ty: TypeId) -> Expr {
        let span = self.span;
        if self.ty == ty { self } else { Expr::new(ExprKind::Convert(Box::new(self)), ty, span) }
    }

    pub(crate) fn tested(self, target: TypeId) -> Expr {
        let span = self.span;
        Expr::new(ExprKind::Test { value: Box::new(self), target }, TypeId::BOOL, span)
    }

    pub(crate) fn field(self, index: usize, ty: TypeId, span: Span) -> Expr {
        Expr::new(ExprKind::Field { object: Box::new(self), index }, ty, span)
    }

    /// Without the check that a narrowed field needs, for a use that its declared type allows.
    pub(crate) fn afresh(self) -> Expr {
        match self.kind {
            ExprKind::Narrow(value) => *value,
            _ => self,
        }
    }

    pub(crate) fn statement(self) -> Stmt {
        let span = self.span;
        Stmt::new(StmtKind::Expr(self), span)
    }
}

impl Stmt {
    pub(crate) fn new(kind: StmtKind, span: Span) -> Stmt {
        Stmt { kind, span }
    }

    pub(crate) fn assign(variable: VariableId, value: Expr) -> Stmt {
        let span = value.span;
        Stmt::new(StmtKind::Assign(Place::Variable(variable), value), span)
    }

    pub(crate) fn returning(value: Expr) -> Stmt {
        let span = value.span;
        Stmt::new(StmtKind::Return(value), span)
    }

    pub(crate) fn branch(condition: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt>) -> Stmt {
        let span = condition.span;
        Stmt::new(StmtKind::If { arms: vec![(condition, then)], otherwise }, span)
    }

    pub(crate) fn each(item: VariableId, iterable: Expr, body: Vec<Stmt>) -> Stmt {
        let span = iterable.span;
        Stmt::new(StmtKind::For { item, iterable, body, if_broken: Vec::new() }, span)
    }
}
