//! Edits of source text that several fixes share.

use lucid_diagnostics::Span;

/// The edit that takes a simple statement away. Unless it has a line of the module to itself, `pass` keeps its place.
pub fn removal(text: &str, statement: Span) -> (Span, String) {
    let (before, after) = (&text[..statement.start as usize], &text[statement.end as usize..]);
    let starts_line = matches!(before.chars().next_back(), None | Some('\n' | '\r' | '\u{feff}'));
    let rest_of_line = after.split_inclusive('\n').next().unwrap_or_default();
    if starts_line && matches!(rest_of_line.trim().chars().next(), None | Some('#')) {
        (Span { end: statement.end + rest_of_line.len() as u32, ..statement }, String::new())
    } else {
        (statement, "pass".to_owned())
    }
}

/// The line ending that the text's first line has.
pub fn line_ending(text: &str) -> &'static str {
    if text.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" }
}
