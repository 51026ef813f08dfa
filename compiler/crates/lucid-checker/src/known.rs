//! The classes, functions and methods of the prelude that the language itself refers to.

use crate::model::ClassId;

macro_rules! known_classes {
    ($($constant:ident $name:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant,)* }

        /// These ids are set aside before the prelude is read.
        impl ClassId {
            $(pub const $constant: ClassId = ClassId(Position::$constant as u32);)*
        }

        /// Their names in the prelude, in the order of their ids.
        pub(crate) const CLASS_NAMES: &[&str] = &[$($name,)*];
    };
}

known_classes! {
    BOOL "bool",
    INT "int",
    FLOAT "float",
    STR "str",
    BYTES "bytes",
    NONE "_None",
    COMPLEX "complex",
    FLOAT32 "float32",
    INT8 "int8",
    INT16 "int16",
    INT32 "int32",
    INT64 "int64",
    UINT8 "uint8",
    UINT16 "uint16",
    UINT32 "uint32",
    UINT64 "uint64",
    LIST "list",
    DICT "dict",
    SET "set",
    TABLE "_Table",
    BYTEARRAY "bytearray",
    RANGE "range",
    CELL "Cell",
    POINTER "Pointer",
    DONE "Done",
    EQ "Eq",
    ORD "Ord",
    HASHABLE "Hashable",
    NUMBER "Number",
    SIZED "Sized",
    CONTAINER "Container",
    ITERABLE "Iterable",
    ITERATOR "Iterator",
    COLLECTION "Collection",
    SEQUENCE "Sequence",
    MANAGER "_Manager",
    BASE_EXCEPTION "BaseException",
    EXCEPTION "Exception",
    ASSERTION_ERROR "AssertionError",
    JSON_SHAPED "_JsonShaped",
    OPTIONS "_Options",
    IMMUTABLE "_Immutable",
    ARGUMENT "_Argument",
}

impl ClassId {
    /// Its width in bits, and whether it is signed.
    pub fn machine_integer(self) -> Option<(u8, bool)> {
        let position = self.0.checked_sub(ClassId::INT8.0).filter(|&position| position < 8)?;
        Some((8 << (position % 4), position < 4))
    }

    pub fn is_scalar(self) -> bool {
        self <= ClassId::UINT64
    }
}

/// Prelude functions that sugar is written with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Helper {
    Ascii,
    IsChosenTest,
    IterableContains,
    PassTest,
    StoreEntry,
    Unpack,
    UnpackAtLeast,
    Widen,
}

impl Helper {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Helper::Ascii => "ascii",
            Helper::IsChosenTest => "_is_chosen_test",
            Helper::IterableContains => "_iterable_contains",
            Helper::PassTest => "_pass_test",
            Helper::StoreEntry => "_store_entry",
            Helper::Unpack => "_unpack",
            Helper::UnpackAtLeast => "_unpack_at_least",
            Helper::Widen => "_widen",
        }
    }
}

/// The names of special members.
pub(crate) mod special {
    pub(crate) const BOOL: &str = "__bool__";
    pub(crate) const CALL: &str = "__call__";
    pub(crate) const CONTAINS: &str = "__contains__";
    pub(crate) const CONTEXT: &str = "__cm__";
    pub(crate) const EQ: &str = "__eq__";
    pub(crate) const FORMAT: &str = "__format__";
    pub(crate) const GE: &str = "__ge__";
    pub(crate) const GET_ITEM: &str = "__getitem__";
    pub(crate) const GET_SLICE: &str = "__getslice__";
    pub(crate) const GT: &str = "__gt__";
    pub(crate) const HASH: &str = "__hash__";
    pub(crate) const INIT: &str = "__init__";
    pub(crate) const INVERT: &str = "__invert__";
    pub(crate) const ITER: &str = "__iter__";
    pub(crate) const LE: &str = "__le__";
    pub(crate) const LEN: &str = "__len__";
    pub(crate) const LT: &str = "__lt__";
    pub(crate) const NE: &str = "__ne__";
    pub(crate) const NEG: &str = "__neg__";
    pub(crate) const NEXT: &str = "__next__";
    pub(crate) const POS: &str = "__pos__";
    pub(crate) const REPR: &str = "__repr__";
    pub(crate) const SET_ITEM: &str = "__setitem__";
    pub(crate) const SET_SLICE: &str = "__setslice__";
    pub(crate) const STR: &str = "__str__";

    /// The methods whose `self` is read-only without saying so.
    pub(crate) const READ_ONLY: &[&str] = &[STR, REPR, FORMAT, EQ, NE, LT, LE, GT, GE, HASH, LEN, BOOL, CONTAINS];

    const ARITHMETIC: &[&str] = &[
        "__add__",
        "__sub__",
        "__mul__",
        "__matmul__",
        "__truediv__",
        "__floordiv__",
        "__mod__",
        "__pow__",
        "__lshift__",
        "__rshift__",
        "__and__",
        "__or__",
        "__xor__",
    ];

    pub(crate) fn is_comparison(name: &str) -> bool {
        [EQ, NE, LT, LE, GT, GE].contains(&name)
    }

    /// How many operands the operator of this name has, if it is one.
    pub(crate) fn operands(name: &str) -> Option<usize> {
        if ARITHMETIC.contains(&name) || is_comparison(name) {
            Some(2)
        } else {
            [NEG, POS, INVERT].contains(&name).then_some(1)
        }
    }
}

/// Whether a name is private to its file or class.
pub(crate) fn is_private(name: &str) -> bool {
    name.starts_with('_') && !(name.starts_with("__") && name.ends_with("__"))
}
