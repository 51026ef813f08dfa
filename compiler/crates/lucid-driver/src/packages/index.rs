//! An index: a folder or a git repository with `index.yaml` and an archive `NAME/NAME-VERSION.zip` for each release.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, Message, Span, msg};
use semver::Version;
use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::dependency::check_name;
use super::git::{self, Repository};
use super::lock::{self, Requirements};
use crate::files::read_text;
use crate::io_reason;

pub(super) const LISTING: &str = "index.yaml";

/// Users store these, so a format, once released, stays readable.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Listing {
    pub(super) format: u32,
    #[serde(default)]
    pub(super) packages: BTreeMap<String, Vec<Release>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Release {
    pub(super) version: Version,
    /// Of the archive.
    pub(super) sha256: Checksum,
    /// They come from the same index.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) dependencies: Requirements,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Location {
    Folder(PathBuf),
    Git(OsString),
}

pub(super) struct Index {
    contents: Contents,
    pub(super) listing: Listing,
}

enum Contents {
    Folder(PathBuf),
    Git(Repository),
}

impl Location {
    pub(super) fn new(written: &str, project: &Path) -> Location {
        let is_url = written.contains("://") || written.starts_with("git@") || written.ends_with(".git");
        if is_url { Location::Git(git::address(written, project)) } else { Location::Folder(project.join(written)) }
    }

    pub(super) fn shown(&self) -> String {
        match self {
            Location::Folder(folder) => folder.display().to_string(),
            Location::Git(address) => address.display().to_string(),
        }
    }
}

pub(super) fn archive_path(name: &str, version: &Version) -> String {
    format!("{name}/{name}-{version}.zip")
}

impl Index {
    pub(super) fn open(location: &Location) -> Result<Index, Diagnostic> {
        let unreadable = |reason| msg::unreadable_index(Span::NOWHERE, location.shown(), reason);
        let contents = match location {
            Location::Folder(folder) => Contents::Folder(folder.clone()),
            Location::Git(address) => Contents::Git(Repository::fetch(address).map_err(unreadable)?),
        };
        let listing = contents.read(LISTING).and_then(|bytes| lock::parse(&read_text(&bytes[..])?));
        let listing: Listing = listing.map_err(|reason| unreadable(msg::in_file(LISTING, reason)))?;
        listing.packages.keys().try_for_each(|name| check_name(name, Span::NOWHERE))?;
        Ok(Index { contents, listing })
    }

    pub(super) fn archive(&self, name: &str, version: &Version) -> Result<Vec<u8>, Message> {
        let path = archive_path(name, version);
        self.contents.read(&path).map_err(|reason| msg::in_file(path, reason))
    }
}

impl Contents {
    fn read(&self, path: &str) -> Result<Vec<u8>, Message> {
        match self {
            Contents::Folder(folder) => fs::read(folder.join(path)).map_err(|error| io_reason(&error)),
            Contents::Git(repository) => repository.file(path),
        }
    }
}
