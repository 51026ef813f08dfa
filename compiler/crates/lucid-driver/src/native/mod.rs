//! From C or LLVM text to an executable.
//!
//! The C runtime is compiled once per compiler and flags, and kept as an object; a build compiles only the
//! program's own code and links the two. All work happens in the cache's folder, and a finished file is renamed into
//! place, so a build that fails or is interrupted changes nothing.

mod cache;
mod compiler;
mod extension;
mod flags;
mod options;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lucid_codegen::DebugInfo;
use lucid_diagnostics::{Diagnostic, Span, msg};

pub use cache::Cache;
pub use extension::{Extension, Packaging};
pub use options::{Backend, BuildOptions, Cpu, Sanitizer};

use crate::outputs::Destination;
use crate::{Program, platform};
use cache::Key;
use compiler::{Compiler, Rejection};
use flags::{Job, Product};

/// Everything that decides how a program becomes an executable.
///
/// ```
/// use lucid_driver::{BuildOptions, Builder, Cache, Program};
///
/// let folder = tempfile::tempdir().unwrap();
/// let builder = Builder::new(BuildOptions::default(), Cache::within(folder.path())?)?;
/// let program = Program::from_source("power.lucid", "print(2 ** 70)")?;
/// let executable = builder.build(&program, Some(&folder.path().join("power")))?;
///
/// let done = std::process::Command::new(executable).output().unwrap();
/// assert_eq!(done.stdout, b"1180591620717411303424\n");
/// # Ok::<(), lucid_driver::Report>(())
/// ```
#[derive(Debug)]
pub struct Builder {
    options: BuildOptions,
    compiler: Compiler,
    cache: Cache,
}

impl Builder {
    /// Finds the compiler, and takes `$CFLAGS`.
    pub fn new(options: BuildOptions, cache: Cache) -> Result<Builder, Diagnostic> {
        Ok(Builder { compiler: Compiler::find(&options)?, options, cache })
    }

    /// Gives the executable's path. By default that is the entry file's less its last extension, or the project's name
    /// in its folder. For Windows, a path with no extension gets `.exe`.
    pub fn build(&self, program: &Program, output: Option<&Path>) -> Result<PathBuf, Diagnostic> {
        let executable = self.destination(program, output)?;
        self.install(&self.code(program), executable)
    }

    /// Also keeps the generated code, under the default name plus `.c` or `.ll`.
    pub fn build_keeping_code(&self, program: &Program, output: Option<&Path>) -> Result<PathBuf, Diagnostic> {
        let (backend, debug) = (self.options.backend, self.debug_info(program));
        let executable = self.destination(program, output)?;
        let kept = Destination::for_kept(program, backend, &executable)?;
        let code = program.with_mir(&self.options.mir, |module| {
            kept.write(backend.kept(module, debug.as_ref()).as_bytes())
                .map(|()| backend.program(module, debug.as_ref()))
        })?;
        self.install(&code, executable)
    }

    /// A command that runs the program natively. It compiles only if the cache has no executable for the same code.
    pub fn command(&self, program: &Program, arguments: &[String]) -> Result<Command, Diagnostic> {
        Ok(executable_command(&self.cached(program)?, program, arguments))
    }

    pub(crate) fn cached(&self, program: &Program) -> Result<PathBuf, Diagnostic> {
        let code = self.code(program);
        let job = Job::Executable { language: self.options.backend, objects: &[] };
        let key = self.key(self.executable_name(), job, &code).with(lucid_native::source());
        self.cache.get_or_make(key, |output| self.link(&code, output))
    }

    fn code(&self, program: &Program) -> String {
        let debug = self.debug_info(program);
        program.with_mir(&self.options.mir, |module| self.options.backend.program(module, debug.as_ref()))
    }

    /// The paths are absolute, so that a debugger finds the sources from any folder.
    fn debug_info(&self, program: &Program) -> Option<DebugInfo> {
        let mut folder = std::path::absolute(program.entry()).unwrap_or_default();
        folder.pop();
        self.options.debug.then_some(DebugInfo { folder })
    }

    fn destination(&self, program: &Program, output: Option<&Path>) -> Result<Destination, Diagnostic> {
        let mut path = output.unwrap_or(&program.output_stem).to_owned();
        if self.compiler.family.is_for_windows() && output.is_none_or(|output| output.extension().is_none()) {
            path.add_extension("exe");
        }
        Destination::for_output(program, path)
    }

    fn install(&self, code: &str, executable: Destination) -> Result<PathBuf, Diagnostic> {
        let scratch = self.cache.scratch()?;
        let built = scratch.path().join(self.executable_name());
        self.link(code, &built)?;
        executable.install_executable(&built)?;
        executable.install_debug_information(&built)?;
        self.cache.expire();
        Ok(executable.shown)
    }

    fn executable_name(&self) -> &'static str {
        if self.compiler.family.is_for_windows() { "program.exe" } else { "program" }
    }

    fn link(&self, code: &str, output: &Path) -> Result<(), Diagnostic> {
        self.link_with(code, &[], output)
    }

    fn link_with(&self, code: &str, further_files: &[PathBuf], output: &Path) -> Result<(), Diagnostic> {
        // A copy, since the cache may be emptied while the compiler runs.
        let shared = self.runtime_object()?;
        let runtime = output.with_file_name("runtime").with_extension(shared.extension().unwrap_or_default());
        fs::copy(shared, &runtime).map_err(|error| self.cache.failure(&error))?;
        self.compile(
            code,
            Job::Executable { language: self.options.backend, objects: &[further_files, &[runtime]].concat() },
            output,
        )
    }

    fn runtime_object(&self) -> Result<PathBuf, Diagnostic> {
        let c = match self.compiler.product {
            Product::Executable => lucid_native::source(),
            Product::Extension => lucid_native::extension_source(),
        };
        let name = if self.compiler.family.is_for_windows() { "runtime.obj" } else { "runtime.o" };
        self.cache.get_or_make(self.key(name, Job::Runtime, c), |output| self.compile(c, Job::Runtime, output))
    }

    fn key(&self, name: &'static str, job: Job, code: &str) -> Key {
        Key::new(name).with(self.compiler.fingerprint(job, &self.options)).with(code)
    }

    fn compile(&self, code: &str, job: Job, output: &Path) -> Result<(), Diagnostic> {
        match self.try_compile(code, job, output)? {
            Ok(()) => Ok(()),
            Err(rejection) => Err(self.blame(rejection, output)?),
        }
    }

    fn try_compile(&self, code: &str, job: Job, output: &Path) -> Result<Result<(), Rejection>, Diagnostic> {
        let language = if let Job::Executable { language, .. } = job { language } else { Backend::C };
        let source = output.with_extension(language.extension());
        fs::write(&source, code).map_err(|error| self.cache.failure(&error))?;
        self.compiler.run(job, &self.options, &source, output)
    }

    /// Decides whose fault a failure is: the set-up's if a trivial program fails too, and otherwise Lucid's.
    fn blame(&self, rejection: Rejection, beside: &Path) -> Result<Diagnostic, Diagnostic> {
        let output = beside.with_file_name(self.executable_name().replace("program", "trivial"));
        for language in [Backend::C].into_iter().chain((self.options.backend == Backend::Llvm).then_some(Backend::Llvm))
        {
            let job = Job::Executable { language, objects: &[] };
            let Err(rejection) = self.try_compile(language.trivial_program(), job, &output)? else { continue };
            let error = match language {
                Backend::C => msg::c_compiler_broken(Span::NOWHERE, &self.compiler),
                Backend::Llvm => msg::compiler_is_not_clang(Span::NOWHERE, &self.compiler),
            };
            let lacks_archive = self.options.links_statically && language == Backend::C;
            let said = rejection.log.lines().next().map(msg::c_compiler_said);
            return Ok(error.maybe_help(lacks_archive.then(msg::static_needs_archive)).maybe_help(said));
        }
        let write = |path: &Path| fs::write(path, &rejection.log).map_err(|error| self.cache.failure(&error));
        let log = self.cache.get_or_make(Key::new("rejected.log").with(&rejection.log), write)?;
        Ok(msg::generated_code_rejected(Span::NOWHERE, &self.compiler, self.options.backend.language(), log.display()))
    }
}

pub(crate) fn executable_command(executable: &Path, program: &Program, arguments: &[String]) -> Command {
    let (mut command, argv) = (Command::new(executable), program.argv(arguments));
    platform::set_name(&mut command, &argv[0]);
    command.args(&argv[1..]);
    command
}
