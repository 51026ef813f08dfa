//! Programs that only some tests need.

use std::env;
use std::io::{self, Write};
use std::process::Command;

pub(crate) fn is_available(tool: &str) -> bool {
    passes(Command::new(tool).arg("--version"), &format!("`{tool}`, which is not on the PATH"))
}

/// Whether the tests that need what a command looks for can run. In CI they always do, so that its absence fails them.
pub(crate) fn passes(check: &mut Command, needed: &str) -> bool {
    let passes = env::var_os("CI").is_some() || check.output().is_ok_and(|done| done.status.success());
    if !passes {
        // The test harness would hide what `eprintln!` writes.
        let _ = writeln!(io::stderr(), "SKIPPED: the tests that need {needed}");
    }
    passes
}
