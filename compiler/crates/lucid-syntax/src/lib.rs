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
pub mod edit;
mod interactive;
mod lexer;
pub mod limits;
mod literal;
pub mod outline;
mod parser;
pub mod token;

pub use dump::{dump_tokens, dump_tree};
pub use interactive::is_incomplete;

use lucid_diagnostics::{Diagnostic, FileId, Span};

#[derive(Clone, Debug)]
pub struct Parsed {
    pub module: ast::Module,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// Spans count bytes of `text` as it is given, with its byte-order mark and carriage returns.
pub fn parse(file: FileId, text: &str) -> Parsed {
    parse_tokens(file, text, lexer::lex(file, text))
}

/// For tools that care how a text is spelled. Between two tokens there are only spaces, line breaks and comments.
pub fn tokens(text: &str) -> Vec<token::Token> {
    lexer::lex(FileId::default(), text).tokens
}

/// Parses a file of the library, but leaves most bodies of functions to [`parse_body`]. The text must be well formed,
/// and laid out as the library is.
pub fn parse_declarations(file: FileId, text: &str) -> Parsed {
    parse_tokens(file, text, lexer::lex_declarations(file, text))
}

/// Parses a [postponed body](ast::Function::postponed_body). `text` is that of its whole file.
pub fn parse_body(body: Span, text: &str) -> Parsed {
    let mut lexed = lexer::lex_body(body, text);
    lexed.tokens.remove(0);
    parse_tokens(body.file, text, lexed)
}

fn parse_tokens(file: FileId, text: &str, lexed: lexer::Lexed) -> Parsed {
    let (body, mut diagnostics) = parser::parse_module(file, text, &lexed.tokens);
    diagnostics.extend(lexed.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    Parsed { module: ast::Module { body, comments: lexed.comments }, diagnostics }
}
