//! Names, numbers, and what stands in brackets: groups, records, containers and comprehensions.

use super::recovery::List;
use super::{Parse, Parser, Reported};
use crate::ast::{Clause, ComprehensionOutput, Element, Entry, Expr, ExprKind, Ident, Literal};
use crate::literal;
use crate::token::TokenKind;
use lucid_diagnostics::msg;

/// What the brackets of a container hold.
enum Contents<T> {
    Elements(List<T>),
    Comprehension(ExprKind),
}

impl<T> Contents<T> {
    fn into_expression(self, container: fn(Vec<T>) -> ExprKind) -> ExprKind {
        match self {
            Contents::Elements(list) => list.intact().map_or(ExprKind::Error, container),
            Contents::Comprehension(comprehension) => comprehension,
        }
    }
}

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Parse<Expr> {
        let start = self.span();
        let kind = match self.kind() {
            TokenKind::Name => ExprKind::Name(self.name()?.name),
            TokenKind::Int | TokenKind::Float | TokenKind::True | TokenKind::False | TokenKind::None => {
                ExprKind::Literal(self.scalar()?)
            }
            TokenKind::Imaginary => ExprKind::Imaginary(self.number(literal::float)?),
            TokenKind::Str | TokenKind::Bytes | TokenKind::FStringStart => self.strings(),
            TokenKind::LeftParen => return Ok(self.parenthesised()),
            TokenKind::LeftBracket | TokenKind::LeftBrace => self.container(),
            TokenKind::Bang => {
                let first = self.token_at(self.position + 1).span(self.file);
                self.bump();
                match self.container() {
                    ExprKind::Error => ExprKind::Error,
                    kind => ExprKind::Frozen(Box::new(self.finish(first, kind))),
                }
            }
            TokenKind::Skip => {
                self.bump();
                if self.is_skip_a_name { ExprKind::Error } else { ExprKind::Skip }
            }
            TokenKind::IfBroken => return Err(self.fail(msg::keyword_as_name(start, "if_broken"))),
            TokenKind::Yield => return Err(self.fail(msg::yield_expression(start))),
            _ => return Err(self.expected(msg::an_expression())),
        };
        Ok(self.finish(start, kind))
    }

    /// A literal of one token.
    pub(super) fn scalar(&mut self) -> Parse<Literal> {
        let (value, spelling) = match self.kind() {
            TokenKind::Int => return self.number(literal::integer).map(Literal::Int),
            TokenKind::Float => return self.number(literal::float).map(Literal::Float),
            TokenKind::Str | TokenKind::Bytes => return self.plain_string(),
            TokenKind::True => (Literal::Bool(true), "true"),
            TokenKind::False => (Literal::Bool(false), "false"),
            TokenKind::None => (Literal::None, "none"),
            _ => return Err(self.expected(msg::an_expression())),
        };
        if self.token_text() != spelling {
            self.report_misspelling(msg::python_constant(self.span(), self.token_text(), spelling), spelling);
        }
        self.bump();
        Ok(value)
    }

    /// A literal of one token, or a negative number, as types and patterns have them.
    pub(super) fn signed_scalar(&mut self) -> Parse<Literal> {
        if !self.eat(TokenKind::MINUS) {
            return self.scalar();
        }
        match self.kind() {
            TokenKind::Int => self.number(literal::integer).map(|value| Literal::Int(-value)),
            TokenKind::Float => self.number(literal::float).map(|value| Literal::Float(-value)),
            _ => Err(self.expected(msg::a_number())),
        }
    }

    fn number<T>(&mut self, convert: fn(&str) -> Option<T>) -> Parse<T> {
        let span = self.bump();
        convert(self.source(span)).ok_or_else(|| self.fail(msg::malformed_number(span)))
    }

    fn parenthesised(&mut self) -> Expr {
        let (open, previous) = (self.span(), self.previous_kind());
        let follows_percent = self.source(self.previous_span()) == "%";
        if self.peek(2) == TokenKind::Equal && self.peek(1) != TokenKind::RightParen {
            let fields = self.record_fields(TokenKind::Equal, Self::expression);
            return self.finish(open, fields.map_or(ExprKind::Error, ExprKind::Record));
        }
        let kind = match self.elements(ComprehensionOutput::Generator) {
            Contents::Comprehension(generator) => generator,
            Contents::Elements(mut list) => match list.take_grouped() {
                Some(Element::Value(grouped)) => return grouped,
                _ if list.is_broken => ExprKind::Error,
                None if previous == TokenKind::In => self.tuple_as_list(list.items, open, self.previous_span()),
                None if follows_percent => {
                    self.report(msg::tuple_after_percent(self.since(open)));
                    ExprKind::Error
                }
                _ => self.tuple(&list.items, self.since(open)),
            },
        };
        self.finish(open, kind)
    }

    /// The fields of a record, a record type or a record pattern: names, each with a `separator` and a `rule`.
    pub(super) fn record_fields<T>(
        &mut self,
        separator: TokenKind,
        rule: fn(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<(Ident, T)>> {
        let fields = self.list(|parser| {
            if !parser.at_name_before(separator) {
                return Err(parser.expected(msg::a_named_field(if separator == TokenKind::Colon {
                    ": "
                } else {
                    "="
                })));
            }
            let name = parser.name()?;
            parser.bump();
            Ok((name, rule(parser)?))
        });
        self.distinct_fields(fields.intact()?)
    }

    pub(super) fn distinct_fields<T>(&mut self, fields: Vec<(Ident, T)>) -> Parse<Vec<(Ident, T)>> {
        let names = fields.iter().map(|(name, _)| name);
        if self.check_distinct(names, |span, name| msg::duplicate_field(span, name)) {
            Ok(fields)
        } else {
            Err(Reported)
        }
    }

    /// A list, set or dict.
    fn container(&mut self) -> ExprKind {
        if self.at(TokenKind::LeftBracket) {
            self.elements(ComprehensionOutput::List).into_expression(ExprKind::List)
        } else if self.peek(1) == TokenKind::Colon && self.peek(2) == TokenKind::RightBrace {
            self.position += 3;
            ExprKind::Dict(Vec::new())
        } else if self.at_dict() {
            self.entries().into_expression(ExprKind::Dict)
        } else {
            self.elements(ComprehensionOutput::Set).into_expression(ExprKind::Set)
        }
    }

    /// Whether the first element in the braces here has a colon of its own, and not an anonymous function's.
    fn at_dict(&self) -> bool {
        let mut position = self.position + 1;
        let mut open_functions = 0;
        loop {
            match self.kind_at(position) {
                TokenKind::DOUBLE_STAR if position == self.position + 1 => return true,
                TokenKind::Colon if open_functions == 0 => return true,
                TokenKind::Colon => open_functions -= 1,
                TokenKind::Def | TokenKind::Lambda => open_functions += 1,
                TokenKind::Comma | TokenKind::For => return false,
                kind if kind.is_closer() || kind.is_layout() => return false,
                _ => {}
            }
            position = self.past(position);
        }
    }

    fn elements(&mut self, output: fn(Expr) -> ComprehensionOutput) -> Contents<Element> {
        let element = |parser: &mut Self| {
            if parser.eat(TokenKind::STAR) {
                return parser.nested(Self::arithmetic).map(Element::Spread);
            }
            parser.named_expression().map(Element::Value)
        };
        self.contents(element, |element| match element {
            Element::Value(value) => Some(output(value)),
            Element::Spread(_) => None,
        })
    }

    fn entries(&mut self) -> Contents<Entry> {
        let entry = |parser: &mut Self| {
            if parser.eat(TokenKind::DOUBLE_STAR) {
                return parser.nested(Self::arithmetic).map(Entry::Spread);
            }
            let key = parser.expression()?;
            parser.expect(TokenKind::Colon, ":")?;
            Ok(Entry::Pair(key, parser.expression()?))
        };
        self.contents(entry, |entry| match entry {
            Entry::Pair(key, value) => Some(ComprehensionOutput::Dict(key, value)),
            Entry::Spread(_) => None,
        })
    }

    /// Parses a bracket of elements. If `for` follows the only one, `output` makes that a comprehension's output.
    fn contents<T>(
        &mut self,
        element: impl Fn(&mut Self) -> Parse<T>,
        output: impl Fn(T) -> Option<ComprehensionOutput>,
    ) -> Contents<T> {
        let first = self.position + 1;
        let mut comprehension = None;
        let List { items, is_broken, has_comma } = self.list(|parser| {
            let (start, is_first) = (parser.span(), parser.position == first);
            let item = element(parser)?;
            if !parser.at_comprehension() {
                return Ok(Some(item));
            }
            let span = parser.since(start);
            let output = output(item).ok_or_else(|| parser.fail(msg::spread_in_comprehension(span)))?;
            comprehension = Some(parser.comprehension(output)?);
            if !is_first || parser.at(TokenKind::Comma) {
                parser.position = parser.find(|_| false);
                return Err(parser.fail(msg::comprehension_among_elements(parser.since(start))));
            }
            Ok(None)
        });
        match comprehension {
            Some(comprehension) if !is_broken => Contents::Comprehension(comprehension),
            _ => Contents::Elements(List { items: items.into_iter().flatten().collect(), is_broken, has_comma }),
        }
    }

    pub(super) fn at_comprehension(&self) -> bool {
        self.at(TokenKind::For) || (self.at(TokenKind::Async) && self.peek(1) == TokenKind::For)
    }

    /// The clauses after a comprehension's output.
    pub(super) fn comprehension(&mut self, output: ComprehensionOutput) -> Parse<ExprKind> {
        let mut clauses = Vec::with_capacity(1);
        loop {
            if self.at_comprehension() {
                clauses.push(self.nested(Self::for_clause)?);
            } else if self.eat(TokenKind::If) {
                clauses.push(Clause::If(self.nested(Self::disjunction)?));
            } else {
                return Ok(ExprKind::Comprehension { output: Box::new(output), clauses });
            }
            // Each clause becomes a level of nesting once it is a loop or a test.
            self.add_link()?;
        }
    }

    fn for_clause(&mut self) -> Parse<Clause> {
        if self.at(TokenKind::Async) {
            self.skip_async();
        }
        self.bump();
        let target = self.targets()?;
        self.expect(TokenKind::In, "in")?;
        Ok(Clause::For { target, iterable: self.disjunction()? })
    }
}
