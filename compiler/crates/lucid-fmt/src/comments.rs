//! Comments, which are found in the text between tokens.

use lucid_syntax::token::TokenKind;

use crate::leaf::{Break, Leaf};

/// The text between two tokens.
pub(crate) struct Gap<'a> {
    /// On the line of the earlier token.
    pub(crate) first: Option<&'a str>,
    pub(crate) lines: Vec<OwnLine<'a>>,
    /// Between the last comment and the later token.
    pub(crate) blanks: usize,
    /// What the later token's line has before it.
    pub(crate) indentation: &'a str,
}

/// A comment with no code before it.
pub(crate) struct OwnLine<'a> {
    /// With its indentation.
    pub(crate) line: &'a str,
    pub(crate) blanks_before: usize,
}

impl<'a> Gap<'a> {
    pub(crate) fn of(text: &'a str) -> Gap<'a> {
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        Gap { first: Some(first).filter(|it| it.contains('#')), ..Gap::from_line_start(rest) }
    }

    pub(crate) fn from_line_start(text: &'a str) -> Gap<'a> {
        let mut gap = Gap { first: None, lines: Vec::new(), blanks: 0, indentation: "" };
        for line in text.split_inclusive('\n') {
            if line.contains('#') {
                gap.lines.push(OwnLine { line: line.trim_end(), blanks_before: std::mem::take(&mut gap.blanks) });
            } else if line.ends_with('\n') {
                gap.blanks += 1;
            } else {
                gap.indentation = line.trim_start_matches('\x0c');
            }
        }
        gap
    }
}

/// With a space after its `#`, unless that would spoil a `#!` line or a banner.
pub(crate) fn tidied(comment: &str) -> String {
    match comment.trim().strip_prefix('#') {
        Some(words) if words.starts_with(|first| !" !:#'".contains(first)) => format!("# {}", words.trim_start()),
        _ => comment.trim().to_owned(),
    }
}

/// Whether a comment is `# fmt: WORD`, however it is spaced.
pub(crate) fn is_directive(comment: &str, word: &str) -> bool {
    let words = comment.rsplit('#').next().unwrap_or_default().trim();
    words.strip_prefix("fmt:").is_some_and(|rest| rest.trim_start() == word)
}

/// A comment ends its row, so it goes after a comma and before an operator, where rows end anyway.
pub(crate) fn move_to_breaks(leaves: &mut [Leaf]) {
    for at in 1..leaves.len().saturating_sub(1) {
        let [before, leaf, after] = &mut leaves[at - 1..at + 2] else { unreachable!("the range has three leaves") };
        if leaf.kind == TokenKind::Comma && leaf.comment_after.is_none() && leaf.comments_above.is_empty() {
            leaf.comment_after = before.comment_after.take();
        } else if leaf.break_before.is_some_and(|it| it != Break::Comma) && before.comment_after.is_none() {
            if leaf.comments_above.is_empty() {
                before.comment_after = leaf.comment_after.take();
            }
            if leaf.comment_after.is_none() {
                leaf.comments_above.append(&mut after.comments_above);
            }
        }
    }
}
