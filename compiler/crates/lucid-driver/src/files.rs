//! Reading source files, and putting a failure of the file system into words.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, Message, Span, msg};
use walkdir::{DirEntry, WalkDir};

/// In the order in which an import tries them.
pub(crate) const SOURCE_EXTENSIONS: [&str; 2] = ["lucid", "lc"];

const SOURCE_LIMIT_MIB: u64 = lucid_syntax::limits::FILE_BYTES as u64 >> 20;

pub(crate) fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|it| SOURCE_EXTENSIONS.iter().any(|own| it == *own))
}

/// In the order of their names, leaving out those that start with `.`.
pub(crate) fn sources_below(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> + use<> {
    let is_visible = |found: &DirEntry| found.depth() == 0 || !found.file_name().as_encoded_bytes().starts_with(b".");
    let found = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    found
        .map(|found| Ok(found?.into_path()))
        .filter(|path| !path.as_ref().is_ok_and(|it| !is_source(it) || it.is_dir()))
}

pub(crate) fn read_entry(path: &Path) -> Result<String, Diagnostic> {
    read_source(path).map_err(|reason| msg::unreadable_source(Span::NOWHERE, path.display(), reason))
}

pub(crate) fn read_source(path: &Path) -> Result<String, Message> {
    read_text(File::open(path).map_err(|error| io_reason(&error))?)
}

pub(crate) fn read_text(source: impl Read) -> Result<String, Message> {
    let limit = SOURCE_LIMIT_MIB << 20;
    let mut bytes = Vec::new();
    // A pipe or a device has no length to ask for, so the limit is on the read itself.
    source.take(limit + 1).read_to_end(&mut bytes).map_err(|error| io_reason(&error))?;
    if bytes.len() as u64 > limit {
        return Err(msg::io_too_large(SOURCE_LIMIT_MIB));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        msg::io_not_utf8(valid.split(|&byte| byte == b'\n').count())
    })
}

/// The end of a sentence such as "cannot read `x`: …".
pub fn io_reason(error: &io::Error) -> Message {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => msg::io_not_found(),
        ErrorKind::IsADirectory => msg::io_is_folder(),
        ErrorKind::PermissionDenied => msg::io_permission_denied(),
        _ => msg::io_other(error),
    }
}
