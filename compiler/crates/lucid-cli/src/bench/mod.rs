//! `lucid bench`.
//!
//! Every engine first runs once, untimed, which warms the caches and shows its output. Then the engines take turns, so
//! that a change in the machine's load falls on all of them alike.

mod contestant;
mod summary;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lucid_diagnostics::{Span, msg};
use lucid_driver::{Backend, Bundle, io_reason};

use crate::arguments::{Bench, Engine};
use crate::console::Console;
use crate::invocation::Invocation;
use crate::status::Status;
use contestant::{Contestant, Sample};
use summary::Summary;

/// One use of the command.
struct Trial<'a> {
    options: &'a Bench,
    invocation: Invocation,
    /// Holds what is built, and what the program writes.
    scratch: &'a Path,
    /// It draws only on a terminal.
    progress: ProgressBar,
    console: Console,
}

pub(crate) fn run(options: &Bench, console: Console) -> Result<Status, Status> {
    let invocation = Invocation::new(&options.path_and_arguments).map_err(|error| console.refuse(error))?;
    let engines = engines(options, &invocation.path);
    let unwritable = |error| msg::unwritable_output(Span::NOWHERE, std::env::temp_dir().display(), io_reason(&error));
    let scratch = tempfile::tempdir().map_err(|error| console.fail(unwritable(error)))?;
    let steps = (options.runs.get() as u64).saturating_add(1).saturating_mul(engines.len() as u64);
    let style = ProgressStyle::with_template("{msg:6} {wide_bar} {pos}/{len} {eta}").expect("the template is right");
    let progress = ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear);
    let trial = Trial { options, invocation, scratch: scratch.path(), progress, console };

    let summaries = trial.measure(&engines)?;
    drop(trial);
    let is_json = options.json || !console.is_for_person();
    console.print(&if is_json { summary::json(&summaries) } else { summary::table(&summaries) })?;
    Ok(Status::Success)
}

fn engines(options: &Bench, path: &Path) -> Vec<Engine> {
    let mut engines = Vec::new();
    for &engine in &options.engines {
        engines.extend((!engines.contains(&engine)).then_some(engine));
    }
    let usual = match options.toolchain.backend {
        _ if Bundle::is_at(path) => Engine::Jit,
        Backend::C => Engine::C,
        Backend::Llvm => Engine::Llvm,
    };
    if engines.is_empty() { vec![usual] } else { engines }
}

impl Trial<'_> {
    fn measure(&self, engines: &[Engine]) -> Result<Vec<Summary>, Status> {
        let prepare = |&engine| Contestant::prepare(engine, engine == engines[0], self);
        let contestants = engines.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
        for contestant in &contestants {
            let (first, output) = (&contestants[0], self.create(&contestant.output_file())?);
            self.run_once(contestant, output.into())?;
            if !are_equal(&self.scratch.join(first.output_file()), &self.scratch.join(contestant.output_file())) {
                return Err(self.fail(msg::engines_disagree(Span::NOWHERE, &first.name, &contestant.name)));
            }
        }
        let mut samples = vec![Vec::new(); engines.len()];
        for _ in 0..self.options.runs.get() {
            for (contestant, samples) in contestants.iter().zip(&mut samples) {
                samples.push(self.run_once(contestant, Stdio::null())?);
            }
        }
        Ok(contestants.into_iter().zip(samples).map(|(it, samples)| Summary::new(it.name, &samples)).collect())
    }

    fn run_once(&self, contestant: &Contestant, output: Stdio) -> Result<Sample, Status> {
        const ERRORS: &str = "errors";
        self.progress.set_message(contestant.name.clone());
        let open = |path: &Path| {
            File::open(path)
                .map_err(|error| self.fail(msg::unreadable_source(Span::NOWHERE, path.display(), io_reason(&error))))
        };
        let input = self.options.input.as_deref().map(open).transpose()?.map_or_else(Stdio::null, Stdio::from);
        let mut command = contestant.command();
        command.args(&self.invocation.arguments).stdin(input).stdout(output).stderr(self.create(ERRORS)?);
        let (status, sample) = contestant::time(&mut command).map_err(|error| self.cannot_start(&command, &error))?;
        if !status.success() {
            self.pass_on(&[], &fs::read(self.scratch.join(ERRORS)).unwrap_or_default());
            return Err(self.fail(msg::benchmark_failed(Span::NOWHERE, &contestant.name, status)));
        }
        self.progress.inc(1);
        Ok(sample)
    }

    fn create(&self, name: &str) -> Result<File, Status> {
        let path = self.scratch.join(name);
        File::create(&path)
            .map_err(|error| self.fail(msg::unwritable_output(Span::NOWHERE, path.display(), io_reason(&error))))
    }

    /// Shows what another process wrote. There is nowhere to report that this failed.
    fn pass_on(&self, output: &[u8], errors: &[u8]) {
        let _ = self.progress.suspend(|| io::stdout().write_all(output).and(io::stderr().write_all(errors)));
    }

    fn cannot_start(&self, command: &std::process::Command, error: &io::Error) -> Status {
        self.fail(msg::cannot_start(Span::NOWHERE, command.get_program().display(), io_reason(error)))
    }

    fn fail(&self, error: lucid_diagnostics::Diagnostic) -> Status {
        self.progress.finish_and_clear();
        self.console.fail(error)
    }
}

/// A buffer at a time, since this process must stay small.
fn are_equal(first: &Path, second: &Path) -> bool {
    let compare = || {
        let (mut first, mut second) = (BufReader::new(File::open(first)?), BufReader::new(File::open(second)?));
        loop {
            let (left, right) = (first.fill_buf()?, second.fill_buf()?);
            let size = left.len().min(right.len());
            if size == 0 || left[..size] != right[..size] {
                return io::Result::Ok(left == right);
            }
            first.consume(size);
            second.consume(size);
        }
    };
    compare().unwrap_or(false)
}
