//! The patterns of `case` and `let`.

use super::{Parse, Parser, Reported};
use crate::ast::{Pattern, PatternKind};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

/// What a bare name means where a pattern stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BareName {
    IsType,
    Binds,
}

impl Parser<'_> {
    pub(super) fn whole_pattern(&mut self) -> Parse<Pattern> {
        let start = self.span();
        let pattern = self.pattern(BareName::IsType)?;
        if self.at(TokenKind::Comma) {
            self.position = self.find(|kind| matches!(kind, TokenKind::Colon | TokenKind::If | TokenKind::Equal));
            return Err(self.fail(msg::tuple_pattern(self.since(start))));
        }
        Ok(pattern)
    }

    fn inner_pattern(&mut self) -> Parse<Pattern> {
        self.pattern(BareName::Binds)
    }

    fn pattern(&mut self, bare_name: BareName) -> Parse<Pattern> {
        self.nested(|parser| {
            let start = parser.span();
            let alternatives = parser.separated(TokenKind::BAR, |parser| parser.closed_pattern(bare_name))?;
            let pattern = match <[Pattern; 1]>::try_from(alternatives) {
                Ok([only]) => only,
                Err(alternatives) => Pattern { kind: PatternKind::Or(alternatives), span: parser.since(start) },
            };
            Ok(match parser.after(TokenKind::As, Self::name)? {
                Some(name) => {
                    Pattern { kind: PatternKind::As { pattern: Box::new(pattern), name }, span: parser.since(start) }
                }
                None => pattern,
            })
        })
    }

    /// A pattern that stops before `|` and `as`.
    fn closed_pattern(&mut self, bare_name: BareName) -> Parse<Pattern> {
        use TokenKind::*;
        let start = self.span();
        let is_bare = !matches!(self.peek(1), Dot | LeftParen | LeftBracket);
        let kind = match self.kind() {
            Name | Skip | IfBroken if is_bare && (bare_name == BareName::Binds || self.at_word("_")) => {
                self.binding()?
            }
            Name => self.type_or_class_pattern()?,
            Tilde | Bang => PatternKind::Type(self.viewed_type()?),
            Int | Float | Str | Bytes | True | False | None | TokenKind::MINUS => {
                PatternKind::Literal(self.signed_scalar()?)
            }
            LeftBracket => self.list_pattern()?,
            LeftParen => return self.parenthesised_pattern(bare_name),
            LeftBrace => {
                self.position = self.past(self.position);
                return Err(self.fail(msg::mapping_pattern(self.since(start))));
            }
            _ => return Err(self.expected(msg::a_pattern())),
        };
        Ok(Pattern { kind, span: self.since(start) })
    }

    fn binding(&mut self) -> Parse<PatternKind> {
        let name = self.name()?;
        Ok(if name.name == "_" { PatternKind::Wildcard } else { PatternKind::Bind(name) })
    }

    fn type_or_class_pattern(&mut self) -> Parse<PatternKind> {
        let class = self.viewed_type()?;
        if !self.at(TokenKind::LeftParen) {
            return Ok(PatternKind::Type(class));
        }
        let (mut positional, mut named) = (Vec::new(), Vec::new());
        let fields = self.list(|parser| {
            if parser.at_name_before(TokenKind::Equal) {
                let name = parser.name()?;
                parser.bump();
                named.push((name, parser.inner_pattern()?));
                return Ok(());
            }
            let pattern = parser.inner_pattern()?;
            if !named.is_empty() {
                return Err(parser.fail(msg::positional_after_keyword(pattern.span)));
            }
            positional.push(pattern);
            Ok(())
        });
        fields.intact()?;
        Ok(PatternKind::Class { class, positional, named: self.distinct_fields(named)? })
    }

    fn list_pattern(&mut self) -> Parse<PatternKind> {
        let (mut before, mut rest, mut after) = (Vec::new(), None, Vec::new());
        let elements = self.list(|parser| {
            if !parser.at(TokenKind::STAR) {
                let side = if rest.is_some() { &mut after } else { &mut before };
                side.push(parser.inner_pattern()?);
                return Ok(());
            }
            let star = parser.bump();
            let pattern = Pattern { span: parser.span(), kind: parser.binding()? };
            rest.replace(Box::new(pattern)).map_or(Ok(()), |_| Err(parser.fail(msg::second_star(star))))
        });
        elements.intact()?;
        Ok(PatternKind::List { before, rest, after })
    }

    fn parenthesised_pattern(&mut self, bare_name: BareName) -> Parse<Pattern> {
        let start = self.span();
        let is_empty = self.peek(1) == TokenKind::RightParen;
        let kind = if self.kind_past_bracket() == TokenKind::Arrow || (!is_empty && self.peek(2) == TokenKind::Colon) {
            PatternKind::Type(self.viewed_type()?)
        } else if !is_empty && self.peek(2) == TokenKind::Equal {
            PatternKind::Record(self.record_fields(TokenKind::Equal, Self::inner_pattern)?)
        } else {
            return self.grouped_pattern(start, bare_name);
        };
        Ok(Pattern { kind, span: self.since(start) })
    }

    fn grouped_pattern(&mut self, start: Span, bare_name: BareName) -> Parse<Pattern> {
        let mut list = self.list(|parser| {
            let is_starred = parser.eat(TokenKind::STAR);
            Ok(Some(parser.pattern(bare_name)?).filter(|_| !is_starred))
        });
        match list.take_grouped().flatten() {
            Some(grouped) => Ok(grouped),
            None if list.is_broken => Err(Reported),
            None => Err(self.fail(msg::tuple_pattern(self.since(start)))),
        }
    }
}
