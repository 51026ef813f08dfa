//! `cargo xtask fuzz`: long runs of `lucid-fuzz`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use lucid_fuzz::damage::{self, Parser, Tally};
use lucid_fuzz::{Tools, wrong_code};

use crate::process::succeed;
use crate::workspace;

/// Enough programs in a file to hide the cost of the code that they share.
const BATCH: u64 = 100;

/// The bug's name, its file under `lucid-mir/src`, the text that it replaces there, and its own.
const PLANTED: [(&str, &str, &str, &str); 2] = [
    ("range analysis", "passes/ranges/interval.rs", "limit_of_sum(a.high, -b.low)", "limit_of_sum(a.high, -b.high)"),
    ("counts", "counts/borrowing.rs", "written.meets(&chain)", "written.meets(&chain) && block.is_some()"),
];

#[derive(Args)]
pub(crate) struct Options {
    /// What to try [default: all but `planted`]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// The first seed
    #[arg(long, default_value = "0")]
    seed: u64,
    /// How many programs or inputs each part tries
    #[arg(long, default_value = "20000")]
    count: u64,
    /// CPython 3.13
    #[arg(long, env = "LUCID_ORACLE", default_value = "python3.13")]
    python: PathBuf,
    /// The binary to try [default: a release build of the checkout]
    #[arg(long)]
    lucid: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// Generated programs on every engine, beside CPython
    Programs,
    /// Damaged test programs
    Sources,
    /// Damaged bundles
    Bundles,
    /// Damaged text for `json.loads`
    Json,
    /// Damaged patterns for `re`
    Patterns,
    /// Generated programs on builds of the checkout with a bug put in, which they must find
    Planted,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let lucid =
        options.lucid.as_ref().map_or_else(workspace::release_lucid, |lucid| Ok(std::path::absolute(lucid)?))?;
    let findings = workspace::target().join("fuzz");
    fs::create_dir_all(&findings)?;
    let python = which::which(&options.python).context("`--python` names CPython 3.13")?;
    let tools = Tools { lucid, python, has_clang: true, has_tcc: which::which("tcc").is_ok(), cache: findings.clone() };
    let (seeds, corpus) =
        (options.seed..options.seed + options.count, damage::corpus(&workspace::root().join("tests"))?);
    let usual = [Part::Programs, Part::Sources, Part::Bundles, Part::Json, Part::Patterns];
    let mut faults = 0;
    for &part in if options.parts.is_empty() { &usual[..] } else { &options.parts } {
        let damaged = |size, work: &(dyn Fn(Range<u64>) -> Result<Tally> + Sync)| {
            report(part, in_batches(seeds.clone(), size, work)?, &findings)
        };
        faults += match part {
            Part::Programs => programs(&tools, seeds.clone(), &findings)?,
            Part::Sources => damaged(100, &|seeds| damage::sources(&tools, &corpus, seeds))?,
            Part::Bundles => damaged(100, &|seeds| damage::bundles(&tools, &corpus, seeds))?,
            Part::Json => damaged(10_000, &|seeds| damage::texts(&tools, Parser::Json, seeds))?,
            Part::Patterns => damaged(10_000, &|seeds| damage::texts(&tools, Parser::Patterns, seeds))?,
            Part::Planted => planted(&tools, seeds.clone(), &findings).map(|()| 0)?,
        };
    }
    ensure!(faults == 0, "{faults} faults are in {}", findings.display());
    Ok(())
}

/// On all cores.
fn in_batches<T: Send>(seeds: Range<u64>, size: u64, work: impl Fn(Range<u64>) -> Result<T> + Sync) -> Result<Vec<T>> {
    let starts = Mutex::new(seeds.clone().step_by(size as usize));
    let next = || starts.lock().expect("taking a number cannot panic").next();
    let worker =
        || std::iter::from_fn(next).map(|start| work(start..seeds.end.min(start + size))).collect::<Result<Vec<T>>>();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(worker)).collect();
        let results = workers.into_iter().map(|worker| worker.join().expect("a worker does not panic"));
        Ok(results.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    })
}

/// Gives the number of faults.
fn programs(tools: &Tools, seeds: Range<u64>, findings: &Path) -> Result<usize> {
    let passes = wrong_code::passes(tools)?;
    let outcomes = in_batches(seeds.clone(), BATCH, |seeds| {
        let settings = wrong_code::settings(tools, &passes, seeds.start / BATCH);
        let finding = wrong_code::try_batch(tools, seeds.clone(), &settings)?;
        if let Some(finding) = &finding {
            keep(finding, &findings.join(format!("program-{}", seeds.start)))?;
        } else if seeds.end % 1000 == 0 {
            println!("programs: at seed {}", seeds.end);
        }
        Ok(finding.map(|_| seeds.end))
    })?;
    let clean_since = outcomes.iter().flatten().copied().max().unwrap_or(seeds.start);
    println!("programs: {} tried, and the last {} found nothing", seeds.end - seeds.start, seeds.end - clean_since);
    Ok(outcomes.iter().flatten().count())
}

fn keep(finding: &wrong_code::Finding, stem: &Path) -> Result<()> {
    fs::write(stem.with_extension("lucid"), &finding.lucid)?;
    fs::write(stem.with_extension("py"), &finding.python)?;
    let wrong_code::Setting { flags, c_flags } = &finding.setting;
    println!("CFLAGS='{c_flags}' lucid run {} {}.lucid\n{}", flags.join(" "), stem.display(), finding.symptom);
    Ok(())
}

fn report(part: Part, tallies: Vec<Tally>, findings: &Path) -> Result<usize> {
    let name = format!("{part:?}").to_lowercase();
    let (accepted, refused) = tallies.iter().fold((0, 0), |sum, it| (sum.0 + it.accepted, sum.1 + it.refused));
    let faults: Vec<_> = tallies.into_iter().flat_map(|tally| tally.faults).collect();
    for (number, (input, symptom)) in faults.iter().enumerate() {
        let file = findings.join(format!("{name}-{number}"));
        fs::write(&file, input)?;
        println!("{}: {symptom}", file.display());
    }
    println!("{name}: {accepted} accepted, {refused} refused, {} faults", faults.len());
    Ok(faults.len())
}

/// The copy of the checkout has a target folder of its own, so that nothing with a bug in it is ever taken for fresh.
fn planted(sound: &Tools, seeds: Range<u64>, findings: &Path) -> Result<()> {
    let copy = workspace::target().join("planted");
    let mut export = Command::new("git");
    succeed(export.current_dir(workspace::root()).args(["checkout-index", "-af", "--prefix"]).arg(copy.join("")))?;
    let (python, cache) = (sound.python.clone(), sound.cache.clone());
    let tools = Tools { lucid: copy.join("target/debug/lucid"), python, cache, ..*sound };
    let settings = [wrong_code::Setting::new(&["--native"])];
    'bugs: for (name, file, right, wrong) in PLANTED {
        let file = copy.join("compiler/crates/lucid-mir/src").join(file);
        let original = fs::read_to_string(&file)?;
        ensure!(original.contains(right), "{} no longer says `{right}`", file.display());
        fs::write(&file, original.replacen(right, wrong, 1))?;
        let mut build = workspace::cargo();
        build.current_dir(&copy).args([
            "build",
            "--quiet",
            "--package=lucid-cli",
            "--no-default-features",
            "--target-dir=target",
        ]);
        let built = succeed(&mut build);
        fs::write(&file, original)?;
        built?;
        for start in seeds.clone().step_by(BATCH as usize) {
            let Some(finding) = wrong_code::try_batch(&tools, start..start + BATCH, &settings)? else { continue };
            ensure!(
                wrong_code::try_batch(sound, start..start + BATCH, &settings)?.is_none(),
                "seed {start} fails without a bug"
            );
            println!("the bug in the {name} was found within {} programs", start + BATCH - seeds.start);
            keep(&finding, &findings.join(format!("planted-{}", name.replace(' ', "-"))))?;
            continue 'bugs;
        }
        bail!("the bug in the {name} was not found");
    }
    Ok(())
}
