//! Expressions. There are no statements: what gives no value has the type `none`, and what never ends `Never`.
//!
//! Operands are evaluated once, in the order in which they are listed. Each has exactly the type that its position
//! asks for, or else `Never`.

use crate::{FunctionId, GlobalId, LocalId, Primitive, SelectorId, TypeId};
use cranelift_entity::entity_impl;
use num_bigint::BigInt;

/// Unique within a function.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LabelId(u32);
entity_impl!(LabelId, "label");

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    /// Counted from 1. It means nothing in a function without a `source`.
    pub line: u32,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(Constant),
    /// Fills a variable or field that is written before it is used. It may be copied and dropped, but nothing else.
    /// Every local but a parameter starts so.
    Unset,
    Read(Place),
    Assign {
        place: Place,
        value: Box<Expr>,
    },
    /// `place += piece` on a `str`, which may write in place when nothing else holds the text. The piece is evaluated
    /// before the place is read.
    Append {
        place: Place,
        piece: Box<Expr>,
    },
    /// Joins any number of `str`.
    Concat(Vec<Expr>),
    /// A value of the class `ty`: a record or object from all its fields, a list from its elements, or an empty table.
    New(Vec<Expr>),
    Call {
        function: FunctionId,
        arguments: Vec<Expr>,
    },
    CallVirtual {
        selector: SelectorId,
        arguments: Vec<Expr>,
    },
    /// A list, table or reference operand may be of any type of that kind.
    Primitive {
        primitive: Primitive,
        arguments: Vec<Expr>,
    },
    /// The same value at the static type `ty`, wider or narrower. Its class is known to be among that type's.
    Cast(Box<Expr>),
    /// Whether the value's class is among those of `target`.
    Test {
        value: Box<Expr>,
        target: TypeId,
    },
    /// Whether two values of one type are the same object. Each is an object, a list, a table or `none`.
    Identical(Box<Expr>, Box<Expr>),
    /// Gives the last value, or `none` if it is empty. The other values, of any type, are dropped.
    Block(Vec<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// Repeats its body, whose value is dropped, until something leaves it.
    Loop(Box<Expr>),
    /// Runs `body` with `counter` at each value of Python's `range(start, stop, step)`, and gives `none`. The step is
    /// not zero, and nothing else assigns the counter.
    Count {
        counter: LocalId,
        start: Box<Expr>,
        stop: Box<Expr>,
        step: Box<Expr>,
        body: Box<Expr>,
    },
    /// Gives the body's value, or that of a `Break` inside it.
    Labelled {
        label: LabelId,
        body: Box<Expr>,
    },
    Break {
        label: LabelId,
        value: Box<Expr>,
    },
    Return(Box<Expr>),
    /// Throws an object. Every exception in a program has the same static type.
    Raise(Box<Expr>),
    /// Throws an exception onward without noting a frame.
    Rethrow(Box<Expr>),
    /// Gives the body's value; if the body throws, stores the exception in the local and gives the handler's value.
    Catch {
        body: Box<Expr>,
        exception: LocalId,
        handler: Box<Expr>,
    },
    /// Control never gets here.
    Unreachable,
}

#[derive(Clone, Debug)]
pub enum Place {
    Local(LocalId),
    Global(GlobalId),
    /// A field of an object or, when it is only read, of a record. `owner` is evaluated before an assigned value.
    Field {
        owner: Box<Expr>,
        index: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    None,
    Bool(bool),
    /// An `int`, or a machine integer that it fits.
    Int(BigInt),
    /// A `float`, or a `float32` that holds it exactly.
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
}
