//! A checked and instantiated program, and the engines that take it from there.

use std::path::{Path, PathBuf};

use lucid_checker::Loader;

use crate::files::read_entry;
use crate::loader::DiskLoader;
use crate::{Host, MirOptions, Report, with_large_stack};

/// A program that has no errors.
#[derive(Debug)]
pub struct Program {
    core: lucid_core::Program,
    warnings: Report,
    files: Vec<PathBuf>,
}

impl Program {
    /// Reads the entry file and what it imports, checks them, and instantiates what they reach.
    pub fn load(entry: &Path) -> Result<Program, Report> {
        let text = read_entry(entry)?;
        let mut loader = DiskLoader::beside(entry);
        let program = Program::from_text(entry, &text, &mut loader)?;
        Ok(Program { files: loader.files, ..program })
    }

    /// The same for a program that is not on disk.
    pub(crate) fn from_text(entry: &Path, text: &str, loader: &mut dyn Loader) -> Result<Program, Report> {
        with_large_stack(|| {
            let mut checked = lucid_checker::check(&entry.to_string_lossy(), text, loader);
            let core = if checked.has_errors() { Err(Vec::new()) } else { lucid_mono::instantiate(&mut checked) };
            let (sources, diagnostics) = checked.into_report();
            let mut report = Report { sources, diagnostics };
            match core {
                Ok(core) => Ok(Program { core, warnings: report, files: vec![entry.to_owned()] }),
                Err(mut errors) => {
                    // A library body's errors reach both lists.
                    errors.retain(|error| !report.diagnostics.contains(error));
                    report.diagnostics.extend(errors);
                    Err(report)
                }
            }
        })
    }

    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    pub fn entry(&self) -> &Path {
        &self.files[0]
    }

    /// The user's source files, the entry first.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Runs on the interpreter with this process's streams, and gives the exit status. It is meant as the last act
    /// of a process, since it frees nothing.
    pub fn interpret(&self, arguments: &[String]) -> u8 {
        lucid_runtime::run_in_process(&self.core, self.argv(arguments))
    }

    /// Runs on the interpreter with the host's streams, and gives the exit status.
    pub fn interpret_with(&self, arguments: &[String], host: &mut dyn Host) -> u8 {
        lucid_runtime::run(&self.core, self.argv(arguments), host)
    }

    /// `sys.argv`, which starts with the entry file on every engine.
    pub(crate) fn argv(&self, arguments: &[String]) -> Vec<String> {
        std::iter::once(self.entry().display().to_string()).chain(arguments.iter().cloned()).collect()
    }

    pub fn dump_core(&self) -> String {
        with_large_stack(|| self.core.to_string())
    }

    /// MIR before counts and expansion, where the optimiser's work is easiest to read.
    pub fn dump_optimised(&self, options: &MirOptions) -> String {
        with_large_stack(|| lucid_mir::lower_and_optimise(&self.core, options).to_string())
    }

    pub fn dump_mir(&self, options: &MirOptions) -> String {
        self.with_mir(options, ToString::to_string)
    }

    /// One C99 file that holds the runtime and the program.
    pub fn standalone_c(&self, options: &MirOptions) -> String {
        self.with_mir(options, lucid_codegen::c::standalone)
    }

    /// The program's own C, to be linked with the runtime.
    pub fn c(&self, options: &MirOptions) -> String {
        self.with_mir(options, lucid_codegen::c::program)
    }

    pub(crate) fn with_mir<T>(&self, options: &MirOptions, back_end: impl FnOnce(&lucid_mir::ir::Module) -> T) -> T {
        with_large_stack(|| back_end(&lucid_mir::compile(&self.core, options)))
    }
}
