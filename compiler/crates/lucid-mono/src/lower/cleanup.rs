//! `try` and `with`, and the jumps that pass through them.
//!
//! A `finally` clause is written once. Whatever leaves the body notes in a *pending* local how to go on, and jumps to
//! the clause, after which a test for each kind of exit resumes it.

use super::statement::yields;
use crate::builder::Builder;
use crate::tree::{self, block, branch, int, none, set, statements, when};
use lucid_checker::model::VariableId;
use lucid_checker::typed::{self, Handler, Stmt, StmtKind};
use lucid_core::{Expr, LabelId, LocalId, Primitive, TypeId};

/// The values of the pending local. Each jump out of the body has one of its own after these.
const ENDED: usize = 0;
const RAISED: usize = 1;

pub(crate) enum Enclosure {
    Loop { broken: LabelId, next: LabelId },
    Cleanup { start: LabelId, pending: LocalId, exits: Vec<Expr> },
}

impl Builder<'_> {
    pub(crate) fn exception_local(&mut self) -> LocalId {
        let ty = self.exception_type();
        self.draft.steady_local("", ty)
    }

    pub(super) fn has_cleanup(&self) -> bool {
        self.draft.enclosures.iter().any(|enclosure| matches!(enclosure, Enclosure::Cleanup { .. }))
    }

    /// Runs the cleanups of all but the `kept` outermost enclosures, and then `exit`, which never ends.
    pub(super) fn leave(&mut self, kept: usize, mut exit: Expr) -> Expr {
        for depth in kept..self.draft.enclosures.len() {
            if let Enclosure::Cleanup { start, pending, exits } = &mut self.draft.enclosures[depth] {
                exits.push(exit);
                let (note, start) = (set(*pending, int(RAISED + exits.len())), *start);
                exit = block([note, self.draft.jump(start, none())]);
            }
        }
        exit
    }

    /// Jumps to one of the innermost loop's two labels: that for `break`, or that for `continue`.
    pub(super) fn leave_loop(&mut self, pick: fn(LabelId, LabelId) -> LabelId) -> Expr {
        let innermost =
            self.draft.enclosures.iter().enumerate().rev().find_map(|(depth, enclosure)| match *enclosure {
                Enclosure::Loop { broken, next } => Some((depth, pick(broken, next))),
                Enclosure::Cleanup { .. } => None,
            });
        let Some((depth, label)) = innermost else {
            return self.untranslatable("`break` or `continue` is outside every loop".to_owned());
        };
        let jump = self.draft.jump(label, none());
        self.leave(depth, jump)
    }

    pub(super) fn try_statement(
        &mut self,
        body: &[Stmt],
        handlers: &[Handler],
        otherwise: &[Stmt],
        finally: &[Stmt],
    ) -> Expr {
        let guards_yield = self.is_manager() && yields(body);
        let inner = |this: &mut Self| this.try_except(body, handlers, otherwise, guards_yield);
        let whole =
            if finally.is_empty() { inner(self) } else { self.protect(inner, |this, _, _| this.statements(finally)) };
        // What comes next relies on the body having run to its end, and on no handler having changed a variable.
        let skips_nothing = || {
            matches!(body.last(), Some(Stmt { kind: StmtKind::Yield(_), .. }))
                && otherwise.is_empty()
                && handlers.iter().all(|handler| self.changes_no_variable(&handler.body))
        };
        if guards_yield && (handlers.is_empty() || skips_nothing()) { self.outlast_block_failure(whole) } else { whole }
    }

    fn changes_no_variable(&self, list: &[Stmt]) -> bool {
        list.iter().all(|statement| match &statement.kind {
            StmtKind::Assign(typed::Place::Variable(variable), _) => self.scope.usage.of(*variable).is_scoped,
            StmtKind::If { arms, otherwise } => {
                arms.iter().all(|(_, body)| self.changes_no_variable(body)) && self.changes_no_variable(otherwise)
            }
            StmtKind::For { body, if_broken, .. } | StmtKind::While { body, if_broken, .. } => {
                self.changes_no_variable(body) && self.changes_no_variable(if_broken)
            }
            kind => !matches!(kind, StmtKind::Delete(_) | StmtKind::Try { .. } | StmtKind::With { .. }),
        })
    }

    fn try_except(&mut self, body: &[Stmt], handlers: &[Handler], otherwise: &[Stmt], guards_yield: bool) -> Expr {
        let body = match (guards_yield, handlers) {
            (false, _) => self.statements(body),
            (true, []) => block([self.statements(body), self.raise_block_failure()]),
            (true, _) => self.with_failure_at_yield(|this| this.statements(body)),
        };
        if handlers.is_empty() {
            return if tree::diverges(&body) { body } else { block([body, self.statements(otherwise)]) };
        }
        let exception = self.exception_local();
        let handler = self.handlers(handlers, exception);
        if otherwise.is_empty() || tree::diverges(&body) {
            return tree::catch(body, exception, handler);
        }
        let done = self.draft.label();
        let handler = block([handler, self.draft.jump(done, none())]);
        let both = block([tree::catch(body, exception, handler), self.statements(otherwise)]);
        self.draft.labelled(done, both)
    }

    fn handlers(&mut self, handlers: &[Handler], exception: LocalId) -> Expr {
        self.draft.caught.push(exception);
        let mut cases = Vec::new();
        for handler in handlers {
            let class = self.ty(handler.class);
            let (test, caught) =
                (self.test(self.draft.get(exception), class), self.cast(self.draft.get(exception), class));
            let binding = self.assign_variable(handler.exception, caught);
            let body = if tree::diverges(&binding) { none() } else { self.statements(&handler.body) };
            cases.push((test, statements([binding, body])));
        }
        self.draft.caught.pop();
        let unhandled = tree::rethrow(self.draft.get(exception));
        cases.into_iter().rfold(unhandled, |rest, (test, body)| branch(test, body, rest))
    }

    pub(super) fn with_statement(&mut self, manager: &typed::Expr, value: VariableId, body: &[Stmt]) -> Expr {
        let guards_yield = self.is_manager() && yields(body);
        let manager = self.expr(manager);
        let whole = self.with_held(manager, |this, manager| {
            let entered = this.call_enter(manager.clone());
            let binding = this.assign_variable(value, entered);
            if tree::diverges(&binding) {
                return binding;
            }
            let inside = |this: &mut Self| {
                let body = this.statements(body);
                if guards_yield { block([body, this.raise_block_failure()]) } else { body }
            };
            block([binding, this.protect(inside, |this, raised, exception| this.call_exit(manager, raised, exception))])
        });
        if guards_yield { self.outlast_block_failure(whole) } else { whole }
    }

    /// Runs `cleanup` however `body` is left. It is given whether the body raised, and if so what.
    fn protect(
        &mut self,
        body: impl FnOnce(&mut Self) -> Expr,
        cleanup: impl FnOnce(&mut Self, Expr, Expr) -> Expr,
    ) -> Expr {
        let (start, pending, exception) =
            (self.draft.label(), self.draft.local("pending", TypeId::INT), self.exception_local());
        self.draft.enclosures.push(Enclosure::Cleanup { start, pending, exits: Vec::new() });
        let body = statements([body(self)]);
        let Some(Enclosure::Cleanup { exits, .. }) = self.draft.enclosures.pop() else { return tree::unreachable() };
        let end = if tree::diverges(&body) { tree::unreachable() } else { none() };
        let guarded = self.draft.labelled(start, tree::catch(body, exception, set(pending, int(RAISED))));

        let (pending_value, exception) = (self.draft.get(pending), self.draft.get(exception));
        let is_pending = |exit: usize| tree::primitive(Primitive::IntEq, [pending_value.clone(), int(exit)]);
        let cleanup = cleanup(self, is_pending(RAISED), exception.clone());
        let exits = [tree::rethrow(exception)].into_iter().chain(exits);
        let resumptions = exits.enumerate().map(|(number, exit)| when(is_pending(RAISED + number), exit));
        statements([set(pending, int(ENDED)), guarded, cleanup].into_iter().chain(resumptions).chain([end]))
    }
}
