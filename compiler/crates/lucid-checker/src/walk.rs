//! Going through a typed tree without minding what its nodes mean.

use crate::typed::{Callee, Expr, ExprKind, Place, Stmt, StmtKind};

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl<'a> Node<'a> {
    /// The statements and all inside them, each before its parts, in the order of the source.
    pub(crate) fn descendants(statements: &'a [Stmt]) -> impl Iterator<Item = Node<'a>> {
        Node::below(statements.iter().map(Node::Stmt).collect())
    }

    pub(crate) fn below(mut pending: Vec<Node<'a>>) -> impl Iterator<Item = Node<'a>> {
        pending.reverse();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().into_iter().rev());
            Some(node)
        })
    }

    pub(crate) fn children(self) -> Vec<Node<'a>> {
        let (exprs, blocks): (Vec<&Expr>, Vec<&[Stmt]>) = match self {
            Node::Expr(Expr { kind: ExprKind::Block(statements, value), .. }) => {
                return statements.iter().map(Node::Stmt).chain([Node::Expr(value)]).collect();
            }
            Node::Expr(expr) => (operands(expr), Vec::new()),
            Node::Stmt(statement) => parts(statement),
        };
        exprs.into_iter().map(Node::Expr).chain(blocks.into_iter().flatten().map(Node::Stmt)).collect()
    }
}

fn operands(expr: &Expr) -> Vec<&Expr> {
    use ExprKind::*;
    match &expr.kind {
        Invalid | Literal(_) | Variable(_) | Closure(_) => Vec::new(),
        Narrow(value) | Convert(value) | Not(value) | Test { value, .. } | Field { object: value, .. } => vec![value],
        Block(_, value) => vec![value],
        Construct(parts) | List(parts) | Concat(parts) | And(parts) | Or(parts) => parts.iter().collect(),
        Call { callee: Callee::Value(function), arguments } => [&**function].into_iter().chain(arguments).collect(),
        Call { arguments, .. } => arguments.iter().collect(),
        Identical(left, right) => vec![left, right],
        If { condition, then, otherwise } => vec![condition, then, otherwise],
    }
}

fn parts(statement: &Stmt) -> (Vec<&Expr>, Vec<&[Stmt]>) {
    use StmtKind::*;
    match &statement.kind {
        Fresh(_) | Delete(_) | Break | Continue | Reraise => (Vec::new(), Vec::new()),
        Assign(Place::Field { object, .. }, value) | Append(Place::Field { object, .. }, value) => {
            (vec![object, value], Vec::new())
        }
        Expr(value)
        | Assign(_, value)
        | Append(_, value)
        | Return(value)
        | Fail(value)
        | Raise(value)
        | Yield(value) => (vec![value], Vec::new()),
        If { arms, otherwise } => (
            arms.iter().map(|arm| &arm.0).collect(),
            arms.iter().map(|arm| &arm.1[..]).chain([&otherwise[..]]).collect(),
        ),
        While { condition: head, body, if_broken } | For { iterable: head, body, if_broken, .. } => {
            (vec![head], vec![body, if_broken])
        }
        Try { body, handlers, otherwise, finally } => {
            let handlers = handlers.iter().map(|handler| &handler.body[..]);
            (Vec::new(), [&body[..]].into_iter().chain(handlers).chain([&otherwise[..], finally]).collect())
        }
        With { manager, body, .. } => (vec![manager], vec![body]),
    }
}
