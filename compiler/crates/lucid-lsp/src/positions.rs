//! Between the compiler's offsets and an editor's lines and columns.

use gen_lsp_types::{Position, Range};
use line_index::{LineIndex, WideEncoding, WideLineCol};
use lucid_diagnostics::Span;
use serde_json::Value;

/// What a column counts. With nothing, that is bytes.
#[derive(Clone, Copy)]
pub(crate) struct Encoding(Option<WideEncoding>);

impl Encoding {
    /// The first that the editor offers, and its name. Every editor knows UTF-16.
    pub(crate) fn chosen(offered: &Value) -> (Encoding, &str) {
        let known = offered.as_array().into_iter().flatten().find_map(|name| match name.as_str()? {
            name @ "utf-8" => Some((Encoding(None), name)),
            name @ "utf-16" => Some((Encoding(Some(WideEncoding::Utf16)), name)),
            name @ "utf-32" => Some((Encoding(Some(WideEncoding::Utf32)), name)),
            _ => None,
        });
        known.unwrap_or((Encoding(Some(WideEncoding::Utf16)), "utf-16"))
    }
}

pub(crate) struct Lines<'a> {
    text: &'a str,
    index: LineIndex,
    encoding: Encoding,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, encoding: Encoding) -> Lines<'a> {
        Lines { text, index: LineIndex::new(text), encoding }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(crate) fn offset(&self, Position { line, character }: Position) -> u32 {
        let Some(range) = self.index.line(line) else { return self.text.len() as u32 };
        let content = self.text[range].trim_end_matches(['\r', '\n']);
        let wide = WideLineCol { line, col: character.min(content.len() as u32) };
        let column = self.encoding.0.and_then(|it| self.index.to_utf8(it, wide)).map_or(character, |it| it.col);
        u32::from(range.start()) + content.floor_char_boundary(column as usize) as u32
    }

    pub(crate) fn position(&self, offset: u32) -> Position {
        let narrow = self.index.line_col((self.text.floor_char_boundary(offset as usize) as u32).into());
        let character = self.encoding.0.and_then(|it| self.index.to_wide(it, narrow)).map_or(narrow.col, |it| it.col);
        Position { line: narrow.line, character }
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }
}
