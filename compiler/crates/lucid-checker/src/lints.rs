//! The warnings of a review: imports and variables that nothing uses, and code that nothing reaches.

use crate::checker::Checker;
use crate::editor::{Index, Symbol, Use};
use crate::model::{Definition, Home, ModuleId, Role};
use lucid_diagnostics::{Diagnostic, FileId, Span, msg};
use lucid_syntax::ast::{Ident, Stmt, StmtKind};
use rustc_hash::FxHashSet;

/// One name that an import binds.
struct Imported<'a> {
    name: &'a Ident,
    /// With its `as`.
    span: Span,
    /// `import x as x` says that the name is there for others to import.
    is_passed_on: bool,
}

impl Checker {
    /// An error may hide the uses of a name, so a file that has one gets none of these warnings.
    pub(crate) fn warn_of_unused_names(&self) {
        let Some(index) = self.index.as_ref().map(|index| index.borrow()) else { return };
        let mut diagnostics = self.diagnostics.borrow_mut();
        let broken: FxHashSet<FileId> = diagnostics.iter().filter(|it| it.is_error()).map(|it| it.span.file).collect();
        let unreachable = msg::unreachable_code(Span::NOWHERE).code;
        diagnostics.retain(|it| it.code != unreachable || !broken.contains(&it.span.file));
        let warnings = self.unused_variables(&index).into_iter().chain(self.unused_imports(&index));
        diagnostics.extend(warnings.filter(|it| !broken.contains(&it.span.file)));
    }

    /// Those of loops and patterns, and of several targets at once, are often there only to hold a place.
    fn unused_variables(&self, index: &Index) -> Vec<Diagnostic> {
        let variables = |usage| {
            let notes = index.notes.values().filter(move |note| note.usage == usage);
            notes.filter_map(|note| match note.symbols[..] {
                [Symbol::Variable(variable)] => Some(&self.model.variables[variable]),
                _ => None,
            })
        };
        let read: FxHashSet<Span> = variables(Use::Read).map(|it| it.span).collect();
        let is_local =
            |home| matches!(home, Home::Local(function) if self.model.functions[function].role != Role::ModuleBody);
        let unread = variables(Use::Binding).filter(|it| is_local(it.home) && !read.contains(&it.span));
        let unused = unread.filter(|it| index.lone_targets.contains(&it.span) && !it.name.starts_with('_'));
        unused.map(|it| msg::unused_variable(it.span, &it.name)).collect()
    }

    fn unused_imports(&self, index: &Index) -> Vec<Diagnostic> {
        let notes = index.notes.iter().filter(|(_, note)| note.usage == Use::Read);
        let read: FxHashSet<_> = notes.map(|(span, note)| (span.file, &note.name)).collect();
        let mut warnings = Vec::new();
        for (module, statement) in index.imports.iter().flat_map(|(module, all)| all.iter().map(|it| (*module, it))) {
            let is_unused = |&Imported { name, is_passed_on, .. }: &Imported| {
                // The module may be adding a case to it.
                let is_dispatch = matches!(self.global(module, &name.name), Some(Definition::Dispatch(_)));
                let is_used =
                    read.contains(&(name.span.file, &name.name)) || index.taken.contains(&(module, name.name.clone()));
                !(is_used || is_passed_on || is_dispatch || name.name.starts_with('_'))
            };
            let all = imported(statement);
            let can_go = |it: &Imported| is_unused(it) && self.is_from_library(module, it.name, statement);
            for (at, one) in all.iter().enumerate().filter(|(_, it)| is_unused(it)) {
                let removal = match (at.checked_sub(1).map(|it| &all[it]), all.get(at + 1)) {
                    _ if all.iter().all(can_go) => {
                        lucid_syntax::edit::removal(self.sources.file(one.span.file).text(), statement.span)
                    }
                    (_, Some(next)) => (one.span.to(next.span.before()), String::new()),
                    (previous, None) => (previous.map_or(one.span, |it| it.span.after().to(one.span)), String::new()),
                };
                warnings.push(msg::unused_import(one.span, &one.name.name).fix(can_go(one).then_some(removal)));
            }
        }
        warnings
    }

    /// Any other module has statements that the import runs, so it may be wanted for those.
    fn is_from_library(&self, importer: ModuleId, name: &Ident, statement: &Stmt) -> bool {
        match (&statement.kind, self.global(importer, &name.name)) {
            (StmtKind::FromImport { dots: 0, path, .. }, _) => {
                let notes = self.index.as_ref().map(|index| index.borrow().notes.get(&path[0].span).cloned());
                notes
                    .flatten()
                    .is_some_and(|note| matches!(note.symbols[..], [Symbol::Module(it)] if self.is_library(it)))
            }
            (StmtKind::Import(_), Some(&Definition::Module(module))) => self.is_library(module),
            _ => false,
        }
    }

    /// `last` is the statement before, which a run can start but not finish.
    pub(crate) fn warn_of_unreachable(&self, statement: &Stmt, last: &Stmt) {
        // A `raise` after tests that leave nothing over guards against the day when they do.
        let is_guard = matches!(statement.kind, StmtKind::Raise { .. })
            && matches!(last.kind, StmtKind::If { .. } | StmtKind::Match { .. });
        // That is how a generator that gives nothing is written.
        let is_yield = matches!(statement.kind, StmtKind::Yield(_));
        if self.index_for(statement.span).is_some() && !is_guard && !is_yield {
            let [here, there] = [statement, last].map(|it| Span {
                end: it.span.start + self.text(it.span).lines().next().unwrap_or_default().len() as u32,
                ..it.span
            });
            self.report(msg::unreachable_code(here).label(there, msg::never_finishes()));
        }
    }
}

fn imported<'a>(statement: &'a Stmt) -> Vec<Imported<'a>> {
    let one = |path: &'a [Ident], alias: &'a Option<Ident>| Imported {
        name: alias.as_ref().unwrap_or(&path[0]),
        span: path[0].span.to(alias.as_ref().unwrap_or(&path[path.len() - 1]).span),
        is_passed_on: alias.as_ref().is_some_and(|it| it.name == path[0].name),
    };
    match &statement.kind {
        StmtKind::Import(imports) => imports.iter().map(|it| one(&it.path, &it.alias)).collect(),
        StmtKind::FromImport { names, .. } => {
            names.iter().map(|it| one(std::slice::from_ref(&it.name), &it.alias)).collect()
        }
        _ => Vec::new(),
    }
}
