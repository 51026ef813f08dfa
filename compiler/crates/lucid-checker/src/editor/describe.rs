//! What a noted name is, in terms that need no model to be understood.

use super::index::{Note, Symbol};
use crate::checker::Checker;
use crate::model::{FunctionId, Member, Name};
use crate::program::Checked;
use crate::types::TypeId;
use lucid_diagnostics::{FileId, Span};

/// One name in the source.
#[derive(Clone, Debug)]
pub struct Occurrence {
    pub span: Span,
    /// Several for a member of a union.
    pub meanings: Vec<Described>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Described {
    pub name: Name,
    pub kind: Kind,
    /// Its name where it is declared, or the start of a module's file. The field of a record has no such place.
    pub declared_at: Option<Span>,
    /// That of a value, narrowed as it is where it occurs.
    pub ty: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Module,
    Class,
    Trait,
    Alias,
    TypeParameter,
    Function,
    Method,
    Field,
    Variable,
}

impl Checked {
    /// The name that an offset is in, or at the end of.
    pub fn occurrence_at(&self, file: FileId, offset: u32) -> Option<Occurrence> {
        let index = self.checker.index.as_ref()?.borrow();
        let (&span, note) =
            index.notes.iter().find(|(span, _)| span.contains(Span { file, start: offset, end: offset }))?;
        let mut meanings: Vec<_> =
            note.symbols.iter().map(|symbol| self.checker.describe(&note.name, Some(symbol))).collect();
        if meanings.is_empty() {
            meanings.extend(note.ty.map(|_| self.checker.describe(&note.name, None)));
        }
        if let Some(ty) = note.ty {
            meanings.iter_mut().for_each(|meaning| meaning.ty = Some(self.checker.show(ty)));
        }
        Some(Occurrence { span, meanings })
    }

    /// Whether a file is the program's own, and neither the library's nor a dependency's.
    pub fn is_own(&self, file: FileId) -> bool {
        self.checker.index.as_ref().is_some_and(|index| index.borrow().files.contains_key(&file))
    }
}

impl Checker {
    fn note_at(&self, span: Span) -> Option<Note> {
        self.index.as_ref()?.borrow().notes.get(&span).cloned()
    }

    pub(crate) fn declared_at(&self, symbol: &Symbol) -> Option<Span> {
        let model = &self.model;
        Some(match symbol {
            &Symbol::Module(module) => Span { file: *model.modules[module].files.first()?, start: 0, end: 0 },
            &Symbol::Class(class) => model.classes[class].span,
            &Symbol::Alias(alias) => model.aliases[alias].span,
            &Symbol::Function(function) => model.functions[function].span,
            &Symbol::Dispatch(dispatch) => model.functions[*model.dispatches[dispatch].first()?].span,
            &Symbol::Variable(variable) => model.variables[variable].span,
            Symbol::Global(..) => return self.declared_at(&self.settled(symbol)?),
            Symbol::Member(class, name) => self.member_span(*class, &model.classes[*class].members[name]),
            &Symbol::TypeParameter(parameter) => model.parameters[parameter].span,
            &Symbol::At(span) => return self.settled(symbol).map_or(Some(span), |it| self.declared_at(&it)),
        })
    }

    /// What a symbol that could only point the way has turned out to be.
    fn settled(&self, symbol: &Symbol) -> Option<Symbol> {
        match symbol {
            Symbol::Global(module, name) => Some(Symbol::Variable(*match self.model.modules[*module].body {
                Some(body) => self.memory.locals.get(&body)?.get(name)?.last()?,
                None => self.declared.library_variables.get(&(*module, name.clone()))?,
            })),
            &Symbol::At(span) => self.note_at(span)?.symbols.pop().filter(|it| !matches!(it, Symbol::At(_))),
            _ => None,
        }
    }

    /// Without a symbol, it is the field of a record.
    pub(super) fn describe(&self, name: &Name, symbol: Option<&Symbol>) -> Described {
        let settled = symbol.and_then(|it| self.settled(it));
        let symbol = settled.as_ref().or(symbol);
        let (kind, ty) = symbol.map_or((Kind::Field, None), |it| self.kind_and_type(it));
        let ty = ty.map(|it| self.show(it));
        Described { name: name.clone(), kind, declared_at: symbol.and_then(|it| self.declared_at(it)), ty }
    }

    fn kind_and_type(&self, symbol: &Symbol) -> (Kind, Option<TypeId>) {
        let function = |kind, function: FunctionId| (kind, Some(self.function_type(function)));
        match symbol {
            Symbol::Module(_) => (Kind::Module, None),
            &Symbol::Class(class) => {
                (if self.model.classes[class].is_trait() { Kind::Trait } else { Kind::Class }, None)
            }
            Symbol::Alias(_) => (Kind::Alias, None),
            Symbol::TypeParameter(_) => (Kind::TypeParameter, None),
            &Symbol::Function(it) => function(Kind::Function, it),
            Symbol::Dispatch(_) => (Kind::Function, None),
            Symbol::Variable(variable) if let Some(&it) = self.memory.functions.get(variable) => {
                function(Kind::Function, it)
            }
            &Symbol::Variable(variable) => (Kind::Variable, Some(self.model.variables[variable].ty)),
            Symbol::Global(..) | Symbol::At(_) => (Kind::Variable, None),
            Symbol::Member(class, name) => match &self.model.classes[*class].members[name] {
                Member::Methods(overloads) | Member::Statics(overloads) => function(Kind::Method, overloads[0]),
                &Member::Variable(variable) => (Kind::Field, Some(self.model.variables[variable].ty)),
                Member::Field(_) | Member::Property { .. } => {
                    (Kind::Field, self.attribute_type(self.own_type(*class), name))
                }
            },
        }
    }
}
