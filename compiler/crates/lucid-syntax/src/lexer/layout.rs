//! Joins physical lines into logical ones, and turns indentation into `Indent` and `Dedent`.
//!
//! A line break between paired brackets is nothing. After a bracket that is never closed, the logical line runs for as
//! long as the lines are indented under its first. A line whose indentation matches no open block joins the nearest.

use super::brackets;
use crate::token::{Token, TokenKind};
use lucid_diagnostics::{Diagnostic, FileId, Span, msg};
use std::cmp::Ordering;

pub(super) fn arrange(file: FileId, text: &str, scanned: &[Token], diagnostics: &mut Vec<Diagnostic>) -> Vec<Token> {
    let mut layout = Layout {
        file,
        text,
        tokens: Vec::with_capacity(scanned.len() + scanned.len() / 8),
        diagnostics,
        innermost: Block::default(),
        enclosing: Vec::new(),
        paired: Vec::new(),
        line: Line::default(),
    };
    for (index, &token) in scanned.iter().enumerate() {
        match token.kind {
            TokenKind::LineStart => layout.break_line(token, &scanned[index + 1..]),
            _ => layout.add(token),
        }
    }
    layout.end_line();
    while layout.close_block() {}
    layout.mark(TokenKind::End);
    layout.tokens
}

struct Layout<'a> {
    file: FileId,
    text: &'a str,
    tokens: Vec<Token>,
    diagnostics: &'a mut Vec<Diagnostic>,
    innermost: Block,
    enclosing: Vec<Block>,
    /// The indices of the open brackets that will be closed.
    paired: Vec<usize>,
    line: Line,
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// That of the block's latest line.
    indentation: Indentation,
    /// Another that the block has had. It has been reported, so lines may use either without a further error.
    tolerated: Option<Indentation>,
}

/// The logical line being gathered.
#[derive(Default)]
struct Line {
    first_token: usize,
    unclosed: Option<Token>,
    /// An error on the line explains any unpaired bracket: an unterminated string takes the brackets after it.
    has_error: bool,
}

/// The width of leading whitespace, for tab stops of 1, 4 and 8.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Indentation {
    characters: usize,
    /// As most editors show it, and so the best guess at what was meant.
    shown: usize,
    columns: usize,
}

impl Indentation {
    fn of(whitespace: &str) -> Indentation {
        if whitespace.bytes().all(|byte| byte == b' ') {
            let width = whitespace.len();
            return Indentation { characters: width, shown: width, columns: width };
        }
        let width = |stop: usize| {
            whitespace.chars().fold(0, |width, space| if space == '\t' { (width / stop + 1) * stop } else { width + 1 })
        };
        Indentation { characters: width(1), shown: width(4), columns: width(8) }
    }

    /// As in Python, two have no order if it would depend on the width of a tab.
    fn compare(self, other: Indentation) -> Option<Ordering> {
        let ordering = self.columns.cmp(&other.columns);
        (ordering == self.characters.cmp(&other.characters)).then_some(ordering)
    }

    fn compare_leniently(self, other: Indentation) -> Ordering {
        self.compare(other).unwrap_or(self.shown.cmp(&other.shown))
    }
}

impl Layout<'_> {
    fn add(&mut self, mut token: Token) {
        if token.kind.closer().is_some() {
            if token.reach == 0 {
                self.line.unclosed = Some(token);
            } else {
                self.paired.push(self.tokens.len());
            }
        } else if token.kind.is_closer() {
            if std::mem::take(&mut token.reach) == 0 {
                self.report_stray_closer(token);
                token.kind = TokenKind::Error;
            } else if let Some(opener) = self.paired.pop() {
                self.tokens[opener].reach = (self.tokens.len() - opener) as u32;
            }
        }
        self.line.has_error |= token.kind == TokenKind::Error;
        self.tokens.push(token);
    }

    fn report_stray_closer(&mut self, closer: Token) {
        if self.line.has_error {
            return;
        }
        let (span, found) = (closer.span(self.file), closer.text(self.text));
        self.diagnostics.push(match self.line.unclosed {
            Some(opener) => msg::mismatched_bracket(span, found, opener.text(self.text))
                .label(opener.span(self.file), msg::opened_here()),
            None => msg::unopened_bracket(span, found),
        });
    }

    fn break_line(&mut self, whitespace: Token, next_line: &[Token]) {
        if !self.paired.is_empty() {
            return;
        }
        let indentation = Indentation::of(whitespace.text(self.text));
        if self.line.unclosed.is_some() && self.continues_unclosed_bracket(indentation, next_line) {
            return;
        }
        let follows_colon = self.ends_with_colon();
        self.end_line();
        let Some(&first) = next_line.first() else { return };
        if indentation != self.innermost.indentation {
            self.indent(indentation, follows_colon, first);
        }
        self.line.first_token = self.tokens.len();
    }

    fn continues_unclosed_bracket(&self, indentation: Indentation, next_line: &[Token]) -> bool {
        if next_line.first().is_some_and(|first| first.kind.is_closer()) {
            return true;
        }
        indentation.compare_leniently(self.innermost.indentation).is_gt()
            && !self.ends_with_colon()
            && !brackets::starts_statement(next_line)
    }

    fn ends_with_colon(&self) -> bool {
        self.tokens.last().is_some_and(|last| last.kind == TokenKind::Colon)
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        if let Some(opener) = line.unclosed.filter(|_| !line.has_error) {
            self.diagnostics.push(msg::unclosed_bracket(opener.span(self.file), opener.text(self.text)));
        }
        if self.tokens.len() > line.first_token {
            self.mark(TokenKind::Newline);
        }
    }

    /// Opens or closes blocks for a line that starts with `first`.
    fn indent(&mut self, indentation: Indentation, follows_colon: bool, first: Token) {
        let span = first.span(self.file);
        let is_deeper = indentation.compare_leniently(self.innermost.indentation).is_gt();
        if is_deeper && (follows_colon || self.innermost.tolerated != Some(indentation)) {
            if indentation.compare(self.innermost.indentation).is_none() {
                self.diagnostics.push(msg::mixed_indentation(span));
            }
            self.enclosing.push(std::mem::replace(&mut self.innermost, Block { indentation, tolerated: None }));
            return self.mark(TokenKind::Indent);
        }
        while self.belongs_further_out(indentation, first.kind) {
            self.close_block();
        }
        self.join_innermost(indentation, span);
    }

    fn belongs_further_out(&self, indentation: Indentation, first: TokenKind) -> bool {
        let (inner, Some(outer)) = (self.innermost, self.enclosing.last()) else { return false };
        if indentation.compare_leniently(outer.indentation).is_le() {
            return true;
        }
        if indentation.compare_leniently(inner.indentation).is_ge() || inner.tolerated == Some(indentation) {
            return false;
        }
        let distance = |block: &Block| block.indentation.shown.abs_diff(indentation.shown);
        outer.tolerated == Some(indentation) || first.continues_statement() || distance(outer) < distance(&inner)
    }

    fn join_innermost(&mut self, indentation: Indentation, first: Span) {
        let block = self.innermost;
        let ordering = indentation.compare(block.indentation);
        if ordering == Some(Ordering::Equal) {
            return;
        }
        if block.tolerated != Some(indentation) {
            let report = if ordering.is_some() { msg::unmatched_indentation } else { msg::mixed_indentation };
            self.diagnostics.push(report(first));
        }
        self.innermost = Block { indentation, tolerated: Some(block.indentation) };
    }

    fn close_block(&mut self) -> bool {
        let Some(outer) = self.enclosing.pop() else { return false };
        self.innermost = outer;
        self.mark(TokenKind::Dedent);
        true
    }

    /// Adds an empty token right after the last, so that no node's span takes in trailing comments or blank lines.
    fn mark(&mut self, kind: TokenKind) {
        let offset = self.tokens.last().map_or(0, |last| last.end as usize);
        self.tokens.push(Token::new(kind, offset, offset));
    }
}
