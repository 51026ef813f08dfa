//! From C to an executable.
//!
//! The C runtime is compiled once per compiler and flags, and kept as an object; a build compiles only the
//! program's own C and links the two. All work happens in the cache's folder, and a finished file is renamed into
//! place, so a build that fails or is interrupted changes nothing.

mod cache;
mod compiler;
mod outputs;

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use lucid_diagnostics::{Diagnostic, Span, msg};

pub use cache::Cache;
pub use compiler::{CCompiler, Cpu};
pub use outputs::Outputs;

use crate::{MirOptions, Program};
use cache::Key;
use compiler::{Job, Rejection};

/// Everything that decides how a program becomes native code.
#[derive(Debug)]
pub struct Builder {
    pub compiler: CCompiler,
    pub cache: Cache,
    pub mir: MirOptions,
}

impl Builder {
    /// Compiles the program, and puts the executable and any kept C where `outputs` says.
    pub fn build(&self, program: &Program, outputs: &Outputs) -> Result<(), Diagnostic> {
        let c = program.with_mir(&self.mir, |module| {
            outputs.keep_c(|| lucid_codegen::c::standalone(module)).map(|()| lucid_codegen::c::program(module))
        })?;
        let scratch = self.cache.scratch()?;
        let executable = scratch.path().join("program");
        self.link(&c, &executable)?;
        outputs.install(&executable)
    }

    /// A command that runs the program natively. It compiles only if the cache has no executable for the same C.
    pub fn command(&self, program: &Program, arguments: &[String]) -> Result<Command, Diagnostic> {
        let c = program.c(&self.mir);
        let key = self.key("program", &c).with(lucid_native::source());
        let mut command = Command::new(self.cache.get_or_make(key, |output| self.link(&c, output))?);
        let argv = program.argv(arguments);
        command.arg0(&argv[0]).args(&argv[1..]);
        Ok(command)
    }

    fn link(&self, c: &str, output: &Path) -> Result<(), Diagnostic> {
        self.compile(c, Job::Executable { objects: &[self.runtime_object()?] }, output)
    }

    fn runtime_object(&self) -> Result<PathBuf, Diagnostic> {
        let c = lucid_native::source();
        self.cache.get_or_make(self.key("runtime.o", c), |output| self.compile(c, Job::Object, output))
    }

    fn key(&self, name: &'static str, c: &str) -> Key {
        Key::new(name).with(self.compiler.fingerprint()).with(c)
    }

    fn compile(&self, c: &str, job: Job, output: &Path) -> Result<(), Diagnostic> {
        match self.try_compile(c, job, output)? {
            Ok(()) => Ok(()),
            Err(rejection) => Err(self.blame(rejection, &output.with_file_name("trivial"))?),
        }
    }

    fn try_compile(&self, c: &str, job: Job, output: &Path) -> Result<Result<(), Rejection>, Diagnostic> {
        let source = output.with_extension("c");
        fs::write(&source, c).map_err(|error| self.cache.failure(&error))?;
        self.compiler.run(job, &source, output)
    }

    /// Decides whose fault a failure is: the set-up's if a trivial program fails too, and otherwise Lucid's.
    fn blame(&self, rejection: Rejection, output: &Path) -> Result<Diagnostic, Diagnostic> {
        let trivial = "#include <stdio.h>\nint main(void) { return 0; }\n";
        if let Err(rejection) = self.try_compile(trivial, Job::Executable { objects: &[] }, output)? {
            let said = rejection.log.lines().next().map(msg::c_compiler_said);
            return Ok(msg::c_compiler_broken(Span::NOWHERE, &self.compiler).maybe_help(said));
        }
        let write = |path: &Path| fs::write(path, &rejection.log).map_err(|error| self.cache.failure(&error));
        let log = self.cache.get_or_make(Key::new("rejected.log").with(&rejection.log), write)?;
        Ok(msg::generated_c_rejected(Span::NOWHERE, &self.compiler, log.display()))
    }
}
