//! The lexer and parser of the Lucid language.
//!
//! Takes the text of one file. Gives a syntax tree, whatever the text, and the errors that show without knowing what
//! any name means. Never knows types, other files or the file system.
//!
//! - One mistake gives one error. What could not be parsed is an `Error` node, and a Python habit is repaired in the
//!   tree where it can be, so that later phases have nothing to add.
//! - Time is linear in the text, and the depth of the tree is within [`limits`], so later phases may recurse over it.

pub mod ast;
mod dump;
mod interactive;
mod lexer;
pub mod limits;
mod literal;
pub mod outline;
mod parser;
mod token;

pub use dump::{dump_tokens, dump_tree};
pub use interactive::is_incomplete;

use lucid_diagnostics::{Diagnostic, FileId};

#[derive(Clone, Debug)]
pub struct Parsed {
    pub module: ast::Module,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// Spans count bytes of `text` as it is given, with its byte-order mark and carriage returns.
pub fn parse(file: FileId, text: &str) -> Parsed {
    let lexed = lexer::lex(file, text);
    let (body, mut diagnostics) = parser::parse_module(file, text, &lexed.tokens);
    diagnostics.extend(lexed.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    Parsed { module: ast::Module { body, comments: lexed.comments }, diagnostics }
}
