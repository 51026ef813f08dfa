//! Choosing among a library function's signatures: the first that takes the arguments.

use super::BodyChecker;
use super::arguments::{Argument, Operand};
use super::calls::Signature;
use crate::typed::{Expr, ExprKind};
use crate::types::TypeId;
use lucid_diagnostics::{Diagnostic, Span, msg};

/// A signature whose parameters the arguments fill, and the parameter of each.
type Candidate = (Signature, Vec<usize>);

impl BodyChecker<'_> {
    pub(super) fn call_signatures(
        &mut self,
        signatures: Vec<Signature>,
        arguments: Vec<Argument>,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        self.note_keywords(&signatures, &arguments);
        if signatures.iter().all(|it| it.is_broken) {
            return self.abandon(arguments, Expr::invalid(span));
        }
        let (mut candidates, mut refusals) = (Vec::new(), Vec::new());
        for signature in signatures {
            match self.match_arguments(&signature, &arguments, span) {
                Ok(slots) => candidates.push((signature, slots)),
                Err(error) => refusals.push(*error),
            }
        }
        match &candidates[..] {
            [] => {
                // The signature that got furthest is the one that was most likely meant.
                let furthest =
                    refusals.into_iter().rev().max_by_key(|it| if it.span == span { span.end } else { it.span.start });
                furthest.into_iter().for_each(|error| self.report(error));
                self.abandon(arguments, Expr::invalid(span))
            }
            [(signature, slots)] => self.apply(signature, slots, arguments, hint, span),
            _ => self.choose(&candidates, arguments, hint, span),
        }
    }

    fn choose(&mut self, candidates: &[Candidate], mut arguments: Vec<Argument>, hint: TypeId, span: Span) -> Expr {
        arguments.iter_mut().for_each(|argument| self.prepare(argument, TypeId::HOLE));
        let (first, slots) = &candidates[0];
        let telling = arguments.iter().zip(slots).filter(|&(_, &slot)| !first.parameters[slot].is_shown);
        let types: Vec<TypeId> = telling.filter_map(|(argument, _)| Some(argument.checked()?.ty)).collect();
        if types.iter().any(|&it| self.types.has_error(it) || (self.types.has_unknown(it) && self.would_rather_wait()))
        {
            return self.abandon(arguments, Expr::invalid(span));
        }
        let mut failures = Vec::new();
        if let Some(call) = self.first_fit(candidates, &arguments, hint, span, &mut failures) {
            return call;
        }
        // A literal or a generic call was checked with nothing expected, and may do better once something is.
        let is_pliable = |it: &Argument| {
            it.source.is_some()
                && it.checked().is_some_and(|it| self.types.class_id(it.ty).is_none_or(|it| !it.is_scalar()))
        };
        if arguments.iter().any(is_pliable) {
            let mut again = arguments.clone();
            for argument in again.iter_mut().filter(|it| is_pliable(it)) {
                argument.operand = argument.source.map_or(argument.operand.clone(), Operand::Source);
            }
            if let Some(call) = self.first_fit(candidates, &again, hint, span, &mut Vec::new()) {
                return call;
            }
        }
        match self.split_union_argument(candidates, &arguments, hint, span) {
            Some(call) => call,
            None => self.report_no_fit(candidates, &arguments, failures, span),
        }
    }

    fn first_fit(
        &mut self,
        candidates: &[Candidate],
        arguments: &[Argument],
        hint: TypeId,
        span: Span,
        failures: &mut Vec<Diagnostic>,
    ) -> Option<Expr> {
        for (signature, slots) in candidates {
            let is_hopeless = |(argument, &slot): (&Argument, &usize)| {
                let formal = self.formal(signature, slot);
                formal != TypeId::HOLE
                    && !self.types.has_parameters(formal)
                    && argument.checked().is_some_and(|it| !self.accepts(it, formal))
            };
            if arguments.iter().zip(slots).any(is_hopeless) {
                continue;
            }
            match self.attempt(|this| this.apply(signature, slots, arguments.to_vec(), hint, span)) {
                Ok(call) => return Some(call),
                Err(errors) => failures.extend(errors.into_iter().find(Diagnostic::is_error)),
            }
        }
        None
    }

    /// Each alternative of a union may have a signature of its own.
    fn split_union_argument(
        &mut self,
        candidates: &[Candidate],
        arguments: &[Argument],
        hint: TypeId,
        span: Span,
    ) -> Option<Expr> {
        let is_union = |it: &Argument| {
            it.repeat.is_none() && it.checked().is_some_and(|it| self.types.is_union(self.types.widen(it.ty)))
        };
        let position = arguments.iter().position(is_union)?;
        let split = self.attempt(|this| {
            let (mut candidates, mut arguments, mut statements) = (candidates.to_vec(), arguments.to_vec(), Vec::new());
            let receiver = candidates[0].0.receiver.take().map(|it| this.hold(it, &mut statements));
            candidates.iter_mut().for_each(|(signature, _)| signature.receiver = receiver.clone());
            for argument in arguments.iter_mut().filter(|it| it.repeat.is_none()) {
                if let Operand::Value(value) = &mut argument.operand {
                    *value = this.hold(value.clone(), &mut statements);
                    argument.source = None;
                }
            }
            let value = this.argument_value(&arguments[position], TypeId::HOLE);
            let call = this.by_alternative(value, |this, one| {
                arguments[position].operand = Operand::Value(one);
                this.choose(&candidates, arguments.clone(), hint, span)
            });
            Expr::block(statements, call)
        });
        split.ok()
    }

    fn report_no_fit(
        &mut self,
        candidates: &[Candidate],
        arguments: &[Argument],
        failures: Vec<Diagnostic>,
        span: Span,
    ) -> Expr {
        // A fault inside an anonymous function, or a bound that is not met, says more than a list of types would.
        let mismatch = msg::type_mismatch(span, "", "").code;
        let is_inside = |error: &Diagnostic| {
            arguments.iter().any(|it| it.checked().is_none() && it.span.contains(error.span) && it.span != error.span)
        };
        let telling = failures.iter().find(|it| it.code != mismatch).filter(|_| candidates.len() <= 2);
        if let Some(error) = failures.iter().find(|it| is_inside(it)).or(telling) {
            return self.fail(error.clone());
        }
        let describe = |argument: &Argument| {
            let ty = argument
                .checked()
                .map_or_else(|| self.excerpt(argument.span).to_owned(), |it| self.show(self.natural_type(it)));
            argument.keyword.map_or(ty.clone(), |keyword| format!("{}={ty}", keyword.name))
        };
        let given: Vec<String> = arguments.iter().map(describe).collect();
        let forms: indexmap::IndexSet<String> =
            candidates.iter().map(|(signature, slots)| self.describe_form(signature, slots, arguments)).collect();
        let advice = candidates.iter().find_map(|(signature, slots)| {
            arguments.iter().zip(slots).find_map(|(argument, &slot)| {
                let (value, wanted) =
                    (argument.checked()?, self.types.substitute(self.formal(signature, slot), &signature.taken));
                let fits = matches!(value.kind, ExprKind::Invalid) || self.accepts(value, wanted);
                let help = crate::habits::mismatch_help(self, value.ty, wanted, Some(value.span)).filter(|_| !fits)?;
                Some((help, crate::habits::mismatch_fix(self, value.ty, wanted, value.span)))
            })
        });
        let (help, fix) = advice.unwrap_or_else(|| (msg::overload_forms(Vec::from_iter(forms).join("`, `")), None));
        self.fail(msg::no_overload(span, &candidates[0].0.name, given.join(", ")).help(help).fix(fix))
    }

    fn describe_form(&self, signature: &Signature, slots: &[usize], arguments: &[Argument]) -> String {
        let describe = |(argument, &slot): (&Argument, &usize)| {
            let ty = self.show(self.types.substitute(self.formal(signature, slot), &signature.taken));
            argument.keyword.map_or(ty.clone(), |keyword| format!("{}={ty}", keyword.name))
        };
        format!("({})", arguments.iter().zip(slots).map(describe).collect::<Vec<_>>().join(", "))
    }
}
