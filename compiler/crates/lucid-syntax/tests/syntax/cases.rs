//! Reads the files under `tests/cases`. Each holds small programs, with a line of `---` between them.

use lucid_diagnostics::FileId;
use lucid_syntax::Parsed;
use std::fs;
use std::path::Path;

pub(crate) struct Topic {
    pub(crate) name: String,
    pub(crate) cases: Vec<String>,
}

pub(crate) fn topics(folder: &str) -> Vec<Topic> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "no cases in {folder}");
    paths.sort();
    let read = |path: &Path| Topic {
        name: format!("{folder}_{}", path.file_stem().unwrap().display()),
        cases: fs::read_to_string(path).unwrap().split("---\n").map(str::to_owned).collect(),
    };
    paths.iter().map(|path| read(path)).collect()
}

pub(crate) fn of(folder: &str) -> Vec<String> {
    topics(folder).into_iter().flat_map(|topic| topic.cases).collect()
}

pub(crate) fn all() -> Vec<String> {
    ["valid", "mistakes", "recovery"].into_iter().flat_map(of).collect()
}

pub(crate) fn parse(text: &str) -> Parsed {
    lucid_syntax::parse(FileId::default(), text)
}

/// The ids of the messages that `text` gets.
pub(crate) fn messages(text: &str) -> Vec<&'static str> {
    parse(text).diagnostics.iter().map(|diagnostic| diagnostic.headline().id()).collect()
}

pub(crate) fn tree(text: &str) -> String {
    lucid_syntax::dump_tree(FileId::default(), text).0
}

/// The text after the fix of its first error, if that has one.
pub(crate) fn fixed(text: &str) -> Option<String> {
    let mut replacements = parse(text).diagnostics.first()?.replacements().to_vec();
    replacements.sort_by_key(|replacement| replacement.span);
    let mut fixed = text.to_owned();
    for replacement in replacements.iter().rev() {
        fixed.replace_range(replacement.span.range(), &replacement.text);
    }
    (!replacements.is_empty()).then_some(fixed)
}
