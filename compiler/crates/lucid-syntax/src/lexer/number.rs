//! Finds the extent of a number. What is scanned as one is well formed, so [`crate::literal`] only converts it.

use super::Scanner;
use crate::token::TokenKind;
use crate::{limits, literal};
use lucid_diagnostics::{Diagnostic, msg};

impl Scanner<'_> {
    pub(super) fn scan_number(&mut self) {
        let start = self.position;
        let kind = match literal::radix_prefix(&self.text.as_bytes()[start..]) {
            Some(radix) => self.skip_prefixed_integer(radix),
            None => self.skip_decimal(),
        };
        let end = self.position;
        self.skip_word();
        // Python reads `1if c else 2` as it reads `1 if c else 2`.
        let suffix = &self.text[end..self.position];
        if matches!(suffix, "and" | "else" | "for" | "if" | "in" | "is" | "not" | "or") {
            self.position = end;
        }
        let fault = if kind == TokenKind::Error || self.position > end {
            Some(msg::malformed_number(self.span_from(start)))
        } else if kind == TokenKind::Int {
            self.integer_fault(start)
        } else {
            None
        };
        self.push(if fault.is_some() { TokenKind::Error } else { kind }, start);
        self.lexed.diagnostics.extend(fault);
    }

    fn integer_fault(&self, start: usize) -> Option<Diagnostic> {
        let span = self.span_from(start);
        let digits = &self.text[span.range()];
        if digits.len() > limits::INTEGER_DIGITS {
            return Some(msg::integer_too_long(self.span_from(start).before(), limits::INTEGER_DIGITS));
        }
        let significant = digits.strip_prefix('0')?.trim_start_matches(['0', '_']);
        significant.starts_with(|first: char| first.is_ascii_digit()).then(|| msg::leading_zero(span, significant))
    }

    fn skip_prefixed_integer(&mut self, radix: u32) -> TokenKind {
        self.position += 2;
        if self.peek(0) == Some(b'_') {
            self.position += 1;
        }
        if self.skip_digits(radix) { TokenKind::Int } else { TokenKind::Error }
    }

    fn skip_decimal(&mut self) -> TokenKind {
        let mut kind = TokenKind::Int;
        self.skip_digits(10);
        if self.peek(0) == Some(b'.') {
            self.position += 1;
            self.skip_digits(10);
            kind = TokenKind::Float;
        }
        if matches!(self.peek(0), Some(b'e' | b'E')) {
            let marker = if matches!(self.peek(1), Some(b'+' | b'-')) { 2 } else { 1 };
            if self.is_digit_at(marker, 10) {
                self.position += marker;
                self.skip_digits(10);
                kind = TokenKind::Float;
            }
        }
        if matches!(self.peek(0), Some(b'j' | b'J')) {
            self.position += 1;
            kind = TokenKind::Imaginary;
        }
        kind
    }

    /// Passes digits with single underscores between them, and tells whether there were any.
    fn skip_digits(&mut self, radix: u32) -> bool {
        let start = self.position;
        while self.is_digit_at(0, radix) {
            self.position += if self.peek(1) == Some(b'_') && self.is_digit_at(2, radix) { 2 } else { 1 };
        }
        self.position > start
    }

    fn is_digit_at(&self, ahead: usize, radix: u32) -> bool {
        self.peek(ahead).is_some_and(|byte| char::from(byte).is_digit(radix))
    }
}
