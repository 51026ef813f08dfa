//! Tells a prompt when to ask for another line.

use crate::lexer;
use crate::token::{Token, TokenKind};
use lucid_diagnostics::FileId;

/// Whether the input typed so far should be continued before it is run.
///
/// `text` is the lines entered, with a line break *between* them, so it ends with one only after an empty line. An
/// open bracket or triple-quoted string continues until it is closed. A block, a decorator, or a statement that could
/// take another clause continues until an empty line.
pub fn is_incomplete(text: &str) -> bool {
    let lexed = lexer::lex(FileId::default(), text);
    if lexed.is_cut_short {
        return true;
    }
    let is_last_line_empty = text.rsplit(['\n', '\r']).next().is_none_or(|line| line.trim().is_empty());
    !is_last_line_empty && can_take_another_line(&lexed.tokens)
}

fn can_take_another_line(tokens: &[Token]) -> bool {
    use TokenKind::*;
    let mut lines = tokens.rsplit(|token| token.kind == Newline);
    let is_in_block = lines.next().is_some_and(|closing| closing.iter().any(|token| token.kind == Dedent));
    let mut last_line = lines.next().unwrap_or_default().iter().map(|token| token.kind).filter(|&kind| kind != Dedent);
    let (first, last) = (last_line.next(), last_line.next_back());
    is_in_block || last == Some(Colon) || matches!(first, Some(If | Elif | For | While | Try | Except | TokenKind::AT))
}
