//! The layout of a diagnostic for people, drawn by `annotate-snippets`.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Snippet, normalize_untrusted_str};

use super::Renderer;
use super::excerpt::Excerpt;
use crate::{Diagnostic, FileId, Message, Severity, Span, msg};

/// A span to underline.
struct Mark<'a> {
    kind: AnnotationKind,
    span: Span,
    label: Option<&'a Message>,
}

pub(super) fn render(renderer: Renderer, diagnostic: &Diagnostic, painter: &annotate_snippets::Renderer) -> String {
    let language = renderer.language;
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR.with_name(msg::level_error().text(language)),
        Severity::Warning => Level::WARNING.with_name(msg::level_warning().text(language)),
    };
    let title = level.primary_title(diagnostic.headline().text(language)).id(diagnostic.code.as_str());
    let marks = marks(renderer, diagnostic);
    let snippets = files(&marks).into_iter().map(|file| snippet(renderer, file, &marks));
    let help = || Level::HELP.with_name(msg::level_help().text(language));
    let helps = diagnostic.helps().iter().map(|text| help().message(printable(&text.text(language))));
    painter.render(&[Group::with_title(title).elements(snippets).elements(helps)])
}

fn marks<'a>(renderer: Renderer, diagnostic: &'a Diagnostic) -> Vec<Mark<'a>> {
    let primary = Mark { kind: AnnotationKind::Primary, span: diagnostic.span, label: diagnostic.primary_label() };
    let labels = diagnostic.labels().iter();
    let others =
        labels.map(|label| Mark { kind: AnnotationKind::Context, span: label.span, label: Some(&label.message) });
    std::iter::once(primary).chain(others).filter(|mark| renderer.sources.file_of(mark.span).is_some()).collect()
}

/// The files in the order of their first mark, which puts the mistake's own file first.
fn files(marks: &[Mark]) -> Vec<FileId> {
    let mut files = Vec::new();
    for mark in marks {
        if !files.contains(&mark.span.file) {
            files.push(mark.span.file);
        }
    }
    files
}

fn snippet<'a>(renderer: Renderer<'a>, file: FileId, marks: &[Mark]) -> Snippet<'a, Annotation<'a>> {
    let marks = || marks.iter().filter(|mark| mark.span.file == file);
    let whole = marks().map(|mark| mark.span).reduce(Span::to).expect("the file came from a mark");
    let file = renderer.sources.file(file);
    let excerpt = Excerpt::covering(file, whole);
    let annotations: Vec<_> = marks()
        .map(|mark| {
            mark.kind
                .span(excerpt.range(mark.span))
                .label(mark.label.map(|label| printable(&label.text(renderer.language))))
        })
        .collect();
    Snippet::source(excerpt.text)
        .path(printable(file.path()))
        .line_start(excerpt.first_line as usize)
        .annotations(annotations)
}

/// Gives control characters a visible form, which the library does unasked only for titles and source lines.
fn printable(text: &str) -> String {
    normalize_untrusted_str(text).to_string()
}
