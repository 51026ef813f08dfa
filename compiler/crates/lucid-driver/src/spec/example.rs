//! Groups a document's blocks into examples, and reads their marks.

use lucid_diagnostics::{Code, Diagnostic, Severity, msg};

use super::block::Block;

pub(super) struct Example<'a> {
    pub(super) source: &'a Block,
    pub(super) input: Option<&'a Block>,
    pub(super) output: Option<&'a Block>,
}

/// What the words after `lucid` ask for.
#[derive(Default)]
pub(super) struct Marks<'a> {
    pub(super) is_ignored: bool,
    /// The name under which later examples may import this one.
    pub(super) file: Option<&'a str>,
    pub(super) expected: Option<Severity>,
    /// Sorted. If there are any, they are exactly those that the example gives.
    pub(super) codes: Vec<Code>,
}

/// The examples in order, among errors for the blocks that belong to none.
pub(super) fn examples(blocks: &[Block]) -> Vec<Result<Example<'_>, Diagnostic>> {
    let mut examples = Vec::new();
    let mut blocks = blocks.iter().peekable();
    while let Some(block) = blocks.next() {
        match block.language() {
            "lucid" => {
                let mut next = |kind| blocks.next_if(|next| next.language() == kind && next.section == block.section);
                examples.push(Ok(Example { source: block, input: next("input"), output: next("output") }));
            }
            kind @ ("input" | "output") => examples.push(Err(msg::block_without_example(block.fence, kind))),
            _ => {}
        }
    }
    examples
}

impl<'a> Marks<'a> {
    pub(super) fn of(block: &'a Block) -> Result<Marks<'a>, Diagnostic> {
        let mut marks = Marks::default();
        for mark in &block.marks[1..] {
            match (mark.as_str(), mark.strip_prefix("file="), Code::parse(mark)) {
                ("ignore", ..) => marks.is_ignored = true,
                ("error", ..) => marks.expected = Some(Severity::Error),
                ("warning", ..) => marks.expected = Some(Severity::Warning),
                (_, Some(name), _) if name.ends_with(".lucid") => marks.file = Some(name),
                (_, _, Some(code)) if marks.expected.is_some() => marks.codes.push(code),
                _ => return Err(msg::unknown_example_mark(block.fence, mark)),
            }
        }
        marks.codes.sort();
        marks.codes.dedup();
        Ok(marks)
    }
}
