//! Tokens to tree, by recursive descent. This file has the parser's state and its cursor; the others add one part of
//! the grammar each.
//!
//! A rule that cannot go on reports why and returns [`Reported`], which unwinds to the nearest element of a bracketed
//! list, header of a block, or statement; see [`recovery`]. A rule that recognises a mistake reports it and carries on
//! with the repaired construct.
//!
//! Choices are made by looking ahead, which is cheap since brackets are already paired. The parser goes back in only
//! two places: a subscript that may hold types, and what follows `is`.

mod assignment;
mod atom;
mod block;
mod class;
mod compound;
mod decorator;
mod depth;
mod expr;
mod foreign;
mod function;
mod import;
mod modifier;
mod parameter;
mod pattern;
mod postfix;
mod recovery;
mod simple;
mod string;
mod tuple;
mod types;

use crate::ast::{Ident, Name, Stmt};
use crate::token::{Token, TokenKind};
use depth::Depth;
use lucid_diagnostics::{Diagnostic, FileId, Message, Span, msg};
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

/// The statements up to the end of the block that the tokens start in.
pub(crate) fn parse_module(file: FileId, text: &str, tokens: &[Token]) -> (Vec<Stmt>, Vec<Diagnostic>) {
    let mut parser = Parser {
        file,
        text,
        tokens,
        line_ends: (0..tokens.len()).filter(|&position| tokens[position].kind.is_layout()).collect(),
        position: 0,
        diagnostics: Vec::new(),
        muted_until: 0,
        depth: Depth::default(),
        subscripts: postfix::Subscripts::default(),
        is_in_rejected_function: false,
        is_in_enumeration: false,
        is_skip_a_name: false,
    };
    let body = parser.lines(Parser::statement);
    (body, parser.diagnostics)
}

/// Proof that the failure of a rule has been explained to the user.
struct Reported;

type Parse<T> = Result<T, Reported>;

struct Parser<'a> {
    file: FileId,
    text: &'a str,
    tokens: &'a [Token],
    /// The positions of the layout tokens, in order.
    line_ends: Vec<usize>,
    position: usize,
    diagnostics: Vec<Diagnostic>,
    /// Before this position an earlier error explains whatever else is wrong, so nothing is reported.
    muted_until: usize,
    depth: Depth,
    subscripts: postfix::Subscripts,
    /// Inside `def __init__` or `async def`, whose error also covers the habits that come with it.
    is_in_rejected_function: bool,
    /// The latest class is one of Python's enumerations, whose members are no class variables.
    is_in_enumeration: bool,
    /// Something has been named `skip`, so a later `skip` may be a use of that name.
    is_skip_a_name: bool,
}

impl<'a> Parser<'a> {
    fn token_at(&self, position: usize) -> Token {
        self.tokens[position.min(self.tokens.len() - 1)]
    }

    fn kind_at(&self, position: usize) -> TokenKind {
        self.token_at(position).kind
    }

    fn kind(&self) -> TokenKind {
        self.tokens[self.position].kind
    }

    fn peek(&self, ahead: usize) -> TokenKind {
        self.kind_at(self.position + ahead)
    }

    fn previous_kind(&self) -> TokenKind {
        self.position.checked_sub(1).map_or(TokenKind::Newline, |previous| self.kind_at(previous))
    }

    /// The position after the token at `position`, or after the whole bracket that it opens.
    fn past(&self, position: usize) -> usize {
        position + self.token_at(position).reach as usize + 1
    }

    /// What follows the bracket that opens here.
    fn kind_past_bracket(&self) -> TokenKind {
        self.kind_at(self.past(self.position))
    }

    /// The first position from here, outside any further brackets, that `is_wanted` or that ends the line or the
    /// enclosing bracket.
    fn find(&self, is_wanted: impl Fn(TokenKind) -> bool) -> usize {
        let mut position = self.position;
        loop {
            let kind = self.kind_at(position);
            if is_wanted(kind) || kind.is_layout() || kind.is_closer() {
                return position;
            }
            position = self.past(position);
        }
    }

    fn at(&self, kind: TokenKind) -> bool {
        self.kind() == kind
    }

    fn at_word(&self, word: &str) -> bool {
        self.at(TokenKind::Name) && self.token_text() == word
    }

    fn token_text(&self) -> &'a str {
        self.tokens[self.position].text(self.text)
    }

    fn source(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    fn span(&self) -> Span {
        self.tokens[self.position].span(self.file)
    }

    fn previous_span(&self) -> Span {
        self.token_at(self.position.saturating_sub(1)).span(self.file)
    }

    /// From `start` to the end of the last token consumed.
    fn since(&self, start: Span) -> Span {
        let end = self.previous_span().end;
        Span { start: start.start.min(end), end, ..start }
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let is_here = self.at(kind);
        if is_here {
            self.bump();
        }
        is_here
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word) && self.eat(TokenKind::Name)
    }

    fn expect(&mut self, kind: TokenKind, spelling: &str) -> Parse<Span> {
        if self.at(kind) { Ok(self.bump()) } else { Err(self.expected(msg::token(spelling))) }
    }

    /// Parses with `rule` what `introducer` introduces, if that is here.
    fn after<T>(&mut self, introducer: TokenKind, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        if self.eat(introducer) { rule(self).map(Some) } else { Ok(None) }
    }

    /// One or more of `rule`, with `separator` between them.
    fn separated<T>(&mut self, separator: TokenKind, mut rule: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = vec![rule(self)?];
        while self.eat(separator) {
            items.push(rule(self)?);
        }
        Ok(items)
    }

    fn name(&mut self) -> Parse<Ident> {
        if !self.at(TokenKind::Name) {
            if !self.at_keyword_used_as_name() {
                return Err(self.expected(msg::a_name()));
            }
            self.is_skip_a_name |= self.at(TokenKind::Skip);
            self.report(msg::keyword_as_name(self.span(), self.token_text()));
        }
        let ident = self.ident_at(self.position);
        self.bump();
        Ok(ident)
    }

    fn at_keyword(&self) -> bool {
        TokenKind::keyword(self.token_text()) == Some(self.kind())
    }

    /// Tells `def f(class: int)` from `for in items`, where the name is missing.
    fn at_keyword_used_as_name(&self) -> bool {
        self.at_keyword() && self.peek(1) != TokenKind::Name
    }

    /// Whether a name, or a keyword in place of one, is here with `follower` after it.
    fn at_name_before(&self, follower: TokenKind) -> bool {
        self.peek(1) == follower && (self.at(TokenKind::Name) || self.at_keyword())
    }

    fn ident_at(&self, position: usize) -> Ident {
        let token = self.token_at(position);
        let text = token.text(self.text);
        let name = if text.is_ascii() { Name::new(text) } else { text.nfkc().collect() };
        Ident { name, span: token.span(self.file) }
    }

    fn dotted_name(&mut self) -> Parse<Vec<Ident>> {
        self.separated(TokenKind::Dot, Self::name)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.position >= self.muted_until {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports a mistake that is put right by writing `replacement` in place of the reported span.
    fn report_misspelling(&mut self, diagnostic: Diagnostic, replacement: &str) {
        let span = diagnostic.span;
        self.report(diagnostic.fix([(span, replacement.to_owned())]));
    }

    fn fail(&mut self, diagnostic: Diagnostic) -> Reported {
        self.report(diagnostic);
        Reported
    }

    #[cold]
    fn expected(&mut self, wanted: Message) -> Reported {
        let found = match self.kind() {
            TokenKind::Error => return Reported,
            kind if kind.is_layout() => msg::end_of_line(),
            kind if kind.is_string() => msg::a_string(),
            _ => msg::token(self.token_text()),
        };
        self.fail(msg::unexpected_token(self.span(), wanted, found))
    }

    fn report_reserved(&mut self, span: Span, feature: Message) {
        self.report(msg::reserved_syntax(span, feature));
    }

    /// Reports each name that repeats an earlier one, and tells whether all were distinct. `_` may repeat.
    fn check_distinct<'n>(
        &mut self,
        names: impl Iterator<Item = &'n Ident>,
        duplicate: fn(Span, &str) -> Diagnostic,
    ) -> bool {
        let mut seen = FxHashSet::default();
        let mut are_distinct = true;
        for Ident { name, span } in names {
            if !seen.insert(name) && name != "_" {
                self.report(duplicate(*span, name));
                are_distinct = false;
            }
        }
        are_distinct
    }
}
