//! Which functions may raise. Only calls of these get an error edge.

use lucid_core::{Expr, ExprKind, FunctionId, Place, Program, SelectorId};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Callee {
    Function(FunctionId),
    Selector(SelectorId),
}

pub(super) fn raising_callees(program: &Program) -> FxHashSet<Callee> {
    let mut callers: FxHashMap<Callee, Vec<Callee>> = FxHashMap::default();
    let mut pending = Vec::new();
    for (id, selector) in program.selectors.iter() {
        for &(_, target) in &selector.targets {
            callers.entry(Callee::Function(target)).or_default().push(Callee::Selector(id));
        }
    }
    for (id, function) in program.functions.iter() {
        let caller = Callee::Function(id);
        let mut uncaught = vec![&function.body];
        while let Some(expr) = uncaught.pop() {
            match &expr.kind {
                ExprKind::Raise(_) | ExprKind::Rethrow(_) => pending.push(caller),
                ExprKind::Primitive { primitive, .. } if !primitive.signature().faults.is_empty() => {
                    pending.push(caller);
                }
                &ExprKind::Call { function, .. } => callers.entry(Callee::Function(function)).or_default().push(caller),
                &ExprKind::CallVirtual { selector, .. } => {
                    callers.entry(Callee::Selector(selector)).or_default().push(caller);
                }
                _ => {}
            }
            push_uncaught_operands(expr, &mut uncaught);
        }
    }
    let mut raising = FxHashSet::default();
    while let Some(callee) = pending.pop() {
        if callee != Callee::Function(program.note_frame) && raising.insert(callee) {
            pending.extend(callers.get(&callee).into_iter().flatten());
        }
    }
    raising
}

/// The parts of an expression whose exceptions leave it.
fn push_uncaught_operands<'a>(expr: &'a Expr, operands: &mut Vec<&'a Expr>) {
    let owner = |place: &'a Place| match place {
        Place::Field { owner, .. } => Some(&**owner),
        Place::Local(_) | Place::Global(_) => None,
    };
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Unset | ExprKind::Unreachable => {}
        ExprKind::Read(place) => operands.extend(owner(place)),
        ExprKind::Assign { place, value } | ExprKind::Append { place, piece: value } => {
            operands.extend(owner(place).into_iter().chain([&**value]));
        }
        ExprKind::Concat(all)
        | ExprKind::New(all)
        | ExprKind::Block(all)
        | ExprKind::Call { arguments: all, .. }
        | ExprKind::CallVirtual { arguments: all, .. }
        | ExprKind::Primitive { arguments: all, .. } => operands.extend(all),
        ExprKind::Cast(one)
        | ExprKind::Loop(one)
        | ExprKind::Return(one)
        | ExprKind::Raise(one)
        | ExprKind::Rethrow(one)
        | ExprKind::Test { value: one, .. }
        | ExprKind::Labelled { body: one, .. }
        | ExprKind::Break { value: one, .. }
        | ExprKind::Catch { handler: one, .. } => operands.push(one),
        ExprKind::Identical(a, b) => operands.extend([&**a, b]),
        ExprKind::If { condition, then, otherwise } => operands.extend([&**condition, then, otherwise]),
        ExprKind::Count { start, stop, step, body, .. } => operands.extend([&**start, stop, step, body]),
    }
}
