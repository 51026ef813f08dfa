//! The command line. The comments on these types are the text of `--help`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use lucid_diagnostics::Language;
use lucid_driver::{Backend, BuildOptions, Cpu, LoadOptions, MirOptions, Pass, Sanitizer};

use crate::console::MessageFormat;

/// Check, run and compile programs in Lucid, a statically typed language with Python's look and results
#[derive(Parser)]
#[command(name = "lucid", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// How to report errors and warnings
    #[arg(long, global = true, value_enum, default_value_t, value_name = "FORMAT", display_order = 100)]
    pub(crate) message_format: MessageFormat,
    /// The language of errors and warnings [default: that of $LUCID_LANG, $LC_ALL, $LC_MESSAGES or $LANG]
    #[arg(long, global = true, value_name = "LANGUAGE", value_parser = language_parser(), display_order = 101)]
    pub(crate) lang: Option<Language>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Report every error in a program, without running it
    Check(Input),
    /// Run a program on the interpreter or as native code, or run a bundle
    #[command(override_usage = "lucid run [OPTIONS] [PATH] [ARGS]...")]
    Run(Run),
    /// Compile a program to a standalone executable, or to a portable bundle of bytecode
    Build(Build),
    /// Time a program, on one engine or several
    Bench(Bench),
    /// Print a program as one self-contained C99 file
    EmitC(Input),
    /// Print a program as one stage of the compiler sees it
    Emit {
        #[command(flatten)]
        input: Input,
        /// The stage to print
        #[arg(long, value_enum)]
        stage: Stage,
    },
    /// Run statements and expressions as they are typed; also `lucid` alone, on a terminal
    Repl,
    /// Run code on the interpreter, and print the value of a final expression
    Eval {
        /// One or more statements
        #[arg(allow_hyphen_values = true)]
        code: String,
    },
    /// Show the rule behind an error's code, with a wrong example and a right one
    Explain {
        /// Such as E0122; without it, every code is listed
        code: Option<String>,
    },
    /// Show the signatures and docstrings of a module, a part of one or a project
    Doc {
        /// Such as `json`, `str.split`, a source file or a project's folder [default: the current folder if it is a
        /// project, else the library]
        #[arg(value_name = "MODULE-OR-PROJECT")]
        subject: Option<PathBuf>,
        /// Write one Markdown page for each module in this folder
        #[arg(short, long, value_name = "FOLDER")]
        output: Option<PathBuf>,
    },
    /// Empty the cache of compiled programs
    Clean,
    /// Check the Lucid examples in Markdown files, and compare their output
    TestSpec(TestSpec),
}

#[derive(Args)]
#[command(mut_group("Toolchain", |group| group.requires("native")))]
pub(crate) struct Run {
    /// Compile to an executable first; an unchanged program is not compiled again
    #[arg(long)]
    pub(crate) native: bool,
    /// Compile to bytecode, and run that as native code in memory; this needs no C compiler
    #[arg(long, conflicts_with = "native")]
    pub(crate) jit: bool,
    /// Accepted only in order to say what to use instead.
    #[arg(short, long, hide = true)]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) meaning: Meaning,
    #[command(flatten)]
    pub(crate) tuning: Tuning,
    /// An entry file, a project's folder or a bundle [default: the current folder]; all that follows it, or `--`, is
    /// the program's own arguments
    #[arg(value_name = "PATH", trailing_var_arg = true)]
    pub(crate) path_and_arguments: Vec<OsString>,
    #[command(flatten)]
    pub(crate) toolchain: Toolchain,
}

#[derive(Args)]
pub(crate) struct Build {
    #[command(flatten)]
    pub(crate) input: Input,
    /// The file to write [default: the entry file less its last extension, or the project's name]
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Write a bundle, which `lucid run` runs on any machine; its default name ends in .lcb
    #[arg(long, conflicts_with_all = ["Toolchain", "keep_ir"])]
    pub(crate) bytecode: bool,
    /// Keep the generated code, under the default name plus .c or .ll
    #[arg(long)]
    pub(crate) keep_ir: bool,
    #[command(flatten)]
    pub(crate) toolchain: Toolchain,
}

#[derive(Args)]
pub(crate) struct Bench {
    /// An entry file, a project's folder or a bundle [default: the current folder], and the program's arguments; those
    /// that start with `-` follow `--`
    #[arg(value_name = "PATH")]
    pub(crate) path_and_arguments: Vec<OsString>,
    /// How many runs of each engine to time, after one that warms up
    #[arg(long, default_value = "10", value_name = "N")]
    pub(crate) runs: NonZeroUsize,
    /// The engines to compare [default: that of --backend, or jit for a bundle]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "ENGINES")]
    pub(crate) engines: Vec<Engine>,
    /// A file to give every run as its standard input
    #[arg(long, value_name = "FILE")]
    pub(crate) input: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) meaning: Meaning,
    #[command(flatten)]
    pub(crate) toolchain: Toolchain,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Engine {
    /// The interpreter
    #[value(alias = "interpreter")]
    Interp,
    /// An executable from C
    #[value(alias = "native")]
    C,
    /// An executable from LLVM
    Llvm,
    /// A bundle, with its translation to machine code
    #[value(alias = "bytecode", alias = "loader")]
    Jit,
}

#[derive(Args)]
#[command(mut_group("Toolchain", |group| group.requires("native")))]
pub(crate) struct TestSpec {
    /// Markdown files, or folders to search for them
    #[arg(value_name = "PATH", default_value = "docs")]
    pub(crate) paths: Vec<PathBuf>,
    /// Run the examples as executables
    #[arg(long)]
    pub(crate) native: bool,
    /// Run the examples as bytecode
    #[arg(long, conflicts_with = "native")]
    pub(crate) jit: bool,
    #[command(flatten)]
    pub(crate) toolchain: Toolchain,
}

#[derive(Args)]
pub(crate) struct Input {
    /// An entry file or a project's folder
    #[arg(default_value = ".")]
    pub(crate) path: PathBuf,
    #[command(flatten)]
    pub(crate) meaning: Meaning,
    #[command(flatten)]
    pub(crate) tuning: Tuning,
}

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

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Stage {
    /// The entry file's tokens
    Tokens,
    /// The entry file's syntax tree
    Ast,
    /// The monomorphic tree that every engine starts from
    Core,
    /// SSA, after the optimiser but still in Lucid's own operations
    Optimised,
    /// SSA, after every pass
    Mir,
    /// The same as `lucid emit-c`
    C,
    /// LLVM IR, without the runtime
    Llvm,
    /// The instructions of the program's bundle, or of a bundle that is given
    Bytecode,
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

fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new([Language::English, Language::Korean].map(Language::tag))
        .map(|tag| Language::of_locale(&tag))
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
