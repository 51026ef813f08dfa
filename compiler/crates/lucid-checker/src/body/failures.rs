//! `raise`, `try`, `with`, `assert` and `?`.

use super::BodyChecker;
use super::arguments::Argument;
use super::calls::Callable;
use super::names::Meaning;
use super::variables::Binder;
use crate::known::special;
use crate::model::{ClassId, Execution, Role};
use crate::syntax::{Sites, yields};
use crate::typed::{Expr, Handler, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_std::Intrinsic;
use lucid_syntax::ast;

impl BodyChecker<'_> {
    fn raisable(&self) -> TypeId {
        self.types.class(ClassId::BASE_EXCEPTION, &[])
    }

    pub(super) fn raise(
        &mut self,
        source: Option<&ast::Expr>,
        cause: Option<&ast::Expr>,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        if let Some(source) = source {
            let mut exception = match self.meaning(source) {
                Meaning::Callable(class @ Callable::Class { .. }) => {
                    self.call(class, Vec::new(), TypeId::HOLE, source.span)
                }
                meaning => self.value_of(meaning, TypeId::HOLE, source.span),
            };
            if !self.is_subtype(exception.ty, self.raisable()) {
                let is_error = self.is_error_class(exception.ty) && !self.types.has_view(exception.ty);
                let error = msg::not_raisable(source.span, self.show(self.natural_type(&exception)));
                self.report(error.maybe_help(is_error.then(msg::return_the_error)));
            }
            if let Some(cause) = cause {
                exception = self.hold(exception, out);
                out.push(self.infer(cause, TypeId::HOLE).statement());
            }
            out.push(Stmt::new(StmtKind::Raise(exception), span));
        } else if self.frame().open_handlers == 0 {
            self.report(msg::reraise_outside_handler(span));
        } else {
            out.push(Stmt::new(StmtKind::Reraise, span));
        }
        self.kill_flow();
    }

    pub(super) fn assertion(
        &mut self,
        source: &ast::Expr,
        message: Option<&ast::Expr>,
        span: Span,
        out: &mut Vec<Stmt>,
    ) {
        let explains = self.explains_assertions(message.is_some());
        let (condition, operands) = self.asserted_condition(source, explains, out);
        self.set_flow(condition.when_false);
        let message = message.map(|message| self.infer(message, TypeId::HOLE));
        let mut message = message.map(|it| self.describe(Intrinsic::Str, it));
        if explains {
            message = Some(self.explanation(source, message, operands));
        }
        let arguments = message.map(Argument::value).into_iter().collect();
        let class = Callable::Class { class: ClassId::ASSERTION_ERROR, arguments: None };
        let raise = Stmt::new(StmtKind::Raise(self.call(class, arguments, TypeId::HOLE, span)), span);
        out.push(Stmt::branch(condition.value.negated(), vec![raise], Vec::new()));
        self.set_flow(condition.when_true);
    }

    pub(super) fn try_statement(
        &mut self,
        written: &[ast::Stmt],
        written_handlers: &[ast::Handler],
        otherwise: &[ast::Stmt],
        written_finally: &[ast::Stmt],
        span: Span,
    ) -> Stmt {
        let earlier_exits = self.frame().loops.last().map(|it| (it.breaks.len(), it.continues.len()));
        let entry = self.flow();
        self.frame_mut().guards.extend([entry.clone(), entry]);
        let body = self.block(written);
        let interrupted = self.frame_mut().guards.pop().unwrap_or_default();
        let otherwise = self.block(otherwise);
        let must_raise = self.function().execution == Execution::ContextManager && !yields(written).is_empty();
        let (mut end, mut handlers) = (self.flow(), Vec::new());
        for handler in written_handlers {
            self.set_flow(interrupted.clone());
            handlers.push(self.handler(handler));
            if must_raise && !ends_in_raise(&handler.body) {
                self.report(msg::manager_swallows(handler.header));
            }
            end = self.merge(&end, &self.flow());
        }
        let anywhere = self.frame_mut().guards.pop().unwrap_or_default();
        let mut finally = Vec::new();
        if !written_finally.is_empty() {
            let exits = self.frame().loops.last().map(|it| (it.breaks.len(), it.continues.len()));
            self.set_flow(self.with_unset_names(anywhere, &end));
            finally = self.block(written_finally);
            let (last, mut sites) = (self.flow(), Sites::default());
            written_finally.iter().for_each(|statement| sites.add_statement(statement));
            if let (Some(innermost), Some(from), Some(to)) = (self.frame_mut().loops.last_mut(), earlier_exits, exits) {
                for exit in innermost.breaks[from.0..to.0].iter_mut().chain(&mut innermost.continues[from.1..to.1]) {
                    *exit = exit.through_finally(&sites, &last);
                }
            }
            end = end.through_finally(&sites, &last);
        }
        self.set_flow(end);
        Stmt::new(StmtKind::Try { body, handlers, otherwise, finally }, span)
    }

    fn handler(&mut self, written: &ast::Handler) -> Handler {
        let mut class = self.raisable();
        if let Some(annotation) = &written.class {
            let scope = self.frame().scope.clone();
            class = self.annotation(annotation, &scope);
            if !self.is_subtype(class, self.raisable()) {
                let is_error = self.is_error_class(class);
                let error = msg::not_raisable(annotation.span, self.show(class));
                self.report(error.maybe_help(is_error.then(msg::match_the_error)));
                class = TypeId::ERROR;
            }
        }
        let (exception, mut body) = (self.temporary(class, written.header), Vec::new());
        if let Some(name) = &written.name {
            self.bind_name(name, self.read(exception, name.span), Binder::Capture, &mut body);
        }
        self.frame_mut().open_handlers += 1;
        body.extend(self.block(&written.body));
        self.frame_mut().open_handlers -= 1;
        Handler { class, exception, body }
    }

    pub(super) fn with_statement(&mut self, items: &[ast::WithItem], written: &[ast::Stmt], span: Span) -> Vec<Stmt> {
        let Some((item, rest)) = items.split_first() else { return self.block(written) };
        let object = self.infer(&item.manager, TypeId::HOLE);
        let manager = self.usable(object).map_or_else(|stand_in| stand_in, |object| self.manager_of(object));
        let given = self.nominal_instance(manager.ty, ClassId::MANAGER).map_or(TypeId::ERROR, |it| it[0]);
        let (value, mut body) = (self.temporary(given, item.manager.span), Vec::new());
        if let Some(target) = &item.target {
            self.assign_target(target, self.read(value, item.manager.span), Binder::Capture, &mut body);
        }
        body.extend(self.with_statement(rest, written, span));
        vec![Stmt::new(StmtKind::With { manager, value, body }, span)]
    }

    fn manager_of(&mut self, object: Expr) -> Expr {
        let (ty, span) = (object.ty, object.span);
        let is_manager =
            |this: &Self, ty| this.types.class_id(ty) == Some(ClassId::MANAGER) && !this.types.has_view(ty);
        if is_manager(self, ty) {
            return object;
        }
        if self.all_have(ty, special::CONTEXT) {
            let manager = self.call_member(object, special::CONTEXT, Vec::new(), span);
            if is_manager(self, manager.ty) || self.types.has_error(manager.ty) {
                return manager;
            }
        }
        self.fail(msg::not_a_manager(span, self.show(ty)).maybe_help(crate::habits::member_help(
            self,
            ty,
            special::CONTEXT,
        )))
    }

    /// `value?`
    pub(super) fn propagate(&mut self, source: &ast::Expr, hint: TypeId, span: Span) -> Expr {
        let value = self.infer(source, hint);
        let value = match self.usable(value) {
            Ok(value) => value,
            Err(stand_in) => return stand_in,
        };
        let (errors, rest): (Vec<TypeId>, Vec<TypeId>) =
            self.types.alternatives(value.ty).into_iter().partition(|&one| self.is_error_class(one));
        if errors.is_empty() {
            self.report(msg::nothing_to_propagate(span, self.show(value.ty)));
            return value;
        }
        let (errors, rest) = (self.types.union(errors), self.types.union(rest));
        let mut statements = Vec::new();
        let value = self.hold(value, &mut statements);
        let exit = self.exit_with(Expr { span, ..value.clone().converted(errors) });
        statements.push(Stmt::branch(value.clone().tested(errors), vec![Stmt::new(exit, span)], Vec::new()));
        Expr { span, ..Expr::block(statements, value.converted(rest)) }
    }

    fn exit_with(&self, error: Expr) -> StmtKind {
        let function = self.function();
        if function.role == Role::ModuleBody {
            return StmtKind::Fail(error);
        }
        let alternatives = self.types.alternatives(error.ty).into_iter();
        let refused = self.types.union(alternatives.filter(|&one| !self.is_subtype(one, function.result)));
        if function.role == Role::Anonymous || function.execution != Execution::Direct {
            self.report(msg::misplaced_propagation(error.span));
        } else if refused != TypeId::NEVER {
            let allowing = self.show(self.types.union([function.result, refused]));
            self.report(msg::error_not_in_result(error.span, &function.name, self.show(refused), allowing));
        }
        StmtKind::Return(error)
    }
}

fn ends_in_raise(block: &[ast::Stmt]) -> bool {
    match block.last().map(|statement| &statement.kind) {
        Some(ast::StmtKind::Raise { .. } | ast::StmtKind::Error(_)) => true,
        Some(ast::StmtKind::If { arms, otherwise: Some(otherwise) }) => {
            arms.iter().all(|(_, body)| ends_in_raise(body)) && ends_in_raise(otherwise)
        }
        Some(ast::StmtKind::Match { cases, .. }) => cases.iter().all(|case| ends_in_raise(&case.body)),
        _ => false,
    }
}
