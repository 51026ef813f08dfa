//! Decides whether one example does what its document says.

use lucid_diagnostics::{Code, Diagnostic, Severity, SourceMap, Span, msg};

use super::block::Block;
use super::example::{Example, Marks};
use crate::{Engine, LoadOptions, Program, Report, Sources};

/// What an example's own messages call it, so that its stated output does not depend on where it stands.
const ENTRY: &str = "main.lucid";

pub(super) struct Document<'a> {
    /// Holds the document alone.
    pub(super) sources: SourceMap,
    /// The examples marked `file=` so far. A later one hides an earlier one of its name.
    pub(super) modules: Vec<(&'a str, &'a Block)>,
    pub(super) engine: Engine<'a>,
}

impl<'a> Document<'a> {
    pub(super) fn try_example(&mut self, example: &Example<'a>, marks: &Marks<'a>) -> Result<(), Vec<Diagnostic>> {
        let source = example.source;
        self.modules.extend(marks.file.map(|name| (name, source)));
        let with_module = |sources: Sources, &(name, block): &(&str, &Block)| sources.with_module(name, &block.text);
        let sources = self.modules.iter().fold(Sources::default(), with_module);
        let name = marks.file.unwrap_or(ENTRY);
        let program = Program::from_sources(name, &source.text, &sources, &LoadOptions::default());
        let report = program.as_ref().map_or_else(|report| report, Program::warnings);
        let is_unexpected = |diagnostic: &Diagnostic| match marks.expected {
            Some(Severity::Error) => diagnostic.code.is_internal(),
            Some(Severity::Warning) => diagnostic.is_error(),
            None => true,
        };
        if report.diagnostics.iter().any(is_unexpected) {
            return Err(self.relocate(report, source));
        }
        if let Some(severity) = marks.expected {
            check_codes(report, severity, &marks.codes, source.fence).map_err(|fault| vec![fault])?;
        }
        let Some(expected) = example.output else { return Ok(()) };
        let found = match &program {
            Ok(program) => {
                let run = self.engine.run(program, &[], example.input.map_or("", |input| &input.text).as_bytes());
                run.map(|run| String::from_utf8_lossy(&[run.output, run.error].concat()).into_owned())
            }
            Err(report) => Ok(report.to_string()),
        };
        found.and_then(|found| compare(expected, &found)).map_err(|fault| vec![fault])
    }

    /// Moves diagnostics from the files of an example to the document. A place in the library has no place there.
    fn relocate(&self, report: &Report, source: &Block) -> Vec<Diagnostic> {
        let locate = |span: Span| {
            let path = report.sources.file_of(span)?.path();
            let block = if path == ENTRY { source } else { self.module(path)? };
            Some(block.locate(span.range()))
        };
        let relocate = |diagnostic: &Diagnostic| {
            let mut moved = diagnostic.clone().map_spans(|span| locate(span).unwrap_or(Span::NOWHERE));
            moved.span = locate(diagnostic.span).unwrap_or(source.fence);
            moved
        };
        report.diagnostics.iter().map(relocate).collect()
    }

    fn module(&self, path: &str) -> Option<&Block> {
        self.modules.iter().rfind(|(name, _)| *name == path).map(|&(_, block)| block)
    }
}

fn check_codes(report: &Report, severity: Severity, wanted: &[Code], fence: Span) -> Result<(), Diagnostic> {
    let diagnostics = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
    let mut found: Vec<_> = diagnostics.map(|diagnostic| diagnostic.code).collect();
    found.sort();
    found.dedup();
    let list = |codes: &[Code]| codes.iter().map(|code| code.as_str()).collect::<Vec<_>>().join(", ");
    if found.is_empty() {
        Err(msg::example_has_no_error(fence))
    } else if !wanted.is_empty() && found != wanted {
        Err(msg::example_has_other_codes(fence, list(wanted), list(&found)))
    } else {
        Ok(())
    }
}

/// Spaces at the end of a line do not count, since editors remove them from documents.
fn compare(expected: &Block, found: &str) -> Result<(), Diagnostic> {
    let (mut wanted_lines, mut found_lines) = (expected.text.split_inclusive('\n'), found.lines());
    let mut start = 0;
    loop {
        let (wanted_line, found_line) = (wanted_lines.next(), found_lines.next().map(str::trim_end));
        let wanted = wanted_line.map(str::trim_end);
        if wanted != found_line {
            let describe = |line: Option<&str>| line.map_or_else(msg::no_more_output, msg::token);
            let span = wanted.map_or(expected.fence, |line| expected.locate(start..start + line.len()));
            let whole = (found.lines().count() > 1).then(|| msg::whole_output(format!("{:.2000}", found.trim_end())));
            return Err(msg::example_output_differs(span, describe(wanted), describe(found_line)).maybe_help(whole));
        }
        let Some(line) = wanted_line else { return Ok(()) };
        start += line.len();
    }
}
