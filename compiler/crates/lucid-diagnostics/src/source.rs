//! The files of a compilation, and the lines and columns of their offsets.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::{FileId, Span};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Every file of a compilation. A clone shares their text.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Vec<Arc<SourceFile>>,
}

/// One file's text exactly as it was saved, so that a fix's offsets apply to the file on disk.
#[derive(Debug)]
pub struct SourceFile {
    path: String,
    text: String,
    /// Built on first use: most files of the library never have a line asked of them.
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceMap {
    /// The text must be shorter than 4 GiB, which is as far as a [`Span`] reaches.
    pub fn add(&mut self, path: impl Into<String>, text: impl Into<String>) -> FileId {
        let id = FileId(self.files.len() as u32);
        self.files.push(Arc::new(SourceFile { path: path.into(), text: text.into(), line_starts: OnceLock::new() }));
        id
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    /// The file of a span, unless that is [`Span::NOWHERE`].
    pub fn file_of(&self, span: Span) -> Option<&SourceFile> {
        self.files.get(span.file.0 as usize).map(Arc::as_ref)
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(self.files.iter().map(Arc::as_ref))
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span.file).text[span.range()]
    }
}

impl SourceFile {
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line that holds an offset, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset).max(1) as u32
    }

    /// The column of an offset, in code points from 1.
    pub fn column(&self, offset: u32) -> u32 {
        self.line_before(offset).chars().count() as u32 + 1
    }

    /// What comes before an offset on its line. An offset inside a character or a line ending stands for its start.
    pub(crate) fn line_before(&self, offset: u32) -> &str {
        let line = self.line_range(self.line(offset));
        &self.text[line.start..self.text.floor_char_boundary(offset as usize).clamp(line.start, line.end)]
    }

    /// The text of a line, numbered from 1, without its line ending. It is empty past the end of the file.
    pub fn line_text(&self, line: u32) -> &str {
        &self.text[self.line_range(line)]
    }

    fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |index: u32| self.line_starts().get(index as usize).map_or(self.text.len(), |&at| at as usize);
        let start = start_of(line.saturating_sub(1));
        start..start + self.text[start..start_of(line).max(start)].trim_end_matches(['\r', '\n']).len()
    }

    /// A line ends with LF, CRLF or a lone CR, as in Python. A byte-order mark is no part of the first.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let first = if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 };
            let ends_line =
                |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            let rest = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
            std::iter::once(first).chain(rest).map(|at| at as u32).collect()
        })
    }
}
