//! Strings and f-strings.

use super::{Parse, Parser};
use crate::ast::{Conversion, ExprKind, FStringPart, Literal};
use crate::literal::{self, Quoting};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

impl Parser<'_> {
    /// A string of any kind, and those that Python would join to it.
    pub(super) fn strings(&mut self) -> ExprKind {
        let first = self.string();
        let second = self.span();
        let mut joins = Vec::new();
        while self.kind().is_string() {
            joins.push((self.previous_span().after(), " +".to_owned()));
            self.string();
        }
        if joins.is_empty() {
            return first;
        }
        // Python joins before it applies any operator, so `+` is the same only where none follows.
        let is_sum_same = !matches!(self.kind(), TokenKind::Dot | TokenKind::LeftBracket | TokenKind::Operator(_));
        self.report(msg::adjacent_strings(second).fix(joins.into_iter().filter(|_| is_sum_same)));
        ExprKind::Error
    }

    fn string(&mut self) -> ExprKind {
        if !self.at(TokenKind::FStringStart) {
            return self.plain_string().map_or(ExprKind::Error, ExprKind::Literal);
        }
        let (quoting, end) = (Quoting::of(self.token_text()), self.past(self.position));
        self.bump();
        let parts = self.fstring_parts(quoting);
        self.position = self.position.max(end);
        parts.map_or(ExprKind::Error, ExprKind::FString)
    }

    pub(super) fn plain_string(&mut self) -> Parse<Literal> {
        let quoting = Quoting::of(self.token_text());
        let token = self.bump();
        let start = token.start + (quoting.prefix_length + quoting.quote_length) as u32;
        let value = self.decode(Span { start, end: token.end - quoting.quote_length as u32, ..token }, quoting)?;
        // An octal escape above `\377` keeps its low byte, as in Python.
        Ok(if quoting.is_bytes {
            Literal::Bytes(value.chars().map(|byte| byte as u8).collect())
        } else {
            Literal::Str(value)
        })
    }

    fn decode(&mut self, body: Span, quoting: Quoting) -> Parse<String> {
        literal::text(self.text, body, quoting).map_err(|fault| self.fail(fault))
    }

    /// The text and fields of an f-string or a format spec.
    fn fstring_parts(&mut self, quoting: Quoting) -> Parse<Vec<FStringPart>> {
        let mut parts = Vec::new();
        let mut outcome = Ok(());
        loop {
            let end = self.past(self.position);
            let part = match self.kind() {
                TokenKind::FStringText => self.decode(self.span(), quoting).map(|text| push_text(&mut parts, text)),
                TokenKind::FieldStart => self.fstring_field(quoting, &mut parts),
                _ => return outcome.map(|()| parts),
            };
            outcome = outcome.and(part);
            self.position = self.position.max(end);
        }
    }

    fn fstring_field(&mut self, quoting: Quoting, parts: &mut Vec<FStringPart>) -> Parse<()> {
        let open = self.bump();
        let value = self.expression_or_tuple()?;
        let shows_source = self.eat(TokenKind::Equal);
        if shows_source {
            push_text(parts, literal::normalise_line_breaks(self.source(open.after().to(self.span().before()))));
        }
        let conversion = self.after(TokenKind::Bang, Self::conversion)?;
        let spec = self.after(TokenKind::Colon, |parser| parser.nested(|parser| parser.fstring_parts(quoting)))?;
        self.expect(TokenKind::FieldEnd, "}")?;
        let conversion = conversion.or((shows_source && spec.is_none()).then_some(Conversion::Repr));
        parts.push(FStringPart::Field { value, conversion, spec: spec.unwrap_or_default() });
        Ok(())
    }

    fn conversion(&mut self) -> Parse<Conversion> {
        let conversion = match self.token_text() {
            "s" => Conversion::Str,
            "r" => Conversion::Repr,
            "a" => Conversion::Ascii,
            _ => return Err(self.expected(msg::a_conversion())),
        };
        self.bump();
        Ok(conversion)
    }
}

fn push_text(parts: &mut Vec<FStringPart>, text: String) {
    match parts.last_mut() {
        Some(FStringPart::Text(earlier)) => earlier.push_str(&text),
        _ => parts.push(FStringPart::Text(text)),
    }
}
