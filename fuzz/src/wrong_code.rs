//! Generated programs, which must print on every engine, with and without optimisation, what CPython prints.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::Tools;
use crate::generator::generate;
use crate::program::{CALLS, Language, Program, source};
use crate::shrink::shrink;
use crate::tools::{Ending, PLAIN_FLAGS, Run, run};

/// Only a hang should reach this, even on a loaded machine.
const TIME_LIMIT: Duration = Duration::from_secs(300);
/// Shrinking may take away what kept a number small.
const ORACLE_TIME_LIMIT: Duration = Duration::from_secs(20);

/// One way to run a program.
#[derive(Clone, Debug)]
pub struct Setting {
    pub flags: Vec<String>,
    pub c_flags: &'static str,
}

pub struct Finding {
    pub setting: Setting,
    pub symptom: String,
    /// The shrunk program, and its Python.
    pub lucid: String,
    pub python: String,
}

impl Setting {
    pub fn new(flags: &[&str]) -> Setting {
        Setting { flags: flags.iter().map(|&flag| flag.to_owned()).collect(), c_flags: PLAIN_FLAGS }
    }

    pub fn without(mut self, passes: &[String]) -> Setting {
        self.flags.extend(passes.iter().map(|pass| format!("--no-pass={pass}")));
        self
    }
}

/// The names of the optimiser's passes, which `lucid` lists when it is given another.
pub fn passes(tools: &Tools) -> Result<Vec<String>> {
    let said = String::from_utf8(tools.lucid(&["run", "--no-pass=?"]).output()?.stderr)?;
    let list = said.split_once("[possible values: ").and_then(|(_, rest)| rest.split_once(']'));
    let passes: Vec<_> = list.iter().flat_map(|(list, _)| list.split(", ")).map(str::to_owned).collect();
    ensure!(!passes.is_empty(), "`lucid` named no passes: {said}");
    Ok(passes)
}

/// The interpreter, and each other engine with every pass and with none. The number of the batch adds one more in turn:
/// forced overflow exits, one pass left out, or the C compiler's own optimiser.
pub fn settings(tools: &Tools, passes: &[String], batch: u64) -> Vec<Setting> {
    let llvm = tools.has_clang.then_some(&["--native", "--backend=llvm"][..]);
    let engines: Vec<_> = [&["--jit"][..], &["--native"]].into_iter().chain(llvm).map(Setting::new).collect();
    // Leaving this one out only makes more code.
    let optimising: Vec<_> = passes.iter().filter(|pass| *pass != "compact").cloned().collect();
    let (kind, turn) = (batch % 20, batch as usize);
    let extra = match kind {
        19 => Setting { c_flags: "", ..engines[1 + turn / 20 % (engines.len() - 1)].clone() },
        _ if kind % 2 == 0 => Setting::new(&["--native", "--force-exits"]),
        _ => Setting::new(&["--native"]).without(&[passes[turn / 2 % passes.len()].clone()]),
    };
    let unoptimised = engines.iter().map(|engine| engine.clone().without(&optimising));
    [Setting::new(&[])].into_iter().chain(engines.clone()).chain(unoptimised).chain([extra]).collect()
}

/// Compiles the programs of these seeds as one file.
pub fn try_batch(tools: &Tools, seeds: Range<u64>, settings: &[Setting]) -> Result<Option<Finding>> {
    let folder = tempfile::tempdir()?;
    let trial = Trial { tools, folder: folder.path() };
    let programs: Vec<_> = seeds.clone().map(generate).collect();
    let expected = trial.oracle(&programs)?;
    let is_complete = expected.has_succeeded() && expected.output.lines().count() == programs.len() * CALLS;
    ensure!(is_complete, "CPython did not run the programs of {seeds:?}: {}", expected.summary());
    for setting in settings {
        let found = trial.lucid(&programs, setting)?;
        if symptom(&found, &expected).is_some() {
            return trial.shrunk(programs, setting, &found).map(Some);
        }
    }
    Ok(None)
}

struct Trial<'a> {
    tools: &'a Tools,
    folder: &'a Path,
}

impl Trial<'_> {
    fn oracle(&self, programs: &[Program]) -> Result<Run> {
        fs::write(self.folder.join("batch.py"), source(programs, Language::Python))?;
        run(
            Command::new(&self.tools.python).args(["-I", "-X", "utf8", "-W", "ignore", "batch.py"]),
            self.folder,
            ORACLE_TIME_LIMIT,
        )
    }

    /// An executable is built here, so that the cache does not fill with them.
    fn lucid(&self, programs: &[Program], setting: &Setting) -> Result<Run> {
        fs::write(self.folder.join("source.lucid"), source(programs, Language::Lucid))?;
        let flags: Vec<_> = setting.flags.iter().map(String::as_str).filter(|&flag| flag != "--native").collect();
        if flags.len() == setting.flags.len() {
            return run(self.tools.lucid(&["run"]).args(flags).arg("source.lucid"), self.folder, TIME_LIMIT);
        }
        let built = self.tools.build(self.folder, &flags, setting.c_flags, TIME_LIMIT)?;
        if built.has_succeeded() {
            run(&mut Command::new(self.folder.join("built")), self.folder, TIME_LIMIT)
        } else {
            Ok(built)
        }
    }

    fn shrunk(&self, programs: Vec<Program>, setting: &Setting, first: &Run) -> Result<Finding> {
        let kind = |found: &Run| (found.ending, error_code(found).map(str::to_owned));
        let programs = shrink(programs, |candidate| {
            let expected = self.oracle(candidate)?;
            if !expected.has_succeeded() {
                return Ok(false);
            }
            let found = self.lucid(candidate, setting)?;
            Ok(kind(&found) == kind(first) && symptom(&found, &expected).is_some())
        })?;
        let symptom = symptom(&self.lucid(&programs, setting)?, &self.oracle(&programs)?);
        let [lucid, python] = [Language::Lucid, Language::Python].map(|language| source(&programs, language));
        Ok(Finding { setting: setting.clone(), symptom: symptom.unwrap_or_else(|| first.summary()), lucid, python })
    }
}

fn error_code(run: &Run) -> Option<&str> {
    run.error.split_once("error[").and_then(|(_, rest)| rest.split(']').next())
}

fn symptom(found: &Run, expected: &Run) -> Option<String> {
    if found.ending != Ending::Status(0) {
        return Some(found.summary());
    }
    let mut pairs = found.output.lines().chain(["the end"]).zip(expected.output.lines().chain(["the end"]));
    pairs
        .find(|(found, expected)| found != expected)
        .map(|(found, expected)| format!("printed {found:.400}\n    not {expected:.400}"))
}
