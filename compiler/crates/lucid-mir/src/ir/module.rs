//! A whole program, and the shapes of its objects.

use super::{Function, Type};
use cranelift_entity::{PrimaryMap, entity_impl};
use lucid_core::{RingId, Source, SourceId};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "f");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShapeId(u32);
entity_impl!(ShapeId, "shape");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SlotId(u32);
entity_impl!(SlotId, "slot");

#[derive(Clone, Debug)]
pub struct Module {
    pub stage: Stage,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub shapes: PrimaryMap<ShapeId, Shape>,
    pub slots: PrimaryMap<SlotId, Slot>,
    /// The slots that are module variables. They start as zero.
    pub globals: Vec<SlotId>,
    pub sources: PrimaryMap<SourceId, Source>,
    /// `() -> word`, the exit status. It never unwinds.
    pub main: FunctionId,
    /// After expansion, what the runtime is told about shapes, module variables and constants. It holds no addresses.
    pub image: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Managed,
    Counted,
    Expanded,
}

/// A class of heap object. A class and its descendants have neighbouring ids, so that a test is a comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub name: String,
    pub kind: ShapeKind,
    /// An object's fields, a list's element, or a table's key and then its value.
    pub slots: Vec<SlotId>,
    /// Its objects may lie on a cycle with those of the other shapes of this ring, so the collector traces them.
    pub ring: Option<RingId>,
}

impl Shape {
    /// The slots of a table's key, and those of its value. Any other shape has no key.
    pub fn key_and_value(&self) -> (&[SlotId], &[SlotId]) {
        self.slots.split_at(if let ShapeKind::Table { key_slots, .. } = self.kind { key_slots } else { 0 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Str,
    Bytes,
    /// An instance, or the box around a scalar or record that is seen as a trait or `object`.
    Object,
    /// Lists that variance lets one see as each other share their slots, and name one of them as their `family`.
    List {
        family: ShapeId,
    },
    Table {
        family: ShapeId,
        key_slots: usize,
    },
}

/// One scalar of a field, an element, a table entry or a module variable.
///
/// A slot is also an alias class: accesses through different slots never touch the same memory. So a subclass shares
/// its parent's slots, and every shape that has a slot has the same ones before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub name: String,
    pub storage: Storage,
}

/// How a scalar lies in memory. A narrow integer is extended to a `Word` when it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    Word,
    Float32,
    Float,
    Address,
    Int,
    Ref,
}

impl Storage {
    pub fn loaded_type(self) -> Type {
        match self {
            Storage::Bool => Type::Bool,
            Storage::I8 | Storage::U8 | Storage::I16 | Storage::U16 | Storage::I32 | Storage::U32 | Storage::Word => {
                Type::Word
            }
            Storage::Float32 => Type::Float32,
            Storage::Float => Type::Float,
            Storage::Address => Type::Address,
            Storage::Int => Type::Int,
            Storage::Ref => Type::Ref,
        }
    }
}
