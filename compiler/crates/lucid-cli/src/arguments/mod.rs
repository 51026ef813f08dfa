//! The command line. The comments on these types are the text of `--help`.

mod flags;
mod projects;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use lucid_diagnostics::Language;

use crate::console::MessageFormat;
pub(crate) use flags::{EngineChoice, Meaning, Toolchain, Tuning};
pub(crate) use projects::{Add, Check, Format, Test};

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
    /// Make a project that prints a greeting and has a test
    New {
        /// The folder to make, which also names the project
        #[arg(value_name = "NAME")]
        folder: PathBuf,
    },
    /// Report every error in a program, without running it
    Check(Check),
    /// Run a program on the interpreter or as native code, or run a bundle
    #[command(override_usage = "lucid run [OPTIONS] [PATH] [ARGS]...")]
    Run(Run),
    /// Compile a program to a standalone executable, or to a portable bundle of bytecode
    Build(Build),
    /// Run a project's `test_*` functions, each by itself
    Test(Test),
    /// Rewrite source files in Lucid's one style
    Fmt(Format),
    /// Add a dependency to the project in the current folder
    Add(Add),
    /// Move the project in the current folder to the newest versions that its manifest allows
    Update {
        /// The packages to choose anew [default: all]
        names: Vec<String>,
    },
    /// Add a project to an index, for others to depend on; a version is never overwritten
    Publish {
        /// The project's folder
        #[arg(default_value = ".")]
        project: PathBuf,
        /// The index's folder, which is made if need be [default: the project's `index`, else $LUCID_INDEX]
        #[arg(long, value_name = "DIR")]
        index: Option<String>,
    },
    /// Serve an editor over standard input and output, by the Language Server Protocol
    Lsp {
        /// Accepted because some editors add it.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the script that completes `lucid`'s commands and flags in a shell
    Completions {
        #[arg(value_enum)]
        shell: clap_complete::Shell,
    },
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
    Clean {
        /// Also remove the packages that have been fetched
        #[arg(long)]
        packages: bool,
    },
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
    /// Write an extension module for CPython 3.11 and later, and its .pyi stub, in the current folder or that of -o
    #[arg(long, conflicts_with_all = NOT_FOR_PYTHON)]
    pub(crate) python: bool,
    /// Write a wheel of that module there, for `pip install`
    #[arg(long, conflicts_with_all = NOT_FOR_PYTHON)]
    pub(crate) wheel: bool,
    /// Keep the generated code, under the default name plus .c or .ll
    #[arg(long)]
    pub(crate) keep_ir: bool,
    #[command(flatten)]
    pub(crate) toolchain: Toolchain,
}

impl Build {
    /// A bundle may run anywhere, and a compiler that is named may be a cross compiler.
    pub(crate) fn is_for_this_machine(&self) -> bool {
        !self.bytecode && self.toolchain.cc.is_none()
    }
}

const NOT_FOR_PYTHON: [&str; 4] = ["bytecode", "keep_ir", "links_statically", "sanitize"];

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
pub(crate) struct TestSpec {
    /// Markdown files, or folders to search for them
    #[arg(value_name = "PATH", default_value = "docs")]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) engine: EngineChoice,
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

fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new([Language::English, Language::Korean].map(Language::tag))
        .map(|tag| Language::of_locale(&tag))
}
