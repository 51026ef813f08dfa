//! `lucid.lock`. Users store these files, so a format, once released, stays readable.

use std::collections::BTreeMap;
use std::path::Path;

use lucid_diagnostics::{Diagnostic, Message, Span, msg, suggest};
use semver::{Version, VersionReq};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_saphyr::{MessageFormatter, UserMessageFormatter};

use super::checksum::Checksum;
use crate::files::read_source;
use crate::outputs::rewrite;

const FILE: &str = "lucid.lock";
const HEADING: &str = "# Lucid writes this file, and `lucid update` renews it. Keep it under version control.\n";

/// That of a lock, and of an index's listing.
pub(super) const FORMAT: u32 = 1;

pub(super) type Requirements = BTreeMap<String, VersionReq>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lock {
    pub(super) format: u32,
    #[serde(default)]
    pub(super) packages: BTreeMap<String, Locked>,
}

/// A package from a folder has only a version, and one from an index has no `commit`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Locked {
    pub(super) version: Version,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) git: Option<LockedCommit>,
    /// Of an index's archive, or of a commit's files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) sha256: Option<Checksum>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) dependencies: Requirements,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LockedCommit {
    pub(super) url: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rev: Option<String>,
    pub(super) commit: Checksum,
}

impl Lock {
    pub(super) fn read(project: &Path) -> Result<Lock, Diagnostic> {
        let path = project.join(FILE);
        if !path.exists() {
            return Ok(Lock { format: FORMAT, packages: BTreeMap::new() });
        }
        read_source(&path)
            .and_then(|text| parse(&text))
            .map_err(|reason| msg::unreadable_lock(Span::NOWHERE, path.display(), reason))
    }

    /// A project that has never had a dependency gets no file.
    pub(super) fn replace(&self, earlier: &Lock, project: &Path) -> Result<(), Diagnostic> {
        if self == earlier { Ok(()) } else { rewrite(&project.join(FILE), &(HEADING.to_owned() + &yaml(self))) }
    }

    /// With no names, without any package.
    pub(super) fn without(&self, names: &[String]) -> Result<Lock, Diagnostic> {
        if let Some(name) = names.iter().find(|name| !self.packages.contains_key(*name)) {
            return Err(suggest::with_suggestion(
                msg::package_not_locked(Span::NOWHERE, name),
                name,
                self.packages.keys(),
            ));
        }
        let mut rest = self.clone();
        rest.packages.retain(|name, _| !names.is_empty() && !names.contains(name));
        Ok(rest)
    }
}

/// The format is read first, since a newer one may differ in anything else.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Message> {
    #[derive(Deserialize)]
    struct Stamp {
        format: u32,
    }
    let explain = |error: serde_saphyr::Error| {
        let line = error.location().map_or(1, |place| place.line());
        msg::bad_yaml(UserMessageFormatter.format_message(error.without_snippet()), line)
    };
    match serde_saphyr::from_str(text).map_err(explain)? {
        Stamp { format } if format > FORMAT => Err(msg::newer_format(format, FORMAT)),
        _ => serde_saphyr::from_str(text).map_err(explain),
    }
}

pub(super) fn yaml(value: &impl Serialize) -> String {
    serde_saphyr::to_string(value).expect("maps of strings always serialise")
}
