//! Bundles of bytecode, and running them as native code in this process.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use lucid_bytecode::{Defect, FORMAT_VERSION, MAGIC};
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_mir::ir::Module;

use crate::{Host, MirOptions, Program, io_reason};

/// A program as portable bytecode, which has been verified. It is trusted code, like an executable: a bundle can do
/// whatever this process can.
///
/// ```
/// # #[cfg(feature = "loader")] {
/// use lucid_driver::{Bundle, MemoryHost, MirOptions, Program};
///
/// let options = MirOptions::default();
/// let bytes = Program::from_source("add.lucid", "import sys\nprint(int(sys.argv[1]) + 1)")?.bytecode(&options);
///
/// let mut host = MemoryHost::default();
/// let status = Bundle::from_bytes("add.lcb", &bytes)?.run_with(&["41".to_owned()], &options, &mut host)?;
/// assert_eq!((status, &host.output[..]), (0, &b"42\n"[..]));
/// # }
/// # Ok::<(), lucid_driver::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bundle {
    /// For messages, and the program's first argument.
    name: String,
    module: Module,
}

impl Bundle {
    pub const EXTENSION: &str = "lcb";
    /// The version that this release writes. It reads every one from 1.
    pub const FORMAT_VERSION: u32 = FORMAT_VERSION;

    /// Whether a path is meant as a bundle, by its extension or else by its first bytes.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; MAGIC.len()];
        // Looking into a pipe would take its bytes away.
        path.extension().is_some_and(|extension| extension == Bundle::EXTENSION) && !path.is_dir()
            || path.is_file()
                && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == MAGIC
    }

    pub fn read(path: &Path) -> Result<Bundle, Diagnostic> {
        let unreadable = |error| msg::unreadable_source(Span::NOWHERE, path.display(), io_reason(&error));
        Bundle::from_bytes(&path.to_string_lossy(), &fs::read(path).map_err(unreadable)?)
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Bundle, Diagnostic> {
        let damaged = |reason| msg::damaged_bundle(Span::NOWHERE, name, reason);
        let module = lucid_bytecode::decode(bytes).map_err(|defect| match defect {
            Defect::NotABundle => msg::not_a_bundle(Span::NOWHERE, name),
            Defect::Truncated => damaged(msg::bundle_truncated()),
            Defect::Altered => damaged(msg::bundle_altered()),
            Defect::Malformed(rule) => damaged(msg::bundle_malformed(rule)),
            Defect::NewerFormat(version) => msg::newer_bundle(Span::NOWHERE, name, version, FORMAT_VERSION),
            Defect::UnknownImport(import) => msg::unknown_import(Span::NOWHERE, name, import.escape_debug()),
        })?;
        Ok(Bundle { name: name.to_owned(), module })
    }

    /// Goes through the bytes, so that it runs exactly as a stored bundle would.
    pub fn of(program: &Program, options: &MirOptions) -> Bundle {
        let module = lucid_bytecode::decode(&program.bytecode(options));
        let module = module.unwrap_or_else(|defect| panic!("a new bundle does not read back: {defect:?}"));
        Bundle { name: program.entry().display().to_string(), module }
    }

    /// Its tables and instructions, in MIR's text form.
    pub fn listing(&self) -> String {
        self.module.to_string()
    }

    /// Runs with this process's streams, and gives the exit status. It is meant as the last act of a process, since it
    /// frees nothing.
    pub fn run(self, arguments: &[String], options: &MirOptions) -> Result<u8, Diagnostic> {
        self.execute(arguments, options, None)
    }

    /// Runs with the host's streams, and gives the exit status. A fatal error ends the run and not the process, but
    /// the larger blocks that the program held then stay allocated.
    pub fn run_with(self, arguments: &[String], options: &MirOptions, host: &mut dyn Host) -> Result<u8, Diagnostic> {
        self.execute(arguments, options, Some(host))
    }

    #[cfg(not(feature = "loader"))]
    fn execute(self, _: &[String], _: &MirOptions, _: Option<&mut dyn Host>) -> Result<u8, Diagnostic> {
        Err(msg::no_loader(Span::NOWHERE, self.name))
    }

    #[cfg(feature = "loader")]
    fn execute(
        self,
        arguments: &[String],
        options: &MirOptions,
        host: Option<&mut dyn Host>,
    ) -> Result<u8, Diagnostic> {
        use lucid_bytecode::loader::{Executable, Failure};

        let Bundle { name, module } = self;
        let executable =
            crate::with_large_stack(|| Executable::load(module, options)).map_err(|failure| match failure {
                Failure::Machine(reason) => msg::loader_unsupported(Span::NOWHERE, &name, reason),
                Failure::Translation(reason) => msg::untranslatable_bundle(Span::NOWHERE, &name, reason),
            })?;
        let arguments = [&[name], arguments].concat();
        Ok(executable.run(
            &arguments,
            host.map(|host| lent::Streams(host, std::io::stdin())).as_mut().map(|streams| streams as _),
        ))
    }
}

#[cfg(feature = "loader")]
mod lent {
    use std::io::{Read, Stdin, Write};

    use crate::{Host, Stream};

    /// A host's streams, as the C runtime numbers them.
    pub(super) struct Streams<'a>(pub(super) &'a mut dyn Host, pub(super) Stdin);

    impl lucid_bytecode::loader::Streams for Streams<'_> {
        fn input(&mut self) -> &mut dyn Read {
            self.0.input().map_or(&mut self.1, |input| input)
        }

        fn output(&mut self, stream: usize) -> &mut dyn Write {
            if stream == 1 { self.0.output() } else { self.0.error() }
        }

        fn is_terminal(&self, stream: usize) -> bool {
            self.0.is_terminal([Stream::Input, Stream::Output, Stream::Error][stream])
        }
    }
}
