//! A checked program, and the questions that instantiation asks of it.

use crate::checker::{Checker, PRELUDE};
use crate::declare::Pending;
use crate::editor::{Cursor, Index};
use crate::interface::Interface;
use crate::load::Walk;
use crate::loader::{EntryFile, Loader};
use crate::model::{ClassId, Definition, Derived, FunctionId, Model, ModuleId, Name, Role, VariableId};
use crate::relate::Resolved;
use crate::typed::Body;
use crate::types::{TypeId, Types};
use lucid_diagnostics::{Diagnostic, FileId, SourceMap, msg};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// What a program is checked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Run,
    /// Also warns of what is unused or cannot be reached.
    Review,
    /// The entry file is a module like any other. After its statements comes the test that the first argument names.
    Test,
    /// The entry file is a module like any other, whose public functions Python calls.
    Extension,
}

/// Checks an entry file and all that it imports. `path` is for messages.
pub fn check(path: &str, text: &str, loader: &mut dyn Loader) -> Checked {
    check_for(Purpose::Run, EntryFile { path: path.to_owned(), text: text.to_owned(), ..EntryFile::default() }, loader)
}

pub fn check_for(purpose: Purpose, file: EntryFile, loader: &mut dyn Loader) -> Checked {
    check_loaded(purpose, None, loader, |walk| {
        if matches!(purpose, Purpose::Test | Purpose::Extension) { walk.module(file) } else { walk.main(file) }
    })
}

/// Reviews any number of modules together, for the questions of [`crate::editor`]. The result is not meant to be run.
pub fn check_for_editor(files: Vec<EntryFile>, cursor: Option<Cursor>, loader: &mut dyn Loader) -> Checked {
    check_loaded(Purpose::Review, cursor, loader, |walk| files.into_iter().for_each(|file| walk.module(file)))
}

fn check_loaded(
    purpose: Purpose,
    cursor: Option<Cursor>,
    loader: &mut dyn Loader,
    load: impl FnOnce(&mut Walk),
) -> Checked {
    let index = (purpose == Purpose::Review).then(|| Index::new(cursor).into());
    let mut checked = Checked { checker: Checker { purpose, index, ..Checker::new() }, diagnostics: Vec::new() };
    let mut pending = Pending::default();
    let mut walk = Walk { checker: &mut checked.checker, loader, pending: &mut pending };
    walk.prelude();
    load(&mut walk);
    checked.checker.declare(pending);
    checked.check_new_bodies(0, 0);
    checked
}

/// The questions about types take and give ground ones: see [`Types::ground`].
#[derive(Debug)]
pub struct Checked {
    pub(crate) checker: Checker,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Checked {
    /// Every module of the library, with every body checked.
    pub fn library(loader: &mut dyn Loader) -> Checked {
        let imports: String = lucid_std::MODULES.iter().map(|(name, _)| format!("import {name}\n")).collect();
        let mut checked = check("library.lucid", &imports, loader);
        for function in checked.checker.model.functions.keys() {
            checked.body(function);
        }
        checked
    }

    /// Checks the user's modules and functions from these positions on.
    pub(crate) fn check_new_bodies(&mut self, first_module: usize, first_function: usize) {
        let checker = &mut self.checker;
        let modules =
            checker.loaded.order[first_module..].iter().filter_map(|&module| checker.model.modules[module].body);
        let functions = checker.model.functions.iter().skip(first_function).filter(|(id, function)| {
            !checker.is_library(function.module)
                && function.role != Role::ModuleBody
                && checker.declared.sources.contains_key(id)
        });
        let units: Vec<FunctionId> = modules.chain(functions.map(|(id, _)| id)).collect();
        checker.check_bodies(&units);
        checker.check_expansion();
        checker.check_inherited_class_methods();
        checker.check_sharing(first_function);
        checker.note_declarations();
        checker.warn_of_unused_names();
        crate::habits::port_initialisers(checker);
        crate::habits::add_rewrites(checker);
        self.collect_diagnostics();
    }

    /// Puts them in source order. A place that is checked for each alternative of a union reports only once.
    pub(crate) fn collect_diagnostics(&mut self) {
        let mut fresh = self.checker.diagnostics.take();
        let modules = self.checker.model.modules.values();
        let foreign: FxHashSet<_> = modules.filter(|it| it.dependency.is_some()).flat_map(|it| &it.files).collect();
        // A dependency's warnings are for its author.
        fresh.retain(|it| it.is_error() || !foreign.contains(&it.span.file));
        fresh.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
        let mut seen = FxHashSet::default();
        fresh.retain(|it| seen.insert((it.code, it.span)));
        // Errors that one fix cures are one mistake.
        let mut fixes = FxHashSet::default();
        fresh.retain(|it| it.replacements().is_empty() || fixes.insert(it.replacements().to_vec()));
        fresh.dedup_by(|later, first| {
            later.code == msg::tuple_type(later.span).code
                && first.replacements().iter().any(|it| it.span.contains(later.span))
        });
        self.diagnostics.extend(fresh.into_iter().map(|it| crate::habits::blame_futile_test(&self.checker, it)));
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn sources(&self) -> &SourceMap {
        &self.checker.sources
    }

    pub fn into_report(self) -> (SourceMap, Vec<Diagnostic>) {
        (self.checker.sources, self.diagnostics)
    }

    /// It grows as library bodies are checked.
    pub fn model(&self) -> &Model {
        &self.checker.model
    }

    pub fn types(&self) -> &Types {
        &self.checker.types
    }

    /// What the entry file offers to Python. Each public function that it cannot adds a warning.
    pub fn interface(&mut self) -> Interface {
        let interface = self.initialisation_order().last().map(|&entry| self.checker.interface(entry));
        self.collect_diagnostics();
        interface.unwrap_or_default()
    }

    /// The user's modules in the order in which their statements run. The entry is the last.
    pub fn initialisation_order(&self) -> &[ModuleId] {
        &self.checker.loaded.order
    }

    /// A user's file from the entry file's folder, with `/` between the parts. A library file has none.
    pub fn relative_path(&self, file: FileId) -> Option<&str> {
        self.checker.loaded.relative_paths.get(&file).map(String::as_str)
    }

    /// A library's is checked now, which may add diagnostics. A primitive, intrinsic or obligation has none.
    pub fn body(&mut self, function: FunctionId) -> Option<Rc<Body>> {
        if !self.checker.bodies.contains_key(&function) && self.checker.declared.sources.contains_key(&function) {
            self.checker.check_bodies(&[function]);
            self.collect_diagnostics();
        }
        self.checker.bodies.get(&function).cloned()
    }

    /// # Panics
    /// If the prelude has no such class.
    pub fn prelude_class(&self, name: &str) -> ClassId {
        match self.checker.model.modules[PRELUDE].definitions.get(name) {
            Some(&Definition::Class(class)) => class,
            _ => panic!("the prelude has no class `{name}`"),
        }
    }

    /// The first overload.
    ///
    /// # Panics
    /// If the prelude has no such function.
    pub fn prelude_function(&self, name: &str) -> FunctionId {
        self.checker.prelude_function(name)
    }

    /// Whether the program imports `threading`, or may yet do so.
    pub fn may_have_threads(&self) -> bool {
        self.checker.may_have_threads()
    }

    /// None unless the program imports `threading`.
    pub fn threading_function(&self, name: &str) -> Option<FunctionId> {
        self.checker.threading_function(name)
    }

    /// Whether a spawned thread may use a module variable or `classvar`.
    pub fn is_shared(&self, variable: VariableId) -> bool {
        self.checker.is_shared(variable)
    }

    pub fn display(&self, ty: TypeId) -> String {
        self.checker.show(ty)
    }

    fn ground(&self, ty: TypeId) -> TypeId {
        self.types().ground(ty, &[])
    }

    fn ground_all(&self, resolved: Resolved) -> Resolved {
        Resolved { type_arguments: resolved.type_arguments.iter().map(|&ty| self.ground(ty)).collect(), ..resolved }
    }

    /// A record's fields, or an instance's: the parent's first, and hidden ones included.
    pub fn fields(&self, ty: TypeId) -> Vec<(Name, TypeId)> {
        self.checker.fields(ty).into_iter().map(|(name, ty)| (name, self.ground(ty))).collect()
    }

    /// Whether a value of `from` may stand, as the same value, where `to` is expected, through some view.
    pub fn is_subtype(&self, from: TypeId, to: TypeId) -> bool {
        self.checker.types.alternatives(from).into_iter().all(|one| self.checker.always_passes(one, to))
    }

    /// The arguments with which a type is, extends or has `class`.
    pub fn as_instance_of(&self, ty: TypeId, class: ClassId) -> Option<Vec<TypeId>> {
        let arguments = self.checker.erased(|| self.checker.instance(ty, class))?;
        Some(arguments.into_iter().map(|argument| self.ground(argument)).collect())
    }

    /// What a value whose class is exactly `receiver` runs for a [`crate::typed::Callee::Method`].
    pub fn implementation(
        &self,
        receiver: TypeId,
        function: FunctionId,
        type_arguments: &[TypeId],
    ) -> Option<Resolved> {
        let resolved = self.checker.erased(|| self.checker.implementation(receiver, function, type_arguments))?;
        Some(self.ground_all(resolved))
    }

    /// The method, or an operator's case, that takes these further arguments. It may be bodyless.
    pub fn find_method(&self, receiver: TypeId, name: &str, arguments: &[TypeId]) -> Option<Resolved> {
        Some(self.ground_all(self.checker.erased(|| self.checker.resolve_method(receiver, name, arguments))?))
    }

    /// Whether the class or an ancestor is declared `without` it.
    pub fn declines(&self, class: ClassId, derived: Derived) -> bool {
        self.checker.declines(class, derived)
    }

    /// Whether the type has `==`, `<` or a hash: by a method, from its fields, or by identity.
    pub fn supports(&self, ty: TypeId, derived: Derived) -> bool {
        self.checker.erased(|| self.checker.supports(ty, derived))
    }
}
