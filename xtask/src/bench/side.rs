//! The ways to build and run a benchmark.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::Options;
use crate::benchmark::{Benchmark, read};
use crate::process::{measure, succeed};
use crate::workspace;

/// Where a function happens to start can move a small loop's time more than the code itself does.
const ALIGNMENT: &str = "-falign-functions=64";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Side {
    Native,
    Interpreter,
    C,
    Python,
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Side::Native => "Native",
            Side::Interpreter => "Interpreter",
            Side::C => "C",
            Side::Python => "CPython",
        })
    }
}

/// A side, with the tools that it needs.
pub(super) struct Contestant<'a> {
    pub(super) side: Side,
    /// The compiler or interpreter of the side's language.
    tool: PathBuf,
    cc: &'a Path,
    scratch: &'a Path,
}

impl<'a> Contestant<'a> {
    pub(super) fn all(options: &'a Options, scratch: &'a Path) -> Result<Vec<Contestant<'a>>> {
        let contestant = |&side| {
            let tool = match side {
                Side::Native | Side::Interpreter => options.lucid.clone().map_or_else(workspace::release_lucid, Ok)?,
                Side::C => options.cc.clone(),
                Side::Python => find_python(options.python.as_deref())?,
            };
            Ok(Contestant { side, tool, cc: &options.cc, scratch })
        };
        Side::value_variants().iter().filter(|side| options.sides.contains(side)).map(contestant).collect()
    }

    pub(super) fn prepare(&self, benchmark: &Benchmark) -> Result<()> {
        let mut build = Command::new(&self.tool);
        match self.side {
            Side::Interpreter | Side::Python => return Ok(()),
            Side::Native => {
                let flags = format!("{ALIGNMENT} {}", env::var("CFLAGS").unwrap_or_default());
                build.arg("build").arg(benchmark.file("lucid")).arg("--cc").arg(self.cc).env("CFLAGS", flags);
            }
            Side::C => {
                let source = benchmark.file("c");
                let gmp = read(&source)?.contains("<gmp.h>").then_some("-lgmp");
                build.args(["-O3", "-ffp-contract=off", ALIGNMENT]).arg(source).arg("-lm").args(gmp);
            }
        }
        succeed(build.arg("-o").arg(self.executable(benchmark)))
    }

    pub(super) fn command(&self, benchmark: &Benchmark) -> Command {
        let mut command = Command::new(&self.tool);
        match self.side {
            Side::Native | Side::C => return Command::new(self.executable(benchmark)),
            Side::Interpreter => command.arg("run").arg(benchmark.file("lucid")),
            Side::Python => command.arg(benchmark.file("py")),
        };
        command
    }

    pub(super) fn version(&self) -> Result<String> {
        match self.side {
            Side::Native => Ok(format!("{}, {}", version(&self.tool)?, version(self.cc)?)),
            _ => version(&self.tool),
        }
    }

    fn executable(&self, benchmark: &Benchmark) -> PathBuf {
        self.scratch.join(format!("{}-{}", benchmark.name, self.side))
    }
}

fn version(tool: &Path) -> Result<String> {
    let (output, _) = measure(Command::new(tool).arg("--version"))?;
    Ok(output.lines().next().unwrap_or_default().to_owned())
}

/// Asks each candidate for its real executable, so that no version manager's shim is timed with it.
fn find_python(chosen: Option<&Path>) -> Result<PathBuf> {
    const PROBE: &str = "import sys
if sys.implementation.name == 'cpython' and sys.version_info[:2] == (3, 14):
    print(sys.executable, end='')";
    let candidates = chosen.map_or_else(|| vec![Path::new("python3.14"), Path::new("python3")], |chosen| vec![chosen]);
    let mut answers = candidates.iter().filter_map(|python| Command::new(python).args(["-c", PROBE]).output().ok());
    let found = answers.find(|answer| !answer.stdout.is_empty()).with_context(|| {
        format!(
            "none of {candidates:?} is CPython 3.14: name one with --python or $LUCID_BENCH_PYTHON \
             (conda-forge has `python=3.14`), or leave it out with `--sides native,c`"
        )
    })?;
    Ok(String::from_utf8(found.stdout)?.into())
}
