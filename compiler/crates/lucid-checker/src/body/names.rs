//! What a name, a dotted name or a name with type arguments stands for.

use super::BodyChecker;
use super::calls::Callable;
use super::flow::State;
use crate::habits;
use crate::model::{Definition, ModuleId, Name, Role, VariableId};
use crate::syntax::DISCARD;
use crate::typed::Expr;
use crate::types::{Type, TypeId};
use lucid_diagnostics::suggest::with_suggestion;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, Ident};

#[derive(Clone)]
pub(super) enum Meaning {
    Value(Expr),
    Module(ModuleId),
    Callable(Callable),
    /// `super`, with the `self` that it stands for.
    Parent(Expr),
}

impl Meaning {
    pub(super) fn invalid(span: Span) -> Meaning {
        Meaning::Value(Expr::invalid(span))
    }
}

impl BodyChecker<'_> {
    pub(super) fn meaning(&mut self, source: &ast::Expr) -> Meaning {
        super::statements::with_stack(|| match &source.kind {
            ast::ExprKind::Name(name) => {
                let name = Ident { name: name.clone(), span: source.span };
                let meaning = self.name(&name);
                self.note_name(&name, &meaning);
                self.narrowed_meaning(source, &name, meaning)
            }
            ast::ExprKind::Attribute { object, name } => {
                let object = self.owner_meaning(object, name);
                self.attribute(object, name, source)
            }
            ast::ExprKind::Subscript { object, types: Some(arguments), .. }
                if let Some(alias) = self.generic_alias(object) =>
            {
                let kind = ast::TypeKind::Named { path: vec![alias], arguments: arguments.clone() };
                let scope = self.frame().scope.clone();
                let ty = self.annotation(&ast::TypeExpr { kind, span: source.span }, &scope);
                self.class_meaning(ty, source.span)
            }
            ast::ExprKind::Subscript { object, indices, types } => match (self.meaning(object), types) {
                (Meaning::Callable(generic), Some(written)) => self.instantiated(generic, written, source.span),
                (Meaning::Callable(generic), None) if let Some(written) = as_types(indices.as_deref()) => {
                    self.instantiated(generic, &written, source.span)
                }
                (other, _) => {
                    let object = self.value_of(other, TypeId::HOLE, object.span);
                    let subscript = self.subscript_of(object, indices.as_deref(), source.span);
                    Meaning::Value(self.read_item(subscript))
                }
            },
            _ => Meaning::Value(self.infer(source, TypeId::HOLE)),
        })
    }

    /// `name` is the last in `source`.
    pub(super) fn narrowed_meaning(&mut self, source: &ast::Expr, name: &Ident, meaning: Meaning) -> Meaning {
        let Meaning::Value(value) = meaning else { return meaning };
        let value = self.narrowed(source, value);
        if value.ty != TypeId::ERROR {
            self.note_type(name.span, value.ty);
        }
        Meaning::Value(value)
    }

    /// The meaning of what stands before `.name`.
    pub(super) fn owner_meaning(&mut self, object: &ast::Expr, name: &Ident) -> Meaning {
        let meaning = self.meaning(object);
        let uses = self.checker.memory.class_methods.of_cls.get_mut(&self.frames[0].function);
        if let Some(member) = uses.and_then(|it| it.get_mut(&object.span)) {
            *member = Some(name.name.clone());
        }
        meaning
    }

    fn generic_alias(&self, source: &ast::Expr) -> Option<Ident> {
        let name = crate::syntax::as_name(source).filter(|it| !self.is_variable(&it.name))?;
        let &Definition::Alias(alias) = self.global(self.module(), &name.name)? else { return None };
        (!self.model.aliases[alias].parameters.is_empty()).then_some(name)
    }

    pub(super) fn value_of(&mut self, meaning: Meaning, hint: TypeId, span: Span) -> Expr {
        match meaning {
            Meaning::Value(value) => value,
            Meaning::Callable(callable) => self.function_value(callable, hint, span),
            Meaning::Module(_) | Meaning::Parent(_) => self.fail(msg::not_a_value(span, self.excerpt(span))),
        }
    }

    fn name(&mut self, name: &Ident) -> Meaning {
        if name.name == DISCARD {
            return Meaning::Value(self.fail(msg::discard_read(name.span)));
        }
        for depth in (0..self.frames.len()).rev() {
            let frame = &self.frames[depth];
            if let Some(&(_, variable)) = frame.shadows.iter().rfind(|(it, _)| *it == name.name) {
                return Meaning::Value(self.read(variable, name.span));
            }
            if let (Some(class), true) = (frame.scope.class, frame.class_name.as_ref() == Some(&name.name)) {
                let method = frame.function;
                if self.model.functions[method].role == Role::ClassMethod {
                    self.memory.class_methods.of_cls.entry(method).or_default().insert(name.span, None);
                }
                return self.class_meaning(self.own_type(class), name.span);
            }
            if !frame.sites.binds(&name.name) {
                continue;
            }
            let is_innermost = depth + 1 == self.frames.len();
            let is_module = self.model.functions[frame.function].role == Role::ModuleBody;
            let is_set = frame.flow.binding(&name.name).is_some_and(|it| it.state == State::Set);
            // As in Python, a module sees a built-in until it has assigned the name itself.
            if is_module
                && frame.flow.binding(&name.name).is_none()
                && !is_set
                && let Some(built_in) = self.built_in(self.module(), &name.name).cloned()
            {
                return self.definition_meaning(built_in, name.span);
            }
            let variable = if is_innermost { self.own_variable(name) } else { self.captured_variable(depth, name) };
            return self.variable_meaning(variable, name.span);
        }
        match self.global(self.module(), &name.name).cloned() {
            Some(definition) => self.definition_meaning(definition, name.span),
            None => self.contextual_name(name),
        }
    }

    fn variable_meaning(&self, variable: Option<VariableId>, span: Span) -> Meaning {
        match variable.map(|it| (it, self.memory.functions.get(&it))) {
            Some((variable, Some(&function))) => Meaning::Callable(Callable::Functions {
                overloads: vec![function],
                variable: Some(variable),
                arguments: None,
            }),
            Some((variable, None)) => Meaning::Value(self.read(variable, span)),
            None => Meaning::invalid(span),
        }
    }

    pub(super) fn definition_meaning(&mut self, definition: Definition, span: Span) -> Meaning {
        match definition {
            Definition::Module(module) => Meaning::Module(module),
            Definition::Class(class) => Meaning::Callable(Callable::Class { class, arguments: None }),
            Definition::Alias(alias) if self.model.aliases[alias].parameters.is_empty() => {
                let ty = self.alias_instance(alias, &[], span);
                self.class_meaning(ty, span)
            }
            Definition::Alias(_) => Meaning::Value(self.fail(msg::not_a_value(span, self.excerpt(span)))),
            Definition::Functions(overloads) => {
                let variable = self.model.functions[overloads[0]].decorated;
                Meaning::Callable(Callable::Functions { overloads, variable, arguments: None })
            }
            Definition::Dispatch(dispatch) => Meaning::Callable(Callable::Dispatch(dispatch)),
            Definition::Variable(module, name) => {
                let variable = self.module_variable(module, &Ident { name, span });
                self.variable_meaning(variable, span)
            }
            Definition::Broken => Meaning::invalid(span),
        }
    }

    fn class_meaning(&self, ty: TypeId, span: Span) -> Meaning {
        match self.types.get(ty) {
            Type::Class(class, arguments) => {
                Meaning::Callable(Callable::Class { class, arguments: Some(arguments.to_vec()) })
            }
            Type::Error => Meaning::invalid(span),
            _ => Meaning::Value(self.fail(msg::not_a_value(span, self.excerpt(span)))),
        }
    }

    /// The names that the language gives a meaning only where nothing else does.
    fn contextual_name(&mut self, name: &Ident) -> Meaning {
        let outermost = self.model.functions[self.frames[0].function].clone();
        match (name.name.as_str(), self.frame().scope.class) {
            ("__name__", _) => Meaning::Value(Expr::str(&self.model.modules[self.module()].name, name.span)),
            ("Self", Some(class)) => self.class_meaning(self.self_type(class), name.span),
            ("construct", Some(class)) if outermost.role == Role::Factory => {
                Meaning::Callable(Callable::Construct(class))
            }
            ("construct", _) => Meaning::Value(self.fail(msg::construct_outside_factory(name.span))),
            ("super", Some(_)) if outermost.has_receiver() => {
                match self.name(&Ident { name: outermost.parameters[0].name.clone(), span: name.span }) {
                    Meaning::Value(receiver) => Meaning::Parent(receiver),
                    other => other,
                }
            }
            ("super", _) => Meaning::Value(self.fail(msg::super_outside_method(name.span))),
            _ if self.frame().scope.parameter(&name.name).is_some() => {
                Meaning::Value(self.fail(msg::not_a_value(name.span, &name.name)))
            }
            _ if self.was_meant_as_a_capture(&name.name) => Meaning::invalid(name.span),
            (_, class) => {
                let is_member = class.is_some_and(|it| self.has_member(self.own_type(it), &name.name));
                let error = habits::unknown_name(self, name).unwrap_or_else(|| {
                    let error = msg::unknown_name(name.span, &name.name);
                    if is_member && outermost.has_receiver() {
                        error.help(msg::did_you_mean(format!("{}.{}", outermost.parameters[0].name, name.name)))
                    } else {
                        with_suggestion(error, &name.name, self.visible_names())
                    }
                });
                Meaning::Value(self.fail(error))
            }
        }
    }

    pub(super) fn is_defined(&self, name: &Name) -> bool {
        self.visible_names().any(|it| it == name)
    }

    fn visible_names(&self) -> impl Iterator<Item = &Name> {
        let locals = self.frames.iter().flat_map(|it| it.sites.names.keys().chain(it.shadows.iter().map(|it| &it.0)));
        locals.chain(self.global_names(self.module()))
    }

    /// `Stack[int]`, `first[str]`
    fn instantiated(&mut self, mut generic: Callable, written: &[ast::TypeExpr], span: Span) -> Meaning {
        let scope = self.frame().scope.clone();
        let given: Vec<TypeId> = written.iter().map(|it| self.annotation(it, &scope)).collect();
        let (name, expected) = self.generic_arity(&generic, given.len());
        if !self.has_argument_count(&Ident { name, span }, expected, written, span) {
            return Meaning::invalid(span);
        }
        match &mut generic {
            Callable::Class { arguments, .. }
            | Callable::Functions { arguments, .. }
            | Callable::Member { arguments, .. } => {
                *arguments = Some(given);
            }
            _ => return Meaning::Value(self.fail(msg::not_a_value(span, self.excerpt(span)))),
        }
        Meaning::Callable(generic)
    }
}

/// The parser reads brackets as types only before `(` or `.`; elsewhere, plain names in them may still be types.
pub(super) fn as_types(indices: Option<&[ast::Index]>) -> Option<Vec<ast::TypeExpr>> {
    let as_type = |index: &ast::Index| {
        let ast::Index::Value(value) = index else { return None };
        let (named, arguments) = match &value.kind {
            ast::ExprKind::Subscript { object, indices, .. } => (&**object, as_types(indices.as_deref())?),
            _ => (value, Vec::new()),
        };
        let path = vec![crate::syntax::as_name(named)?];
        Some(ast::TypeExpr { kind: ast::TypeKind::Named { path, arguments }, span: value.span })
    };
    indices?.iter().map(as_type).collect()
}
