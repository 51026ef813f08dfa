//! The classes of values, numbered densely so that a test or a virtual call is one look-up.

use super::{Tag, Value};
use lucid_core::{Program, TypeId, TypeKind};

/// A scalar's class is the number of its tag, and all others follow in the order of their type ids. The numbers stay
/// the same while the program grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class(u32);

impl Class {
    pub(crate) const INT: Class = Class(Tag::Int as u32);
    pub(crate) const STR: Class = Class(Tag::ShortText as u32);
    pub(super) const BYTES: Class = Class(Tag::Bytes as u32);

    /// The class of a type that is neither a union nor abstract.
    pub(crate) fn of(program: &Program, ty: TypeId) -> Class {
        match program.types[ty].kind {
            TypeKind::None => Class(Tag::None as u32),
            TypeKind::Bool => Class(Tag::Bool as u32),
            TypeKind::Int => Class::INT,
            TypeKind::Float => Class(Tag::Float as u32),
            TypeKind::Float32 => Class(Tag::Float32 as u32),
            TypeKind::Machine(machine) => Class(Tag::of_machine(machine) as u32),
            TypeKind::Str => Class::STR,
            TypeKind::Bytes => Class::BYTES,
            _ => Class(Tag::Object as u32 + ty.as_u32()),
        }
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Value {
    #[inline(always)]
    pub(crate) fn class(&self) -> Class {
        self.header().map_or(Class(self.tag as u32), |header| header.class)
    }
}
