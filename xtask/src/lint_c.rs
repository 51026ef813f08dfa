//! `cargo xtask lint-c`: the C runtime must compile without a warning, under both compilers and in both of its modes.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::process::succeed;

/// Optimised, because gcc finds some faults only then.
const FLAGS: &[&str] = &["-std=c99", "-O2", "-Wall", "-Wextra", "-pedantic", "-Werror", "-c"];

pub(crate) fn run() -> Result<()> {
    ["gcc", "clang"].into_iter().try_for_each(lint)
}

pub(crate) fn lint(compiler: &str) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("runtime.c"), lucid_native::source())?;
    for mode in [None, Some("-DLUCID_CHECK_HEAP")] {
        succeed(Command::new(compiler).current_dir(&scratch).args(FLAGS).args(mode).arg("runtime.c"))?;
    }
    fs::write(scratch.path().join("extension.c"), lucid_native::extension_source())?;
    succeed(Command::new(compiler).current_dir(&scratch).args(FLAGS).arg("extension.c"))
}
