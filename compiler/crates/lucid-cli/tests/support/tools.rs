//! Programs that only some tests need.

use std::env;
use std::io::{self, Write};
use std::process::Command;

/// Whether the tests that need a tool can run. In CI they always do, so that its absence fails them.
pub(crate) fn is_available(tool: &str) -> bool {
    let is_available = env::var_os("CI").is_some() || Command::new(tool).arg("--version").output().is_ok();
    if !is_available {
        // The test harness would hide what `eprintln!` writes.
        let _ = writeln!(io::stderr(), "SKIPPED: the tests that need `{tool}`, which is not on the PATH");
    }
    is_available
}
