//! The word for each member of MIR's plain enums, shared by the printer and the parser.

use crate::ir::*;

pub(super) trait Spelled: Sized + 'static {
    fn spelling(self) -> &'static str;
    fn from_spelling(word: &str) -> Option<Self>;
}

macro_rules! spellings {
    ($($ty:ident { $($variant:ident = $word:literal),* $(,)? $(; $other:pat => $rest:literal)? })*) => {$(
        impl Spelled for $ty {
            fn spelling(self) -> &'static str {
                match self { $($ty::$variant => $word,)* $($other => $rest,)? }
            }

            fn from_spelling(word: &str) -> Option<Self> {
                match word { $($word => Some($ty::$variant),)* _ => None }
            }
        }
    )*};
}

spellings! {
    Stage { Managed = "managed", Counted = "counted", Expanded = "expanded" }
    Type {
        Bool = "bool", Word = "word", Float32 = "float32", Float = "float", Address = "address", Int = "int", Ref = "ref",
    }
    Storage {
        Bool = "bool", I8 = "i8", U8 = "u8", I16 = "i16", U16 = "u16", I32 = "i32", U32 = "u32", Word = "word",
        Float32 = "float32", Float = "float", Address = "address", Int = "int", Ref = "ref",
    }
    UnaryOp {
        Not = "not", BoolToWord = "bool_to_word", FloatNeg = "float_neg", FloatAbs = "float_abs",
        FloatSqrt = "float_sqrt", FloatFloor = "float_floor", FloatCeil = "float_ceil", WordToFloat = "word_to_float",
        FloatToWord = "float_to_word", FloatToFloat32 = "float_to_float32", Float32ToFloat = "float32_to_float",
        AddressToWord = "address_to_word", WordToAddress = "word_to_address";
        UnaryOp::Wrap(_) => "wrap"
    }
    BinaryOp {
        Add = "add", Sub = "sub", Mul = "mul", Div = "div", Rem = "rem", UnsignedDiv = "unsigned_div",
        UnsignedRem = "unsigned_rem", And = "and", Or = "or", Xor = "xor", Shl = "shl", Shr = "shr",
        UnsignedShr = "unsigned_shr", RotateRight = "rotate_right", FloatAdd = "float_add", FloatSub = "float_sub",
        FloatMul = "float_mul", FloatDiv = "float_div",
    }
    Condition {
        Eq = "eq", Ne = "ne", Lt = "lt", Le = "le", Gt = "gt", Ge = "ge", UnsignedLt = "unsigned_lt",
        UnsignedLe = "unsigned_le",
    }
    OverflowOp { Add = "add", Sub = "sub", Mul = "mul" }
    IntOp {
        Add = "add", Sub = "sub", Mul = "mul", FloorDiv = "floor_div", Mod = "mod", And = "and", Or = "or", Xor = "xor",
        Shl = "shl", Shr = "shr",
    }
}
