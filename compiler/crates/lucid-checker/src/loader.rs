//! How the checker reaches the user's files.

use lucid_diagnostics::Message;

pub trait Loader {
    /// `path` is a module's dotted name, taken apart. It starts with `..` for each folder above the root.
    fn load(&mut self, root: Root, path: &[&str]) -> Lookup;

    /// Where a module under `importer` finds the imports that start with `name`. `Err` names two dependencies that
    /// both have it.
    fn root_of(&self, importer: Root, _name: &str) -> Result<Root, [String; 2]> {
        Ok(importer)
    }

    fn origin(&self, _root: Root) -> Origin<'_> {
        Origin::Own("")
    }
}

/// A folder that imports start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Root(pub usize);

/// Whose the files under a root are, with what a traceback puts before their paths.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    Own(&'a str),
    Dependency(&'a str),
}

#[derive(Clone, Debug)]
pub enum Lookup {
    /// `path` is for messages, and tells whether two imports mean one file.
    File {
        path: String,
        text: String,
    },
    Folder,
    Missing,
    Unreadable {
        path: String,
        reason: Message,
    },
}

/// A file that checking starts from.
#[derive(Clone, Debug, Default)]
pub struct EntryFile {
    /// As a [`Lookup`] would give it.
    pub path: String,
    pub text: String,
    pub root: Root,
    /// Those that lead from the root to the file.
    pub folders: Vec<String>,
}
