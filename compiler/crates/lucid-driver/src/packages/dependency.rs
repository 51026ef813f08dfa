//! One entry of a manifest's `dependencies`.

use std::fmt;

use lucid_diagnostics::{Diagnostic, Span, msg};
use semver::{Version, VersionReq};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::project::manifest::scalar;

#[derive(Clone, Debug, PartialEq)]
pub struct Dependency {
    pub source: Source,
    /// Without one, any version will do.
    pub range: Option<VersionReq>,
}

/// Relative paths start from the folder of the project that names them.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Path(String),
    Git {
        url: String,
        /// A branch, a tag or a commit; without one, the repository's default branch.
        revision: Option<String>,
    },
    /// A folder or the URL of a git repository; without one, the project's own index.
    Index(Option<String>),
}

pub(crate) enum Written {
    /// Nothing stands for a number, since `1.10` must be read from its text.
    Range(Option<String>),
    Table(Table),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Table {
    version: Option<String>,
    path: Option<String>,
    git: Option<String>,
    #[serde(alias = "revision", alias = "tag", alias = "branch")]
    rev: Option<String>,
    index: Option<String>,
}

impl Written {
    /// `text` is what the manifest has at `span`.
    pub(crate) fn understood(self, name: &str, text: &str, span: Span) -> Result<Dependency, Diagnostic> {
        check_name(name, span)?;
        let Table { version, path, git, rev, index } = match self {
            Written::Range(range) => {
                Table { version: Some(range.unwrap_or_else(|| text.to_owned())), ..Table::default() }
            }
            Written::Table(table) => table,
        };
        let source = match (path, git, rev, index) {
            (Some(path), None, None, None) => Source::Path(path),
            (None, Some(url), revision, None) => Source::Git { url, revision },
            (None, None, None, index) => Source::Index(index),
            _ => return Err(msg::dependency_with_two_sources(span, name)),
        };
        Ok(Dependency { source, range: version.map(|text| range(&text, span)).transpose()? })
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Written, D::Error> {
        deserializer.deserialize_any(WrittenVisitor)
    }
}

struct WrittenVisitor;

impl<'de> Visitor<'de> for WrittenVisitor {
    type Value = Written;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a range of versions, or `path`, `git` or `version` with a value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Written, E> {
        Ok(Written::Range(Some(text.to_owned())))
    }

    fn visit_u64<E>(self, _: u64) -> Result<Written, E> {
        Ok(Written::Range(None))
    }

    fn visit_i64<E>(self, _: i64) -> Result<Written, E> {
        Ok(Written::Range(None))
    }

    fn visit_f64<E>(self, _: f64) -> Result<Written, E> {
        Ok(Written::Range(None))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Written, A::Error> {
        Table::deserialize(MapAccessDeserializer::new(map)).map(Written::Table)
    }
}

/// As the value of an entry in a manifest.
impl fmt::Display for Dependency {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let range = self.range.as_ref().map(VersionReq::to_string);
        let keys = match &self.source {
            Source::Index(None) => return out.write_str(&scalar(range.as_deref().unwrap_or("*"))),
            Source::Index(Some(index)) => [("index", Some(index)), ("rev", None)],
            Source::Path(path) => [("path", Some(path)), ("rev", None)],
            Source::Git { url, revision } => [("git", Some(url)), ("rev", revision.as_ref())],
        };
        let pairs = [("version", range.as_ref())].into_iter().chain(keys);
        let pairs: Vec<_> = pairs.filter_map(|(key, value)| Some(format!("{key}: {}", scalar(value?)))).collect();
        write!(out, "{{{}}}", pairs.join(", "))
    }
}

/// It names a folder of an index, and with `_` for `-` a module.
pub(super) fn check_name(name: &str, span: Span) -> Result<(), Diagnostic> {
    let is_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
    if is_name { Ok(()) } else { Err(msg::bad_package_name(span, name.escape_debug())) }
}

/// Python's `==` is taken too.
pub(super) fn range(text: &str, span: Span) -> Result<VersionReq, Diagnostic> {
    VersionReq::parse(&text.replace("==", "="))
        .map_err(|error| msg::bad_version_range(span, text.escape_debug(), error))
}

/// `1.2` is `1.2.0`.
pub(super) fn version(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|rest| Version::parse(&format!("{text}{rest}")).ok())
}
