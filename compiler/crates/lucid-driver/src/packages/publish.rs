//! Adding a project to an index.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use lucid_diagnostics::{Diagnostic, Span, msg};
use semver::{Version, VersionReq};

use super::archive::{self, Files, LIMIT_MIB};
use super::checksum::Checksum;
use super::index::{Index, LISTING, Listing, Location, Release, archive_path};
use super::lock::{self, FORMAT, Lock, Requirements};
use super::{Source, dependency, resolve};
use crate::outputs::{rewrite, unwritable};
use crate::project::Project;
use crate::{LoadOptions, Report, io_reason, platform};

/// Whoever holds a lock on this file of an index is its only publisher.
const TURN: &str = ".publishing";

/// Without an `index`, it takes the project's own. The project must have no errors. Gives its name and version.
pub fn publish(project: &Path, index: Option<&str>) -> Result<(String, Version), Report> {
    let project = Project::at(project)?;
    let (name, written) = (project.name(), project.manifest.version.as_ref());
    dependency::check_name(&name, Span::NOWHERE)?;
    let no_version = || project.report(vec![msg::unpublishable_version(written.map_or(Span::NOWHERE, |it| it.span))]);
    let version = written.and_then(|it| dependency::version(&it.value)).ok_or_else(no_version)?;
    let folder = match index.map(|it| Location::new(it, Path::new(""))).or_else(|| resolve::usual_index(&project)) {
        Some(Location::Folder(folder)) => folder,
        _ => return Err(msg::publishing_needs_folder(Span::NOWHERE).into()),
    };
    let report = project.check(&LoadOptions::default())?;
    if report.error_count() > 0 {
        return Err(report);
    }
    let bytes = archive::pack(&files_of(&project)?);
    let release =
        Release { version: version.clone(), sha256: Checksum::of_bytes(&bytes), dependencies: requirements(&project)? };
    add_release(&folder, &name, release, &bytes)?;
    Ok((name, version))
}

/// The manifest, the modules and the assets, and what tells people about them.
fn files_of(project: &Project) -> Result<Files, Report> {
    let is_for_people =
        |name: &str| ["README", "LICENSE", "LICENCE", "NOTICE"].iter().any(|it| name.to_uppercase().starts_with(it));
    let beside = fs::read_dir(project.folder.join(".")).into_iter().flatten().flatten();
    let for_people = beside.filter(|it| it.path().is_file() && is_for_people(&it.file_name().to_string_lossy()));
    let paths = project.modules().map(|(_, file)| file).chain([project.manifest_path()]);
    let mut files = project.assets()?.contents;
    for path in paths.chain(for_people.map(|it| project.folder.join(it.file_name()))) {
        let inside = path.strip_prefix(&project.folder).expect("it is the project's");
        let content = fs::read(&path)
            .map_err(|error| msg::unreadable_source(Span::NOWHERE, path.display(), io_reason(&error)))?;
        files.insert(inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"), content);
    }
    if files.values().map(|content| content.len() as u64).sum::<u64>() > LIMIT_MIB << 20 {
        return Err(msg::refused_package(Span::NOWHERE, project.name(), msg::package_too_large(LIMIT_MIB)).into());
    }
    Ok(files)
}

/// Its users have no such folder or commit, so they get that package from the index, at the version that is in use here.
fn requirements(project: &Project) -> Result<Requirements, Diagnostic> {
    let lock = Lock::read(&project.folder)?;
    let requirement = |(name, (dependency, _)): (&String, &(super::Dependency, Span))| {
        let range = match (&dependency.range, &dependency.source) {
            (Some(range), _) => range.clone(),
            (None, Source::Index(_)) => VersionReq::STAR,
            (None, _) => dependency::range(&lock.packages[name].version.to_string(), Span::NOWHERE)?,
        };
        Ok((name.clone(), range))
    };
    project.manifest.dependencies.iter().map(requirement).collect()
}

/// The archive comes before its line in the listing, so that no reader finds the line alone.
fn add_release(folder: &Path, name: &str, release: Release, bytes: &[u8]) -> Result<(), Diagnostic> {
    let failed = |error| unwritable(folder, io_reason(&error));
    let turn = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(TURN))).map_err(failed)?;
    turn.lock().map_err(failed)?;
    let mut listing = match folder.join(LISTING).exists() {
        true => Index::open(&Location::Folder(folder.to_owned()))?.listing,
        false => Listing { format: FORMAT, packages: Default::default() },
    };
    let has = |name: &str, is_wanted: &dyn Fn(&Version) -> bool| {
        listing.packages.get(name).is_some_and(|all| all.iter().any(|it| is_wanted(&it.version)))
    };
    let taken = || msg::version_is_published(Span::NOWHERE, name, &release.version, folder.display());
    if has(name, &|it| it.cmp_precedence(&release.version).is_eq()) {
        return Err(taken());
    }
    if let Some((needed, range)) =
        release.dependencies.iter().find(|(needed, range)| !has(needed, &|it| range.matches(it)))
    {
        return Err(msg::dependency_not_published(Span::NOWHERE, needed, range, folder.display()));
    }
    let path = folder.join(archive_path(name, &release.version));
    match write_new(&path, bytes) {
        // A publisher that was cut off has left this very archive.
        Err(error) if error.kind() == ErrorKind::AlreadyExists && fs::read(&path).is_ok_and(|it| it == bytes) => {}
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(taken()),
        written => written.map_err(failed)?,
    }
    let releases = listing.packages.entry(name.to_owned()).or_default();
    releases.push(release);
    releases.sort_by(|a, b| a.version.cmp(&b.version));
    rewrite(&folder.join(LISTING), &lock::yaml(&listing))
}

fn write_new(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let (folder, mut builder) = (path.parent().expect("an archive is in a folder"), tempfile::Builder::new());
    platform::set_mode(&mut builder, 0o666);
    let mut file = fs::create_dir_all(folder).and_then(|()| builder.tempfile_in(folder))?;
    file.write_all(bytes).and_then(|()| file.as_file().sync_all())?;
    file.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
