//! The lines of a file that a diagnostic shows.

use std::ops::Range;

use crate::{SourceFile, Span};

/// Whole lines joined by LF, so that a file looks the same whatever its line endings and byte-order mark.
pub(super) struct Excerpt<'a> {
    file: &'a SourceFile,
    pub(super) first_line: u32,
    pub(super) text: String,
    /// Where each line starts in `text`.
    starts: Vec<usize>,
}

impl<'a> Excerpt<'a> {
    pub(super) fn covering(file: &'a SourceFile, span: Span) -> Excerpt<'a> {
        let first_line = file.line(span.start);
        let mut text = String::new();
        let mut starts = Vec::new();
        for line in first_line..=file.line(span.end) {
            starts.push(text.len());
            text.push_str(file.line_text(line));
            text.push('\n');
        }
        Excerpt { file, first_line, text, starts }
    }

    /// Where a span lies in the excerpt. A line ending at its end is left out, or it would mark the next line too.
    pub(super) fn range(&self, span: Span) -> Range<usize> {
        let (start, end) = (self.offset(span.start), self.offset(span.end));
        start..start + self.text[start..end.max(start)].trim_end_matches('\n').len()
    }

    fn offset(&self, offset: u32) -> usize {
        self.starts[(self.file.line(offset) - self.first_line) as usize] + self.file.line_before(offset).len()
    }
}
