//! Finds the extent of strings, and cuts f-strings into tokens as PEP 701 does.
//!
//! The text of an f-string is scanned here. At a field's `{` the main loop takes over, and hands back at the `:` or
//! `}` that no bracket encloses. An f-string that cannot be finished is withdrawn and becomes one `Error` token.

use super::Scanner;
use crate::literal::Quoting;
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

pub(super) fn is_prefix(word: &str) -> bool {
    ["r", "u", "b", "f", "rb", "br", "rf", "fr"].iter().any(|prefix| prefix.eq_ignore_ascii_case(word))
}

#[derive(Default)]
pub(super) struct FStrings {
    /// The f-strings being scanned, outermost first.
    open: Vec<OpenFString>,
    /// The furthest that a withdrawn f-string got. Before it a field may not span lines, so that no text is scanned
    /// more than a few times.
    withdrawn_until: usize,
}

impl FStrings {
    pub(super) fn is_inside(&self) -> bool {
        !self.open.is_empty()
    }
}

#[derive(Clone, Copy)]
struct OpenFString {
    quoting: Quoting,
    opening: Span,
    /// More than one when a field is in the format spec of another.
    open_fields: usize,
    /// Within the innermost field.
    open_brackets: usize,
    /// How much output there was before the f-string.
    token_count: usize,
    comment_count: usize,
    diagnostic_count: usize,
}

impl Scanner<'_> {
    /// Scans from the opening quote; the prefix, if any, began at `start`.
    pub(super) fn scan_string(&mut self, start: usize) {
        let quoting = Quoting::of(&self.text[start..]);
        self.position += quoting.quote_length;
        let opening = self.span_from(start);
        if quoting.is_formatted {
            return self.start_fstring(quoting, opening);
        }
        if self.skip_string_body(quoting) {
            return self.push(if quoting.is_bytes { TokenKind::Bytes } else { TokenKind::Str }, start);
        }
        if self.fstrings.is_inside() {
            return self.abandon_fstring();
        }
        self.lexed.is_cut_short |= quoting.is_triple();
        self.report(msg::unterminated_string(opening, quoting.quotes()));
        self.push(TokenKind::Error, start);
    }

    /// Tells whether the closing quote was found.
    fn skip_string_body(&mut self, quoting: Quoting) -> bool {
        loop {
            self.skip_while(|byte| byte != quoting.quote && !matches!(byte, b'\\' | b'\n' | b'\r'));
            match self.peek(0) {
                None => return false,
                Some(b'\n' | b'\r') if !quoting.is_triple() || self.is_held_to_one_line() => return false,
                Some(b'\\') => self.skip_escape(),
                Some(_) if self.is_at_closing(quoting) => {
                    self.position += quoting.quote_length;
                    return true;
                }
                Some(_) => self.position += 1,
            }
        }
    }

    /// Passes a backslash, and what follows it if that could otherwise end the string.
    fn skip_escape(&mut self) {
        self.position += 1;
        if !self.skip_line_break() && matches!(self.peek(0), Some(b'\\' | b'"' | b'\'')) {
            self.position += 1;
        }
    }

    fn is_at_closing(&self, quoting: Quoting) -> bool {
        (0..quoting.quote_length).all(|ahead| self.peek(ahead) == Some(quoting.quote))
    }

    fn start_fstring(&mut self, quoting: Quoting, opening: Span) {
        self.fstrings.open.push(OpenFString {
            quoting,
            opening,
            open_fields: 0,
            open_brackets: 0,
            token_count: self.lexed.tokens.len(),
            comment_count: self.lexed.comments.len(),
            diagnostic_count: self.lexed.diagnostics.len(),
        });
        self.push(TokenKind::FStringStart, opening.start as usize);
        self.scan_fstring_text();
    }

    /// Scans text and format specs, until a field's expression starts or the f-string ends.
    fn scan_fstring_text(&mut self) {
        while let Some(&OpenFString { quoting, open_fields, .. }) = self.fstrings.open.last() {
            let start = self.position;
            self.skip_fstring_text(quoting, open_fields > 0);
            if self.position > start {
                self.push(TokenKind::FStringText, start);
            }
            match self.peek(0) {
                Some(b'{') => return self.take_field_brace(TokenKind::FieldStart, open_fields + 1),
                Some(b'}') => self.take_field_brace(TokenKind::FieldEnd, open_fields - 1),
                _ if open_fields == 0 && self.is_at_closing(quoting) => {
                    self.fstrings.open.pop();
                    return self.take(TokenKind::FStringEnd, quoting.quote_length);
                }
                _ => return self.abandon_fstring(),
            }
        }
    }

    fn take_field_brace(&mut self, kind: TokenKind, open_fields: usize) {
        self.take(kind, 1);
        if let Some(fstring) = self.fstrings.open.last_mut() {
            fstring.open_fields = open_fields;
        }
    }

    fn skip_fstring_text(&mut self, quoting: Quoting, is_spec: bool) {
        while let Some(byte) = self.peek(0) {
            match byte {
                b'{' | b'}' if !is_spec && self.peek(1) == Some(byte) => self.position += 2,
                b'}' if !is_spec => {
                    self.position += 1;
                    let brace = self.span_from(self.position - 1);
                    self.report(msg::single_closing_brace(brace).fix([(brace, "}}".to_owned())]));
                }
                b'{' | b'}' => return,
                b'\n' | b'\r' if !quoting.is_triple() || self.is_held_to_one_line() => return,
                b'\\' if !quoting.is_raw && self.text[self.position..].starts_with("\\N{") => {
                    self.skip_while(|byte| byte != quoting.quote && !matches!(byte, b'}' | b'\n' | b'\r'));
                    self.position += usize::from(self.peek(0) == Some(b'}'));
                }
                b'\\' => self.skip_escape(),
                _ if self.is_at_closing(quoting) => return,
                _ => self.position += 1,
            }
        }
    }

    /// Follows the brackets of a field's expression. Tells whether `byte` ended the expression, and so was consumed.
    pub(super) fn scan_field_delimiter(&mut self, byte: u8) -> bool {
        let Some(fstring) = self.fstrings.open.last_mut() else { return false };
        match (byte, fstring.open_brackets) {
            (b'(' | b'[' | b'{', _) => fstring.open_brackets += 1,
            (b')' | b']' | b'}', 1..) => fstring.open_brackets -= 1,
            (b')' | b']', 0) => {
                self.abandon_fstring();
                return true;
            }
            (b':' | b'}', 0) => {
                if byte == b':' {
                    self.take(TokenKind::Colon, 1);
                }
                self.scan_fstring_text();
                return true;
            }
            _ => {}
        }
        false
    }

    pub(super) fn break_line_in_field(&mut self) {
        if self.is_held_to_one_line() {
            self.abandon_fstring();
        } else {
            self.position += 1;
        }
    }

    /// Whether a withdrawn f-string has been over this text, and the present one could be withdrawn in the same way.
    fn is_held_to_one_line(&self) -> bool {
        self.position < self.fstrings.withdrawn_until
            && self.fstrings.open.first().is_some_and(|outermost| !outermost.quoting.is_triple())
    }

    /// Replaces the outermost f-string with an error that covers all that it could have held.
    pub(super) fn abandon_fstring(&mut self) {
        let Some(&fstring) = self.fstrings.open.first() else { return };
        self.fstrings.open.clear();
        self.fstrings.withdrawn_until = self.fstrings.withdrawn_until.max(self.position);
        self.lexed.tokens.truncate(fstring.token_count);
        self.lexed.comments.truncate(fstring.comment_count);
        self.lexed.diagnostics.truncate(fstring.diagnostic_count);
        self.report(match fstring.open_fields {
            0 => msg::unterminated_string(fstring.opening, fstring.quoting.quotes()),
            _ => msg::unterminated_field(fstring.opening),
        });
        if fstring.quoting.is_triple() {
            self.lexed.is_cut_short |= self.peek(0).is_none();
            self.position = self.text.len();
        } else {
            self.position = fstring.opening.end as usize;
            self.skip_rest_of_line();
            while self.text[..self.position].ends_with('\\') && self.skip_line_break() {
                self.skip_rest_of_line();
            }
        }
        self.push(TokenKind::Error, fstring.opening.start as usize);
    }
}
