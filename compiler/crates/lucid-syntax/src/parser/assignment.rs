//! Assignments, declarations and their targets.
//!
//! A look along the line for `=` tells targets from expressions beforehand, so `(a, b)` is never read as a tuple.

use super::{Parse, Parser, Reported};
use crate::ast::{AssignedValue, Expr, ExprKind, StmtKind, Target};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

impl Parser<'_> {
    pub(super) fn assignment_or_expression(&mut self) -> Parse<StmtKind> {
        if self.at_name_before(TokenKind::Colon) && !matches!(self.kind(), TokenKind::Def | TokenKind::Lambda) {
            return self.declaration();
        }
        match self.next_assignment_sign() {
            TokenKind::Equal => self.assignment(),
            TokenKind::Augmented(op) => {
                let target = self.place()?;
                let op_span = self.expect(TokenKind::Augmented(op), "=")?;
                Ok(StmtKind::AugmentedAssign { target, op, op_span, value: self.expression_or_tuple()? })
            }
            _ => {
                let expression = self.expression_or_tuple()?;
                if self.at(TokenKind::Colon) && matches!(expression.kind, ExprKind::Attribute { .. }) {
                    return self.annotated_attribute(expression.span);
                }
                Ok(StmtKind::Expr(expression))
            }
        }
    }

    /// The `=` or `+=` that makes targets of the tokens here, or else some other kind.
    fn next_assignment_sign(&self) -> TokenKind {
        use TokenKind::*;
        let first = self.peek(1);
        if matches!(first, Equal | Augmented(_)) {
            return first;
        }
        self.kind_at(self.find(|kind| matches!(kind, Equal | Augmented(_) | Colon | Semicolon | Lambda)))
    }

    fn annotated_attribute(&mut self, attribute: Span) -> Parse<StmtKind> {
        self.bump();
        self.type_expression()?;
        if !self.is_in_rejected_function {
            self.report(msg::annotated_attribute(self.since(attribute)));
        }
        Err(Reported)
    }

    /// `x: int = 1`, `final x = 1` and the forms between.
    pub(super) fn declaration(&mut self) -> Parse<StmtKind> {
        let is_final = self.peek(1) != TokenKind::Colon && self.eat_word("final");
        let name = self.name()?;
        let annotation = self.after(TokenKind::Colon, |parser| Ok(parser.annotation()))?;
        let value = self.after(TokenKind::Equal, Self::expression_or_tuple)?;
        if annotation.is_none() && value.is_none() {
            return Err(self.expected(msg::token("=")));
        }
        Ok(StmtKind::Declare { name, is_final, annotation, value })
    }

    fn assignment(&mut self) -> Parse<StmtKind> {
        let mut targets = Vec::with_capacity(1);
        while targets.is_empty() || self.next_assignment_sign() == TokenKind::Equal {
            targets.push(self.targets()?);
            self.expect(TokenKind::Equal, "=")?;
        }
        if targets.iter().any(|target| matches!(target, Target::Place(_))) {
            return Ok(StmtKind::Assign { targets, value: AssignedValue::One(self.expression_or_tuple()?) });
        }
        let first = self.expression()?;
        let value = match self.kind() {
            TokenKind::Comma => AssignedValue::Parallel(self.bare_sequence(first)?),
            _ => AssignedValue::One(first),
        };
        Ok(StmtKind::Assign { targets, value })
    }

    /// One target, or several with commas and no brackets.
    pub(super) fn targets(&mut self) -> Parse<Target> {
        let start = self.span();
        let first = self.starrable_target()?;
        if !self.at(TokenKind::Comma) {
            return self.lone_target(first);
        }
        let mut elements = vec![first];
        while self.eat(TokenKind::Comma) && !matches!(self.kind(), TokenKind::Equal | TokenKind::In) {
            elements.push(self.starrable_target()?);
        }
        self.unpacking(elements, start)
    }

    pub(super) fn target(&mut self) -> Parse<Target> {
        use TokenKind::*;
        let is_bracketed = matches!(self.kind(), LeftParen | LeftBracket)
            && !matches!(self.kind_past_bracket(), Dot | LeftParen | LeftBracket | Question);
        if !is_bracketed {
            return self.place().map(Target::Place);
        }
        let (start, can_group) = (self.span(), self.at(LeftParen));
        let mut list = self.list(|parser| parser.nested(Self::starrable_target));
        if can_group && let Some(grouped) = list.take_grouped() {
            return self.lone_target(grouped);
        }
        self.unpacking(list.intact()?, start)
    }

    /// A target, and the span of the `*` before it.
    fn starrable_target(&mut self) -> Parse<(Option<Span>, Target)> {
        let star = self.at(TokenKind::STAR).then(|| self.bump());
        Ok((star, self.target()?))
    }

    fn lone_target(&mut self, (star, target): (Option<Span>, Target)) -> Parse<Target> {
        star.map_or(Ok(target), |star| Err(self.fail(msg::lone_starred_target(star))))
    }

    fn unpacking(&mut self, elements: Vec<(Option<Span>, Target)>, start: Span) -> Parse<Target> {
        let mut stars = elements.iter().enumerate().filter_map(|(index, (star, _))| Some((index, (*star)?)));
        let starred = stars.next().map(|(index, _)| index);
        if let Some((_, second)) = stars.next() {
            return Err(self.fail(msg::second_star(second)));
        }
        let targets = elements.into_iter().map(|(_, target)| target).collect();
        Ok(Target::Unpack { targets, starred, span: self.since(start) })
    }

    /// A name, attribute or subscript that is assigned to.
    fn place(&mut self) -> Parse<Expr> {
        use TokenKind::*;
        if !self.at(Name) && self.at_keyword() && matches!(self.peek(1), Equal | Augmented(_) | Comma | In) {
            let name = self.name()?;
            return Ok(Expr { kind: ExprKind::Name(name.name), span: name.span });
        }
        let Expr { kind, span } = self.arithmetic()?;
        if matches!(kind, ExprKind::Name(_) | ExprKind::Attribute { .. } | ExprKind::Subscript { .. } | ExprKind::Error)
        {
            return Ok(Expr { kind, span });
        }
        self.report(msg::invalid_target(span));
        Ok(Expr { kind: ExprKind::Error, span })
    }
}
