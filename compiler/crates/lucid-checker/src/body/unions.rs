//! Using a value whose type is a union, or is not known.

use super::BodyChecker;
use crate::typed::{Expr, ExprKind};
use crate::types::{Type, TypeId};
use lucid_diagnostics::msg;

impl BodyChecker<'_> {
    /// The value, if something can be looked up in its type; otherwise what stands for the whole use of it.
    pub(super) fn usable(&self, value: Expr) -> Result<Expr, Expr> {
        let ty = self.types.resolve(value.ty);
        let is_unknown = |one| matches!(self.types.get(self.types.split_view(one).1), Type::Unknown(_));
        if ty == TypeId::NEVER {
            Err(value)
        } else if ty == TypeId::ERROR {
            Err(Expr::invalid(value.span))
        } else if self.types.alternatives(ty).into_iter().any(is_unknown) {
            Err(self.wait_for(&value))
        } else {
            Ok(Expr { ty, ..value })
        }
    }

    /// Gives up on a value whose type holds an unknown, until some use has fixed that.
    pub(super) fn wait_for(&self, value: &Expr) -> Expr {
        let origin = self.types.first_unknown(value.ty).and_then(|unknown| self.memory.origins.get(&unknown));
        let origin = origin.map_or(value.span, |&(span, _)| span);
        self.stuck(|| {
            let error = msg::cannot_infer(origin, self.excerpt(origin));
            crate::checker::MaybeLabel::maybe_label(error, Some(value.span), msg::needed_here())
        });
        Expr::invalid(value.span)
    }

    /// Checks a use once for each alternative of a value's type, and chooses among them at run time.
    pub(super) fn by_alternative(&mut self, value: Expr, mut check: impl FnMut(&mut Self, Expr) -> Expr) -> Expr {
        let ty = self.types.widen(value.ty);
        let mut alternatives = self.types.alternatives(ty);
        if alternatives.len() < 2 {
            return check(self, Expr { ty, ..value });
        }
        // The last needs no test, and a type parameter is the hardest to test for.
        alternatives.sort_by_key(|&one| self.types.as_parameter(self.types.split_view(one).1).is_some());
        let mut statements = Vec::new();
        let value = self.hold(value, &mut statements);
        let (entry, mut arms) = (self.flow(), Vec::new());
        let mut end = entry.killed();
        for one in alternatives {
            self.set_flow(entry.clone());
            let result = check(self, value.clone().converted(one));
            arms.push((value.clone().tested(self.types.without_view(one)), result));
            end = self.merge(&end, &self.flow());
        }
        self.set_flow(end);
        let chosen = self.first_that_holds(arms);
        Expr { span: chosen.span, ..Expr::block(statements, chosen) }
    }

    /// One of the conditions is known to hold, so the last is not evaluated. There is at least one.
    pub(super) fn first_that_holds(&self, mut arms: Vec<(Expr, Expr)>) -> Expr {
        let ty = self.unite(&arms.iter().map(|(_, result)| result.ty).collect::<Vec<_>>());
        let Some((_, last)) = arms.pop() else { unreachable!("there is at least one arm") };
        if ty == TypeId::ERROR {
            return Expr { kind: ExprKind::Invalid, ty, ..last };
        }
        let span = last.span;
        arms.into_iter().rfold(last, |otherwise, (test, then)| Expr::choice(test, then, otherwise, ty, span))
    }
}
