//! The arguments of a call, and which parameter each goes to.

use super::BodyChecker;
use super::calls::{Callable, Signature};
use super::collections::may_skip;
use super::loops::Items;
use super::names::Meaning;
use crate::checker::MaybeLabel;
use crate::known::is_private;
use crate::model::{Definition, VariableId};
use crate::syntax::{argument_value, is_discard};
use crate::typed::Expr;
use crate::types::TypeId;
use lucid_diagnostics::suggest::with_suggestion;
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_syntax::ast::{self, Ident, ParameterKind};

#[derive(Clone)]
pub(super) struct Argument<'a> {
    pub(super) keyword: Option<&'a Ident>,
    pub(super) operand: Operand<'a>,
    /// Its text, where checking that again with another hint could give it another type.
    pub(super) source: Option<&'a ast::Expr>,
    pub(super) repeat: Option<Repeat>,
    /// Its text, if that may choose `skip`.
    pub(super) skipping: Option<&'a ast::Expr>,
    pub(super) span: Span,
}

#[derive(Clone)]
pub(super) enum Operand<'a> {
    Source(&'a ast::Expr),
    /// It becomes a value once the type of its parameter is known.
    Callable(Callable),
    Value(Expr),
}

/// An argument that is given once for each item of an iterable. Its operand reads `item`.
#[derive(Clone)]
pub(super) struct Repeat {
    pub(super) item: VariableId,
    pub(super) iterable: Expr,
    /// `*items`; otherwise the iterable is a list of one item, or of none where `skip` was chosen.
    pub(super) is_spread: bool,
}

impl<'a> Argument<'a> {
    pub(super) fn value(value: Expr) -> Argument<'a> {
        Argument {
            keyword: None,
            span: value.span,
            operand: Operand::Value(value),
            source: None,
            repeat: None,
            skipping: None,
        }
    }

    pub(super) fn source(source: &'a ast::Expr) -> Argument<'a> {
        Argument {
            keyword: None,
            operand: Operand::Source(source),
            source: Some(source),
            repeat: None,
            skipping: None,
            span: source.span,
        }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.keyword.is_none() && self.repeat.is_none()
    }

    pub(super) fn is_left_open(&self) -> bool {
        matches!(self.operand, Operand::Source(source) if is_discard(source))
    }

    pub(super) fn checked(&self) -> Option<&Expr> {
        match &self.operand {
            Operand::Value(value) => Some(value),
            Operand::Source(_) | Operand::Callable(_) => None,
        }
    }
}

impl BodyChecker<'_> {
    pub(super) fn arguments<'a>(&mut self, written: &'a [ast::Argument]) -> Vec<Argument<'a>> {
        let argument = |written: &'a ast::Argument| {
            let source = argument_value(written);
            let keyword = match written {
                ast::Argument::Keyword(name, _) => Some(name),
                _ => None,
            };
            let argument = if matches!(written, ast::Argument::Spread(_)) {
                let items = self.items(source, TypeId::HOLE);
                self.repeated(items, None, source.span)
            } else if may_skip(source) {
                self.skippable(source, TypeId::HOLE)
            } else {
                Argument::source(source)
            };
            Argument { keyword, ..argument }
        };
        written.iter().map(argument).collect()
    }

    fn skippable<'a>(&mut self, source: &'a ast::Expr, hint: TypeId) -> Argument<'a> {
        let items = self.present_value(source, hint);
        self.repeated(items, Some(source), source.span)
    }

    fn repeated<'a>(&mut self, items: Items, skipping: Option<&'a ast::Expr>, span: Span) -> Argument<'a> {
        let item = self.temporary(items.element, span);
        let repeat = Repeat { item, iterable: items.iterable, is_spread: skipping.is_none() };
        Argument { repeat: Some(repeat), skipping, ..Argument::value(self.read(item, span)) }
    }

    /// An argument that may be `skip` was checked with nothing expected, and may do better once its parameter is known.
    pub(super) fn fit_skippable(&mut self, argument: &mut Argument, formal: TypeId) {
        let is_whole = formal != TypeId::HOLE && !self.types.has_parameters(formal);
        if let (Some(source), Some(value), true) = (argument.skipping, argument.checked(), is_whole)
            && !self.accepts(value, formal)
        {
            *argument = Argument { keyword: argument.keyword, ..self.skippable(source, formal) };
        }
    }

    /// Checks an argument now, unless its type depends on what the other arguments say.
    pub(super) fn prepare(&mut self, argument: &mut Argument, hint: TypeId) {
        let Operand::Source(source) = argument.operand else { return };
        argument.operand = match source.kind {
            _ if is_function_literal(source) || self.is_empty_container(source) => return,
            ast::ExprKind::Name(_) | ast::ExprKind::Attribute { .. } | ast::ExprKind::Subscript { .. } => {
                argument.source = None;
                match self.meaning(source) {
                    Meaning::Callable(callable) => Operand::Callable(callable),
                    other => Operand::Value(self.value_of(other, hint, source.span)),
                }
            }
            _ => Operand::Value(self.infer(source, hint)),
        };
    }

    pub(super) fn is_empty_container(&self, source: &ast::Expr) -> bool {
        match &source.kind {
            ast::ExprKind::List(elements) | ast::ExprKind::Set(elements) => elements.is_empty(),
            ast::ExprKind::Dict(entries) => entries.is_empty(),
            ast::ExprKind::Call { callee, arguments } if let ast::ExprKind::Name(name) = &callee.kind => {
                let class = self.global(self.module(), name);
                arguments.is_empty()
                    && matches!(class, Some(&Definition::Class(class)) if self.model.classes[class].is_container)
            }
            _ => false,
        }
    }

    pub(super) fn argument_value(&mut self, argument: &Argument, hint: TypeId) -> Expr {
        match &argument.operand {
            Operand::Source(source) => self.infer(source, hint),
            Operand::Callable(callable) => self.function_value(callable.clone(), hint, argument.span),
            Operand::Value(value) => value.clone(),
        }
    }

    /// Looks for mistakes in the arguments of a call that cannot be made.
    pub(super) fn abandon(&mut self, arguments: Vec<Argument>, stand_in: Expr) -> Expr {
        for argument in arguments.iter().filter(|it| !it.is_left_open()) {
            self.argument_value(argument, TypeId::ERROR);
        }
        stand_in
    }

    /// The position of each argument's parameter.
    pub(super) fn match_arguments(
        &self,
        signature: &Signature,
        arguments: &[Argument],
        span: Span,
    ) -> Result<Vec<usize>, Box<Diagnostic>> {
        let Signature { name, parameters, .. } = signature;
        let declared = |error: Diagnostic| {
            Box::new(error.maybe_label(self.user_span(signature.declared_at), msg::declared_here(name)))
        };
        let is_positional = |kind| matches!(kind, ParameterKind::PositionalOnly | ParameterKind::Ordinary);
        let positional = parameters.iter().take_while(|it| is_positional(it.kind)).count();
        let rest = parameters.iter().position(|it| it.kind == ParameterKind::Rest);
        let (mut slots, mut next) = (Vec::new(), 0);
        for argument in arguments {
            slots.push(match (argument.keyword, rest) {
                (Some(keyword), _) => {
                    let slot = self.keyword_slot(signature, keyword).map_err(|it| declared(*it))?;
                    if slots.contains(&slot) {
                        return Err(declared(msg::argument_twice(keyword.span, name, &keyword.name)));
                    }
                    if argument.repeat.is_some() && parameters[slot].default.is_none() {
                        return Err(declared(msg::skipped_required(argument.span, &keyword.name)));
                    }
                    slot
                }
                (None, Some(rest)) if next == positional => rest,
                (None, _) if let Some(repeat) = &argument.repeat => {
                    let span = argument.span;
                    return Err(declared(if repeat.is_spread {
                        msg::spread_into_fixed(span, name)
                    } else {
                        msg::misplaced_skip(span)
                    }));
                }
                (None, _) if next < positional => {
                    next += 1;
                    next - 1
                }
                (None, _) => {
                    let given = arguments.iter().filter(|it| it.keyword.is_none()).count();
                    return Err(declared(msg::too_many_arguments(argument.span, name, positional, given)));
                }
            });
        }
        let is_missing = |&(slot, it): &(usize, &crate::model::Parameter)| {
            it.default.is_none() && it.kind != ParameterKind::Rest && !slots.contains(&slot)
        };
        let missing: Vec<&str> =
            parameters.iter().enumerate().filter(is_missing).map(|(_, it)| it.name.as_str()).collect();
        match missing.first() {
            None => Ok(slots),
            Some(&"") => Err(declared(msg::too_few_arguments(span, name, positional, arguments.len()))),
            Some(_) => Err(declared(msg::missing_argument(span, name, missing.join("`, `")))),
        }
    }

    fn keyword_slot(&self, signature: &Signature, keyword: &Ident) -> Result<usize, Box<Diagnostic>> {
        let Signature { name, parameters, .. } = signature;
        let Some(slot) = parameters.iter().position(|it| it.name == keyword.name) else {
            if parameters.first().is_some_and(|it| it.name.is_empty()) {
                return Err(Box::new(msg::keyword_through_value(keyword.span, name)));
            }
            let names = parameters.iter().map(|it| &it.name).filter(|it| !is_private(it));
            return Err(Box::new(with_suggestion(
                msg::unknown_keyword(keyword.span, name, &keyword.name),
                &keyword.name,
                names,
            )));
        };
        match parameters[slot].kind {
            ParameterKind::Ordinary | ParameterKind::KeywordOnly => Ok(slot),
            ParameterKind::PositionalOnly | ParameterKind::Rest => {
                Err(Box::new(msg::positional_only(keyword.span, name, &keyword.name)))
            }
        }
    }
}

/// An anonymous function, or a call with an argument left open.
pub(super) fn is_function_literal(source: &ast::Expr) -> bool {
    match &source.kind {
        ast::ExprKind::Anonymous { .. } => true,
        ast::ExprKind::Call { arguments, .. } => arguments.iter().map(argument_value).any(is_discard),
        _ => false,
    }
}
