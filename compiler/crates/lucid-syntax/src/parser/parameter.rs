//! Parameter lists, and the anonymous functions that are little more.

use super::recovery::List;
use super::{Parse, Parser, Reported};
use crate::ast::{Expr, ExprKind, Parameter, ParameterKind};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

/// A parameter list so far.
#[derive(Default)]
struct Signature {
    parameters: Vec<Parameter>,
    has_slash: bool,
    has_star: bool,
    has_default: bool,
    /// A `*` alone, until the parameter that must follow it.
    waiting_star: Option<Span>,
}

impl Parser<'_> {
    /// Parses the parenthesised parameters here. One with an error is kept if its name was read, for the body's sake.
    pub(super) fn parameters(&mut self) -> List<Parameter> {
        let mut signature = Signature::default();
        let List { is_broken, has_comma, .. } = self.list(|parser| parser.parameter(&mut signature));
        if let Some(star) = signature.waiting_star.filter(|_| !is_broken) {
            self.report(msg::star_without_parameter(star));
        }
        let items = signature.parameters;
        let names = items.iter().map(|parameter| &parameter.name);
        let are_distinct =
            items.len() < 2 || self.check_distinct(names, |span, name| msg::duplicate_parameter(span, name));
        List { items, is_broken: is_broken || !are_distinct, has_comma }
    }

    fn parameter(&mut self, signature: &mut Signature) -> Parse<()> {
        let kind = if signature.has_star { ParameterKind::KeywordOnly } else { ParameterKind::Ordinary };
        match self.kind() {
            TokenKind::SLASH => self.slash(signature),
            TokenKind::STAR => self.star(signature),
            TokenKind::DOUBLE_STAR | TokenKind::TripleStar => {
                let is_triple = self.at(TokenKind::TripleStar);
                let stars = self.bump();
                self.named_parameter(signature, ParameterKind::KeywordOnly)?;
                if let Some(parameter) = signature.parameters.last_mut() {
                    parameter.annotation = Some(super::types::error(parameter.name.span));
                }
                Err(self.fail(if is_triple {
                    msg::reserved_syntax(stars, msg::token("***rest"))
                } else {
                    msg::keyword_rest_parameter(self.since(stars))
                }))
            }
            _ => self.named_parameter(signature, kind),
        }
    }

    fn slash(&mut self, signature: &mut Signature) -> Parse<()> {
        let slash = self.bump();
        if signature.parameters.is_empty() || signature.has_star || std::mem::replace(&mut signature.has_slash, true) {
            return Err(self.fail(msg::misplaced_slash(slash)));
        }
        for parameter in &mut signature.parameters {
            parameter.kind = ParameterKind::PositionalOnly;
        }
        Ok(())
    }

    fn star(&mut self, signature: &mut Signature) -> Parse<()> {
        let star = self.bump();
        let is_second = std::mem::replace(&mut signature.has_star, true);
        if self.at(TokenKind::Comma) || self.at(TokenKind::RightParen) {
            signature.waiting_star = Some(star);
        } else {
            self.named_parameter(signature, ParameterKind::Rest)?;
        }
        if is_second { Err(self.fail(msg::second_star(star))) } else { Ok(()) }
    }

    fn named_parameter(&mut self, signature: &mut Signature, kind: ParameterKind) -> Parse<()> {
        let name = self.name()?;
        let (span, is_followed_well) = (name.span, self.at_end_of_parameter_name());
        let annotation = if is_followed_well {
            self.after(TokenKind::Colon, |parser| Ok(parser.annotation()))?
        } else {
            Some(super::types::error(span))
        };
        let (default, outcome) = match self.after(TokenKind::Equal, Self::expression) {
            Ok(default) => (default, Ok(())),
            Err(Reported) => (Some(Expr { kind: ExprKind::Error, span }), Err(Reported)),
        };
        let fault = match (kind, &default) {
            (ParameterKind::Rest, Some(default)) => Some(msg::rest_with_default(default.span)),
            (ParameterKind::Ordinary, None) if signature.has_default => {
                Some(msg::required_after_default(span, &name.name))
            }
            _ => None,
        };
        signature.has_default = default.is_some();
        signature.waiting_star = None;
        signature.parameters.push(Parameter { name, kind, annotation, default });
        outcome?;
        fault.map_or(Ok(()), |fault| Err(self.fail(fault)))
    }

    fn at_end_of_parameter_name(&self) -> bool {
        matches!(self.kind(), TokenKind::Colon | TokenKind::Equal | TokenKind::Comma | TokenKind::RightParen)
    }

    pub(super) fn anonymous_function(&mut self) -> Parse<Expr> {
        let start = self.bump();
        let parameters = if self.at(TokenKind::LeftParen) { self.parameters().intact()? } else { Vec::new() };
        if self.eat(TokenKind::Arrow) {
            let (arrow, parameters_end) =
                (self.previous_span(), self.token_at(self.position - 2).span(self.file).after());
            self.type_expression()?;
            let fix = [(self.since(parameters_end), String::new())];
            self.report(msg::anonymous_result_type(self.since(arrow)).fix(fix));
        }
        self.anonymous_body(start, parameters)
    }

    pub(super) fn lambda(&mut self) -> Parse<Expr> {
        let keyword = self.bump();
        let first = self.span();
        let parameter = |parser: &mut Self| {
            let kind = if parser.eat(TokenKind::STAR) { ParameterKind::Rest } else { ParameterKind::Ordinary };
            let name = parser.name()?;
            Ok(Parameter { name, kind, annotation: None, default: parser.after(TokenKind::Equal, Self::expression)? })
        };
        let (parameters, header) = if self.at(TokenKind::Colon) {
            (Vec::new(), "def".to_owned())
        } else {
            (self.separated(TokenKind::Comma, parameter)?, format!("def({})", self.source(self.since(first))))
        };
        self.report(msg::lambda(keyword, &header).fix([(self.since(keyword), header.clone())]));
        self.anonymous_body(keyword, parameters)
    }

    fn anonymous_body(&mut self, start: Span, parameters: Vec<Parameter>) -> Parse<Expr> {
        self.expect(TokenKind::Colon, ":")?;
        let body = Box::new(self.expression()?);
        Ok(self.finish(start, ExprKind::Anonymous { parameters, body }))
    }
}
