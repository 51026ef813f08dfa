//! Blocks, and the statements that need no file of their own.

use super::BodyChecker;
use super::flow::State;
use super::variables::Binder;
use crate::editor::{Precision, Symbol, Use};
use crate::typed::{Expr, ExprKind, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, Ident};

/// The stack that one level of nesting may need, and how much more to take when less is left.
const STACK_MARGIN: usize = 256 * 1024;
const STACK_STEP: usize = 4 * 1024 * 1024;

pub(super) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_MARGIN, STACK_STEP, work)
}

impl BodyChecker<'_> {
    pub(super) fn block(&mut self, statements: &[ast::Stmt]) -> Vec<Stmt> {
        let (mut out, mut previous) = (Vec::new(), None);
        with_stack(|| statements.iter().for_each(|statement| self.next_statement(statement, &mut previous, &mut out)));
        out
    }

    /// `reached` is the statement before it in its block, if a run can get to that one.
    pub(super) fn next_statement<'s>(
        &mut self,
        statement: &'s ast::Stmt,
        reached: &mut Option<&'s ast::Stmt>,
        out: &mut Vec<Stmt>,
    ) {
        let is_dead = self.frame().flow.is_dead;
        if let Some(last) = reached.filter(|_| is_dead) {
            self.warn_of_unreachable(statement, last);
        }
        *reached = Some(statement).filter(|_| !is_dead);
        self.offer_visible_names(statement.span, Precision::Statement);
        self.statement(statement, out);
    }

    fn statement(&mut self, statement: &ast::Stmt, out: &mut Vec<Stmt>) {
        use ast::StmtKind as Kind;
        let span = statement.span;
        match &statement.kind {
            Kind::Error(names) => self.bind_broken(names),
            Kind::Pass | Kind::Import(_) | Kind::FromImport { .. } => {}
            Kind::Expr(value) => self.expression_statement(value, out),
            Kind::Assign { targets, value } => self.assignment(targets, value, out),
            Kind::Declare { name, is_final, annotation, value } => {
                self.declaration(name, *is_final, annotation.as_ref(), value.as_ref(), out);
            }
            Kind::AugmentedAssign { target, op, op_span, value } => self.augmented(target, *op, *op_span, value, out),
            Kind::Let { pattern, value } => self.let_statement(pattern, value, out),
            Kind::Delete(names) => names.iter().for_each(|name| self.delete(name, out)),
            Kind::Assert { condition, message } => self.assertion(condition, message.as_ref(), span, out),
            Kind::Return(value) => self.return_statement(value.as_ref(), span, out),
            Kind::Raise { exception, cause } => self.raise(exception.as_ref(), cause.as_ref(), span, out),
            Kind::Yield(value) => self.yield_statement(value.as_ref(), span, out),
            Kind::YieldFrom(items) => self.yield_from(items, span, out),
            Kind::Break => self.break_statement(span, out),
            Kind::Continue => self.continue_statement(span, out),
            Kind::If { arms, otherwise } => {
                let otherwise = otherwise.as_deref().unwrap_or_default();
                out.push(self.branching(span, |this| this.if_statement(arms, otherwise, span)));
            }
            Kind::While { condition, body, if_broken } => {
                out.push(self.while_loop(condition, body, if_broken.as_deref(), span));
            }
            Kind::For { target, iterable, body, if_broken } => {
                out.push(self.for_loop(target, iterable, body, if_broken.as_deref(), span));
            }
            Kind::Match { subject, name, cases } => {
                self.branching(span, |this| this.match_statement(subject, name.as_ref(), cases, span, out));
            }
            Kind::Try { body, handlers, otherwise, finally } => {
                let (otherwise, finally) =
                    (otherwise.as_deref().unwrap_or_default(), finally.as_deref().unwrap_or_default());
                out.push(self.branching(span, |this| this.try_statement(body, handlers, otherwise, finally, span)));
            }
            Kind::With { items, body } => out.extend(self.with_statement(items, body, span)),
            Kind::Function(function) => self.nested_function(function, span, out),
            Kind::Class(class) => {
                self.report(msg::misplaced_declaration(class.header));
                self.bind_broken(std::slice::from_ref(&class.name));
            }
            Kind::Implement(implement) => self.report(msg::misplaced_declaration(implement.header)),
            Kind::Alias(_) => self.report(msg::misplaced_declaration(span)),
        }
    }

    /// A broken statement may have been anything, a `return` included, so nothing after it is missed.
    fn bind_broken(&mut self, names: &[Ident]) {
        for name in names {
            self.bind_name(name, Expr::invalid(name.span), Binder::Assignment, &mut Vec::new());
        }
        self.kill_flow();
    }

    fn branching<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> T {
        self.frame_mut().branchings.push(span);
        let checked = check(self);
        self.frame_mut().branchings.pop();
        checked
    }

    fn expression_statement(&mut self, source: &ast::Expr, out: &mut Vec<Stmt>) {
        let value = self.infer(source, TypeId::HOLE).afresh();
        let alternatives = self.types.alternatives(value.ty);
        let errors: Vec<TypeId> = alternatives.into_iter().filter(|&one| self.is_error_class(one)).collect();
        if !errors.is_empty() && matches!(source.kind, ast::ExprKind::Call { .. }) && !self.is_library(self.module()) {
            self.report(msg::ignored_error(source.span, self.show(self.types.union(errors))));
        }
        if !matches!(value.kind, ExprKind::Literal(_)) {
            out.push(value.statement());
        }
    }

    fn delete(&mut self, name: &Ident, out: &mut Vec<Stmt>) {
        let Some(variable) = self.own_variable(name) else { return };
        self.note(name, [Symbol::Variable(variable)], Use::Read);
        self.set_state(variable, State::Deleted);
        out.push(Stmt::new(StmtKind::Delete(variable), name.span));
    }

    fn if_statement(&mut self, written: &[(ast::Expr, Vec<ast::Stmt>)], otherwise: &[ast::Stmt], span: Span) -> Stmt {
        let (mut arms, mut ends) = (Vec::new(), Vec::new());
        for (condition, body) in written {
            let condition = self.condition(condition);
            self.set_flow(condition.when_true);
            arms.push((condition.value, self.block(body)));
            ends.push(self.set_flow(condition.when_false));
        }
        let otherwise = self.block(otherwise);
        self.set_flow(self.merge_all(self.flow(), &ends));
        Stmt::new(StmtKind::If { arms, otherwise }, span)
    }
}
