//! Where a build's files go, and the refusal to destroy anything that the user wrote.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, Message, Span, msg};

use crate::{Backend, Program, files, io_reason, platform};

/// A place for a file that is known to hold none of the user's sources.
#[derive(Debug)]
pub(crate) struct Destination {
    /// As the user would write it.
    pub(crate) shown: PathBuf,
    /// Absolute, with every link followed.
    real: PathBuf,
}

impl Destination {
    pub(crate) fn for_output(program: &Program, path: PathBuf) -> Result<Destination, Diagnostic> {
        let output = Destination::new(path)?;
        if output.is_source(program) {
            return Err(msg::output_is_source(Span::NOWHERE, output.shown.display()));
        }
        Ok(output)
    }

    /// For generated code, under the program's own name whatever the executable's is.
    pub(crate) fn for_kept(
        program: &Program,
        backend: Backend,
        executable: &Destination,
    ) -> Result<Destination, Diagnostic> {
        let kept = Destination::new(program.output_stem.with_added_extension(backend.extension()))?;
        if kept.real == executable.real {
            return Err(msg::output_is_kept_code(Span::NOWHERE, executable.shown.display(), backend.language()));
        }
        let is_handwritten = |code: Vec<u8>| !code.is_empty() && !code.starts_with(backend.banner().as_bytes());
        if kept.is_source(program) || fs::read(&kept.real).is_ok_and(is_handwritten) {
            return Err(msg::kept_code_is_source(Span::NOWHERE, kept.shown.display(), backend.language()));
        }
        Ok(kept)
    }

    fn new(shown: PathBuf) -> Result<Destination, Diagnostic> {
        match fs::metadata(&shown) {
            Ok(found) if found.is_dir() => return Err(unwritable(&shown, msg::io_is_folder())),
            // A rename would put a file in the place of a device such as `/dev/null`.
            Ok(found) if !found.is_file() => return Err(unwritable(&shown, msg::io_not_regular_file())),
            _ => {}
        }
        let real = resolve(&shown).map_err(|error| unwritable(&shown, io_reason(&error)))?;
        Ok(Destination { shown, real })
    }

    /// Whether this is one of the program's files under any name, or some other Lucid file.
    fn is_source(&self, program: &Program) -> bool {
        let Ok(own) = same_file::Handle::from_path(&self.real) else { return false };
        // The entry may be a pipe, which cannot be opened again.
        let is_own = |file: &PathBuf| file.is_file() && same_file::Handle::from_path(file).is_ok_and(|it| it == own);
        files::is_source(&self.real) || program.files().iter().any(is_own)
    }

    pub(crate) fn write(&self, content: impl Read) -> Result<(), Diagnostic> {
        self.replace(content, 0o666, None)
    }

    pub(crate) fn install_executable(&self, built: &Path) -> Result<(), Diagnostic> {
        self.replace(fs::File::open(built).map_err(|error| self.failure(&error))?, 0o777, None)
    }

    /// macOS and Windows keep debugging information beside the executable, as a folder or a file.
    pub(crate) fn install_debug_information(&self, built: &Path) -> Result<(), Diagnostic> {
        let places = |executable: &Path| [executable.with_added_extension("dSYM"), executable.with_extension("pdb")];
        for (from, to) in places(built).iter().zip(places(&self.real)).filter(|(from, _)| from.exists()) {
            let copy = |found: walkdir::DirEntry| {
                let inside = found.path().strip_prefix(from).expect("the walk stays below its start");
                let to: PathBuf = to.iter().chain(inside).collect();
                if found.file_type().is_dir() { fs::create_dir_all(to) } else { fs::copy(found.path(), to).map(drop) }
            };
            let copied = walkdir::WalkDir::new(from).into_iter().try_for_each(|found| copy(found?));
            copied.map_err(|error| unwritable(&to, io_reason(&error)))?;
        }
        Ok(())
    }

    /// Writes beside the destination and renames, so that it is never half written, and may be running meanwhile.
    fn replace(&self, mut content: impl Read, mode: u32, kept: Option<fs::Permissions>) -> Result<(), Diagnostic> {
        let mut file = tempfile::Builder::new();
        platform::set_mode(&mut file, mode);
        let written =
            file.tempfile_in(self.real.parent().expect("a resolved file has a folder")).and_then(|mut file| {
                io::copy(&mut content, file.as_file_mut())?;
                if let Some(permissions) = kept {
                    // What it replaces cannot be made again, so it must not go before this has reached the disk.
                    file.as_file().set_permissions(permissions).and_then(|()| file.as_file().sync_all())?;
                }
                file.persist(&self.real).map(drop).map_err(|failure| failure.error)
            });
        written.map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Diagnostic {
        unwritable(&self.shown, io_reason(error))
    }
}

/// Gives one of the user's own files new text, all at once. It keeps its permissions, and a link to it stays a link.
pub(crate) fn rewrite(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let permissions = fs::metadata(path).ok().map(|found| found.permissions());
    let destination = Destination::new(path.to_owned())?;
    if permissions.is_some() {
        // A rename would get past the file's own protection.
        fs::File::options().append(true).open(path).map_err(|error| destination.failure(&error))?;
    }
    destination.replace(text.as_bytes(), 0o666, permissions)
}

/// Like `canonicalize`, for a file that may not exist yet in a folder that must.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| {
        let path = std::path::absolute(path)?;
        // `Path` ignores a last slash, which says that the user meant a folder.
        let name = path.file_name().filter(|_| !path.as_os_str().as_encoded_bytes().ends_with(b"/"));
        let (Some(folder), Some(name)) = (path.parent(), name) else { return Err(error) };
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

pub(crate) fn unwritable(path: &Path, reason: Message) -> Diagnostic {
    msg::unwritable_output(Span::NOWHERE, path.display(), reason)
}
