//! `cargo xtask slow`: what a user who installs from Git gets, tried away from the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::benchmark::Benchmark;
use crate::process::succeed;
use crate::workspace;

pub(crate) fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let lucid = install(folder)?;
    let lucid = |arguments: &[&str], source: &Path| {
        let mut lucid = Command::new(&lucid);
        lucid.current_dir(folder).env("LUCID_CACHE_DIR", folder).args(arguments).arg(source);
        lucid
    };
    for benchmark in Benchmark::all()? {
        let executable = folder.join(&benchmark.name);
        let source = executable.with_extension("lucid");
        fs::copy(benchmark.file("lucid"), &source)?;
        for backend in ["--backend=c", "--backend=llvm"] {
            succeed(&mut lucid(&["build", backend], &source))?;
            benchmark.run(Command::new(&executable))?;
        }
        benchmark.run(lucid(&["run"], &source))?;
        benchmark.run(lucid(&["run", "--jit"], &source))?;
        println!("{} is right on every engine", benchmark.name);
    }
    Ok(())
}

/// Installs the last commit, which shows that no file the build needs is ignored or outside its crate.
fn install(root: &Path) -> Result<PathBuf> {
    // Cargo takes a crate from Git for unchanged, even at another commit. Only the dependencies may be kept.
    let target = workspace::target().join("install");
    for found in fs::read_dir(target.join("release/.fingerprint")).into_iter().flatten().flatten() {
        if found.file_name().as_encoded_bytes().starts_with(b"lucid-") {
            fs::remove_dir_all(found.path())?;
        }
    }
    let mut install = workspace::cargo();
    install.args(["install", "--locked", "--git", &format!("file://{}", workspace::root().display()), "lucid-cli"]);
    succeed(install.arg("--root").arg(root).arg("--target-dir").arg(target))?;
    Ok(root.join("bin/lucid"))
}
