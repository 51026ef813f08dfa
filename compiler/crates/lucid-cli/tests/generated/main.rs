//! Seeded programs that lean on the optimiser, each of which must print on every engine what the interpreter prints.
//!
//! `LUCID_SEEDS=100..200` tries other seeds. A program that fails is left in `target/tmp`.

mod expression;
mod program;
mod statement;
#[path = "../support/tools.rs"]
mod tools;

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use lucid_driver::Pass;

/// It is MIR that is on trial, so the C compiler need not optimise.
const C_FLAGS: &str = "-O0 -fno-lto -DLUCID_CHECK_HEAP";

const C: &[&str] = &["--native", "--verify-mir"];

#[test]
fn optimised_code_agrees_with_the_interpreter() {
    seeds(0..4).for_each(|seed| compare("optimised", seed, &every_engine(), &[]));
}

#[test]
fn forced_exits_change_nothing() {
    seeds(4..8).for_each(|seed| compare("exits", seed, &every_engine(), &["--force-exits"]));
}

#[test]
fn any_pass_can_be_left_out() {
    for (seed, pass) in seeds(8..8 + Pass::ALL.len() as u64).zip(Pass::ALL.iter().cycle()) {
        compare(pass.name(), seed, &[C], &["--no-pass", pass.name()]);
    }
}

fn every_engine() -> Vec<&'static [&'static str]> {
    let llvm = tools::is_available("clang").then_some(&["--native", "--backend=llvm"][..]);
    [C, &["--jit"]].into_iter().chain(llvm).collect()
}

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(range) = env::var("LUCID_SEEDS") else { return usual };
    let (first, end) = range.split_once("..").expect("LUCID_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

fn compare(trial: &str, seed: u64, engines: &[&[&str]], flags: &[&str]) {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("generated-{trial}-{seed}.lucid"));
    fs::write(&file, program::generate(seed)).unwrap();
    let expected = output(&file, &[]);
    assert_eq!(expected.lines().count(), program::LINES_PRINTED, "{}", file.display());
    for &engine in engines {
        let flags = [engine, flags].concat();
        let found = output(&file, &flags);
        for (found, expected) in found.lines().zip(expected.lines()) {
            assert_eq!(found, expected, "{} with {flags:?}", file.display());
        }
        assert_eq!(found.len(), expected.len(), "{} with {flags:?}", file.display());
    }
    fs::remove_file(file).unwrap();
}

fn output(file: &Path, flags: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lucid"));
    command.arg("run").args(flags).arg(file).env("CFLAGS", C_FLAGS).env("LUCID_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
    let done = command.output().unwrap();
    assert!(done.status.success(), "{command:?}: {}\n{:.3000}", done.status, String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}
