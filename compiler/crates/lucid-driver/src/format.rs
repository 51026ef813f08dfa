//! Formatting files.

use std::io::Read;
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, SourceMap, Span, msg};

use crate::files::{read_entry, read_text, sources_below};
use crate::{Report, io_reason, outputs, with_large_stack};

/// A source text in Lucid's one style.
#[derive(Clone, Debug)]
pub struct Formatted {
    pub text: String,
    pub is_changed: bool,
}

/// A file itself, whatever its name, or the Lucid files below a folder.
pub fn source_files(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let unreadable = |error: walkdir::Error| {
        let place = error.path().unwrap_or(path).to_owned();
        msg::unreadable_source(Span::NOWHERE, place.display(), io_reason(&error.into()))
    };
    let plain = |file: PathBuf| file.strip_prefix(".").map_or(file.clone(), Path::to_owned);
    sources_below(path).map(|file| file.map(plain).map_err(unreadable)).collect()
}

impl Formatted {
    pub fn of_file(path: &Path) -> Result<Formatted, Report> {
        Formatted::of_text(&path.to_string_lossy(), read_entry(path)?)
    }

    /// The name is for messages.
    pub fn of_stream(name: &str, stream: impl Read) -> Result<Formatted, Report> {
        Formatted::of_text(
            name,
            read_text(stream).map_err(|reason| msg::unreadable_source(Span::NOWHERE, name, reason))?,
        )
    }

    fn of_text(name: &str, original: String) -> Result<Formatted, Report> {
        let mut sources = SourceMap::default();
        let file = sources.add(name, original);
        let original = sources.file(file).text();
        match with_large_stack(|| lucid_fmt::format(file, original)) {
            Ok(text) => Ok(Formatted { is_changed: text != original, text }),
            Err(diagnostics) => Err(Report { sources, diagnostics }),
        }
    }

    /// Replaces the file all at once, unless nothing has changed.
    pub fn save(&self, path: &Path) -> Result<(), Diagnostic> {
        if self.is_changed { outputs::rewrite(path, &self.text) } else { Ok(()) }
    }
}
