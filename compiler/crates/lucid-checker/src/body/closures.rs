//! Nested and anonymous functions, and decorators.

use super::BodyChecker;
use super::arguments::Argument;
use super::calls::Callable;
use super::coercion::Reason;
use super::flow::State;
use super::names::Meaning;
use super::variables::Binder;
use crate::declare::{Source, TypeScope};
use crate::model::{DefaultValue, FunctionId, Name, Parameter, Role};
use crate::syntax::{Sites, as_literal};
use crate::typed::{Body, Expr, ExprKind, Stmt};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, FunctionKind, Ident, ParameterKind};
use std::rc::Rc;

/// How long after it is made a nested function is likely to run, which decides the narrowings that it keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nesting {
    /// Those of variables that nothing assigns afterwards.
    Named,
    /// Also where only a later iteration of a loop does, as for a sort key.
    Anonymous,
    /// All, as for a generator expression.
    Immediate,
}

impl BodyChecker<'_> {
    pub(super) fn inherit_narrowings(&mut self, span: Span, nesting: Nesting) {
        let [.., outer, inner] = &mut self.frames[..] else { return };
        let repeated = outer.loops.first().map(|it| it.span).filter(|_| nesting == Nesting::Named);
        let is_reassigned = |name: &Name| {
            let is_later = |site: &crate::syntax::Site| {
                site.span.start > span.end
                    || (!site.is_loop_target && repeated.is_some_and(|it| it.contains(site.span)))
            };
            outer.shadows.iter().all(|it| it.0 != *name)
                && outer.sites.names.get(name).is_some_and(|all| all.iter().any(is_later))
        };
        inner.flow = outer
            .flow
            .inherited(|name| !inner.sites.binds(name) && (nesting == Nesting::Immediate || !is_reassigned(name)));
    }

    pub(super) fn nested_function(&mut self, syntax: &ast::Function, span: Span, out: &mut Vec<Stmt>) {
        if syntax.kind == FunctionKind::Dispatch {
            self.report(msg::misplaced_dispatch(syntax.header));
        }
        let (function, scope) = self.nested_header(syntax);
        self.nested_defaults(function, syntax, out);
        let ty = self.function_type(function);
        let closure = Expr::new(ExprKind::Closure(function), ty, span);
        let is_decorated = self.can_be_decorated(function, syntax);
        let is_only_meaning = self.frame().sites.names.get(&syntax.name.name).is_some_and(|all| all.len() == 1);
        if !is_only_meaning && !self.model.functions[function].generics.is_empty() {
            self.report(msg::generic_function_rebound(syntax.name.span, &syntax.name.name));
        }
        let value = if is_decorated { self.decorated(&syntax.decorators, closure) } else { closure };
        if is_only_meaning {
            let variable = self.start_variable(&syntax.name, ty);
            self.memory.functions.insert(variable, function);
            self.model.functions[function].decorated = is_decorated.then_some(variable);
            self.set_state(variable, State::Set);
            out.push(Stmt::assign(variable, value));
        } else {
            self.bind_name(&syntax.name, value, Binder::Capture, out);
        }
        self.function_body(function, syntax, scope);
    }

    /// A header is declared once, so that its type parameters are the same in every check.
    fn nested_header(&mut self, syntax: &ast::Function) -> (FunctionId, TypeScope) {
        if let Some((function, scope, diagnostics)) = self.memory.nested.get(&syntax.header).cloned() {
            self.diagnostics.get_mut().extend(diagnostics);
            return (function, scope);
        }
        let (module, outer, earlier) = (self.module(), self.frame().scope.clone(), self.diagnostics.borrow().len());
        let function = self.new_function(syntax.name.name.clone(), syntax.name.span, module, Role::Plain);
        self.model.functions[function].enclosing = Some(self.frame().function);
        let scope = self.declare_header(function, syntax, &outer);
        let diagnostics = self.diagnostics.borrow()[earlier..].to_vec();
        self.memory.nested.insert(syntax.header, (function, scope.clone(), diagnostics));
        (function, scope)
    }

    fn nested_defaults(&mut self, function: FunctionId, syntax: &ast::Function, out: &mut Vec<Stmt>) {
        for (position, written) in syntax.parameters.iter().enumerate() {
            let Some(source) = &written.default else { continue };
            let Parameter { name, span, ty, default, .. } = self.model.functions[function].parameters[position].clone();
            let reason = Reason::Slot(name, span);
            let default = if let Some(literal) = as_literal(source) {
                self.check(source, ty, reason);
                DefaultValue::Literal(literal)
            } else {
                if self.types.mentions(ty, &self.model.functions[function].generics) {
                    self.report(msg::generic_nested_default(source.span));
                }
                let closure = self.closure(&[], sites_of(source), Nesting::Anonymous, source.span, |this, _| {
                    (this.check(source, ty, reason), Some(ty))
                });
                let variable = match default {
                    Some(DefaultValue::Captured(variable)) => variable,
                    _ => self.temporary(closure.ty, source.span),
                };
                out.push(Stmt::assign(variable, closure));
                DefaultValue::Captured(variable)
            };
            self.model.functions[function].parameters[position].default = Some(default);
        }
    }

    pub(super) fn decorate_top_level(&mut self, function: FunctionId, out: &mut Vec<Stmt>) {
        let declaration = &self.model.functions[function];
        let (Some(variable), span) = (declaration.decorated, declaration.span) else { return };
        let Some((Source::Function(syntax), _)) = self.declared.sources.get(&function).cloned() else { return };
        let plain = Callable::Functions { overloads: vec![function], variable: None, arguments: None };
        let plain = self.function_value(plain, TypeId::HOLE, span);
        out.push(Stmt::assign(variable, self.decorated(&syntax.decorators, plain)));
    }

    fn decorated(&mut self, decorators: &[ast::Expr], function: Expr) -> Expr {
        let ty = function.ty;
        decorators.iter().rfold(function, |function, source| {
            let decorator = match self.meaning(source) {
                Meaning::Callable(callable) => callable,
                other => Callable::Value(self.value_of(other, TypeId::HOLE, source.span)),
            };
            let function = Argument::value(Expr { span: source.span, ..function });
            let result = self.call(decorator, vec![function], ty, source.span);
            self.coerce(result, ty, Reason::Plain).converted(ty)
        })
    }

    /// The one function type that a hint allows, if it allows one.
    pub(super) fn expected_function(&self, hint: TypeId) -> Option<(Vec<TypeId>, TypeId)> {
        let mut functions = self.types.alternatives(hint).into_iter().filter_map(|one| match self.types.get(one) {
            Type::Function(takes, gives) => Some((takes.to_vec(), gives)),
            _ => None,
        });
        functions.next().filter(|_| functions.next().is_none())
    }

    pub(super) fn anonymous_function(
        &mut self,
        written: &[ast::Parameter],
        body: &ast::Expr,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        let expected = self.expected_function(hint);
        if let Some((takes, _)) = expected.as_ref().filter(|(takes, _)| takes.len() != written.len()) {
            return self.fail(msg::anonymous_parameter_count(span, takes.len(), written.len()));
        }
        let scope = self.frame().scope.clone();
        let mut parameters = Vec::new();
        for (position, parameter) in written.iter().enumerate() {
            if parameter.default.is_some() || matches!(parameter.kind, ParameterKind::Rest | ParameterKind::KeywordOnly)
            {
                self.report(msg::anonymous_parameter_kind(parameter.name.span));
            }
            let from_context =
                expected.as_ref().map(|(takes, _)| takes[position]).filter(|&it| !self.types.has_hole(it));
            let ty = match (&parameter.annotation, from_context) {
                (Some(annotation), _) => self.annotation(annotation, &scope),
                (None, Some(ty)) => ty,
                // A `lambda` has been reported, and has no place for an annotation.
                (None, None) if hint == TypeId::ERROR || self.text(span).starts_with("lambda") => TypeId::ERROR,
                (None, None) => self.fail(msg::anonymous_parameter_type(parameter.name.span, &parameter.name.name)).ty,
            };
            parameters.push((parameter.name.clone(), ty));
        }
        let gives = expected.map_or(TypeId::HOLE, |(_, gives)| gives);
        self.closure(&parameters, sites_of(body), Nesting::Anonymous, span, |this, _| {
            let mut value = [this.infer(body, gives)];
            let result = this.settle_on(&mut value, gives);
            let [value] = value;
            (value, result)
        })
    }

    /// A function of one expression. `body` takes reads of the parameters, and gives a result type if one is settled.
    pub(super) fn closure(
        &mut self,
        parameters: &[(Ident, TypeId)],
        sites: Sites,
        nesting: Nesting,
        span: Span,
        body: impl FnOnce(&mut Self, Vec<Expr>) -> (Expr, Option<TypeId>),
    ) -> Expr {
        self.closure_of_statements(parameters, sites, nesting, span, |this, reads| {
            let (value, result) = body(this, reads);
            let result = result.unwrap_or_else(|| this.natural_type(&value));
            (vec![Stmt::returning(value)], result)
        })
    }

    pub(super) fn closure_of_statements(
        &mut self,
        parameters: &[(Ident, TypeId)],
        mut sites: Sites,
        nesting: Nesting,
        span: Span,
        body: impl FnOnce(&mut Self, Vec<Expr>) -> (Vec<Stmt>, TypeId),
    ) -> Expr {
        let module = self.module();
        let function = self.new_function("<anonymous>".into(), span, module, Role::Anonymous);
        self.model.functions[function].enclosing = Some(self.frame().function);
        self.model.functions[function].parameters =
            parameters.iter().map(|(name, ty)| Parameter::new(name.name.clone(), name.span, *ty)).collect();
        parameters.iter().for_each(|(name, _)| sites.add(name));
        self.enter(function, self.frame().scope.clone(), Rc::new(sites));
        self.inherit_narrowings(span, nesting);
        let variables: Vec<_> = parameters.iter().map(|(name, ty)| self.bind_parameter(name, *ty)).collect();
        let reads = variables.iter().map(|&variable| self.read(variable, span)).collect();
        let (statements, result) = body(self, reads);
        self.model.functions[function].result = result;
        self.leave(Body { parameters: variables, statements });
        Expr::new(ExprKind::Closure(function), self.function_type(function), span)
    }
}

fn sites_of(source: &ast::Expr) -> Sites {
    let mut sites = Sites::default();
    sites.add_expression(source);
    sites
}
