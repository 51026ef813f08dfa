//! Dependencies: choosing their versions, fetching them, and publishing a project for others to depend on.
//!
//! A package is a project. A build has one version of each, which `lucid.lock` records. What is fetched is checked
//! against a checksum and kept in a store, so a locked build needs neither an index nor a repository. No code of a
//! package runs before the program does.

mod add;
mod archive;
mod checksum;
mod dependency;
mod git;
mod index;
mod lock;
mod pin;
mod publish;
mod resolve;
mod solve;
mod store;

use std::path::Path;

pub use add::add;
pub(crate) use archive::pack;
pub(crate) use dependency::Written;
pub use dependency::{Dependency, Source};
use lock::Lock;
pub use publish::publish;
pub use semver::Version;
pub use store::clear_store;

use crate::Report;
use crate::project::Project;

/// A package that is ready to be imported from.
pub(crate) struct Installed {
    pub(crate) name: String,
    pub(crate) project: Project,
    /// The packages that it may import from in turn.
    pub(crate) dependencies: Vec<String>,
}

/// Keeps to `lucid.lock` as far as the manifest allows, and rewrites that if it has had to differ.
pub(crate) fn install(project: &Project) -> Result<Vec<Installed>, Report> {
    let earlier = Lock::read(&project.folder)?;
    let (packages, lock) = resolve::resolve(project, &earlier)?;
    lock.replace(&earlier, &project.folder)?;
    Ok(packages)
}

/// Chooses anew the packages that are named, or all if none is, and gives those whose entries in the lock have changed.
pub fn update(project: &Path, names: &[String]) -> Result<Vec<(String, Version)>, Report> {
    let project = Project::at(project)?;
    let earlier = Lock::read(&project.folder)?;
    let (_, lock) = resolve::resolve(&project, &earlier.without(names)?)?;
    lock.replace(&earlier, &project.folder)?;
    let changed = lock.packages.into_iter().filter(|(name, locked)| earlier.packages.get(name) != Some(locked));
    Ok(changed.map(|(name, locked)| (name, locked.version)).collect())
}
