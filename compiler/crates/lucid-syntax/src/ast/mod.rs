//! The syntax tree. Every file yields one: what could not be parsed is an `Error` node, already reported.

mod expr;
mod pattern;
mod stmt;
mod types;

pub use expr::*;
pub use pattern::*;
pub use stmt::*;
pub use types::*;

use lucid_diagnostics::Span;

/// The text of an identifier, NFKC-normalised as in Python.
pub type Name = smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Module {
    pub body: Vec<Stmt>,
    pub comments: Vec<Span>,
}
