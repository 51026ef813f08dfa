//! Attributes, calls, subscripts and `?`.

use super::{Parse, Parser, Reported};
use crate::ast::{Argument, ComprehensionOutput, Expr, ExprKind, Index, TypeExpr, TypeKind};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

/// What keeps the two readings of nested subscripts from multiplying.
#[derive(Default)]
pub(super) struct Subscripts {
    /// Where the last reading as types went wrong. No bracket around that place holds types either.
    not_a_type_at: Option<u32>,
    /// The enclosing brackets have been read as types, which covers those inside them.
    is_inside_types: bool,
}

impl Parser<'_> {
    pub(super) fn postfix(&mut self) -> Parse<Expr> {
        let start = self.span();
        let mut expression = self.atom()?;
        loop {
            let kind = match self.kind() {
                TokenKind::Dot => {
                    self.bump();
                    ExprKind::Attribute { object: Box::new(expression), name: self.name()? }
                }
                TokenKind::Question => {
                    self.bump();
                    ExprKind::Propagate(Box::new(expression))
                }
                TokenKind::LeftParen => self.call(expression),
                TokenKind::LeftBracket => self.subscript(expression),
                _ => return Ok(expression),
            };
            self.add_link()?;
            expression = self.finish(start, kind);
        }
    }

    fn call(&mut self, callee: Expr) -> ExprKind {
        let open = self.span();
        let Ok(arguments) = self.arguments() else { return ExprKind::Error };
        if is_name(&callee, "super") {
            if !self.is_in_rejected_function {
                let fix = [(self.since(open), String::new())];
                self.report(msg::super_call(self.since(callee.span)).fix(fix));
            }
            return callee.kind;
        }
        if let ExprKind::Subscript { object, types: Some(types), .. } = &callee.kind
            && is_name(object, "trust")
            && !matches!(types[..], [TypeExpr { kind: TypeKind::Literal(_), .. }])
        {
            self.report_reserved(callee.span, msg::token("trust[T](x)"));
            return ExprKind::Error;
        }
        ExprKind::Call { callee: Box::new(callee), arguments }
    }

    fn arguments(&mut self) -> Parse<Vec<Argument>> {
        let open = self.position;
        let mut has_keyword = false;
        let arguments = self.list(|parser| {
            let argument = parser.argument(open)?;
            match &argument {
                Argument::Keyword(..) => has_keyword = true,
                Argument::Positional(value) if has_keyword => {
                    has_keyword = false;
                    return Err(parser.fail(msg::positional_after_keyword(value.span)));
                }
                _ => {}
            }
            Ok(argument)
        });
        let keywords = arguments.items.iter().filter_map(|argument| match argument {
            Argument::Keyword(name, _) => Some(name),
            _ => None,
        });
        if has_keyword && !self.check_distinct(keywords, |span, name| msg::duplicate_argument(span, name)) {
            return Err(Reported);
        }
        arguments.intact()
    }

    /// One argument of the call whose parenthesis is at `open`.
    fn argument(&mut self, open: usize) -> Parse<Argument> {
        if self.at_name_before(TokenKind::Equal) {
            let name = self.name()?;
            self.bump();
            return Ok(Argument::Keyword(name, self.expression()?));
        }
        if self.eat(TokenKind::STAR) {
            return self.expression().map(Argument::Spread);
        }
        if self.at(TokenKind::DOUBLE_STAR) {
            return Err(self.fail(msg::keyword_spread(self.span())));
        }
        let (start, is_first) = (self.span(), self.position == open + 1);
        let value = self.named_expression()?;
        if !self.at_comprehension() {
            return Ok(Argument::Positional(value));
        }
        let kind = self.comprehension(ComprehensionOutput::Generator(value))?;
        let generator = self.finish(start, kind);
        if !is_first || self.at(TokenKind::Comma) {
            let parentheses = [(generator.span.before(), "(".to_owned()), (generator.span.after(), ")".to_owned())];
            self.report(msg::generator_among_arguments(generator.span).fix(parentheses));
        }
        Ok(Argument::Positional(generator))
    }

    fn subscript(&mut self, object: Expr) -> ExprKind {
        let checkpoint = self.checkpoint();
        let open = checkpoint.position;
        let may_hold_types = !self.subscripts.is_inside_types && is_dotted_name(&object);
        let is_used_as_class = matches!(self.kind_past_bracket(), TokenKind::LeftParen | TokenKind::Dot);
        let mut types = if may_hold_types && is_used_as_class { self.try_types(open) } else { None };

        let was_inside_types = self.subscripts.is_inside_types;
        self.subscripts.is_inside_types |= types.is_some();
        let mut indices = self.indices().ok();
        self.subscripts.is_inside_types = was_inside_types;

        if self.first_error_since(checkpoint).is_some() {
            if may_hold_types && !is_used_as_class {
                types = self.try_types(open);
            }
            if types.is_some() {
                self.forget_errors_since(checkpoint);
            }
            // A repaired index is not worth keeping where types were meant, as in `Box[None]()`.
            indices = indices.filter(|_| types.is_none() && !is_used_as_class);
        }
        if indices.is_none() && types.is_none() {
            return ExprKind::Error;
        }
        ExprKind::Subscript { object: Box::new(object), indices, types }
    }

    /// Reads the bracket at `open` as types if they are faultless, without moving or reporting.
    fn try_types(&mut self, open: usize) -> Option<Vec<TypeExpr>> {
        let inside = self.token_at(open).end..self.token_at(self.past(open) - 1).end;
        if inside.is_empty() || self.subscripts.not_a_type_at.is_some_and(|offset| inside.contains(&offset)) {
            return None;
        }
        let checkpoint = self.checkpoint();
        (self.position, self.muted_until) = (open, 0);
        let types = self.type_arguments();
        let fault = self.first_error_since(checkpoint).map(|fault| fault.start);
        self.rewind(checkpoint);
        self.subscripts.not_a_type_at = fault.or(self.subscripts.not_a_type_at);
        types.ok().filter(|_| fault.is_none())
    }

    fn indices(&mut self) -> Parse<Vec<Index>> {
        self.nonempty_list(Self::index, msg::an_expression)
    }

    fn index(&mut self) -> Parse<Index> {
        let first = self.span();
        let start = if self.at(TokenKind::Colon) { None } else { Some(self.named_expression()?) };
        match start {
            Some(value) if !self.at(TokenKind::Colon) => Ok(Index::Value(value)),
            _ => self.slice(first, start.map(Box::new)),
        }
    }

    fn slice(&mut self, first: Span, start: Option<Box<Expr>>) -> Parse<Index> {
        let stop = self.after(TokenKind::Colon, Self::slice_bound)?.flatten();
        let step = self.after(TokenKind::Colon, Self::slice_bound)?.flatten();
        Ok(Index::Slice { start, stop, step, span: self.since(first) })
    }

    fn slice_bound(&mut self) -> Parse<Option<Box<Expr>>> {
        if matches!(self.kind(), TokenKind::Colon | TokenKind::Comma | TokenKind::RightBracket) {
            return Ok(None);
        }
        Ok(Some(Box::new(self.expression()?)))
    }
}

fn is_name(expression: &Expr, wanted: &str) -> bool {
    matches!(&expression.kind, ExprKind::Name(name) if name == wanted)
}

fn is_dotted_name(mut expression: &Expr) -> bool {
    while let ExprKind::Attribute { object, .. } = &expression.kind {
        expression = object;
    }
    matches!(expression.kind, ExprKind::Name(_))
}
