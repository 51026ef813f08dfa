//! A token as it will be written.

use lucid_syntax::token::TokenKind;

pub(crate) struct Leaf {
    pub(crate) kind: TokenKind,
    pub(crate) text: String,
    pub(crate) has_space_before: bool,
    /// How good a place for a new row the one just before it is, once brackets allow that.
    pub(crate) break_before: Option<Break>,
    /// A bracket that holds arguments, parameters or indices, and not the items of a literal.
    pub(crate) is_trailer: bool,
    /// A parenthesis that is written only if a row ends or starts at it.
    pub(crate) is_optional: bool,
    pub(crate) comments_above: Vec<String>,
    pub(crate) comment_after: Option<String>,
}

/// From the last resort to the first choice, which is the order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Break {
    Dot,
    Power,
    Product,
    Sum,
    Shift,
    BitAnd,
    BitXor,
    BitOr,
    Comparison,
    Logic,
    Conditional,
    Comma,
    Clause,
}

impl Leaf {
    pub(crate) fn new(kind: TokenKind, text: String) -> Leaf {
        Leaf {
            kind,
            text,
            has_space_before: false,
            break_before: None,
            is_trailer: false,
            is_optional: false,
            comments_above: Vec::new(),
            comment_after: None,
        }
    }

    pub(crate) fn opens(&self) -> bool {
        self.kind.closer().is_some()
    }
}

/// The positions of the leaves that no bracket among these encloses. Of a bracket, that is the one that opens it.
pub(crate) fn outermost(leaves: &[Leaf]) -> impl Iterator<Item = usize> + '_ {
    let mut depth = 0_usize;
    (0..leaves.len()).filter(move |&at| {
        let is_outermost = depth == 0;
        depth = (depth + usize::from(leaves[at].opens())).saturating_sub(usize::from(leaves[at].kind.is_closer()));
        is_outermost
    })
}
