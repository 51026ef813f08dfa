//! `lucid new`, `add`, `update` and `publish`.

use std::path::Path;

use lucid_diagnostics::msg;
use lucid_driver::packages::{self, Source};

use crate::arguments::Add;
use crate::console::Console;
use crate::status::Status;

pub(crate) fn new(folder: &Path, console: Console) -> Result<Status, Status> {
    lucid_driver::create_project(folder).map_err(|error| console.fail(error))?;
    console.say(&msg::project_created(folder.display())).map(|()| Status::Success)
}

pub(crate) fn add(Add { package, path, git, rev, index }: Add, console: Console) -> Result<Status, Status> {
    let source = match (path, git) {
        (Some(path), _) => Source::Path(path),
        (_, Some(url)) => Source::Git { url, revision: rev },
        _ => Source::Index(index),
    };
    let (name, version) = packages::add(Path::new("."), package.as_deref(), source).map_err(|it| console.fail(it))?;
    console.say(&msg::package_added(name, version)).map(|()| Status::Success)
}

pub(crate) fn update(names: &[String], console: Console) -> Result<Status, Status> {
    let changed = packages::update(Path::new("."), names).map_err(|report| console.fail(report))?;
    if changed.is_empty() {
        console.say(&msg::packages_are_current())?;
    }
    changed.iter().try_for_each(|(name, version)| console.say(&msg::package_updated(name, version)))?;
    Ok(Status::Success)
}

pub(crate) fn publish(project: &Path, index: Option<&str>, console: Console) -> Result<Status, Status> {
    let (name, version) = packages::publish(project, index).map_err(|report| console.fail(report))?;
    console.say(&msg::package_published(name, version)).map(|()| Status::Success)
}
