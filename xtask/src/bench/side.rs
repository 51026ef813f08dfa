//! The ways to build and run a benchmark.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::Setup;
use crate::benchmark::{Benchmark, Group, read};
use crate::process::{Usage, measure};
use crate::workspace;

/// Where a function happens to start can move a small loop's time more than the code itself does.
const ALIGNMENT: &str = "-falign-functions=64";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Side {
    /// Lucid through C
    Native,
    /// Lucid through LLVM
    Llvm,
    /// `lucid run --jit`, with all its compilation
    Jit,
    Interpreter,
    C,
    Python,
    Pypy,
}

impl Side {
    pub(super) fn usual() -> Vec<Side> {
        [Side::Native, Side::C, Side::Python].into_iter().chain(find_pypy().ok().map(|_| Side::Pypy)).collect()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Side::Native => "Native",
            Side::Llvm => "LLVM",
            Side::Jit => "JIT",
            Side::Interpreter => "Interpreter",
            Side::C => "C",
            Side::Python => "CPython",
            Side::Pypy => "PyPy",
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
    pub(super) fn new(side: Side, setup: &'a Setup, scratch: &'a Path) -> Result<Contestant<'a>> {
        let tool = match side {
            Side::Native | Side::Llvm | Side::Jit | Side::Interpreter => {
                setup.lucid.clone().map_or_else(workspace::release_lucid, Ok)?
            }
            Side::C => setup.cc.clone(),
            Side::Python => find_python(setup.python.as_deref())?,
            Side::Pypy => find_pypy()?,
        };
        Ok(Contestant { side, tool, cc: if side == Side::Llvm { &setup.clang } else { &setup.cc }, scratch })
    }

    pub(super) fn tool(&self) -> Command {
        Command::new(&self.tool)
    }

    /// Makes the side's executable, if it has one, and gives what that cost.
    pub(super) fn build(&self, benchmark: &Benchmark) -> Result<Option<Usage>> {
        let mut build = self.tool();
        match self.side {
            Side::Jit | Side::Interpreter | Side::Python | Side::Pypy => return Ok(None),
            Side::Native | Side::Llvm => {
                let flags = format!("{ALIGNMENT} {}", env::var("CFLAGS").unwrap_or_default());
                build.arg("build").arg(benchmark.file("lucid")).arg("--cc").arg(self.cc).env("CFLAGS", flags);
                build.args((self.side == Side::Llvm).then_some("--backend=llvm"));
            }
            Side::C => {
                let source = benchmark.file("c");
                let gmp = read(&source)?.contains("<gmp.h>").then_some("-lgmp");
                build.args(["-O3", "-ffp-contract=off", ALIGNMENT]).arg(source).arg("-lm").args(gmp);
            }
        }
        Ok(Some(measure(build.arg("-o").arg(self.executable(benchmark)))?.1))
    }

    pub(super) fn measure(&self, benchmark: &Benchmark) -> Result<Usage> {
        let build = if benchmark.group == Group::WithBuild { self.build(benchmark)? } else { None };
        let run = benchmark.run(self.command(benchmark))?;
        Ok(build.map_or(run, |build| build.then(run)))
    }

    fn command(&self, benchmark: &Benchmark) -> Command {
        let mut command = self.tool();
        match self.side {
            Side::Native | Side::Llvm | Side::C => return Command::new(self.executable(benchmark)),
            Side::Jit => command.args(["run", "--jit"]).arg(benchmark.file("lucid")),
            Side::Interpreter => command.arg("run").arg(benchmark.file("lucid")),
            Side::Python | Side::Pypy => command.arg(benchmark.file("py")),
        };
        command
    }

    pub(super) fn version(&self) -> Result<String> {
        match self.side {
            Side::Native | Side::Llvm => Ok(format!("{}, {}", version(&self.tool)?, version(self.cc)?)),
            _ => version(&self.tool),
        }
    }

    fn executable(&self, benchmark: &Benchmark) -> PathBuf {
        self.scratch.join(format!("{}-{}", benchmark.name, self.side))
    }
}

fn version(tool: &Path) -> Result<String> {
    let (output, _) = measure(Command::new(tool).arg("--version"))?;
    // PyPy names itself on the second line.
    let lines = output.lines().enumerate().filter(|(index, line)| *index == 0 || line.contains("PyPy"));
    Ok(lines.map(|(_, line)| line).collect::<Vec<_>>().join(" "))
}

fn find_pypy() -> Result<PathBuf> {
    which::which("pypy3").context("there is no `pypy3` on the PATH")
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
