//! Functions, blocks and the edges between them.

use super::{FunctionId, Op, ShapeId};
use cranelift_entity::{PrimaryMap, entity_impl};
use lucid_core::SourceId;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
entity_impl!(BlockId, "b");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueId(u32);
entity_impl!(ValueId, "v");

pub type Values = SmallVec<[ValueId; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    /// 64 bits. Each operation says whether it reads them as signed.
    Word,
    Float32,
    Float,
    /// A pointer that owns nothing.
    Address,
    /// A Lucid `int` of any size. It is *small* if it lies in `-2**62 .. 2**62`, and counted only if it is not.
    Int,
    /// A counted pointer to an object of some shape, or null.
    Ref,
}

impl Type {
    pub fn is_counted(self) -> bool {
        matches!(self, Type::Int | Type::Ref)
    }
}

/// The caller keeps each argument alive for the call, and owns the results.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub results: Vec<Type>,
    /// Its parameters are the function's, and no edge leads to it.
    pub entry: BlockId,
    /// Blocks that the entry does not reach mean nothing, and may hold anything.
    pub blocks: PrimaryMap<BlockId, Block>,
    pub values: PrimaryMap<ValueId, Value>,
}

#[derive(Clone, Debug)]
pub struct Value {
    pub ty: Type,
    /// The Lucid variable that it came from, for readable output.
    pub name: Option<std::sync::Arc<str>>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub parameters: Vec<ValueId>,
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
    /// Rarely run: a failed check, an error edge or a slow path. Nothing is inlined into it.
    pub is_cold: bool,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub operands: Values,
    pub results: Values,
    pub origin: Option<Origin>,
}

/// The user's line that an instruction came from, for comments and debuggers. Tracebacks do not rely on it: a frame
/// is noted by an ordinary call on the error edge, so inlining cannot change one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub source: SourceId,
    pub line: u32,
}

/// A jump to a block, with a value for each of its parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub block: BlockId,
    pub arguments: Values,
}

#[derive(Clone, Debug)]
pub enum Terminator {
    Jump(Edge),
    Branch {
        condition: ValueId,
        then: Edge,
        otherwise: Edge,
    },
    /// On a `Word`.
    Switch {
        value: ValueId,
        cases: Vec<(i64, Edge)>,
        otherwise: Edge,
    },
    Return(Values),
    Unreachable,

    // Expansion removes these.
    /// On the shape of a `Ref` that is not null. The cases cover every shape that it can have.
    SwitchShape {
        value: ValueId,
        cases: Vec<(Vec<ShapeId>, Edge)>,
    },
    /// A call that may unwind. The parameters of `normal` are its results, and that of `error` is the exception. No
    /// other edge leads to either block.
    Invoke {
        function: FunctionId,
        arguments: Values,
        normal: BlockId,
        error: BlockId,
        origin: Option<Origin>,
    },
    /// Leaves the function with an exception.
    Unwind(ValueId),
}
