//! What `lucid doc` shows: the public signatures and docstrings of a module.
//!
//! Takes the text of a module, or the name of one of the library's. Gives an outline, as plain text or as Markdown.
//! Never knows types or the file system: a signature is shown as it is written.

mod library;
mod outline;
mod render;

pub use library::{BUILT_INS, library_module, library_modules};
pub use outline::tidied;
pub use render::{index_markdown, index_text};

use lucid_diagnostics::{Diagnostic, FileId};

/// A module, a declaration or a member of a class.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub name: String,
    /// One line for each overload or case. A module has none.
    pub signatures: Vec<String>,
    /// The docstring, without its indentation.
    pub about: String,
    pub members: Vec<Item>,
    /// The offset of its name in its file, for each signature.
    pub places: Vec<u32>,
}

impl Item {
    /// `Err` holds the text's syntax errors.
    pub fn of_module(name: &str, file: FileId, text: &str) -> Result<Item, Vec<Diagnostic>> {
        let parsed = lucid_syntax::parse(file, text);
        if parsed.diagnostics.iter().any(Diagnostic::is_error) {
            return Err(parsed.diagnostics);
        }
        Ok(outline::of_file(name, &parsed.module, text).with_only_what_users_meet(&[]))
    }

    /// Private declarations too, and whatever a syntax error has left of the rest.
    pub fn of_all_in(text: &str) -> Item {
        outline::of_file("", &lucid_syntax::parse(FileId::default(), text).module, text)
    }

    /// The declaration or member whose name starts at an offset.
    pub fn at(&self, offset: u32) -> Option<&Item> {
        self.members
            .iter()
            .find_map(|member| if member.places.contains(&offset) { Some(member) } else { member.at(offset) })
    }

    pub fn member(&self, name: &str) -> Option<&Item> {
        self.members.iter().find(|member| member.name == name)
    }

    fn is_public(&self) -> bool {
        !self.name.starts_with('_') || self.name.starts_with("__") && self.name.ends_with("__")
    }

    /// Keeps what is public, and after it each private type that a kept signature names, from here or `elsewhere`.
    fn with_only_what_users_meet(mut self, elsewhere: &[Item]) -> Item {
        let (public, mut private): (Vec<_>, Vec<_>) = self.members.into_iter().partition(Item::is_public);
        private.extend(elsewhere.iter().filter(|item| !item.is_public()).cloned());
        private.retain(|item| item.name.trim_start_matches('_').starts_with(char::is_uppercase));
        self.members = public;
        let mut next = 0;
        while let Some(item) = self.members.get_mut(next) {
            item.members.retain(Item::is_public);
            let named: Vec<_> = private.extract_if(.., |other| item.names(&other.name)).collect();
            self.members.extend(named);
            next += 1;
        }
        self
    }

    fn names(&self, name: &str) -> bool {
        let mut words = self.signatures.iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.any(|word| word == name) || self.members.iter().any(|member| member.names(name))
    }
}
