//! Choosing a method from types alone, as instantiation must for virtual calls and derived members.

use super::{Access, Found, Inference};
use crate::checker::Checker;
use crate::known::{Helper, special};
use crate::model::{ClassId, FunctionId, Member, ParameterId, Role};
use crate::types::TypeId;

/// A function, with an argument for each of its `generics`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolved {
    pub function: FunctionId,
    pub type_arguments: Vec<TypeId>,
}

impl Checker {
    /// The first method of this name that takes the arguments, or else the operator's most specific case.
    pub(crate) fn resolve_method(&self, receiver: TypeId, name: &str, arguments: &[TypeId]) -> Option<Resolved> {
        let method = self.lookup(receiver, name, Access::Read).and_then(|found| {
            let Member::Methods(overloads) = &found.member else { return None };
            overloads.iter().find_map(|&method| self.resolve_call(method, &found.generics, arguments))
        });
        let operands: Vec<TypeId> = [receiver].iter().chain(arguments).copied().collect();
        let cases = self.declared.operators.get(name).into_iter().flatten();
        let applicable: Vec<Resolved> =
            method.into_iter().chain(cases.filter_map(|&case| self.resolve_call(case, &[], &operands))).collect();
        let is_best = |case: &&Resolved| applicable.iter().all(|it| self.refines(case.function, it.function));
        applicable.iter().find(is_best).or(applicable.first()).cloned()
    }

    fn resolve_call(
        &self,
        id: FunctionId,
        inherited: &[(ParameterId, TypeId)],
        arguments: &[TypeId],
    ) -> Option<Resolved> {
        let function = &self.model.functions[id];
        let parameters = function.explicit_parameters();
        if parameters.len() != arguments.len() {
            return None;
        }
        let mut inference = Inference::new(function.own_generics());
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            self.infer_from(&mut inference, parameter.ty, argument);
        }
        let solved = self.solve(&inference).into_iter().map(|ty| ty.unwrap_or(TypeId::NEVER));
        let own = function.own_generics().iter().copied().zip(solved);
        let solution: Vec<_> = inherited.iter().copied().chain(own).collect();
        let takes = |(parameter, &argument): (&crate::model::Parameter, &TypeId)| {
            self.is_subtype(argument, self.types.substitute(parameter.ty, &solution))
        };
        (parameters.iter().zip(arguments).all(takes)
            && function.own_generics().iter().all(|&it| self.unmet_bound(it, &solution).is_none()))
        .then(|| Resolved { function: id, type_arguments: solution.iter().map(|&(_, ty)| ty).collect() })
    }

    /// Whether every argument list that one dispatch case takes, the other takes too.
    pub(crate) fn refines(&self, case: FunctionId, other: FunctionId) -> bool {
        let (narrow, wide) = (&self.model.functions[case].parameters, &self.model.functions[other].parameters);
        case == other
            || (narrow.len() == wide.len()
                && narrow
                    .iter()
                    .enumerate()
                    .all(|(position, parameter)| self.case_takes(other, position, parameter.ty)))
    }

    /// Whether a case takes every value of `ty` at this position, going by run-time classes alone.
    pub(crate) fn case_takes(&self, case: FunctionId, position: usize, ty: TypeId) -> bool {
        let function = &self.model.functions[case];
        let formal = function.parameters[position].ty;
        self.types.alternatives(ty).into_iter().all(|one| {
            let mut inference = Inference::new(&function.generics);
            self.infer_from(&mut inference, formal, one);
            let solved = self.solve(&inference).into_iter().map(|ty| ty.unwrap_or(TypeId::NEVER));
            let solution: Vec<_> = function.generics.iter().copied().zip(solved).collect();
            self.is_instance(one, self.types.substitute(formal, &solution))
                && self.types.probe(|| {
                    self.erased(|| function.own_generics().iter().all(|&it| self.unmet_bound(it, &solution).is_none()))
                })
        })
    }

    /// What an object whose class is exactly `receiver` runs for a call of `called`.
    pub(crate) fn implementation(&self, receiver: TypeId, called: FunctionId, given: &[TypeId]) -> Option<Resolved> {
        let function = &self.model.functions[called];
        let access = if function.role == Role::Setter { Access::Write } else { Access::Read };
        let found = self.lookup(receiver, &function.name, access)?;
        let inherited = |found: &Found| found.generics.iter().map(|&(_, ty)| ty).collect::<Vec<_>>();
        let functions = self.accessed_functions(&found.member, access);
        if functions.contains(&called) {
            let own = &given[function.inherited_generics..];
            return Some(Resolved { function: called, type_arguments: [&inherited(&found), own].concat() });
        }
        match &found.member {
            Member::Field(index) => {
                let function = *self.declared.accessors.get(&(found.owner, *index, access == Access::Write))?;
                Some(Resolved { function, type_arguments: inherited(&found) })
            }
            Member::Property { .. } => Some(Resolved { function: functions[0], type_arguments: inherited(&found) }),
            Member::Methods(overloads) => {
                let takes = function.explicit_parameters().iter();
                let takes: Vec<TypeId> =
                    takes.map(|it| self.types.instantiate(it.ty, &function.generics, given)).collect();
                let mut candidates = overloads.iter().filter_map(|&it| self.resolve_call(it, &found.generics, &takes));
                candidates.next().or_else(|| match (function.name.as_str(), &overloads[..]) {
                    // A collection seen with a wider element type is searched for what it could never hold.
                    (special::CONTAINS, _) if let Some(element) = self.instance(receiver, ClassId::ITERABLE) => {
                        let function = self.helper(Helper::IterableContains);
                        Some(Resolved { function, type_arguments: vec![element[0], takes[0]] })
                    }
                    // `Self` in the call stood for a parent or a trait, where this class names itself.
                    (_, &[only]) if self.model.functions[only].own_generics().is_empty() => {
                        Some(Resolved { function: only, type_arguments: inherited(&found) })
                    }
                    _ => None,
                })
            }
            Member::Statics(_) | Member::Variable(_) => None,
        }
    }
}
