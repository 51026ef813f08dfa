//! The places where parsing resumes after an error: a list's next element, a header's block, and the next statement.

use super::{Parse, Parser, Reported};
use crate::ast::{Ident, Stmt, StmtKind};
use crate::token::TokenKind;
use lucid_diagnostics::{Message, Span, msg};
use std::ops::Range;

/// The contents of a pair of brackets.
pub(super) struct List<T> {
    pub(super) items: Vec<T>,
    /// Some element was lost to an error.
    pub(super) is_broken: bool,
    pub(super) has_comma: bool,
}

impl<T> List<T> {
    pub(super) fn intact(self) -> Parse<Vec<T>> {
        if self.is_broken { Err(Reported) } else { Ok(self.items) }
    }

    /// Takes the element of `(a)`, where the parentheses only group.
    pub(super) fn take_grouped(&mut self) -> Option<T> {
        if self.is_broken || self.has_comma { None } else { self.items.pop() }
    }
}

/// A point that the parser can go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub(super) position: usize,
    muted_until: usize,
    diagnostic_count: usize,
}

impl Parser<'_> {
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { position: self.position, muted_until: self.muted_until, diagnostic_count: self.diagnostics.len() }
    }

    pub(super) fn first_error_since(&self, checkpoint: Checkpoint) -> Option<Span> {
        self.diagnostics.get(checkpoint.diagnostic_count).map(|diagnostic| diagnostic.span)
    }

    pub(super) fn forget_errors_since(&mut self, checkpoint: Checkpoint) {
        self.diagnostics.truncate(checkpoint.diagnostic_count);
        self.muted_until = checkpoint.muted_until;
    }

    pub(super) fn rewind(&mut self, checkpoint: Checkpoint) {
        self.forget_errors_since(checkpoint);
        self.position = checkpoint.position;
    }

    /// Parses the bracket that opens here as comma-separated elements.
    pub(super) fn list<T>(&mut self, mut element: impl FnMut(&mut Self) -> Parse<T>) -> List<T> {
        let opener = self.tokens[self.position];
        if opener.reach == 0 {
            self.mute_line();
        }
        let closer = self.position + opener.reach as usize;
        let mut list = List { items: Vec::new(), is_broken: opener.reach == 0, has_comma: false };
        self.bump();
        while self.position != closer {
            let is_whole = element(self).map(|item| list.items.push(item)).is_ok();
            if is_whole && self.position == closer {
                break;
            }
            if !is_whole || !self.at(TokenKind::Comma) {
                if is_whole {
                    self.expected(msg::comma_or_token(self.token_at(closer).text(self.text)));
                }
                list.is_broken = true;
                // A comprehension's commas separate nothing, and an unclosed bracket may have run into a header's colon.
                self.position = self.find(|kind| {
                    matches!(kind, TokenKind::Comma | TokenKind::For) || (opener.reach == 0 && kind == TokenKind::Colon)
                });
            }
            if !self.eat(TokenKind::Comma) {
                break;
            }
            list.has_comma = true;
        }
        if opener.reach > 0 {
            self.position = closer + 1;
        }
        list
    }

    /// A list that needs at least one element, which `wanted` describes, and all of them intact.
    pub(super) fn nonempty_list<T>(
        &mut self,
        element: impl FnMut(&mut Self) -> Parse<T>,
        wanted: fn() -> Message,
    ) -> Parse<Vec<T>> {
        if self.tokens[self.position].reach != 1 {
            return self.list(element).intact();
        }
        self.bump();
        let reported = self.expected(wanted());
        self.bump();
        Err(reported)
    }

    /// Reports nothing more on this logical line.
    pub(super) fn mute_line(&mut self) {
        self.muted_until = self.line_end() + 1;
    }

    /// The position of the `Newline` that ends this logical line.
    pub(super) fn line_end(&self) -> usize {
        self.line_ends[self.line_ends.partition_point(|&end| end < self.position)]
    }

    /// Parses the part of a compound statement between its keyword and its colon. On an error, moves to the colon.
    pub(super) fn header<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let result = rule(self).and_then(|value| {
            // A colon that is simply missing is the block's to report.
            let is_finished = self.at(TokenKind::Colon) || self.at(TokenKind::Newline);
            if is_finished { Ok(value) } else { Err(self.expected(msg::token(":"))) }
        });
        if result.is_err() {
            self.skip_header();
        }
        result
    }

    pub(super) fn skip_header(&mut self) {
        self.mute_line();
        let end = self.line_end();
        let ends_with_colon = end > self.position && self.kind_at(end - 1) == TokenKind::Colon;
        let colon = if ends_with_colon { end - 1 } else { self.find(|kind| kind == TokenKind::Colon) };
        self.position = if self.kind_at(colon) == TokenKind::Colon { colon } else { end };
    }

    /// Passes the rest of a line that failed, and the block under it. What that block may hold depends on the line.
    pub(super) fn skip_line_and_block(&mut self) {
        self.position = self.line_end();
        self.eat(TokenKind::Newline);
        self.skip_block();
    }

    /// Passes the indented block that starts here, if one does.
    pub(super) fn skip_block(&mut self) {
        let mut open_blocks = usize::from(self.eat(TokenKind::Indent));
        while open_blocks > 0 && !self.at(TokenKind::End) {
            open_blocks += usize::from(self.at(TokenKind::Indent));
            open_blocks -= usize::from(self.at(TokenKind::Dedent));
            self.bump();
        }
    }

    /// Stands for the tokens from `start` to here, and holds the names that they seem to bind.
    pub(super) fn broken_statement(&self, start: usize) -> Stmt {
        let span = self.since(self.token_at(start).span(self.file));
        Stmt { kind: StmtKind::Error(self.bound_names(start..self.position)), span }
    }

    fn bound_names(&self, range: Range<usize>) -> Vec<Ident> {
        use TokenKind::*;
        let mut names = Vec::new();
        // The names that are targets if an `=` comes, and whether all names count, as between `for` and `in`.
        let (mut candidates, mut is_binding) = (Vec::new(), false);
        let (mut open_brackets, mut is_annotation) = (0_usize, false);
        for position in range {
            let (before, after) = (self.kind_at(position.saturating_sub(1)), self.kind_at(position + 1));
            match self.kind_at(position) {
                Name if matches!(before, Def | Class | As) || after == ColonEqual => names.push(position),
                Name if is_binding && before == Name => is_binding = false,
                Name if is_binding && before != Dot => names.push(position),
                Name if before == Dot || matches!(after, Dot | LeftParen | LeftBracket) || is_annotation => {}
                Name => candidates.push(position),
                For if open_brackets == 0 => is_binding = true,
                Import | Global => is_binding = true,
                In => is_binding = false,
                Equal if open_brackets == 0 => names.append(&mut candidates),
                Colon if open_brackets == 0 => is_annotation = true,
                kind if kind.closer().is_some() => open_brackets += 1,
                kind if kind.is_closer() => open_brackets = open_brackets.saturating_sub(1),
                kind if kind.ends_statement() => {
                    candidates.clear();
                    (open_brackets, is_binding, is_annotation) = (0, false, false);
                }
                _ => {}
            }
        }
        names.into_iter().map(|position| self.ident_at(position)).collect()
    }

    /// Like [`Self::broken_statement`], for a pattern, where a name that stands alone is bound unless it looks like a class.
    pub(super) fn broken_bindings(&self, start: usize) -> Stmt {
        use TokenKind::*;
        let is_bound = |&position: &usize| {
            self.kind_at(position) == Name
                && self.kind_at(position.saturating_sub(1)) != Dot
                && !matches!(self.kind_at(position + 1), Dot | LeftParen | LeftBracket)
                && !self.token_at(position).text(self.text).starts_with(char::is_uppercase)
        };
        let pattern = (start..self.position).take_while(|&position| self.kind_at(position) != If);
        let names = pattern.filter(is_bound).map(|position| self.ident_at(position)).collect();
        Stmt { kind: StmtKind::Error(names), span: self.since(self.token_at(start).span(self.file)) }
    }
}
