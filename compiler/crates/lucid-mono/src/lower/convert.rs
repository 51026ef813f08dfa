//! Conversions and tests.
//!
//! [`Builder::coerce`] is the one place that knows the implicit conversions. For each alternative of the value's type:
//! what already fits is cast; a record or an object becomes a record by field name; a function is wrapped to become
//! another; and anything else is a narrowing that the checker has proved.

use crate::builder::Builder;
use crate::derive::Unary;
use crate::generated::Failure;
use crate::tree::{self, block, boolean, branch, diverges, node, text};
use crate::types::{Family, Nature};
use lucid_core::{Expr, ExprKind, TypeId, TypeKind};

impl Builder<'_> {
    /// The value at exactly this type.
    pub(crate) fn coerce(&mut self, value: Expr, to: TypeId) -> Expr {
        if self.fits(value.ty, to) {
            return self.cast(value, to);
        }
        let alternatives = self.alternatives(value.ty).into_iter();
        let conversions: Vec<_> =
            alternatives.filter_map(|from| Some((from, self.conversion(from, to, &[])?))).collect();
        match conversions[..] {
            [] => self.cast(value, to),
            [(from, target)] if from == value.ty => self.convert(value, target, to),
            _ => self.with_held(value, |this, value| {
                conversions.into_iter().fold(this.cast(value.clone(), to), |rest, (from, target)| {
                    let (is_this_one, narrowed) = (this.test(value.clone(), from), this.cast(value.clone(), from));
                    branch(is_this_one, this.convert(narrowed, target, to), rest)
                })
            }),
        }
    }

    /// The value at this type or a narrower one.
    pub(crate) fn conform(&mut self, value: Expr, to: TypeId) -> Expr {
        if self.fits(value.ty, to) { value } else { self.coerce(value, to) }
    }

    pub(crate) fn coerce_each(&mut self, values: Vec<Expr>, types: &[TypeId]) -> Vec<Expr> {
        values.into_iter().zip(types).map(|(value, &ty)| self.coerce(value, ty)).collect()
    }

    /// The same value at a type that it is known to have. If it cannot have it, the code is dead.
    pub(crate) fn cast(&mut self, value: Expr, to: TypeId) -> Expr {
        match value.kind {
            _ if value.ty == to || diverges(&value) => value,
            _ if !self.overlaps(value.ty, to) => block([value, tree::unreachable()]),
            ExprKind::Cast(inner) => self.cast(*inner, to),
            _ => node(ExprKind::Cast(Box::new(value)), to),
        }
    }

    /// The alternative of `to` that a value of `from`, which is no union, is rebuilt as. `assumed` holds the pairs that
    /// are being tried further out, which a recursive function type comes back to.
    fn conversion(&mut self, from: TypeId, to: TypeId, assumed: &[(TypeId, TypeId)]) -> Option<TypeId> {
        if self.fits(from, to) {
            return None;
        }
        self.alternatives(to).into_iter().find(|&target| {
            assumed.contains(&(from, target))
                || self.converted_parts(from, target).is_some_and(|parts| {
                    let assumed = [assumed, &[(from, target)]].concat();
                    parts.into_iter().all(|(from, to)| {
                        let mut alternatives = self.alternatives(from).into_iter();
                        alternatives.all(|from| self.fits(from, to) || self.conversion(from, to, &assumed).is_some())
                    })
                })
        })
    }

    /// The conversions that rebuilding a record or a function takes, if the two have the same outline.
    fn converted_parts(&mut self, from: TypeId, to: TypeId) -> Option<Vec<(TypeId, TypeId)>> {
        if let Some((given, wanted)) = self.function_parts(to) {
            let (taken, result) = self.function_parts(from).filter(|(taken, _)| taken.len() == given.len())?;
            return Some(
                given.into_iter().zip(taken).chain((wanted != TypeId::NONE).then_some((result, wanted))).collect(),
            );
        }
        let sources = self.source_fields(from, to)?.into_iter().map(|index| self.program.fields(from)[index].ty);
        Some(sources.zip(self.program.contents(to)).collect())
    }

    /// For each field of a record type, the position of the field of that name in `from`.
    fn source_fields(&self, from: TypeId, record: TypeId) -> Option<Vec<usize>> {
        let (TypeKind::Record(wanted), Nature::Structural) = (self.kind(record), self.origin(record).nature) else {
            return None;
        };
        let is_declared = matches!(self.origin(from).nature, Nature::Named(_) | Nature::Structural);
        let fields = if is_declared { self.program.fields(from) } else { return None };
        wanted.iter().map(|wanted| fields.iter().position(|field| field.name == wanted.name)).collect()
    }

    fn convert(&mut self, value: Expr, target: TypeId, to: TypeId) -> Expr {
        let converted = match self.source_fields(value.ty, target) {
            None => self.adapt(value, target),
            Some(sources) => match value.kind {
                ExprKind::New(parts) if sources.iter().copied().eq(0..parts.len()) => self.construct(target, parts),
                _ => self.with_held(value, |this, value| {
                    let parts = sources.into_iter().map(|index| this.field(value.clone(), index)).collect();
                    this.construct(target, parts)
                }),
            },
        };
        self.cast(converted, to)
    }

    /// A constant wherever the value's type settles it.
    pub(crate) fn test(&mut self, value: Expr, target: TypeId) -> Expr {
        let (passing, others): (Vec<_>, Vec<_>) =
            self.alternatives(value.ty).into_iter().partition(|&alternative| self.fits(alternative, target));
        let is_open = others.iter().any(|&other| self.overlaps(other, target));
        if others.is_empty() || (passing.is_empty() && !is_open) {
            return block([value, boolean(others.is_empty())]);
        }
        let target = if is_open { target } else { self.union_type(&passing) };
        node(ExprKind::Test { value: Box::new(value), target }, TypeId::BOOL)
    }

    /// A test whose target may name generic classes without their arguments.
    pub(super) fn written_test(&mut self, value: Expr, target: lucid_checker::types::TypeId) -> Expr {
        let types = self.checked.types();
        let alternatives = types.alternatives(types.ground(target, &self.scope.substitution));
        let (mut targets, complete): (Vec<_>, Vec<_>) =
            alternatives.into_iter().partition(|&alternative| self.bare_generic(alternative).is_some());
        if !complete.is_empty() {
            targets.push(types.union(complete));
        }
        let targets: Vec<_> = targets.into_iter().map(|target| self.core_type(target)).collect();
        match targets[..] {
            [only] => self.test(value, only),
            _ => self.with_held(value, |this, value| {
                tree::any(targets.into_iter().map(|target| this.test(value.clone(), target)).collect())
            }),
        }
    }

    pub(super) fn narrow_or_raise(&mut self, value: Expr, to: TypeId) -> Expr {
        if self.fits(value.ty, to) {
            return value;
        }
        self.with_held(value, |this, value| {
            let opening = format!("a field that was tested to be '{}' has since become '", this.name_of(to));
            let class = this.unary(Unary::ClassName, value.clone(), None);
            let failure = this.fail(Failure::Type, tree::concat([text(opening), class, text("'")]));
            branch(this.test(value.clone(), to), this.cast(value, to), failure)
        })
    }

    /// Code for each alternative of the value's type, which is given the value at that alternative.
    pub(crate) fn for_each_alternative(
        &mut self,
        value: Expr,
        result: TypeId,
        mut case: impl FnMut(&mut Self, Expr) -> Expr,
    ) -> Expr {
        if !self.is_union(value.ty) {
            return if diverges(&value) { value } else { case(self, value) };
        }
        self.with_held(value, |this, value| {
            let mut cases = Vec::new();
            for alternative in this.alternatives(value.ty) {
                let narrowed = this.cast(value.clone(), alternative);
                let outcome = case(this, narrowed);
                cases.push((alternative, this.coerce(outcome, result)));
            }
            let last = cases.pop().map_or_else(tree::unreachable, |(_, outcome)| outcome);
            cases.into_iter().rfold(last, |rest, (ty, outcome)| branch(this.test(value.clone(), ty), outcome, rest))
        })
    }

    pub(crate) fn identical(&mut self, left: Expr, right: Expr) -> Expr {
        if !self.overlaps(left.ty, right.ty) {
            return block([left, right, boolean(false)]);
        }
        let compare = |this: &mut Self, left, right, common| {
            let (left, right) = (this.cast(left, common), this.cast(right, common));
            if diverges(&left) {
                left
            } else {
                node(ExprKind::Identical(Box::new(left), Box::new(right)), TypeId::BOOL)
            }
        };
        let references = self.family(Family::WithIdentityOrNone);
        if self.fits(left.ty, references) && self.fits(right.ty, references) {
            let common = if left.ty == right.ty { left.ty } else { self.union_type(&[left.ty, right.ty]) };
            return compare(self, left, right, common);
        }
        self.with_held(left, |this, left| {
            this.with_held(right, |this, right| {
                let tests = [&left, &right].map(|side| this.test(side.clone(), references));
                tree::all(tests.into_iter().chain([compare(this, left, right, references)]).collect())
            })
        })
    }
}
