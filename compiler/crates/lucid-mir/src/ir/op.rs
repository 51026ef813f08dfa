//! Operations. Each comment gives the operands in brackets.
//!
//! None of them raises: lowering turns every check into a branch to a cold block that calls the fault's function, where
//! passes can see it. What an operation asks of its operands therefore holds only where it stands, and one that asks
//! anything must not move above a branch.

use super::{FunctionId, ShapeId, SlotId, Storage, Type};
use lucid_core::Primitive;
use num_bigint::BigInt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    // At every stage.
    Constant(Constant),
    Unary(UnaryOp),
    Binary(BinaryOp),
    /// `[a, b]` of one type. Floats follow IEEE 754, and `Bool`, `Address` and `Ref` allow only `Eq` and `Ne`.
    Compare(Condition),
    /// `[a, b]` words, giving the wrapped result and whether the signed operation overflowed.
    Overflowing(OverflowOp),
    /// `[condition, then, otherwise]`, of a type that is not counted.
    Select,
    /// A call that does not unwind.
    Call(FunctionId),

    /// `[value]`. It exists only inside a pass, which removes it by restoring SSA form.
    Copy,

    // Until expansion.
    /// `[a, b]` ints. A divisor is not zero and a shift count not negative.
    Int(IntOp),
    /// `[a, b, c, modulus]` words, with the modulus positive: `(a * b + c) % modulus`, however large the product is.
    ProductModulo,
    /// `[word]` that is known to be small, as an `Int`.
    Tag,
    /// `[int]` that is known to be small, as a `Word`.
    Untag,
    IsSmall,
    /// `[word]`, signed and of any size, as an `Int`.
    IntFromWord,
    /// `[int]` as a `Word`; outside the signed 64-bit range it saturates.
    IntToWord,
    /// `[int]` as a `Word` if it is small and not negative; otherwise some word that is `2**62` or more when unsigned.
    /// One unsigned comparison with a length then tests tag, sign and bound at once.
    IntToIndex,
    /// `[ref]`, unchanged, once a test has shown it to have a narrower type. It never moves, so neither can a load
    /// that relies on the test.
    Narrow,
    /// `[int or word]`, unchanged, and known to lie in this range. The ends of `i64` stand for no limit.
    Within {
        low: i64,
        high: i64,
    },
    /// `[ref]`: whether it is not null and has one of the shapes.
    HasShape(Arc<[ShapeId]>),
    /// `[a value for each slot]` for an object; nothing for an empty list or table.
    New(ShapeId),
    /// `[a value for each slot of each element]`: a list that starts with these elements.
    ListOf {
        shape: ShapeId,
        length: usize,
    },
    /// `[object]`
    Get(SlotId),
    /// `[object, value]`
    Set(SlotId),
    GetGlobal(SlotId),
    /// `[value]`
    SetGlobal(SlotId),
    /// `[list]` of this family.
    ListLength(ShapeId),
    /// `[list]`: the address of its elements, good until something changes the length or capacity of a list of this family.
    ListBuffer(ShapeId),
    /// `[list, buffer, index]`, with the index in range. The list is an operand to keep it alive.
    GetElement(SlotId),
    /// `[list, buffer, index, value]`
    SetElement(SlotId),
    /// `[list, buffer, index, other index]`. It is made only after the passes that follow values through slots.
    ExchangeElements(SlotId),
    /// `[strs…]`
    Concat,
    /// `[text, piece]`: as `Concat`, but it consumes `text`, and writes in place if that was the last count.
    Append,
    /// `[object, piece]`: `Append` on the `str` in a field, which is never loaded, so that its count can stay at one.
    AppendField(SlotId),
    /// `[piece]`
    AppendGlobal(SlotId),
    /// Any other primitive, on its flattened operands. `family` is that of its list or table, if it takes one.
    Primitive {
        primitive: Primitive,
        family: Option<ShapeId>,
    },

    // Only at the counted stage.
    Retain,
    Release,
    /// Ends the program if the stack is nearly used up. It opens a function on every cycle of calls.
    CheckStack,

    // Only after expansion.
    /// The context pointer, which every function takes without naming it.
    Context,
    /// `[address]`
    Load {
        storage: Storage,
        offset: i32,
    },
    /// `[address, value]`
    Store {
        storage: Storage,
        offset: i32,
    },
    /// `[address, index]`: `address + index * stride`.
    Offset {
        stride: u32,
    },
    /// The address of this many bytes in the function's frame, aligned to 8.
    StackSlot(u32),
    /// The address of read-only bytes.
    Data(Arc<[u8]>),
    /// An address near the top of the stack.
    StackPointer,
    Runtime(RuntimeFunction),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Bool(bool),
    Word(i64),
    /// Floats are kept as bits, so that constants compare and hash exactly.
    Float32(u32),
    Float(u64),
    /// Of type `Ref` or `Address`.
    Null,
    // Until expansion. These live as long as the program, so they are borrowed.
    Int(BigInt),
    Str(Arc<str>),
    Bytes(Arc<[u8]>),
}

/// A function of the C runtime, which takes and gives scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuntimeFunction {
    pub symbol: &'static str,
    pub parameters: &'static [Type],
    pub result: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// Of a `Bool`.
    Not,
    BoolToWord,
    /// Keeps the bits of a `Word` that this integer storage would, and extends them again.
    Wrap(Storage),
    FloatNeg,
    FloatAbs,
    FloatSqrt,
    FloatFloor,
    FloatCeil,
    /// Signed, to the nearest.
    WordToFloat,
    /// Truncates a float that is known to fit.
    FloatToWord,
    FloatToFloat32,
    Float32ToFloat,
    AddressToWord,
    WordToAddress,
}

/// Arithmetic on words wraps. A shift count is from 0 to 63, and a divisor is neither 0 nor, if signed, -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// These two truncate, as in C.
    Div,
    Rem,
    UnsignedDiv,
    UnsignedRem,
    /// These three also take `Bool`.
    And,
    Or,
    Xor,
    Shl,
    Shr,
    UnsignedShr,
    RotateRight,
    FloatAdd,
    FloatSub,
    FloatMul,
    FloatDiv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    UnsignedLt,
    UnsignedLe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OverflowOp {
    Add,
    Sub,
    Mul,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntOp {
    Add,
    Sub,
    Mul,
    FloorDiv,
    Mod,
    And,
    Or,
    Xor,
    Shl,
    Shr,
}
