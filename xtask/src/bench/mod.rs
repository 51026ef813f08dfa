//! `cargo xtask bench`.
//!
//! Every side of every program first runs once, untimed, to show that it prints the expected output. Then the sides
//! take turns, so that a change in the machine's load falls on all of them alike, and each ratio is the median of
//! the rounds' own ratios.

mod side;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::benchmark::Benchmark;
use side::{Contestant, Side};
use table::Row;

#[derive(Args)]
pub(crate) struct Options {
    /// The programs to measure [default: all]
    programs: Vec<String>,
    /// What to compare
    #[arg(long, value_enum, value_delimiter = ',', default_value = "native,c,python")]
    sides: Vec<Side>,
    /// Timed runs of each side
    #[arg(long, default_value = "5")]
    runs: NonZeroUsize,
    /// CPython 3.14 [default: python3.14 or python3 on the PATH]
    #[arg(long, env = "LUCID_BENCH_PYTHON")]
    python: Option<PathBuf>,
    /// The C compiler, for Lucid and the twins alike
    #[arg(long, default_value = "gcc")]
    cc: PathBuf,
    /// Measure this `lucid` instead of a release build of the checkout
    #[arg(long)]
    lucid: Option<PathBuf>,
    /// Use the tests' small sizes, to try the set-up; the figures then mean little
    #[arg(long)]
    small: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let benchmarks = chosen(options)?;
    let scratch = tempfile::tempdir()?;
    let contestants = Contestant::all(options, scratch.path())?;
    for benchmark in &benchmarks {
        eprintln!("checking {}", benchmark.name);
        for contestant in &contestants {
            contestant.prepare(benchmark)?;
            benchmark.run(contestant.command(benchmark))?;
        }
    }
    let rows = benchmarks.iter().map(|benchmark| time(benchmark, &contestants, options.runs.get()));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let sides: Vec<_> = contestants.iter().map(|contestant| contestant.side).collect();
    println!("CPU time, as the median of {} alternating runs:\n\n{}", options.runs, table::times(&sides, &rows));
    println!("Peak memory:\n\n{}", table::memory(&sides, &rows));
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
    if options.small { benchmarks.into_iter().map(Benchmark::small).collect() } else { Ok(benchmarks) }
}

fn time(benchmark: &Benchmark, contestants: &[Contestant], runs: usize) -> Result<Row> {
    eprintln!("timing {}", benchmark.name);
    let round = |_| contestants.iter().map(|contestant| benchmark.run(contestant.command(benchmark))).collect();
    Ok(Row { name: benchmark.name.clone(), rounds: (0..runs).map(round).collect::<Result<_>>()? })
}
