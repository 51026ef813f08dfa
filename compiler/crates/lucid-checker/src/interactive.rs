//! Checking a program that arrives one input at a time.
//!
//! Each input is a module of its own, which starts with every name of the one before that it does not define itself.
//! What was checked earlier keeps its meaning, so a function goes on calling the definitions that it saw.

use crate::checker::{Checker, PRELUDE};
use crate::declare::Pending;
use crate::known::is_private;
use crate::load::{ENTRY_NAME, Walk};
use crate::loader::{EntryFile, Loader};
use crate::model::{Definition, Member, ModuleId, Name};
use crate::program::Checked;
use crate::types::TypeId;
use lucid_diagnostics::{Diagnostic, msg};
use lucid_syntax::ast::{Stmt, StmtKind};

/// What messages call an input.
const INPUT_PATH: &str = "<input>";

/// An input that has no errors.
#[derive(Debug)]
pub struct Input {
    /// The modules to run, in order: those that it is the first to import, and then itself.
    pub modules: Vec<ModuleId>,
    pub warnings: Vec<Diagnostic>,
    before: Box<Checker>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Statements,
    OneExpression,
}

impl Checked {
    /// The prelude alone, ready for [`Self::check_input`].
    pub fn interactive(loader: &mut dyn Loader) -> Checked {
        let mut checker = Checker::new();
        checker.memory.is_interactive = true;
        let mut pending = Pending::default();
        Walk { checker: &mut checker, loader, pending: &mut pending }.prelude();
        checker.declare(pending);
        Checked { checker, diagnostics: Vec::new() }
    }

    /// If the input ends with an expression, running it shows the value. An input with errors changes nothing but
    /// [`Self::sources`], which its diagnostics point into.
    pub fn check_input(&mut self, text: &str, loader: &mut dyn Loader) -> Result<Input, Vec<Diagnostic>> {
        self.add_input(text, Wanted::Statements, loader)
    }

    /// Undoes the latest input, for when a later phase refuses it.
    pub fn take_back(&mut self, mut input: Input) {
        input.before.sources = std::mem::take(&mut self.checker.sources);
        self.checker = *input.before;
    }

    /// The type of an expression, as a user would write it. Nothing is kept.
    pub fn type_of(&mut self, expression: &str, loader: &mut dyn Loader) -> Result<String, Vec<Diagnostic>> {
        let input = self.add_input(expression, Wanted::OneExpression, loader)?;
        let shown = self.checker.show(self.checker.memory.echoed.unwrap_or(TypeId::NONE));
        self.take_back(input);
        Ok(shown)
    }

    /// The names, in order, that can finish the last part of a name such as `tot` or `point.x`.
    pub fn completions(&self, dotted: &str) -> Vec<String> {
        let mut path: Vec<&str> = dotted.split('.').collect();
        let start = path.pop().unwrap_or_default();
        let is_offered = |name: &&Name| {
            name.starts_with(start)
                && (!name.starts_with('_') || (!start.is_empty() && (path.is_empty() || !is_private(name))))
        };
        let mut names: Vec<String> =
            self.checker.names_after(&path).iter().filter(is_offered).map(Name::to_string).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn add_input(&mut self, text: &str, wanted: Wanted, loader: &mut dyn Loader) -> Result<Input, Vec<Diagnostic>> {
        self.diagnostics.clear();
        let before = Box::new(self.checker.clone());
        let (first_module, first_function) = (before.loaded.order.len(), before.model.functions.len());
        let mut pending = Pending::default();
        let mut walk = Walk { checker: &mut self.checker, loader, pending: &mut pending };
        let (module, statements) = walk.new_main_module(EntryFile {
            path: INPUT_PATH.to_owned(),
            text: text.to_owned(),
            ..EntryFile::default()
        });
        if wanted == Wanted::OneExpression {
            walk.checker.expect_one_expression(&statements);
        }
        walk.pending.echoing = Some(module);
        walk.finish(module, statements);
        if let Some(previous) = before.latest_input() {
            self.checker.inherit_names(module, previous, &pending);
        }
        self.checker.memory.echoed = None;
        self.checker.declare(pending);
        self.check_new_bodies(first_module, first_function);
        let has_errors = self.has_errors();
        let diagnostics = std::mem::take(&mut self.diagnostics);
        let input = Input { modules: self.checker.loaded.order[first_module..].to_vec(), warnings: Vec::new(), before };
        if has_errors {
            self.take_back(input);
            return Err(diagnostics);
        }
        Ok(Input { warnings: diagnostics, ..input })
    }
}

/// What a dotted name stands for, as far as completion cares.
enum Named {
    Definition(Definition),
    Value(TypeId),
}

impl Checker {
    pub(crate) fn is_input(&self, module: ModuleId) -> bool {
        self.memory.is_interactive && self.model.modules[module].name == ENTRY_NAME
    }

    /// All the inputs at a prompt count as one file.
    pub(crate) fn are_one_file(&self, a: ModuleId, b: ModuleId) -> bool {
        a == b || (self.is_input(a) && self.is_input(b))
    }

    fn latest_input(&self) -> Option<ModuleId> {
        self.loaded.order.last().copied()
    }

    fn expect_one_expression(&self, statements: &[Stmt]) {
        let is_expression = |statement: &&Stmt| matches!(statement.kind, StmtKind::Expr(_) | StmtKind::Error(_));
        if let Some(stray) = statements.first().filter(|it| !is_expression(it)).or(statements.get(1)) {
            self.report(msg::type_of_statement(stray.span));
        }
    }

    fn inherit_names(&mut self, input: ModuleId, previous: ModuleId, pending: &Pending) {
        for (name, earlier) in self.model.modules[previous].definitions.clone() {
            let is_imported = pending.imports.iter().any(|(importer, it, _)| *importer == input && it.name == name);
            let definitions = &mut self.model.modules[input].definitions;
            match (definitions.get(&name), &earlier) {
                _ if is_imported => {}
                // New cases join the earlier ones.
                (None, _) | (Some(Definition::Dispatch(_)), Definition::Dispatch(_)) => {
                    drop(definitions.insert(name, earlier))
                }
                (Some(_), _) => {}
            }
        }
    }

    /// The names that may follow a dotted name, or start one.
    fn names_after(&self, path: &[&str]) -> Vec<Name> {
        let Some((first, rest)) = path.split_first() else {
            let own = self.latest_input().into_iter().flat_map(|it| self.model.modules[it].definitions.keys());
            let built_in = self.model.modules[PRELUDE].definitions.keys().filter(|name| !name.starts_with('_'));
            return own.chain(built_in).cloned().collect();
        };
        let first = self.global(self.latest_input().unwrap_or(PRELUDE), first).and_then(|it| self.named(it.clone()));
        match rest.iter().fold(first, |outer, name| self.named_member(outer?, name)) {
            Some(Named::Definition(Definition::Module(module))) => {
                let submodules = self.loaded.submodules.keys().filter(|it| it.0 == module).map(|it| &it.1);
                self.model.modules[module].definitions.keys().chain(submodules).cloned().collect()
            }
            Some(Named::Definition(Definition::Class(class))) => {
                let members = self.model.classes[class].members.iter();
                let shared = members.filter(|(_, it)| matches!(it, Member::Statics(_) | Member::Variable(_)));
                shared.map(|(name, _)| name.clone()).collect()
            }
            Some(Named::Value(ty)) => self.member_names(ty),
            Some(Named::Definition(_)) | None => Vec::new(),
        }
    }

    fn named(&self, definition: Definition) -> Option<Named> {
        let Definition::Variable(module, name) = definition else { return Some(Named::Definition(definition)) };
        let variable = match self.model.modules[module].body {
            Some(body) => self.memory.locals.get(&body)?.get(&name)?.last()?,
            None => self.declared.library_variables.get(&(module, name))?,
        };
        Some(Named::Value(self.model.variables[*variable].ty))
    }

    fn named_member(&self, outer: Named, name: &str) -> Option<Named> {
        match outer {
            Named::Definition(Definition::Module(module)) => self.named(self.find_module_member(module, &name.into())?),
            Named::Definition(_) => None,
            Named::Value(ty) => self.attribute_type(ty, name).map(Named::Value),
        }
    }
}
