//! Giving imported names their definitions.

use crate::checker::Checker;
use crate::editor::Precision;
use crate::habits;
use crate::known::is_private;
use crate::model::{Definition, ModuleId};
use lucid_diagnostics::msg;
use lucid_diagnostics::suggest::with_suggestion;
use lucid_syntax::ast::Ident;

#[derive(Clone, Debug)]
pub(crate) enum Import {
    Module(ModuleId),
    Member(ModuleId, Ident),
    /// Already reported.
    Failed,
}

impl Checker {
    /// A name may be imported from a module that imports it in turn, so each import waits for its source's.
    pub(super) fn resolve_imports(&mut self, imports: &[(ModuleId, Ident, Import)]) {
        let mut waiting: Vec<&(ModuleId, Ident, Import)> = imports.iter().collect();
        while !waiting.is_empty() {
            let is_ready = |import: &Import| match import {
                Import::Member(source, name) => !waiting.iter().any(|it| it.0 == *source && it.1.name == name.name),
                Import::Module(_) | Import::Failed => true,
            };
            let (mut ready, mut rest): (Vec<&_>, Vec<&_>) = waiting.iter().copied().partition(|it| is_ready(&it.2));
            if ready.is_empty() {
                ready.push(rest.remove(0));
            }
            for (importer, name, import) in ready {
                let definition = match import {
                    Import::Module(module) => Definition::Module(*module),
                    Import::Member(source, name) => self.module_member(*importer, *source, name),
                    Import::Failed => Definition::Broken,
                };
                self.define_import(*importer, name, definition);
            }
            waiting = rest;
        }
    }

    fn define_import(&mut self, importer: ModuleId, name: &Ident, definition: Definition) {
        self.note_definition(name, &definition);
        match (self.model.modules[importer].definitions.get_mut(&name.name), &definition) {
            // The module's own cases extend the imported function.
            (Some(own @ Definition::Dispatch(_)), Definition::Dispatch(_))
                if matches!(*own, Definition::Dispatch(it) if self.model.dispatches[it].is_empty())
                    && !self.declared.imported_names.contains(&(importer, name.name.clone())) =>
            {
                *own = definition;
            }
            _ => self.define(importer, name, definition),
        }
        self.declared.imported_names.insert((importer, name.name.clone()));
    }

    /// What `module.name` means to another module, or `Broken` once that is reported.
    pub(crate) fn module_member(&self, user: ModuleId, module: ModuleId, name: &Ident) -> Definition {
        let declaration = &self.model.modules[module];
        self.offer(name.span, Precision::Name, || self.module_offers(module));
        if let Some(index) = &self.index {
            index.borrow_mut().taken.insert((module, name.name.clone()));
        }
        match self.find_module_member(module, &name.name) {
            Some(_) if is_private(&name.name) && user != module && !self.is_library(user) => {
                self.report(msg::private_to_module(name.span, &name.name, &declaration.name));
            }
            Some(definition) => {
                self.note_definition(name, &definition);
                return definition;
            }
            None => {
                let public = declaration.definitions.keys().filter(|it| !is_private(it));
                let error = msg::unknown_module_member(name.span, &declaration.name, &name.name);
                let advice =
                    self.is_library(module).then(|| habits::library_member_help(&declaration.name, &name.name));
                self.report(with_suggestion(error, &name.name, public).maybe_help(advice));
            }
        }
        Definition::Broken
    }

    pub(crate) fn find_module_member(&self, module: ModuleId, name: &crate::model::Name) -> Option<Definition> {
        let submodule = || self.loaded.submodules.get(&(module, name.clone())).map(|&it| Definition::Module(it));
        self.model.modules[module].definitions.get(name).cloned().or_else(submodule)
    }

    /// What a dotted name means, without reporting anything.
    pub(super) fn find_path(&self, module: ModuleId, path: &[Ident]) -> Option<Definition> {
        path[1..].iter().try_fold(self.global(module, &path[0].name)?.clone(), |outer, name| match outer {
            Definition::Module(module) => self.find_module_member(module, &name.name),
            _ => None,
        })
    }
}
