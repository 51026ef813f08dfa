//! One simple statement, or the header of a compound one.

use lucid_syntax::token::{Token, TokenKind};

use crate::comments::{self, Gap};
use crate::leaf::Leaf;
use crate::{literals, parentheses, spacing};

pub(crate) struct Statement<'a> {
    pub(crate) kind: Kind,
    pub(crate) tokens: &'a [Token],
    pub(crate) comment_after: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Comment,
    Decorator,
    /// Also a trait, or an `implement` or `extern` block.
    Class,
    Function,
    Import,
    /// A string alone.
    Docstring,
    Match,
    Case,
    Let,
    /// `else` and the others that go on with a compound statement.
    Clause,
    /// Any other header of a block.
    Header,
    Simple,
}

impl Kind {
    pub(crate) fn of(tokens: &[Token], text: &str, is_in_match: bool) -> Kind {
        use TokenKind::*;
        let kind_at = |at: usize| tokens.get(at).map_or(End, |token| token.kind);
        // Only a declaration has one word directly after another.
        let is_modifier = |&at: &usize| kind_at(at) == Name && matches!(kind_at(at + 1), Name | Def | Class);
        let modifiers: Vec<_> = (0..).take_while(is_modifier).map(|at| tokens[at].text(text)).collect();
        let has = |words: &[&str]| modifiers.iter().any(|word| words.contains(word));
        let (head, first_word) = (kind_at(modifiers.len()), tokens[0].text(text));
        match head {
            _ if is_in_match => Kind::Case,
            _ if first_word == "match" && kind_at(tokens.len() - 1) == Colon => Kind::Match,
            Name if has(&["let"]) => Kind::Let,
            Name if first_word == "let"
                && kind_at(1) == LeftParen
                && kind_at(tokens[1].reach as usize + 2) == Equal =>
            {
                Kind::Let
            }
            Class => Kind::Class,
            Name if first_word == "extern" && kind_at(1) == Str => Kind::Class,
            Name if has(&["trait", "implement"]) => Kind::Class,
            Name if has(&["factory", "getter", "setter", "classmethod"]) => Kind::Function,
            Def if !matches!(kind_at(modifiers.len() + 1), LeftParen | Colon) => Kind::Function,
            TokenKind::AT => Kind::Decorator,
            Import | From => Kind::Import,
            Str if tokens.len() == 1 => Kind::Docstring,
            If | While | For | Try | With => Kind::Header,
            _ if head.continues_statement() => Kind::Clause,
            _ => Kind::Simple,
        }
    }

    pub(crate) fn is_definition(self) -> bool {
        matches!(self, Kind::Class | Kind::Function)
    }

    pub(crate) fn takes_a_block(self) -> bool {
        self.is_definition() || matches!(self, Kind::Match | Kind::Case | Kind::Clause | Kind::Header)
    }
}

impl Statement<'_> {
    pub(crate) fn leaves(&self, text: &str, depth: usize) -> Vec<Leaf> {
        let (mut leaves, mut rest, mut end) = (Vec::<Leaf>::new(), self.tokens, self.tokens[0].start as usize);
        while let Some(first) = rest.first() {
            // An f-string is one leaf, since the spaces in its fields can be part of its value.
            let is_fstring = first.kind == TokenKind::FStringStart;
            let (kind, last) = if is_fstring { (TokenKind::Str, first.reach as usize) } else { (first.kind, 0) };
            let gap = Gap::of(&text[end..first.start as usize]);
            end = rest[last].end as usize;
            if let Some(previous) = leaves.last_mut() {
                previous.comment_after = gap.first.map(comments::tidied);
            }
            leaves.push(Leaf {
                comments_above: gap.lines.iter().map(|comment| comments::tidied(comment.line)).collect(),
                ..Leaf::new(kind, literals::spelling(kind, &text[first.start as usize..end]))
            });
            rest = &rest[last + 1..];
        }
        if self.kind == Kind::Docstring {
            leaves[0].text = literals::docstring(&leaves[0].text, depth);
        }
        parentheses::make_optional(&mut leaves, self.kind);
        spacing::decide(&mut leaves, self.kind);
        comments::move_to_breaks(&mut leaves);
        leaves.last_mut().expect("a statement has a token").comment_after = self.comment_after.clone();
        leaves
    }
}
