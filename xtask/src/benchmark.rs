//! The programs of `benchmarks/`, each a folder with the same algorithm in Lucid, Python and C.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Error, Result, bail, ensure};
use clap::ValueEnum;

use crate::process::{Usage, measure};
use crate::workspace;

/// Each group has its own tables and means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Group {
    /// The classic kernels, by which languages are usually compared
    Core,
    /// Programs written with no thought for the compiler
    Everyday,
    /// Timed together with their compilation
    WithBuild,
}

impl Group {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Group::Core => "Core programs",
            Group::Everyday => "Everyday programs",
            Group::WithBuild => "Compilation included",
        }
    }
}

pub(crate) struct Benchmark {
    pub(crate) name: String,
    pub(crate) group: Group,
    /// The program's one argument.
    pub(crate) size: String,
    expected: String,
}

impl Benchmark {
    /// In the order of `sizes.tsv`.
    pub(crate) fn all() -> Result<Vec<Benchmark>> {
        let row = |line: &str| {
            let [name, size, group] = line.split('\t').collect::<Vec<_>>()[..] else {
                bail!("sizes.tsv wants a name, a size and a group in {line:?}")
            };
            let group = Group::from_str(group, false).map_err(Error::msg)?;
            let expected = read(&folder().join(name).join("expected.txt"))?;
            Ok(Benchmark { name: name.to_owned(), group, size: size.to_owned(), expected })
        };
        read(&folder().join("sizes.tsv"))?.lines().map(row).collect()
    }

    /// The same program at the size that the tests use.
    pub(crate) fn small(self) -> Result<Benchmark> {
        Ok(Benchmark { size: read(&self.file("args"))?.trim().to_owned(), expected: read(&self.file("out"))?, ..self })
    }

    pub(crate) fn file(&self, extension: &str) -> PathBuf {
        folder().join(&self.name).join(&self.name).with_extension(extension)
    }

    /// Runs one form of the program, which must print the expected output.
    pub(crate) fn run(&self, mut command: Command) -> Result<Usage> {
        let (output, usage) = measure(command.arg(&self.size))?;
        ensure!(output == self.expected, "{command:?} printed\n{output}instead of\n{}", self.expected);
        Ok(usage)
    }
}

fn folder() -> PathBuf {
    workspace::root().join("benchmarks")
}

pub(crate) fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_output_is_never_measured() {
        let benchmark =
            Benchmark { name: "echo".to_owned(), group: Group::Core, size: "7".to_owned(), expected: "7\n".to_owned() };
        assert!(benchmark.run(Command::new("echo")).is_ok());
        assert!(benchmark.run(Command::new("true")).unwrap_err().to_string().contains("instead of"));
    }

    #[test]
    fn every_benchmark_has_its_twins_and_a_small_size() {
        for benchmark in Benchmark::all().unwrap() {
            assert!(
                ["lucid", "py", "c"].iter().all(|extension| benchmark.file(extension).is_file()),
                "{}",
                benchmark.name
            );
            benchmark.small().unwrap();
        }
    }
}
