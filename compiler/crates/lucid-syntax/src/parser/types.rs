//! Types and type parameters.

use super::recovery::List;
use super::{Parse, Parser, Reported};
use crate::ast::{Ident, StatedVariance, TypeExpr, TypeKind, TypeParameter};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

pub(super) fn error(span: Span) -> TypeExpr {
    TypeExpr { kind: TypeKind::Error, span }
}

impl Parser<'_> {
    /// The type of a variable, field or parameter, which is still declared if its type is wrong.
    pub(super) fn annotation(&mut self) -> TypeExpr {
        let start = self.span();
        self.type_expression().unwrap_or_else(|_| {
            self.position =
                self.find(|kind| matches!(kind, TokenKind::Equal | TokenKind::Comma | TokenKind::Semicolon));
            error(self.since(start))
        })
    }

    pub(super) fn type_expression(&mut self) -> Parse<TypeExpr> {
        self.nested(|parser| {
            let start = parser.span();
            let first = parser.viewed_type()?;
            if !parser.eat(TokenKind::BAR) {
                return Ok(first);
            }
            let mut alternatives = parser.separated(TokenKind::BAR, Self::viewed_type)?;
            alternatives.insert(0, first);
            Ok(TypeExpr { kind: TypeKind::Union(alternatives), span: parser.since(start) })
        })
    }

    /// A type that stops before `|`.
    pub(super) fn viewed_type(&mut self) -> Parse<TypeExpr> {
        let start = self.span();
        let kind = match self.kind() {
            TokenKind::Name if self.peek(1) == TokenKind::Name && self.at_word("any") => {
                self.report_reserved(start, msg::token("any Trait"));
                self.prefixed_type().map(|_| TypeKind::Error)?
            }
            TokenKind::Not => {
                self.report_reserved(start, msg::negation_types());
                self.prefixed_type().map(|_| TypeKind::Error)?
            }
            TokenKind::Name => self.named_type()?,
            TokenKind::Tilde => TypeKind::ReadOnly(self.prefixed_type()?),
            TokenKind::Bang => TypeKind::Frozen(self.prefixed_type()?),
            TokenKind::LeftParen => return self.parenthesised_type(),
            TokenKind::None | TokenKind::True | TokenKind::False | TokenKind::Str | TokenKind::Int => {
                TypeKind::Literal(self.scalar()?)
            }
            TokenKind::MINUS if self.peek(1) == TokenKind::Int => TypeKind::Literal(self.signed_scalar()?),
            _ => return Err(self.expected(msg::a_type())),
        };
        Ok(TypeExpr { kind, span: self.since(start) })
    }

    fn prefixed_type(&mut self) -> Parse<Box<TypeExpr>> {
        self.bump();
        self.nested(Self::viewed_type).map(Box::new)
    }

    fn named_type(&mut self) -> Parse<TypeKind> {
        let start = self.span();
        let path = self.dotted_name()?;
        if !self.at(TokenKind::LeftBracket) {
            return Ok(TypeKind::Named { path, arguments: Vec::new() });
        }
        let before_closer = self.kind_at(self.past(self.position).saturating_sub(2));
        match path.last().map(|last| last.name.as_str()) {
            Some("Callable") if matches!(self.peek(1), TokenKind::LeftBracket | TokenKind::Ellipsis) => {
                self.callable(start)
            }
            Some("tuple" | "Tuple") if before_closer == TokenKind::Ellipsis => self.variadic_tuple(start),
            _ => Ok(TypeKind::Named { path, arguments: self.type_arguments()? }),
        }
    }

    pub(super) fn type_arguments(&mut self) -> Parse<Vec<TypeExpr>> {
        self.nonempty_list(Self::type_expression, msg::a_type)
    }

    fn parenthesised_type(&mut self) -> Parse<TypeExpr> {
        let start = self.span();
        let is_function = self.kind_past_bracket() == TokenKind::Arrow;
        let kind = if self.peek(2) == TokenKind::Colon && self.peek(1) != TokenKind::RightParen {
            let fields = self.record_fields(TokenKind::Colon, Self::type_expression)?;
            if is_function {
                self.report(msg::named_function_type_parameters(self.since(start)));
                self.function_type(fields.into_iter().map(|(_, parameter)| parameter).collect())?
            } else {
                TypeKind::Record(fields)
            }
        } else {
            let mut list = self.list(Self::type_expression);
            if is_function {
                self.function_type(list.intact()?)?
            } else if let Some(grouped) = list.take_grouped() {
                return Ok(grouped);
            } else {
                list.intact()?;
                self.report(msg::tuple_type(self.since(start)));
                TypeKind::Error
            }
        };
        Ok(TypeExpr { kind, span: self.since(start) })
    }

    /// From the arrow on.
    fn function_type(&mut self, parameters: Vec<TypeExpr>) -> Parse<TypeKind> {
        self.bump();
        Ok(TypeKind::Function { parameters, result: Box::new(self.type_expression()?) })
    }

    /// The brackets of `Callable[[A, B], R]`.
    fn callable(&mut self, start: Span) -> Parse<TypeKind> {
        let mut parameters = None;
        let results = self.list(|parser| {
            if parser.at(TokenKind::LeftBracket) {
                parameters = Some(parser.list(Self::type_expression).intact()?);
            } else if !parser.eat(TokenKind::Ellipsis) {
                return parser.type_expression().map(Some);
            }
            Ok(None)
        });
        let result = results.intact()?.pop().flatten();
        let span = self.since(start);
        let (Some(parameters), Some(result)) = (parameters, result) else {
            self.report(msg::callable_type(span, "(A, B) -> R"));
            return Ok(TypeKind::Error);
        };
        let sources = parameters.iter().map(|parameter| self.source(parameter.span)).collect::<Vec<_>>().join(", ");
        let function = format!("({sources}) -> {}", self.source(result.span));
        // The arrow would take the rest of a union as part of the result.
        let (open, close) = if self.at(TokenKind::BAR) { ("((", ")") } else { ("(", "") };
        // Only the punctuation is replaced, so that the types inside can have fixes of their own.
        let (head, middle) = match (parameters.first(), parameters.last()) {
            (Some(first), Some(last)) => (first.span.before(), last.span.after()),
            _ => (start.after(), start.after()),
        };
        let fix = [
            (start.to(head), open),
            (middle.to(result.span.before()), ") -> "),
            (result.span.after().to(span.after()), close),
        ];
        self.report(msg::callable_type(span, &function).fix(fix.map(|(span, text)| (span, text.to_owned()))));
        Ok(TypeKind::Function { parameters, result: Box::new(result) })
    }

    /// The brackets of `tuple[T, ...]`.
    fn variadic_tuple(&mut self, start: Span) -> Parse<TypeKind> {
        let element = |parser: &mut Self| {
            if parser.eat(TokenKind::Ellipsis) { Ok(None) } else { parser.type_expression().map(Some) }
        };
        let arguments: Vec<_> = self.list(element).intact()?.into_iter().flatten().take(1).collect();
        let list = format!("list[{}]", arguments.first().map_or("T", |element| self.source(element.span)));
        self.report_misspelling(msg::variadic_tuple_type(self.since(start), &list), &list);
        if arguments.is_empty() {
            return Ok(TypeKind::Error);
        }
        Ok(TypeKind::Named { path: vec![Ident { name: "list".into(), span: start }], arguments })
    }

    /// The `[T, U: Bound]` after a declared name, if there is one.
    pub(super) fn type_parameters(&mut self) -> List<TypeParameter> {
        if !self.at(TokenKind::LeftBracket) {
            return List { items: Vec::new(), is_broken: false, has_comma: false };
        }
        let mut list = self.list(Self::type_parameter);
        if list.items.is_empty() && !list.is_broken {
            self.report(msg::unexpected_token(self.previous_span(), msg::a_name(), msg::token("]")));
        }
        let names = list.items.iter().map(|parameter| &parameter.name);
        list.is_broken |= !self.check_distinct(names, |span, name| msg::duplicate_parameter(span, name));
        list
    }

    fn type_parameter(&mut self) -> Parse<TypeParameter> {
        let variance = match self.kind() {
            _ if self.peek(1) != TokenKind::Name => None,
            TokenKind::In => self.eat(TokenKind::In).then_some(StatedVariance::In),
            _ => self.eat_word("out").then_some(StatedVariance::Out),
        };
        let name = self.name()?;
        if self.at(TokenKind::LeftBracket) {
            self.list(Self::name);
            self.report_reserved(self.since(name.span), msg::higher_kinded_parameters());
            return Err(Reported);
        }
        let bounds =
            self.after(TokenKind::Colon, |parser| parser.separated(TokenKind::AMPERSAND, Self::type_expression));
        let bounds = bounds.unwrap_or_else(|_| {
            self.position = self.find(|kind| kind == TokenKind::Comma);
            Some(vec![error(name.span)])
        });
        Ok(TypeParameter { name, variance, bounds: bounds.unwrap_or_default() })
    }
}
