//! `cargo xtask bench-library`: the standard library beside CPython's, and on ten times the input.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::Setup;
use super::side::{Contestant, Side};
use super::statistics::median;
use crate::process::{measure, succeed};
use crate::workspace;

const INPUTS: [&str; 4] = ["log", "words", "csv", "json"];
const TASKS: [&str; 9] = [
    "lines",
    "words",
    "json_loads",
    "json_dumps",
    "csv_reader",
    "sorted_lines",
    "sorted_numbers",
    "re_match",
    "re_search",
];

/// Only the first rounds also run the larger input.
const LARGE_ROUNDS: usize = 3;

#[derive(Args)]
pub(crate) struct Options {
    /// The tasks to measure [default: all]
    #[arg(value_parser = TASKS)]
    tasks: Vec<String>,
    /// The size of each input; Lucid also runs on ten times this
    #[arg(long, default_value = "50")]
    megabytes: u64,
    #[command(flatten)]
    setup: Setup,
}

struct Run {
    seconds: f64,
    summary: String,
    peak_mebibytes: f64,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (scratch, sources) = (tempfile::tempdir()?, workspace::root().join("benchmarks/library"));
    let at = |name: &str| scratch.path().join(name);
    let [lucid, python] =
        [Side::Native, Side::Python].map(|side| Contestant::new(side, &options.setup, scratch.path()));
    let (lucid, python) = (lucid?, python?);
    for name in ["generate", "tasks"] {
        let source = sources.join(name).with_extension("lucid");
        succeed(lucid.tool().arg("build").arg(source).arg("--cc").arg(&options.setup.cc).arg("-o").arg(at(name)))?;
    }
    generate(&at("generate"), &at("usual"), options.megabytes)?;
    generate(&at("generate"), &at("large"), 10 * options.megabytes)?;

    println!("| Task | Native (s) | CPython (s) | CPython / Native | Time at 10x | Peak at 1x, 10x (MiB) |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for task in TASKS.into_iter().filter(|task| options.tasks.is_empty() || options.tasks.iter().any(|it| it == task)) {
        let (mut pairs, mut large) = (Vec::new(), Vec::new());
        for round in 0..options.setup.runs.get() {
            let ours = timed(Command::new(at("tasks")).arg(at("usual")).arg(task))?;
            let theirs = timed(python.tool().arg(sources.join("tasks.py")).arg(at("usual")).arg(task))?;
            ensure!(ours.summary == theirs.summary, "{task} gave\n{}instead of\n{}", ours.summary, theirs.summary);
            pairs.push([ours, theirs]);
            if round < LARGE_ROUNDS {
                large.push(timed(Command::new(at("tasks")).arg(at("large")).arg(task))?);
            }
        }
        let [ours, theirs] = [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side].seconds)));
        let ratio = median(pairs.iter().map(|[ours, theirs]| theirs.seconds / ours.seconds));
        let growth = median(large.iter().zip(&pairs).map(|(large, [usual, _])| large.seconds / usual.seconds));
        let (peak, large_peak) = (pairs[0][0].peak_mebibytes, large[0].peak_mebibytes);
        println!("| {task} | {ours:.3} | {theirs:.3} | {ratio:.2} | {growth:.1} | {peak:.0}, {large_peak:.0} |");
    }
    Ok(())
}

fn generate(generator: &Path, folder: &Path, megabytes: u64) -> Result<()> {
    fs::create_dir(folder)?;
    INPUTS.into_iter().try_for_each(|kind| {
        let size = (megabytes * 1_000_000).to_string();
        succeed(Command::new(generator).args([kind, &size]).stdout(File::create(folder.join(kind))?))
    })
}

/// A task times itself, so as to leave out what only prepares it.
fn timed(command: &mut Command) -> Result<Run> {
    let (output, usage) = measure(command)?;
    let (seconds, summary) = output.split_once('\n').context("a task prints its time first")?;
    Ok(Run { seconds: seconds.parse()?, summary: summary.to_owned(), peak_mebibytes: usage.peak_mebibytes })
}
