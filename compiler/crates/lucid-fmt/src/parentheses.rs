//! The parts of a statement that get parentheses if they need several rows, and otherwise have none.

use std::ops::Range;

use lucid_syntax::token::TokenKind;

use crate::leaf::{Leaf, outermost};
use crate::statement::Kind;

pub(crate) fn make_optional(leaves: &mut Vec<Leaf>, kind: Kind) {
    let may_hold_commas = kind == Kind::Import || leaves[0].kind == TokenKind::With;
    for mut part in parts(leaves, kind).into_iter().rev().filter(|part| !part.is_empty()) {
        if !may_hold_commas && has_outermost(&leaves[part.clone()], TokenKind::Comma) {
            continue;
        }
        if !is_grouped(&leaves[part.clone()]) {
            leaves.insert(part.end, Leaf::new(TokenKind::RightParen, ")".to_owned()));
            leaves.insert(part.start, Leaf::new(TokenKind::LeftParen, "(".to_owned()));
            part.end += 2;
        }
        leaves[part.start].is_optional = true;
        leaves[part.end - 1].is_optional = true;
    }
}

fn parts(leaves: &[Leaf], kind: Kind) -> Vec<Range<usize>> {
    use TokenKind::*;
    let positions = |is_wanted: fn(TokenKind) -> bool| outermost(leaves).filter(move |&at| is_wanted(leaves[at].kind));
    let first = |is_wanted| positions(is_wanted).next();
    let end = positions(|it| it == Colon).last().filter(|_| kind.takes_a_block()).unwrap_or(leaves.len());
    let after = |found: Option<usize>| found.map(|at| at + 1..end);
    let part = match (kind, leaves[0].kind) {
        (Kind::Function, _) => after(first(|it| it == Arrow)),
        (Kind::Case, _) => {
            let guard = first(|it| it == If);
            return std::iter::once(1..guard.unwrap_or(end)).chain(after(guard)).collect();
        }
        (Kind::Match, _) | (_, Except) => Some(1..first(|it| it == As).unwrap_or(end)),
        (_, From) => after(first(|it| it == Import)),
        (_, For) => after(first(|it| it == In)),
        (_, Yield) => after(first(|it| it == From).or(Some(0))),
        (_, If | Elif | While | With | Return) => Some(1..end),
        (Kind::Simple | Kind::Let, _) => after(positions(|it| matches!(it, Equal | Augmented(_))).last()),
        _ => return Vec::new(),
    };
    part.into_iter().collect()
}

fn has_outermost(leaves: &[Leaf], kind: TokenKind) -> bool {
    outermost(leaves).any(|at| leaves[at].kind == kind)
}

/// Whether it is in parentheses that do nothing else, unlike those of a record, a generator or `:=`.
fn is_grouped(part: &[Leaf]) -> bool {
    use TokenKind::*;
    let [Leaf { kind: LeftParen, .. }, inside @ .., _] = part else { return false };
    let has_a_purpose = inside.is_empty()
        || inside
            .get(1)
            .is_some_and(|second| matches!(second.kind, Equal | Colon | ColonEqual) && inside[0].kind == Name)
        || has_outermost(inside, For);
    outermost(part).count() == 1 && !has_a_purpose
}
