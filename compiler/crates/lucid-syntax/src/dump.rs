//! The tokens and the tree of a file as text, each with the errors found so far.

use crate::token::{Token, TokenKind};
use crate::{lexer, outline, parse};
use lucid_diagnostics::{Diagnostic, FileId};

/// Prints a logical line to a line. Keywords and punctuation appear as written, and the rest as `Kind(text)`.
pub fn dump_tokens(file: FileId, text: &str) -> (String, Vec<Diagnostic>) {
    let mut lexed = lexer::lex(file, text);
    lexed.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    (lexed.tokens.iter().map(|&token| describe(token, text)).collect(), lexed.diagnostics)
}

fn describe(token: Token, source: &str) -> String {
    use TokenKind::*;
    let (kind, text) = (token.kind, token.text(source));
    match kind {
        Newline | End => format!("{kind:?}\n"),
        Indent | Dedent => format!("{kind:?} "),
        Error | Name | Int | Float | Imaginary | Str | Bytes | FStringStart | FStringText | FStringEnd => {
            format!("{kind:?}({}) ", text.replace('\r', "\\r").replace('\n', "\\n"))
        }
        _ => format!("{text} "),
    }
}

/// Prints the [`outline`] of each statement.
pub fn dump_tree(file: FileId, text: &str) -> (String, Vec<Diagnostic>) {
    let parsed = parse(file, text);
    (outline::outline(&parsed.module).iter().map(|node| format!("{node}\n")).collect(), parsed.diagnostics)
}
