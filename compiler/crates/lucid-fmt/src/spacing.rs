//! Where a statement has spaces, and where it may be broken into rows.
//!
//! What a symbol is shows in its neighbours: `-` is a sign and `(` opens a group unless an operand comes before it.

use lucid_syntax::ast::BinaryOp;
use lucid_syntax::token::TokenKind::{self, *};

use crate::leaf::{Break, Leaf, outermost};
use crate::statement::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A name, a literal, or the end of a longer operand.
    Operand,
    /// `-x`, `*rest`, `~T`
    Prefix,
    /// `key=value`, `x**2`, `a[1:2]`
    Tight,
    /// The colons of `a[i + 1 : j]`.
    LooseColon,
    Other,
}

/// What has been met directly inside a bracket, or outside any.
#[derive(Default)]
struct Level {
    is_subscript: bool,
    /// Where the latest item starts, and whether it has had a colon.
    item: usize,
    is_annotated: bool,
    /// Those whose colon is still to come.
    anonymous_functions: usize,
    is_comprehension: bool,
    /// Between a comprehension's `for` and its `in`.
    is_in_targets: bool,
}

pub(crate) fn decide(leaves: &mut [Leaf], kind: Kind) {
    let (mut levels, mut roles) = (vec![Level::default()], Vec::new());
    for at in 0..leaves.len() {
        let follows_operand = roles.last() == Some(&Role::Operand);
        let is_enclosed = levels.len() > 1;
        let level = levels.last_mut().expect("brackets are paired");
        let role = role(leaves, at, kind, follows_operand, is_enclosed.then_some(level));
        if at > 0 {
            let [before, leaf] = [at - 1, at].map(|at| leaves[at].kind);
            leaves[at].is_trailer =
                leaves[at].opens() && !leaves[at].is_optional && (follows_operand || matches!(before, Def | Assert));
            leaves[at].has_space_before = has_space((before, roles[at - 1]), (&leaves[at], role));
            leaves[at].break_before = break_before(before, leaf, follows_operand, level)
                .filter(|it| role != Role::Tight || *it == Break::Comma);
        }
        roles.push(role);
        level.note(leaves[at].kind, at);
        if leaves[at].opens() {
            // Two words in a row declare something, so the brackets after them hold type parameters.
            let is_declaring =
                |at: usize| matches!((leaves[at].kind, roles[at]), (Def | Class, _) | (Name, Role::Operand));
            let declares = at >= 2
                && is_declaring(at - 2)
                && matches!(leaves[at - 1].kind, Name | Operator(_) | Tilde | Compare(_));
            let is_subscript = leaves[at].kind == LeftBracket && follows_operand && !declares;
            levels.push(Level { is_subscript, item: at + 1, ..Level::default() });
        } else if leaves[at].kind.is_closer() {
            levels.pop();
        }
    }
}

impl Level {
    fn note(&mut self, kind: TokenKind, at: usize) {
        match kind {
            Comma => (self.item, self.is_annotated) = (at + 1, false),
            Def => self.anonymous_functions += 1,
            Colon if self.anonymous_functions > 0 => self.anonymous_functions -= 1,
            Colon => self.is_annotated = true,
            For => (self.is_comprehension, self.is_in_targets) = (true, true),
            In => self.is_in_targets = false,
            _ => {}
        }
    }
}

fn role(leaves: &[Leaf], at: usize, statement: Kind, follows_operand: bool, bracket: Option<&Level>) -> Role {
    let names_a_function = statement == Kind::Function
        && bracket.is_none()
        && (leaves[..at].last().is_some_and(|it| it.kind == Def)
            || at >= 2 && leaves[at - 2].kind == Def && leaves[at - 1].text == "dispatch");
    match (leaves[at].kind, bracket) {
        (Name, _) if at == 0 && matches!(statement, Kind::Match | Kind::Case | Kind::Let) => Role::Other,
        (Name | Int | Float | Imaginary | Str | Bytes | True | False | None | Skip | Question, _) => Role::Operand,
        (RightParen | RightBracket | RightBrace, _) => Role::Operand,
        (Operator(_) | Tilde | Compare(_), _) if names_a_function => Role::Operand,
        (Operator(_) | Tilde | Bang, _) if !follows_operand => Role::Prefix,
        (TokenKind::DOUBLE_STAR, _) if is_simple_power(leaves, at) => Role::Tight,
        (Equal, Some(level)) if !level.is_annotated => Role::Tight,
        (Colon, Some(level)) if level.is_subscript && level.anonymous_functions == 0 => {
            if is_simple_slice(&leaves[level.item..]) { Role::Tight } else { Role::LooseColon }
        }
        _ => Role::Other,
    }
}

fn is_word(kind: TokenKind) -> bool {
    matches!(kind, Name | Int | Float | Imaginary | None | True | False)
}

fn is_sign(kind: TokenKind) -> bool {
    matches!(kind, Operator(BinaryOp::Add | BinaryOp::Subtract) | Tilde)
}

/// Both operands are numbers or dotted names.
fn is_simple_power(leaves: &[Leaf], at: usize) -> bool {
    let is_dotted = |leaf: &&Leaf| is_word(leaf.kind) || leaf.kind == Dot;
    let base = leaves[..at].iter().rev().take_while(is_dotted).last();
    let exponent = &leaves[at + 1 + usize::from(is_sign(leaves[at + 1].kind))..];
    let length = exponent.iter().take_while(is_dotted).count();
    base.is_some_and(|first| first.kind != Dot) && length > 0 && !exponent.get(length).is_some_and(Leaf::opens)
}

/// Each bound of the item that starts here is a word, with or without a sign.
fn is_simple_slice(item: &[Leaf]) -> bool {
    let mut own = outermost(item).take_while(|&at| item[at].kind != Comma && !item[at].kind.is_closer());
    own.all(|at| {
        is_word(item[at].kind)
            || item[at].kind == Colon
            || is_sign(item[at].kind) && (at == 0 || item[at - 1].kind == Colon)
    })
}

fn has_space((before, role_before): (TokenKind, Role), (leaf, role): (&Leaf, Role)) -> bool {
    match (before, leaf.kind) {
        _ if before.closer().is_some() || leaf.kind.is_closer() || leaf.is_trailer => false,
        (_, Comma | Question) => false,
        (Comma | From, _) | (_, Import) => true,
        _ if matches!(role_before, Role::Prefix | Role::Tight) || role == Role::Tight => false,
        (_, Colon) => role == Role::LooseColon && before != Colon,
        // Without the space, the point would be part of the number.
        (_, Dot) => before == Int,
        (Dot | Ellipsis, _) => false,
        _ => true,
    }
}

fn break_before(before: TokenKind, kind: TokenKind, follows_operand: bool, level: &Level) -> Option<Break> {
    use BinaryOp::*;
    Some(match kind {
        _ if level.is_in_targets || kind.is_closer() => return Option::None,
        _ if before == Comma => Break::Comma,
        _ if !follows_operand => return Option::None,
        For => Break::Clause,
        If if level.is_comprehension => Break::Clause,
        If | Else => Break::Conditional,
        And | Or => Break::Logic,
        Compare(_) | In | Not | Is => Break::Comparison,
        Operator(BitOr) => Break::BitOr,
        Operator(BitXor) => Break::BitXor,
        Operator(BitAnd) => Break::BitAnd,
        Operator(ShiftLeft | ShiftRight) => Break::Shift,
        Operator(Add | Subtract) => Break::Sum,
        Operator(Power) => Break::Power,
        Operator(_) => Break::Product,
        Dot if before.is_closer() || before == Question => Break::Dot,
        _ => return Option::None,
    })
}
