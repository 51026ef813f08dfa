//! Finding and parsing the modules that a program imports.

use crate::checker::{Checker, PRELUDE};
use crate::declare::{Import, Pending};
use crate::loader::{EntryFile, Loader, Lookup, Origin, Root};
use crate::model::{Definition, Module, ModuleId, Name, NameMap};
use crate::program::Purpose;
use crate::syntax::visit_statements;
use lucid_diagnostics::{FileId, Span, msg};
use lucid_syntax::ast::{self, Ident, StmtKind};
use rustc_hash::FxHashMap;

/// A module's dotted name, and the root that it starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Address {
    root: Root,
    parts: Vec<Name>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Loaded {
    by_name: FxHashMap<Address, ModuleId>,
    by_file: FxHashMap<String, ModuleId>,
    libraries: FxHashMap<&'static str, ModuleId>,
    /// The name that each of the user's modules was found under.
    names: FxHashMap<ModuleId, Address>,
    /// The folder of the program's entry file, from which tracebacks name the files under its root.
    start: Option<Address>,
    pub(crate) submodules: FxHashMap<(ModuleId, Name), ModuleId>,
    pub(crate) relative_paths: FxHashMap<FileId, String>,
    /// The user's modules, each after those that it imports.
    pub(crate) order: Vec<ModuleId>,
}

impl Loaded {
    /// A module of the library, if the program imports it.
    pub(crate) fn library(&self, name: &str) -> Option<ModuleId> {
        self.libraries.get(name).copied()
    }
}

pub(crate) const ENTRY_NAME: &str = "__main__";
const PARENT_FOLDER: &str = "..";

/// One walk over the imports of a file, and of all that it reaches.
pub(crate) struct Walk<'a> {
    pub(crate) checker: &'a mut Checker,
    pub(crate) loader: &'a mut dyn Loader,
    pub(crate) pending: &'a mut Pending,
}

impl Walk<'_> {
    pub(crate) fn prelude(&mut self) {
        let module = self.new_module("builtins".to_owned(), true);
        debug_assert_eq!(module, PRELUDE);
        let mut statements = self.parse(module, "prelude/primitives.lucid", lucid_std::primitive_declarations());
        for file in lucid_std::PRELUDE {
            statements.extend(self.parse(module, file.path, file.text.to_owned()));
        }
        self.checker.collect(module, statements, self.pending);
    }

    /// Loads the file that a program starts from.
    pub(crate) fn main(&mut self, file: EntryFile) {
        let (module, statements) = self.new_main_module(file);
        self.finish(module, statements);
    }

    pub(crate) fn new_main_module(&mut self, file: EntryFile) -> (ModuleId, Vec<ast::Stmt>) {
        let mut address = Address { root: file.root, parts: file.folders.iter().map(Name::from).collect() };
        self.checker.loaded.start = Some(address.clone());
        address.parts.push(ENTRY_NAME.into());
        let module = self.new_module(ENTRY_NAME.to_owned(), false);
        (module, self.user_file(module, address, &file.path, file.text))
    }

    /// Loads a file as an import of it would, unless one has.
    pub(crate) fn module(&mut self, file: EntryFile) {
        if self.checker.loaded.by_file.contains_key(&file.path) {
            return;
        }
        let stem = std::path::Path::new(&file.path).file_stem().unwrap_or_default().to_string_lossy();
        let parts: Vec<Name> = file.folders.iter().map(Name::from).chain([stem.into()]).collect();
        let module = self.new_module(parts.join("."), false);
        if self.checker.purpose == Purpose::Test {
            self.pending.testing = Some(module);
        }
        let statements = self.user_file(module, Address { root: file.root, parts }, &file.path, file.text);
        self.finish(module, statements);
    }

    pub(crate) fn library(&mut self, name: &str) -> Option<ModuleId> {
        let &(name, files) = lucid_std::MODULES.iter().find(|(it, _)| *it == name)?;
        if let Some(&module) = self.checker.loaded.libraries.get(name) {
            return Some(module);
        }
        let module = self.new_module(name.to_owned(), true);
        self.checker.loaded.libraries.insert(name, module);
        let statements = files.iter().flat_map(|file| self.parse(module, file.path, file.text.to_owned())).collect();
        self.finish(module, statements);
        Some(module)
    }

    fn new_module(&mut self, name: String, is_library: bool) -> ModuleId {
        let module = Module {
            name,
            files: Vec::new(),
            is_library,
            dependency: None,
            definitions: NameMap::default(),
            body: None,
        };
        self.checker.model.modules.push(module)
    }

    fn parse(&mut self, module: ModuleId, path: &str, text: String) -> Vec<ast::Stmt> {
        let file = self.checker.sources.add(path, text);
        self.checker.model.modules[module].files.push(file);
        let parse =
            if self.checker.is_library(module) { lucid_syntax::parse_declarations } else { lucid_syntax::parse };
        let parsed = parse(file, self.checker.sources.file(file).text());
        self.checker.diagnostics.get_mut().extend(parsed.diagnostics);
        parsed.module.body
    }

    fn user_file(&mut self, module: ModuleId, name: Address, path: &str, text: String) -> Vec<ast::Stmt> {
        let statements = self.parse(module, path, text);
        let file_name = path.rsplit(std::path::is_separator).next().unwrap_or(path);
        let origin @ (Origin::Own(label) | Origin::Dependency(label)) = self.loader.origin(name.root);
        let mut folders: Vec<&str> = name.parts[..name.parts.len() - 1].iter().map(Name::as_str).collect();
        if let Some(start) = self.checker.loaded.start.as_ref().filter(|start| start.root == name.root) {
            let shared = start.parts.iter().zip(&folders).take_while(|(start, folder)| start == folder).count();
            folders.splice(..shared, start.parts[shared..].iter().map(|_| PARENT_FOLDER));
        } else if !label.is_empty() {
            folders.insert(0, label);
        }
        let relative = [&folders[..], &[file_name]].concat().join("/");
        if let Origin::Dependency(package) = origin {
            self.checker.model.modules[module].dependency = Some(package.into());
        } else {
            self.checker.index_file(module);
        }
        let loaded = &mut self.checker.loaded;
        loaded.relative_paths.insert(self.checker.model.modules[module].files[0], relative);
        loaded.by_file.insert(path.to_owned(), module);
        loaded.names.insert(module, name);
        statements
    }

    /// Collects a module's names before following its imports, so that a cycle finds them.
    pub(crate) fn finish(&mut self, module: ModuleId, statements: Vec<ast::Stmt>) {
        let mut imports = Vec::new();
        find_imports(&statements, &mut imports);
        self.checker.collect(module, statements, self.pending);
        for import in &imports {
            stacker::maybe_grow(256 << 10, 4 << 20, || self.import(module, import));
        }
        self.checker.note_imports(module, imports);
        if !self.checker.is_library(module) {
            self.checker.loaded.order.push(module);
        }
    }

    fn import(&mut self, importer: ModuleId, statement: &ast::Stmt) {
        match &statement.kind {
            StmtKind::Import(imports) => {
                for ast::Import { path, alias } in imports {
                    let chain = self.chain(importer, 0, path, Some(statement.span).filter(|_| imports.len() == 1));
                    let named =
                        chain.and_then(|chain| if alias.is_some() { chain.last() } else { chain.first() }.copied());
                    let import = named.map_or(Import::Failed, Import::Module);
                    self.pending.imports.push((importer, alias.as_ref().unwrap_or(&path[0]).clone(), import));
                }
            }
            StmtKind::FromImport { dots, path, names } => {
                let source =
                    self.chain(importer, *dots, path, Some(statement.span)).and_then(|chain| chain.last().copied());
                for ast::ImportedName { name, alias } in names {
                    let import = match source {
                        Some(source) => self.member_or_submodule(source, name),
                        None if alias.is_none() && self.checker.built_in(importer, &name.name).is_some() => continue,
                        None => Import::Failed,
                    };
                    self.pending.imports.push((importer, alias.as_ref().unwrap_or(name).clone(), import));
                }
            }
            _ => {}
        }
    }

    fn member_or_submodule(&mut self, source: ModuleId, name: &Ident) -> Import {
        if !self.checker.model.modules[source].definitions.contains_key(&name.name)
            && let Some(folder) = self.checker.loaded.names.get(&source)
            && let parts = [&folder.parts[..], std::slice::from_ref(&name.name)].concat()
            && let Some(module) = self.user_module(Address { root: folder.root, parts }, name.span)
        {
            module.into_iter().for_each(|module| self.checker.note_definition(name, &Definition::Module(module)));
            return module.map_or(Import::Failed, Import::Module);
        }
        Import::Member(source, name.clone())
    }

    /// The module for each prefix of a dotted name, or `None` once a failure is reported. `statement` is the import, if
    /// it names no other module.
    fn chain(
        &mut self,
        importer: ModuleId,
        dots: u32,
        path: &[Ident],
        statement: Option<Span>,
    ) -> Option<Vec<ModuleId>> {
        let mut name = self.starting_folder(importer, dots);
        let mut chain: Vec<ModuleId> = Vec::new();
        if path.is_empty() {
            return Some(vec![self.folder(name)]);
        }
        if dots == 0 && !self.checker.is_library(importer) {
            let ambiguous = |[one, other]: [String; 2]| msg::ambiguous_import(path[0].span, &path[0].name, one, other);
            let root = self.loader.root_of(name.root, &path[0].name);
            name.root = root.map_err(|both| self.checker.report(ambiguous(both))).ok()?;
        }
        for (position, part) in path.iter().enumerate() {
            name.parts.push(part.name.clone());
            let dotted = name.parts.join(".");
            let is_in_library =
                chain.last().map_or(self.checker.is_library(importer), |&it| self.checker.is_library(it));
            let library_name = lucid_std::MODULES.iter().map(|it| it.0).find(|it| dots == 0 && *it == dotted);
            let own = if is_in_library { None } else { self.user_module(name.clone(), part.span) };
            // As in Python, a mere folder does not hide a module of the library.
            let own = own.filter(|&it| library_name.is_none() || it.is_none_or(|it| self.has_file(it)));
            let Some(module) = own.or_else(|| self.library(library_name?).map(Some)) else {
                let written: Vec<&str> = path[..=position].iter().map(|part| part.name.as_str()).collect();
                let removal =
                    statement.map(|it| lucid_syntax::edit::removal(self.checker.sources.file(it.file).text(), it));
                self.checker.report(crate::habits::missing_module(
                    &written.join("."),
                    path[0].span.to(part.span),
                    removal,
                ));
                return None;
            };
            let module = module?;
            self.checker.note_definition(part, &Definition::Module(module));
            if let Some(&parent) = chain.last() {
                self.checker.loaded.submodules.insert((parent, part.name.clone()), module);
            }
            chain.push(module);
        }
        Some(chain)
    }

    fn has_file(&self, module: ModuleId) -> bool {
        !self.checker.model.modules[module].files.is_empty()
    }

    fn starting_folder(&self, importer: ModuleId, dots: u32) -> Address {
        let Address { root, mut parts } = self.checker.loaded.names.get(&importer).cloned().unwrap_or_default();
        if dots == 0 {
            parts.clear();
        }
        for _ in 0..dots {
            match parts.last() {
                Some(last) if last != PARENT_FOLDER => drop(parts.pop()),
                _ => parts.push(PARENT_FOLDER.into()),
            }
        }
        Address { root, parts }
    }

    fn folder(&mut self, name: Address) -> ModuleId {
        if let Some(&module) = self.checker.loaded.by_name.get(&name) {
            return module;
        }
        let module = self.new_module(name.parts.join("."), false);
        self.checker.loaded.names.insert(module, name.clone());
        self.checker.loaded.by_name.insert(name, module);
        module
    }

    /// `None` if there is no such file or folder, and `Some(None)` if it cannot be read.
    fn user_module(&mut self, name: Address, span: Span) -> Option<Option<ModuleId>> {
        if let Some(&module) = self.checker.loaded.by_name.get(&name) {
            return Some(Some(module));
        }
        Some(match self.loader.load(name.root, &name.parts.iter().map(Name::as_str).collect::<Vec<_>>()) {
            Lookup::Missing => return None,
            Lookup::Folder => Some(self.folder(name)),
            Lookup::Unreadable { path, reason } => {
                self.checker.report(msg::unreadable_source(span, path, reason));
                None
            }
            Lookup::File { path, .. } if let Some(&module) = self.checker.loaded.by_file.get(&path) => Some(module),
            Lookup::File { path, text } => {
                let module = self.folder(name.clone());
                let statements = self.user_file(module, name, &path, text);
                self.finish(module, statements);
                Some(module)
            }
        })
    }
}

/// An import counts for the whole file wherever it stands, inside a function too.
fn find_imports(statements: &[ast::Stmt], imports: &mut Vec<ast::Stmt>) {
    visit_statements(statements, &mut |statement| match &statement.kind {
        StmtKind::Import(_) | StmtKind::FromImport { .. } => imports.push(statement.clone()),
        StmtKind::Function(function) => find_imports(function.body.as_deref().unwrap_or_default(), imports),
        StmtKind::Class(class) => {
            for member in &class.members {
                if let ast::Member::Function(function) = member {
                    find_imports(function.body.as_deref().unwrap_or_default(), imports);
                }
            }
        }
        _ => {}
    });
}
