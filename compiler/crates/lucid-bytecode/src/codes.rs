//! The number of each type, operation and terminator, and the fields that follow it.
//!
//! Stored bundles depend on these tables. A number, once released, keeps its meaning and its fields for good.

use crate::Defect;
use crate::read::{Reader, malformed};
use crate::wire::Wire;
use crate::write::Writer;
use lucid_mir::ir::*;

/// Fields after a `;` are not stored, and read as their defaults. `else` covers what the managed stage never has.
macro_rules! codes {
    ($($ty:ident {
        $($code:literal $variant:ident $(($part:ident))? $({ $($field:ident),* $(; $unstored:ident)? })?,)*
        $(else $absent:pat)?
    })*) => {$(
        impl Wire for $ty {
            fn write(&self, out: &mut Writer) {
                match self {
                    $($ty::$variant $(($part))? $({ $($field,)* $($unstored: _)? })? => {
                        usize::write(&$code, out);
                        $($part.write(out);)?
                        $($($field.write(out);)*)?
                    })*
                    $($absent => unreachable!("managed MIR has no {self:?}"),)?
                }
            }

            fn read(from: &mut Reader) -> Result<Self, Defect> {
                Ok(match usize::read(from)? {
                    $($code => {
                        $(let $part = Wire::read(from)?;)?
                        $($(let $field = Wire::read(from)?;)*)?
                        $ty::$variant $(($part))? $({ $($field,)* $($unstored: Default::default())? })?
                    })*
                    code => return Err(malformed(format!("{code} is no code of a {}", stringify!($ty)))),
                })
            }
        }
    )*};
}

codes! {
    Type { 0 Bool, 1 Word, 2 Float32, 3 Float, 4 Address, 5 Int, 6 Ref, }

    Storage {
        0 Bool, 1 Word, 2 Float32, 3 Float, 4 Address, 5 Int, 6 Ref, 7 I8, 8 U8, 9 I16, 10 U16, 11 I32, 12 U32,
    }

    ShapeKind { 0 Str, 1 Bytes, 2 Object, 3 List { family }, 4 Table { family, key_slots }, }

    Constant {
        0 Bool(value), 1 Word(value), 2 Float32(bits), 3 Float(bits), 4 Null, 5 Int(value), 6 Str(text), 7 Bytes(bytes),
    }

    UnaryOp {
        0 Not, 1 BoolToWord, 2 Wrap(storage), 3 FloatNeg, 4 FloatAbs, 5 FloatSqrt, 6 FloatFloor, 7 FloatCeil,
        8 WordToFloat, 9 FloatToWord, 10 FloatToFloat32, 11 Float32ToFloat,
        else UnaryOp::AddressToWord | UnaryOp::WordToAddress
    }

    BinaryOp {
        0 Add, 1 Sub, 2 Mul, 3 Div, 4 Rem, 5 UnsignedDiv, 6 UnsignedRem, 7 And, 8 Or, 9 Xor, 10 Shl, 11 Shr,
        12 UnsignedShr, 13 RotateRight, 14 FloatAdd, 15 FloatSub, 16 FloatMul, 17 FloatDiv,
    }

    Condition { 0 Eq, 1 Ne, 2 Lt, 3 Le, 4 Gt, 5 Ge, 6 UnsignedLt, 7 UnsignedLe, }

    OverflowOp { 0 Add, 1 Sub, 2 Mul, }

    IntOp { 0 Add, 1 Sub, 2 Mul, 3 FloorDiv, 4 Mod, 5 And, 6 Or, 7 Xor, 8 Shl, 9 Shr, }

    Op {
        0 Constant(constant), 1 Unary(op), 2 Binary(op), 3 Compare(condition), 4 Overflowing(op), 5 Select,
        6 Call(function), 7 Primitive { primitive, family },
        8 Int(op), 9 ProductModulo, 10 Tag, 11 Untag, 12 IsSmall, 13 IntFromWord, 14 IntToWord, 15 IntToIndex,
        16 Within { low, high }, 17 Narrow, 18 HasShape(shapes),
        19 New(shape), 20 Get(slot), 21 Set(slot), 22 GetGlobal(slot), 23 SetGlobal(slot),
        24 ListOf { shape, length }, 25 ListLength(family), 26 ListBuffer(family), 27 GetElement(slot),
        28 SetElement(slot), 29 ExchangeElements(slot),
        30 Concat, 31 Append, 32 AppendField(slot), 33 AppendGlobal(slot),
        else Op::Copy | Op::Retain | Op::Release | Op::CheckStack | Op::Context | Op::Load { .. } | Op::Store { .. }
            | Op::Offset { .. } | Op::StackSlot(_) | Op::Data(_) | Op::StackPointer | Op::Runtime(_)
    }

    Terminator {
        0 Jump(edge), 1 Branch { condition, then, otherwise }, 2 Switch { value, cases, otherwise },
        3 SwitchShape { value, cases }, 4 Return(values), 5 Invoke { function, arguments, normal, error; origin },
        6 Unwind(exception), 7 Unreachable,
    }
}

macro_rules! records {
    ($($ty:ident { $($field:ident),* })*) => {$(
        impl Wire for $ty {
            fn write(&self, out: &mut Writer) {
                $(self.$field.write(out);)*
            }

            fn read(from: &mut Reader) -> Result<Self, Defect> {
                Ok($ty { $($field: Wire::read(from)?),* })
            }
        }
    )*};
}

records! {
    Slot { name, storage }
    Shape { name, kind, slots, ring }
    Edge { block, arguments }
}
