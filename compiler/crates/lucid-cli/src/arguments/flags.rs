//! The groups of flags that several commands share.

use std::ffi::OsString;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lucid_driver::{Backend, BuildOptions, Cpu, LoadOptions, MirOptions, Pass, Sanitizer};

/// What decides a program's meaning besides its source.
#[derive(Args)]
pub(crate) struct Meaning {
    /// One of the project's entry points
    #[arg(long, value_name = "NAME")]
    pub(crate) entry: Option<String>,
    /// Raise FloatingPointError where arithmetic would give an infinity or NaN
    #[arg(long)]
    pub(crate) finite_floats: bool,
}

/// For a command that runs many programs.
#[derive(Args)]
#[command(mut_group("Toolchain", |group| group.requires("native")))]
pub(crate) struct EngineChoice {
    /// Run as executables, and not on the interpreter
    #[arg(long)]
    pub(crate) native: bool,
    /// Run as bytecode, translated to native code in memory
    #[arg(long, conflicts_with = "native")]
    pub(crate) jit: bool,
    #[command(flatten)]
    pub(crate) toolchain: Toolchain,
}

/// How an executable is made.
#[derive(Args)]
#[command(next_help_heading = "Executables")]
pub(crate) struct Toolchain {
    /// The language to hand to the compiler; llvm needs clang
    #[arg(long, default_value = "c", value_parser = backend_parser())]
    pub(crate) backend: Backend,
    /// The compiler [default: $CC, else the first of cc, gcc and clang; clang for llvm]; $CFLAGS is added last
    #[arg(long, value_name = "COMMAND")]
    pub(crate) cc: Option<OsString>,
    /// The processors that the executable must run on: any of this architecture, or this machine's
    #[arg(long, default_value = "portable", value_parser = cpu_parser())]
    pub(crate) cpu: Cpu,
    /// Map the machine code to Lucid's lines, for gdb and perf
    #[arg(long)]
    pub(crate) debug: bool,
    /// Link the C library into the executable
    #[arg(long = "static")]
    pub(crate) links_statically: bool,
    /// Build in checks for bad uses of memory and leaks, for data races, or for undefined behaviour
    #[arg(long, value_delimiter = ',', value_name = "CHECKS", value_parser = sanitizer_parser())]
    pub(crate) sanitize: Vec<Sanitizer>,
}

/// Switches for work on the compiler itself. None changes what a program does.
#[derive(Args, Default)]
pub(crate) struct Tuning {
    /// Leave out one optimisation pass, to trace a wrong result to it
    #[arg(long = "no-pass", value_name = "PASS", value_parser = pass_parser(), hide = true)]
    disabled: Vec<Pass>,
    /// Verify MIR after every pass
    #[arg(long, hide = true)]
    verify_mir: bool,
    /// Make the fast copies of functions take their overflow exits
    #[arg(long, hide = true)]
    force_exits: bool,
}

impl Tuning {
    pub(crate) fn mir_options(&self) -> MirOptions {
        MirOptions { disabled: self.disabled.clone(), verify: self.verify_mir, force_exits: self.force_exits }
    }
}

impl Meaning {
    pub(crate) fn load_options(&self) -> LoadOptions {
        LoadOptions { entry: self.entry.clone(), finite_floats: self.finite_floats }
    }

    /// A bundle was given its meaning when it was built.
    pub(crate) fn is_chosen(&self) -> bool {
        self.entry.is_some() || self.finite_floats
    }
}

impl Toolchain {
    pub(crate) fn build_options(&self, tuning: &Tuning) -> BuildOptions {
        let &Toolchain { backend, ref cc, cpu, debug, links_statically, ref sanitize } = self;
        BuildOptions {
            backend,
            compiler: cc.clone(),
            cpu,
            debug,
            links_statically,
            sanitizers: sanitize.clone(),
            mir: tuning.mir_options(),
        }
    }
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(["c", "llvm"]).map(|name| if name == "llvm" { Backend::Llvm } else { Backend::C })
}

fn cpu_parser() -> impl TypedValueParser<Value = Cpu> {
    PossibleValuesParser::new(["portable", "native"])
        .map(|name| if name == "native" { Cpu::Native } else { Cpu::Portable })
}

fn sanitizer_parser() -> impl TypedValueParser<Value = Sanitizer> {
    PossibleValuesParser::new(["address", "thread", "undefined"]).map(|name| match name.as_str() {
        "address" => Sanitizer::Address,
        "thread" => Sanitizer::Thread,
        _ => Sanitizer::Undefined,
    })
}

fn pass_parser() -> impl TypedValueParser<Value = Pass> {
    let named =
        |name: String| Pass::ALL.iter().copied().find(|pass| pass.name() == name).expect("clap checked the name");
    PossibleValuesParser::new(Pass::ALL.iter().map(|pass| pass.name())).map(named)
}
