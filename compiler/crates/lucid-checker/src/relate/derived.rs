//! Which types have `==`, `<` and a hash, by a method or from their fields.

use super::Question;
use crate::checker::Checker;
use crate::known::special;
use crate::model::{ClassId, Derived};
use crate::types::{Type, TypeId};

impl Checker {
    pub(crate) fn declines(&self, class: ClassId, derived: Derived) -> bool {
        self.model.classes[class].ancestors.iter().any(|&(it, _)| self.model.classes[it].without.contains(&derived))
    }

    pub(crate) fn supports(&self, ty: TypeId, derived: Derived) -> bool {
        match derived {
            Derived::Eq => self.lacking_equality(ty).is_none(),
            Derived::Ord => self.is_orderable(ty, ty, special::LT),
            Derived::Hashable => self.is_hashable(ty),
        }
    }

    /// The types of the fields that derived members go through.
    fn compared_fields(&self, ty: TypeId) -> Vec<TypeId> {
        let declared = self.types.class_id(ty).map(|class| &self.model.classes[class].fields);
        let is_hidden = |index: usize| declared.is_some_and(|fields| fields[index].is_hidden);
        self.fields(ty).into_iter().enumerate().filter(|&(index, _)| !is_hidden(index)).map(|(_, it)| it.1).collect()
    }

    fn has_bound(&self, ty: TypeId, wanted: &[ClassId], method: &str) -> bool {
        let Type::Parameter(parameter) = self.types.get(ty) else { return false };
        self.has_member(ty, method)
            || self
                .bounds(parameter)
                .iter()
                .filter_map(|&bound| self.types.class_id(bound))
                .any(|class| wanted.iter().any(|&wanted| self.descends_from(class, wanted)))
    }

    fn class_bound(&self, ty: TypeId) -> Option<TypeId> {
        let bounds = self.bounds(self.types.as_parameter(ty)?).iter().copied();
        bounds.into_iter().find(|&it| self.types.class_id(it).is_none_or(|class| !self.model.classes[class].is_trait()))
    }

    /// The part of a type that keeps it from having `==`.
    pub(crate) fn lacking_equality(&self, ty: TypeId) -> Option<TypeId> {
        let ty = self.types.split_view(ty).1;
        let parts = match self.types.get(ty) {
            Type::Function(..) => return Some(ty),
            Type::Parameter(_) => match self.class_bound(ty) {
                _ if self.has_bound(ty, &[ClassId::EQ, ClassId::ORD, ClassId::HASHABLE], special::EQ) => return None,
                Some(bound) => vec![bound],
                None => return Some(ty),
            },
            Type::Union(alternatives) => alternatives.to_vec(),
            Type::Class(class, arguments) if self.model.classes[class].is_container => arguments.to_vec(),
            Type::Class(class, _) if self.has_member(ty, special::EQ) || self.declines(class, Derived::Eq) => {
                return None;
            }
            _ => self.compared_fields(ty),
        };
        self.first_fault(Question::Equatable, ty, &parts, |part| self.lacking_equality(part))
    }

    fn is_hashable(&self, ty: TypeId) -> bool {
        let ty = self.types.split_view(ty).1;
        let parts = match self.types.get(ty) {
            Type::Function(..) => return false,
            Type::Parameter(_) => {
                return self.has_bound(ty, &[ClassId::HASHABLE], special::HASH)
                    || self.class_bound(ty).is_some_and(|bound| self.is_hashable(bound));
            }
            Type::Union(alternatives) => alternatives.to_vec(),
            Type::Class(class, arguments) if self.model.classes[class].is_container => arguments.to_vec(),
            Type::Class(..) if self.has_member(ty, special::HASH) => return true,
            Type::Class(class, _) if self.declines(class, Derived::Hashable) || self.has_member(ty, special::EQ) => {
                return false;
            }
            Type::Class(class, _) if self.declines(class, Derived::Eq) => return true,
            _ => self.compared_fields(ty),
        };
        self.assuming(Question::Hashable, ty, ty, || parts.iter().all(|&part| self.is_hashable(part)))
    }

    /// Whether `a == b` could ever be true.
    pub(crate) fn is_comparable(&self, a: TypeId, b: TypeId) -> bool {
        let (left, right) = (self.types.alternatives(a), self.types.alternatives(b));
        left.is_empty()
            || right.is_empty()
            || self.assuming(Question::Comparable, a, b, || {
                left.iter().any(|&a| right.iter().any(|&b| self.alternatives_are_comparable(a, b)))
            })
    }

    fn alternatives_are_comparable(&self, a: TypeId, b: TypeId) -> bool {
        let (a, b) = (self.types.split_view(a).1, self.types.split_view(b).1);
        match (self.types.get(a), self.types.get(b)) {
            (Type::Literal(_), Type::Literal(_)) => a == b,
            (Type::Unknown(_) | Type::Parameter(_), _) | (_, Type::Unknown(_) | Type::Parameter(_)) => true,
            (Type::Record(a), Type::Record(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && self.is_comparable(a.1, b.1))
            }
            (Type::Class(left, a), Type::Class(right, b)) if left == right && self.model.classes[left].is_container => {
                a.iter().zip(b.iter()).all(|(&a, &b)| self.is_comparable(a, b))
            }
            _ => self.may_share_a_value(a, b) || self.takes(a, special::EQ, b) || self.takes(b, special::EQ, a),
        }
    }

    /// Whether one object could be of both types, neither of which is a union.
    pub(crate) fn may_share_a_value(&self, a: TypeId, b: TypeId) -> bool {
        let is_open = |class: ClassId| !self.model.classes[class].is_leaf();
        let is_trait = |class: ClassId| self.model.classes[class].is_trait();
        let is_parameter = |ty| self.types.as_parameter(self.types.split_view(ty).1).is_some();
        self.may_be_instance(a, b)
            || self.may_be_instance(b, a)
            || is_parameter(a)
            || is_parameter(b)
            || self
                .types
                .class_id(a)
                .zip(self.types.class_id(b))
                .is_some_and(|(a, b)| a != b && is_open(a) && is_open(b) && (is_trait(a) || is_trait(b)))
    }

    fn takes(&self, receiver: TypeId, method: &str, argument: TypeId) -> bool {
        self.types.probe(|| self.erased(|| self.resolve_method(receiver, method, &[argument]).is_some()))
    }

    /// Whether the comparison that `method` names works for every pair of values.
    pub(crate) fn is_orderable(&self, a: TypeId, b: TypeId, method: &str) -> bool {
        let (left, right) =
            (self.types.alternatives(self.types.widen(a)), self.types.alternatives(self.types.widen(b)));
        self.assuming(Question::Orderable, a, b, || {
            left.iter().all(|&a| right.iter().all(|&b| self.alternatives_are_orderable(a, b, method)))
        })
    }

    fn alternatives_are_orderable(&self, a: TypeId, b: TypeId, method: &str) -> bool {
        let (a, b) = (self.types.split_view(a).1, self.types.split_view(b).1);
        let reflected = match method {
            special::LT => special::GT,
            special::GT => special::LT,
            special::LE => special::GE,
            _ => special::LE,
        };
        match (self.types.get(a), self.types.get(b)) {
            (Type::Error | Type::Unknown(_), _) | (_, Type::Error | Type::Unknown(_)) => true,
            (Type::Record(a), Type::Record(b)) => {
                a.len() == b.len()
                    && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && self.is_orderable(a.1, b.1, method))
            }
            (Type::Class(ClassId::LIST, a), Type::Class(ClassId::LIST, b)) => self.is_orderable(a[0], b[0], method),
            _ if self.takes(a, method, b) || self.takes(b, reflected, a) => true,
            _ if self.takes(a, special::LT, b) && self.takes(b, special::LT, a) => true,
            (Type::Parameter(_), _) if a == b && self.has_bound(a, &[ClassId::ORD], special::LT) => true,
            (Type::Parameter(_), _) => self.class_bound(a).is_some_and(|a| self.is_orderable(a, b, method)),
            (_, Type::Parameter(_)) => self.class_bound(b).is_some_and(|b| self.is_orderable(a, b, method)),
            (Type::Class(left, _), Type::Class(right, _)) => {
                let is_related = self.may_be_instance(a, b) || self.may_be_instance(b, a);
                is_related && self.derives_order(a, left) && self.derives_order(b, right)
            }
            _ => false,
        }
    }

    fn derives_order(&self, ty: TypeId, class: ClassId) -> bool {
        if self.model.classes[class].is_trait() {
            return self.descends_from(class, ClassId::ORD);
        }
        let is_declined = self.declines(class, Derived::Ord) || self.declines(class, Derived::Eq);
        !(is_declined
            || class.is_scalar()
            || self.model.classes[class].is_container
            || self.has_member(ty, special::LT))
            && self.compared_fields(ty).into_iter().all(|field| self.supports(field, Derived::Ord))
    }
}
