//! Building a suggestion around the user's own text.

use crate::checker::Checker;
use crate::syntax::words;
use lucid_diagnostics::Span;

/// The text as the object of `.name` or an operand, in parentheses unless it is certainly one term.
pub(super) fn term(text: &str) -> String {
    if is_one_term(text) { text.to_owned() } else { format!("({text})") }
}

/// The text to put in place of a span, in parentheses unless nothing on either side could bind to a part of it.
pub(super) fn grouped(checker: &Checker, span: Span, text: String) -> String {
    let file = checker.sources.file(span.file).text();
    let before = file[..span.start as usize].trim_end_matches([' ', '\t']);
    let after = file[span.end as usize..].trim_start_matches([' ', '\t']);
    let last_word = words(before).next_back();
    let is_assigned = before.strip_suffix('=').is_some_and(|rest| !rest.ends_with(['=', '!', '<', '>']));
    let is_open = is_assigned
        || before.ends_with(['(', '[', '{', ',', ':'])
        || matches!(last_word, Some("if" | "elif" | "while" | "return" | "yield"));
    let is_closed = after.is_empty() || after.starts_with([')', ']', '}', ',', ':', '#', '\r', '\n']);
    let goes_on = after.starts_with(['#', '\r', '\n']) && is_continued(after);
    if is_open && is_closed && !goes_on { text } else { format!("({text})") }
}

/// Whether the next line of code may be more of the same expression, as it can be inside brackets.
fn is_continued(rest: &str) -> bool {
    let next = rest.lines().map(str::trim_start).find(|line| !line.is_empty() && !line.starts_with('#'));
    next.is_some_and(|line| {
        let word = words(line).next();
        matches!(word, Some("and" | "or" | "in" | "is" | "not"))
            || line.starts_with(|character| "+-*/%&|^<>=!".contains(character))
            || (word == Some("if") && !line.trim_end().ends_with(':'))
    })
}

fn is_one_term(text: &str) -> bool {
    let (mut depth, mut quote) = (0_usize, None);
    text.chars().all(|character| {
        match (character, quote) {
            ('\\', _) => return false,
            (_, Some(open)) => quote = quote.filter(|_| character != open),
            ('"' | '\'', None) => quote = Some(character),
            ('(' | '[' | '{', None) => depth += 1,
            (')' | ']' | '}', None) => depth = depth.saturating_sub(1),
            _ => return depth > 0 || character.is_alphanumeric() || "_.".contains(character),
        }
        true
    })
}

/// Whether the text is a whole number in decimal, to which `.0` can be added.
pub(super) fn is_whole_number(text: &str) -> bool {
    text.strip_prefix('-').unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_literal(text: &str) -> bool {
    is_whole_number(text) || text.starts_with(['"', '\''])
}

/// Stands for a value that has no text of its own, or too much of it.
pub(super) const UNWRITTEN: &str = "...";
