//! The files that a project's `assets` patterns match.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use lucid_diagnostics::{Diagnostic, Message, msg};
use walkdir::{DirEntry, WalkDir};

use super::Project;
use super::manifest::Text;
use crate::{Report, io_reason};

/// Of all the assets together. They become text in the C, all of which its compiler holds in memory.
const LIMIT_MIB: u64 = 64;

/// By the path from the project's folder, with `/` between its parts.
pub(crate) type Contents = BTreeMap<String, Vec<u8>>;

#[derive(Default)]
pub(crate) struct Assets {
    pub(crate) contents: Contents,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Report,
    size: u64,
}

impl Project {
    pub(crate) fn assets(&self) -> Result<Assets, Report> {
        let (mut assets, mut diagnostics) = (Assets::default(), Vec::new());
        for pattern in &self.manifest.assets {
            diagnostics.extend(self.add_matches(pattern, &mut assets).err());
        }
        let report = self.report(diagnostics);
        if report.error_count() > 0 { Err(report) } else { Ok(Assets { warnings: report, ..assets }) }
    }

    /// `Err` may be only a warning.
    fn add_matches(&self, pattern: &Text, assets: &mut Assets) -> Result<(), Diagnostic> {
        let Text { value, span } = pattern;
        let unreadable = |path: &Path, reason: Message| msg::unreadable_asset(*span, path.display(), reason);
        let parts: Vec<_> = value.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if value.starts_with(['/', '\\'])
            || Path::new(value).is_absolute()
            || value.split(['/', '\\']).any(|it| it == "..")
        {
            return Err(msg::asset_outside_project(*span, value));
        }
        let glob = GlobBuilder::new(&parts.join("/")).literal_separator(true).backslash_escape(false).build();
        let glob = glob.map_err(|error| msg::bad_asset_pattern(*span, value, error.kind()))?.compile_matcher();

        // The walk starts below the parts that hold no wildcard, and leaves out what no match can lie in.
        let fixed = parts.iter().take_while(|part| !part.contains(['*', '?', '[', '{'])).count();
        let folder = self.folder.join(".");
        let inside = fs::canonicalize(&folder).map_err(|error| unreadable(&folder, io_reason(&error)))?;
        let relative = |found: &DirEntry| found.path().strip_prefix(&folder).expect("it is below").to_owned();
        let is_matched = |path: &Path| parts.is_empty() || path.ancestors().any(|path| glob.is_match(path));
        let wants_hidden = parts[fixed..].iter().any(|part| part.starts_with('.'));
        let may_hold_matches = |found: &DirEntry| {
            let is_hidden = found.depth() > 0 && found.file_name().as_encoded_bytes().starts_with(b".");
            let is_on_the_way = fixed + found.depth() < parts.len() || value.contains("**") || value.contains('{');
            (wants_hidden || !is_hidden) && (is_on_the_way || is_matched(&relative(found)))
        };
        let start: PathBuf = folder.iter().chain(parts[..fixed].iter().map(|part| part.as_ref())).collect();
        if fixed == parts.len() {
            fs::metadata(&start).map_err(|error| unreadable(Path::new(value), io_reason(&error)))?;
        }

        let confined = |found: &Path| {
            let path = found.strip_prefix(&folder).expect("it is below");
            let real = fs::canonicalize(found).map_err(|error| unreadable(path, io_reason(&error)))?;
            if real.starts_with(&inside) {
                return Ok(real);
            }
            Err(msg::asset_outside_project(*span, path.display()).help(msg::link_leads_to(real.display())))
        };

        let mut is_idle = true;
        for found in
            WalkDir::new(start).follow_links(true).sort_by_file_name().into_iter().filter_entry(may_hold_matches)
        {
            let found = match found {
                Ok(found) => found,
                // A link to a folder above it is not followed, and one that leads nowhere holds nothing.
                Err(error) if error.loop_ancestor().is_some() => {
                    error.path().map(confined).transpose()?;
                    continue;
                }
                Err(error) if error.io_error().is_some_and(|it| it.kind() == ErrorKind::NotFound) => continue,
                Err(error) => {
                    let place = error.path().unwrap_or(&folder).to_owned();
                    return Err(unreadable(&place, io_reason(&error.into())));
                }
            };
            let path = relative(&found);
            if !found.file_type().is_file() || !is_matched(&path) || found.depth() > 0 && self.is_output(&path) {
                continue;
            }
            assets.add(&path, confined(found.path())?).map_err(|reason| unreadable(&path, reason))?;
            is_idle = false;
        }
        if is_idle { Err(msg::idle_asset_pattern(*span, value)) } else { Ok(()) }
    }
}

impl Assets {
    fn add(&mut self, path: &Path, real: PathBuf) -> Result<(), Message> {
        let parts = path.iter().map(|part| part.to_str().ok_or_else(msg::name_not_utf8));
        let name = parts.collect::<Result<Vec<_>, _>>()?.join("/");
        if self.contents.contains_key(&name) {
            return Ok(());
        }
        let (room, mut content) = ((LIMIT_MIB << 20) - self.size, Vec::new());
        let size = File::open(&real).and_then(|file| file.take(room + 1).read_to_end(&mut content));
        if size.map_err(|error| io_reason(&error))? as u64 > room {
            return Err(msg::assets_too_large(LIMIT_MIB));
        }
        self.size += content.len() as u64;
        self.contents.insert(name, content);
        self.files.push(real);
        Ok(())
    }
}
