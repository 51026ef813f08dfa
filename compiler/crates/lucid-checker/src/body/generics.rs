//! Checking arguments against one signature, and inferring its type arguments on the way.
//!
//! Arguments give their evidence in stages, the most definite first, so that a literal, an empty container or an
//! anonymous function can take its type from the others. The expected type of the result decides only what they leave
//! open, or where their own solution would not fit it.

use super::BodyChecker;
use super::arguments::{Argument, Operand};
use super::calls::Signature;
use super::coercion::Reason;
use crate::model::{ClassId, ParameterId};
use crate::relate::Inference;
use crate::typed::{Expr, ExprKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::ParameterKind;

pub(super) type Solution = Vec<(ParameterId, TypeId)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Value,
    Literal,
    EmptyContainer,
    Function,
}

impl BodyChecker<'_> {
    /// The type that one argument for this parameter must have. A parameter that takes anything has a hole.
    pub(super) fn formal(&self, signature: &Signature, slot: usize) -> TypeId {
        match &signature.parameters[slot] {
            parameter if parameter.is_shown => TypeId::HOLE,
            parameter if parameter.kind == ParameterKind::Rest => self.list_element(parameter.ty),
            parameter => parameter.ty,
        }
    }

    pub(super) fn apply(
        &mut self,
        signature: &Signature,
        slots: &[usize],
        mut arguments: Vec<Argument>,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        let formals: Vec<TypeId> = slots.iter().map(|&slot| self.formal(signature, slot)).collect();
        arguments.iter_mut().zip(&formals).for_each(|(argument, &formal)| self.fit_skippable(argument, formal));
        let mut expectation = Inference::new(&signature.open);
        self.infer_from_use(&mut expectation, signature.result, hint);
        let hinted = self.solve(&expectation);
        let earlier = self.diagnostics.borrow().len();
        let inferred = self.check_in_stages(signature, &formals, &mut arguments, &hinted);
        let (values, repeats): (Vec<Expr>, Vec<_>) = arguments
            .into_iter()
            .filter_map(|it| match it.operand {
                Operand::Value(value) => Some((value, it.repeat)),
                Operand::Source(_) | Operand::Callable(_) => None,
            })
            .unzip();
        let mut solution = self.complete(signature, &inferred, &hinted, span);
        let result =
            |solution: &Solution| self.types.substitute(signature.result, &[&signature.given[..], solution].concat());
        if hinted.iter().any(Option::is_some) && !self.types.probe(|| self.fits(result(&solution), hint)) {
            let expected = self.complete(signature, &hinted, &inferred, span);
            if self.is_solution(signature, &expected, &formals, &values) {
                solution = expected;
            }
        }
        let taken = [&signature.taken[..], &solution].concat();
        let snapshot = self.snapshot();
        let mut checked = Vec::new();
        for ((value, &formal), &slot) in values.into_iter().zip(&formals).zip(slots) {
            let parameter = &signature.parameters[slot];
            let (wanted, reason) = (
                self.types.substitute(formal, &taken),
                Reason::Argument(signature.name.clone(), parameter.name.clone(), parameter.span),
            );
            checked.push(match formal {
                TypeId::HOLE => value.afresh(),
                _ if self.strips_a_view(formal, &value, &taken)
                    || self.exposes_receiver(signature, formal, &value, &solution) =>
                {
                    self.fail(msg::view_escapes(value.span, self.show(value.ty), &signature.name))
                }
                _ => self.coerce(value, wanted, reason),
            });
        }
        if self.has_failed_since(&snapshot) {
            self.retract_uninferred(earlier);
        }
        if let Some((parameter, bound)) =
            self.failed_bound(signature, &taken).filter(|_| !self.has_failed_since(&snapshot))
        {
            let culprit = formals
                .iter()
                .position(|&it| self.types.mentions(it, &[parameter]))
                .map_or(span, |it| checked[it].span);
            let argument = self.types.substitute(self.types.parameter(parameter), &taken);
            return self.fail(self.bound_error(culprit, parameter, argument, bound));
        }
        self.emit(signature, &solution, slots, checked.into_iter().zip(repeats).collect(), span)
    }

    /// Leaves every argument checked, and gives what they say of each open type parameter.
    fn check_in_stages(
        &mut self,
        signature: &Signature,
        formals: &[TypeId],
        arguments: &mut [Argument],
        hinted: &[Option<TypeId>],
    ) -> Vec<Option<TypeId>> {
        let mut inference = Inference::new(&signature.open);
        let mut stages = vec![Stage::Value; arguments.len()];
        for stage in [Stage::Value, Stage::Literal, Stage::EmptyContainer, Stage::Function] {
            for (position, (argument, &formal)) in arguments.iter_mut().zip(formals).enumerate() {
                if stages[position] != stage {
                    continue;
                }
                let hint = self.argument_hint(signature, formal, &inference, hinted);
                self.prepare(argument, hint);
                stages[position] = self.stage(argument);
                if stages[position] != stage {
                    continue;
                }
                if argument.checked().is_none() {
                    argument.operand = Operand::Value(self.argument_value(argument, hint));
                }
                let Operand::Value(value) = &mut argument.operand else { continue };
                if self.takes_anything(signature, formal) {
                    *value = std::mem::replace(value, Expr::invalid(argument.span)).afresh();
                }
                let settled = || self.argument_hint(signature, formal, &inference, &[]);
                if !signature.open.is_empty() && (stage != Stage::Literal || !self.accepts(value, settled())) {
                    self.infer_from(&mut inference, formal, self.natural_type(value));
                    self.infer_through_bounds(&mut inference);
                }
            }
        }
        self.solve(&inference)
    }

    fn stage(&self, argument: &Argument) -> Stage {
        match &argument.operand {
            Operand::Value(Expr { kind: ExprKind::Literal(_), .. }) => Stage::Literal,
            Operand::Value(_) => Stage::Value,
            Operand::Source(source) if self.is_empty_container(source) => Stage::EmptyContainer,
            Operand::Source(_) | Operand::Callable(_) => Stage::Function,
        }
    }

    /// Whether the parameter is like `repr`'s, to which the narrowing of a field makes no difference.
    fn takes_anything(&self, signature: &Signature, formal: TypeId) -> bool {
        let (view, inner) = self.types.split_view(formal);
        self.types.as_parameter(inner).is_some_and(|it| {
            view.is_some()
                && signature.open.contains(&it)
                && self.bounds(it).is_empty()
                && !self.types.mentions(signature.result, &[it])
        })
    }

    pub(super) fn argument_hint(
        &self,
        signature: &Signature,
        formal: TypeId,
        inference: &Inference,
        hinted: &[Option<TypeId>],
    ) -> TypeId {
        if !self.types.mentions(formal, &signature.open) {
            return self.types.substitute(formal, &signature.taken);
        }
        let known = self.solve(inference).into_iter().enumerate();
        let known = known.map(|(position, ty)| ty.or(hinted.get(position).copied().flatten()).unwrap_or(TypeId::HOLE));
        let solution: Solution =
            signature.taken.iter().copied().chain(signature.open.iter().copied().zip(known)).collect();
        self.types.substitute(formal, &solution)
    }

    /// A type parameter that nothing has decided is left for a later use of the result to fix, as in `Stack()`.
    fn complete(
        &mut self,
        signature: &Signature,
        first: &[Option<TypeId>],
        second: &[Option<TypeId>],
        span: Span,
    ) -> Solution {
        let mut solution = Vec::new();
        for (&parameter, (first, second)) in signature.open.iter().zip(first.iter().zip(second)) {
            let is_number = self.bounds(parameter).iter().any(|&it| self.types.class_id(it) == Some(ClassId::NUMBER));
            let ty = match first.or(*second) {
                Some(ty) => ty,
                None if self.types.mentions(signature.result, &[parameter]) => self.unknown(span, parameter),
                None if is_number => TypeId::INT,
                None => TypeId::NEVER,
            };
            if is_number {
                self.types.note_number(ty);
            }
            solution.push((parameter, ty));
        }
        solution
    }

    /// The same place gives the same unknown in every check, so that what a later use fixed is known the next time.
    pub(super) fn unknown(&mut self, span: Span, parameter: ParameterId) -> TypeId {
        if let Some(&known) = self.memory.unknowns.get(&(span, parameter)) {
            return self.types.resolve(known);
        }
        let unknown = self.types.new_unknown();
        let is_key = self.bounds(parameter).iter().any(|&bound| self.types.class_id(bound) == Some(ClassId::HASHABLE));
        self.memory.unknowns.insert((span, parameter), unknown);
        self.memory.origins.insert(unknown, (span, is_key));
        unknown
    }

    fn is_solution(&self, signature: &Signature, solution: &Solution, formals: &[TypeId], values: &[Expr]) -> bool {
        let taken = [&signature.taken[..], solution].concat();
        let takes = |(&formal, value): (&TypeId, &Expr)| {
            formal == TypeId::HOLE
                || (self.accepts(value, self.types.substitute(formal, &taken))
                    && !self.strips_a_view(formal, value, &taken))
        };
        formals.iter().zip(values).all(takes) && self.types.probe(|| self.failed_bound(signature, &taken)).is_none()
    }

    fn failed_bound(&self, signature: &Signature, solution: &Solution) -> Option<(ParameterId, TypeId)> {
        let mut own = signature.open.iter().chain(&signature.written);
        own.find_map(|&it| Some((it, self.unmet_bound(it, solution)?))).or_else(|| {
            let conditions = self.declared.conditions.get(&signature.function()?)?;
            let argument = |parameter| self.types.substitute(self.types.parameter(parameter), solution);
            conditions.iter().copied().find(|&(parameter, bound)| !self.meets_bound(argument(parameter), bound))
        })
    }

    /// Through a `~Box[Cat]`, a method that takes a `list[T]` could store a read-only cat in a list of mutable ones.
    fn exposes_receiver(&self, signature: &Signature, formal: TypeId, value: &Expr, solution: &Solution) -> bool {
        let accepts =
            |own: &Solution| self.accepts(value, self.types.substitute(formal, &[&own[..], solution].concat()));
        signature.taken != signature.given && accepts(&signature.taken) && !accepts(&signature.given)
    }

    /// A `~list[Cat]` fits a `~list[T]` where `T` is `Cat`, but the callee would then hold its elements as mutable.
    fn strips_a_view(&self, formal: TypeId, value: &Expr, solution: &Solution) -> bool {
        if !self.types.has_parameters(formal) || self.types.erase(value.ty) == value.ty {
            return false;
        }
        let (parameters, arguments): (Vec<ParameterId>, Vec<TypeId>) = solution.iter().copied().unzip();
        let mut inference = Inference::new(&parameters);
        self.infer_from(&mut inference, formal, value.ty);
        let is_stripped =
            |given, argument| self.types.has_view(given) && !self.types.probe(|| self.fits(given, argument));
        self.accepts(value, self.types.substitute(formal, solution))
            && arguments
                .iter()
                .enumerate()
                .any(|(position, &it)| inference.given(position).any(|given| is_stripped(given, it)))
    }
}
