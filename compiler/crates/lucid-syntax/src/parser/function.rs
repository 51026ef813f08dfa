//! Functions and methods of every kind.

use super::decorator::Decorator;
use super::modifier::{Modifier, Modifiers};
use super::{Parse, Parser};
use crate::ast::{BinaryOp, CompareOp, Function, FunctionKind, Ident, StmtKind};
use crate::token::TokenKind;
use lucid_diagnostics::{Span, msg};

/// All that stands before a definition's `def`, `class` or name.
pub(super) struct Preamble {
    pub(super) decorators: Vec<Decorator>,
    /// The first token after the decorators.
    pub(super) start: Span,
    pub(super) modifiers: Modifiers,
}

impl Parser<'_> {
    pub(super) fn preamble(&mut self) -> Parse<Preamble> {
        let decorators = self.decorators();
        if !self.at_definition() {
            return Err(self.expected(msg::a_definition()));
        }
        Ok(Preamble { decorators, start: self.span(), modifiers: self.modifiers() })
    }

    pub(super) fn at_class(&self, preamble: &Preamble) -> bool {
        self.at(TokenKind::Class) || preamble.modifiers.has(|modifier| modifier == Modifier::Trait)
    }

    /// A function, class or trait that is not a member.
    pub(super) fn definition(&mut self) -> Parse<StmtKind> {
        let mut preamble = self.preamble()?;
        if self.at_class(&preamble) {
            return Ok(StmtKind::Class(Box::new(self.class(preamble)?)));
        }
        let is_for_member =
            |modifier| matches!(modifier, Modifier::Final | Modifier::Override) || modifier.replaces_def();
        let misplaced = preamble.modifiers.take_first(is_for_member);
        if let Some((_, span)) = misplaced {
            self.report(msg::only_in_class(span, self.source(span)));
            self.mute_line();
        }
        let mut function = self.function(preamble)?;
        if misplaced.is_some() {
            (function.is_broken, function.is_final, function.is_override) = (true, false, false);
        }
        Ok(StmtKind::Function(Box::new(function)))
    }

    pub(super) fn function(&mut self, Preamble { decorators, start, mut modifiers }: Preamble) -> Parse<Function> {
        let is_async = self.at(TokenKind::Async);
        if is_async {
            self.skip_async();
        }
        let def = self.span();
        let kind = self.function_kind(&mut modifiers);
        let is_final = modifiers.take(Modifier::Final).is_some();
        let is_override = modifiers.take(Modifier::Override).is_some();
        self.reject_modifiers(modifiers);
        let operator = self.operator_name(kind);
        let name = operator.clone().map_or_else(|| self.name(), Ok)?;
        let mut function = Function {
            name,
            kind,
            decorators: Vec::new(),
            is_override,
            is_final,
            type_parameters: Vec::new(),
            parameters: Vec::new(),
            result: None,
            body: None,
            postponed_body: None,
            library: None,
            header: start,
            is_broken: false,
        };
        self.signature(&mut function);
        if operator.is_some() && function.parameters.len() == 1 {
            rename_as_unary(&mut function.name);
        }
        let is_rejected = is_async || (kind == FunctionKind::Plain && function.name.name == "__init__");
        self.function_body(&mut function, is_rejected);
        self.decorate(&mut function, def, decorators);
        Ok(function)
    }

    /// Passes `def`, and the `dispatch` that may follow it.
    fn function_kind(&mut self, modifiers: &mut Modifiers) -> FunctionKind {
        let stated = modifiers.take_first(|modifier| matches!(modifier, Modifier::Kind(_)));
        let def = self.span();
        let has_def = self.eat(TokenKind::Def);
        if let Some((modifier @ Modifier::Kind(kind), word)) = stated {
            if has_def && modifier.replaces_def() {
                let fix = [(def.to(self.span().before()), String::new())];
                self.report(msg::needless_def(def, self.source(word)).fix(fix));
            }
            return kind;
        }
        let is_name = matches!(self.peek(1), TokenKind::LeftParen | TokenKind::LeftBracket);
        if !is_name && self.eat_word("dispatch") { FunctionKind::Dispatch } else { FunctionKind::Plain }
    }

    /// The method name for the operator's symbol here, if there is one.
    fn operator_name(&mut self, kind: FunctionKind) -> Option<Ident> {
        let method = match self.kind() {
            TokenKind::Operator(op) => op.method(),
            TokenKind::Tilde => "__invert__",
            TokenKind::Compare(CompareOp::Equal) => "__eq__",
            TokenKind::Compare(CompareOp::NotEqual) => "__ne__",
            TokenKind::Compare(CompareOp::Less) => "__lt__",
            TokenKind::Compare(CompareOp::LessEqual) => "__le__",
            TokenKind::Compare(CompareOp::Greater) => "__gt__",
            TokenKind::Compare(CompareOp::GreaterEqual) => "__ge__",
            _ => return None,
        };
        if kind != FunctionKind::Dispatch {
            self.report(msg::operator_without_dispatch(self.span(), self.token_text(), method));
        }
        Some(Ident { name: method.into(), span: self.bump() })
    }

    fn signature(&mut self, function: &mut Function) {
        let outcome = self.header(|parser| {
            let type_parameters = parser.type_parameters();
            function.type_parameters = type_parameters.items;
            if !parser.at(TokenKind::LeftParen) {
                return Err(parser.expected(msg::token("(")));
            }
            let parameters = parser.parameters();
            function.parameters = parameters.items;
            function.is_broken = type_parameters.is_broken || parameters.is_broken;
            function.result = parser.after(TokenKind::Arrow, Self::type_expression)?;
            Ok(())
        });
        function.header = self.since(function.header);
        if outcome.is_err() {
            function.is_broken = true;
            function.result.get_or_insert(super::types::error(function.name.span));
        }
    }

    fn function_body(&mut self, function: &mut Function, is_rejected: bool) {
        if self.at(TokenKind::Newline) && self.peek(1) != TokenKind::Indent {
            self.bump();
            return;
        }
        if self.peek(1) == TokenKind::PostponedBody && self.eat(TokenKind::Colon) {
            (function.body, function.postponed_body) = (Some(Vec::new()), Some(self.bump()));
            self.eat(TokenKind::Newline);
            return;
        }
        let was_in_rejected = self.is_in_rejected_function;
        self.is_in_rejected_function |= is_rejected;
        function.body = Some(self.block());
        self.is_in_rejected_function = was_in_rejected;
    }
}

fn rename_as_unary(operator: &mut Ident) {
    if operator.name == BinaryOp::Add.method() {
        operator.name = "__pos__".into();
    } else if operator.name == BinaryOp::Subtract.method() {
        operator.name = "__neg__".into();
    }
}
