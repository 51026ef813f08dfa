//! Walking the tree.

use crate::{Expr, ExprKind, Place};

/// One body for the shared and the exclusive walk.
macro_rules! children {
    ($kind:expr, $visit:ident) => {
        match $kind {
            ExprKind::Constant(_) | ExprKind::Unset | ExprKind::Unreachable => {}
            ExprKind::Read(place) => {
                if let Place::Field { owner, .. } = place {
                    $visit(owner);
                }
            }
            ExprKind::Assign { place, value } | ExprKind::Append { place, piece: value } => {
                if let Place::Field { owner, .. } = place {
                    $visit(owner);
                }
                $visit(value);
            }
            ExprKind::Concat(operands)
            | ExprKind::New(operands)
            | ExprKind::Block(operands)
            | ExprKind::Call { arguments: operands, .. }
            | ExprKind::CallVirtual { arguments: operands, .. }
            | ExprKind::Primitive { arguments: operands, .. } => {
                for operand in operands {
                    $visit(operand);
                }
            }
            ExprKind::Cast(only)
            | ExprKind::Test { value: only, .. }
            | ExprKind::Loop(only)
            | ExprKind::Labelled { body: only, .. }
            | ExprKind::Break { value: only, .. }
            | ExprKind::Return(only)
            | ExprKind::Raise(only)
            | ExprKind::Rethrow(only) => $visit(only),
            ExprKind::Identical(first, second) | ExprKind::Catch { body: first, handler: second, .. } => {
                $visit(first);
                $visit(second);
            }
            ExprKind::If { condition, then, otherwise } => {
                $visit(condition);
                $visit(then);
                $visit(otherwise);
            }
            ExprKind::Count { start, stop, step, body, .. } => {
                $visit(start);
                $visit(stop);
                $visit(step);
                $visit(body);
            }
        }
    };
}

impl Expr {
    /// Visits the expressions directly inside this one, in the order in which they are written.
    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        children!(&self.kind, visit);
    }

    pub fn for_each_child_mut<'a>(&'a mut self, mut visit: impl FnMut(&'a mut Expr)) {
        children!(&mut self.kind, visit);
    }

    /// This expression and all those inside it, each before its children. Depth costs it no stack.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            let first_child = pending.len();
            next.for_each_child(|child| pending.push(child));
            pending[first_child..].reverse();
            Some(next)
        })
    }

    /// Changes each of [`Expr::descendants`] in turn. The walk goes on into the children that a change leaves.
    pub fn rewrite(&mut self, mut change: impl FnMut(&mut Expr)) {
        let mut pending = vec![self];
        while let Some(next) = pending.pop() {
            change(next);
            let first_child = pending.len();
            next.for_each_child_mut(|child| pending.push(child));
            pending[first_child..].reverse();
        }
    }
}

/// Runs one step of a recursion over a tree, on a new stack segment if this one is nearly used up.
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    const RED_ZONE: usize = 256 * 1024;
    const SEGMENT: usize = 4 * 1024 * 1024;
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}
