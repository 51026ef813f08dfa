//! The layout of a diagnostic for tools. Lines and columns count from 1, columns in code points.

use serde::Serialize;

use super::Renderer;
use crate::{Diagnostic, Severity, Span};

#[derive(Serialize)]
struct Object<'a> {
    severity: &'static str,
    code: &'static str,
    message: String,
    #[serde(flatten)]
    place: Place<'a>,
    help: Vec<String>,
    labels: Vec<Label<'a>>,
    fix: Vec<Edit<'a>>,
}

/// Every field is null when the diagnostic is about no source text.
#[derive(Default, Serialize)]
struct Place<'a> {
    file: Option<&'a str>,
    line: Option<u32>,
    column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

#[derive(Serialize)]
struct Label<'a> {
    message: String,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct Edit<'a> {
    text: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

pub(super) fn render(renderer: Renderer, diagnostic: &Diagnostic) -> String {
    let language = renderer.language;
    let primary = diagnostic.primary_label().map(|message| (diagnostic.span, message));
    let labels = primary.into_iter().chain(diagnostic.labels().iter().map(|label| (label.span, &label.message)));
    let edits = diagnostic.replacements().iter();
    let object = Object {
        severity: match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        },
        code: diagnostic.code.as_str(),
        message: diagnostic.headline().text(language),
        place: place(renderer, diagnostic.span),
        help: diagnostic.helps().iter().map(|help| help.text(language)).collect(),
        labels: labels
            .map(|(span, label)| Label { message: label.text(language), place: place(renderer, span) })
            .collect(),
        fix: edits.map(|edit| Edit { text: &edit.text, place: place(renderer, edit.span) }).collect(),
    };
    serde_json::to_string(&object).expect("strings and numbers always serialise")
}

fn place(renderer: Renderer<'_>, span: Span) -> Place<'_> {
    renderer.sources.file_of(span).map_or_else(Place::default, |file| Place {
        file: Some(file.path()),
        line: Some(file.line(span.start)),
        column: Some(file.column(span.start)),
        end_line: Some(file.line(span.end)),
        end_column: Some(file.column(span.end)),
    })
}
