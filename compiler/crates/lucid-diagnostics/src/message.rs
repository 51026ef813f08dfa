//! A sentence that has not yet been put into a language.

use std::fmt;

use crate::{Language, catalogue};

/// An entry of the catalogue with its arguments. `Display` gives the English text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub(crate) id: &'static str,
    pub(crate) part: Part,
    pub(crate) arguments: Vec<(&'static str, Argument)>,
}

/// Which text of a catalogue entry a message stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Main,
    Label,
    Help,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Argument {
    Text(String),
    Number(usize),
    Note(Message),
}

impl Message {
    pub(crate) fn new(id: &'static str, arguments: Vec<(&'static str, Argument)>) -> Message {
        Message { id, part: Part::Main, arguments }
    }

    pub(crate) fn part(&self, part: Part) -> Message {
        Message { part, ..self.clone() }
    }

    /// The name of the catalogue entry, such as `unknown-field`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    pub fn text(&self, language: Language) -> String {
        catalogue::format(self, language)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(Language::English))
    }
}
