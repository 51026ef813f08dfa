//! Rebuilding a type with some of its parts replaced.

use super::recursive::Recipe;
use super::{Type, TypeId, Types};
use crate::model::ParameterId;

pub type Substitution = [(ParameterId, TypeId)];

impl Types {
    /// Replaces all the parameters at once, so a replacement may mention them.
    pub fn substitute(&self, ty: TypeId, substitution: &Substitution) -> TypeId {
        let ty = self.resolve(ty);
        if !self.has_parameters(ty) || substitution.is_empty() {
            return ty;
        }
        match self.as_parameter(ty) {
            Some(parameter) => substitution.iter().find(|pair| pair.0 == parameter).map_or(ty, |pair| pair.1),
            None => self.rebuild(ty, &|part| self.substitute(part, substitution)),
        }
    }

    pub(crate) fn instantiate(&self, ty: TypeId, parameters: &[ParameterId], arguments: &[TypeId]) -> TypeId {
        if !self.has_parameters(ty) {
            return ty;
        }
        let substitution: Vec<_> = parameters.iter().copied().zip(arguments.iter().copied()).collect();
        self.substitute(ty, &substitution)
    }

    /// The type as the engines see it: substituted, with no view or literal type, and with no unfixed unknown.
    pub fn ground(&self, ty: TypeId, substitution: &Substitution) -> TypeId {
        self.erase(self.settle(self.substitute(ty, substitution)))
    }

    fn settle(&self, ty: TypeId) -> TypeId {
        let ty = self.resolve(ty);
        if !self.holds(ty).unknown {
            return ty;
        }
        match self.stored(ty) {
            Type::Unknown(_) => self.last_resort(ty),
            _ => self.rebuild(ty, &|part| self.settle(part)),
        }
    }

    /// Without views and literal types, at any depth.
    pub(crate) fn erase(&self, ty: TypeId) -> TypeId {
        let ty = self.resolve(ty);
        if let Some(&erased) = self.erased.borrow().get(&ty) {
            return erased;
        }
        let erased = match self.recipe(ty) {
            Some(Recipe::Alias { alias, arguments, .. }) => {
                let arguments = arguments.iter().map(|&argument| self.erase(argument)).collect();
                self.postpone(Recipe::Alias { alias, arguments, is_erased: self.alias_has_erasable_part(alias) })
            }
            Some(Recipe::View(_, inner)) => self.erase(inner),
            Some(Recipe::Union(_)) => self.rebuild(ty, &|part| self.erase(part)),
            None => match self.stored(ty) {
                Type::View(_, inner) => self.erase(inner),
                Type::Literal(literal) => literal.class(),
                _ => self.rebuild(ty, &|part| self.erase(part)),
            },
        };
        self.erased.borrow_mut().insert(ty, erased);
        erased
    }

    /// The same kind of type, in normal form, from changed parts.
    pub(super) fn rebuild(&self, ty: TypeId, change: &dyn Fn(TypeId) -> TypeId) -> TypeId {
        let all = |types: &[TypeId]| types.iter().map(|&ty| change(ty)).collect::<Vec<_>>();
        match self.recipe(ty) {
            Some(Recipe::Alias { alias, arguments, is_erased }) => {
                self.postpone(Recipe::Alias { alias, arguments: all(&arguments).into(), is_erased })
            }
            Some(Recipe::Union(alternatives)) => self.union(all(&alternatives)),
            Some(Recipe::View(view, inner)) => self.view(view, change(inner)),
            None => match self.stored(ty) {
                Type::Class(class, arguments) => self.class(class, &all(&arguments)),
                Type::Union(alternatives) => self.union(all(&alternatives)),
                Type::Record(fields) => {
                    self.record(&fields.iter().map(|(name, ty)| (name.clone(), change(*ty))).collect::<Vec<_>>())
                }
                Type::Function(parameters, result) => self.function(&all(&parameters), change(result)),
                Type::View(view, inner) => self.view(view, change(inner)),
                _ => ty,
            },
        }
    }

    pub(crate) fn as_parameter(&self, ty: TypeId) -> Option<ParameterId> {
        match self.entries.borrow()[ty].ty {
            Some(Type::Parameter(parameter)) => Some(parameter),
            _ => None,
        }
    }

    pub(crate) fn mentions(&self, ty: TypeId, parameters: &[ParameterId]) -> bool {
        let ty = self.resolve(ty);
        self.has_parameters(ty)
            && match self.as_parameter(ty) {
                Some(parameter) => parameters.contains(&parameter),
                None => self.parts(ty).into_iter().any(|part| self.mentions(part, parameters)),
            }
    }

    /// Each parameter that occurs in the type, as often as it does.
    pub(crate) fn parameters_in(&self, ty: TypeId) -> Vec<ParameterId> {
        let ty = self.resolve(ty);
        match self.as_parameter(ty) {
            _ if !self.has_parameters(ty) => Vec::new(),
            Some(parameter) => vec![parameter],
            None => self.parts(ty).into_iter().flat_map(|part| self.parameters_in(part)).collect(),
        }
    }

    /// Whether the type, written out, has more than `limit` parts.
    pub(crate) fn is_larger_than(&self, ty: TypeId, limit: usize) -> bool {
        let mut pending = vec![self.resolve(ty)];
        for _ in 0..limit {
            let Some(next) = pending.pop() else { return false };
            match self.stored(next) {
                // A long union of plain alternatives is no sign of a type that doubles at each step.
                Type::Union(_) => pending.extend(self.parts(next).into_iter().filter(|&it| !self.parts(it).is_empty())),
                _ => pending.extend(self.parts(next)),
            }
        }
        !pending.is_empty()
    }
}
