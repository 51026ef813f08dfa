//! The lexer and parser of the Lucid language.
//!
//! Takes the text of one file. Gives a syntax tree, whatever the text, and the errors that show without knowing what
//! any name means. Never knows types, other files or the file system.
//!
//! - One mistake gives one error. What could not be parsed is an `Error` node, and a Python habit is repaired in the
//!   tree where it can be, so that later phases have nothing to add.
//! - Time is linear in the text, and the depth of the tree is within [`limits`], so later phases may recurse over it.

pub mod ast;
mod lexer;
pub mod limits;
mod literal;
mod parser;
mod token;

use lucid_diagnostics::{Diagnostic, FileId, Span, msg};

#[derive(Clone, Debug)]
pub struct Parsed {
    pub module: ast::Module,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// Spans count bytes of `text` as it is given, with its byte-order mark and carriage returns.
pub fn parse(file: FileId, text: &str) -> Parsed {
    if text.len() > limits::FILE_BYTES {
        let too_large = msg::file_too_large(Span { file, start: 0, end: 0 }, limits::FILE_BYTES >> 20);
        return Parsed { module: ast::Module::default(), diagnostics: vec![too_large] };
    }
    let lexed = lexer::lex(file, text);
    let (body, mut diagnostics) = parser::parse_module(file, text, &lexed.tokens);
    diagnostics.extend(lexed.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    Parsed { module: ast::Module { body, comments: lexed.comments }, diagnostics }
}
