//! The formatter: the text of one file goes in, and the same program in Lucid's one style comes out.
//!
//! It never knows types or the file system. It works on tokens, so it can lose nothing but spaces, semicolons and
//! needless parentheses, and it gives no text that it has not parsed again and found to be the same program.
//!
//! `lines` cuts the file into statements and comments, and `blank_lines` sets them apart. In a statement, `spacing`
//! says what lies between the tokens, `parentheses` and `comments` add to that, and `wrap` makes rows of it.

mod blank_lines;
mod comments;
mod leaf;
mod lines;
mod literals;
mod meaning;
mod parentheses;
mod spacing;
mod statement;
mod wrap;

use lucid_diagnostics::{Diagnostic, FileId, Span, msg};

use crate::lines::Content;

/// The columns that code may fill. A comment after it may go further.
pub const LINE_WIDTH: usize = 88;

const INDENT: &str = "    ";

/// A comma that one pass adds makes the next keep that bracket open, which may move other breaks.
const MOST_PASSES: usize = 8;

/// Keeps a byte-order mark, and gives every line the ending of the first. `Err` holds the text's syntax errors.
pub fn format(file: FileId, text: &str) -> Result<String, Vec<Diagnostic>> {
    let original = lucid_syntax::parse(file, text);
    if original.diagnostics.iter().any(Diagnostic::is_error) {
        return Err(original.diagnostics);
    }
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut current = body.replace("\r\n", "\n").replace('\r', "\n");
    for _ in 0..MOST_PASSES {
        let next = pass(&current);
        if next == current {
            break;
        }
        current = next;
    }
    let formatted =
        text[..text.len() - body.len()].to_owned() + &current.replace('\n', lucid_syntax::edit::line_ending(text));
    if formatted != text && !meaning::is_same(original.module, lucid_syntax::parse(file, &formatted)) {
        return Err(vec![msg::formatting_changes_meaning(Span { file, start: 0, end: 0 })]);
    }
    Ok(formatted)
}

fn pass(text: &str) -> String {
    let tokens = lucid_syntax::tokens(text);
    let mut lines = lines::read(text, &tokens);
    blank_lines::arrange(&mut lines);
    let mut out = String::with_capacity(text.len());
    for line in lines {
        out += &"\n".repeat(line.blanks_before);
        match line.content {
            Content::Text(text) => push_row(&mut out, line.depth, &text),
            Content::Code(statement) => {
                wrap::write(&statement.leaves(text, line.depth), statement.kind, line.depth, &mut out)
            }
        }
    }
    out
}

fn push_row(out: &mut String, depth: usize, text: &str) {
    out.extend(std::iter::repeat_n(INDENT, depth).chain([text, "\n"]));
}
