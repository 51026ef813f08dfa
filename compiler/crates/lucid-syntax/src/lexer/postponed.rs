//! Passing over the bodies of functions, which is how a program starts without reading the whole library.
//!
//! A body is found by its indentation alone, so this is only for text that is known to be well formed, with `\n` for
//! line ends, spaces for indentation, and no string or bracket that continues to the left of its block.

use super::Scanner;
use crate::token::TokenKind;

/// Whether the scanner reads the bodies of functions.
#[derive(Clone, Copy)]
pub(super) enum Bodies {
    Read,
    /// `header` is the indentation of the function's header that the last line belonged to, if it did.
    Postponed {
        header: Option<usize>,
    },
}

const HEADER_WORDS: [&str; 8] =
    ["def ", "final def ", "dispatch ", "factory ", "getter ", "setter ", "classmethod ", "override "];

/// What a body must not hold if it is to be postponed, since it bears on the declarations.
const DECLARING_WORDS: [&str; 2] = ["yield", "import "];

impl Scanner<'_> {
    /// Called after the indentation of a line of code. If a body starts here, makes it one token and says so.
    pub(super) fn postpone_body(&mut self, line_start: usize) -> bool {
        let Bodies::Postponed { header } = self.bodies else { return false };
        let (indentation, line) = (self.position - line_start, &self.text[self.position..]);
        let follows_colon = self.lexed.tokens.last().is_some_and(|last| last.kind == TokenKind::Colon);
        match header {
            Some(header) if indentation > header && follows_colon => {
                self.bodies = Bodies::Postponed { header: None };
                let body = block_under(&self.text[line_start..], header);
                if DECLARING_WORDS.iter().any(|word| body.contains(word)) {
                    return false;
                }
                self.position = line_start + body.len();
                self.push(TokenKind::PostponedBody, line_start);
                return true;
            }
            // The header goes on.
            Some(header) if indentation > header || line.starts_with(')') => {}
            _ => {
                let is_header = HEADER_WORDS.iter().any(|word| line.starts_with(word));
                self.bodies = Bodies::Postponed { header: is_header.then_some(indentation) };
            }
        }
        false
    }
}

/// The first lines of the text that are indented further than a header, without the last one's ending.
fn block_under(text: &str, header: usize) -> &str {
    let is_inside = |line: &&str| line.bytes().take(header + 1).all(|byte| byte == b' ' || byte == b'\n');
    text[..text.split_inclusive('\n').take_while(is_inside).map(str::len).sum()].trim_end()
}
