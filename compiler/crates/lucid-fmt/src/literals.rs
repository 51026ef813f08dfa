//! The one spelling of each number and string.

use lucid_syntax::token::TokenKind;

use crate::INDENT;

pub(crate) fn spelling(kind: TokenKind, written: &str) -> String {
    match kind {
        TokenKind::Int | TokenKind::Float | TokenKind::Imaginary => number(written),
        TokenKind::Str | TokenKind::Bytes => string(written),
        _ => written.to_owned(),
    }
}

/// Hexadecimal digits are capitals and other letters are not, and a point has a digit on each side.
fn number(written: &str) -> String {
    let lower = written.to_ascii_lowercase();
    if let Some(digits) = lower.strip_prefix("0x") {
        return format!("0x{}", digits.to_ascii_uppercase());
    }
    let lower = lower.replace("e+", "e");
    let Some((whole, rest)) = lower.split_once('.') else { return lower };
    let zero = |is_missing| if is_missing { "0" } else { "" };
    format!("{}{whole}.{}{rest}", zero(whole.is_empty()), zero(!rest.starts_with(|it: char| it.is_ascii_digit())))
}

/// In double quotes, unless it holds one.
fn string(written: &str) -> String {
    let (prefix, quoted) = written.split_at(written.find(['"', '\'']).expect("a string has quotes"));
    let prefix = prefix.to_ascii_lowercase().replace('u', "");
    if quoted.contains('"') {
        return prefix + quoted;
    }
    let length = if quoted.starts_with("'''") { 3 } else { 1 };
    let (quotes, body) = ("\"".repeat(length), &quoted[length..quoted.len() - length]);
    // In a raw string the backslash is text, and in an f-string it may belong to a string in a field.
    let is_plain = !prefix.contains(['r', 'f']);
    let parts: Vec<_> =
        body.split(r"\\").map(|part| if is_plain { part.replace(r"\'", "'") } else { part.to_owned() }).collect();
    format!("{prefix}{quotes}{}{quotes}", parts.join(r"\\"))
}

/// With its later lines at the depth of its first.
pub(crate) fn docstring(written: &str, depth: usize) -> String {
    let lines: Vec<&str> = written.split('\n').map(|line| line.trim_end_matches([' ', '\t'])).collect();
    if lines.len() == 1 || lines.iter().any(|line| line.ends_with('\\')) {
        return written.to_owned();
    }
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let has_words = |line: &&&str| !matches!(line.trim_start(), "" | "\"\"\"" | "'''");
    let margin = lines[1..].iter().filter(has_words).map(|line| indentation(line)).min().unwrap_or(0);
    let moved = lines[1..].iter().map(|line| match has_words(&line) {
        true => format!("\n{}{}", INDENT.repeat(depth), &line[margin..]),
        false if line.is_empty() => "\n".to_owned(),
        false => format!("\n{}{}", INDENT.repeat(depth), line.trim_start()),
    });
    std::iter::once(lines[0].to_owned()).chain(moved).collect()
}
