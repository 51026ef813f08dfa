//! The fenced code blocks of a Markdown document, and the way back from their text to the document's.

use std::ops::Range;

use lucid_diagnostics::{FileId, Span};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

pub(super) struct Block {
    /// The words after the opening fence, the language first.
    pub(super) marks: Vec<String>,
    pub(super) text: String,
    /// The opening fence's line.
    pub(super) fence: Span,
    /// How many headings come before it.
    pub(super) section: usize,
    /// Where each piece starts in `text`, and where it lies in the document. A list or a quotation puts its
    /// indentation between the pieces, and a carriage return does the same.
    pieces: Vec<(usize, Range<usize>)>,
}

pub(super) fn blocks(file: FileId, document: &str) -> Vec<Block> {
    let markdown = document.trim_start_matches('\u{feff}');
    let skipped = document.len() - markdown.len();
    let (mut blocks, mut open, mut section) = (Vec::new(), None, 0);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let range = range.start + skipped..range.end + skipped;
        match event {
            Event::Start(Tag::Heading { .. }) => section += 1,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let length = document[range.clone()].lines().next().unwrap_or_default().len();
                let fence = Span { file, start: range.start as u32, end: (range.start + length) as u32 };
                let marks = info.split([' ', '\t', ',']).filter(|mark| !mark.is_empty()).map(str::to_owned).collect();
                open = Some(Block { marks, text: String::new(), fence, section, pieces: Vec::new() });
            }
            Event::Text(text) => {
                if let Some(block) = &mut open {
                    block.pieces.push((block.text.len(), range));
                    block.text.push_str(&text);
                }
            }
            Event::End(TagEnd::CodeBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

impl Block {
    pub(super) fn language(&self) -> &str {
        self.marks.first().map_or("", String::as_str)
    }

    /// Where a range of `text` lies in the document.
    pub(super) fn locate(&self, range: Range<usize>) -> Span {
        let start = self.offset(range.start, |piece| piece <= range.start);
        let end = self.offset(range.end, |piece| piece < range.end);
        Span { start, end: end.max(start), ..self.fence }
    }

    fn offset(&self, offset: usize, starts_before: impl Fn(usize) -> bool) -> u32 {
        match self.pieces.iter().rfind(|(start, _)| starts_before(*start)) {
            Some((start, place)) => (place.start + offset - start).min(place.end) as u32,
            None => self.fence.end,
        }
    }
}
