//! Makers of core expressions that need no tables. They drop what is plainly dead or idle.
//!
//! A node starts with line 0, and takes the line of the source expression that it was made for.

use crate::fold;
use lucid_core::{Constant, Expr, ExprKind, LocalId, Place, Primitive, TypeId};
use lucid_std::Kind;
use num_bigint::BigInt;

pub(crate) fn node(kind: ExprKind, ty: TypeId) -> Expr {
    Expr { kind, ty, line: 0 }
}

pub(crate) fn none() -> Expr {
    node(ExprKind::Constant(Constant::None), TypeId::NONE)
}

pub(crate) fn boolean(value: bool) -> Expr {
    node(ExprKind::Constant(Constant::Bool(value)), TypeId::BOOL)
}

pub(crate) fn int(value: impl Into<BigInt>) -> Expr {
    node(ExprKind::Constant(Constant::Int(value.into())), TypeId::INT)
}

pub(crate) fn float(value: f64) -> Expr {
    node(ExprKind::Constant(Constant::Float(value)), TypeId::FLOAT)
}

pub(crate) fn text(value: impl Into<String>) -> Expr {
    node(ExprKind::Constant(Constant::Str(value.into())), TypeId::STR)
}

pub(crate) fn unreachable() -> Expr {
    node(ExprKind::Unreachable, TypeId::NEVER)
}

pub(crate) fn unset(ty: TypeId) -> Expr {
    node(ExprKind::Unset, ty)
}

pub(crate) fn new(class: TypeId, parts: Vec<Expr>) -> Expr {
    node(ExprKind::New(parts), class)
}

pub(crate) fn read(place: Place, ty: TypeId) -> Expr {
    node(ExprKind::Read(place), ty)
}

pub(crate) fn field_of(owner: Expr, index: usize) -> Place {
    Place::Field { owner: Box::new(owner), index }
}

pub(crate) fn assign(place: Place, value: Expr) -> Expr {
    if diverges(&value) && !matches!(place, Place::Field { .. }) {
        return value;
    }
    node(ExprKind::Assign { place, value: Box::new(value) }, TypeId::NONE)
}

pub(crate) fn set(local: LocalId, value: Expr) -> Expr {
    assign(Place::Local(local), value)
}

pub(crate) fn returning(value: Expr) -> Expr {
    if diverges(&value) { value } else { node(ExprKind::Return(Box::new(value)), TypeId::NEVER) }
}

pub(crate) fn rethrow(exception: Expr) -> Expr {
    node(ExprKind::Rethrow(Box::new(exception)), TypeId::NEVER)
}

pub(crate) fn catch(body: Expr, exception: LocalId, handler: Expr) -> Expr {
    let ty = if diverges(&body) { handler.ty } else { body.ty };
    node(ExprKind::Catch { body: Box::new(body), exception, handler: Box::new(handler) }, ty)
}

pub(crate) fn repeat(body: Expr) -> Expr {
    node(ExprKind::Loop(Box::new(body)), TypeId::NEVER)
}

pub(crate) fn block(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let mut kept: Vec<Expr> = Vec::new();
    for part in parts {
        match kept.last() {
            Some(last) if diverges(last) => break,
            Some(last) if is_idle(last) => drop(kept.pop()),
            _ => {}
        }
        match part.kind {
            ExprKind::Block(inner) => kept.extend(inner),
            _ => kept.push(part),
        }
    }
    match kept.last().map(|last| last.ty) {
        Some(ty) if kept.len() > 1 => node(ExprKind::Block(kept), ty),
        _ => kept.pop().unwrap_or_else(none),
    }
}

/// A block whose value is `none`, if it ends at all.
pub(crate) fn statements(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let all = block(parts);
    if matches!(all.ty, TypeId::NONE | TypeId::NEVER) { all } else { block([all, none()]) }
}

/// Moves all but the value of a block to the end of `before`.
pub(crate) fn peel(expr: Expr, before: &mut Vec<Expr>) -> Expr {
    match expr.kind {
        ExprKind::Block(parts) if !parts.is_empty() => {
            before.extend(parts);
            before.pop().unwrap_or_else(none)
        }
        _ => expr,
    }
}

/// The two branches have one type, unless one of them never ends.
pub(crate) fn branch(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match (truth(&condition), truth(&then), truth(&otherwise)) {
        (Some(holds), ..) => return if holds { then } else { otherwise },
        (_, Some(true), Some(false)) => return condition,
        _ if diverges(&condition) => return condition,
        _ => {}
    }
    let ty = if diverges(&then) { otherwise.ty } else { then.ty };
    node(ExprKind::If { condition: Box::new(condition), then: Box::new(then), otherwise: Box::new(otherwise) }, ty)
}

pub(crate) fn when(condition: Expr, body: Expr) -> Expr {
    branch(condition, statements([body]), none())
}

pub(crate) fn unless(condition: Expr, body: Expr) -> Expr {
    branch(condition, none(), statements([body]))
}

pub(crate) fn not(condition: Expr) -> Expr {
    primitive(Primitive::BoolNot, [condition])
}

pub(crate) fn all(conditions: Vec<Expr>) -> Expr {
    balanced(conditions, &|left, right| branch(left, right, boolean(false))).unwrap_or_else(|| boolean(true))
}

pub(crate) fn any(conditions: Vec<Expr>) -> Expr {
    let either = |left, right: Expr| match truth(&right) {
        Some(false) => left,
        _ => branch(left, boolean(true), right),
    };
    balanced(conditions, &either).unwrap_or_else(|| boolean(false))
}

/// Joins operands with an associative operation, in a tree of logarithmic depth.
fn balanced(mut operands: Vec<Expr>, join: &dyn Fn(Expr, Expr) -> Expr) -> Option<Expr> {
    if operands.len() <= 1 {
        return operands.pop();
    }
    let right = operands.split_off(operands.len() / 2);
    Some(join(balanced(operands, join)?, balanced(right, join)?))
}

pub(crate) fn concat(pieces: impl IntoIterator<Item = Expr>) -> Expr {
    let mut joined: Vec<Expr> = Vec::new();
    for piece in pieces {
        match (joined.last_mut().map(|last| &mut last.kind), &piece.kind) {
            (_, ExprKind::Constant(Constant::Str(next))) if next.is_empty() => {}
            (Some(ExprKind::Constant(Constant::Str(last))), ExprKind::Constant(Constant::Str(next))) => *last += next,
            _ => joined.push(piece),
        }
    }
    if joined.len() > 1 {
        node(ExprKind::Concat(joined), TypeId::STR)
    } else {
        joined.pop().unwrap_or_else(|| text(""))
    }
}

/// A primitive whose result is `none`, a `bool`, an `int` or a `str`.
pub(crate) fn primitive(primitive: Primitive, arguments: impl Into<Vec<Expr>>) -> Expr {
    let ty = match primitive.signature().result {
        Kind::None => TypeId::NONE,
        Kind::Bool => TypeId::BOOL,
        Kind::Str => TypeId::STR,
        _ => TypeId::INT,
    };
    primitive_giving(ty, primitive, arguments)
}

pub(crate) fn primitive_giving(ty: TypeId, primitive: Primitive, arguments: impl Into<Vec<Expr>>) -> Expr {
    let mut arguments = arguments.into();
    fold::primitive(primitive, &mut arguments).unwrap_or_else(|| node(ExprKind::Primitive { primitive, arguments }, ty))
}

pub(crate) fn diverges(expr: &Expr) -> bool {
    expr.ty == TypeId::NEVER
}

pub(crate) fn truth(expr: &Expr) -> Option<bool> {
    match expr.kind {
        ExprKind::Constant(Constant::Bool(value)) => Some(value),
        _ => None,
    }
}

/// Whether evaluating it does nothing but give a value.
pub(crate) fn is_idle(mut expr: &Expr) -> bool {
    loop {
        match &expr.kind {
            ExprKind::Cast(inner) | ExprKind::Read(Place::Field { owner: inner, .. }) => expr = inner,
            kind => return matches!(kind, ExprKind::Constant(_) | ExprKind::Read(_)),
        }
    }
}

pub(crate) fn without_casts(mut expr: &Expr) -> &Expr {
    while let ExprKind::Cast(inner) = &expr.kind {
        expr = inner;
    }
    expr
}

/// The local that the expression reads, if it does no more than that.
pub(crate) fn local_read(expr: &Expr) -> Option<LocalId> {
    match without_casts(expr).kind {
        ExprKind::Read(Place::Local(local)) => Some(local),
        _ => None,
    }
}

/// The local that this very node reads or writes.
pub(crate) fn local_of(expr: &mut Expr) -> Option<&mut LocalId> {
    match &mut expr.kind {
        ExprKind::Read(Place::Local(local))
        | ExprKind::Assign { place: Place::Local(local), .. }
        | ExprKind::Append { place: Place::Local(local), .. }
        | ExprKind::Count { counter: local, .. }
        | ExprKind::Catch { exception: local, .. } => Some(local),
        _ => None,
    }
}

pub(crate) fn assigns(expr: &Expr, local: LocalId) -> bool {
    expr.descendants().any(|inner| match inner.kind {
        ExprKind::Assign { place: Place::Local(written), .. }
        | ExprKind::Append { place: Place::Local(written), .. } => written == local,
        _ => false,
    })
}

/// Gives a line to the nodes that were made around those that have one.
pub(crate) fn stamp(expr: &mut Expr, line: u32) {
    if expr.line == 0 {
        expr.line = line;
        lucid_core::with_stack(|| expr.for_each_child_mut(|child| stamp(child, line)));
    }
}
