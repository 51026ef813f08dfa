//! Tests of a value's class, and casts, which move it from the representation of one type to that of another.

use super::represent::{REFERENCE_TAG, tag_of};
use super::{Join, Lowering};
use crate::ir::{BinaryOp, Condition, Op, Type, UnaryOp, ValueId, Values};
use lucid_core::TypeId;

impl Lowering<'_> {
    pub(super) fn test(&mut self, parts: &[ValueId], ty: TypeId, target: TypeId) -> ValueId {
        let passing = self.representations.common_classes(ty, target);
        self.has_class(parts, ty, &passing)
    }

    pub(super) fn cast(&mut self, parts: &[ValueId], from: TypeId, to: TypeId) -> Values {
        let classes = self.representations.common_classes(from, to);
        self.cast_among(parts, from, to, &classes)
    }

    /// Casts a value that is known to have one of these classes.
    pub(super) fn cast_among(&mut self, parts: &[ValueId], from: TypeId, to: TypeId, classes: &[TypeId]) -> Values {
        if from == to {
            return Values::from_slice(parts);
        }
        let representations = self.representations;
        let mut moving = classes.to_vec();
        moving.retain(|&class| representations.holds_inline(from, class) != representations.holds_inline(to, class));
        // The class that is left when all others are ruled out needs no test.
        let last = if moving.len() == classes.len() { moving.pop() } else { None };
        let mut join = Join::new(to);
        for class in moving {
            let has_class = self.has_class(parts, from, &[class]);
            let (matching, rest) = (self.code.block(&[]), self.code.block(&[]));
            self.code.branch(has_class, matching, rest);
            self.code.switch_to(matching);
            let moved = self.box_or_unbox(parts, from, to, class);
            self.arrive(&mut join, Some(moved));
            self.code.switch_to(rest);
        }
        let value = match last {
            Some(class) => self.box_or_unbox(parts, from, to, class),
            None => self.repack(parts, from, to),
        };
        if join.block.is_none() {
            return value;
        }
        self.arrive(&mut join, Some(value));
        self.meet(join).expect("a path has just arrived")
    }

    /// The part that holds the value when it is a reference.
    pub(super) fn reference(&self, parts: &[ValueId]) -> ValueId {
        *parts.iter().find(|&&part| self.code.ty(part) == Type::Ref).expect("the type has a reference")
    }

    /// `classes` are among those of the type, and in order.
    fn has_class(&mut self, parts: &[ValueId], ty: TypeId, classes: &[TypeId]) -> ValueId {
        let representations = self.representations;
        let all = representations.classes(ty);
        if classes.is_empty() || classes.len() == all.len() {
            return self.code.bool(!classes.is_empty());
        }
        let is_inline = |&class: &TypeId| representations.holds_inline(ty, class);
        let (inline, referenced): (Vec<_>, Vec<_>) = classes.iter().copied().partition(is_inline);
        let mut tests: Vec<_> =
            inline.into_iter().map(|class| self.code.compare_with(Condition::Eq, parts[0], tag_of(class))).collect();
        if !referenced.is_empty() {
            let possible: Vec<_> = all.iter().copied().filter(|class| !is_inline(class)).collect();
            let by_tag =
                representations.is_tagged(ty).then(|| self.code.compare_with(Condition::Eq, parts[0], REFERENCE_TAG));
            let by_shape = (referenced.len() < possible.len())
                .then(|| self.reference_has_class(self.reference(parts), &referenced, &possible));
            tests.extend(by_tag.into_iter().chain(by_shape).reduce(|a, b| self.code.binary(BinaryOp::And, a, b)));
        }
        tests.into_iter().reduce(|a, b| self.code.binary(BinaryOp::Or, a, b)).expect("some class passes")
    }

    /// `passing` are some of the `possible` classes, but not all.
    fn reference_has_class(&mut self, reference: ValueId, passing: &[TypeId], possible: &[TypeId]) -> ValueId {
        let null_passes = passing.contains(&TypeId::NONE);
        // Null has no shape, so when it passes, the question is turned round.
        let mut shaped: Vec<_> = possible.iter().copied().filter(|&class| class != TypeId::NONE).collect();
        let shaped_count = shaped.len();
        shaped.retain(|class| passing.binary_search(class).is_ok() != null_passes);
        if shaped.len() == shaped_count {
            let null = self.code.zero(Type::Ref);
            return self.code.compare(if null_passes { Condition::Eq } else { Condition::Ne }, reference, null);
        }
        let mut shapes: Vec<_> = shaped.into_iter().map(|class| self.shapes.of(class)).collect();
        shapes.sort_unstable();
        let has_shape = self.code.value(Op::HasShape(shapes.into()), &[reference], Type::Bool);
        if null_passes { self.code.unary(UnaryOp::Not, has_shape) } else { has_shape }
    }

    fn box_or_unbox(&mut self, parts: &[ValueId], from: TypeId, to: TypeId, class: TypeId) -> Values {
        if self.representations.holds_inline(from, class) {
            let contents = self.repack(parts, from, class);
            let boxed = self.code.value(Op::New(self.shapes.of(class)), &contents, Type::Ref);
            self.pack(None, &[boxed], to)
        } else {
            let boxed = self.code.value(Op::Narrow, &[self.reference(parts)], Type::Ref);
            let contents = self.load(Op::Get, self.shapes.slots_of(class), &[boxed]);
            self.repack(&contents, class, to)
        }
    }

    /// Casts a value that is inline in both types or in neither, so that only the places of its parts differ.
    fn repack(&mut self, parts: &[ValueId], from: TypeId, to: TypeId) -> Values {
        let representations = self.representations;
        let (tag, payload) = match parts.split_at(usize::from(representations.is_tagged(from))) {
            (&[tag], payload) => (Some(tag), payload),
            (_, payload) if representations.is_tagged(to) && representations.is_plain(from) => {
                (Some(self.code.word(tag_of(from))), payload)
            }
            (_, payload) => (None, payload),
        };
        let mut packed = self.pack(tag, payload, to);
        if representations.common_classes(from, to).len() < representations.classes(from).len() {
            for part in &mut packed {
                if self.code.ty(*part) == Type::Ref && payload.contains(part) {
                    *part = self.code.value(Op::Narrow, &[*part], Type::Ref);
                }
            }
        }
        packed
    }

    /// Fills the n-th part of each MIR type with the payload's n-th value of that type, or else with zero.
    fn pack(&mut self, tag: Option<ValueId>, payload: &[ValueId], to: TypeId) -> Values {
        let mut types = self.types(to).into_iter();
        let mut parts = Values::new();
        if self.representations.is_tagged(to) {
            types.next();
            parts.push(tag.unwrap_or_else(|| self.code.word(REFERENCE_TAG)));
        }
        let mut unused = payload.to_vec();
        for ty in types {
            let position = unused.iter().position(|&value| self.code.ty(value) == ty);
            parts.push(position.map_or_else(|| self.code.zero(ty), |position| unused.remove(position)));
        }
        parts
    }
}
