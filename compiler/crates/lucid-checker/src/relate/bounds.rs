//! What a type argument must be: bounds, immutability and keys.

use super::{Access, Question};
use crate::checker::Checker;
use crate::model::{ClassId, Derived, Member, ParameterId};
use crate::types::{Type, TypeId, View};

impl Checker {
    pub(crate) fn meets_bound(&self, ty: TypeId, bound: TypeId) -> bool {
        if self.types.has_error(ty) || self.types.has_error(bound) || ty == TypeId::NEVER {
            return true;
        }
        if matches!(self.types.get(self.types.split_view(ty).1), Type::Unknown(_)) {
            return true;
        }
        let (bound_view, inner) = self.types.split_view(bound);
        let Some(class) = self.types.class_id(inner) else { return self.is_subtype(ty, bound) };
        if let Some(derived) = Derived::of_trait(class) {
            return self.supports(ty, derived) && (bound_view != Some(View::Frozen) || self.is_stable_key(ty));
        }
        match class {
            ClassId::JSON_SHAPED => return self.outside_json(ty).is_none(),
            // A user cannot name this bound, and a mutex copies what it holds, so a type parameter is let through.
            ClassId::IMMUTABLE => return self.is_immutable(ty) || self.types.as_parameter(ty).is_some(),
            ClassId::OPTIONS => return self.check_options(ty).is_ok(),
            _ => {}
        }
        if self.mentions_self(class) {
            // Its methods take or give the very type that has it, which a union or a mere subclass is not.
            let own = self.types.without_view(self.types.widen(ty));
            let is_trait = self.types.class_id(own).is_some_and(|it| self.model.classes[it].is_trait());
            if self.types.is_union(own)
                || self.implementer(own, class) != own
                || (is_trait && self.is_only_a_bound(class))
            {
                return false;
            }
        }
        self.is_subtype(ty, bound)
            || (bound_view.is_none()
                && self.only_reads(class)
                && self.is_subtype(ty, self.types.view(View::ReadOnly, bound)))
    }

    /// The first of a parameter's bounds that its argument does not meet.
    pub(crate) fn unmet_bound(&self, parameter: ParameterId, solution: &[(ParameterId, TypeId)]) -> Option<TypeId> {
        let argument = self.types.substitute(self.types.parameter(parameter), solution);
        let mut bounds = self.bounds(parameter).iter().map(|&bound| self.types.substitute(bound, solution));
        bounds.find(|&bound| !self.meets_bound(argument, bound))
    }

    /// A subclass stands for a parameter as the parent that implements its bound, where that bound speaks of `Self`.
    pub(super) fn as_implementer_of_bounds(&self, parameter: ParameterId, ty: TypeId) -> TypeId {
        let traits = self.bounds(parameter).iter().filter_map(|&bound| self.types.class_id(bound));
        traits.filter(|&class| self.mentions_self(class)).fold(ty, |ty, class| {
            let (view, inner) = self.types.split_view(self.types.widen(ty));
            self.types.with_view(view, self.implementer(inner, class))
        })
    }

    fn mentions_self(&self, class: ClassId) -> bool {
        self.model.classes[class].ancestors.iter().any(|(it, _)| self.declared.traits_that_mention_self.contains(it))
    }

    /// Whether one of its methods takes a further `Self`, so that two values of the trait's type cannot be mixed.
    pub(crate) fn is_only_a_bound(&self, class: ClassId) -> bool {
        let declaration = &self.model.classes[class];
        declaration.is_trait()
            && declaration.ancestors.iter().any(|(it, _)| self.declared.traits_that_take_self.contains(it))
    }

    /// Whether a view could meet the bound. One that can change its object is met only by what is mutable.
    pub(super) fn admits_views(&self, bound: TypeId) -> bool {
        let (view, inner) = self.types.split_view(bound);
        let needs_writes = |class: ClassId| {
            self.is_only_a_bound(class) && Derived::of_trait(class).is_none() && !self.only_reads(class)
        };
        view.is_some() || !self.types.class_id(inner).is_some_and(needs_writes)
    }

    /// Whether nothing that the class or trait offers can change an object.
    fn only_reads(&self, class: ClassId) -> bool {
        let is_harmless = |ty| self.types.seen_through(Some(View::ReadOnly), ty) == ty;
        !self.model.classes[class].is_container
            && self.model.classes[class].ancestors.iter().all(|&(ancestor, _)| {
                let ancestor = &self.model.classes[ancestor];
                ancestor.members.values().all(|member| match member {
                    Member::Field(index) => ancestor.fields[*index].is_final && is_harmless(ancestor.fields[*index].ty),
                    Member::Methods(methods) => methods.iter().all(|&it| self.model.functions[it].is_read_only),
                    Member::Property { getter, setter } => {
                        setter.is_none() && getter.is_none_or(|it| is_harmless(self.model.functions[it].result))
                    }
                    Member::Statics(_) | Member::Variable(_) => true,
                })
            })
    }

    /// Whether no value of the type can ever change.
    pub(crate) fn is_immutable(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Error | Type::Never | Type::Literal(_) | Type::Function(..) | Type::View(View::Frozen, _) => true,
            Type::Object | Type::Unknown(_) => false,
            Type::View(View::ReadOnly, inner) => self.is_immutable(inner),
            Type::Union(alternatives) => alternatives.iter().all(|&one| self.is_immutable(one)),
            Type::Record(fields) => fields.iter().all(|&(_, field)| self.is_immutable(field)),
            Type::Parameter(parameter) => self.bounds(parameter).iter().any(|&bound| self.is_immutable(bound)),
            Type::Class(class, arguments) => {
                let declaration = &self.model.classes[class];
                // A generic class of final fields is as immutable as its arguments make it.
                declaration.is_value
                    || class == ClassId::NUMBER
                    || (!arguments.is_empty()
                        && declaration.is_leaf()
                        && !self.model.classes[class].is_container
                        && declaration.fields.iter().all(|field| field.is_final)
                        && self.assuming(Question::Immutable, ty, ty, || {
                            self.fields(ty).iter().all(|&(_, field)| self.is_immutable(field))
                        }))
            }
        }
    }

    /// Whether its hash can never change: it is immutable, or goes by identity.
    pub(crate) fn is_stable_key(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            _ if self.is_erased() => true,
            Type::Unknown(_) => true,
            Type::Union(alternatives) => alternatives.iter().all(|&one| self.is_stable_key(one)),
            Type::Record(fields) => fields.iter().all(|&(_, field)| self.is_stable_key(field)),
            _ => {
                self.is_immutable(ty)
                    || (self.types.class_id(ty).is_some_and(|class| self.declines(class, Derived::Eq))
                        && self.lookup(ty, crate::known::special::HASH, Access::Read).is_none())
            }
        }
    }
}
