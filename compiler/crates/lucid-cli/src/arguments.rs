//! The command line. The comments on these types are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use lucid_diagnostics::Language;
use lucid_driver::{Cpu, MirOptions, Pass};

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
    Check {
        /// The program's entry file
        file: PathBuf,
    },
    /// Run a program, on the interpreter or as native code
    #[command(override_usage = "lucid run [OPTIONS] <FILE> [ARGS]...")]
    Run(Run),
    /// Compile a program to a standalone executable
    Build(Build),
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
    /// Check the Lucid examples in Markdown files, and compare their output
    TestSpec(TestSpec),
}

#[derive(Args)]
pub(crate) struct Run {
    /// Compile to native code first; an unchanged program is not compiled again
    #[arg(long)]
    pub(crate) native: bool,
    /// The C compiler for --native [default: $CC, else the first of cc, gcc and clang]
    #[arg(long, value_name = "COMMAND", requires = "native")]
    pub(crate) cc: Option<OsString>,
    /// The processors that --native compiles for
    #[arg(long, default_value = "portable", value_parser = cpu_parser(), requires = "native")]
    pub(crate) cpu: Cpu,
    /// Accepted only in order to say what to use instead.
    #[arg(short, long, hide = true)]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) tuning: Tuning,
    /// The program's entry file; all that follows it is the program's own arguments
    #[arg(value_name = "FILE", required = true, trailing_var_arg = true)]
    pub(crate) file_and_arguments: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct Build {
    /// The program's entry file
    pub(crate) file: PathBuf,
    /// The executable [default: FILE less its last extension]
    #[arg(short, long, value_name = "BIN")]
    pub(crate) output: Option<PathBuf>,
    /// Keep the generated C, as FILE with .c for its last extension
    #[arg(long)]
    pub(crate) keep_ir: bool,
    /// The C compiler [default: $CC, else the first of cc, gcc and clang]; $CFLAGS is added last
    #[arg(long, value_name = "COMMAND")]
    pub(crate) cc: Option<OsString>,
    /// The processors that the executable must run on: any of this architecture, or this machine's
    #[arg(long, default_value = "portable", value_parser = cpu_parser())]
    pub(crate) cpu: Cpu,
    #[command(flatten)]
    pub(crate) tuning: Tuning,
}

#[derive(Args)]
pub(crate) struct TestSpec {
    /// Markdown files, or folders to search for them
    #[arg(value_name = "PATH", default_value = "docs")]
    pub(crate) paths: Vec<PathBuf>,
    /// Run the examples as native code
    #[arg(long)]
    pub(crate) native: bool,
}

#[derive(Args)]
pub(crate) struct Input {
    /// The program's entry file
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) tuning: Tuning,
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

fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new([Language::English, Language::Korean].map(Language::tag))
        .map(|tag| Language::of_locale(&tag))
}

fn cpu_parser() -> impl TypedValueParser<Value = Cpu> {
    PossibleValuesParser::new(["portable", "native"])
        .map(|name| if name == "native" { Cpu::Native } else { Cpu::Portable })
}

fn pass_parser() -> impl TypedValueParser<Value = Pass> {
    let named =
        |name: String| Pass::ALL.iter().copied().find(|pass| pass.name() == name).expect("clap checked the name");
    PossibleValuesParser::new(Pass::ALL.iter().map(|pass| pass.name())).map(named)
}
