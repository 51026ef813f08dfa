//! Building a suggestion around the user's own text.

/// The text as the object of `.name` or an operand, in parentheses unless it is certainly one term.
pub(super) fn term(text: &str) -> String {
    if is_one_term(text) { text.to_owned() } else { format!("({text})") }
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
