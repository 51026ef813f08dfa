//! Which types share values.

use super::{Family, Ground, Nature};
use crate::builder::Builder;
use lucid_checker::model::{ClassId, ClassKind};
use lucid_checker::types::Type as Shape;
use lucid_core::{TypeId, TypeKind};

impl Builder<'_> {
    /// Whether every value of `from` is, unchanged, a value of `to`.
    pub(crate) fn fits(&mut self, from: TypeId, to: TypeId) -> bool {
        if from == to || from == TypeId::NEVER {
            return true;
        }
        if let Some(&fits) = self.types.fits.get(&(from, to)) {
            return fits;
        }
        let fits = if self.is_union(from) {
            self.alternatives(from).into_iter().all(|alternative| self.fits(alternative, to))
        } else if self.is_union(to) {
            self.alternatives(to).into_iter().any(|alternative| self.fits(from, alternative))
        } else {
            self.plain_type_fits(from, to)
        };
        // A later input may implement a trait for a type that lacks it now.
        if fits || self.world == crate::builder::World::Closed {
            self.types.fits.insert((from, to), fits);
        }
        fits
    }

    fn plain_type_fits(&self, from: TypeId, to: TypeId) -> bool {
        let (source, target) = (self.origin(from), self.origin(to));
        match target.nature {
            Nature::Family(Family::Instances(class)) => self.checked.as_instance_of(source.ground, class).is_some(),
            Nature::Family(Family::WithIdentity) => self.has_identity(from),
            Nature::Family(Family::WithIdentityOrNone) => from == TypeId::NONE || self.has_identity(from),
            _ if !target.may_have_members => false,
            _ => target.ground == Ground::OBJECT || self.checked.is_subtype(source.ground, target.ground),
        }
    }

    /// Whether some value may be of both types. When in doubt it says yes.
    pub(crate) fn overlaps(&mut self, one: TypeId, other: TypeId) -> bool {
        let others = self.alternatives(other);
        self.alternatives(one).into_iter().any(|one| {
            others.iter().any(|&other| {
                self.fits(one, other) || self.fits(other, one) || self.may_mix(one, other) || self.may_mix(other, one)
            })
        })
    }

    /// Whether a class below `base` may be one of the many that `wide` stands for, though `base` itself is not.
    fn may_mix(&self, wide: TypeId, base: TypeId) -> bool {
        let is_function = |ty| matches!(self.shape(ty), Shape::Function(..));
        match self.origin(wide).nature {
            Nature::Family(Family::Instances(_)) => self.origin(base).is_extensible && !is_function(base),
            _ if *self.kind(wide) != TypeKind::Abstract || is_function(wide) || is_function(base) => false,
            _ => self.origin(base).is_extensible,
        }
    }

    /// Whether every value of a type that is no union is an object that `===` tells from its equals.
    pub(crate) fn has_identity(&self, ty: TypeId) -> bool {
        match self.origin(ty).nature {
            Nature::Named(class) => {
                self.checked.model().classes[class].kind != ClassKind::Trait
                    && !self.any_descendant(class, &|class| self.is_value_class(class))
                    && !self.is_value_class(class)
            }
            Nature::Structural => matches!(self.shape(ty), Shape::Function(..)),
            Nature::Family(family) => family == Family::WithIdentity,
            Nature::Closure | Nature::Adapter | Nature::Machine(_) | Nature::Cell => true,
        }
    }

    pub(crate) fn any_descendant(&self, class: ClassId, holds: &dyn Fn(ClassId) -> bool) -> bool {
        let classes = &self.checked.model().classes;
        let mut pending = classes[class].children.clone();
        while let Some(descendant) = pending.pop() {
            if holds(descendant) {
                return true;
            }
            pending.extend(&classes[descendant].children);
        }
        false
    }
}
