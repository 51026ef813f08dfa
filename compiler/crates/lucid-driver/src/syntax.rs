//! The stages that exist for any text, right or wrong.

use std::path::Path;

use lucid_diagnostics::{Diagnostic, FileId, SourceMap};

use crate::files::read_entry;
use crate::{Report, with_large_stack};

/// One file's tokens as text, with what is wrong in them.
pub fn dump_tokens(path: &Path) -> (String, Report) {
    dump(path, lucid_syntax::dump_tokens)
}

/// One file's syntax tree as text, with what is wrong in it.
pub fn dump_syntax_tree(path: &Path) -> (String, Report) {
    dump(path, lucid_syntax::dump_tree)
}

fn dump(path: &Path, stage: fn(FileId, &str) -> (String, Vec<Diagnostic>)) -> (String, Report) {
    let mut sources = SourceMap::default();
    let file = match read_entry(path) {
        Ok(text) => sources.add(path.to_string_lossy(), text),
        Err(error) => return (String::new(), error.into()),
    };
    let (text, diagnostics) = with_large_stack(|| stage(file, sources.file(file).text()));
    (text, Report { sources, diagnostics })
}
