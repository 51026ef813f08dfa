//! Functions, methods and classes as values, and calls with arguments left open. Each becomes a closure around a call.

use super::BodyChecker;
use super::arguments::{Argument, Operand, Repeat};
use super::calls::{Callable, Owner, Signature};
use super::closures::Nesting;
use crate::model::Name;
use crate::relate::Inference;
use crate::syntax::Sites;
use crate::typed::{Expr, ExprKind, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{Ident, ParameterKind};

impl BodyChecker<'_> {
    pub(super) fn function_value(&mut self, callable: Callable, hint: TypeId, span: Span) -> Expr {
        let expected = self.expected_function(hint);
        let mut statements = Vec::new();
        let callable = self.capture_callee(callable, &mut statements);
        let sole = match self.sole_signature(&callable, span) {
            Ok(sole) => sole,
            Err(stand_in) => return stand_in,
        };
        let has_own_type = |it: &Signature| {
            let is_spread = it.parameters.iter().any(|it| it.kind == ParameterKind::Rest || it.is_shown);
            it.open.is_empty()
                && expected.as_ref().is_none_or(|(takes, _)| takes.len() == it.parameters.len() && !is_spread)
        };
        let closure = match (sole, &expected) {
            (Some(signature), _) if has_own_type(&signature) => self.whole_function(&callable, signature, span),
            (_, Some((takes, gives))) if takes.iter().all(|&it| !self.types.has_hole(it)) => {
                self.wrapper(takes, *gives, span, |this, reads| {
                    this.call(callable, reads.into_iter().map(Argument::value).collect(), *gives, span)
                })
            }
            _ if hint == TypeId::ERROR => Expr::invalid(span),
            _ => match self.unbound_parameters(&callable) {
                Some(takes) => self.wrapper(&takes, TypeId::HOLE, span, |this, reads| {
                    this.call(callable, reads.into_iter().map(Argument::value).collect(), TypeId::HOLE, span)
                }),
                None => self.fail(msg::function_needs_context(span, self.excerpt(span))),
            },
        };
        Expr::block(statements, closure)
    }

    /// The signature of a callable that has exactly one.
    fn sole_signature(&mut self, callable: &Callable, span: Span) -> Result<Option<Signature>, Expr> {
        let callable = match callable {
            Callable::Dispatch(_) | Callable::Replace(_) => return Ok(None),
            Callable::Member { owner: Owner::Class(class, _), name, .. } if self.is_method_of(*class, &name.name) => {
                return Ok(None);
            }
            Callable::Member { owner: Owner::Object(object), .. } | Callable::Value(object)
                if self.types.is_union(object.ty) =>
            {
                return Ok(None);
            }
            other => other.clone(),
        };
        let mut signatures = self.signatures(callable, span)?;
        Ok(signatures.pop().filter(|_| signatures.is_empty()))
    }

    /// What `Class.method` takes, if nothing about it is generic.
    fn unbound_parameters(&self, callable: &Callable) -> Option<Vec<TypeId>> {
        let Callable::Member { owner: Owner::Class(class, _), name, .. } = callable else { return None };
        let (_, member) = self.declaration_of(*class, &name.name, crate::relate::Access::Read)?;
        let [method] = member.functions()[..] else { return None };
        let method = &self.model.functions[method];
        (method.generics.is_empty() && method.has_receiver())
            .then(|| method.parameters.iter().map(|it| it.ty).collect())
    }

    /// The function with all its parameters, of which `*rest` is one list.
    fn whole_function(&mut self, callable: &Callable, signature: Signature, span: Span) -> Expr {
        if let Callable::Functions { variable: Some(variable), arguments: None, .. } = callable {
            return self.read(*variable, span);
        }
        let takes: Vec<TypeId> =
            signature.parameters.iter().map(|it| self.types.substitute(it.ty, &signature.taken)).collect();
        self.wrapper(&takes, TypeId::HOLE, span, |this, reads| {
            let mut arguments = Vec::new();
            for (read, parameter) in reads.into_iter().zip(&signature.parameters) {
                arguments.push(if parameter.kind == ParameterKind::Rest {
                    let item = this.temporary(this.list_element(read.ty), span);
                    Argument {
                        repeat: Some(Repeat { item, iterable: read, is_spread: true }),
                        ..Argument::value(this.read(item, span))
                    }
                } else {
                    Argument::value(read)
                });
            }
            this.apply(&signature, &(0..takes.len()).collect::<Vec<_>>(), arguments, TypeId::HOLE, span)
        })
    }

    fn wrapper(
        &mut self,
        takes: &[TypeId],
        gives: TypeId,
        span: Span,
        call: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        let parameters: Vec<_> = takes.iter().map(|&ty| (Ident { name: Name::default(), span }, ty)).collect();
        self.closure(&parameters, Sites::default(), Nesting::Immediate, span, |this, reads| {
            let mut value = [call(this, reads)];
            let result = this.settle_on(&mut value, gives);
            let [value] = value;
            (value, result)
        })
    }

    /// `f(a, _)`
    pub(super) fn partial_call(
        &mut self,
        callable: Callable,
        mut arguments: Vec<Argument>,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        let mut statements = Vec::new();
        let callable = self.capture_callee(callable, &mut statements);
        let sole = self.sole_signature(&callable, span).and_then(|sole| {
            let matched = sole.map(|it| self.match_arguments(&it, &arguments, span).map(|slots| (it, slots)));
            matched.transpose().map_err(|error| self.fail(*error))
        });
        let sole = match sole {
            Ok(sole) => sole,
            Err(stand_in) => return self.abandon(arguments, stand_in),
        };
        let mut inference = Inference::new(sole.as_ref().map_or(&[], |(it, _)| &it.open));
        let formal = |this: &Self, position: usize| {
            sole.as_ref().map_or(TypeId::HOLE, |(it, slots)| this.formal(it, slots[position]))
        };
        let wanted = |this: &Self, position: usize, inference: &Inference| {
            sole.as_ref().map_or(TypeId::HOLE, |(it, _)| this.argument_hint(it, formal(this, position), inference, &[]))
        };
        for (position, argument) in arguments.iter_mut().enumerate().filter(|(_, it)| !it.is_left_open()) {
            self.prepare(argument, wanted(self, position, &inference));
            if matches!(argument.operand, Operand::Source(source) if self.is_empty_container(source)) {
                argument.operand = Operand::Value(self.argument_value(argument, wanted(self, position, &inference)));
            }
            argument.source = None;
            match (&mut argument.repeat, &mut argument.operand) {
                (Some(_), _) => return self.fail(msg::spread_in_partial_call(argument.span)),
                (None, Operand::Value(value)) => {
                    self.infer_from(&mut inference, formal(self, position), self.natural_type(value));
                    *value = self.capture(value.clone(), &mut statements);
                }
                (None, Operand::Callable(inner)) => *inner = self.capture_callee(inner.clone(), &mut statements),
                (None, Operand::Source(_)) => {}
            }
        }
        let open: Vec<usize> = (0..arguments.len()).filter(|&it| arguments[it].is_left_open()).collect();
        let expected = self.expected_function(hint).filter(|(takes, _)| takes.len() == open.len());
        let mut takes = Vec::new();
        for (number, &position) in open.iter().enumerate() {
            let candidates =
                expected.iter().map(|(takes, _)| takes[number]).chain([wanted(self, position, &inference)]);
            match candidates.into_iter().find(|&it| !self.types.has_hole(it)) {
                Some(ty) => takes.push(ty),
                None if hint == TypeId::ERROR => return Expr::invalid(span),
                None => return self.fail(msg::function_needs_context(span, self.excerpt(span))),
            }
        }
        let gives = expected.map_or(TypeId::HOLE, |(_, gives)| gives);
        let closure = self.wrapper(&takes, gives, span, |this, reads| {
            for (&position, read) in open.iter().zip(reads) {
                let argument = &mut arguments[position];
                (argument.operand, argument.source) = (Operand::Value(Expr { span: argument.span, ..read }), None);
            }
            this.call(callable, arguments, gives, span)
        });
        Expr::block(statements, closure)
    }

    fn capture_callee(&mut self, mut callable: Callable, out: &mut Vec<Stmt>) -> Callable {
        if let Callable::Value(value) | Callable::Member { owner: Owner::Object(value) | Owner::Parent(value), .. } =
            &mut callable
        {
            *value = self.capture(value.clone(), out);
        }
        callable
    }

    /// Evaluates a value now for a closure to use later. Each closure gets its own.
    fn capture(&mut self, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        if matches!(value.kind, ExprKind::Literal(_) | ExprKind::Invalid) {
            return value;
        }
        let (variable, span) = (self.temporary(value.ty, value.span), value.span);
        out.extend([Stmt::new(StmtKind::Fresh(variable), span), Stmt::assign(variable, value)]);
        self.read(variable, span)
    }
}
