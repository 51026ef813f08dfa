//! What the checker could see at one place: the names that may stand there, and the call around it.

use super::describe::Described;
use super::index::Symbol;
use crate::checker::Checker;
use crate::known::is_private;
use crate::model::{Definition, ModuleId, Name};
use crate::program::Checked;
use lucid_diagnostics::{FileId, Span};

#[derive(Clone, Debug)]
pub struct Cursor {
    pub path: String,
    pub offset: u32,
}

/// One signature of the call that the cursor is in.
#[derive(Clone, Debug)]
pub struct CallHint {
    /// As in `f(a: int, b: int = 1) -> str`.
    pub label: String,
    /// Each as the label has it.
    pub parameters: Vec<String>,
    /// That of the argument at the cursor, if it has one.
    pub active: Option<usize>,
    /// The parameters that can still be given by name.
    pub keywords: Vec<Name>,
    pub declared_at: Span,
}

/// How much is known about the name at the cursor. No offer replaces a more precise one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precision {
    #[default]
    Nothing,
    /// Only which statement it is in, which may be broken.
    Statement,
    Name,
}

/// Without a symbol, a name is the field of a record.
pub(crate) type Offers = Vec<(Name, Option<Symbol>)>;

#[derive(Clone, Debug, Default)]
pub(super) struct AtCursor {
    wanted: Option<Cursor>,
    /// Known once its file is loaded.
    place: Option<Span>,
    precision: Precision,
    offers: Offers,
    call: Vec<CallHint>,
}

impl AtCursor {
    pub(super) fn new(wanted: Option<Cursor>) -> AtCursor {
        AtCursor { wanted, ..AtCursor::default() }
    }

    pub(super) fn meet_file(&mut self, file: FileId, path: &str) {
        if let Some(cursor) = self.wanted.take_if(|it| it.path == path) {
            self.place = Some(Span { file, start: cursor.offset, end: cursor.offset });
        }
    }
}

impl Checker {
    /// The cursor's offset, if it is in a span or at its edge.
    pub(crate) fn cursor_in(&self, span: Span) -> Option<u32> {
        self.index.as_ref()?.borrow().at_cursor.place.filter(|&it| span.contains(it)).map(|it| it.start)
    }

    pub(crate) fn offer(&self, span: Span, precision: Precision, offers: impl FnOnce() -> Offers) {
        if let Some(offers) = self.cursor_in(span).map(|_| offers())
            && let Some(mut index) = self.index_for(span).filter(|index| index.at_cursor.precision <= precision)
        {
            (index.at_cursor.precision, index.at_cursor.offers) = (precision, offers);
        }
    }

    pub(crate) fn hint_at_call(&self, span: Span, hints: Vec<CallHint>) {
        if let Some(mut index) = self.index_for(span) {
            index.at_cursor.call = hints;
        }
    }

    /// A module's own names and the built-in ones.
    pub(crate) fn global_offers(&self, module: ModuleId, is_wanted: impl Fn(&Definition) -> bool) -> Offers {
        let known = self.global_names(module).filter_map(|name| Some((name, self.global(module, name)?)));
        known
            .filter(|(_, it)| is_wanted(it))
            .filter_map(|(name, it)| Some((name.clone(), Some(Symbol::of(it)?))))
            .collect()
    }

    /// What another module can take from this one. The modules that it imports are its own business.
    pub(crate) fn module_offers(&self, module: ModuleId) -> Offers {
        let own = self.model.modules[module]
            .definitions
            .iter()
            .filter(|(name, it)| !is_private(name) && !matches!(it, Definition::Module(_)));
        let below = self.loaded.submodules.iter().filter(|((parent, _), _)| *parent == module);
        let own = own.filter_map(|(name, it)| Some((name.clone(), Some(Symbol::of(it)?))));
        own.chain(below.map(|((_, name), &it)| (name.clone(), Some(Symbol::Module(it))))).collect()
    }
}

impl Checked {
    /// The names that may stand at the cursor, the nearest first.
    pub fn offers(&self) -> Vec<Described> {
        let Some(index) = self.checker.index.as_ref().map(|index| index.borrow()) else { return Vec::new() };
        let offers = match (index.at_cursor.precision, index.at_cursor.place) {
            (Precision::Nothing, Some(place)) => self.checker.global_offers(index.files[&place.file], |_| true),
            _ => index.at_cursor.offers.clone(),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let distinct = offers.iter().filter(|(name, _)| seen.insert(name));
        distinct.map(|(name, symbol)| self.checker.describe(name, symbol.as_ref())).collect()
    }

    /// The signatures of the innermost call around the cursor.
    pub fn call_hints(&self) -> Vec<CallHint> {
        self.checker.index.as_ref().map(|index| index.borrow().at_cursor.call.clone()).unwrap_or_default()
    }
}
