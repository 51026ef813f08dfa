//! Names, types and flow: source text goes in, and diagnostics and a typed tree come out.
//!
//! This crate never knows the file system, which it reaches through [`Loader`], or any engine. It checks every user
//! function at once, and a library function when its body is first asked for.
//!
//! In order, `load` parses the modules that the entry imports, `declare` fills the [`model`] from their declarations,
//! and `rounds` has `body` turn each function into a [`typed`] tree. `relate` answers their questions about [`types`].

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
mod load;
mod program;
mod relate;
mod rounds;
mod sharing;
mod syntax;

pub use interactive::Input;
pub use load::{Loader, Lookup};
pub use program::{Checked, check};
pub use relate::Resolved;
pub use sharing::IDENTITY_FIELD;
