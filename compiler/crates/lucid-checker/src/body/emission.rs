//! Writing out a checked call: one argument for each parameter, evaluated in the order in which they were written.

use super::BodyChecker;
use super::arguments::Repeat;
use super::calls::{Signature, Target};
use super::generics::Solution;
use crate::expansion::Use;
use crate::model::{ClassId, DefaultValue, FunctionId, Parameter};
use crate::typed::{Callee, Expr, ExprKind, Stmt};
use crate::types::TypeId;
use lucid_diagnostics::Span;
use lucid_std::Intrinsic;
use lucid_syntax::ast::ParameterKind;

type Given = (Expr, Option<Repeat>);

impl BodyChecker<'_> {
    pub(super) fn emit(
        &mut self,
        signature: &Signature,
        solution: &Solution,
        slots: &[usize],
        mut given: Vec<Given>,
        span: Span,
    ) -> Expr {
        let (mut target, mut receiver) = (signature.target.clone(), signature.receiver.clone());
        let mut statements = Vec::new();
        if !slots.is_sorted() || self.shows_too_early(signature, slots, &given) {
            let callee = match &mut target {
                Target::Value(callee) => Some(callee),
                _ => receiver.as_mut(),
            };
            let values = given.iter_mut().map(|(value, repeat)| repeat.as_mut().map_or(value, |it| &mut it.iterable));
            for value in callee.into_iter().chain(values) {
                *value = self.hold(std::mem::replace(value, Expr::invalid(span)), &mut statements);
            }
        }
        let mut solution = [&signature.given[..], solution].concat();
        let result = self.types.substitute(signature.result, &solution);
        if let Target::Construct(class) = target {
            solution.extend(self.inherited_generics(class, result));
        }
        let mut by_slot: Vec<Vec<Given>> = vec![Vec::new(); signature.parameters.len()];
        slots.iter().zip(given).for_each(|(&slot, it)| by_slot[slot].push(it));
        let mut arguments: Vec<Expr> = receiver.into_iter().collect();
        for (parameter, given) in signature.parameters.iter().zip(by_slot) {
            arguments.push(self.parameter_value(parameter, given, &solution, span));
        }
        let mut type_arguments = |function| self.type_arguments(function, &solution, span);
        let callee = match target {
            Target::Function(function) => Callee::Function { function, type_arguments: type_arguments(function) },
            Target::Method(function) => Callee::Method { function, type_arguments: type_arguments(function) },
            Target::Nested(function, variable) => {
                Callee::Nested { function, variable, type_arguments: type_arguments(function) }
            }
            Target::Value(callee) => Callee::Value(Box::new(callee)),
            Target::Construct(class) => {
                let fields = self.with_hidden_fields(class, arguments, &solution, span);
                return Expr::block(statements, Expr::new(ExprKind::Construct(fields), result, span));
            }
        };
        Expr::block(statements, Expr::new(ExprKind::Call { callee, arguments }, result, span))
    }

    /// `print(xs, xs.pop())` shows the list as it is after the pop.
    fn shows_too_early(&self, signature: &Signature, slots: &[usize], given: &[Given]) -> bool {
        let is_plain = |ty| {
            self.types.alternatives(ty).into_iter().all(|one| self.types.class_id(one).is_some_and(ClassId::is_scalar))
        };
        let first = slots
            .iter()
            .zip(given)
            .position(|(&slot, (value, _))| signature.parameters[slot].is_shown && !is_plain(value.ty));
        first.is_some_and(|first| given[first + 1..].iter().any(|(value, _)| !self.is_steady(value)))
    }

    fn type_arguments(&mut self, callee: FunctionId, solution: &Solution, span: Span) -> Vec<TypeId> {
        let generics = self.model.functions[callee].generics.iter();
        let type_arguments: Vec<TypeId> =
            generics.map(|&it| self.types.substitute(self.types.parameter(it), solution)).collect();
        if type_arguments.iter().any(|&it| self.types.has_parameters(it)) && !self.is_library(self.module()) {
            let caller = self.frame().function;
            self.memory.uses.push(Use { caller, callee, type_arguments: type_arguments.clone(), span });
        }
        type_arguments
    }

    /// The defaults of inherited fields are written in terms of the parents' type parameters.
    fn inherited_generics(&self, class: ClassId, instance: TypeId) -> Solution {
        let parents = self.model.classes[class].ancestors.iter().skip(1).map(|&(parent, _)| parent);
        let pairs = |parent: ClassId| {
            self.model.classes[parent]
                .parameters
                .iter()
                .copied()
                .zip(self.nominal_instance(instance, parent).unwrap_or_default())
        };
        parents.flat_map(pairs).collect()
    }

    fn with_hidden_fields(&mut self, class: ClassId, visible: Vec<Expr>, solution: &Solution, span: Span) -> Vec<Expr> {
        let mut visible = visible.into_iter();
        let fields = self.model.classes[class].fields.clone();
        let value = |field: crate::model::Field| match field.is_hidden {
            true => Some(self.default_value(
                field.default.as_ref(),
                self.types.substitute(field.ty, solution),
                solution,
                span,
            )),
            false => visible.next(),
        };
        fields.into_iter().filter_map(value).collect()
    }

    fn parameter_value(
        &mut self,
        parameter: &Parameter,
        mut given: Vec<Given>,
        solution: &Solution,
        span: Span,
    ) -> Expr {
        let ty = self.types.substitute(parameter.ty, solution);
        if parameter.is_shown {
            given = given.into_iter().map(|(value, repeat)| (self.describe(Intrinsic::Str, value), repeat)).collect();
        }
        if parameter.kind == ParameterKind::Rest {
            return self.rest_list(given, ty, span);
        }
        match given.pop() {
            Some((value, None)) => value,
            None => self.default_value(parameter.default.as_ref(), ty, solution, span),
            Some((value, Some(Repeat { item, iterable, .. }))) => {
                let mut statements = Vec::new();
                let list = self.hold(iterable, &mut statements);
                let is_present = self.compare_integers(self.list_length(list.clone()), crate::known::special::GT, 0);
                let present = Expr::block(vec![Stmt::assign(item, self.list_item(list, 0))], value);
                let absent = self.default_value(parameter.default.as_ref(), ty, solution, span);
                Expr::block(statements, Expr::choice(is_present, present, absent, ty, span))
            }
        }
    }

    fn rest_list(&mut self, given: Vec<Given>, ty: TypeId, span: Span) -> Expr {
        if given.iter().all(|(_, repeat)| repeat.is_none()) {
            return Expr::new(ExprKind::List(given.into_iter().map(|(value, _)| value).collect()), ty, span);
        }
        let mut statements = Vec::new();
        let list = self.stash(Expr::new(ExprKind::List(Vec::new()), ty, span), &mut statements);
        for (value, repeat) in given {
            let append = self.list_append(list.clone(), value);
            statements.push(match repeat {
                Some(Repeat { item, iterable, .. }) => Stmt::each(item, iterable, vec![append]),
                None => append,
            });
        }
        Expr::block(statements, list)
    }

    fn default_value(&mut self, default: Option<&DefaultValue>, ty: TypeId, solution: &Solution, span: Span) -> Expr {
        match default {
            Some(DefaultValue::Literal(literal)) => {
                let value = Expr::literal(literal.clone(), span);
                let fits = self.types.probe(|| self.fits(value.ty, ty));
                if fits { value } else { self.adapted(&value, ty).unwrap_or(value) }
            }
            Some(&DefaultValue::Computed(function)) => {
                let type_arguments = self.type_arguments(function, solution, span);
                self.call_exactly(function, type_arguments, Vec::new(), span)
            }
            Some(&DefaultValue::Captured(variable)) => {
                if let crate::model::Home::Local(owner) = self.model.variables[variable].home
                    && self.frames.iter().all(|frame| frame.function != owner)
                {
                    self.model.variables[variable].home =
                        crate::model::Home::Module(self.model.functions[owner].module);
                }
                let callee = Callee::Value(Box::new(self.read(variable, span)));
                Expr::new(ExprKind::Call { callee, arguments: Vec::new() }, ty, span)
            }
            None => Expr::invalid(span),
        }
    }
}
