//! Inlines the library's short functions, so that `a + b` and `items[i]` are one primitive each.
//!
//! The interpreter has no other optimiser, so this also takes care not to leave temporaries behind. The user's own
//! functions are never inlined: their frames appear in tracebacks.

use super::Scope;
use super::variable::Binding;
use crate::builder::Builder;
use crate::draft::Draft;
use crate::instance::Signature;
use crate::tree::{self, assigns, block};
use lucid_checker::typed::{Stmt, StmtKind};
use lucid_core::{Expr, ExprKind, LocalId, Place, TypeId, with_stack};
use lucid_std::Effect;

/// The most expressions that an inlined function may have, for each depth of inlining. The limits shrink so that a
/// tree of calls cannot swell, while a chain of one-line wrappers still comes down to its primitive.
const SIZE_LIMITS: [usize; 8] = [24, 20, 16, 12, 8, 8, 8, 8];

impl Builder<'_> {
    pub(super) fn should_inline(&mut self, signature: &Signature) -> bool {
        let function = signature.applied.function;
        let Some(&limit) = SIZE_LIMITS.get(self.draft.inlining.len()) else { return false };
        self.is_library(function)
            && signature.result != TypeId::NEVER
            && !self.draft.inlining.contains(&function)
            && self.usage(function).inline_size.is_some_and(|size| size <= limit)
    }

    /// The arguments already conform to the parameters.
    pub(super) fn inline(&mut self, signature: &Signature, arguments: Vec<Expr>) -> Expr {
        let function = signature.applied.function;
        let Some(body) = self.checked.body(function) else { return tree::unreachable() };
        let mut scope = Scope::new(function, &signature.substitution, self.usage(function), None);
        let mut temporaries = Vec::new();
        let mut arguments = arguments.into_iter();
        for &parameter in &body.parameters {
            let Some(argument) = arguments.next() else { break };
            let stays = |local| !arguments.as_slice().iter().any(|later| assigns(later, local));
            let value = if self.draft.is_steady(&argument) || tree::local_read(&argument).is_some_and(stays) {
                argument
            } else {
                let local = self.draft.steady_local("", argument.ty);
                temporaries.push((local, argument));
                self.draft.get(local)
            };
            scope.bindings.insert(parameter, Binding::Value(value));
        }

        let outer = std::mem::replace(&mut self.scope, scope);
        self.draft.inlining.push(function);
        let value = match body.statements.split_last() {
            Some((Stmt { kind: StmtKind::Return(value), .. }, before)) => {
                let before = self.statements(before);
                if tree::diverges(&before) { before } else { block([before, self.expr(value)]) }
            }
            _ => self.statements(&body.statements),
        };
        self.draft.inlining.pop();
        self.scope = outer;
        let value = self.conform(value, signature.result);
        without_temporaries(&self.draft, temporaries, value)
    }
}

/// Moves each argument, from the last, to its one use in the body, as long as that keeps the order of effects.
fn without_temporaries(draft: &Draft, mut temporaries: Vec<(LocalId, Expr)>, mut body: Expr) -> Expr {
    let is_read = |expr: &Expr, local| matches!(expr.kind, ExprKind::Read(Place::Local(read)) if read == local);
    let is_used_once = |&(local, _): &(LocalId, Expr)| body.descendants().filter(|it| is_read(it, local)).count() == 1;
    let movable = temporaries.iter().rev().take_while(|temporary| is_used_once(temporary)).count();
    for _ in 0..movable {
        let Some((local, value)) = temporaries.last_mut() else { break };
        if (Move { draft, local: *local, value }).search(&mut body) != Search::Moved {
            break;
        }
        temporaries.pop();
    }
    block(temporaries.into_iter().map(|(local, value)| tree::set(local, value)).chain([body]))
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    Moved,
    /// All of the code may as well run before the value is computed.
    Passed,
    Blocked,
}

struct Move<'a> {
    draft: &'a Draft,
    local: LocalId,
    value: &'a mut Expr,
}

impl Move<'_> {
    /// Looks for the read of the local, in the order of evaluation.
    fn search(&mut self, code: &mut Expr) -> Search {
        let is_harmless = match &mut code.kind {
            ExprKind::Read(Place::Local(local)) if *local == self.local => {
                std::mem::swap(code, self.value);
                return Search::Moved;
            }
            ExprKind::Read(Place::Local(local)) => self.draft.is_steady_local(*local) || !assigns(self.value, *local),
            ExprKind::Assign { place: Place::Local(local), .. } => self.draft.is_steady_local(*local),
            ExprKind::Constant(_) | ExprKind::Cast(_) | ExprKind::Test { .. } | ExprKind::Block(_) => true,
            ExprKind::Primitive { primitive, .. } => {
                primitive.signature().effect == Effect::Pure && primitive.signature().faults.is_empty()
            }
            ExprKind::If { condition, .. } => {
                return if self.search(condition) == Search::Moved { Search::Moved } else { Search::Blocked };
            }
            ExprKind::Loop(_) | ExprKind::Count { .. } | ExprKind::Labelled { .. } | ExprKind::Catch { .. } => {
                return Search::Blocked;
            }
            _ => false,
        };
        let mut outcome = Search::Passed;
        code.for_each_child_mut(|child| {
            if outcome == Search::Passed {
                outcome = with_stack(|| self.search(child));
            }
        });
        if outcome == Search::Passed && !is_harmless { Search::Blocked } else { outcome }
    }
}
