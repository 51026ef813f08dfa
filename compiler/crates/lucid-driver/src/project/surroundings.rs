//! What a program has besides its entry file: the folders that it imports from, and its assets.

use std::path::Path;

use lucid_checker::Root;
use lucid_diagnostics::{Span, msg};

use super::assets::Assets;
use super::{OWN_FOLDERS, Project, SOURCES};
use crate::Report;
use crate::loader::RootFolder;
use crate::packages::{self, Installed};

pub(crate) struct Surroundings {
    pub(crate) roots: Vec<RootFolder>,
    /// Its files include the manifests.
    pub(crate) assets: Assets,
}

impl Surroundings {
    /// For a file that is in no project.
    pub(crate) fn beside(file: &Path) -> Surroundings {
        Surroundings { roots: RootFolder::alone(file.parent().unwrap_or(file)), assets: Assets::default() }
    }
}

/// Those of the project in a folder, with the dependencies of it that are named.
pub(crate) fn roots<'a>(
    folder: &Path,
    direct: impl Iterator<Item = &'a String>,
    packages: &[Installed],
) -> Vec<RootFolder> {
    let root = |name: &String| Some(Root(OWN_FOLDERS.len() + packages.iter().position(|it| it.name == *name)?));
    let direct: Vec<Root> = direct.filter_map(root).collect();
    let own = OWN_FOLDERS.iter().enumerate().map(|(position, name)| RootFolder {
        folder: folder.join(name),
        label: (*name).to_owned(),
        is_dependency: false,
        own: (0..=position).map(Root).collect(),
        dependencies: direct.clone(),
    });
    let foreign = packages.iter().map(|package| RootFolder {
        folder: package.project.folder.join(SOURCES),
        label: package.name.clone(),
        is_dependency: true,
        own: root(&package.name).into_iter().collect(),
        dependencies: package.dependencies.iter().filter_map(root).collect(),
    });
    own.chain(foreign).collect()
}

impl Project {
    /// Installs what it depends on, and brings `lucid.lock` up to date.
    pub(crate) fn surroundings(&self) -> Result<Surroundings, Report> {
        let (packages, mut assets) = (packages::install(self)?, self.assets()?);
        assets.files.push(self.manifest_path());
        for package in &packages {
            let theirs = package.project.assets()?;
            assets.files.extend(theirs.files.into_iter().chain([package.project.manifest_path()]));
            for (path, content) in theirs.contents {
                if *assets.contents.entry(path.clone()).or_insert_with(|| content.clone()) != content {
                    return Err(msg::asset_in_two_packages(Span::NOWHERE, path, &package.name).into());
                }
            }
        }
        Ok(Surroundings { roots: roots(&self.folder, self.manifest.dependencies.keys(), &packages), assets })
    }
}
