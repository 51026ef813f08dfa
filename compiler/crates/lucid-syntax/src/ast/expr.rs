//! Expressions. Parentheses leave no node, and a node's span leaves out the ones around it.

use super::{Ident, Name, Parameter, Target, TypeExpr};
use lucid_diagnostics::Span;
use num_bigint::BigInt;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Error,
    Literal(Literal),
    /// `2.5j`
    Imaginary(f64),
    FString(Vec<FStringPart>),
    /// Any name, with `self`, `super`, `construct` and `_` among them.
    Name(Name),
    Skip,
    Attribute {
        object: Box<Expr>,
        name: Ident,
    },
    /// Only the checker can tell `xs[i]` from `Stack[int]`, so the brackets come in each reading that parses; at
    /// least one does. `types` is tried only after a name or dotted name, when `(` or `.` follows or `indices` fails.
    Subscript {
        object: Box<Expr>,
        indices: Option<Vec<Index>>,
        types: Option<Vec<TypeExpr>>,
    },
    Call {
        callee: Box<Expr>,
        arguments: Vec<Argument>,
    },
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `a and b and c` is one node, of two or more operands.
    Logical {
        op: LogicalOp,
        operands: Vec<Expr>,
    },
    /// `a < b <= c`
    Compare {
        first: Box<Expr>,
        rest: Vec<Comparison>,
    },
    /// `value is T`, `value is not T`. `op_span` covers the one or two words.
    Is {
        value: Box<Expr>,
        negated: bool,
        op_span: Span,
        target: TypeExpr,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `name := value`
    Walrus {
        name: Ident,
        value: Box<Expr>,
    },
    /// `value?`
    Propagate(Box<Expr>),
    /// `def(x: int): x + 1`
    Anonymous {
        parameters: Vec<Parameter>,
        body: Box<Expr>,
    },
    Record(Vec<(Ident, Expr)>),
    List(Vec<Element>),
    /// `{}` is the empty set.
    Set(Vec<Element>),
    Dict(Vec<Entry>),
    Comprehension {
        output: Box<ComprehensionOutput>,
        clauses: Vec<Clause>,
    },
    /// `!` before a list, set or dict, written out or as a comprehension.
    Frozen(Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    None,
    Bool(bool),
    Int(BigInt),
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
}

/// `f"{x=}"` arrives as the text `x=` and a field, with `!r` filled in where Python implies it.
#[derive(Clone, Debug, PartialEq)]
pub enum FStringPart {
    Text(String),
    Field { value: Expr, conversion: Option<Conversion>, spec: Vec<FStringPart> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Str,
    Repr,
    Ascii,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Index {
    Value(Expr),
    Slice { start: Option<Box<Expr>>, stop: Option<Box<Expr>>, step: Option<Box<Expr>>, span: Span },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Positional(Expr),
    Keyword(Ident, Expr),
    /// `*items`
    Spread(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    Value(Expr),
    /// `*items`
    Spread(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Pair(Expr, Expr),
    /// `**other`
    Spread(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ComprehensionOutput {
    List(Expr),
    Set(Expr),
    Dict(Expr, Expr),
    Generator(Expr),
}

/// The first clause of a comprehension is always a `For`.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    For { target: Target, iterable: Expr },
    If(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub op: CompareOp,
    pub op_span: Span,
    pub right: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Plus,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOp {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    MatrixMultiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    In,
    NotIn,
    Identical,
    NotIdentical,
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        self.spellings().0
    }

    /// The method that implements the operator, such as `__add__`.
    pub fn method(self) -> &'static str {
        self.spellings().1
    }

    /// The method that implements the augmented assignment on a built-in container, such as `__iadd__`.
    pub fn in_place_method(self) -> &'static str {
        self.spellings().2
    }

    fn spellings(self) -> (&'static str, &'static str, &'static str) {
        match self {
            BinaryOp::Add => ("+", "__add__", "__iadd__"),
            BinaryOp::Subtract => ("-", "__sub__", "__isub__"),
            BinaryOp::Multiply => ("*", "__mul__", "__imul__"),
            BinaryOp::MatrixMultiply => ("@", "__matmul__", "__imatmul__"),
            BinaryOp::Divide => ("/", "__truediv__", "__itruediv__"),
            BinaryOp::FloorDivide => ("//", "__floordiv__", "__ifloordiv__"),
            BinaryOp::Remainder => ("%", "__mod__", "__imod__"),
            BinaryOp::Power => ("**", "__pow__", "__ipow__"),
            BinaryOp::ShiftLeft => ("<<", "__lshift__", "__ilshift__"),
            BinaryOp::ShiftRight => (">>", "__rshift__", "__irshift__"),
            BinaryOp::BitAnd => ("&", "__and__", "__iand__"),
            BinaryOp::BitOr => ("|", "__or__", "__ior__"),
            BinaryOp::BitXor => ("^", "__xor__", "__ixor__"),
        }
    }
}

impl CompareOp {
    pub fn symbol(self) -> &'static str {
        match self {
            CompareOp::Equal => "==",
            CompareOp::NotEqual => "!=",
            CompareOp::Less => "<",
            CompareOp::LessEqual => "<=",
            CompareOp::Greater => ">",
            CompareOp::GreaterEqual => ">=",
            CompareOp::In => "in",
            CompareOp::NotIn => "not in",
            CompareOp::Identical => "===",
            CompareOp::NotIdentical => "!==",
        }
    }
}
