//! Types, interned so that equal types have equal ids.

mod recursive;
mod substitute;
mod table;
mod unknowns;
mod views;

pub use substitute::Substitution;
pub use table::Types;
pub(crate) use unknowns::Trail;

use crate::model::{ClassId, Name, ParameterId};
use cranelift_entity::entity_impl;
use lucid_syntax::ast::Literal;
use num_bigint::BigInt;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u32);
entity_impl!(TypeId, "type");

/// The types that every table starts with, in this order.
impl TypeId {
    pub const ERROR: TypeId = TypeId(0);
    pub const NEVER: TypeId = TypeId(1);
    pub const OBJECT: TypeId = TypeId(2);
    /// The part of an expected type about which nothing is expected. No expression has a type that holds it.
    pub(crate) const HOLE: TypeId = TypeId(3);
    pub const BOOL: TypeId = TypeId(4);
    pub const INT: TypeId = TypeId(5);
    pub const FLOAT: TypeId = TypeId(6);
    pub const STR: TypeId = TypeId(7);
    pub const BYTES: TypeId = TypeId(8);
    pub const NONE: TypeId = TypeId(9);
}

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

impl LiteralType {
    pub fn class(&self) -> TypeId {
        match self {
            LiteralType::Bool(_) => TypeId::BOOL,
            LiteralType::Int(_) => TypeId::INT,
            LiteralType::Str(_) => TypeId::STR,
        }
    }

    pub(crate) fn of(literal: &Literal) -> Option<LiteralType> {
        match literal {
            Literal::Bool(value) => Some(LiteralType::Bool(*value)),
            Literal::Int(value) => Some(LiteralType::Int(value.clone())),
            Literal::Str(text) => Some(LiteralType::Str(text.as_str().into())),
            Literal::None | Literal::Float(_) | Literal::Bytes(_) => None,
        }
    }

    pub fn value(&self) -> Literal {
        match self {
            LiteralType::Bool(value) => Literal::Bool(*value),
            LiteralType::Int(value) => Literal::Int(value.clone()),
            LiteralType::Str(text) => Literal::Str(text.to_string()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    ReadOnly,
    Frozen,
}
