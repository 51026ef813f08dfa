//! `project.yaml`. Users store these files, so a key, once released, keeps its meaning.

use indexmap::IndexMap;
use lucid_diagnostics::{Diagnostic, FileId, Span, msg, suggest};
use serde::Deserialize;
use serde_saphyr::{Error, Location, MessageFormatter, Spanned, UserMessageFormatter};

use crate::packages::{Dependency, Written};

#[derive(Debug, Default)]
pub(crate) struct Manifest {
    pub(crate) name: Option<String>,
    pub(crate) version: Option<Text>,
    /// By name, in the file's order. Each is a module's dotted name.
    pub(super) entry_points: IndexMap<String, Text>,
    /// By name, each with its place.
    pub(crate) dependencies: IndexMap<String, (Dependency, Span)>,
    /// Where a dependency comes from if it does not say.
    pub(crate) index: Option<String>,
    pub(super) assets: Vec<Text>,
}

#[derive(Debug)]
pub(crate) struct Text {
    pub(crate) value: String,
    pub(crate) span: Span,
}

/// A key with nothing after it counts as left out.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Document {
    name: Option<Spanned<String>>,
    version: Option<Spanned<String>>,
    entry_points: Option<IndexMap<String, Spanned<String>>>,
    dependencies: Option<IndexMap<String, Spanned<Written>>>,
    index: Option<String>,
    assets: Option<Vec<Spanned<String>>>,
}

struct Source<'a> {
    file: FileId,
    text: &'a str,
}

impl Manifest {
    pub(super) fn parse(file: FileId, text: &str) -> Result<Manifest, Vec<Diagnostic>> {
        let source = Source { file, text };
        let document: Option<Document> = serde_saphyr::from_str(text).map_err(|error| vec![source.explain(&error)])?;
        let document = document.unwrap_or_default();
        let located = |text: Spanned<String>| Text { span: source.span(text.referenced), value: text.value };
        let name = document.name.map(located);
        let entry_points = document.entry_points.into_iter().flatten().map(|(name, module)| (name, located(module)));
        let entry_points: IndexMap<_, _> = entry_points.collect();

        let names = name.iter().map(|name| (&name.value, name.span));
        let names = names.chain(entry_points.iter().map(|(name, module)| (name, module.span)));
        let unusable = names.filter(|(name, _)| !is_file_name(name));
        let mut errors: Vec<_> = unusable.map(|(name, span)| msg::unusable_name(span, name.escape_debug())).collect();
        let mut dependencies = IndexMap::new();
        for (name, written) in document.dependencies.into_iter().flatten() {
            let span = source.span(written.referenced);
            match written.value.understood(&name, &text[span.range()], span) {
                Ok(dependency) => drop(dependencies.insert(name, (dependency, span))),
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let assets = document.assets.into_iter().flatten().map(located).collect();
        let (name, version) = (name.map(|name| name.value), document.version.map(located));
        Ok(Manifest { name, version, entry_points, dependencies, index: document.index, assets })
    }
}

/// A build's output is named after the project or the entry point, and must stay in the project's folder.
pub(super) fn is_file_name(name: &str) -> bool {
    let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    !name.trim().is_empty() && !name.starts_with('.') && !name.contains(is_forbidden)
}

/// Text as YAML, on one line. A JSON string is one of YAML's.
pub(crate) fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|first: char| first.is_alphabetic() || "^./".contains(first))
        && text.chars().all(|it| it.is_alphanumeric() || "^./-_".contains(it))
        && serde_saphyr::from_str::<serde_json::Value>(text).is_ok_and(|it| it == text);
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

impl Source<'_> {
    /// The parser counts characters.
    fn span(&self, location: Location) -> Span {
        let offset = |characters: u64| {
            self.text.char_indices().nth(characters as usize).map_or(self.text.len(), |(at, _)| at) as u32
        };
        let (start, length) = (location.span().offset(), location.span().len());
        Span { file: self.file, start: offset(start), end: offset(start + length) }
    }

    fn explain(&self, error: &Error) -> Diagnostic {
        let span = error.location().map_or(Span { file: self.file, start: 0, end: 0 }, |place| self.span(place));
        let Error::SerdeUnknownField { field, expected, .. } = error.without_snippet() else {
            return msg::bad_manifest(span, UserMessageFormatter.format_message(error.without_snippet()));
        };
        let nearest = suggest::nearest(field, expected.iter());
        let help = nearest.map_or_else(|| msg::manifest_keys(expected.join("`, `")), msg::did_you_mean);
        msg::unknown_manifest_key(span, field.escape_debug()).help(help)
    }
}
