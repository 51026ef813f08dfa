//! Types as they are written.

use super::{Ident, Literal};
use lucid_diagnostics::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct TypeExpr {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeKind {
    Error,
    /// `int`, `shapes.Disc`, `dict[str, int]`. The path is never empty.
    Named {
        path: Vec<Ident>,
        arguments: Vec<TypeExpr>,
    },
    /// `none`, `true`, `"get"`, `-1`.
    Literal(Literal),
    Union(Vec<TypeExpr>),
    Record(Vec<(Ident, TypeExpr)>),
    Function {
        parameters: Vec<TypeExpr>,
        result: Box<TypeExpr>,
    },
    /// `~T`
    ReadOnly(Box<TypeExpr>),
    /// `!T`
    Frozen(Box<TypeExpr>),
}

/// `T`, `out T`, `T: Named & Sized`.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeParameter {
    pub name: Ident,
    pub variance: Option<StatedVariance>,
    pub bounds: Vec<TypeExpr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatedVariance {
    Out,
    In,
}
