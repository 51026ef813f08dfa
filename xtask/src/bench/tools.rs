//! `cargo xtask bench-tools`: how long a user waits for `lucid` itself.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Setup;
use super::side::{Contestant, Side};
use super::statistics::median;
use crate::benchmark::Benchmark;
use crate::process::measure;

/// Ordinary code, in which every `NTH` makes a name of its own for each copy.
const CHECKED_UNIT: &str = include_str!("checked_unit.lucid");
const CHECKED_LINES: [usize; 4] = [10_000, 25_000, 50_000, 100_000];

/// A start takes milliseconds, so one measurement is this many.
const STARTS: u32 = 20;

pub(crate) fn run(setup: &Setup) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let [lucid, c, python] = [Side::Native, Side::C, Side::Python].map(|side| Contestant::new(side, setup, folder));
    let (lucid, c, python) = (lucid?, c?, python?);

    let hello = folder.join("hello.lucid");
    fs::write(&hello, "print('hello')\n")?;
    let start = |contestant: &Contestant, arguments: &[&str]| {
        let once = |_| {
            let (output, usage) = measure(contestant.tool().args(arguments).arg(&hello))?;
            ensure!(output == "hello\n", "{} printed {output:?}", contestant.side);
            Ok(usage.cpu_seconds / f64::from(STARTS))
        };
        (0..STARTS).map(once).sum::<Result<f64>>()
    };
    let nbody = Benchmark::all()?.into_iter().find(|benchmark| benchmark.name == "nbody").context("no nbody")?;
    let build =
        |contestant: &Contestant| anyhow::Ok(contestant.build(&nbody)?.context("nothing was built")?.cpu_seconds);

    println!("| Task | Lucid (ms) | Peer (ms) | Lucid / peer |\n| --- | ---: | ---: | ---: |");
    compare("`lucid run` of hello world; CPython", setup, || Ok([start(&lucid, &["run"])?, start(&python, &[])?]))?;
    compare("`lucid run --jit` of hello world; CPython", setup, || {
        Ok([start(&lucid, &["run", "--jit"])?, start(&python, &[])?])
    })?;
    compare("`lucid build` of nbody; the C compiler on its twin", setup, || Ok([build(&lucid)?, build(&c)?]))?;
    time_checker(&lucid, setup, folder)
}

/// The first round fills the caches, and does not count.
fn rounds<T>(setup: &Setup, round: impl Fn() -> Result<T>) -> Result<Vec<T>> {
    round()?;
    (0..setup.runs.get()).map(|_| round()).collect()
}

fn compare(task: &str, setup: &Setup, round: impl Fn() -> Result<[f64; 2]>) -> Result<()> {
    let rounds = rounds(setup, round)?;
    let [ours, theirs] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side] * 1000.0)));
    let ratio = median(rounds.iter().map(|[ours, theirs]| ours / theirs));
    println!("| {task} | {ours:.1} | {theirs:.1} | {ratio:.2} |");
    Ok(())
}

pub(super) fn checked_units(lines: usize) -> String {
    (0..lines / CHECKED_UNIT.lines().count()).map(|copy| CHECKED_UNIT.replace("NTH", &copy.to_string())).collect()
}

fn time_checker(lucid: &Contestant, setup: &Setup, folder: &Path) -> Result<()> {
    let file = |lines| folder.join(format!("lines_{lines}.lucid"));
    for lines in CHECKED_LINES {
        fs::write(file(lines), checked_units(lines))?;
    }
    let check = |&lines| Ok(measure(lucid.tool().arg("check").arg(file(lines)))?.1.cpu_seconds);
    let rounds = rounds(setup, || CHECKED_LINES.iter().map(check).collect::<Result<Vec<_>>>())?;
    println!("\n| Lines | `lucid check` (s) | Lines a second |\n| ---: | ---: | ---: |");
    for (index, lines) in CHECKED_LINES.into_iter().enumerate() {
        let seconds = median(rounds.iter().map(|round| round[index]));
        println!("| {lines} | {seconds:.3} | {:.0} |", lines as f64 / seconds);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checked_files_have_exactly_the_lines_reported() {
        assert!(CHECKED_LINES.iter().all(|lines| lines % CHECKED_UNIT.lines().count() == 0));
    }
}
