//! Names, types and flow: source text goes in, and diagnostics and a typed tree come out.
//!
//! This crate never knows the file system, which it reaches through [`Loader`], or any engine. It checks every user
//! function at once, and a library function when its body is first asked for.
//!
//! In order, `load` parses the modules that the entry imports, `declare` fills the [`model`] from their declarations,
//! and `rounds` has `body` turn each function into a [`typed`] tree. `relate` answers their questions about [`types`].
//! When asked to, they note what each name means, which is all that [`editor`] and `lints` go by.

pub mod editor;
pub mod interface;
pub mod model;
pub mod typed;
pub mod types;
mod walk;

mod body;
mod checker;
mod class_methods;
mod declare;
mod expansion;
mod habits;
mod interactive;
mod known;
mod lints;
mod load;
mod loader;
mod program;
mod relate;
mod rounds;
mod sharing;
mod syntax;

pub use interactive::Input;
pub use loader::{EntryFile, Loader, Lookup, Origin, Root};
pub use program::{Checked, Purpose, check, check_for, check_for_editor};
pub use relate::Resolved;
pub use sharing::IDENTITY_FIELD;
pub use syntax::is_test;
