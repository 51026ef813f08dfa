//! Makes a line that is being typed into one that parses, so that the checker gets as far as the cursor.

use lucid_syntax::token::{Token, TokenKind};

/// It stands in for a name that is yet to come, or ends one that has begun.
const FILLER: &str = "x";

pub(crate) struct Unfinished<'a> {
    text: &'a str,
    cursor: u32,
    /// The tokens of the cursor's statement that start before it.
    before: Vec<Token>,
    /// The rest of the cursor's line.
    after: Vec<Token>,
}

impl<'a> Unfinished<'a> {
    pub(crate) fn new(text: &'a str, cursor: u32) -> Unfinished<'a> {
        let mut before = lucid_syntax::tokens(text);
        let line_start = text[..cursor as usize].rfind('\n').map_or(0, |at| at as u32 + 1);
        let line_end = cursor + text[cursor as usize..].lines().next().unwrap_or_default().len() as u32;
        let mut after = before.split_off(before.partition_point(|it| it.start < cursor));
        after.retain(|it| it.start < line_end && !it.kind.is_layout());
        // The token that ends a statement comes before any spaces that lead to the cursor.
        while before.pop_if(|it| it.kind.is_layout() && it.start >= line_start).is_some() {}
        before.drain(..before.iter().rposition(|it| it.kind.is_layout()).map_or(0, |at| at + 1));
        Unfinished { text, cursor, before, after }
    }

    /// Not in a comment, a string or a number.
    pub(crate) fn may_be_at_a_name(&self) -> bool {
        use TokenKind::*;
        let gap_start = self.before.last().map_or(0, |it| it.end.min(self.cursor));
        let gap = self.text[gap_start as usize..self.cursor as usize].rsplit('\n').next().unwrap_or_default();
        let touched = self.before.last().filter(|it| it.end >= self.cursor).map(|it| it.kind);
        !gap.contains('#')
            && !matches!(touched, Some(Str | Bytes | FStringStart | FStringText | FStringEnd | Int | Float | Error))
    }

    /// The tokens before the word that is being typed.
    fn leading(&self) -> &[Token] {
        let is_word = |it: &&Token| {
            it.end >= self.cursor && it.text(self.text).starts_with(|first: char| first.is_alphabetic() || first == '_')
        };
        &self.before[..self.before.len() - usize::from(self.before.last().filter(is_word).is_some())]
    }

    pub(crate) fn kind_before_word(&self) -> Option<TokenKind> {
        self.leading().last().map(|it| it.kind)
    }

    pub(crate) fn is_in_import(&self) -> bool {
        self.leading().first().is_some_and(|it| matches!(it.kind, TokenKind::Import | TokenKind::From))
    }

    /// Where an import names a module, the parts of that name so far, each with its dot.
    pub(crate) fn module_prefix(&self) -> Option<String> {
        let (keyword, rest) = self.leading().split_first().filter(|_| self.is_in_import())?;
        let own = if keyword.kind == TokenKind::Import {
            rest.rsplit(|it| it.kind == TokenKind::Comma).next()?
        } else {
            rest
        };
        let is_dotted = own
            .chunks(2)
            .all(|pair| matches!(pair, [Token { kind: TokenKind::Name, .. }, Token { kind: TokenKind::Dot, .. }]));
        is_dotted.then(|| own.iter().map(|it| it.text(self.text)).collect())
    }

    /// Whether an operand is missing, without which the call around the cursor would be lost.
    pub(crate) fn lacks_operand(&self) -> bool {
        use TokenKind::*;
        let is_waiting =
            |it: &Token| matches!(it.kind, Dot | Equal | Colon | Operator(_) | Compare(_) | And | Or | Not | In | Else);
        self.before.last().is_some_and(is_waiting)
            && self.after.first().is_none_or(|it| it.kind.is_closer() || it.kind == Comma)
    }

    /// The text with the brackets of this line closed, and if asked a name at the cursor.
    pub(crate) fn finished(&self, adds_name: bool) -> String {
        let open = self.before.iter().chain(&self.after).rev().filter(|it| it.reach == 0);
        let closers = open.filter_map(|it| match it.kind {
            TokenKind::LeftParen => Some(')'),
            TokenKind::LeftBracket => Some(']'),
            TokenKind::LeftBrace => Some('}'),
            _ => None,
        });
        let is_header_colon = |it: &&Token| it.kind == TokenKind::Colon;
        let end = self.after.last().filter(is_header_colon).map(|it| it.start).or(self.after.last().map(|it| it.end));
        let end = end.or(self.before.last().map(|it| it.end)).unwrap_or(0).max(self.cursor);
        let mut text = self.text.to_owned();
        text.insert_str(end as usize, &closers.collect::<String>());
        text.insert_str(self.cursor as usize, if adds_name { FILLER } else { "" });
        text
    }
}
