//! Finding and running the C compiler. No shell is involved, so every path and flag stays text.

use std::ffi::{OsStr, OsString};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use lucid_diagnostics::{Diagnostic, Span, msg};

use crate::io_reason;

const USUAL_NAMES: [&str; 3] = ["cc", "gcc", "clang"];

/// Contraction would fuse float operations and change results. Nothing reads `errno` after a math function, and
/// saying so turns `sqrt` into one instruction.
const COMMON_FLAGS: &[&str] = &["-std=c99", "-O3", "-ffp-contract=off", "-fno-math-errno", "-pthread"];

/// The runtime stays out of link-time optimisation, which would compile it again for every program. A section
/// per function lets the linker drop what a program does not use.
const OBJECT_FLAGS: &[&str] = &["-c", "-ffunction-sections", "-fdata-sections"];

const EXECUTABLE_FLAGS: &[&str] =
    &["-flto", "-lm", if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" }];

/// On ARM, `-march` chooses the instructions but does not tune for them.
const NATIVE_CPU_FLAG: &str = if cfg!(target_arch = "aarch64") { "-mcpu=native" } else { "-march=native" };

/// A C compiler that takes gcc's flags, with the user's own flags.
#[derive(Clone, Debug)]
pub struct CCompiler {
    program: PathBuf,
    /// The rest of a command such as `ccache gcc`.
    arguments: Vec<String>,
    /// These come last, so that they override Lucid's.
    user_flags: Vec<String>,
    cpu: Cpu,
}

/// Which processors an executable must run on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cpu {
    /// Any of this architecture.
    #[default]
    Portable,
    /// This machine's, with all its vector instructions.
    Native,
}

#[derive(Clone, Copy)]
pub(super) enum Job<'a> {
    Object,
    Executable { objects: &'a [PathBuf] },
}

/// The compiler ran to its end without making the output.
pub(super) struct Rejection {
    pub(super) log: String,
}

impl CCompiler {
    /// The chosen compiler, else `$CC`, else the first of `cc`, `gcc` and `clang`; with the flags in `$CFLAGS`.
    pub fn find(chosen: Option<&OsStr>) -> Result<CCompiler, Diagnostic> {
        let (program, arguments) = match (chosen, setting("CC")) {
            (Some(command), _) => locate(command, "`--cc`")?,
            (None, Some(command)) => locate(&command, "$CC")?,
            (None, None) => {
                let found = USUAL_NAMES.iter().find_map(|name| which::which(name).ok());
                (found.ok_or_else(|| msg::no_c_compiler(Span::NOWHERE))?, Vec::new())
            }
        };
        let user_flags = split(&setting("CFLAGS").unwrap_or_default(), "$CFLAGS")?;
        Ok(CCompiler { program, arguments, user_flags, cpu: Cpu::default() })
    }

    pub fn for_cpu(self, cpu: Cpu) -> CCompiler {
        CCompiler { cpu, ..self }
    }

    /// Text that changes whenever the output may. The file's size and time stand for the compiler's version, which
    /// would cost a process to ask for on every run.
    pub(super) fn fingerprint(&self) -> String {
        let file = fs::metadata(&self.program).ok().map(|file| (file.len(), file.modified().ok()));
        // Machines with different processors may share a home folder, and with it the cache.
        let machine = (self.cpu == Cpu::Native).then(|| rustix::system::uname().nodename().to_owned());
        format!("{self:?} {file:?} {machine:?} {COMMON_FLAGS:?} {OBJECT_FLAGS:?} {EXECUTABLE_FLAGS:?}")
    }

    pub(super) fn run(&self, job: Job, source: &Path, output: &Path) -> Result<Result<(), Rejection>, Diagnostic> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).args(COMMON_FLAGS).arg("-o").arg(output).arg(source);
        command.args((self.cpu == Cpu::Native).then_some(NATIVE_CPU_FLAG));
        match job {
            Job::Object => command.args(OBJECT_FLAGS),
            Job::Executable { objects } => command.args(objects).args(EXECUTABLE_FLAGS),
        };
        let done = command.args(&self.user_flags).output();
        let done = done.map_err(|error| msg::cannot_start(Span::NOWHERE, self.program.display(), io_reason(&error)))?;
        if done.status.signal().is_some() {
            return Err(msg::c_compiler_stopped(Span::NOWHERE, self, done.status));
        }
        if done.status.success() && output.is_file() {
            return Ok(Ok(()));
        }
        Ok(Err(Rejection { log: String::from_utf8_lossy(&done.stderr).into_owned() }))
    }
}

/// The parts of the command that the user chose.
impl fmt::Display for CCompiler {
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
