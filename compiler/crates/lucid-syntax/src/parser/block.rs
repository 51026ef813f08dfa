//! Blocks and lines, and the choice among the kinds of statement.
//!
//! A soft keyword is a keyword when the statement could be nothing else, which mostly means that a name follows it.

use super::{Parse, Parser, Reported};
use crate::ast::{Stmt, StmtKind};
use crate::token::TokenKind;
use lucid_diagnostics::msg;

/// Parses one logical line, with any blocks that belong to it, into the items of a block.
pub(super) trait LineRule<'a, T>: FnMut(&mut Parser<'a>, &mut Vec<T>) {}
impl<'a, T, F: FnMut(&mut Parser<'a>, &mut Vec<T>)> LineRule<'a, T> for F {}

/// The items of a block, and whether the block was as it should be.
pub(super) struct Block<T> {
    pub(super) items: Vec<T>,
    pub(super) is_broken: bool,
}

impl<'a> Parser<'a> {
    /// Parses lines to the end of the block or file. Lines that are indented for no reason stay in the block.
    pub(super) fn lines<T>(&mut self, mut line: impl LineRule<'a, T>) -> Vec<T> {
        let mut items = Vec::new();
        let mut stray_indents = 0;
        loop {
            match self.kind() {
                TokenKind::End => return items,
                TokenKind::Dedent if stray_indents == 0 => return items,
                TokenKind::Dedent => {
                    self.bump();
                    stray_indents -= 1;
                }
                TokenKind::Indent => {
                    self.bump();
                    self.report(msg::unexpected_indentation(self.span()));
                    stray_indents += 1;
                }
                TokenKind::Semicolon => {
                    self.report_reserved(self.span(), msg::metadata_lines());
                    self.skip_line_and_block();
                }
                _ => line(self, &mut items),
            }
        }
    }

    /// Parses from a header's colon to the end of its block. `inline` is for a body on the header's own line.
    pub(super) fn block_of<T>(&mut self, mut inline: impl LineRule<'a, T>, mut line: impl LineRule<'a, T>) -> Block<T> {
        let mut block = Block { items: Vec::new(), is_broken: false };
        let has_colon = self.eat(TokenKind::Colon);
        if !has_colon {
            let place = self.previous_span().after();
            self.report_misspelling(msg::missing_colon(place), ":");
        }
        let header_end = self.previous_span();
        if !self.eat(TokenKind::Newline) {
            inline(self, &mut block.items);
        } else if self.at(TokenKind::Indent) {
            let lines = self.nested_block(|parser| {
                parser.bump();
                block.items = parser.lines(line);
                parser.eat(TokenKind::Dedent);
            });
            if lines.is_err() {
                self.skip_block();
                block.is_broken = true;
            }
        } else {
            if has_colon && self.position > self.muted_until {
                self.report(msg::missing_block(header_end));
            }
            block.is_broken = true;
            if self.at_unindented_body() {
                line(self, &mut block.items);
            }
        }
        block
    }

    /// Whether the line here, directly under a header that has no block, looks like a body that was not indented.
    fn at_unindented_body(&self) -> bool {
        let is_simple = !self.kind().is_layout() && self.kind_at(self.line_end() - 1) != TokenKind::Colon;
        if !is_simple || self.at_compound_statement() || self.at_word("case") {
            return false;
        }
        let gap = &self.text[self.previous_span().end as usize..self.span().start as usize];
        gap.matches('\n').count().max(gap.matches('\r').count()) == 1
    }

    pub(super) fn block(&mut self) -> Vec<Stmt> {
        let Block { mut items, is_broken } = self.block_of(Self::simple_statements, Self::statement);
        if is_broken {
            items.push(Stmt { kind: StmtKind::Error(Vec::new()), span: self.previous_span().after() });
        }
        items
    }

    pub(super) fn statement(&mut self, body: &mut Vec<Stmt>) {
        if self.at_extern() {
            return self.extern_block(body);
        }
        if !self.at_compound_statement() {
            return self.simple_statements(body);
        }
        let (start, first) = (self.position, self.span());
        match self.compound_statement() {
            Ok(kind) => body.push(Stmt { kind, span: self.since(first) }),
            Err(Reported) => {
                self.skip_failed_statement(start);
                body.push(self.broken_statement(start));
            }
        }
    }

    /// Passes what is left of the compound statement that began at `start`: nothing, if it failed between lines.
    pub(super) fn skip_failed_statement(&mut self, start: usize) {
        if self.position == start || !self.previous_kind().is_layout() {
            self.skip_line_and_block();
        }
    }

    fn at_compound_statement(&self) -> bool {
        use TokenKind::*;
        match self.kind() {
            Name => self.at_definition() || self.at_match() || self.at_implement() || self.at_extern(),
            // A keyword that is assigned to is a misnamed variable.
            _ if self.peek(1) == Equal => false,
            If | While | For | Try | With | Async => true,
            kind => kind.continues_statement() || self.at_definition(),
        }
    }

    fn compound_statement(&mut self) -> Parse<StmtKind> {
        match self.kind() {
            TokenKind::If => Ok(self.if_statement()),
            TokenKind::While => Ok(self.while_statement()),
            TokenKind::For => Ok(self.for_statement()),
            TokenKind::Try => Ok(self.try_statement()),
            TokenKind::With => Ok(self.with_statement()),
            TokenKind::Async if matches!(self.peek(1), TokenKind::For | TokenKind::With) => {
                self.skip_async();
                self.compound_statement()
            }
            kind if kind.continues_statement() => Err(self.stray_clause()),
            _ if self.at_word("match") => self.match_statement(),
            _ if self.at_implement() => self.implement(),
            _ => self.definition(),
        }
    }

    fn stray_clause(&mut self) -> Reported {
        let (span, keyword) = (self.span(), self.token_text());
        self.report(match self.kind() {
            TokenKind::IfBroken => msg::stray_if_broken(span),
            TokenKind::Except | TokenKind::Finally => msg::stray_clause(span, keyword, "try"),
            _ => msg::stray_clause(span, keyword, "if"),
        });
        // The clauses after it are astray for the same reason.
        while self.kind().continues_statement() {
            self.skip_header();
            self.block();
        }
        Reported
    }

    /// Reports and passes an `async` or `await`.
    pub(super) fn skip_async(&mut self) {
        let keyword = self.token_text();
        let span = self.bump();
        if !self.is_in_rejected_function {
            self.report_reserved(span, msg::token(keyword));
        }
    }

    /// Parses a line of statements with `;` between them.
    pub(super) fn simple_statements(&mut self, body: &mut Vec<Stmt>) {
        self.semicolon_separated(|parser| {
            let (start, first) = (parser.position, parser.span());
            let result = parser.simple_statement().and_then(|kind| parser.end_statement().map(|()| kind));
            body.push(match result {
                Ok(kind) => Stmt { kind, span: parser.since(first) },
                Err(Reported) => {
                    parser.skip_statement();
                    parser.broken_statement(start)
                }
            });
        });
    }

    /// Runs `statement` for each part of a line, and passes the line's end.
    pub(super) fn semicolon_separated(&mut self, mut statement: impl FnMut(&mut Self)) {
        loop {
            statement(self);
            let has_passed_block = self.previous_kind() == TokenKind::Dedent;
            if has_passed_block || !self.eat(TokenKind::Semicolon) || self.at(TokenKind::Newline) {
                self.eat(TokenKind::Newline);
                return;
            }
        }
    }

    pub(super) fn end_statement(&mut self) -> Parse<()> {
        let has_ended = self.kind().ends_statement() || self.previous_kind() == TokenKind::Dedent;
        if has_ended { Ok(()) } else { Err(self.expected(msg::end_of_line())) }
    }

    /// Passes the rest of a statement that failed. If a block follows, the statement was meant as its header.
    pub(super) fn skip_statement(&mut self) {
        self.position = self.find(|kind| kind == TokenKind::Semicolon);
        if !self.kind().ends_statement() {
            self.position = self.line_end();
        }
        if self.at(TokenKind::Newline) && self.peek(1) == TokenKind::Indent {
            self.skip_line_and_block();
        }
    }
}
