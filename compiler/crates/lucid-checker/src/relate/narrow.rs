//! What is left of a type once a test of the run-time class has passed or failed.

use crate::checker::Checker;
use crate::model::ClassId;
use crate::types::{Type, TypeId, View};

/// Why a run-time test could not tell what it is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TestFault {
    /// The target names type arguments that the declared type leaves open.
    OpenArguments,
    /// This alternative would pass without being of the target's type.
    Indistinct(TypeId),
}

impl Checker {
    /// The values of `ty` that are instances of `target`. A generic class in the target may lack its arguments.
    pub(crate) fn restrict(&self, ty: TypeId, target: TypeId) -> Result<TypeId, TestFault> {
        if self.types.has_error(ty) || self.types.has_error(target) {
            return Ok(TypeId::ERROR);
        }
        let mut kept = Vec::new();
        for one in self.types.alternatives(ty) {
            for wanted in self.types.alternatives(target) {
                kept.push(self.restrict_alternative(one, wanted)?);
            }
        }
        Ok(self.unite(&kept))
    }

    fn restrict_alternative(&self, ty: TypeId, target: TypeId) -> Result<TypeId, TestFault> {
        let (view, inner) = self.types.split_view(ty);
        if let Type::Literal(literal) = self.types.get(target) {
            let is_possible = match self.types.get(ty) {
                Type::Literal(_) => ty == target,
                _ => self.restrict_alternative(ty, literal.class())? != TypeId::NEVER,
            };
            return Ok(if is_possible { target } else { TypeId::NEVER });
        }
        if self.always_passes(ty, target) {
            let is_exact = self.is_bare(target)
                || self.types.probe(|| self.is_subtype(ty, self.types.view(View::ReadOnly, target)));
            let is_same_class = self.types.class_id(ty) == self.types.class_id(target);
            let differs = is_same_class && view.is_none() && self.types.erase(ty) != self.types.erase(target);
            let is_writable = differs && !self.is_bare(target) && !self.types.probe(|| self.is_subtype(ty, target));
            return if is_exact && is_writable { Err(TestFault::Indistinct(ty)) } else { Ok(ty) };
        }
        let view = view.or(self.may_be_view(inner).then_some(View::ReadOnly));
        let viewed = |narrowed| Ok(self.types.with_view(view, narrowed));
        let is_open = matches!(self.types.get(inner), Type::Object | Type::Parameter(_));
        match self.types.get(target) {
            Type::Class(class, arguments) if self.model.classes[class].parameters.is_empty() => {
                debug_assert!(arguments.is_empty());
                if self.is_possible(inner, target) { viewed(target) } else { Ok(TypeId::NEVER) }
            }
            Type::Class(class, arguments) => match self.descendant_of(inner, class) {
                Some(fixed) if arguments.is_empty() || self.may_be_instance(target, fixed) => viewed(fixed),
                Some(_) => Ok(TypeId::NEVER),
                None if !is_open && !self.could_extend(inner, class) => Ok(TypeId::NEVER),
                // The test can be made, but it tells nothing that a program could use.
                None if arguments.is_empty() => Ok(ty),
                None => Err(TestFault::OpenArguments),
            },
            Type::Record(_) if is_open && !self.has_arguments(target) => viewed(target),
            Type::Record(_) | Type::Function(..) | Type::Parameter(_) if is_open => Err(TestFault::OpenArguments),
            _ => Ok(TypeId::NEVER),
        }
    }

    fn has_arguments(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Class(_, arguments) => !arguments.is_empty(),
            Type::Function(..) | Type::Parameter(_) | Type::View(..) => true,
            _ => self.types.parts(ty).into_iter().any(|part| self.has_arguments(part)),
        }
    }

    fn is_possible(&self, ty: TypeId, target: TypeId) -> bool {
        match self.types.as_parameter(ty) {
            Some(parameter) => self.bounds(parameter).iter().all(|&bound| self.may_share_a_value(bound, target)),
            None => self.may_share_a_value(ty, target),
        }
    }

    fn could_extend(&self, ty: TypeId, class: ClassId) -> bool {
        self.types.class_id(ty).is_some_and(|own| own != class && self.may_share_a_value(ty, self.own_type(class)))
    }

    /// Whether the type is a generic class without its arguments.
    pub(crate) fn is_bare(&self, ty: TypeId) -> bool {
        let Type::Class(class, arguments) = self.types.get(ty) else { return false };
        arguments.len() != self.model.classes[class].parameters.len()
    }

    /// Whether every value of a type that is not a union passes the test.
    pub(crate) fn always_passes(&self, ty: TypeId, target: TypeId) -> bool {
        self.types.alternatives(target).into_iter().any(|target| match self.types.get(target) {
            Type::Literal(_) => ty == target,
            Type::Class(class, _) if self.is_bare(target) => {
                self.erased(|| self.instance(self.types.erase(ty), class)).is_some()
            }
            Type::Class(class, _) if self.is_bare(ty) => {
                self.types.class_id(ty).is_some_and(|it| self.descends_from(it, class))
            }
            _ => !matches!(self.types.get(ty), Type::Unknown(_)) && self.is_instance(ty, target),
        })
    }

    /// The values of `ty` that are not instances of `target`.
    pub(crate) fn exclude(&self, ty: TypeId, target: TypeId) -> TypeId {
        if self.types.has_error(ty) || self.types.has_error(target) {
            return TypeId::ERROR;
        }
        self.types.map_alternatives(ty, |one| {
            if self.always_passes(one, target) {
                return TypeId::NEVER;
            }
            let Some(cases) = self.sealed_cases(one).filter(|cases| !cases.is_empty()) else { return one };
            let rest: Vec<TypeId> = cases.iter().map(|&case| self.exclude(case, target)).collect();
            if rest == cases { one } else { self.types.union(rest) }
        })
    }

    /// The alternatives of a declared union that a value of `assigned` can end up as.
    pub(crate) fn narrow_by_assignment(&self, declared: TypeId, assigned: TypeId) -> TypeId {
        if !self.types.is_union(declared) || self.types.has_error(assigned) || assigned == TypeId::NEVER {
            return declared;
        }
        let alternatives = self.types.alternatives(declared);
        let mut kept = Vec::new();
        for one in self.types.alternatives(assigned) {
            let taking = alternatives.iter().filter(|&&it| self.types.probe(|| self.is_subtype(one, it)));
            let taking: Vec<TypeId> = taking.copied().collect();
            if taking.is_empty() {
                return declared;
            }
            if taking.contains(&one) { kept.push(one) } else { kept.extend(taking) }
        }
        self.types.union(kept)
    }
}
