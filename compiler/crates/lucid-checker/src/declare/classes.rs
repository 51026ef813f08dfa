//! The headers of classes and traits, `implement`, and the hierarchy that they make.

use super::TypeScope;
use crate::checker::{Checker, MaybeLabel};
use crate::model::{ClassId, ClassKind, Definition, Derived, ModuleId};
use crate::types::{Type, TypeId};
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_syntax::ast::{self, TypeKind};
use rustc_hash::FxHashSet;

/// The most classes and traits that one class may descend from.
const ANCESTOR_LIMIT: usize = 1000;

/// An `implement` block whose trait is attached, and whose functions are not yet.
pub(super) struct Implementation {
    pub(super) class: ClassId,
    pub(super) implemented: ClassId,
    pub(super) scope: TypeScope,
    pub(super) syntax: ast::Implement,
}

impl Checker {
    pub(crate) fn class_scope(&self, class: ClassId) -> TypeScope {
        let declaration = &self.model.classes[class];
        let parameters = declaration.parameters.iter().map(|&it| (self.model.parameters[it].name.clone(), it));
        TypeScope { module: declaration.module, parameters: parameters.collect(), class: Some(class) }
    }

    pub(super) fn declare_class_header(&mut self, class: ClassId, syntax: &ast::Class) {
        let crate::model::Class { module, ref parameters, self_parameter, .. } = self.model.classes[class];
        let outer = TypeScope { class: Some(class), ..TypeScope::new(module) };
        let scope = self.bind_type_parameters(&outer, &parameters.clone(), &syntax.type_parameters);
        if let Some(parameter) = self_parameter {
            self.model.parameters[parameter].bounds = vec![self.own_type(class)];
        }
        if let (Some(decorator), false) = (syntax.decorators.first(), self.is_library(module)) {
            self.report(msg::unsupported_decorator(decorator.span));
        }
        for written in &syntax.bases {
            let base = self.bound(written, &scope);
            if let Err(error) = self.add_base(class, base, written.span) {
                self.diagnostics.get_mut().extend(error);
                self.model.classes[class].is_broken = true;
                self.declared.broken_bases.insert(class);
            }
        }
        for name in &syntax.without {
            match self.global(module, &name.name) {
                Some(&Definition::Class(declined)) if let Some(derived) = Derived::of_trait(declined) => {
                    self.model.classes[class].without.push(derived);
                }
                _ => self.report(msg::invalid_without(name.span, &name.name)),
            }
        }
    }

    fn add_base(&mut self, class: ClassId, base: TypeId, span: Span) -> Result<(), Option<Diagnostic>> {
        let id = match self.types.get(base) {
            Type::Class(id, _) => id,
            Type::Object => return Ok(()),
            Type::Error => return Err(None),
            _ => return Err(Some(msg::invalid_base(span, self.show(base)))),
        };
        let (child, parent) = (&self.model.classes[class], &self.model.classes[id]);
        let declared_here =
            |error: Diagnostic| Some(error.maybe_label(self.user_span(parent.span), msg::declared_here(&parent.name)));
        if self.family(class).contains(&id) {
            return Err(Some(msg::inheritance_cycle(span, &child.name)));
        }
        match (parent.kind, child.parent) {
            (ClassKind::Trait, _) if child.traits.iter().any(|&it| self.types.class_id(it) == Some(id)) => {
                return Err(Some(msg::repeated_base(span, &parent.name)));
            }
            (ClassKind::Trait, _) => self.model.classes[class].traits.push(base),
            _ if child.is_trait() => return Err(Some(msg::trait_extends_class(span, &child.name, &parent.name))),
            (_, Some(first)) => return Err(Some(msg::two_parents(span, &child.name, self.show(first), &parent.name))),
            _ if parent.is_open_to_library && self.is_library(child.module) => {
                self.model.classes[class].parent = Some(base);
                self.model.classes[class].is_container = true;
            }
            (ClassKind::Final, _) => return Err(declared_here(msg::extends_final(span, &parent.name))),
            (ClassKind::Sealed, _) if !self.are_one_file(parent.module, child.module) => {
                return Err(declared_here(msg::extends_sealed(span, &parent.name)));
            }
            _ => self.model.classes[class].parent = Some(base),
        }
        self.model.classes[id].children.push(class);
        Ok(())
    }

    pub(super) fn attach_trait(&mut self, module: ModuleId, syntax: ast::Implement) -> Option<Implementation> {
        let (class, scope) = self.implement_target(module, &syntax.target)?;
        let base = self.bound(&syntax.implemented, &scope);
        let span = syntax.implemented.span;
        let implemented = match self.types.get(base) {
            Type::Class(it, _) if self.model.classes[it].is_trait() => it,
            Type::Error => return None,
            _ => {
                self.report(msg::implement_needs_trait(span, self.show(base)));
                return None;
            }
        };
        let owner = |module: ModuleId| (self.is_library(module), &self.model.modules[module].dependency);
        let is_foreign =
            |it: ClassId| owner(self.model.classes[it].module) != owner(module) && !self.is_library(module);
        if is_foreign(class) && is_foreign(implemented) {
            self.report(msg::implement_foreign(syntax.header, self.show(base), &self.model.classes[class].name));
            return None;
        }
        if let Err(error) = self.add_base(class, base, span) {
            self.diagnostics.get_mut().extend(error);
            return None;
        }
        Some(Implementation { class, implemented, scope, syntax })
    }

    /// A generic class is written with a new name for each parameter, since all its instantiations get the trait.
    fn implement_target(&mut self, module: ModuleId, target: &ast::TypeExpr) -> Option<(ClassId, TypeScope)> {
        let mut scope = TypeScope::new(module);
        if let TypeKind::Named { path, arguments } = &target.kind
            && let Some(Definition::Class(class)) = self.find_path(module, path)
        {
            for (argument, &parameter) in arguments.iter().zip(&self.model.classes[class].parameters) {
                if let TypeKind::Named { path, .. } = &argument.kind
                    && self.find_path(module, path).is_none()
                {
                    scope.parameters.push((path[0].name.clone(), parameter));
                }
            }
        }
        let ty = self.annotation(target, &scope);
        match self.types.get(ty) {
            Type::Class(class, _) if ty == self.own_type(class) && !self.model.classes[class].is_trait() => {
                return Some((class, TypeScope { class: Some(class), ..scope }));
            }
            Type::Error => {}
            _ => self.report(msg::implement_needs_class(target.span, self.show(ty))),
        }
        None
    }

    pub(super) fn find_ancestors(&mut self) {
        let mut done = FxHashSet::default();
        for class in self.model.classes.keys() {
            self.find_ancestors_of(class, &mut done);
        }
    }

    fn find_ancestors_of(&mut self, class: ClassId, done: &mut FxHashSet<ClassId>) {
        if !done.insert(class) {
            return;
        }
        let declaration = &self.model.classes[class];
        let (name, span) = (declaration.name.clone(), declaration.span);
        let mut ancestors = vec![(class, self.own_type(class))];
        for base in declaration.parent.iter().chain(&declaration.traits).copied().collect::<Vec<_>>() {
            let Some((id, arguments)) = self.types.class_of(base) else { continue };
            stacker::maybe_grow(256 << 10, 4 << 20, || self.find_ancestors_of(id, done));
            let base = &self.model.classes[id];
            if base.ancestors.len() >= ANCESTOR_LIMIT {
                self.report(msg::too_many_ancestors(span, &name, ANCESTOR_LIMIT));
                self.model.classes[class].parent = None;
                self.model.classes[class].is_broken = true;
                continue;
            }
            for &(ancestor, ty) in &base.ancestors {
                let ty = self.types.instantiate(ty, &base.parameters, &arguments);
                // Only a trait can be reached twice.
                let earlier = if self.model.classes[ancestor].is_trait() { &ancestors[..] } else { &[] };
                match earlier.iter().find(|(it, _)| *it == ancestor) {
                    None => ancestors.push((ancestor, ty)),
                    Some(&(_, first)) if self.is_same(first, ty) => {}
                    Some(&(_, first)) => self.report(msg::trait_twice(span, &name, self.show(first), self.show(ty))),
                }
            }
        }
        ancestors[1..].sort_by_key(|&(ancestor, _)| self.model.classes[ancestor].is_trait());
        self.model.classes[class].depth = ancestors[1..].partition_point(|it| !self.model.classes[it.0].is_trait());
        self.model.classes[class].ancestors = ancestors;
    }
}
