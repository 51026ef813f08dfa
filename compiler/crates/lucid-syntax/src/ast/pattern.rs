//! The patterns of `match` and `let`.

use super::{Ident, Literal, TypeExpr};
use lucid_diagnostics::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PatternKind {
    Error,
    Wildcard,
    /// A bare name inside another pattern.
    Bind(Ident),
    /// A bare name at the top of a pattern or of its alternatives; anywhere, a dotted name or one with brackets.
    Type(TypeExpr),
    /// A negative number is one literal.
    Literal(Literal),
    Class {
        class: TypeExpr,
        positional: Vec<Pattern>,
        named: Vec<(Ident, Pattern)>,
    },
    Record(Vec<(Ident, Pattern)>),
    /// `[a, *rest, z]`. Without a star, every element is in `before`. `*_` is a `Wildcard`, `*rest` a `Bind`.
    List {
        before: Vec<Pattern>,
        rest: Option<Box<Pattern>>,
        after: Vec<Pattern>,
    },
    Or(Vec<Pattern>),
    As {
        pattern: Box<Pattern>,
        name: Ident,
    },
}
