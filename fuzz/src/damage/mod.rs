//! Valid input, damaged at random. None of it may cause a panic or a hang, and what `lucid check` accepts must build.

mod mutation;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use sha2::{Digest, Sha256};

use crate::Tools;
use crate::tools::{Ending, PLAIN_FLAGS, Run, run};
use mutation::{mutate_bytes, mutate_source, mutate_text};

/// Only a hang should reach this, even on a loaded machine.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// What came of the damaged inputs of one kind.
#[derive(Default)]
pub struct Tally {
    pub accepted: usize,
    pub refused: usize,
    /// Each input that went wrong, with how.
    pub faults: Vec<(Vec<u8>, String)>,
}

impl Tally {
    /// A refusal is a coded error with status 1.
    fn note(&mut self, input: &[u8], done: &Run) {
        match done.ending {
            Ending::Status(0) => self.accepted += 1,
            Ending::Status(1) if done.error.contains("error[E") && !done.error.contains("E0999") => self.refused += 1,
            _ => self.faults.push((input.to_vec(), done.summary())),
        }
    }
}

/// The programs under a folder that are short and need no other file.
pub fn corpus(folder: &Path) -> Result<Vec<String>> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    let sources = files.iter().map(|file| file.path()).filter(|path| path.extension().is_some_and(|it| it == "lucid"));
    let texts = sources.filter(|path| path.with_extension("out").exists()).flat_map(fs::read_to_string);
    Ok(texts.filter(|text| text.len() < 3000 && !text.contains("import ")).collect())
}

/// The parser, the checker, and then all that follows them, as far as an executable.
pub fn sources(tools: &Tools, corpus: &[String], seeds: Range<u64>) -> Result<Tally> {
    let (folder, mut tally) = (tempfile::tempdir()?, Tally::default());
    for seed in seeds {
        let text = mutate_source(&mut Rng::with_seed(seed), corpus);
        fs::write(folder.path().join("source.lucid"), &text)?;
        let checked = run(&mut tools.lucid(&["check", "source.lucid"]), folder.path(), TIME_LIMIT)?;
        tally.note(text.as_bytes(), &checked);
        if checked.has_succeeded() {
            let built = tools.build(folder.path(), &["--verify-mir"], PLAIN_FLAGS, TIME_LIMIT)?;
            tally.faults.extend((!built.has_succeeded()).then(|| (text.into_bytes(), built.summary())));
        }
    }
    Ok(tally)
}

/// Each gets the checksum that fits it, so that the reader goes on. None is run, since a bundle is trusted code.
pub fn bundles(tools: &Tools, corpus: &[String], seeds: Range<u64>) -> Result<Tally> {
    const LENGTH_OFFSET: usize = 12;
    const BODY_OFFSET: usize = 52;
    const MUTANTS_PER_BUNDLE: u64 = 50;
    let (folder, mut tally, mut original) = (tempfile::tempdir()?, Tally::default(), Vec::new());
    let lucid = |arguments: &[&str]| run(&mut tools.lucid(arguments), folder.path(), TIME_LIMIT);
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        if original.is_empty() || seed % MUTANTS_PER_BUNDLE == 0 {
            fs::write(folder.path().join("whole.lucid"), &corpus[rng.usize(..corpus.len())])?;
            let built = lucid(&["build", "--bytecode", "whole.lucid"])?;
            ensure!(built.has_succeeded(), "a test program did not build: {}", built.summary());
            original = fs::read(folder.path().join("whole.lcb"))?;
        }
        let body = mutate_bytes(rng, &original[BODY_OFFSET..]);
        let bundle =
            [&original[..LENGTH_OFFSET], &(body.len() as u64).to_le_bytes(), &Sha256::digest(&body), &body].concat();
        fs::write(folder.path().join("damaged.lcb"), &bundle)?;
        tally.note(&bundle, &lucid(&["emit", "--stage=bytecode", "damaged.lcb"])?);
    }
    Ok(tally)
}

/// A parser of the library.
#[derive(Clone, Copy, Debug)]
pub enum Parser {
    Json,
    Patterns,
}

/// One program takes all the texts. The interpreter and C under the sanitizers must say the same of each.
pub fn texts(tools: &Tools, parser: Parser, seeds: Range<u64>) -> Result<Tally> {
    let (program, samples) = match parser {
        Parser::Json => (include_str!("read_json.lucid"), include_str!("json_samples.txt")),
        Parser::Patterns => (include_str!("read_patterns.lucid"), include_str!("pattern_samples.txt")),
    };
    let samples: Vec<_> = samples.lines().collect();
    let texts: Vec<_> = seeds.map(|seed| mutate_text(&mut Rng::with_seed(seed), &samples)).collect();
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("read.lucid"), program)?;
    fs::write(folder.path().join("texts"), texts.join("\n"))?;
    let read = |mut command: Command| run(command.arg("read.lucid"), folder.path(), 10 * TIME_LIMIT);
    let expected = read(tools.lucid(&["run"]))?;
    let found = read(tools.lucid(&["run", "--native", "--sanitize=address,undefined"]))?;
    let mut tally = Tally::default();
    for ((text, expected), found) in texts.iter().zip(expected.output.lines()).zip(found.output.lines()) {
        *if expected.starts_with("refused") { &mut tally.refused } else { &mut tally.accepted } += 1;
        tally
            .faults
            .extend((found != expected).then(|| (text.clone().into_bytes(), format!("{found}, not {expected}"))));
    }
    match ([expected, found].iter().find(|done| !done.has_succeeded()), texts.get(tally.accepted + tally.refused)) {
        (None, None) => {}
        (Some(done), next) => tally.faults.push((next.cloned().unwrap_or_default().into_bytes(), done.summary())),
        (None, Some(next)) => bail!("nothing was said of {next:?}"),
    }
    Ok(tally)
}
