//! Types, interned so that equal types have equal ids.

use crate::model::{ClassId, Name, ParameterId};
use cranelift_entity::entity_impl;
use num_bigint::BigInt;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u32);
entity_impl!(TypeId, "type");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UnknownId(u32);
entity_impl!(UnknownId, "?");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Stands for what was reported as an error, and fits anything.
    Error,
    Never,
    Object,
    /// A class or trait, the scalars and `none` among them. As the target of a test, a generic class may have no
    /// arguments, and then means all its instantiations.
    Class(ClassId, Rc<[TypeId]>),
    Literal(LiteralType),
    /// A recursive alias is a cycle among ids, which passes through a class's arguments or a function type.
    Union(Rc<[TypeId]>),
    Record(Rc<[(Name, TypeId)]>),
    Function(Rc<[TypeId]>, TypeId),
    Parameter(ParameterId),
    /// Only ever around a mutable class, a trait, `object`, a parameter or an unknown.
    View(View, TypeId),
    /// The element type of an empty literal, until a use fixes it.
    Unknown(UnknownId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LiteralType {
    Bool(bool),
    Int(BigInt),
    Str(Rc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    ReadOnly,
    Frozen,
}
