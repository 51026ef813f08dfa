//! The statements that fit on a line, apart from assignments and imports.

use super::{Parse, Parser, Reported};
use crate::ast::{Alias, Expr, ExprKind, Ident, Index, StmtKind};
use crate::token::TokenKind;
use lucid_diagnostics::{Diagnostic, Span, msg};

impl Parser<'_> {
    pub(super) fn simple_statement(&mut self) -> Parse<StmtKind> {
        match self.kind() {
            TokenKind::Name => self.statement_after_word(),
            _ if self.peek(1) == TokenKind::Equal => self.assignment_or_expression(),
            TokenKind::Pass => Ok(self.lone_keyword(StmtKind::Pass)),
            TokenKind::Ellipsis => Ok(self.lone_keyword(StmtKind::Pass)),
            TokenKind::Break => Ok(self.lone_keyword(StmtKind::Break)),
            TokenKind::Continue => Ok(self.lone_keyword(StmtKind::Continue)),
            TokenKind::Return => Ok(StmtKind::Return(self.value_after_keyword())),
            TokenKind::Yield if self.peek(1) == TokenKind::From => {
                let keyword = self.bump();
                let iterable = self.value_after_keyword().ok_or_else(|| self.expected(msg::an_expression()));
                Ok(StmtKind::YieldFrom(iterable.unwrap_or(Expr { kind: ExprKind::Error, span: keyword })))
            }
            TokenKind::Yield => Ok(StmtKind::Yield(self.value_after_keyword())),
            TokenKind::Raise => self.raise(),
            TokenKind::Assert => self.assert(),
            TokenKind::Del => self.delete(),
            TokenKind::Import => self.import(),
            TokenKind::From => self.import_from(),
            TokenKind::Global => Err(self.fail(msg::global_statement(self.span(), self.token_text()))),
            _ => self.assignment_or_expression(),
        }
    }

    fn statement_after_word(&mut self) -> Parse<StmtKind> {
        use TokenKind::*;
        match (self.peek(1), self.token_text()) {
            (Name, "type") => self.alias(),
            (Name | Skip | IfBroken, "final") => self.declaration(),
            (Name, "let") => self.let_statement(),
            (LeftParen, "let") if self.kind_at(self.past(self.position + 1)) == Equal => self.let_statement(),
            (Name, "classvar") => Err(self.fail(msg::only_in_class(self.span(), "classvar"))),
            (Name | Int | Float | Str | FStringStart, "case") => {
                Err(self.fail(msg::stray_clause(self.span(), "case", "match")))
            }
            (Name | Int | Float | Str | FStringStart, "print") => Err(self.print_statement()),
            _ => self.assignment_or_expression(),
        }
    }

    fn lone_keyword(&mut self, kind: StmtKind) -> StmtKind {
        self.bump();
        kind
    }

    /// What `return` or `yield` gives. The statement survives an error here, since the function's flow depends on it.
    fn value_after_keyword(&mut self) -> Option<Expr> {
        let keyword = self.bump();
        if self.kind().ends_statement() {
            return None;
        }
        let value = self.expression_or_tuple().and_then(|value| self.end_statement().map(|()| value));
        Some(value.unwrap_or_else(|_| {
            self.position = self.line_end();
            Expr { kind: ExprKind::Error, span: self.since(keyword) }
        }))
    }

    fn raise(&mut self) -> Parse<StmtKind> {
        self.bump();
        if self.kind().ends_statement() {
            return Ok(StmtKind::Raise { exception: None, cause: None });
        }
        Ok(StmtKind::Raise {
            exception: Some(self.expression()?),
            cause: self.after(TokenKind::From, Self::expression)?,
        })
    }

    fn assert(&mut self) -> Parse<StmtKind> {
        let keyword = self.bump();
        // In `assert (a) == b` the parentheses belong to the condition.
        let is_unclosed = self.tokens[self.position].reach == 0;
        let arguments = if self.at(TokenKind::LeftParen) && (is_unclosed || self.kind_past_bracket().ends_statement()) {
            self.list(Self::named_expression).intact()?
        } else {
            let first = self.span();
            let arguments = self.separated(TokenKind::Comma, Self::expression)?;
            self.end_statement()?;
            self.report(self.with_call_parentheses(msg::assert_without_parentheses(keyword), first));
            arguments
        };
        let mut arguments = arguments.into_iter();
        match (arguments.next(), arguments.next(), arguments.next()) {
            (Some(condition), message, None) => Ok(StmtKind::Assert { condition, message }),
            _ => Err(self.fail(msg::assert_arguments(self.since(keyword)))),
        }
    }

    fn print_statement(&mut self) -> Reported {
        let word = self.bump();
        let first = self.span();
        self.position = self.find(|kind| kind == TokenKind::Semicolon);
        self.fail(self.with_call_parentheses(msg::print_statement(word), first))
    }

    /// Adds the fix that makes a call of the reported word, with the tokens from `first` to here as its arguments.
    fn with_call_parentheses(&self, diagnostic: Diagnostic, first: Span) -> Diagnostic {
        let gap = diagnostic.span.after().to(first.before());
        diagnostic.fix([(gap, "(".to_owned()), (self.previous_span().after(), ")".to_owned())])
    }

    fn delete(&mut self) -> Parse<StmtKind> {
        let keyword = self.bump();
        let targets = self.separated(TokenKind::Comma, Self::expression)?;
        let is_alone = targets.len() == 1;
        let mut names = Vec::new();
        for Expr { kind, span } in targets {
            match kind {
                ExprKind::Name(name) => names.push(Ident { name, span }),
                ExprKind::Error => {}
                ExprKind::Subscript { object, indices, .. } => {
                    let call = indices.and_then(|indices| self.pop_call(span, &object, &indices));
                    let diagnostic = msg::delete_item(span, call.as_deref().unwrap_or("items.pop(index)"));
                    let fix = call.filter(|_| is_alone).map(|call| (self.since(keyword), call));
                    self.report(diagnostic.fix(fix));
                }
                _ => self.report(msg::invalid_delete(span)),
            }
        }
        Ok(StmtKind::Delete(names))
    }

    /// The call of `pop` that does what deleting the subscript does in Python.
    fn pop_call(&self, subscript: Span, object: &Expr, indices: &[Index]) -> Option<String> {
        let is_parenthesised = object.span.start != subscript.start;
        let object = self.source(object.span);
        match indices {
            _ if is_parenthesised => None,
            [Index::Value(index)] => Some(format!("{object}.pop({})", self.source(index.span))),
            [Index::Slice { start, stop, step: None, .. }] => {
                let start = start.as_ref().map_or("0", |start| self.source(start.span));
                let stop = stop.as_ref().map_or(format!("len({object})"), |stop| self.source(stop.span).to_owned());
                Some(format!("{object}.pop({start}, {stop})"))
            }
            _ => None,
        }
    }

    fn let_statement(&mut self) -> Parse<StmtKind> {
        self.bump();
        let start = self.position;
        if self.at_name_before(TokenKind::Equal) || self.at_name_before(TokenKind::Colon) {
            let word = self.previous_span();
            self.report(msg::let_without_pattern(word).fix([(word.to(self.span().before()), String::new())]));
            return self.assignment_or_expression();
        }
        let Ok(pattern) = self.whole_pattern() else {
            self.position = self.find(|kind| kind == TokenKind::Equal);
            let bindings = self.broken_bindings(start);
            self.position = self.line_end();
            return Ok(bindings.kind);
        };
        self.expect(TokenKind::Equal, "=")?;
        Ok(StmtKind::Let { pattern, value: self.expression_or_tuple()? })
    }

    fn alias(&mut self) -> Parse<StmtKind> {
        self.bump();
        let name = self.name()?;
        let type_parameters = self.type_parameters();
        let value = self.expect(TokenKind::Equal, "=").and_then(|_| {
            if self.at_word("match") && self.peek(1) == TokenKind::Name {
                self.report_reserved(self.span(), msg::match_types());
                return Err(Reported);
            }
            let value = self.type_expression()?;
            self.end_statement().map(|()| value)
        });
        let value = value.unwrap_or_else(|_| {
            self.skip_statement();
            super::types::error(name.span)
        });
        Ok(StmtKind::Alias(Box::new(Alias { name, type_parameters: type_parameters.items, value })))
    }
}
