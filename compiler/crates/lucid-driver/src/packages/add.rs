//! Adding a dependency to a manifest, with the rest of its text left as it is.

use std::path::Path;

use lucid_diagnostics::{Span, msg};
use semver::Version;

use super::lock::Lock;
use super::{Dependency, Source, dependency, resolve};
use crate::files::read_entry;
use crate::project::Project;
use crate::project::manifest::scalar;
use crate::{Report, outputs};

const KEY: &str = "dependencies:";

/// `wanted` is `NAME` or `NAME@RANGE`, and for a folder may be left to its manifest. Gives the name and the version that
/// is now locked. Nothing is written unless the package can be installed.
pub fn add(project: &Path, wanted: Option<&str>, mut source: Source) -> Result<(String, Version), Report> {
    let project = Project::at(project)?;
    let (name, range) = match (wanted.map(|it| it.split_once('@').ok_or(it)), &source) {
        (Some(Ok((name, range))), _) => (name.to_owned(), Some(dependency::range(range, Span::NOWHERE)?)),
        (Some(Err(name)), _) => (name.to_owned(), None),
        (None, Source::Path(path)) => (Project::at(&project.folder.join(path))?.name(), None),
        (None, _) => (String::new(), None),
    };
    dependency::check_name(&name, Span::NOWHERE)?;
    if source == Source::Index(project.manifest.index.clone()) {
        source = Source::Index(None);
    }
    let (text, earlier) = (read_entry(&project.manifest_path())?, Lock::read(&project.folder)?);
    let attempt = |dependency: &Dependency, lock: &Lock| {
        let text = with_entry(&text, &project, &name, dependency);
        let edited = Project::with_manifest(project.folder.clone(), text.clone()).ok();
        let is_right = |it: &Project| {
            it.manifest.dependencies.get(&name).is_some_and(|(found, _)| found.to_string() == dependency.to_string())
        };
        let edited = edited
            .filter(is_right)
            .ok_or_else(|| msg::uneditable_manifest(Span::NOWHERE, format!("{name}: {dependency}")))?;
        Ok::<_, Report>((text, resolve::resolve(&edited, lock)?.1))
    };
    let mut dependency = Dependency { source, range };
    let mut others = earlier.clone();
    others.packages.remove(&name);
    let (mut text, mut lock) = attempt(&dependency, &others)?;
    let version = lock.packages[&name].version.clone();
    if matches!(dependency, Dependency { source: Source::Index(_), range: None }) {
        dependency.range = Some(dependency::range(&version.to_string(), Span::NOWHERE)?);
        (text, lock) = attempt(&dependency, &lock)?;
    }
    outputs::rewrite(&project.manifest_path(), &text)?;
    lock.replace(&earlier, &project.folder)?;
    Ok((name, version))
}

/// An entry of the same name is replaced.
fn with_entry(text: &str, project: &Project, name: &str, dependency: &Dependency) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let key = lines.iter().position(|line| line.trim_start_matches('\u{feff}').starts_with(KEY)).unwrap_or_else(|| {
        lines.push(KEY.to_owned());
        lines.len() - 1
    });
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let is_content = |line: &str| !matches!(line.trim_start().chars().next(), None | Some('#'));
    // Where the lines that belong under one end.
    let end_of = |lines: &[String], start: usize| {
        let under =
            lines[start + 1..].iter().take_while(|it| !is_content(it) || indentation(it) > indentation(&lines[start]));
        under.enumerate().filter(|(_, it)| is_content(it)).last().map_or(start + 1, |(at, _)| start + at + 2)
    };
    let (before, value) =
        lines[key].split_once(KEY).map(|(a, b)| (a.to_owned(), b.to_owned())).expect("the line has the key");
    if is_content(&value) {
        let entries = project.manifest.dependencies.iter().map(|(name, (it, _))| format!("  {}: {it}", scalar(name)));
        lines.splice(key..end_of(&lines, key), [before + KEY].into_iter().chain(entries));
    }
    let end = end_of(&lines, key);
    let margin = lines[key + 1..end].iter().find(|it| is_content(it)).map_or(2, |it| indentation(it));
    let is_named = |line: &str| {
        indentation(line) == margin
            && line.split(':').next().is_some_and(|it| it.trim_matches([' ', '"', '\'']) == name)
    };
    let replaced = (key + 1..end).find(|&at| is_named(&lines[at])).map_or(end..end, |at| at..end_of(&lines, at));
    lines.splice(replaced, [format!("{:margin$}{}: {dependency}", "", scalar(name))]);
    lines.iter().flat_map(|line| [line, lucid_syntax::edit::line_ending(text)]).collect()
}
