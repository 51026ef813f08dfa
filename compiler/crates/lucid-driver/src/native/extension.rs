//! From a module's source to an extension module for CPython, or a wheel of one.

use std::fs;
use std::path::{Path, PathBuf};

use lucid_checker::Purpose;
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_python::{Module, ModuleName};

use super::Builder;
use super::flags::Product;
use crate::outputs::{Destination, unwritable};
use crate::{LoadOptions, Program, Report, packages};

/// That of a file, or of a project that states none.
const DEFAULT_VERSION: &str = "0.1.0";

/// A module without errors, whose public functions Python is to call.
#[derive(Debug)]
pub struct Extension {
    /// Its entry serves Python's calls, so no engine may run it.
    program: Program,
    module: Module,
    name: ModuleName,
}

/// What [`Builder::build_extension`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packaging {
    /// The module itself, and its stub.
    Module,
    Wheel,
}

impl Extension {
    /// It is named after the file or the project.
    pub fn load(path: &Path, options: &LoadOptions) -> Result<Extension, Report> {
        let mut program = Program::load_for(Purpose::Extension, path, options)?;
        let stem = program.output_stem.file_name().unwrap_or_default().to_string_lossy();
        let name = ModuleName::new(&stem).ok_or_else(|| msg::unusable_module_name(Span::NOWHERE, &stem))?;
        let module = program.python.take().expect("it was loaded as an extension");
        Ok(Extension { program, module, name })
    }

    /// Among them is one for each public function that is left out.
    pub fn warnings(&self) -> &Report {
        self.program.warnings()
    }

    /// As [`Program::find_c_functions`].
    pub fn find_c_functions(&self) -> Result<(), Report> {
        self.program.find_c_functions()
    }

    fn write(&self, path: PathBuf, content: &[u8]) -> Result<PathBuf, Diagnostic> {
        let destination = Destination::for_output(&self.program, path)?;
        destination.write(content).map(|()| destination.shown)
    }
}

impl Builder {
    /// Gives the paths of the files that it wrote in the folder. No Python takes part.
    pub fn build_extension(
        mut self,
        extension: &Extension,
        folder: &Path,
        packagings: &[Packaging],
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let Extension { program, module, name } = extension;
        if self.compiler.family.is_for_windows() {
            return Err(msg::flag_not_for_compiler(Span::NOWHERE, "--python", &self.compiler));
        }
        let stub = folder.join(name.stub_file());
        let is_handwritten =
            |text: Vec<u8>| !text.is_empty() && !text.starts_with(lucid_python::STUB_BANNER.as_bytes());
        if packagings.contains(&Packaging::Module) && fs::read(&stub).is_ok_and(is_handwritten) {
            return Err(unwritable(&stub, msg::stub_is_not_generated()));
        }
        self.compiler.product = Product::Extension;
        let scratch = self.cache.scratch()?;
        let (own_c, built) = (scratch.path().join("module.c"), scratch.path().join("program.so"));
        fs::write(&own_c, module.c(name)).map_err(|error| self.cache.failure(&error))?;
        self.link_with(&self.code(program), &[own_c], &built)?;
        let library = fs::read(&built).map_err(|error| self.cache.failure(&error))?;
        self.cache.expire();

        let mut written = Vec::new();
        if packagings.contains(&Packaging::Module) {
            written.push(extension.write(folder.join(name.library_file()), &library)?);
            written.push(extension.write(stub, module.stub().as_bytes())?);
        }
        if packagings.contains(&Packaging::Wheel) {
            let (file, contents) = module.wheel(name, program.version.as_deref().unwrap_or(DEFAULT_VERSION), library);
            written.push(extension.write(folder.join(file), &packages::pack(&contents))?);
        }
        Ok(written)
    }
}
