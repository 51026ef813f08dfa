//! How primitives are typed, and their declarations as Lucid source.

use crate::{Fault, Intrinsic, Primitive};
use std::fmt::Write;

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub parameters: &'static [(&'static str, Kind)],
    pub result: Kind,
    pub effect: Effect,
    pub faults: &'static [Fault],
}

/// The type of a primitive's parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    None,
    Bool,
    Int,
    /// An `int` that the caller knows to lie in `-2**62 .. 2**62`. Native code passes it as a raw `int64_t`.
    Size,
    Float,
    Float32,
    /// One of the eight machine integer types; the same one throughout a call.
    Machine,
    Str,
    Bytes,
    /// A `list[T]` that is only read.
    List,
    /// A `list[T]` that is written, or a new one.
    MutableList,
    Element,
    MutableIntList,
    /// A `list[float]` that is only read.
    FloatList,
    /// A `list[str]` that is only read.
    StrList,
    MutableStrList,
    /// A `list[uint8]` that is only read.
    ByteList,
    MutableByteList,
    /// A `dict[K, V]`, or a `set[K]` with `none` for its values, that is only read.
    Table,
    MutableTable,
    Key,
    Value,
    /// An object, list or table.
    Reference,
    /// Any value, seen as `object`.
    Object,
}

/// What an optimiser must assume about a primitive. Running out of memory is not an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The result depends only on immutable operands.
    Pure,
    /// Reads the mutable objects that it is given; a result that is a list is a new one.
    Reads,
    /// Writes the mutable objects that it is given, and no others.
    Writes,
    /// Touches the world outside the program.
    System,
}

impl Kind {
    fn spelling(self) -> &'static str {
        match self {
            Kind::None => "none",
            Kind::Bool => "bool",
            Kind::Int | Kind::Size => "int",
            Kind::Float => "float",
            Kind::Float32 => "float32",
            Kind::Machine | Kind::Element => "T",
            Kind::Str => "str",
            Kind::Bytes => "bytes",
            Kind::List => "~list[T]",
            Kind::MutableList => "list[T]",
            Kind::MutableIntList => "list[int]",
            Kind::FloatList => "~list[float]",
            Kind::StrList => "~list[str]",
            Kind::MutableStrList => "list[str]",
            Kind::ByteList => "~list[uint8]",
            Kind::MutableByteList => "list[uint8]",
            Kind::Table => "~_Table[K, V]",
            Kind::MutableTable => "_Table[K, V]",
            Kind::Key => "K",
            Kind::Value => "V",
            Kind::Reference => "~T",
            Kind::Object => "object",
        }
    }

    fn type_parameters(self) -> Option<&'static str> {
        match self {
            Kind::Machine | Kind::Element | Kind::List | Kind::MutableList | Kind::Reference => Some("[T]"),
            Kind::Table | Kind::MutableTable | Kind::Key | Kind::Value => Some("[K, V]"),
            _ => None,
        }
    }
}

/// A bodyless `def` for each primitive and intrinsic, named with a leading `_`. This text is part of the prelude.
pub fn primitive_declarations() -> String {
    let mut text = String::new();
    for primitive in Primitive::ALL {
        let Signature { parameters, result, .. } = primitive.signature();
        let mut kinds = parameters.iter().map(|(_, kind)| *kind).chain([result]);
        let generics = kinds.find_map(Kind::type_parameters).unwrap_or_default();
        let parameters: Vec<_> = parameters.iter().map(|(name, kind)| format!("{name}: {}", kind.spelling())).collect();
        let _ =
            writeln!(text, "def _{}{generics}({}) -> {}", primitive.name(), parameters.join(", "), result.spelling());
    }
    for intrinsic in Intrinsic::ALL {
        let _ = writeln!(text, "def _{}{}", intrinsic.name(), intrinsic.signature());
    }
    text
}
