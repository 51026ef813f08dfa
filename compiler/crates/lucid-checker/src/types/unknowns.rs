//! Inference variables. One is fixed once, though a trial that fails takes back what it fixed.

use super::{Type, TypeId, Types, UnknownId};
use cranelift_entity::PrimaryMap;
use std::cell::{Cell, RefCell};

#[derive(Clone, Debug, Default)]
pub(super) struct Unknowns {
    values: RefCell<PrimaryMap<UnknownId, Option<TypeId>>>,
    /// Those that are fixed, in the order in which they were.
    trail: RefCell<Vec<UnknownId>>,
    /// Those that stand for a `Number`. They cannot be left as `Never`, since the `sum` of no numbers is still one.
    numbers: RefCell<Vec<TypeId>>,
    pub(super) was_met: Cell<bool>,
}

/// A moment that the unknowns can be taken back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trail(usize);

impl Types {
    pub(crate) fn new_unknown(&self) -> TypeId {
        let unknown = self.unknowns.values.borrow_mut().push(None);
        self.intern(Type::Unknown(unknown))
    }

    pub(crate) fn note_number(&self, ty: TypeId) {
        if matches!(self.stored(self.resolve(ty)), Type::Unknown(_)) {
            self.unknowns.numbers.borrow_mut().push(ty);
        }
    }

    /// What an unknown is taken for if nothing ever fixes it.
    pub(super) fn last_resort(&self, unknown: TypeId) -> TypeId {
        let is_number = self.unknowns.numbers.borrow().iter().any(|&number| self.resolve(number) == unknown);
        if is_number { TypeId::INT } else { TypeId::NEVER }
    }

    /// With every fixed unknown replaced by its value.
    pub(crate) fn resolve(&self, ty: TypeId) -> TypeId {
        if !self.holds(ty).unknown {
            return ty;
        }
        let stored = self.entries.borrow()[ty].ty.clone();
        match stored {
            Some(Type::Unknown(unknown)) => {
                let value = self.unknowns.values.borrow()[unknown];
                value.map_or(ty, |value| self.resolve(value))
            }
            _ => self.rebuild(ty, &|part| self.resolve(part)),
        }
    }

    pub(crate) fn has_unknown(&self, ty: TypeId) -> bool {
        let found = self.holds(self.resolve(ty)).unknown;
        self.unknowns.was_met.set(self.unknowns.was_met.get() || found);
        found
    }

    /// The first unknown inside a type that is not fixed yet.
    pub(crate) fn first_unknown(&self, ty: TypeId) -> Option<TypeId> {
        let ty = self.resolve(ty);
        match self.stored(ty) {
            _ if !self.holds(ty).unknown => None,
            Type::Unknown(_) => Some(ty),
            _ => self.parts(ty).into_iter().find_map(|part| self.first_unknown(part)),
        }
    }

    /// Fails if the value holds the unknown itself. A value with an error in it teaches nothing, and succeeds.
    pub(crate) fn fix(&self, unknown: UnknownId, value: TypeId) -> bool {
        let value = self.resolve(value);
        if self.has_error(value) {
            return true;
        }
        if self.occurs(unknown, value) {
            return false;
        }
        self.unknowns.values.borrow_mut()[unknown] = Some(value);
        self.unknowns.trail.borrow_mut().push(unknown);
        true
    }

    fn occurs(&self, unknown: UnknownId, ty: TypeId) -> bool {
        self.holds(ty).unknown
            && (self.stored(ty) == Type::Unknown(unknown)
                || self.parts(ty).into_iter().any(|part| self.occurs(unknown, part)))
    }

    pub(crate) fn trail(&self) -> Trail {
        Trail(self.unknowns.trail.borrow().len())
    }

    pub(crate) fn take_back(&self, trail: Trail) {
        for unknown in self.unknowns.trail.borrow_mut().drain(trail.0..) {
            self.unknowns.values.borrow_mut()[unknown] = None;
        }
    }

    /// Keeps what a trial fixed only if it succeeds.
    pub(crate) fn attempt(&self, trial: impl FnOnce() -> bool) -> bool {
        let trail = self.trail();
        let succeeded = trial();
        if !succeeded {
            self.take_back(trail);
        }
        succeeded
    }

    /// Answers a question without fixing anything.
    pub(crate) fn probe<T>(&self, question: impl FnOnce() -> T) -> T {
        let trail = self.trail();
        let answer = question();
        self.take_back(trail);
        answer
    }

    /// Whether anything has looked at an unfixed unknown since this was last asked.
    pub(crate) fn take_unknown_was_met(&self) -> bool {
        self.unknowns.was_met.take()
    }
}
