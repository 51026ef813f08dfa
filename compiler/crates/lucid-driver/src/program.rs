//! A checked and instantiated program, and the engines that take it from there.

use std::path::{Path, PathBuf};

use lucid_checker::{Checked, EntryFile, Loader, Purpose};
use lucid_diagnostics::Diagnostic;
use lucid_mono::Settings;

use crate::files::read_entry;
use crate::libraries::{CFunction, c_functions};
use crate::loader::DiskLoader;
use crate::outputs::Destination;
use crate::project::{Contents, Entry, Surroundings, locate};
use crate::{Host, MirOptions, Report, Sources, with_large_stack};

/// A program that has no errors.
#[derive(Debug)]
pub struct Program {
    core: lucid_core::Program,
    warnings: Report,
    files: Vec<PathBuf>,
    pub(crate) c_functions: Vec<CFunction>,
    /// Only for [`Purpose::Extension`].
    pub(crate) python: Option<lucid_python::Module>,
    /// The project's.
    pub(crate) version: Option<String>,
    /// What a build's files are called, less their extensions.
    pub(crate) output_stem: PathBuf,
}

/// What decides a program's meaning besides its source.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// One of the project's `entry-points`.
    pub entry: Option<String>,
    /// Makes arithmetic raise `FloatingPointError` where it would give an infinity or NaN.
    pub finite_floats: bool,
}

impl Program {
    /// Reads an entry file or a project, checks it with all that it imports, and instantiates what it reaches.
    pub fn load(path: &Path) -> Result<Program, Report> {
        Program::load_with(path, &LoadOptions::default())
    }

    pub fn load_with(path: &Path, options: &LoadOptions) -> Result<Program, Report> {
        Program::load_for(Purpose::Run, path, options)
    }

    pub(crate) fn load_for(purpose: Purpose, path: &Path, options: &LoadOptions) -> Result<Program, Report> {
        let (entry, project) = locate(path, options.entry.as_deref())?;
        let version = project.as_ref().and_then(|it| it.manifest.version.as_ref()).map(|it| it.value.clone());
        let surroundings = project.map_or_else(|| Ok(Surroundings::beside(&entry.file)), |it| it.surroundings())?;
        let mut program = Program::from_entry(purpose, entry, &surroundings, options)?;
        program.files.extend(surroundings.assets.files);
        program.warnings.absorb(surroundings.assets.warnings);
        Ok(Program { version, ..program })
    }

    pub(crate) fn from_entry(
        purpose: Purpose,
        entry: Entry,
        surroundings: &Surroundings,
        options: &LoadOptions,
    ) -> Result<Program, Report> {
        let mut loader = DiskLoader::new(surroundings.roots.clone(), None);
        let (file, assets) = (entry.with_text(read_entry(&entry.file)?), surroundings.assets.contents.clone());
        let mut program = Program::from_text(purpose, file, &mut loader, assets, options)?;
        program.files = [entry.file].into_iter().chain(loader.files).collect();
        Ok(Program { output_stem: entry.output_stem, ..program })
    }

    /// A program of one file that is not on disk. The name is for messages.
    pub fn from_source(name: &str, text: &str) -> Result<Program, Report> {
        Program::from_sources(name, text, &Sources::default(), &LoadOptions::default())
    }

    /// The same with modules and assets. There are no entry points to choose from.
    pub fn from_sources(
        name: &str,
        text: &str,
        mut sources: &Sources,
        options: &LoadOptions,
    ) -> Result<Program, Report> {
        let assets = sources.assets.clone();
        let file = EntryFile { path: name.to_owned(), text: text.to_owned(), ..EntryFile::default() };
        Program::from_text(Purpose::Run, file, &mut sources, assets, options)
    }

    fn from_text(
        purpose: Purpose,
        file: EntryFile,
        loader: &mut dyn Loader,
        assets: Contents,
        options: &LoadOptions,
    ) -> Result<Program, Report> {
        let settings = Settings { finite_floats: options.finite_floats, assets };
        with_large_stack(|| {
            let entry = PathBuf::from(&file.path);
            let mut checked = lucid_checker::check_for(purpose, file, loader);
            let core =
                if checked.has_errors() { Err(Vec::new()) } else { instantiate(purpose, &mut checked, settings) };
            let c_functions = c_functions(&checked);
            let (sources, diagnostics) = checked.into_report();
            let mut report = Report { sources, diagnostics };
            match core {
                Ok((core, python)) => {
                    let (files, output_stem) = (vec![entry.to_owned()], entry.with_extension(""));
                    Ok(Program { core, warnings: report, files, c_functions, python, version: None, output_stem })
                }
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

    /// The user's files that went into it: the entry first, and then modules, assets and `project.yaml`.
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
        self.with_mir(options, |module| lucid_codegen::c::standalone(module, None))
    }

    /// The program as LLVM text, to be linked with the C runtime.
    pub fn llvm(&self, options: &MirOptions) -> String {
        self.with_mir(options, |module| lucid_codegen::llvm::program(module, None))
    }

    /// The bytes of a [`Bundle`](crate::Bundle). They are the same from any folder or machine.
    pub fn bytecode(&self, options: &MirOptions) -> Vec<u8> {
        with_large_stack(|| lucid_bytecode::encode(&lucid_mir::lower_and_optimise(&self.core, options)))
    }

    /// Writes those bytes, by default under the program's name with `.lcb`, and gives the path.
    pub fn write_bundle(&self, path: Option<&Path>, options: &MirOptions) -> Result<PathBuf, Diagnostic> {
        let default = self.output_stem.with_added_extension(crate::Bundle::EXTENSION);
        let destination = Destination::for_output(self, path.map_or(default, Path::to_owned))?;
        destination.write(&self.bytecode(options)[..])?;
        Ok(destination.shown)
    }

    pub(crate) fn with_mir<T>(&self, options: &MirOptions, back_end: impl FnOnce(&lucid_mir::ir::Module) -> T) -> T {
        with_large_stack(|| back_end(&lucid_mir::compile(&self.core, options)))
    }
}

fn instantiate(
    purpose: Purpose,
    checked: &mut Checked,
    settings: Settings,
) -> Result<(lucid_core::Program, Option<lucid_python::Module>), Vec<Diagnostic>> {
    if purpose != Purpose::Extension {
        return Ok((lucid_mono::instantiate(checked, settings)?, None));
    }
    let interface = checked.interface();
    let (core, manners) = lucid_mono::instantiate_extension(checked, settings, &interface)?;
    Ok((core, Some(lucid_python::Module::new(checked, &interface, &manners))))
}
