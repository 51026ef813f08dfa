//! Where a build's files go, and the refusal to destroy anything that the user wrote.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use lucid_diagnostics::{Diagnostic, Message, Span, msg};

use crate::files::SOURCE_EXTENSIONS;
use crate::{Program, io_reason};

/// The files of one build, known to overwrite neither a source nor each other.
#[derive(Debug)]
pub struct Outputs<'a> {
    program: &'a Program,
    executable: Destination,
    kept_c: Option<Destination>,
}

#[derive(Debug)]
struct Destination {
    /// As the user would write it.
    shown: PathBuf,
    /// Absolute, with every link followed.
    real: PathBuf,
}

impl<'a> Outputs<'a> {
    /// The executable is by default the entry file less its last extension.
    pub fn new(program: &'a Program, executable: Option<&Path>) -> Result<Outputs<'a>, Diagnostic> {
        let executable = Destination::new(executable.map_or_else(|| default_name(program), Path::to_owned))?;
        if executable.is_source(program) {
            return Err(msg::output_is_source(Span::NOWHERE, executable.shown.display()));
        }
        Ok(Outputs { program, executable, kept_c: None })
    }

    /// Also keeps the C, as the default executable's name plus `.c`.
    pub fn keeping_c(self) -> Result<Outputs<'a>, Diagnostic> {
        let kept_c = Destination::new(default_name(self.program).with_added_extension("c"))?;
        if kept_c.real == self.executable.real {
            return Err(msg::output_is_kept_c(Span::NOWHERE, self.executable.shown.display()));
        }
        if kept_c.is_source(self.program) || kept_c.is_handwritten_c() {
            return Err(msg::kept_c_is_source(Span::NOWHERE, kept_c.shown.display()));
        }
        Ok(Outputs { kept_c: Some(kept_c), ..self })
    }

    pub(super) fn keep_c(&self, c: impl FnOnce() -> String) -> Result<(), Diagnostic> {
        self.kept_c.as_ref().map_or(Ok(()), |kept_c| kept_c.replace(c().as_bytes(), 0o666))
    }

    pub(super) fn install(&self, built: &Path) -> Result<(), Diagnostic> {
        let built = File::open(built).map_err(|error| unwritable(&self.executable.shown, io_reason(&error)))?;
        self.executable.replace(built, 0o777)
    }
}

fn default_name(program: &Program) -> PathBuf {
    program.entry().with_extension("")
}

impl Destination {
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
        let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
        let Some(own) = identity(&self.real) else { return false };
        self.real.extension().is_some_and(|extension| SOURCE_EXTENSIONS.iter().any(|source| extension == *source))
            || program.files().iter().any(|file| identity(file) == Some(own))
    }

    fn is_handwritten_c(&self) -> bool {
        fs::read(&self.real).is_ok_and(|c| !c.is_empty() && !c.starts_with(lucid_codegen::c::BANNER.as_bytes()))
    }

    /// Writes beside the destination and renames, so that it is never half written, and may be running meanwhile.
    /// The user's umask applies to `mode`.
    fn replace(&self, mut content: impl Read, mode: u32) -> Result<(), Diagnostic> {
        let folder = self.real.parent().expect("a resolved file has a folder");
        let file = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder);
        let written = file.and_then(|mut file| {
            io::copy(&mut content, file.as_file_mut())?;
            file.persist(&self.real).map(drop).map_err(|failure| failure.error)
        });
        written.map_err(|error| unwritable(&self.shown, io_reason(&error)))
    }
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

fn unwritable(path: &Path, reason: Message) -> Diagnostic {
    msg::unwritable_output(Span::NOWHERE, path.display(), reason)
}
