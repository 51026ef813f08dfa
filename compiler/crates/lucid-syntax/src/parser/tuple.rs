//! Explains the expressions that are tuples in Python.

use super::{Parse, Parser};
use crate::ast::{Element, Expr, ExprKind};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

impl Parser<'_> {
    /// An expression in a place where Python would also take `a, b`.
    pub(super) fn expression_or_tuple(&mut self) -> Parse<Expr> {
        let (start, follows_in) = (self.span(), self.previous_kind() == TokenKind::In);
        let first = self.expression()?;
        if !self.at(TokenKind::Comma) {
            return Ok(first);
        }
        let elements = self.bare_sequence(first)?.into_iter().map(Element::Value).collect();
        let span = self.since(start);
        let kind = if follows_in {
            self.tuple_as_list(elements, span.before(), span.after())
        } else {
            self.tuple(&elements, span)
        };
        Ok(Expr { kind, span })
    }

    /// The rest of `first, second, third`.
    pub(super) fn bare_sequence(&mut self, first: Expr) -> Parse<Vec<Expr>> {
        let mut values = vec![first];
        while self.eat(TokenKind::Comma) && !self.at_end_of_sequence() {
            values.push(self.expression()?);
        }
        Ok(values)
    }

    fn at_end_of_sequence(&self) -> bool {
        let kind = self.kind();
        kind.ends_statement() || kind.is_closer() || kind == TokenKind::Colon
    }

    /// A tuple after `in`, where a list does the same. Its brackets go in place of `open` and `close`.
    pub(super) fn tuple_as_list(&mut self, elements: Vec<Element>, open: Span, close: Span) -> ExprKind {
        self.report(msg::tuple_after_in(open.to(close)).fix([(open, "[".to_owned()), (close, "]".to_owned())]));
        ExprKind::List(elements)
    }

    /// Any other tuple. Only the user can choose between a record and a list, or name the fields.
    pub(super) fn tuple(&mut self, elements: &[Element], span: Span) -> ExprKind {
        let field = |element: &Element| match element {
            Element::Value(Expr { kind: ExprKind::Name(name), .. }) => Some(format!("{name}={name}")),
            _ => None,
        };
        let fields =
            elements.iter().map(field).collect::<Option<Vec<_>>>().filter(|fields| matches!(fields.len(), 1..=4));
        let record = fields.map_or("x=1, y=2".to_owned(), |fields| fields.join(", "));
        self.report(msg::tuple(span, record));
        ExprKind::Error
    }
}
