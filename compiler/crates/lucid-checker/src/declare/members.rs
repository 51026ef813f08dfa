//! The fields, functions and variables of classes and traits.

use super::classes::Implementation;
use super::collect::OVERLOAD;
use super::{Source, TypeScope};
use crate::checker::{Checker, MaybeLabel};
use crate::model::{ClassId, DefaultValue, Execution, Field, FunctionId, Home, Member, Parameter, Role, VariableId};
use crate::sharing::IDENTITY_FIELD;
use crate::types::{TypeId, View};
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, FunctionKind, Ident};
use std::rc::Rc;

impl Checker {
    pub(super) fn declare_members(&mut self, mut classes: Vec<(ClassId, ast::Class)>) {
        // A class starts with its parent's fields, and a parent has fewer ancestors.
        classes.sort_by_key(|(class, _)| self.model.classes[*class].ancestors.len());
        for (class, syntax) in classes {
            let scope = self.class_scope(class);
            if let Some((parent, arguments)) = self.model.classes[class].parent.and_then(|it| self.types.class_of(it)) {
                let parent = &self.model.classes[parent];
                let inherit = |field: &Field| Field {
                    ty: self.types.instantiate(field.ty, &parent.parameters, &arguments),
                    ..field.clone()
                };
                self.model.classes[class].fields = parent.fields.iter().map(inherit).collect();
            }
            if syntax.without.iter().any(|it| it.name == "Eq") && self.may_have_threads() {
                self.declare_identity(class);
            }
            for member in syntax.members {
                match member {
                    ast::Member::Field(field) if self.model.classes[class].is_trait() => {
                        self.declare_obligation(class, &field, &scope)
                    }
                    ast::Member::Field(field) => self.declare_field(class, field, &scope),
                    ast::Member::ClassVariable(field) => self.declare_class_variable(class, field),
                    ast::Member::Function(function) => self.declare_method(class, function, &scope),
                }
            }
        }
    }

    /// Gives the class, its new trait and the block's header.
    pub(super) fn declare_implemented_members(&mut self, implementation: Implementation) -> (ClassId, ClassId, Span) {
        let Implementation { class, implemented, scope, syntax } = implementation;
        for function in syntax.functions {
            self.declare_method(class, function, &scope);
        }
        (class, implemented, syntax.header)
    }

    pub(super) fn add_member(&mut self, class: ClassId, name: &Ident, member: Member) -> bool {
        let Some(first) = self.model.classes[class].members.get(&name.name) else {
            self.model.classes[class].members.insert(name.name.clone(), member);
            return true;
        };
        let first = self.user_span(self.member_span(class, first));
        self.report(msg::defined_twice(name.span, &name.name).maybe_label(first, msg::first_defined_here()));
        false
    }

    pub(crate) fn member_span(&self, class: ClassId, member: &Member) -> Span {
        match member {
            Member::Field(index) => self.model.classes[class].fields[*index].span,
            Member::Variable(variable) => self.model.variables[*variable].span,
            _ => self.model.functions[member.functions()[0]].span,
        }
    }

    fn declare_field(&mut self, class: ClassId, field: ast::Field, scope: &TypeScope) {
        let ty = self.annotation(&field.annotation, scope);
        let Ident { name, span } = field.name.clone();
        let fields = &self.model.classes[class].fields;
        if let Some(inherited) =
            fields.iter().find(|it| it.name == name && it.owner != class && it.name != IDENTITY_FIELD)
        {
            let error = msg::field_redeclared(span, &name, &self.model.classes[inherited.owner].name);
            self.report(error.maybe_label(self.user_span(inherited.span), msg::first_defined_here()));
            return;
        }
        if !self.add_member(class, &field.name, Member::Field(fields.len())) {
            return;
        }
        let generics = self.model.classes[class].parameters.clone();
        let default = field.default.map(|value| self.declare_default(&name, value, ty, generics, scope));
        let is_hidden = name.starts_with("__") && self.is_library(scope.module);
        self.model.classes[class].fields.push(Field {
            name,
            span,
            ty,
            owner: class,
            is_final: field.is_final,
            is_hidden,
            default,
            docstring: field.docstring,
        });
    }

    fn declare_identity(&mut self, class: ClassId) {
        let declaration = &self.model.classes[class];
        let is_inherited = declaration.fields.iter().any(|field| field.is_hidden && field.name == IDENTITY_FIELD);
        if !declaration.is_trait() && !is_inherited && !self.is_library(declaration.module) {
            let (name, span, ty) = (IDENTITY_FIELD.into(), declaration.span, TypeId::INT);
            let default = Some(DefaultValue::Literal(ast::Literal::Int(0_u8.into())));
            let field =
                Field { name, span, ty, owner: class, is_final: true, is_hidden: true, default, docstring: None };
            self.model.classes[class].fields.push(field);
        }
    }

    /// `x: T` in a trait asks for a getter and, unless it is final, a setter.
    fn declare_obligation(&mut self, class: ClassId, field: &ast::Field, scope: &TypeScope) {
        let ty = self.annotation(&field.annotation, scope);
        if let Some(default) = &field.default {
            self.report(msg::trait_stores_value(default.span, &field.name.name));
        }
        let getter = Some(self.new_accessor(class, &field.name, ty, Role::Getter));
        let setter = (!field.is_final).then(|| self.new_accessor(class, &field.name, ty, Role::Setter));
        self.add_member(class, &field.name, Member::Property { getter, setter });
    }

    /// A getter or setter without a body.
    pub(super) fn new_accessor(&mut self, class: ClassId, name: &Ident, ty: TypeId, role: Role) -> FunctionId {
        let id = self.new_member_function(class, name, self.model.classes[class].module, role);
        let receiver = self.types.with_view((role == Role::Getter).then_some(View::ReadOnly), self.self_type(class));
        let function = &mut self.model.functions[id];
        function.execution = Execution::Bodyless;
        function.parameters.push(Parameter::new("self".into(), name.span, receiver));
        if role == Role::Getter {
            (function.result, function.is_read_only) = (ty, true);
        } else {
            function.parameters.push(Parameter::new("value".into(), name.span, ty));
        }
        id
    }

    fn new_member_function(
        &mut self,
        class: ClassId,
        name: &Ident,
        module: crate::model::ModuleId,
        role: Role,
    ) -> FunctionId {
        let id = self.new_function(name.name.clone(), name.span, module, role);
        let (function, owner) = (&mut self.model.functions[id], &self.model.classes[class]);
        function.owner = Some(class);
        function.generics = owner.self_parameter.iter().chain(&owner.parameters).copied().collect();
        function.inherited_generics = function.generics.len();
        id
    }

    fn declare_class_variable(&mut self, class: ClassId, field: ast::Field) {
        let Some(&Member::Variable(variable)) = self.model.classes[class].members.get(&field.name.name) else { return };
        if self.model.classes[class].is_trait() {
            self.report(msg::trait_stores_value(field.name.span, &field.name.name));
        }
        // All instantiations share it, so it sees none of the class's type parameters.
        let is_generic = !self.model.classes[class].parameters.is_empty() || self.model.classes[class].is_trait();
        let scope = TypeScope {
            class: Some(class).filter(|_| !is_generic),
            ..TypeScope::new(self.model.classes[class].module)
        };
        match field.default {
            Some(value) if self.is_library(scope.module) => {
                self.declare_library_variable(variable, &field.annotation, value)
            }
            _ => self.model.variables[variable].ty = self.annotation(&field.annotation, &scope),
        }
    }

    pub(super) fn declare_library_variable(
        &mut self,
        variable: VariableId,
        annotation: &ast::TypeExpr,
        value: ast::Expr,
    ) {
        let Home::Library(initialiser) = self.model.variables[variable].home else { return };
        let scope = TypeScope::new(self.model.functions[initialiser].module);
        let ty = self.annotation(annotation, &scope);
        self.model.variables[variable].ty = ty;
        self.model.functions[initialiser].result = ty;
        self.declared.sources.insert(initialiser, (Source::Value(Rc::new(value)), scope));
    }

    fn declare_method(&mut self, class: ClassId, syntax: ast::Function, scope: &TypeScope) {
        let role = match syntax.kind {
            FunctionKind::Plain | FunctionKind::ContextManager | FunctionKind::Dispatch => Role::Method,
            FunctionKind::Getter => Role::Getter,
            FunctionKind::Setter => Role::Setter,
            FunctionKind::Factory => Role::Factory,
            FunctionKind::ClassMethod => Role::ClassMethod,
        };
        let name = syntax.name.clone();
        if syntax.kind == FunctionKind::Dispatch {
            self.report(msg::misplaced_dispatch(syntax.header));
        }
        if matches!(role, Role::Factory | Role::ClassMethod) && self.model.classes[class].is_trait() {
            self.report(msg::static_in_trait(name.span, &name.name));
            self.model.classes[class].is_broken = true;
            return;
        }
        let id = self.new_member_function(class, &name, scope.module, role);
        let is_overload = self.is_marked(scope.module, &syntax.decorators, OVERLOAD);
        match (self.model.classes[class].members.get_mut(&name.name), role) {
            (Some(Member::Methods(overloads) | Member::Statics(overloads)), _) if is_overload => overloads.push(id),
            (Some(Member::Property { getter: slot @ None, .. }), Role::Getter)
            | (Some(Member::Property { setter: slot @ None, .. }), Role::Setter) => *slot = Some(id),
            _ => {
                let member = match role {
                    Role::Getter => Member::Property { getter: Some(id), setter: None },
                    Role::Setter => Member::Property { getter: None, setter: Some(id) },
                    Role::Method => Member::Methods(vec![id]),
                    _ => Member::Statics(vec![id]),
                };
                self.add_member(class, &name, member);
            }
        }
        self.declare_function(id, Rc::new(syntax), scope);
        self.note_uses_of_self(class, id);
    }

    fn note_uses_of_self(&mut self, class: ClassId, method: FunctionId) {
        let Some(itself) = self.model.classes[class].self_parameter else { return };
        let function = &self.model.functions[method];
        let takes = function.explicit_parameters().iter().any(|it| self.types.mentions(it.ty, &[itself]));
        if takes {
            self.declared.traits_that_take_self.insert(class);
        }
        if takes || self.types.mentions(function.result, &[itself]) {
            self.declared.traits_that_mention_self.insert(class);
        }
    }
}
