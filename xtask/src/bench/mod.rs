//! `cargo xtask bench`.
//!
//! Every side of every program first runs once, untimed, to show that it prints the expected output. Then the sides
//! take turns, so that a change in the machine's load falls on all of them alike, and each ratio is the median of
//! the rounds' own ratios.

mod chart;
pub(crate) mod editor;
pub(crate) mod library;
pub(crate) mod python;
mod side;
pub(crate) mod sizes;
mod statistics;
mod table;
pub(crate) mod tools;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::benchmark::{Benchmark, Group};
use side::{Contestant, Side};
use statistics::{Results, Row};

#[derive(Args)]
pub(crate) struct Options {
    /// The programs to measure [default: all]
    programs: Vec<String>,
    /// Measure only this group
    #[arg(long, value_enum)]
    group: Option<Group>,
    /// What to compare [default: native,c,python, and pypy if it is installed]
    #[arg(long, value_enum, value_delimiter = ',')]
    sides: Vec<Side>,
    /// The interpreters, which take tens of times longer, sit out the rounds after this many
    #[arg(long, default_value = "3")]
    slow_runs: NonZeroUsize,
    /// Draw the core programs' mean times in this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Use the tests' small sizes, to try the set-up; the figures then mean little
    #[arg(long)]
    small: bool,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Args)]
pub(crate) struct Setup {
    /// Timed runs of each side
    #[arg(long, default_value = "15")]
    runs: NonZeroUsize,
    /// CPython 3.14 [default: python3.14 or python3 on the PATH]
    #[arg(long, env = "LUCID_BENCH_PYTHON")]
    python: Option<PathBuf>,
    /// The C compiler, for Lucid and the twins alike
    #[arg(long, default_value = "gcc")]
    cc: PathBuf,
    /// The compiler of the `llvm` side
    #[arg(long, default_value = "clang")]
    clang: PathBuf,
    /// Measure this `lucid` instead of a release build of the checkout
    #[arg(long)]
    lucid: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let benchmarks = chosen(options)?;
    let scratch = tempfile::tempdir()?;
    let sides = if options.sides.is_empty() { Side::usual() } else { options.sides.clone() };
    let sides: Vec<_> = Side::value_variants().iter().copied().filter(|side| sides.contains(side)).collect();
    let can_chart = sides.contains(&Side::C) && benchmarks.iter().any(|benchmark| benchmark.group == Group::Core);
    ensure!(options.chart.is_none() || can_chart, "the chart needs the `c` side and a core program");
    let contestants = sides.iter().map(|&side| Contestant::new(side, &options.setup, scratch.path()));
    let contestants = contestants.collect::<Result<Vec<_>>>()?;
    for benchmark in &benchmarks {
        eprintln!("checking {}", benchmark.name);
        for contestant in &contestants {
            contestant.build(benchmark)?;
            contestant.measure(benchmark)?;
        }
    }
    for benchmarks in benchmarks.chunk_by(|left, right| left.group == right.group) {
        let rows = benchmarks.iter().map(|benchmark| time(benchmark, &contestants, options));
        let results = Results { sides: sides.clone(), rows: rows.collect::<Result<_>>()? };
        let group = benchmarks[0].group;
        println!("## {}\n\n{}\n{}", group.title(), table::times(&results), table::memory(&results));
        if let (Group::Core, Some(file)) = (group, &options.chart) {
            fs::write(file, chart::draw(&results))?;
        }
    }
    let (runs, slow_runs) = (options.setup.runs, options.slow_runs.min(options.setup.runs));
    println!("These are medians of {runs} alternating runs, or {slow_runs} for an interpreter.\n");
    for contestant in &contestants {
        println!("- {}: {}", contestant.side, contestant.version()?);
    }
    Ok(())
}

fn chosen(options: &Options) -> Result<Vec<Benchmark>> {
    let mut benchmarks = Benchmark::all()?;
    let names: Vec<_> = benchmarks.iter().map(|benchmark| benchmark.name.as_str()).collect();
    for name in &options.programs {
        ensure!(names.contains(&name.as_str()), "there is no benchmark `{name}`; there are {}", names.join(", "));
    }
    benchmarks.retain(|benchmark| options.programs.is_empty() || options.programs.contains(&benchmark.name));
    benchmarks.retain(|benchmark| options.group.is_none_or(|group| group == benchmark.group));
    if options.small { benchmarks.into_iter().map(Benchmark::small).collect() } else { Ok(benchmarks) }
}

fn time(benchmark: &Benchmark, contestants: &[Contestant], options: &Options) -> Result<Row> {
    eprintln!("timing {}", benchmark.name);
    let round = |number| {
        let takes_part =
            |side| matches!(side, Side::Native | Side::Llvm | Side::Jit | Side::C) || number < options.slow_runs.get();
        contestants.iter().map(|it| takes_part(it.side).then(|| it.measure(benchmark)).transpose()).collect()
    };
    Ok(Row { name: benchmark.name.clone(), rounds: (0..options.setup.runs.get()).map(round).collect::<Result<_>>()? })
}
