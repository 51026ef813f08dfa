//! Finding and running the C compiler. No shell is involved, so every path and flag stays text.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use lucid_diagnostics::{Diagnostic, Span, msg};

use super::flags::{Family, Job, Product};
use super::{Backend, BuildOptions, Cpu, Sanitizer};
use crate::{io_reason, platform};

const USUAL_NAMES: &[&str] = if cfg!(windows) { &["cc", "gcc", "clang", "cl"] } else { &["cc", "gcc", "clang"] };

/// A compiler, with the user's own flags.
#[derive(Clone, Debug)]
pub(super) struct Compiler {
    program: PathBuf,
    /// The rest of a command such as `ccache gcc`.
    arguments: Vec<String>,
    /// These come last, so that they override Lucid's.
    user_flags: Vec<String>,
    pub(super) family: Family,
    pub(super) product: Product,
}

/// The compiler ran to its end without making the output.
pub(super) struct Rejection {
    pub(super) log: String,
}

impl Compiler {
    /// `$CC` does not count for LLVM, since it usually names a compiler that cannot read it.
    pub(super) fn find(options: &BuildOptions) -> Result<Compiler, Diagnostic> {
        let asks_for = |sanitizer| options.sanitizers.contains(&sanitizer);
        let rivals = [
            ("--backend llvm", options.backend == Backend::Llvm && !options.sanitizers.is_empty()),
            ("--static", options.links_statically && (asks_for(Sanitizer::Address) || asks_for(Sanitizer::Thread))),
            ("--sanitize thread", asks_for(Sanitizer::Address) && asks_for(Sanitizer::Thread)),
        ];
        if let Some((rival, _)) = rivals.into_iter().find(|&(_, is_in_the_way)| is_in_the_way) {
            return Err(msg::sanitizer_excludes(Span::NOWHERE, rival));
        }
        let (program, arguments) = match (&options.compiler, options.backend, setting("CC")) {
            (Some(command), ..) => locate(command, "`--cc`")?,
            (None, Backend::Llvm, _) => (which::which("clang").map_err(|_| msg::no_clang(Span::NOWHERE))?, Vec::new()),
            (None, Backend::C, Some(command)) => locate(&command, "$CC")?,
            (None, Backend::C, None) => {
                let found = USUAL_NAMES.iter().find_map(|name| which::which(name).ok());
                (found.ok_or_else(|| msg::no_c_compiler(Span::NOWHERE))?, Vec::new())
            }
        };
        let user_flags = split(&setting("CFLAGS").unwrap_or_default(), "$CFLAGS")?;
        let (family, product) = (Family::of(&program, &arguments), Product::Executable);
        let compiler = Compiler { family, product, program, arguments, user_flags };
        match compiler.family.unsupported_flag(options) {
            Some(flag) => Err(msg::flag_not_for_compiler(Span::NOWHERE, flag, &compiler)),
            None => Ok(compiler),
        }
    }

    /// Text that changes whenever a job's output may. The file's size and time stand for the compiler's version, which
    /// would cost a process to ask for on every run.
    pub(super) fn fingerprint(&self, job: Job, options: &BuildOptions) -> String {
        let file = fs::metadata(&self.program).ok().map(|file| (file.len(), file.modified().ok()));
        // Machines with different processors may share a home folder, and with it the cache.
        let machine = (options.cpu == Cpu::Native).then(platform::machine_name);
        let flags = self.family.arguments(job, options, Path::new("in"), Path::new("out"));
        format!("{self:?} {file:?} {machine:?} {flags:?} {:?}", self.product.flags(self.family, job))
    }

    pub(super) fn run(
        &self,
        job: Job,
        options: &BuildOptions,
        source: &Path,
        output: &Path,
    ) -> Result<Result<(), Rejection>, Diagnostic> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).args(self.family.arguments(job, options, source, output));
        command.args(self.product.flags(self.family, job)).args(&self.user_flags);
        let unstarted = |error| msg::cannot_start(Span::NOWHERE, self.program.display(), io_reason(&error));
        let done = command.output().map_err(unstarted)?;
        if platform::was_killed(done.status) {
            return Err(msg::c_compiler_stopped(Span::NOWHERE, self, done.status));
        }
        if done.status.success() && output.is_file() {
            return Ok(Ok(()));
        }
        // `cl` writes its errors to standard output.
        Ok(Err(Rejection { log: String::from_utf8_lossy(&[done.stderr, done.stdout].concat()).into_owned() }))
    }
}

/// The parts of the command that the user chose.
impl fmt::Display for Compiler {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.program.display())?;
        self.arguments.iter().chain(&self.user_flags).try_for_each(|word| write!(formatter, " {word}"))
    }
}

/// As with `make`, a variable that is set to nothing counts as unset.
pub(super) fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// A command is either one path, spaces and all, or a program followed by its first arguments.
fn locate(command: &OsStr, setting: &str) -> Result<(PathBuf, Vec<String>), Diagnostic> {
    if let Ok(program) = which::which(command) {
        return Ok((program, Vec::new()));
    }
    let mut words = split(command, setting)?.into_iter();
    match words.next().map(which::which) {
        Some(Ok(program)) => Ok((program, words.collect())),
        _ => Err(msg::c_compiler_not_found(Span::NOWHERE, command.display(), setting)),
    }
}

fn split(text: &OsStr, setting: &str) -> Result<Vec<String>, Diagnostic> {
    text.to_str()
        .and_then(shlex::split)
        .ok_or_else(|| msg::unsplittable_setting(Span::NOWHERE, setting, text.display()))
}
