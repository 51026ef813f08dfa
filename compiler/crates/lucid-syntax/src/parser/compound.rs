//! `if`, the loops, `try`, `with` and `match`. Each keeps its blocks whatever is wrong with its headers.

use super::{Parse, Parser, Reported};
use crate::ast::{
    Case, Expr, ExprKind, Handler, Pattern, PatternKind, Stmt, StmtKind, Target, TypeExpr, TypeKind, WithItem,
};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

impl Parser<'_> {
    pub(super) fn if_statement(&mut self) -> StmtKind {
        let mut arms = Vec::new();
        loop {
            self.bump();
            arms.push(self.conditional_block());
            if self.at(TokenKind::Else) && self.peek(1) == TokenKind::If {
                let words = self.bump().to(self.span());
                self.report_misspelling(msg::foreign_spelling(words, "else if", "elif"), "elif");
            } else if !self.at(TokenKind::Elif) {
                return StmtKind::If { arms, otherwise: self.clause(TokenKind::Else) };
            }
        }
    }

    pub(super) fn while_statement(&mut self) -> StmtKind {
        self.bump();
        let (condition, body) = self.conditional_block();
        StmtKind::While { condition, body, if_broken: self.loop_clause() }
    }

    pub(super) fn for_statement(&mut self) -> StmtKind {
        let keyword = self.span();
        let (header, body) = self.header_and_block(|parser| {
            parser.bump();
            let target = parser.targets()?;
            parser.expect(TokenKind::In, "in")?;
            Ok((target, parser.expression_or_tuple()?))
        });
        let (target, iterable) = header.unwrap_or_else(|_| (Target::Place(error(keyword)), error(keyword)));
        StmtKind::For { target, iterable, body, if_broken: self.loop_clause() }
    }

    /// Parses a header and its block. If the header fails, the block starts by binding the header's names.
    fn header_and_block<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> (Parse<T>, Vec<Stmt>) {
        let start = self.position;
        let header = self.header(rule);
        let bindings = header.is_err().then(|| self.broken_statement(start));
        let mut body = self.block();
        body.splice(0..0, bindings);
        (header, body)
    }

    fn conditional_block(&mut self) -> (Expr, Vec<Stmt>) {
        let keyword = self.previous_span();
        let (condition, body) = self.header_and_block(Self::condition);
        (condition.unwrap_or_else(|_| error(keyword)), body)
    }

    fn condition(&mut self) -> Parse<Expr> {
        let condition = self.named_expression()?;
        let equal_sign = match &condition.kind {
            _ if self.at(TokenKind::Equal) => self.span(),
            // `if (x = 1):` would otherwise be a record.
            ExprKind::Record(fields) if fields.len() == 1 => {
                let after_name = self.tokens.partition_point(|token| token.start < fields[0].0.span.end);
                self.token_at(after_name).span(self.file)
            }
            _ => return Ok(condition),
        };
        self.report_misspelling(msg::assignment_as_condition(equal_sign), "==");
        Err(Reported)
    }

    /// The block after `keyword`, if that is here.
    fn clause(&mut self, keyword: TokenKind) -> Option<Vec<Stmt>> {
        self.eat(keyword).then(|| self.header_and_block(|_| Ok(())).1)
    }

    fn loop_clause(&mut self) -> Option<Vec<Stmt>> {
        if !self.at(TokenKind::Else) {
            return self.clause(TokenKind::IfBroken);
        }
        let start = self.position;
        self.report(msg::loop_else(self.span()));
        self.clause(TokenKind::Else);
        Some(vec![self.broken_statement(start)])
    }

    pub(super) fn try_statement(&mut self) -> StmtKind {
        let keyword = self.span();
        let body = self.clause(TokenKind::Try).unwrap_or_default();
        let mut handlers: Vec<Handler> = Vec::new();
        while self.at(TokenKind::Except) {
            if let Some(bare) = handlers.last().filter(|handler| handler.class.is_none()) {
                self.report(msg::bare_except_not_last(bare.header));
            }
            handlers.push(self.handler());
        }
        if handlers.is_empty() && !self.at(TokenKind::Finally) {
            self.report(msg::try_without_handler(keyword));
        }
        let otherwise = self.clause(TokenKind::Else);
        StmtKind::Try { body, handlers, otherwise, finally: self.clause(TokenKind::Finally) }
    }

    fn handler(&mut self) -> Handler {
        let keyword = self.bump();
        if self.eat(TokenKind::STAR) {
            self.report(msg::except_star(self.since(keyword)));
        }
        let (caught, body) = self.header_and_block(|parser| {
            let is_bare = parser.at(TokenKind::Colon) || parser.at(TokenKind::Newline);
            let class = if is_bare { None } else { Some(parser.caught_classes()?) };
            let name = parser.after(TokenKind::As, Self::name)?;
            let colon = if parser.at(TokenKind::Colon) { parser.span() } else { parser.previous_span() };
            Ok((class, name, keyword.to(colon)))
        });
        let (class, name, header) = caught.unwrap_or((Some(super::types::error(keyword)), None, keyword));
        Handler { header, class, name, body }
    }

    fn caught_classes(&mut self) -> Parse<TypeExpr> {
        let start = self.span();
        let mut classes = if self.at(TokenKind::LeftParen) && self.bracket_holds(|kind| kind == TokenKind::Comma) {
            self.list(Self::type_expression).intact()?
        } else {
            self.separated(TokenKind::Comma, Self::type_expression)?
        };
        let span = self.since(start);
        if classes.len() > 1 {
            let union = classes.iter().map(|class| self.source(class.span)).collect::<Vec<_>>().join(" | ");
            self.report_misspelling(msg::except_tuple(span, &union), &union);
            return Ok(TypeExpr { kind: TypeKind::Union(classes), span });
        }
        classes.pop().ok_or(Reported)
    }

    /// Whether the bracket that opens here directly holds a token that `is_wanted`.
    fn bracket_holds(&mut self, is_wanted: impl Fn(TokenKind) -> bool) -> bool {
        self.position += 1;
        let found = self.find(&is_wanted);
        self.position -= 1;
        is_wanted(self.kind_at(found))
    }

    pub(super) fn with_statement(&mut self) -> StmtKind {
        let keyword = self.bump();
        let (items, body) = self.header_and_block(|parser| {
            let is_parenthesised = parser.at(TokenKind::LeftParen)
                && matches!(parser.kind_past_bracket(), TokenKind::Colon | TokenKind::Newline)
                && parser.bracket_holds(|kind| matches!(kind, TokenKind::As | TokenKind::Comma));
            if is_parenthesised {
                parser.list(Self::with_item).intact()
            } else {
                parser.separated(TokenKind::Comma, Self::with_item)
            }
        });
        let items = items.unwrap_or_else(|_| vec![WithItem { manager: error(keyword), target: None }]);
        StmtKind::With { items, body }
    }

    fn with_item(&mut self) -> Parse<WithItem> {
        Ok(WithItem { manager: self.expression()?, target: self.after(TokenKind::As, Self::target)? })
    }

    /// `match (x):` and `match -x:` start as expressions do, so the end of the line decides.
    pub(super) fn at_match(&self) -> bool {
        if !self.at_word("match") {
            return false;
        }
        let end = self.line_end();
        self.peek(1) == TokenKind::Name
            || (self.kind_at(end - 1) == TokenKind::Colon && self.peek(1) != TokenKind::Colon)
            || (self.kind_at(end + 1) == TokenKind::Indent && self.token_at(end + 2).text(self.text) == "case")
    }

    pub(super) fn match_statement(&mut self) -> Parse<StmtKind> {
        let keyword = self.bump();
        let header = self.header(|parser| {
            let subject = if parser.peek(1) == TokenKind::ColonEqual {
                parser.named_expression()?
            } else {
                parser.expression_or_tuple()?
            };
            Ok((subject, parser.after(TokenKind::As, Self::name)?))
        });
        let is_header_broken = header.is_err();
        let (subject, name) = header.unwrap_or_else(|_| (error(keyword), None));
        // The patterns for a tuple are tuples, and the subject's error has said so.
        let is_subject_broken = subject.kind == ExprKind::Error;
        let case = |parser: &mut Self, cases: &mut Vec<Case>| {
            if is_subject_broken {
                parser.mute_line();
            }
            cases.push(parser.case());
        };
        let inline = |parser: &mut Self, _: &mut Vec<Case>| {
            parser.expected(msg::end_of_line());
            parser.skip_line_and_block();
        };
        let cases = self.block_of(inline, case).items;
        if is_header_broken || cases.is_empty() {
            return Err(Reported);
        }
        Ok(StmtKind::Match { subject, name, cases })
    }

    fn case(&mut self) -> Case {
        let (start, first) = (self.position, self.span());
        let broken_pattern = Pattern { kind: PatternKind::Error, span: first };
        if !self.eat_word("case") {
            self.expected(msg::token("case"));
            self.skip_line_and_block();
            return Case { pattern: broken_pattern, guard: None, body: vec![self.broken_statement(start)] };
        }
        match self.header(|parser| Ok((parser.whole_pattern()?, parser.after(TokenKind::If, Self::condition)?))) {
            Ok((pattern, guard)) => Case { pattern, guard, body: self.block() },
            Err(Reported) => {
                let mut body = vec![self.broken_bindings(start + 1)];
                body.extend(self.block());
                Case { pattern: broken_pattern, guard: None, body }
            }
        }
    }
}

fn error(span: Span) -> Expr {
    Expr { kind: ExprKind::Error, span }
}
