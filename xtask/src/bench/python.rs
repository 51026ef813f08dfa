//! `cargo xtask bench-python`: what it costs to be called from Python.

use std::fs;

use anyhow::Result;

use super::Setup;
use super::side::{Contestant, Side};
use crate::benchmark::Benchmark;
use crate::process::succeed;

const TRIVIAL: &str = "def add(a: int, b: int) -> int:\n    return a + b\n\n\
    def size(text: str) -> int:\n    return len(text)\n\n\
    def total(numbers: ~list[float]) -> float:\n    return sum(numbers)\n";

pub(crate) fn run(setup: &Setup) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let [lucid, python] = [Side::Native, Side::Python].map(|side| Contestant::new(side, setup, scratch.path()));
    let (lucid, python) = (lucid?, python?);
    let nbody = Benchmark::all()?.into_iter().find(|it| it.name == "nbody").expect("it is a core program");
    fs::copy(nbody.file("lucid"), scratch.path().join("nbody.lucid"))?;
    fs::write(scratch.path().join("trivial.lucid"), TRIVIAL)?;
    fs::write(scratch.path().join("calls.py"), include_str!("calls.py"))?;
    for (source, flags) in [("nbody.lucid", &[][..]), ("nbody.lucid", &["--python"]), ("trivial.lucid", &["--python"])]
    {
        let output = scratch.path().join(if flags.is_empty() { "nbody" } else { "" });
        let mut build = lucid.tool();
        succeed(
            build
                .arg("build")
                .args(flags)
                .arg("--cc")
                .arg(&setup.cc)
                .arg("-o")
                .arg(output)
                .arg(scratch.path().join(source)),
        )?;
    }
    succeed(python.tool().arg(scratch.path().join("calls.py")).arg(&nbody.size).arg(setup.runs.to_string()))
}
