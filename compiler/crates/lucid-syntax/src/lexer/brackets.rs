//! Pairs brackets, by setting the `reach` of each that has a partner. The layout pass reports the rest.

use crate::token::{Token, TokenKind};

/// Gives a closing bracket its distance too, so that 0 marks every unpaired one. Tells whether more text could still
/// pair them all.
pub(super) fn pair(tokens: &mut [Token]) -> bool {
    let mut open = OpenBrackets::default();
    let mut is_beyond_repair = false;
    for index in 0..tokens.len() {
        let kind = tokens[index].kind;
        if let Some(closer) = kind.closer() {
            open.push(index, closer);
        } else if kind.is_closer() {
            is_beyond_repair |= open.stack.last().is_none_or(|&(_, closer)| closer != kind);
            if let Some(opener) = open.close(kind) {
                tokens[opener].reach = (index - opener) as u32;
                tokens[index].reach = (index - opener) as u32;
            }
        } else if kind == TokenKind::LineStart && !open.stack.is_empty() && starts_statement(&tokens[index + 1..]) {
            is_beyond_repair = true;
            open = OpenBrackets::default();
        }
    }
    !open.stack.is_empty() && !is_beyond_repair
}

/// Whether a line starts in a way that nothing inside brackets can.
pub(super) fn starts_statement(line: &[Token]) -> bool {
    use TokenKind::*;
    let [first, second, ..] = line else { return false };
    match first.kind {
        Def => second.kind == Name,
        Assert | Break | Class | Continue | Del | Elif | Except | Finally | Global | IfBroken | Import | Pass
        | Raise | Return | Try | While | With => !matches!(second.kind, Equal | Comma),
        _ => false,
    }
}

#[derive(Default)]
struct OpenBrackets {
    /// The index of each opening bracket, and the kind that closes it.
    stack: Vec<(usize, TokenKind)>,
    /// How many of the stack wait for each kind, so that a stray closing bracket costs no search.
    waiting: [usize; 5],
}

impl OpenBrackets {
    fn push(&mut self, index: usize, closer: TokenKind) {
        self.stack.push((index, closer));
        *self.waiting_for(closer) += 1;
    }

    /// Takes the innermost bracket that `kind` closes, giving up on those inside it.
    fn close(&mut self, kind: TokenKind) -> Option<usize> {
        while *self.waiting_for(kind) > 0 {
            let (index, closer) = self.stack.pop()?;
            *self.waiting_for(closer) -= 1;
            if closer == kind {
                return Some(index);
            }
        }
        None
    }

    fn waiting_for(&mut self, closer: TokenKind) -> &mut usize {
        &mut self.waiting[match closer {
            TokenKind::RightParen => 0,
            TokenKind::RightBracket => 1,
            TokenKind::RightBrace => 2,
            TokenKind::FieldEnd => 3,
            _ => 4,
        }]
    }
}
