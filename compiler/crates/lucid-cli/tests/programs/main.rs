//! Runs the repository's Lucid programs through the `lucid` binary: one test per program and engine.
//!
//! `docs/testing.md` describes the layout. A test is named `ENGINE::PATH`, so that
//! `cargo test --test programs -- interpreter::tests/python` picks a part.

mod engine;
mod planted;
mod reject;
mod run;
mod suite;
#[path = "../support/tools.rs"]
mod tools;

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use assert_cmd::Command;
use libtest_mimic::{Arguments, Trial};

use engine::Engine;
use suite::Suite;

/// Only a hang should reach this, even on a loaded machine.
const TIME_LIMIT: Duration = Duration::from_secs(300);

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).expect("the crate is in compiler/crates");
    let suite = Suite::find(root);
    let name = |kind: &str, case: &Path| format!("{kind}::{}", case.strip_prefix(root).unwrap().display());
    let mut trials = planted::trials();
    for case in suite.rejected.clone() {
        trials.push(Trial::test(name("check", &case), move || reject::check(&case)));
    }
    for (engine, kind) in Engine::chosen() {
        let lacks_clang = engine == Engine::Llvm && !tools::is_available("clang");
        let mut cases = suite.runnable.clone();
        cases.retain(|case| engine != Engine::Races || mentions(case, "threading"));
        for case in cases {
            let is_emulated =
                matches!(engine, Engine::Arm64C | Engine::Arm64Llvm | Engine::Arm64Loader | Engine::Windows);
            let is_skipped = lacks_clang
                || engine == Engine::Windows && mentions(&case, "# needs Linux")
                || is_emulated && mentions(&case, "# needs zlib");
            trials
                .push(Trial::test(name(kind, &case), move || run::check(&case, engine)).with_ignored_flag(is_skipped));
        }
    }
    trials.push(Trial::test("layout::every_file_is_used", move || suite.check_every_file_is_used()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn mentions(case: &Path, words: &str) -> bool {
    String::from_utf8_lossy(&fs::read(case).unwrap()).contains(words)
}

/// `lucid ARGUMENTS CASE`, from the case's folder. The cache outlives the run, so unchanged C is not compiled again.
fn lucid(arguments: &[&str], case: &Path) -> Command {
    let mut command = in_folder_of(case, env!("CARGO_BIN_EXE_lucid"));
    command.args(arguments).arg(case.file_name().unwrap()).env("LUCID_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
    command.env("LUCID_CACHE_MB", "4000");
    command
}

fn in_folder_of(case: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(case.parent().unwrap()).env("LUCID_LANG", "en").timeout(TIME_LIMIT);
    command
}
