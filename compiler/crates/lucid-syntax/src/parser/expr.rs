//! Operators, from the loosest to the tightest. Precedence is Python's.

use super::{Parse, Parser};
use crate::ast::{BinaryOp, CompareOp, Comparison, Expr, ExprKind, Literal, LogicalOp, TypeExpr, TypeKind, UnaryOp};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

impl Parser<'_> {
    /// An expression, or `name := expression`.
    pub(super) fn named_expression(&mut self) -> Parse<Expr> {
        if !self.at_name_before(TokenKind::ColonEqual) {
            return self.expression();
        }
        let name = self.name()?;
        self.bump();
        let (start, value) = (name.span, Box::new(self.expression()?));
        Ok(self.finish(start, ExprKind::Walrus { name, value }))
    }

    pub(super) fn expression(&mut self) -> Parse<Expr> {
        self.nested(Self::conditional)
    }

    pub(super) fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// `a if p else b if q else c` leans right, but is read in a loop so that its length does not count as nesting.
    fn conditional(&mut self) -> Parse<Expr> {
        let mut arms = Vec::new();
        let mut value = loop {
            let start = self.span();
            let value = match self.kind() {
                TokenKind::Def => break self.anonymous_function()?,
                TokenKind::Lambda => break self.lambda()?,
                _ => self.disjunction()?,
            };
            if !self.eat(TokenKind::If) {
                break value;
            }
            arms.push((start, value, self.disjunction()?));
            self.expect(TokenKind::Else, "else")?;
        };
        while let Some((start, then, condition)) = arms.pop() {
            self.add_link()?;
            let (condition, then, otherwise) = (Box::new(condition), Box::new(then), Box::new(value));
            value = self.finish(start, ExprKind::Conditional { condition, then, otherwise });
        }
        Ok(value)
    }

    /// An expression that stops before `if`.
    pub(super) fn disjunction(&mut self) -> Parse<Expr> {
        self.operand(|parser| parser.logical(LogicalOp::Or, |parser| parser.logical(LogicalOp::And, Self::inversion)))
    }

    fn logical(&mut self, op: LogicalOp, rule: impl Fn(&mut Self) -> Parse<Expr>) -> Parse<Expr> {
        let start = self.span();
        let first = rule(self)?;
        if !self.eat_logical(op) {
            return Ok(first);
        }
        let mut operands = vec![first, self.operand(&rule)?];
        while self.eat_logical(op) {
            operands.push(self.operand(&rule)?);
        }
        self.add_link()?;
        Ok(self.finish(start, ExprKind::Logical { op, operands }))
    }

    fn eat_logical(&mut self, op: LogicalOp) -> bool {
        let (keyword, symbol, word) = match op {
            LogicalOp::And => (TokenKind::And, TokenKind::DoubleAmpersand, "and"),
            LogicalOp::Or => (TokenKind::Or, TokenKind::DoubleBar, "or"),
        };
        if self.at(symbol) {
            self.report_symbol_for_word(word);
        }
        self.eat(keyword) || self.eat(symbol)
    }

    /// Reports the symbol here, which another language has for `word`.
    fn report_symbol_for_word(&mut self, word: &str) {
        let (span, next) = (self.span(), self.token_at(self.position + 1));
        let needs_space_before = self.previous_span().end == span.start && self.previous_kind().closer().is_none();
        let space = |is_needed| if is_needed { " " } else { "" };
        let replacement = format!("{}{word}{}", space(needs_space_before), space(next.start == span.end));
        self.report_misspelling(msg::foreign_spelling(span, self.token_text(), word), &replacement);
    }

    fn inversion(&mut self) -> Parse<Expr> {
        if self.at(TokenKind::Not) { self.prefix(UnaryOp::Not, Self::inversion) } else { self.comparison() }
    }

    fn prefix(&mut self, op: UnaryOp, rule: fn(&mut Self) -> Parse<Expr>) -> Parse<Expr> {
        let start = self.bump();
        let operand = Box::new(self.nested(rule)?);
        Ok(self.finish(start, ExprKind::Unary { op, operand }))
    }

    fn comparison(&mut self) -> Parse<Expr> {
        let start = self.span();
        let first = self.binary(0)?;
        let kind = if self.at(TokenKind::Is) {
            self.type_test(first)?
        } else if self.comparison_operator().is_some() {
            let mut rest = Vec::with_capacity(1);
            while let Some(op) = self.comparison_operator() {
                let word = self.bump();
                let op_span = if op == CompareOp::NotIn { word.to(self.bump()) } else { word };
                rest.push(Comparison { op, op_span, right: self.arithmetic()? });
            }
            ExprKind::Compare { first: Box::new(first), rest }
        } else {
            return Ok(first);
        };
        if self.at(TokenKind::Is) || self.comparison_operator().is_some() {
            return Err(self.fail(msg::chained_type_test(self.span())));
        }
        self.add_link()?;
        Ok(self.finish(start, kind))
    }

    fn comparison_operator(&self) -> Option<CompareOp> {
        match self.kind() {
            TokenKind::Compare(op) => Some(op),
            TokenKind::In => Some(CompareOp::In),
            TokenKind::Not if self.peek(1) == TokenKind::In => Some(CompareOp::NotIn),
            _ => None,
        }
    }

    fn type_test(&mut self, value: Expr) -> Parse<ExprKind> {
        use TokenKind::*;
        let word = self.bump();
        let negated = self.eat(Not);
        let (value, op_span) = (Box::new(value), self.since(word));
        let checkpoint = self.checkpoint();
        if let Ok(target) = self.type_expression()
            && !matches!(self.kind(), LeftParen | LeftBracket | Dot | Question | Operator(_))
            && !looks_like_item(&target)
        {
            return Ok(ExprKind::Is { value, negated, op_span, target });
        }
        self.rewind(checkpoint);
        let right = self.arithmetic()?;
        let op = if negated { CompareOp::NotIdentical } else { CompareOp::Identical };
        self.report_misspelling(msg::is_before_value(op_span, op.symbol()), op.symbol());
        Ok(ExprKind::Compare { first: value, rest: vec![Comparison { op, op_span, right }] })
    }

    /// An expression that stops before any comparison, `in` among them.
    pub(super) fn arithmetic(&mut self) -> Parse<Expr> {
        self.operand(|parser| parser.binary(0))
    }

    /// Precedence climbing, over the operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Parse<Expr> {
        let start = self.span();
        let mut left = self.unary()?;
        while let TokenKind::Operator(op) = self.kind()
            && precedence(op) > floor
        {
            if self.at_increment(op) {
                self.skip_increment(op);
                break;
            }
            let op_span = self.bump();
            let right = Box::new(match op {
                BinaryOp::Power => self.nested(Self::power)?,
                _ => self.operand(|parser| parser.binary(precedence(op)))?,
            });
            self.add_link()?;
            left = self.finish(start, ExprKind::Binary { op, op_span, left: Box::new(left), right });
        }
        Ok(left)
    }

    /// What a sign or `**` applies to: `-a ** b` is `-(a ** b)`, and `a ** b ** c` is `a ** (b ** c)`.
    fn power(&mut self) -> Parse<Expr> {
        self.binary(precedence(BinaryOp::Power) - 1)
    }

    /// `x++`, as opposed to `x ++ y`, which adds.
    fn at_increment(&self, op: BinaryOp) -> bool {
        matches!(op, BinaryOp::Add | BinaryOp::Subtract)
            && self.peek(1) == self.kind()
            && (self.peek(2).ends_statement() || self.peek(2).is_closer())
    }

    fn skip_increment(&mut self, op: BinaryOp) {
        let span = self.bump().to(self.bump());
        let assignment = format!("{}= 1", op.symbol());
        let fix = self.kind().ends_statement().then(|| (span, format!(" {assignment}")));
        self.report(msg::foreign_spelling(span, self.source(span), &assignment).fix(fix));
    }

    fn unary(&mut self) -> Parse<Expr> {
        match self.kind() {
            TokenKind::MINUS => self.prefix(UnaryOp::Negate, Self::power),
            TokenKind::PLUS => self.prefix(UnaryOp::Plus, Self::power),
            TokenKind::Tilde => self.prefix(UnaryOp::Invert, Self::power),
            TokenKind::Bang if !matches!(self.peek(1), TokenKind::LeftBracket | TokenKind::LeftBrace) => {
                let start = self.span();
                self.report_symbol_for_word("not");
                self.prefix(UnaryOp::Not, Self::power)?;
                Ok(self.finish(start, ExprKind::Error))
            }
            TokenKind::Await => {
                self.skip_async();
                self.nested(Self::unary)
            }
            _ => self.postfix(),
        }
    }
}

fn precedence(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        BitOr => 1,
        BitXor => 2,
        BitAnd => 3,
        ShiftLeft | ShiftRight => 4,
        Add | Subtract => 5,
        Multiply | MatrixMultiply | Divide | FloorDivide | Remainder => 6,
        Power => 7,
    }
}

/// `xs[0]` is a well-formed type, as `list[0]` is, but nobody means it as one.
fn looks_like_item(target: &TypeExpr) -> bool {
    let TypeKind::Named { path, arguments } = &target.kind else { return false };
    let is_variable = |name: &str| !name.starts_with(char::is_uppercase) && !matches!(name, "list" | "set" | "deque");
    matches!(&arguments[..], [TypeExpr { kind: TypeKind::Literal(Literal::Int(_) | Literal::Str(_)), .. }])
        && path.last().is_some_and(|last| is_variable(&last.name))
}
