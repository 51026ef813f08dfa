//! Types. Every value has one *class*: a type that is neither a union nor abstract, and that never changes.

use cranelift_entity::entity_impl;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u32);
entity_impl!(TypeId, "t");

/// The types that every program starts with, in this order.
impl TypeId {
    pub const NEVER: TypeId = TypeId(0);
    pub const NONE: TypeId = TypeId(1);
    pub const BOOL: TypeId = TypeId(2);
    pub const INT: TypeId = TypeId(3);
    pub const FLOAT: TypeId = TypeId(4);
    pub const STR: TypeId = TypeId(5);
    pub const BYTES: TypeId = TypeId(6);
}

#[derive(Clone, Debug)]
pub struct Type {
    /// For dumps and generated code, such as `list[int]`. Two types may share a name.
    pub name: String,
    pub kind: TypeKind,
    /// The classes other than itself whose values may stand where this type is expected: descendants, a trait's
    /// implementers, a function type's closures, and instantiations related by variance. A class is listed once the
    /// program can make it and a chain of casts, tests, selectors or shared fields can bring it to this type. A union
    /// lists none; ask its alternatives.
    pub members: Vec<TypeId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Never,
    None,
    Bool,
    Int,
    Float,
    Float32,
    Machine(Machine),
    Str,
    Bytes,
    /// Immutable fields without identity: a record or a value class. It never contains itself except by reference.
    Record(Vec<Field>),
    /// Mutable fields with identity. A member's fields start with fields that are represented as these are.
    Object(Vec<Field>),
    List(TypeId),
    /// A `dict`, or a `set` with `none` for its values.
    Table {
        key: TypeId,
        value: TypeId,
    },
    /// A trait, a function type or `object`. Its members may be of any class, scalars and `none` included.
    Abstract,
    /// Two or more alternatives, none of them a union or `Never`. One that is a scalar or a record is not also a
    /// member of another, unless it is `none`.
    Union(Vec<TypeId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub ty: TypeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    /// 8, 16, 32 or 64.
    pub bits: u8,
    pub signed: bool,
}
