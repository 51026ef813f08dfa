//! A package's files, and the zip archives that carry them.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use lucid_diagnostics::{Message, msg};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Of a package once it is unpacked. A small archive can claim to hold any amount.
pub(super) const LIMIT_MIB: u64 = 256;

/// By the path from the package's folder, with `/` between its parts.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

/// The same files give the same bytes, since no time or permission is recorded.
pub(crate) fn pack(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let written = files.iter().try_for_each(|(path, content)| {
        zip.start_file(path, SimpleFileOptions::default())?;
        Ok(zip.write_all(content)?)
    });
    written.and_then(|()| zip.finish()).expect("memory takes what is written").into_inner()
}

/// All of an archive is looked at before any of it reaches the disk.
pub(super) fn unpack(bytes: &[u8]) -> Result<Files, Message> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(msg::not_a_zip)?;
    let (mut files, mut room) = (Files::new(), LIMIT_MIB << 20);
    for position in 0..zip.len() {
        let mut entry = zip.by_index(position).map_err(msg::not_a_zip)?;
        let name = entry.name().map_err(msg::not_a_zip)?.into_owned();
        let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        // Windows also takes `\` and `C:` as ways out.
        if name.starts_with('/') || parts.contains(&"..") || name.contains(['\\', ':', '\0']) {
            return Err(msg::entry_leaves_package(name.escape_debug()));
        }
        if entry.is_symlink() {
            return Err(msg::entry_is_link(name.escape_debug()));
        }
        let mut content = Vec::new();
        let size = entry.by_ref().take(room + 1).read_to_end(&mut content).map_err(msg::not_a_zip)?;
        room = room.checked_sub(size as u64).ok_or_else(|| msg::package_too_large(LIMIT_MIB))?;
        if !entry.is_dir() {
            files.insert(parts.join("/"), content);
        }
    }
    if files.contains_key(crate::MANIFEST) { Ok(files) } else { Err(msg::package_without_manifest()) }
}
