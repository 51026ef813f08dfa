//! The arguments of the commands that work on a project's files.

use std::path::PathBuf;

use clap::Args;

use super::{EngineChoice, Input};

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    pub(crate) input: Input,
    /// Rewrite the files with every fix that is certain, such as Lucid's spelling for Python's
    #[arg(long)]
    pub(crate) fix: bool,
    /// Check again whenever a file is saved, until Ctrl-C
    #[arg(long)]
    pub(crate) watch: bool,
}

#[derive(Args)]
pub(crate) struct Test {
    /// A project's folder, or one file
    #[arg(default_value = ".", value_name = "PROJECT")]
    pub(crate) path: PathBuf,
    /// Run only the tests that have this in their names
    #[arg(long, value_name = "TEXT")]
    pub(crate) filter: Option<String>,
    /// Raise FloatingPointError where arithmetic would give an infinity or NaN
    #[arg(long)]
    pub(crate) finite_floats: bool,
    #[command(flatten)]
    pub(crate) engine: EngineChoice,
}

#[derive(Args)]
pub(crate) struct Format {
    /// Files, or folders to search for them; `-` formats standard input to standard output
    #[arg(default_value = ".")]
    pub(crate) paths: Vec<PathBuf>,
    /// Change nothing, but name the files that would change, and fail if there are any
    #[arg(long)]
    pub(crate) check: bool,
}

#[derive(Args)]
pub(crate) struct Add {
    /// Such as `colours` or `colours@^1.2`; with --path, the default is that project's name
    #[arg(value_name = "NAME[@RANGE]", required_unless_present = "path")]
    pub(crate) package: Option<String>,
    /// Take it from this project's folder
    #[arg(long, value_name = "DIR", group = "source")]
    pub(crate) path: Option<String>,
    /// Take it from this git repository
    #[arg(long, value_name = "URL", group = "source")]
    pub(crate) git: Option<String>,
    /// The branch, tag or commit [default: the repository's default branch]
    #[arg(long, value_name = "REVISION", requires = "git")]
    pub(crate) rev: Option<String>,
    /// Take it from this index, a folder or a git URL [default: the project's `index`, else $LUCID_INDEX]
    #[arg(long, value_name = "INDEX", group = "source")]
    pub(crate) index: Option<String>,
}
