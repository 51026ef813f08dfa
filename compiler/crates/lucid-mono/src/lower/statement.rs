//! Statements. Each translates to an expression of the type `none`, or `Never` if it cannot end normally.

use crate::builder::Builder;
use crate::derive::Unary;
use crate::tree::{self, block, branch, diverges, node, statements, truth};
use lucid_checker::model::Role;
use lucid_checker::typed::{self, Place, Stmt, StmtKind};
use lucid_core::{Expr, ExprKind, TypeId};
use lucid_diagnostics::Span;

/// Longer chains of `elif` become a flat list of tests, so that their length never becomes a tree's depth.
const LONGEST_NESTED_CHAIN: usize = 16;

impl Builder<'_> {
    /// What follows a statement that cannot end is not instantiated.
    pub(crate) fn statements(&mut self, list: &[Stmt]) -> Expr {
        let mut translated = Vec::with_capacity(list.len());
        for statement in list {
            translated.push(self.located(statement.span, |this| this.statement(statement)));
            if translated.last().is_some_and(diverges) {
                break;
            }
        }
        statements(translated)
    }

    fn statement(&mut self, statement: &Stmt) -> Expr {
        match &statement.kind {
            StmtKind::Expr(value) => self.expr(value),
            StmtKind::Assign(Place::Variable(variable), value) => {
                let value = match value.kind {
                    // Such a variable has the closure's own class, and is converted where it is read.
                    typed::ExprKind::Closure(function) if self.scope.usage.of(*variable).closure.is_some() => {
                        self.make_closure(function)
                    }
                    _ => self.expr(value),
                };
                self.assign_variable(*variable, value)
            }
            StmtKind::Append(Place::Variable(variable), piece) => {
                let piece = self.expr_as(piece, TypeId::STR);
                self.append_to_variable(*variable, piece)
            }
            StmtKind::Assign(Place::Field { object, index }, value) => {
                self.store_field(object, *index, value, |this, place, ty, value| {
                    tree::assign(place, this.coerce(value, ty))
                })
            }
            StmtKind::Append(Place::Field { object, index }, piece) => {
                self.store_field(object, *index, piece, Self::append)
            }
            StmtKind::Fresh(variable) => self.renew_variable(*variable),
            StmtKind::Delete(variable) => self.delete_variable(*variable),
            StmtKind::If { arms, otherwise } => self.choose(arms, otherwise),
            StmtKind::While { condition, body, if_broken } => self.while_loop(condition, body, if_broken),
            StmtKind::For { item, iterable, body, if_broken } => self.for_loop(*item, iterable, body, if_broken),
            StmtKind::Break => self.leave_loop(|broken, _| broken),
            StmtKind::Continue => self.leave_loop(|_, next| next),
            StmtKind::Return(value) => self.return_value(value),
            StmtKind::Fail(error) => self.end_with_failure(error, statement.span),
            StmtKind::Raise(exception) => {
                let ty = self.exception_type();
                node(ExprKind::Raise(Box::new(self.expr_as(exception, ty))), TypeId::NEVER)
            }
            StmtKind::Reraise => match self.draft.caught.last() {
                Some(&exception) => tree::rethrow(self.draft.get(exception)),
                None => self.untranslatable("a bare `raise` is outside every handler".to_owned()),
            },
            StmtKind::Yield(value) => self.yield_value(value),
            StmtKind::Try { body, handlers, otherwise, finally } => {
                self.try_statement(body, handlers, otherwise, finally)
            }
            StmtKind::With { manager, value, body } => self.with_statement(manager, *value, body),
        }
    }

    fn store_field(
        &mut self,
        object: &typed::Expr,
        index: usize,
        value: &typed::Expr,
        store: impl Fn(&mut Self, lucid_core::Place, TypeId, Expr) -> Expr,
    ) -> Expr {
        let (owner, value) = (self.expr(object), self.expr(value));
        let store = |this: &mut Self, owner: Expr, value| match this.program.fields(owner.ty).get(index) {
            Some(field) => store(this, tree::field_of(owner, index), field.ty, value),
            None => this.untranslatable(format!("`{}` has no field number {index}", this.name_of(owner.ty))),
        };
        if diverges(&owner) || diverges(&value) {
            block([owner, value])
        } else if self.is_union(owner.ty) {
            self.with_held(owner, |this, owner| {
                this.with_held(value, |this, value| {
                    this.for_each_alternative(owner, TypeId::NONE, |this, owner| store(this, owner, value.clone()))
                })
            })
        } else {
            store(self, owner, value)
        }
    }

    fn choose(&mut self, arms: &[(typed::Expr, Vec<Stmt>)], otherwise: &[Stmt]) -> Expr {
        let (mut live, mut last) = (Vec::new(), otherwise);
        for (condition, body) in arms {
            let condition = self.condition(condition);
            match truth(&condition) {
                Some(false) => {}
                Some(true) => {
                    last = body;
                    break;
                }
                None if diverges(&condition) => live.push((condition, tree::unreachable())),
                None => live.push((condition, self.statements(body))),
            }
        }
        let last = self.statements(last);
        if live.len() <= LONGEST_NESTED_CHAIN {
            return live.into_iter().rfold(last, |rest, (condition, body)| branch(condition, body, rest));
        }
        let done = self.draft.label();
        let mut tests = Vec::new();
        for (condition, body) in live {
            let body = if diverges(&body) { body } else { block([body, self.draft.jump(done, tree::none())]) };
            tests.push(tree::when(condition, body));
        }
        self.draft.labelled(done, block(tests.into_iter().chain([last])))
    }

    fn return_value(&mut self, value: &typed::Expr) -> Expr {
        let value = self.expr(value);
        if let Some(finish) = self.draft.machine.as_ref().map(|machine| machine.finish) {
            let jump = self.draft.jump(finish, tree::none());
            return block([value, self.leave(0, jump)]);
        }
        let is_module = self.scope.function.is_some_and(|function| self.function(function).role == Role::ModuleBody);
        let value = if is_module { block([value, tree::boolean(true)]) } else { self.coerce(value, self.draft.result) };
        if self.has_cleanup() {
            self.with_held(value, |this, value| this.leave(0, tree::returning(value)))
        } else {
            tree::returning(value)
        }
    }

    fn end_with_failure(&mut self, error: &typed::Expr, span: Span) -> Expr {
        let file = tree::text(self.checked.relative_path(span.file).unwrap_or_default());
        let (line, error) = (tree::int(self.line_of(span)), self.expr(error));
        self.with_held(error, |this, error| {
            let (class, text) =
                (this.unary(Unary::ClassName, error.clone(), None), this.unary(Unary::Str, error, None));
            let report = this.call_prelude("_report_failure", &[], [file, line, class, text]);
            this.leave(0, block([report, tree::returning(tree::boolean(false))]))
        })
    }
}

/// Whether a `yield` is among these statements, at any depth.
pub(super) fn yields(list: &[Stmt]) -> bool {
    list.iter().any(|statement| match &statement.kind {
        StmtKind::Yield(_) => true,
        StmtKind::If { arms, otherwise } => arms.iter().any(|(_, body)| yields(body)) || yields(otherwise),
        StmtKind::While { body, if_broken, .. } | StmtKind::For { body, if_broken, .. } => {
            yields(body) || yields(if_broken)
        }
        StmtKind::Try { body, handlers, otherwise, finally } => {
            [body, otherwise, finally].into_iter().chain(handlers.iter().map(|it| &it.body)).any(|part| yields(part))
        }
        StmtKind::With { body, .. } => yields(body),
        _ => false,
    })
}
