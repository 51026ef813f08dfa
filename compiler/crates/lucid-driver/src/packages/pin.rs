//! Following the dependencies that name a folder or a repository.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use lucid_diagnostics::{Diagnostic, Span, msg};
use semver::{Version, VersionReq};

use super::checksum::Checksum;
use super::git::{self, Repository};
use super::lock::{Lock, Locked, LockedCommit, Requirements};
use super::{Source, archive, dependency, store};
use crate::project::Project;
use crate::{MANIFEST, Report};

/// A package from a folder or a repository.
pub(super) struct Pinned {
    pub(super) project: Project,
    pub(super) locked: Locked,
    /// What tells it from another of the same name.
    identity: String,
    /// The fetched folder that it lies in, and that its own paths may not leave.
    pub(super) confinement: Option<PathBuf>,
}

/// Nearer projects come first, and the root's word on a package settles where it comes from.
pub(super) fn all(root: &Project, earlier: &Lock) -> Result<IndexMap<String, Pinned>, Report> {
    let mut all = IndexMap::<String, Pinned>::new();
    let mut next = 0_usize;
    while next <= all.len() {
        let owner = next.checked_sub(1).map(|position| &all[position]);
        let (project, confinement) = owner.map_or((root, None), |it| (&it.project, it.confinement.as_deref()));
        let mut found = Vec::new();
        for (name, (dependency, span)) in &project.manifest.dependencies {
            let refuse = |error: Diagnostic| project.report(vec![error]);
            if *name == root.name() {
                return Err(refuse(msg::dependency_on_itself(*span, name)));
            }
            let is_settled = owner.is_some() && root.manifest.dependencies.contains_key(name);
            let pinned = match &dependency.source {
                _ if is_settled => continue,
                Source::Index(_) => continue,
                Source::Path(path) => pin_folder(name, project.folder.join(path), confinement, *span).map_err(refuse),
                Source::Git { url, revision } => {
                    pin_commit(earlier, name, url, revision, &project.folder, *span).map_err(refuse)
                }
            }?;
            match all.get(name) {
                Some(first) if first.identity == pinned.identity => {}
                Some(first) => {
                    return Err(refuse(msg::package_from_two_places(*span, name, &first.identity, pinned.identity)));
                }
                None => found.push((name.clone(), pinned.opened()?)),
            }
        }
        all.extend(found);
        next += 1;
    }
    Ok(all)
}

fn pin_commit(
    earlier: &Lock,
    name: &str,
    url: &str,
    revision: &Option<String>,
    base: &Path,
    span: Span,
) -> Result<Place, Diagnostic> {
    let is_current = |it: &&LockedCommit| it.url == url && it.rev == *revision;
    let locked =
        earlier.packages.get(name).and_then(|it| Some((it.git.as_ref().filter(is_current)?, it.sha256.as_ref()?)));
    let stored = locked.map(|(git, _)| store::find(&git.commit)).transpose()?.flatten();
    let (commit, (folder, sha256)) = match locked.zip(stored) {
        Some(((git, _), stored)) => (git.commit.clone(), stored),
        None => {
            let failed = |reason| msg::unfetchable_package(span, name, url, reason);
            let repository = Repository::fetch(&git::address(url, base)).map_err(failed)?;
            let wanted = locked.map(|(git, _)| git.commit.to_string()).or(revision.clone());
            let commit = repository.commit(wanted.as_deref().unwrap_or("HEAD")).map_err(failed)?;
            let files = archive::unpack(&repository.zip(&commit).map_err(failed)?)
                .map_err(|reason| msg::refused_package(span, name, reason))?;
            (commit.clone(), (store::keep(&commit, &files)?, Checksum::of_files(&files)))
        }
    };
    if let Some((_, expected)) = locked.filter(|(_, expected)| **expected != sha256) {
        return Err(msg::wrong_checksum(span, name, expected, sha256));
    }
    let git = LockedCommit { url: url.to_owned(), rev: revision.clone(), commit };
    let identity = revision.as_ref().map_or(url.to_owned(), |it| format!("{url}#{it}"));
    Ok(Place { confinement: folder.canonicalize().ok(), folder, identity, fetched: Some((git, sha256)) })
}

/// A project that states none has version 0.0.0.
pub(super) fn version_of(project: &Project) -> Version {
    project.manifest.version.as_ref().and_then(|text| dependency::version(&text.value)).unwrap_or(Version::new(0, 0, 0))
}

pub(super) fn requirements_of(project: &Project) -> Requirements {
    let dependencies = project.manifest.dependencies.iter();
    dependencies.map(|(name, (it, _))| (name.clone(), it.range.clone().unwrap_or(VersionReq::STAR))).collect()
}

/// Where a pinned package is, before its manifest is read.
struct Place {
    folder: PathBuf,
    identity: String,
    confinement: Option<PathBuf>,
    fetched: Option<(LockedCommit, Checksum)>,
}

impl Place {
    fn opened(self) -> Result<Pinned, Report> {
        let (project, (git, sha256)) = (Project::open(self.folder)?, self.fetched.unzip());
        let locked = Locked { version: version_of(&project), git, sha256, dependencies: requirements_of(&project) };
        Ok(Pinned { project, locked, identity: self.identity, confinement: self.confinement })
    }
}

fn pin_folder(name: &str, folder: PathBuf, confinement: Option<&Path>, span: Span) -> Result<Place, Diagnostic> {
    let real = folder.canonicalize().ok().filter(|it| it.join(MANIFEST).is_file());
    if confinement.is_some_and(|outer| !real.as_ref().is_some_and(|it| it.starts_with(outer))) {
        return Err(msg::path_leaves_package(span, name));
    }
    let real = real.ok_or_else(|| msg::dependency_is_no_project(span, name, folder.display()))?;
    Ok(Place {
        folder,
        identity: real.display().to_string(),
        confinement: confinement.map(Path::to_owned),
        fetched: None,
    })
}
