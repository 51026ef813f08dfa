//! A function's body as a whole, and the statements that give its results.

use super::BodyChecker;
use super::closures::Nesting;
use super::coercion::Reason;
use super::flow::{Narrowing, Path, State};
use super::loops::Items;
use crate::declare::TypeScope;
use crate::model::{Execution, FunctionId, Role};
use crate::syntax::{DISCARD, Sites, visit_statements, yields};
use crate::typed::{Body, Expr, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, Ident};
use std::rc::Rc;

impl BodyChecker<'_> {
    pub(super) fn function_body(&mut self, function: FunctionId, syntax: &ast::Function, scope: TypeScope) {
        let (Some(body), None) = (&syntax.body, &syntax.library) else { return };
        let declaration = self.model.functions[function].clone();
        let names: Vec<Ident> =
            declaration.parameters.iter().map(|it| Ident { name: it.name.clone(), span: it.span }).collect();
        let mut sites = Sites::default();
        names.iter().for_each(|name| sites.add(name));
        body.iter().for_each(|statement| sites.add_statement(statement));
        self.enter(function, scope, Rc::new(sites));
        self.inherit_narrowings(syntax.header, Nesting::Named);
        if matches!(declaration.role, Role::Factory | Role::ClassMethod) {
            self.frame_mut().class_name = syntax.parameters.first().map(|it| it.name.name.clone());
        }
        let typed = names.iter().zip(&declaration.parameters);
        let parameters = typed.map(|(name, parameter)| self.bind_parameter(name, parameter.ty)).collect();
        let statements = self.block(body);
        match declaration.execution {
            Execution::ContextManager => self.validate_manager(syntax, body),
            Execution::Direct if !self.frame().flow.is_dead && !self.fits(TypeId::NONE, declaration.result) => {
                self.report(msg::missing_return(declaration.span, &declaration.name, self.show(declaration.result)));
            }
            _ => {}
        }
        self.leave(Body { parameters, statements });
    }

    pub(super) fn bind_parameter(&mut self, name: &Ident, ty: TypeId) -> crate::model::VariableId {
        if name.name == DISCARD || name.name.is_empty() {
            return self.temporary(ty, name.span);
        }
        let variable = self.start_variable(name, ty);
        self.annotated.insert(variable);
        self.set_state(variable, State::Set);
        variable
    }

    fn validate_manager(&self, syntax: &ast::Function, body: &[ast::Stmt]) {
        let all = yields(body);
        let [only] = all[..] else {
            return self.report(msg::manager_yield_count(all.get(1).map_or(syntax.name.span, |it| it.span)));
        };
        visit_statements(body, &mut |statement| match &statement.kind {
            ast::StmtKind::YieldFrom(_) => self.report(msg::manager_yield_count(statement.span)),
            ast::StmtKind::While { .. } | ast::StmtKind::For { .. } if statement.span.contains(only.span) => {
                self.report(msg::manager_yield_count(only.span));
            }
            _ => {}
        });
    }

    pub(super) fn return_statement(&mut self, source: Option<&ast::Expr>, span: Span, out: &mut Vec<Stmt>) {
        let (id, function) = (self.frame().function, self.function().clone());
        let has_result = function.execution == Execution::Direct && !self.memory.undeclared_results.contains(&id);
        let wanted = if has_result { function.result } else { TypeId::NONE };
        let value = source.map_or_else(|| Expr::none(span), |source| self.returned_value(source, wanted));
        // `return n * factorial(n - 1)` is wrong only because the function declares no result.
        let is_broken_value =
            value.ty == TypeId::ERROR && source.is_some_and(|it| matches!(it.kind, ast::ExprKind::Binary { .. }));
        let value = if function.role == Role::ModuleBody {
            self.fail(msg::return_outside_function(span))
        } else if wanted != TypeId::NONE || (self.accepts(&value, wanted) && !is_broken_value) {
            self.coerce(value, wanted, Reason::Result(id))
        } else if function.execution == Execution::Direct {
            self.undeclared_result(id, &value)
        } else {
            self.fail(msg::generator_returns_value(value.span))
        };
        out.push(Stmt::new(StmtKind::Return(value), span));
        self.kill_flow();
    }

    /// A getter may return a part of `self` at its declared type, since a caller with a view gets a view of it.
    fn returned_value(&mut self, source: &ast::Expr, wanted: TypeId) -> Expr {
        let snapshot = self.snapshot();
        let value = self.infer(source, wanted);
        let receiver = self.function().parameters.first().filter(|_| self.function().role == Role::Getter);
        let Some(receiver) = receiver.filter(|it| is_part_of(source, &it.name)).cloned() else { return value };
        let is_reassigned = self.frame().sites.names.get(&receiver.name).is_some_and(|sites| sites.len() > 1);
        if is_reassigned || self.has_failed_since(&snapshot) || self.accepts(&value, wanted) {
            return value;
        }
        let path = Path::name(&receiver.name);
        let seen_as = self.frame().flow.narrowing(&path).map_or(receiver.ty, |it| it.ty);
        let mutable = Narrowing { ty: self.types.without_view(seen_as), is_certain: true };
        self.frame_mut().flow.narrow(path, mutable);
        self.infer(source, wanted)
    }

    pub(super) fn yield_statement(&mut self, source: Option<&ast::Expr>, span: Span, out: &mut Vec<Stmt>) {
        let wanted = self.yielded_type(span);
        let value = source.map_or_else(|| Expr::none(span), |source| self.infer(source, wanted));
        out.push(Stmt::new(StmtKind::Yield(self.coerce(value, wanted, Reason::Plain)), span));
    }

    pub(super) fn yield_from(&mut self, source: &ast::Expr, span: Span, out: &mut Vec<Stmt>) {
        let wanted = self.yielded_type(span);
        let Items { iterable, element } = self.items(source, wanted);
        let item = self.temporary(element, source.span);
        let value = self.coerce(self.read(item, source.span), wanted, Reason::Plain);
        out.push(Stmt::each(item, iterable, vec![Stmt::new(StmtKind::Yield(value), span)]));
    }

    fn yielded_type(&self, span: Span) -> TypeId {
        if self.function().role == Role::ModuleBody {
            self.report(msg::yield_outside_function(span));
        }
        let arguments = self.types.class_of(self.function().result).map(|(_, arguments)| arguments);
        arguments.and_then(|it| it.first().copied()).unwrap_or(TypeId::ERROR)
    }
}

/// Whether all that the expression can give is reached from the named object, or is a constant.
fn is_part_of(expr: &ast::Expr, owner: &str) -> bool {
    match &expr.kind {
        ast::ExprKind::Name(name) => name == owner,
        ast::ExprKind::Literal(_) => true,
        ast::ExprKind::List(elements) | ast::ExprKind::Set(elements) => elements.is_empty(),
        ast::ExprKind::Dict(entries) => entries.is_empty(),
        ast::ExprKind::Attribute { object, .. } | ast::ExprKind::Subscript { object, .. } => is_part_of(object, owner),
        ast::ExprKind::Conditional { then, otherwise, .. } => is_part_of(then, owner) && is_part_of(otherwise, owner),
        _ => false,
    }
}
