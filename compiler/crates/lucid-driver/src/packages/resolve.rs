//! From a manifest and a lock to installed packages.
//!
//! Folders and repositories are followed first, since each holds exactly one version. Then the solver tries the lock's
//! versions of the rest, and only if those no longer do is an index read.

use std::collections::{BTreeMap, HashMap, VecDeque, hash_map};
use std::path::Path;

use indexmap::IndexMap;
use lucid_diagnostics::{Diagnostic, Span, msg, suggest};
use semver::Version;

use super::checksum::Checksum;
use super::index::{Index, Location, Release};
use super::lock::{FORMAT, Lock, Locked};
use super::pin::{self, Pinned, requirements_of, version_of};
use super::solve::{Candidate, Candidates, Conflict, Standing};
use super::{Installed, Source, archive, store};
use crate::Report;
use crate::project::Project;

const INDEX_SETTING: &str = "LUCID_INDEX";

struct Resolver<'a> {
    project: &'a Project,
    earlier: &'a Lock,
    pinned: IndexMap<String, Pinned>,
    indexes: HashMap<Location, Index>,
}

/// The releases of each package that may be needed from an index, and which index that is.
type Listed = BTreeMap<String, (Option<Location>, Vec<Release>)>;

pub(super) fn resolve(project: &Project, earlier: &Lock) -> Result<(Vec<Installed>, Lock), Report> {
    let mut resolver = Resolver { project, earlier, pinned: pin::all(project, earlier)?, indexes: HashMap::new() };
    let mut listed = resolver.gather(|this, name, _| Ok(this.locked_release(name).into_iter().collect()))?;
    let chosen = match resolver.candidates(&listed).solve(&project.name()) {
        Ok(chosen) => chosen,
        Err(_) => {
            listed = resolver.gather(Resolver::releases).map_err(|error| project.report(vec![error]))?;
            resolver
                .candidates(&listed)
                .solve(&project.name())
                .map_err(|conflict| resolver.explain(conflict, &listed))?
        }
    };
    let (mut packages, mut lock) = (Vec::new(), Lock { format: FORMAT, packages: BTreeMap::new() });
    for (name, version) in chosen {
        let (project, locked) = match resolver.pinned.shift_remove(&name) {
            Some(Pinned { project, locked, .. }) => (project, locked),
            None => resolver.fetch_release(&name, &version, &listed[&name])?,
        };
        packages.push(Installed {
            name: name.clone(),
            project,
            dependencies: locked.dependencies.keys().cloned().collect(),
        });
        lock.packages.insert(name, locked);
    }
    Ok((packages, lock))
}

/// The index that a project's manifest names, or else the user's.
pub(super) fn usual_index(project: &Project) -> Option<Location> {
    let users =
        || std::env::var(INDEX_SETTING).ok().filter(|it| !it.is_empty()).map(|it| Location::new(&it, Path::new("")));
    project.manifest.index.as_ref().map(|it| Location::new(it, &project.folder)).or_else(users)
}

impl Resolver<'_> {
    fn locked_release(&self, name: &str) -> Option<Release> {
        let Locked { version, sha256, dependencies, .. } =
            self.earlier.packages.get(name).filter(|it| it.git.is_none())?.clone();
        Some(Release { version, sha256: sha256?, dependencies })
    }

    /// The lock's word on a version stands, so an index that has since changed it is caught by the checksum.
    fn releases(&mut self, name: &str, location: &Option<Location>) -> Result<Vec<Release>, Diagnostic> {
        let place = self.project.manifest.dependencies.get(name).map_or(Span::NOWHERE, |(_, span)| *span);
        let mut releases = self
            .index(name, location)
            .map_err(|error| error.map_spans(|_| place))?
            .listing
            .packages
            .get(name)
            .cloned()
            .unwrap_or_default();
        if let Some(locked) = self.locked_release(name) {
            releases.retain(|it| it.version != locked.version);
            releases.push(locked);
        }
        Ok(releases)
    }

    fn index(&mut self, package: &str, location: &Option<Location>) -> Result<&Index, Diagnostic> {
        let location = location.as_ref().ok_or_else(|| msg::no_index(Span::NOWHERE, package, INDEX_SETTING))?;
        Ok(match self.indexes.entry(location.clone()) {
            hash_map::Entry::Occupied(known) => known.into_mut(),
            hash_map::Entry::Vacant(place) => place.insert(Index::open(location)?),
        })
    }

    fn gather(
        &mut self,
        releases: impl Fn(&mut Self, &str, &Option<Location>) -> Result<Vec<Release>, Diagnostic>,
    ) -> Result<Listed, Diagnostic> {
        let mut wanted = VecDeque::new();
        let owners = self.pinned.values().map(|it| (&it.project, it.confinement.is_some()));
        for (project, is_fetched) in [(self.project, false)].into_iter().chain(owners) {
            for (name, (dependency, _)) in &project.manifest.dependencies {
                let Source::Index(own) = &dependency.source else { continue };
                let stated =
                    own.as_ref().or(project.manifest.index.as_ref()).map(|it| Location::new(it, &project.folder));
                // A folder that a fetched package names is on its author's machine.
                let stated = stated.filter(|it| !is_fetched || matches!(it, Location::Git(_)));
                wanted.push_back((name.clone(), stated.or_else(|| usual_index(self.project))));
            }
        }
        let mut listed = Listed::new();
        while let Some((name, location)) = wanted.pop_front() {
            if !self.pinned.contains_key(&name) && !listed.contains_key(&name) {
                let releases = releases(self, &name, &location)?;
                wanted.extend(
                    releases.iter().flat_map(|it| it.dependencies.keys()).map(|it| (it.clone(), location.clone())),
                );
                listed.insert(name, (location, releases));
            }
        }
        Ok(listed)
    }

    fn candidates(&self, listed: &Listed) -> Candidates {
        let mut candidates = Candidates::default();
        for (name, (_, releases)) in listed {
            let candidate = |Release { version, dependencies, .. }: &Release| {
                let is_locked = self.locked_release(name).is_some_and(|it| it.version == *version);
                let standing = if is_locked { Standing::Locked } else { Standing::Listed };
                Candidate { version: version.clone(), requirements: dependencies.clone(), standing }
            };
            candidates.0.insert(name.clone(), releases.iter().map(candidate).collect());
        }
        let pinned = self.pinned.iter().map(|(name, it)| (name.clone(), &it.project));
        for (name, project) in pinned.chain([(self.project.name(), self.project)]) {
            let only = Candidate {
                version: version_of(project),
                requirements: requirements_of(project),
                standing: Standing::Pinned,
            };
            candidates.0.insert(name, vec![only]);
        }
        candidates
    }

    fn explain(&self, Conflict { explanation, packages }: Conflict, listed: &Listed) -> Report {
        let place = |name: &str| self.project.manifest.dependencies.get(name).map(|(_, span)| *span);
        for name in &packages {
            if let (Some((Some(location), releases)), Some(span)) = (listed.get(name), place(name))
                && releases.is_empty()
            {
                let (error, known) =
                    (msg::package_not_in_index(span, name, location.shown()), &self.indexes[location].listing.packages);
                return self.project.report(vec![suggest::with_suggestion(error, name, known.keys())]);
            }
        }
        let error =
            msg::version_conflict(packages.iter().find_map(|it| place(it)).unwrap_or(Span::NOWHERE), explanation);
        let candidates = self.candidates(listed);
        let versions = |name: &String| {
            let mut versions: Vec<_> = candidates.0.get(name).into_iter().flatten().map(|it| &it.version).collect();
            versions.sort();
            let listed = versions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            msg::versions_of_package(name, versions.len(), listed)
        };
        self.project.report(vec![packages.iter().map(versions).fold(error, Diagnostic::help)])
    }

    fn fetch_release(
        &mut self,
        name: &str,
        version: &Version,
        (location, releases): &(Option<Location>, Vec<Release>),
    ) -> Result<(Project, Locked), Report> {
        let Release { version, sha256, dependencies } =
            releases.iter().find(|it| it.version == *version).expect("it was a candidate").clone();
        let folder = match store::find(&sha256)? {
            Some((folder, _)) => folder,
            None => {
                let source = location.as_ref().map(Location::shown).unwrap_or_default();
                let bytes = self.index(name, location)?.archive(name, &version);
                let bytes = bytes.map_err(|reason| msg::unfetchable_package(Span::NOWHERE, name, source, reason))?;
                if Checksum::of_bytes(&bytes) != sha256 {
                    return Err(msg::wrong_checksum(Span::NOWHERE, name, sha256, Checksum::of_bytes(&bytes)).into());
                }
                store::keep(
                    &sha256,
                    &archive::unpack(&bytes).map_err(|reason| msg::refused_package(Span::NOWHERE, name, reason))?,
                )?
            }
        };
        Ok((Project::open(folder)?, Locked { version, git: None, sha256: Some(sha256), dependencies }))
    }
}
