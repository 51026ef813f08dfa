//! When a value of one type may stand where another is expected.
//!
//! A *subtype* is the same value seen differently. A type *fits* if it is a subtype or converts by copying: to a
//! record by field names, or to another function type by a wrapper.

use super::Question;
use crate::checker::Checker;
use crate::known::is_private;
use crate::model::{ClassId, Derived, Name, ParameterId, Variance};
use crate::types::{LiteralType, Type, TypeId, View};

impl Checker {
    pub(crate) fn fits(&self, from: TypeId, to: TypeId) -> bool {
        self.is_subtype(from, to) || self.types.attempt(|| self.converts(from, to))
    }

    pub(crate) fn is_subtype(&self, from: TypeId, to: TypeId) -> bool {
        from == to || self.types.attempt(|| self.subtype(from, to))
    }

    /// Whether every value of `from` is an instance of `to` at run time.
    pub(crate) fn is_instance(&self, from: TypeId, to: TypeId) -> bool {
        self.types.probe(|| self.erased(|| self.is_subtype(from, to)))
    }

    fn converts(&self, from: TypeId, to: TypeId) -> bool {
        self.assuming(Question::Converts, from, to, || match (self.types.get(from), self.types.get(to)) {
            (Type::Union(alternatives), _) => alternatives.iter().all(|&one| self.fits(one, to)),
            (_, Type::Union(alternatives)) => alternatives.iter().any(|&one| self.fits(from, one)),
            (Type::Function(takes, gives), Type::Function(given, wanted)) => {
                takes.len() == given.len()
                    && takes.iter().zip(given.iter()).all(|(&taken, &given)| self.fits(given, taken))
                    && (wanted == TypeId::NONE || self.fits(gives, wanted))
            }
            (_, Type::Record(wanted)) => {
                wanted.iter().all(|(name, ty)| self.public_field(from, name).is_some_and(|field| self.fits(field, *ty)))
            }
            _ => false,
        })
    }

    /// The type of a stored field, as a conversion to a record would read it.
    pub(super) fn public_field(&self, ty: TypeId, name: &Name) -> Option<TypeId> {
        let (view, owner) = self.types.split_view(ty);
        let is_record = matches!(self.types.get(owner), Type::Record(_));
        let (_, field) = self.fields(owner).into_iter().find(|(field, _)| field == name)?;
        (is_record || !is_private(name)).then(|| self.types.seen_through(view, field))
    }

    fn subtype(&self, from: TypeId, to: TypeId) -> bool {
        let (mut from, mut to) = (self.types.resolve(from), self.types.resolve(to));
        if self.is_erased() {
            (from, to) = (self.types.erase(from), self.types.erase(to));
        }
        if from == to || from == TypeId::NEVER {
            return true;
        }
        let (from_view, source) = self.types.split_view(from);
        let (to_view, target) = self.types.split_view(to);
        match (self.types.get(source), self.types.get(target)) {
            (Type::Error, _) | (_, Type::Error) => true,
            // A lookup, or a read of an element, says little about what a container holds; a store says it exactly.
            (Type::Unknown(_), Type::Unknown(_)) if source == target => true,
            (_, Type::Unknown(unknown)) if to_view.is_none() => self.types.fix(unknown, self.types.widen(from)),
            (_, Type::Unknown(unknown)) => {
                self.would_rather_wait() || self.types.fix(unknown, self.types.widen(self.types.without_view(from)))
            }
            (Type::Unknown(_), Type::Object) => true,
            (Type::Unknown(_), Type::Union(alternatives)) if alternatives.contains(&source) => true,
            (Type::Unknown(unknown), _) => self.would_rather_wait() || self.types.fix(unknown, target),
            (Type::Union(alternatives), _) => alternatives.iter().all(|&one| self.is_subtype(one, to)),
            (_, Type::Union(alternatives)) => self.is_among(from, &alternatives, to),
            (Type::Parameter(parameter), _) => self.parameter_is_subtype(parameter, from_view, to),
            (Type::Literal(literal), _) => self.subtype(literal.class(), to),
            (_, Type::Object) => self.is_object(from, to_view),
            (_, Type::Class(class, _)) if let Some(derived) = Derived::of_trait(class) => {
                self.supports(from, derived) && (to_view != Some(View::Frozen) || self.is_immutable(from))
            }
            (Type::Record(have), Type::Record(wanted)) => {
                have.len() == wanted.len()
                    && have.iter().zip(wanted.iter()).all(|((name, have), (wanted_name, wanted))| {
                        name == wanted_name && self.has_one_layout(*have, *wanted) && self.subtype(*have, *wanted)
                    })
            }
            (Type::Function(..), Type::Function(..)) => self.is_same(source, target),
            (Type::Class(..), Type::Class(class, wanted)) => {
                self.assuming(Question::Subtype, from, to, || self.class_is_subtype(from, to_view, class, &wanted))
            }
            _ => false,
        }
    }

    fn is_among(&self, from: TypeId, alternatives: &[TypeId], union: TypeId) -> bool {
        if alternatives.binary_search(&from).is_ok() {
            return true;
        }
        let (open, fixed): (Vec<TypeId>, Vec<TypeId>) =
            alternatives.iter().partition(|&&one| matches!(self.types.get(one), Type::Unknown(_)));
        fixed.iter().chain(&open).any(|&one| self.is_subtype(from, one))
            || self
                .sealed_cases(from)
                .is_some_and(|cases| !cases.is_empty() && cases.into_iter().all(|case| self.is_subtype(case, union)))
            || (from == TypeId::BOOL
                && [true, false].iter().all(|&it| alternatives.contains(&self.types.literal(LiteralType::Bool(it)))))
    }

    fn parameter_is_subtype(&self, parameter: ParameterId, view: Option<View>, to: TypeId) -> bool {
        let itself = self.types.parameter(parameter);
        let (to_view, target) = self.types.split_view(to);
        if target == itself {
            return match (view, to_view) {
                (_, Some(View::ReadOnly)) => true,
                (Some(View::Frozen), None) if self.declared.frozen_parameters.contains(&parameter) => true,
                _ => self.is_immutable(itself),
            };
        }
        if target == TypeId::OBJECT && (to_view == Some(View::ReadOnly) || to_view == view && view.is_some()) {
            return true;
        }
        if let Some(derived) = self.types.class_id(target).and_then(Derived::of_trait) {
            return self.supports(itself, derived);
        }
        (target == TypeId::OBJECT && self.is_erased())
            || self.bounds(parameter).iter().any(|&bound| self.is_subtype(self.types.seen_through(view, bound), to))
    }

    fn is_object(&self, from: TypeId, to_view: Option<View>) -> bool {
        match to_view {
            _ if self.is_erased() => true,
            Some(View::ReadOnly) => true,
            Some(View::Frozen) => self.is_immutable(from),
            None => !self.may_be_view(from),
        }
    }

    /// Whether a value of the type could be one that must not be written, though nothing in `object` would say so.
    pub(crate) fn may_be_view(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::View(_, inner) => !self.is_immutable(inner),
            Type::Parameter(parameter) => self.bounds(parameter).iter().all(|&it| self.admits_views(it)),
            Type::Class(class, _) => {
                Derived::of_trait(class).is_some()
                    || (self.model.classes[class].is_structural && class != ClassId::ITERATOR)
            }
            Type::Union(alternatives) => alternatives.iter().any(|&one| self.may_be_view(one)),
            Type::Record(fields) => fields.iter().any(|&(_, field)| self.may_be_view(field)),
            _ => false,
        }
    }

    fn class_is_subtype(&self, from: TypeId, to_view: Option<View>, class: ClassId, wanted: &[TypeId]) -> bool {
        let (from_view, source) = self.types.split_view(from);
        let declaration = &self.model.classes[class];
        // Such a trait offers no way to write, if the class's methods that fill it are read-only.
        let only_reads = declaration.is_structural && class != ClassId::ITERATOR;
        let views_agree = match (from_view, to_view) {
            (None, None) | (_, Some(View::ReadOnly)) | (Some(View::Frozen), Some(View::Frozen)) => true,
            (Some(_), None) if only_reads => true,
            _ => self.is_immutable(source),
        };
        if !views_agree
            || (only_reads
                && to_view.is_some()
                && self.instance(self.types.view(View::ReadOnly, from), class).is_none())
        {
            return false;
        }
        let Some(have) = self.instance(from, class) else {
            return self.types.class_id(source).is_some_and(|source| self.has_broken_base(source));
        };
        declaration.parameters.iter().zip(have.iter().zip(wanted)).all(|(&parameter, (&have, &wanted))| {
            let parameter = &self.model.parameters[parameter];
            let is_viewed = to_view.is_some() || self.is_erased();
            let variance = if is_viewed { parameter.view_variance } else { parameter.variance };
            if self.types.has_unknown(have) || self.types.has_unknown(wanted) {
                let have = if to_view.is_some() { self.types.without_view(have) } else { have };
                if self.types.attempt(|| self.is_same(have, wanted)) {
                    return true;
                }
            }
            let seen = self.types.seen_through(to_view, wanted);
            match variance {
                Variance::Covariant => self.varies_to(have, seen),
                Variance::Contravariant if class == ClassId::CONTAINER && self.is_erased() => {
                    // A `Collection` is covariant, and is a `Container` too.
                    self.varies_to(wanted, have) || self.varies_to(have, wanted)
                }
                Variance::Contravariant => {
                    let have = if from_view.is_some() { self.types.without_view(have) } else { have };
                    self.varies_to(wanted, have)
                }
                Variance::Invariant | Variance::Unused if is_viewed => {
                    self.has_one_layout(have, wanted) && self.subtype(have, seen)
                }
                Variance::Invariant | Variance::Unused => self.is_same(have, wanted),
            }
        })
    }

    /// Variance relates only types whose values are stored alike.
    fn varies_to(&self, from: TypeId, to: TypeId) -> bool {
        (self.has_one_layout(from, to) || (self.is_reference(from) && self.is_reference(to))) && self.subtype(from, to)
    }

    fn has_one_layout(&self, a: TypeId, b: TypeId) -> bool {
        let (a, b) = (self.types.erase(a), self.types.erase(b));
        a == b || self.types.probe(|| self.is_same(a, b))
    }

    /// Whether the type holds only objects, and perhaps `none`.
    fn is_reference(&self, ty: TypeId) -> bool {
        let is_object = |one| match self.types.get(self.types.split_view(one).1) {
            Type::Class(class, _) => !self.model.classes[class].is_value,
            // A value class may extend the bound, and is then boxed like its parent.
            Type::Parameter(parameter) => self.bounds(parameter).iter().any(|&bound| {
                self.types
                    .class_id(bound)
                    .is_some_and(|class| !self.model.classes[class].is_trait() && !self.model.classes[class].is_value)
            }),
            _ => false,
        };
        ty != TypeId::NONE
            && ty != TypeId::NEVER
            && self.types.alternatives(ty).into_iter().all(|one| one == TypeId::NONE || is_object(one))
    }

    /// Equality, which fixes unknowns on either side.
    pub(crate) fn is_same(&self, a: TypeId, b: TypeId) -> bool {
        let (a, b) = (self.types.resolve(a), self.types.resolve(b));
        let all = |a: &[TypeId], b: &[TypeId]| a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.is_same(a, b));
        let is_open = |ty| self.types.has_unknown(ty) || self.types.has_error(ty);
        if a == b || !(is_open(a) || is_open(b)) {
            return a == b;
        }
        if let (Some((alias, left)), Some((other, right))) = (self.types.as_alias(a), self.types.as_alias(b)) {
            return alias == other && all(&left, &right);
        }
        match (self.types.get(a), self.types.get(b)) {
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::Unknown(unknown), _) => self.types.fix(unknown, b),
            (_, Type::Unknown(unknown)) => self.types.fix(unknown, a),
            (Type::View(left, a), Type::View(right, b)) => left == right && self.is_same(a, b),
            // A view of an unknown vanishes if that turns out to be a scalar.
            (Type::View(view, inner), _) => self.types.view(view, b) == b && self.is_same(inner, b),
            (_, Type::View(view, inner)) => self.types.view(view, a) == a && self.is_same(a, inner),
            (Type::Class(left, a), Type::Class(right, b)) => left == right && all(&a, &b),
            (Type::Function(a, left), Type::Function(b, right)) => all(&a, &b) && self.is_same(left, right),
            (Type::Record(a), Type::Record(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && self.is_same(a.1, b.1))
            }
            (Type::Union(left), Type::Union(right)) => {
                let only_in = |these: &[TypeId], those: &[TypeId]| {
                    self.types.union(these.iter().copied().filter(|one| !those.contains(one)))
                };
                let (left, right) = (only_in(&left, &right), only_in(&right, &left));
                (left, right) != (a, b) && self.is_same(left, right)
            }
            _ => false,
        }
    }
}
