//! What a caller may ask of a native build.

use std::ffi::OsString;

use lucid_codegen::DebugInfo;
use lucid_mir::ir::Module;

use crate::MirOptions;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    pub backend: Backend,
    /// The compiler's command. Otherwise C takes `$CC` or the first of `cc`, `gcc` and `clang`, and LLVM takes `clang`.
    pub compiler: Option<OsString>,
    pub cpu: Cpu,
    /// Maps the machine code to Lucid's lines, for debuggers and profilers. It is optimised all the same.
    pub debug: bool,
    /// Links the C library into the executable.
    pub links_statically: bool,
    /// Any of these also turns the C compiler's optimiser off, which would take minutes over instrumented code.
    pub sanitizers: Vec<Sanitizer>,
    pub mir: MirOptions,
}

/// The language that a program is handed to a compiler in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    #[default]
    C,
    Llvm,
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

/// A check that the C compiler builds into an executable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitizer {
    /// Bad uses of memory, and objects that are still alive at the end.
    Address,
    /// Data races.
    Thread,
    /// Undefined behaviour in the C.
    Undefined,
}

impl Backend {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Backend::C => "c",
            Backend::Llvm => "ll",
        }
    }

    pub(crate) fn language(self) -> &'static str {
        match self {
            Backend::C => "C",
            Backend::Llvm => "LLVM IR",
        }
    }

    pub(crate) fn banner(self) -> &'static str {
        match self {
            Backend::C => lucid_codegen::c::BANNER,
            Backend::Llvm => lucid_codegen::llvm::BANNER,
        }
    }

    /// The code that is linked with the runtime's object.
    pub(super) fn program(self, module: &Module, debug: Option<&DebugInfo>) -> String {
        match self {
            Backend::C => lucid_codegen::c::program(module, debug),
            Backend::Llvm => lucid_codegen::llvm::program(module, debug),
        }
    }

    /// The code that is kept for a person, which as C builds by itself.
    pub(super) fn kept(self, module: &Module, debug: Option<&DebugInfo>) -> String {
        match self {
            Backend::C => lucid_codegen::c::standalone(module, debug),
            Backend::Llvm => self.program(module, debug),
        }
    }

    /// A program that any working compiler of this language builds.
    pub(super) fn trivial_program(self) -> &'static str {
        match self {
            Backend::C => "#include <stdio.h>\nint main(void) { return 0; }\n",
            Backend::Llvm => "define i32 @main() {\n  ret i32 0\n}\n",
        }
    }
}
