//! `hash` and `id`.

use super::Unary;
use crate::builder::Builder;
use crate::generated::Failure;
use crate::tree::{self, block, branch, int, primitive, set};
use crate::types::Family;
use lucid_checker::model::Derived;
use lucid_core::{Expr, Primitive, TypeId};

/// Objects lie at multiples of 16, so these low bits of an id would be the same in every hash.
const ALIGNMENT_BITS: u32 = 4;

impl Builder<'_> {
    pub(super) fn write_hash(&mut self, value: Expr) -> Expr {
        let class = value.ty;
        if let Some((function, types)) = self.own_method(class, "__hash__", &[]) {
            let hash = self.call_function(function, &types, vec![value]);
            // A user's method may give any integer, and a table takes only a small one.
            return if self.is_library(function) { hash } else { primitive(Primitive::IntHash, [hash]) };
        }
        let declines = self.class_of(class).is_some_and(|class| self.checked.declines(class, Derived::Hashable));
        if declines || self.own_method(class, "__eq__", &[class]).is_some() {
            let message = format!("unhashable type: '{}'", self.class_name(class));
            return self.fail(Failure::Type, tree::text(message));
        }
        if self.goes_by_identity(class) {
            let own =
                primitive(Primitive::IntShr, [primitive(Primitive::ObjectId, [value.clone()]), int(ALIGNMENT_BITS)]);
            let Some(index) = self.identity_field(class) else { return own };
            let (kept, place) = (self.field(value.clone(), index), tree::field_of(value, index));
            let is_first_time = primitive(Primitive::IntEq, [kept.clone(), int(0)]);
            return block([tree::when(is_first_time, tree::assign(place, own)), kept]);
        }
        let (fields, state) = (self.visible_fields(class), self.draft.local("state", TypeId::INT));
        let mut steps = vec![set(state, int(fields.len()))];
        for index in fields {
            let field = self.field(value.clone(), index);
            let hash = self.unary(Unary::Hash, field, None);
            steps.push(set(state, self.call_prelude("_mix_hash", &[], [self.draft.get(state), hash])));
        }
        block(steps.into_iter().chain([self.draft.get(state)]))
    }

    /// A value without identity gets a number from its text, so that equal ones share it.
    pub(crate) fn identity_number(&mut self, value: Expr) -> Expr {
        let references = self.family(Family::WithIdentity);
        if self.fits(value.ty, references) && !self.is_union(value.ty) {
            return primitive(Primitive::ObjectId, [value]);
        }
        self.with_held(value, |this, value| {
            let (has_identity, object) = (this.test(value.clone(), references), this.cast(value.clone(), references));
            let hash = primitive(Primitive::StrHash, [this.unary(Unary::Repr, value, None)]);
            let number = primitive(Primitive::IntAnd, [hash, int(i64::MAX >> 1)]);
            branch(has_identity, primitive(Primitive::ObjectId, [object]), number)
        })
    }
}
