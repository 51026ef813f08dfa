//! Calls of dispatch functions.
//!
//! Every combination of classes that the arguments can have must have one most specific case. The call then becomes
//! a chain of tests over the cases that it can reach, the more specific first.

use super::BodyChecker;
use super::arguments::Argument;
use crate::checker::MaybeLabel;
use crate::model::{ClassKind, DispatchId, FunctionId};
use crate::relate::Access;
use crate::typed::Expr;
use crate::types::{Type, TypeId};
use indexmap::IndexMap;
use lucid_diagnostics::{Span, msg};

impl BodyChecker<'_> {
    pub(super) fn dispatch_call(&mut self, dispatch: DispatchId, arguments: Vec<Argument>, span: Span) -> Expr {
        let cases = self.model.dispatches[dispatch].clone();
        let Some(name) = cases.first().map(|&it| self.model.functions[it].name.clone()) else {
            return Expr::invalid(span);
        };
        if let Some(argument) = arguments.iter().find(|it| !it.is_plain()) {
            let error = self.fail(msg::dispatch_argument_kind(argument.span, &name));
            return self.abandon(arguments, error);
        }
        let cases: Vec<FunctionId> =
            cases.into_iter().filter(|&it| self.model.functions[it].parameters.len() == arguments.len()).collect();
        let mut values = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let formals = cases.iter().map(|&it| self.model.functions[it].parameters[position].ty);
            let hint = self.types.union(formals.filter(|&it| !self.types.has_parameters(it)));
            values.push(self.argument_value(argument, if hint == TypeId::NEVER { TypeId::HOLE } else { hint }));
        }
        self.dispatch(&name, &cases, values, span)
    }

    pub(super) fn dispatch(&mut self, name: &str, cases: &[FunctionId], values: Vec<Expr>, span: Span) -> Expr {
        let mut values = match values.into_iter().map(|it| self.usable(it)).collect::<Result<Vec<Expr>, Expr>>() {
            Ok(values) => values,
            Err(stand_in) => return stand_in,
        };
        if cases.iter().any(|&it| self.model.functions[it].is_broken) {
            return Expr::invalid(span);
        }
        for (position, value) in values.iter_mut().enumerate() {
            if !cases.iter().any(|&case| self.case_takes(case, position, value.ty)) {
                let mut formals = cases.iter().map(|&it| self.model.functions[it].parameters[position].ty);
                *value = formals.find_map(|formal| self.adapted(value, formal)).unwrap_or_else(|| value.clone());
            }
        }
        let Some(reached) = self.reachable_cases(name, cases, &values, span) else { return Expr::invalid(span) };
        let mut statements = Vec::new();
        if reached.len() > 1 {
            values = values.into_iter().map(|value| self.hold(value, &mut statements)).collect();
        }
        let arms: Vec<(Expr, Expr)> = reached.into_iter().map(|case| self.case_call(case, &values, span)).collect();
        if arms.is_empty() {
            return Expr::block(
                values.into_iter().map(Expr::statement).collect(),
                Expr::none(span).converted(TypeId::NEVER),
            );
        }
        Expr::block(statements, self.first_that_holds(arms))
    }

    /// Each before all that it refines.
    fn reachable_cases(
        &self,
        name: &str,
        cases: &[FunctionId],
        values: &[Expr],
        span: Span,
    ) -> Option<Vec<FunctionId>> {
        // Combinations that the same cases take are alike from here on, so one of them stands for all.
        let mut combinations: IndexMap<Vec<FunctionId>, Vec<TypeId>> = IndexMap::from([(cases.to_vec(), Vec::new())]);
        for (position, value) in values.iter().enumerate() {
            let mut longer = IndexMap::new();
            for class in self.possible_classes(value.ty, cases, position) {
                let taking: Vec<FunctionId> =
                    cases.iter().copied().filter(|&it| self.case_takes(it, position, class)).collect();
                for (applicable, example) in &combinations {
                    let still: Vec<FunctionId> = applicable.iter().copied().filter(|it| taking.contains(it)).collect();
                    longer.entry(still).or_insert_with(|| [&example[..], &[class]].concat());
                }
            }
            combinations = longer;
        }
        let mut reached = Vec::new();
        for (applicable, example) in combinations {
            let best = applicable.iter().find(|&&case| applicable.iter().all(|&other| self.refines(case, other)));
            let Some(&best) = best else {
                let example = self.show_all(example.into_iter().map(|it| self.types.without_view(it)));
                let is_rival =
                    |&&case: &&FunctionId| applicable.iter().all(|&it| it == case || !self.refines(it, case));
                let error = if applicable.is_empty() {
                    msg::no_case(span, name, example)
                } else {
                    msg::ambiguous_case(span, name, example)
                };
                let rivals =
                    applicable.iter().filter(is_rival).map(|&it| self.user_span(self.model.functions[it].span));
                self.report(rivals.fold(error, |error, rival| error.maybe_label(rival, msg::case_applies())));
                return None;
            };
            if !reached.contains(&best) {
                reached.push(best);
            }
        }
        let all = reached.clone();
        reached.sort_by_cached_key(|&case| std::cmp::Reverse(all.iter().filter(|&&it| self.refines(case, it)).count()));
        Some(reached)
    }

    /// A trait or an open type stands for the classes that are not known yet.
    fn possible_classes(&self, ty: TypeId, cases: &[FunctionId], position: usize) -> Vec<TypeId> {
        let mut classes = Vec::new();
        for one in self.types.alternatives(self.types.without_view(self.types.widen(ty))) {
            let bound = self
                .types
                .as_parameter(one)
                .and_then(|it| self.bounds(it).iter().copied().find(|&it| self.sealed_cases(it).is_some()));
            let one = bound.unwrap_or(one);
            let named = self.types.class_id(one).filter(|&it| !self.model.classes[it].is_structural);
            if named.is_none_or(|it| self.model.classes[it].kind != ClassKind::Sealed) {
                classes.push(one);
            }
            let formals =
                cases.iter().flat_map(|&it| self.types.alternatives(self.model.functions[it].parameters[position].ty));
            let roots: Vec<_> =
                named.map_or_else(|| formals.filter_map(|it| self.types.class_id(it)).collect(), |it| vec![it]);
            for class in roots.into_iter().flat_map(|root| self.family(root)) {
                let is_concrete = matches!(self.model.classes[class].kind, ClassKind::Open | ClassKind::Final);
                let instance = self.descendant_of(one, class).unwrap_or_else(|| self.own_type(class));
                if is_concrete && Some(class) != named && self.may_share_a_value(instance, one) {
                    classes.push(instance);
                }
            }
        }
        classes
    }

    /// The test for a case, and its call.
    fn case_call(&mut self, case: FunctionId, values: &[Expr], span: Span) -> (Expr, Expr) {
        let (mut tests, mut arguments) = (Vec::new(), Vec::new());
        for (position, value) in values.iter().enumerate() {
            if self.case_takes(case, position, value.ty) {
                arguments.push(value.clone());
                continue;
            }
            let (declared, target) = (self.types.widen(value.ty), self.case_target(case, position));
            let narrowed = self.passing(declared, target);
            if !self.case_takes(case, position, narrowed)
                && self.types.class_of(target).is_some_and(|it| it.1.is_empty())
            {
                let formal = self.model.functions[case].parameters[position].ty;
                let error = msg::test_open_arguments(value.span, self.show(declared), self.show(formal));
                let error = error.maybe_label(self.user_span(self.model.functions[case].span), msg::case_applies());
                return (Expr::invalid(span), self.fail(error));
            }
            tests.push(value.clone().tested(self.types.without_view(narrowed)));
            arguments.push(value.clone().converted(narrowed));
        }
        let receiver = self.model.functions[case].has_receiver().then(|| arguments.remove(0));
        let arguments: Vec<Argument> = arguments.into_iter().map(Argument::value).collect();
        let name = self.model.functions[case].name.clone();
        let call = match receiver {
            Some(receiver) if self.all_have(receiver.ty, &name) => self.call_member(receiver, &name, arguments, span),
            Some(receiver) => self.fail(msg::no_case(span, &name, self.show(receiver.ty))),
            None => self.call_signatures(vec![self.function_signature(case)], arguments, TypeId::HOLE, span),
        };
        (Expr::all(tests, span), call)
    }

    /// What a case's parameter takes, as the target of a test.
    pub(super) fn case_target(&self, case: FunctionId, position: usize) -> TypeId {
        let function = &self.model.functions[case];
        self.types.map_alternatives(self.types.without_view(function.parameters[position].ty), |one| {
            let one = match self.types.get(one) {
                Type::Parameter(parameter) => {
                    self.bounds(parameter).first().map_or(TypeId::OBJECT, |&it| self.types.without_view(it))
                }
                _ => one,
            };
            match self.types.class_id(one) {
                Some(class) if self.types.mentions(one, &function.generics) => self.types.class(class, &[]),
                _ => one,
            }
        })
    }

    /// The cases of an operator that these operands could reach, or none if only their methods could apply.
    pub(super) fn operator_cases(&self, method: &str, operands: &[Expr]) -> Vec<FunctionId> {
        let could_take = |&case: &FunctionId| {
            self.model.functions[case].parameters.len() == operands.len()
                && operands.iter().enumerate().all(|(position, operand)| {
                    let target = self.case_target(case, position);
                    self.adapted(operand, target).is_some() || self.restrict(operand.ty, target) != Ok(TypeId::NEVER)
                })
        };
        let mut cases: Vec<FunctionId> =
            self.declared.operators.get(method).into_iter().flatten().copied().filter(could_take).collect();
        if !cases.is_empty() {
            let classes = self.possible_classes(operands[0].ty, &cases, 0);
            let methods = classes
                .into_iter()
                .filter_map(|it| self.lookup(it, method, Access::Read))
                .flat_map(|it| it.member.functions());
            for method in methods.filter(|&it| self.model.functions[it].parameters.len() == operands.len()) {
                if !cases.contains(&method) {
                    cases.push(method);
                }
            }
        }
        cases
    }
}
