//! Turning written types into types.

use crate::checker::Checker;
use crate::editor::{Precision, Symbol, Use};
use crate::model::{AliasId, ClassId, Definition, ModuleId, Name, ParameterId};
use crate::types::{LiteralType, TypeId, View};
use lucid_diagnostics::suggest::with_suggestion;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, Ident, Literal, TypeExpr, TypeKind};
use std::rc::Rc;

/// The names that an annotation sees beyond its module's.
#[derive(Clone, Debug)]
pub(crate) struct TypeScope {
    pub(crate) module: ModuleId,
    /// The innermost last.
    pub(crate) parameters: Vec<(Name, ParameterId)>,
    /// The class or trait being declared.
    pub(crate) class: Option<ClassId>,
}

impl TypeScope {
    pub(crate) fn new(module: ModuleId) -> TypeScope {
        TypeScope { module, parameters: Vec::new(), class: None }
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<ParameterId> {
        self.parameters.iter().rfind(|(it, _)| it == name).map(|&(_, parameter)| parameter)
    }
}

/// Where a type is written, which decides what it may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    Value,
    /// A bound or a base, which may be a trait that is no type.
    Bound,
    /// After `is` or in a pattern, where a generic class needs no arguments.
    Test,
}

#[derive(Clone, Debug)]
pub(super) enum AliasState {
    Written(Rc<ast::Alias>),
    Resolving { is_recursive: bool },
    Plain(TypeId),
    Recursive,
}

/// The most parts that a written type may have once its aliases are expanded.
const SIZE_LIMIT: usize = 10_000;

impl Checker {
    pub(crate) fn annotation(&mut self, written: &TypeExpr, scope: &TypeScope) -> TypeId {
        self.written_type(written, scope, Position::Value)
    }

    pub(crate) fn test_target(&mut self, written: &TypeExpr, scope: &TypeScope) -> TypeId {
        self.written_type(written, scope, Position::Test)
    }

    pub(super) fn bound(&mut self, written: &TypeExpr, scope: &TypeScope) -> TypeId {
        self.written_type(written, scope, Position::Bound)
    }

    fn written_type(&mut self, written: &TypeExpr, scope: &TypeScope, position: Position) -> TypeId {
        match &written.kind {
            TypeKind::Error => TypeId::ERROR,
            TypeKind::Named { path, arguments } => self.named_type(path, arguments, written.span, scope, position),
            TypeKind::Literal(Literal::Str(text)) if self.is_quoted_class(text, scope) => {
                let fix = [(written.span, text.replace("None", "none"))];
                self.report(msg::quoted_type(written.span, text).fix(fix));
                TypeId::ERROR
            }
            TypeKind::Literal(literal) => self.literal_type(literal, written.span),
            TypeKind::Union(alternatives) => {
                let is_text = |it: &&TypeExpr| matches!(it.kind, TypeKind::Literal(Literal::Str(_)));
                let lists_texts = alternatives.iter().filter(is_text).count() > 1;
                let alternatives = alternatives.iter().map(|alternative| match &alternative.kind {
                    TypeKind::Literal(literal) if lists_texts => self.literal_type(literal, alternative.span),
                    _ => self.written_type(alternative, scope, position),
                });
                let alternatives: Vec<TypeId> = alternatives.collect();
                self.types.union(alternatives)
            }
            TypeKind::Record(fields) => {
                let fields: Vec<_> =
                    fields.iter().map(|(name, ty)| (name.name.clone(), self.annotation(ty, scope))).collect();
                self.types.record(&fields)
            }
            TypeKind::Function { parameters, result } => {
                let parameters: Vec<TypeId> = parameters.iter().map(|it| self.annotation(it, scope)).collect();
                let result = self.annotation(result, scope);
                self.types.function(&parameters, result)
            }
            TypeKind::ReadOnly(_) | TypeKind::Frozen(_) if position == Position::Test => {
                self.report(msg::test_by_view(written.span));
                TypeId::ERROR
            }
            TypeKind::ReadOnly(inner) | TypeKind::Frozen(inner) => {
                let view = if matches!(written.kind, TypeKind::Frozen(_)) { View::Frozen } else { View::ReadOnly };
                let inner = self.written_type(inner, scope, position);
                self.types.view(view, inner)
            }
        }
    }

    fn literal_type(&self, literal: &Literal, span: Span) -> TypeId {
        match LiteralType::of(literal) {
            Some(literal) => self.types.literal(literal),
            None if *literal == Literal::None => TypeId::NONE,
            None => {
                self.report(msg::invalid_literal_type(span));
                TypeId::ERROR
            }
        }
    }

    /// Whether a string in a type is Python's way to name a class before its definition.
    fn is_quoted_class(&self, text: &str, scope: &TypeScope) -> bool {
        let mut words = crate::syntax::words(text);
        let definitions = &self.model.modules[scope.module].definitions;
        words.any(|word| matches!(definitions.get(word), Some(Definition::Class(_))))
    }

    fn named_type(
        &mut self,
        path: &[Ident],
        written: &[TypeExpr],
        span: Span,
        scope: &TypeScope,
        position: Position,
    ) -> TypeId {
        let last = &path[path.len() - 1];
        self.note_type_name(&path[0], scope);
        if let [name] = path
            && let Some(ty) = self.plain_name(&name.name, scope)
        {
            return if self.has_argument_count(last, 0, written, span) { ty } else { TypeId::ERROR };
        }
        let Some(mut definition) = self.global(scope.module, &path[0].name).cloned() else {
            let habit = crate::habits::typing_prefix(path);
            self.report(habit.unwrap_or_else(|| self.unknown_type(&path[0], written, span, scope, position)));
            return TypeId::ERROR;
        };
        for name in &path[1..] {
            definition = match definition {
                Definition::Module(module) => self.module_member(scope.module, module, name),
                Definition::Broken => Definition::Broken,
                _ => {
                    self.report(msg::not_a_type(span, self.excerpt(span)));
                    Definition::Broken
                }
            };
        }
        let parameters = match definition {
            Definition::Class(class) if written.is_empty() && position == Position::Test => {
                return self.types.class(class, &[]);
            }
            Definition::Class(class) => self.model.classes[class].parameters.len(),
            Definition::Alias(alias) => self.model.aliases[alias].parameters.len(),
            Definition::Broken => return TypeId::ERROR,
            _ => {
                let identity = (position == Position::Test).then(msg::compare_values_instead);
                self.report(msg::not_a_type(span, self.excerpt(span)).maybe_help(identity));
                return TypeId::ERROR;
            }
        };
        if !self.has_argument_count(last, parameters, written, span) {
            return TypeId::ERROR;
        }
        let arguments: Vec<TypeId> = written.iter().map(|argument| self.annotation(argument, scope)).collect();
        let ty = match definition {
            Definition::Class(class) => self.types.class(class, &arguments),
            Definition::Alias(alias) => return self.alias_instance(alias, &arguments, span),
            _ => TypeId::ERROR,
        };
        if !self.is_library(scope.module) {
            match &mut self.declared.unvalidated {
                Some(unvalidated) => unvalidated.push((ty, span, position)),
                None => self.validate_annotation(ty, span, position),
            }
        }
        ty
    }

    fn note_type_name(&self, name: &Ident, scope: &TypeScope) {
        if self.index_for(name.span).is_none() {
            return;
        }
        let parameter = scope.parameter(&name.name).map(Symbol::TypeParameter);
        self.note(name, parameter.or_else(|| Symbol::of(self.global(scope.module, &name.name)?)), Use::Read);
        self.offer(name.span, Precision::Name, || {
            let leads_to_type =
                |it: &Definition| matches!(it, Definition::Class(_) | Definition::Alias(_) | Definition::Module(_));
            let parameters = scope.parameters.iter().map(|(name, it)| (name.clone(), Some(Symbol::TypeParameter(*it))));
            parameters.chain(self.global_offers(scope.module, leads_to_type)).collect()
        });
    }

    /// A type parameter, or one of the names that no module declares.
    fn plain_name(&self, name: &str, scope: &TypeScope) -> Option<TypeId> {
        if let Some(parameter) = scope.parameter(name) {
            return Some(self.types.parameter(parameter));
        }
        match (name, self.model.modules[scope.module].definitions.get(name)) {
            ("Self", None | Some(Definition::Broken)) => scope.class.map(|class| self.self_type(class)),
            ("object", None | Some(Definition::Variable(..))) => Some(TypeId::OBJECT),
            ("Never", None) => Some(TypeId::NEVER),
            _ => None,
        }
    }

    pub(crate) fn self_type(&self, class: ClassId) -> TypeId {
        self.model.classes[class].self_parameter.map_or_else(|| self.own_type(class), |it| self.types.parameter(it))
    }

    fn unknown_type(
        &self,
        name: &Ident,
        arguments: &[TypeExpr],
        span: Span,
        scope: &TypeScope,
        position: Position,
    ) -> lucid_diagnostics::Diagnostic {
        crate::habits::python_type(self, name, arguments, span).unwrap_or_else(|| {
            let is_type =
                |it: &&Name| matches!(self.global(scope.module, it), Some(Definition::Class(_) | Definition::Alias(_)));
            let known = self.global_names(scope.module).filter(is_type).chain(scope.parameters.iter().map(|it| &it.0));
            let error = with_suggestion(msg::unknown_type(name.span, &name.name), &name.name, known);
            let looks_generic = name.name.len() == 1 && name.name.chars().all(|it| it.is_ascii_uppercase());
            let looks_like_variable = position == Position::Test && name.name.starts_with(char::is_lowercase);
            error
                .maybe_help(looks_generic.then(|| msg::declare_type_parameter(&name.name)))
                .maybe_help(looks_like_variable.then(|| msg::bare_name_is_a_type(&name.name)))
        })
    }

    pub(crate) fn has_argument_count(&self, name: &Ident, expected: usize, written: &[TypeExpr], span: Span) -> bool {
        match written.len() {
            given if given == expected => return true,
            0 => {
                let example = ["str", "int", "float"].iter().cycle().take(expected).copied().collect::<Vec<_>>();
                self.report(msg::missing_type_arguments(span, &name.name, example.join(", ")));
            }
            given => self.report(msg::type_argument_count(span, &name.name, expected, given)),
        }
        false
    }

    pub(super) fn define_alias(&mut self, alias: AliasId) {
        let Some(AliasState::Written(syntax)) = self.declared.aliases.get(&alias).cloned() else { return };
        self.declared.aliases.insert(alias, AliasState::Resolving { is_recursive: false });
        let crate::model::Alias { module, parameters, name, span } = self.model.aliases[alias].clone();
        let scope = self.bind_type_parameters(&TypeScope::new(module), &parameters, &syntax.type_parameters);
        let value = stacker::maybe_grow(256 << 10, 4 << 20, || self.annotation(&syntax.value, &scope));
        let state = match self.declared.aliases[&alias] {
            AliasState::Resolving { is_recursive: true } => {
                self.types.define_recursive_alias(alias, &parameters, value);
                AliasState::Recursive
            }
            _ if self.types.is_larger_than(value, SIZE_LIMIT) => {
                self.report(msg::type_too_large(span, SIZE_LIMIT));
                AliasState::Plain(TypeId::ERROR)
            }
            _ => AliasState::Plain(value),
        };
        self.declared.aliases.insert(alias, state.clone());
        let is_outermost = !self.declared.aliases.values().any(|it| matches!(it, AliasState::Resolving { .. }));
        let itself = || self.types.recursive_alias(alias, &self.types.parameters(&parameters));
        if matches!(state, AliasState::Recursive) && self.types.contains_itself(itself(), is_outermost) {
            self.report(msg::alias_contains_itself(span, name));
            self.types.break_alias(alias);
            self.declared.aliases.insert(alias, AliasState::Plain(TypeId::ERROR));
        }
    }

    pub(crate) fn alias_instance(&mut self, alias: AliasId, arguments: &[TypeId], span: Span) -> TypeId {
        self.define_alias(alias);
        match self.declared.aliases[&alias] {
            AliasState::Plain(value) => self.types.instantiate(value, &self.model.aliases[alias].parameters, arguments),
            AliasState::Recursive | AliasState::Written(_) => self.types.recursive_alias(alias, arguments),
            AliasState::Resolving { .. } => {
                let grows = |&it: &TypeId| self.types.has_parameters(it) && self.types.as_parameter(it).is_none();
                if arguments.iter().any(grows) {
                    self.report(msg::alias_grows(span, &self.model.aliases[alias].name));
                    return TypeId::ERROR;
                }
                self.declared.aliases.insert(alias, AliasState::Resolving { is_recursive: true });
                self.types.recursive_alias(alias, arguments)
            }
        }
    }

    /// The scope inside a generic declaration. It also gives the parameters their bounds.
    pub(super) fn bind_type_parameters(
        &mut self,
        outer: &TypeScope,
        parameters: &[ParameterId],
        written: &[ast::TypeParameter],
    ) -> TypeScope {
        let mut scope = outer.clone();
        scope.parameters.extend(parameters.iter().map(|&it| (self.model.parameters[it].name.clone(), it)));
        for (&parameter, written) in parameters.iter().zip(written) {
            self.model.parameters[parameter].bounds = self.written_bounds(written, &scope);
        }
        scope
    }

    pub(super) fn written_bounds(&mut self, parameter: &ast::TypeParameter, scope: &TypeScope) -> Vec<TypeId> {
        let bound = |written: &TypeExpr| match self.bound(written, scope) {
            bound if bound == TypeId::ERROR || self.types.class_of(bound).is_some() => bound,
            bound => {
                self.report(msg::invalid_bound(written.span, self.show(bound)));
                TypeId::ERROR
            }
        };
        parameter.bounds.iter().map(bound).collect()
    }
}
