//! The notes that a review takes. A body may be checked several times, so the last note on a name is the one that counts.

use super::cursor::{AtCursor, Cursor};
use crate::checker::Checker;
use crate::model::{
    AliasId, ClassId, Definition, DispatchId, FunctionId, ModuleId, Name, ParameterId, Role, VariableId,
};
use crate::relate::Access;
use crate::types::TypeId;
use lucid_diagnostics::{FileId, Span};
use lucid_syntax::ast::{self, Ident};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefMut;

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// Only the program's own files are noted.
    pub(crate) files: FxHashMap<FileId, ModuleId>,
    pub(crate) notes: FxHashMap<Span, Note>,
    pub(crate) imports: Vec<(ModuleId, Vec<ast::Stmt>)>,
    /// The names that another module takes from each.
    pub(crate) taken: FxHashSet<(ModuleId, Name)>,
    /// The targets of assignments that have only one.
    pub(crate) lone_targets: FxHashSet<Span>,
    pub(super) at_cursor: AtCursor,
}

#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub(crate) name: Name,
    /// A member of a union has one for each alternative, and the field of a record has none.
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) usage: Use,
    pub(crate) ty: Option<TypeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    /// Of the name by itself, as its scope has it.
    Read,
    Binding,
    /// After a dot, as a keyword, or in an import.
    Qualified,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Symbol {
    Module(ModuleId),
    Class(ClassId),
    Alias(AliasId),
    Function(FunctionId),
    Dispatch(DispatchId),
    Variable(VariableId),
    /// By its name in its module, since it may have no id yet.
    Global(ModuleId, Name),
    Member(ClassId, Name),
    TypeParameter(ParameterId),
    /// Whatever is declared at this place, such as the parameter that a keyword names.
    At(Span),
}

impl Symbol {
    pub(crate) fn of(definition: &Definition) -> Option<Symbol> {
        Some(match definition {
            &Definition::Module(module) => Symbol::Module(module),
            &Definition::Class(class) => Symbol::Class(class),
            &Definition::Alias(alias) => Symbol::Alias(alias),
            Definition::Functions(overloads) => Symbol::Function(overloads[0]),
            &Definition::Dispatch(dispatch) => Symbol::Dispatch(dispatch),
            Definition::Variable(module, name) => Symbol::Global(*module, name.clone()),
            Definition::Broken => return None,
        })
    }
}

impl Index {
    pub(crate) fn new(cursor: Option<Cursor>) -> Index {
        Index { at_cursor: AtCursor::new(cursor), ..Index::default() }
    }
}

impl Checker {
    /// The index, if this place is to be noted in it.
    pub(crate) fn index_for(&self, span: Span) -> Option<RefMut<'_, Index>> {
        Some(self.index.as_ref()?.borrow_mut()).filter(|index| index.files.contains_key(&span.file))
    }

    pub(crate) fn index_file(&mut self, module: ModuleId) {
        let file = self.model.modules[module].files[0];
        if let Some(index) = &mut self.index {
            index.get_mut().files.insert(file, module);
            index.get_mut().at_cursor.meet_file(file, self.sources.file(file).path());
        }
    }

    pub(crate) fn note_imports(&mut self, module: ModuleId, imports: Vec<ast::Stmt>) {
        if let Some(mut index) = imports.first().and_then(|first| self.index_for(first.span)) {
            index.imports.push((module, imports));
        }
    }

    pub(crate) fn note(&self, name: &Ident, symbols: impl IntoIterator<Item = Symbol>, usage: Use) {
        // The checker makes up names too. One that is not ASCII may differ from its text by normalisation.
        if let Some(mut index) = self.index_for(name.span)
            && (self.text(name.span) == name.name || !name.name.is_ascii())
        {
            // The target of `+=` is read first.
            let is_read = index.notes.get(&name.span).is_some_and(|it| it.usage == Use::Read);
            let usage = if is_read { Use::Read } else { usage };
            index.notes.insert(
                name.span,
                Note { name: name.name.clone(), symbols: symbols.into_iter().collect(), usage, ty: None },
            );
        }
    }

    /// Gives the latest note on a name the type that it has there.
    pub(crate) fn note_type(&self, name: Span, ty: TypeId) {
        if let Some(note) = self.index_for(name).as_mut().and_then(|index| index.notes.get_mut(&name)) {
            note.ty = Some(ty);
        }
    }

    pub(crate) fn note_definition(&self, name: &Ident, definition: &Definition) {
        self.note(name, Symbol::of(definition), Use::Qualified);
    }

    pub(crate) fn note_lone_target(&self, name: Span) {
        if let Some(mut index) = self.index_for(name) {
            index.lone_targets.insert(name);
        }
    }

    pub(crate) fn member_symbols(&self, ty: TypeId, name: &Name) -> Vec<Symbol> {
        let find = |one| self.lookup(one, name, Access::Read).or_else(|| self.lookup(one, name, Access::Write));
        let mut owners: Vec<ClassId> =
            self.types.alternatives(ty).into_iter().filter_map(find).map(|it| it.owner).collect();
        owners.dedup();
        owners.into_iter().map(|owner| Symbol::Member(owner, name.clone())).collect()
    }

    /// The names of declarations, which nothing has had to resolve.
    pub(crate) fn note_declarations(&self) {
        if self.index.is_none() {
            return;
        }
        let declare =
            |name: &Name, span, symbol: Symbol| self.note(&Ident { name: name.clone(), span }, [symbol], Use::Binding);
        let is_unnoted = |span| self.index_for(span).is_some_and(|index| !index.notes.contains_key(&span));
        for (id, class) in self.model.classes.iter().filter(|(_, it)| !self.is_library(it.module)) {
            declare(&class.name, class.span, Symbol::Class(id));
            for (name, member) in &class.members {
                let functions = member.functions().into_iter().map(|it| self.model.functions[it].span);
                for span in functions.chain([self.member_span(id, member)]) {
                    declare(name, span, Symbol::Member(id, name.clone()));
                }
            }
        }
        for (id, function) in self.model.functions.iter().filter(|(_, it)| !self.is_library(it.module)) {
            if function.role == Role::Plain && is_unnoted(function.span) {
                let symbol = match self.global(function.module, &function.name) {
                    Some(&Definition::Dispatch(dispatch)) => Symbol::Dispatch(dispatch),
                    _ => Symbol::Function(id),
                };
                declare(&function.name, function.span, symbol);
            }
            // Without a body, a parameter has no variable.
            for parameter in function.parameters.iter().filter(|it| is_unnoted(it.span)) {
                declare(&parameter.name, parameter.span, Symbol::At(parameter.span));
                self.note_type(parameter.span, parameter.ty);
            }
        }
        self.model.aliases.iter().for_each(|(id, it)| declare(&it.name, it.span, Symbol::Alias(id)));
        self.model.parameters.iter().for_each(|(id, it)| declare(&it.name, it.span, Symbol::TypeParameter(id)));
    }
}
