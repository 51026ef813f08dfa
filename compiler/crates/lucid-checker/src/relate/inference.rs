//! Working out type arguments, by laying the types that a signature asks for over those that it is given.
//!
//! This only gathers evidence and picks a solution. The caller then checks the arguments against it.

use super::Question;
use crate::checker::Checker;
use crate::model::{ParameterId, Variance};
use crate::types::{Type, TypeId};

#[derive(Clone, Debug)]
pub(crate) struct Inference {
    pub(crate) parameters: Vec<ParameterId>,
    evidence: Vec<Vec<(Role, TypeId)>>,
}

/// What a piece of evidence says of a parameter, from the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// It is this type.
    Exact,
    /// A value of this type must fit it.
    Given,
    /// A value of this type must fit a view of it.
    Viewed,
    /// Its values are used as this type.
    Used,
    /// Something that would have said had an error.
    Poisoned,
}

impl Inference {
    pub(crate) fn new(parameters: &[ParameterId]) -> Inference {
        Inference { parameters: parameters.to_vec(), evidence: vec![Vec::new(); parameters.len()] }
    }

    fn note(&mut self, parameter: ParameterId, role: Role, ty: TypeId) {
        if let Some(position) = self.parameters.iter().position(|&it| it == parameter) {
            self.evidence[position].push((role, ty));
        }
    }

    /// The types whose values the callee will hold at the type of this parameter.
    pub(crate) fn given(&self, position: usize) -> impl Iterator<Item = TypeId> {
        self.evidence[position].iter().filter(|(role, _)| *role == Role::Given).map(|&(_, ty)| ty)
    }
}

impl Checker {
    /// Learns from a value of `actual` being passed for `formal`.
    pub(crate) fn infer_from(&self, inference: &mut Inference, formal: TypeId, actual: TypeId) {
        self.gather(inference, formal, actual, Role::Given);
    }

    /// Learns from a value of `formal` being used as `actual`.
    pub(crate) fn infer_from_use(&self, inference: &mut Inference, formal: TypeId, actual: TypeId) {
        self.gather(inference, formal, actual, Role::Used);
    }

    pub(crate) fn infer_exactly(&self, inference: &mut Inference, formal: TypeId, actual: TypeId) {
        self.gather(inference, formal, actual, Role::Exact);
    }

    /// In `[T, S: Iterable[T]]`, what is known of `S` tells `T`.
    pub(crate) fn infer_through_bounds(&self, inference: &mut Inference) {
        for (parameter, solved) in inference.parameters.clone().into_iter().zip(self.solve(inference)) {
            let Some(solved) = solved else { continue };
            for &bound in self.bounds(parameter) {
                self.infer_from(inference, bound, solved);
            }
        }
    }

    pub(crate) fn solve(&self, inference: &Inference) -> Vec<Option<TypeId>> {
        let solve = |(&parameter, evidence): (&ParameterId, &Vec<(Role, TypeId)>)| {
            let best = evidence.iter().map(|&(role, _)| role).min()?;
            let types: Vec<TypeId> = evidence.iter().filter(|(role, _)| *role == best).map(|&(_, ty)| ty).collect();
            Some(match best {
                Role::Given | Role::Viewed => self.as_implementer_of_bounds(parameter, self.join(&types)),
                Role::Exact | Role::Used | Role::Poisoned => types[0],
            })
        };
        inference.parameters.iter().zip(&inference.evidence).map(solve).collect()
    }

    fn gather(&self, inference: &mut Inference, formal: TypeId, actual: TypeId, role: Role) {
        let actual = self.types.resolve(actual);
        if !self.types.mentions(formal, &inference.parameters) || actual == TypeId::HOLE {
            return;
        }
        if actual == TypeId::ERROR {
            for parameter in self.types.parameters_in(formal) {
                inference.note(parameter, Role::Poisoned, actual);
            }
            return;
        }
        let (view, inner) = self.types.split_view(formal);
        match self.types.get(inner) {
            Type::Parameter(_) if self.types.has_hole(actual) => {}
            Type::Parameter(parameter) if view.is_some() => {
                inference.note(parameter, role.max(Role::Viewed), self.types.without_view(actual));
            }
            Type::Parameter(parameter) => inference.note(parameter, role, actual),
            _ => {
                self.assuming(Question::Infers, formal, actual, || {
                    self.gather_inside(inference, formal, actual, role);
                    true
                });
            }
        }
    }

    fn gather_inside(&self, inference: &mut Inference, formal: TypeId, actual: TypeId, role: Role) {
        if let (Some((alias, formals)), Some((other, actuals))) =
            (self.types.as_alias(formal), self.types.as_alias(actual))
            && alias == other
        {
            for (&formal, &actual) in formals.iter().zip(actuals.iter()) {
                self.gather(inference, formal, actual, Role::Exact);
            }
            return;
        }
        let (view, inner) = self.types.split_view(formal);
        match (self.types.get(inner), self.types.get(actual)) {
            (Type::Union(alternatives), _) => self.gather_union(inference, &alternatives, actual, role),
            (_, Type::Union(alternatives)) => {
                for &one in alternatives.iter() {
                    self.gather(inference, formal, one, role);
                }
            }
            (Type::Function(takes, gives), Type::Function(actual_takes, actual_gives)) => {
                for (&formal, &actual) in takes.iter().zip(actual_takes.iter()) {
                    self.gather(inference, formal, actual, role.reversed());
                }
                self.gather(inference, gives, actual_gives, role);
            }
            (Type::Record(fields), _) => {
                for (name, field) in fields.iter() {
                    if let Some(actual) = self.public_field(actual, name) {
                        self.gather(inference, *field, actual, role);
                    }
                }
            }
            (Type::Class(class, formals), _) => {
                // A result may be a descendant of what is expected, and an argument one of what is asked for.
                let pairs = match self.types.class_of(actual) {
                    Some((expected, actuals)) if role == Role::Used => {
                        self.instance(inner, expected).map(|formals| (expected, formals, actuals.to_vec()))
                    }
                    _ => self.instance(actual, class).map(|actuals| (class, formals.to_vec(), actuals)),
                };
                let Some((class, formals, actuals)) = pairs else { return };
                for (&parameter, (formal, actual)) in
                    self.model.classes[class].parameters.iter().zip(formals.into_iter().zip(actuals))
                {
                    let parameter = &self.model.parameters[parameter];
                    let role = match if view.is_some() { parameter.view_variance } else { parameter.variance } {
                        _ if role == Role::Used => role,
                        Variance::Covariant => role,
                        Variance::Contravariant => role.reversed(),
                        Variance::Invariant | Variance::Unused if view.is_some() => role,
                        Variance::Invariant | Variance::Unused => Role::Exact,
                    };
                    self.gather(inference, formal, actual, role);
                }
            }
            _ => {}
        }
    }

    /// Each alternative that is given goes to the one of its shape, and what is left to a bare parameter.
    fn gather_union(&self, inference: &mut Inference, formals: &[TypeId], actual: TypeId, role: Role) {
        let (open, closed): (Vec<TypeId>, Vec<TypeId>) =
            formals.iter().partition(|&&one| self.types.mentions(one, &inference.parameters));
        let (bare, shaped): (Vec<TypeId>, Vec<TypeId>) =
            open.iter().partition(|&&one| self.types.as_parameter(self.types.split_view(one).1).is_some());
        let mut rest = Vec::new();
        for one in self.types.alternatives(actual) {
            let is_unknown = matches!(self.types.get(one), Type::Unknown(_));
            if !is_unknown && closed.iter().any(|&formal| self.types.probe(|| self.is_subtype(one, formal))) {
                continue;
            }
            match shaped.iter().find(|&&formal| self.has_shape_of(one, formal)) {
                Some(&formal) => self.gather(inference, formal, one, role),
                None => rest.push(one),
            }
        }
        if let Some(&formal) = bare.first()
            && !rest.is_empty()
        {
            self.gather(inference, formal, self.types.union(rest), role);
        }
    }

    fn has_shape_of(&self, actual: TypeId, formal: TypeId) -> bool {
        match (self.types.get(self.types.split_view(formal).1), self.types.get(actual)) {
            (Type::Class(class, _), _) => self.instance(actual, class).is_some(),
            (Type::Function(..), Type::Function(..)) | (Type::Record(_), Type::Record(_)) => true,
            _ => false,
        }
    }
}

impl Role {
    fn reversed(self) -> Role {
        match self {
            Role::Given => Role::Used,
            Role::Used => Role::Given,
            other => other,
        }
    }
}
