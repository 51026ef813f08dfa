//! Finding what `lucid doc` is asked about, and writing its pages.

use std::fs;
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, SourceMap, Span, msg, suggest};
use lucid_doc::{BUILT_INS, Item};

use crate::files::{is_source, read_entry};
use crate::loader::{RootFolder, module_file};
use crate::project::Project;
use crate::{MANIFEST, Report, io_reason, is_project};

/// Signatures and docstrings.
///
/// ```
/// let found = lucid_driver::Documentation::of("heapq.heappop".as_ref())?;
/// assert!(found.text().contains("Removes and returns the least item."));
/// # Ok::<(), lucid_driver::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Documentation {
    modules: Vec<Item>,
    is_library: bool,
}

impl Documentation {
    pub fn of_library() -> Documentation {
        Documentation { modules: lucid_doc::library_modules(), is_library: true }
    }

    /// The subject is a project, a source file, or a dotted name: a module that could be imported here, or a part of one.
    pub fn of(subject: &Path) -> Result<Documentation, Report> {
        let name = subject.to_string_lossy();
        let is_name =
            name.split('.').all(|part| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_'));
        let modules = if is_source(subject) {
            vec![read(&subject.file_stem().unwrap_or_default().to_string_lossy(), subject)?]
        } else if !is_name || is_project(subject) && (subject.is_file() || subject.join(MANIFEST).exists()) {
            let project = Project::at(subject)?;
            project.modules().map(|(name, file)| read(&name, &file)).collect::<Result<_, _>>()?
        } else {
            vec![named(&name)?]
        };
        Ok(Documentation { modules, is_library: false })
    }

    /// For the whole library, one line a module.
    pub fn text(&self) -> String {
        if self.is_library {
            return lucid_doc::index_text(&self.modules);
        }
        self.modules.iter().map(Item::text).collect::<Vec<_>>().join("\n")
    }

    /// Writes `NAME.md` for each module, and `index.md`.
    pub fn write_markdown(&self, folder: &Path) -> Result<(), Diagnostic> {
        let failed = |path: &Path, error| msg::unwritable_output(Span::NOWHERE, path.display(), io_reason(&error));
        fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
        let pages = self.modules.iter().map(|module| (module.name.as_str(), module.markdown()));
        // A module named `index` keeps its page.
        [("index", lucid_doc::index_markdown(&self.modules))].into_iter().chain(pages).try_for_each(|(name, page)| {
            let path = folder.join(format!("{name}.md"));
            fs::write(&path, page).map_err(|error| failed(&path, error))
        })
    }
}

fn read(name: &str, path: &Path) -> Result<Item, Report> {
    let mut sources = SourceMap::default();
    let file = sources.add(path.to_string_lossy(), read_entry(path)?);
    let module = crate::with_large_stack(|| Item::of_module(name, file, sources.file(file).text()));
    module.map_err(|diagnostics| Report { sources, diagnostics })
}

/// The longest start of the name that is a module holds the rest. With no such start, the built-ins do.
fn named(name: &str) -> Result<Item, Report> {
    let parts: Vec<_> = name.split('.').collect();
    let surroundings = Project::at(Path::new(".")).and_then(|project| project.surroundings());
    let roots = surroundings.map_or_else(|_| RootFolder::alone(Path::new("")), |it| it.roots);
    for length in (0..=parts.len()).rev() {
        let module_name = if length == 0 { BUILT_INS.to_owned() } else { parts[..length].join(".") };
        let file = roots.iter().find_map(|root| module_file(&root.folder.join(PathBuf::from_iter(&parts[..length]))));
        let module = match file.filter(|_| length > 0) {
            Some(file) => Some(read(&module_name, &file)?),
            None => lucid_doc::library_module(&module_name),
        };
        if let Some(module) = module {
            return Ok(parts[length..].iter().try_fold(&module, |item, part| member(item, part, name))?.clone());
        }
    }
    unreachable!("the library has the built-ins")
}

fn member<'a>(item: &'a Item, part: &str, whole: &str) -> Result<&'a Item, Diagnostic> {
    item.member(part).ok_or_else(|| {
        let names = item.members.iter().map(|it| &it.name);
        suggest::with_suggestion(msg::nothing_to_document(Span::NOWHERE, whole), part, names)
    })
}
