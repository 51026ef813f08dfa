//! The headers of functions: their type parameters, parameters, defaults and results.

use super::collect::ONE_CALCULATION;
use super::{Source, TypeScope};
use crate::checker::{Checker, PRELUDE};
use crate::known::special;
use crate::model::{ClassId, DefaultValue, Execution, FunctionId, Home, Name, Parameter, ParameterId, Role};
use crate::syntax::{as_literal, yields};
use crate::types::{Type, TypeId, View};
use lucid_diagnostics::msg;
use lucid_std::{Intrinsic, Primitive};
use lucid_syntax::ast::{self, FunctionKind, ParameterKind, TypeKind};
use std::rc::Rc;

/// The library's alias for a parameter that takes any value and receives its `str`.
const SHOWN: &str = "_Shown";

impl Checker {
    /// A function or method at the top of a module, whose body is checked on its own.
    pub(crate) fn declare_function(&mut self, id: FunctionId, syntax: Rc<ast::Function>, outer: &TypeScope) {
        let scope = self.declare_header(id, &syntax, outer);
        let skipped = syntax.parameters.len().saturating_sub(self.model.functions[id].parameters.len());
        for (position, written) in syntax.parameters[skipped..].iter().enumerate() {
            let Some(value) = written.default.clone() else { continue };
            let function = &self.model.functions[id];
            let (ty, generics) = (function.parameters[position].ty, function.generics.clone());
            let default = self.declare_default(&written.name.name, value, ty, generics, &scope);
            self.model.functions[id].parameters[position].default = Some(default);
        }
        if !self.is_library(scope.module) && self.can_be_decorated(id, &syntax) {
            let ty = self.function_type(id);
            let variable =
                self.new_variable(syntax.name.name.clone(), syntax.name.span, ty, Home::Module(scope.module));
            self.model.functions[id].decorated = Some(variable);
        }
        self.declared.sources.insert(id, (Source::Function(syntax), scope));
    }

    /// Whether the function has decorators and may have them.
    pub(crate) fn can_be_decorated(&self, id: FunctionId, syntax: &ast::Function) -> bool {
        let Some(decorator) = syntax.decorators.first() else { return false };
        let function = &self.model.functions[id];
        let is_plain =
            syntax.kind == FunctionKind::Plain && function.role == Role::Plain && function.generics.is_empty();
        if !is_plain {
            self.report(msg::unsupported_decorator(decorator.span));
        }
        is_plain
    }

    /// The type of a function as a value, where `*rest` is one list.
    pub(crate) fn function_type(&self, id: FunctionId) -> TypeId {
        let function = &self.model.functions[id];
        self.types.function(&function.parameters.iter().map(|it| it.ty).collect::<Vec<_>>(), function.result)
    }

    pub(super) fn declare_default(
        &mut self,
        name: &Name,
        value: ast::Expr,
        ty: TypeId,
        generics: Vec<ParameterId>,
        scope: &TypeScope,
    ) -> DefaultValue {
        let literal = as_literal(&value).map(DefaultValue::Literal);
        if let (Some(literal), true) = (&literal, self.is_library(scope.module)) {
            return literal.clone();
        }
        // Even a literal gets a function, whose check is what shows that it fits.
        let id = self.new_function(name.clone(), value.span, scope.module, Role::Anonymous);
        self.model.functions[id].generics = generics;
        self.model.functions[id].result = ty;
        self.declared.sources.insert(id, (Source::Value(Rc::new(value)), scope.clone()));
        literal.unwrap_or(DefaultValue::Computed(id))
    }

    /// Everything but the defaults. Gives the scope of the body.
    pub(crate) fn declare_header(&mut self, id: FunctionId, syntax: &ast::Function, outer: &TypeScope) -> TypeScope {
        let scope = self.declare_generics(id, syntax, outer);
        self.model.functions[id].is_final = syntax.is_final;
        self.model.functions[id].is_broken = syntax.is_broken;
        self.model.functions[id].is_one_calculation = self.is_marked(scope.module, &syntax.decorators, ONE_CALCULATION);
        let rest = self.declare_receiver(id, syntax, &scope);
        for written in rest {
            let mut parameter = self.declare_parameter(written, syntax.is_broken, &scope);
            // `==`, `<` and sorting take views on both sides.
            if special::is_comparison(&syntax.name.name)
                && self.model.functions[id].has_receiver()
                && !self.is_library(scope.module)
            {
                parameter.ty = self.types.seen_through(Some(View::ReadOnly), parameter.ty);
            }
            self.note_frozen_parameters(parameter.ty, false);
            self.model.functions[id].parameters.push(parameter);
        }
        self.model.functions[id].execution = self.execution(id, syntax);
        self.model.functions[id].result = self.declare_result(id, syntax, &scope);
        if let Some(library) = syntax.library.as_ref().filter(|_| !syntax.is_broken) {
            self.declare_foreign(id, syntax, library);
        }
        scope
    }

    fn declare_generics(&mut self, id: FunctionId, syntax: &ast::Function, outer: &TypeScope) -> TypeScope {
        // In the library, restating a class's parameter with a bound is a condition for calling the method.
        let restated =
            |it: &ast::TypeParameter| outer.parameter(&it.name.name).filter(|_| self.is_library(outer.module));
        let conditions: Vec<_> = syntax.type_parameters.iter().filter_map(|it| Some((restated(it)?, it))).collect();
        let own: Vec<_> = syntax.type_parameters.iter().filter(|it| restated(it).is_none()).cloned().collect();
        let parameters = self.new_type_parameters(&own);
        let scope = self.bind_type_parameters(outer, &parameters, &own);
        self.model.functions[id].generics.extend(parameters);
        for (parameter, written) in conditions {
            let bounds = self.written_bounds(written, &scope).into_iter().map(|bound| (parameter, bound));
            self.declared.conditions.entry(id).or_default().extend(bounds);
        }
        if let Some(stated) = own.iter().find(|it| it.variance.is_some()) {
            self.report(msg::variance_on_function(stated.name.span));
        }
        scope
    }

    /// Deals with `self` or `cls`, and gives the other parameters.
    fn declare_receiver<'a>(
        &mut self,
        id: FunctionId,
        syntax: &'a ast::Function,
        scope: &TypeScope,
    ) -> &'a [ast::Parameter] {
        let function = &self.model.functions[id];
        let Some(class) = function.owner else { return &syntax.parameters };
        let (role, has_receiver) = (function.role, function.has_receiver());
        let is_receiver = |it: &&ast::Parameter| {
            it.kind != ParameterKind::Rest
                && (it.annotation.is_none() || ["self", "cls"].contains(&it.name.name.as_str()))
        };
        let written = syntax.parameters.first().filter(is_receiver);
        if written.is_none() && !syntax.is_broken {
            self.report(msg::missing_receiver(
                syntax.name.span,
                &syntax.name.name,
                if has_receiver { "self" } else { "cls" },
            ));
            self.model.functions[id].is_broken = true;
        }
        let rest = &syntax.parameters[usize::from(written.is_some())..];
        if !has_receiver {
            return rest;
        }
        let itself = self.self_type(class);
        let is_implied = role == Role::Getter || special::READ_ONLY.contains(&syntax.name.name.as_str());
        let mut view = is_implied.then_some(View::ReadOnly);
        if let Some(annotation) = written.and_then(|it| it.annotation.as_ref()) {
            let ty = self.bound(annotation, scope);
            let (stated, inner) = self.types.split_view(ty);
            view = stated.or(view);
            if ![itself, self.own_type(class), TypeId::ERROR].contains(&inner) {
                self.report(msg::invalid_receiver_type(annotation.span));
            }
        }
        let name =
            written.map_or_else(|| ast::Ident { name: "self".into(), span: syntax.header }, |it| it.name.clone());
        let function = &mut self.model.functions[id];
        function.is_read_only = view.is_some() || self.model.classes[class].is_value;
        function.parameters.push(Parameter::new(name.name, name.span, self.types.with_view(view, itself)));
        rest
    }

    fn declare_parameter(&mut self, written: &ast::Parameter, is_broken: bool, scope: &TypeScope) -> Parameter {
        let ast::Ident { name, span } = written.name.clone();
        let mut ty = TypeId::ERROR;
        let mut is_shown = false;
        if let Some(annotation) = &written.annotation {
            ty = self.annotation(annotation, scope);
            is_shown = self.is_library(scope.module)
                && matches!(&annotation.kind, TypeKind::Named { path, .. } if path[0].name == SHOWN);
        } else if !is_broken {
            self.report(msg::unannotated_parameter(span, &name));
        }
        if written.kind == ParameterKind::Rest {
            ty = self.types.list(ty);
        }
        Parameter { name, span, kind: written.kind, ty, default: None, is_shown }
    }

    fn note_frozen_parameters(&mut self, ty: TypeId, is_in_frozen_class: bool) {
        if !self.types.has_parameters(ty) || self.types.as_alias(ty).is_some() {
            return;
        }
        let is_frozen = match self.types.get(ty) {
            Type::Parameter(parameter) if is_in_frozen_class => {
                self.declared.frozen_parameters.insert(parameter);
                return;
            }
            Type::View(View::Frozen, inner) => self.types.as_parameter(inner).is_none(),
            _ => false,
        };
        for part in self.types.parts(ty) {
            self.note_frozen_parameters(part, is_in_frozen_class || is_frozen);
        }
    }

    fn execution(&self, id: FunctionId, syntax: &ast::Function) -> Execution {
        let function = &self.model.functions[id];
        let built_in =
            function.name.strip_prefix('_').filter(|_| function.module == PRELUDE && function.owner.is_none());
        match &syntax.body {
            None if let Some(intrinsic) = built_in.and_then(Intrinsic::from_name) => Execution::Intrinsic(intrinsic),
            None if let Some(primitive) = built_in.and_then(Primitive::from_name) => Execution::Primitive(primitive),
            None if syntax.is_broken || syntax.library.is_some() => Execution::Direct,
            None if !function.has_receiver() => {
                self.report(msg::missing_body(syntax.header, &function.name));
                Execution::Direct
            }
            None if !function.own_generics().is_empty() => {
                self.report(msg::bodyless_generic_method(function.span, &function.name));
                Execution::Direct
            }
            None => Execution::Bodyless,
            Some(_) if syntax.kind == FunctionKind::ContextManager => Execution::ContextManager,
            Some(body) if !yields(body).is_empty() => Execution::Generator,
            Some(_) => Execution::Direct,
        }
    }

    fn declare_result(&mut self, id: FunctionId, syntax: &ast::Function, scope: &TypeScope) -> TypeId {
        let written = syntax.result.as_ref().map(|result| self.annotation(result, scope));
        let function = &self.model.functions[id];
        let result = match (written, function.role, function.owner) {
            (Some(written), ..) => written,
            _ if syntax.is_broken => TypeId::ERROR,
            (None, Role::Factory, Some(class)) => self.own_type(class),
            (None, ..) => TypeId::NONE,
        };
        if syntax.kind == FunctionKind::ContextManager {
            return self.types.class(ClassId::MANAGER, &[result]);
        }
        match self.types.get(result) {
            _ if function.execution != Execution::Generator || result == TypeId::ERROR => result,
            Type::Class(ClassId::ITERATOR | ClassId::ITERABLE, element) => {
                self.types.class(ClassId::ITERATOR, &element)
            }
            _ => {
                let element = if written.is_some() { self.show(result) } else { "T".to_owned() };
                let span = syntax.result.as_ref().map_or(function.span, |result| result.span);
                self.report(msg::generator_result(span, &function.name, element));
                TypeId::ERROR
            }
        }
    }
}
