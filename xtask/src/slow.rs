//! `cargo xtask slow`: what a user who installs Lucid gets, tried away from the checkout.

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
    follow_a_new_user(&install_packaged(&folder.join("packaged"))?)?;
    let lucid = install_from_git(&folder.join("git"))?;
    follow_a_new_user(&lucid)?;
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

fn follow_a_new_user(lucid: &Path) -> Result<()> {
    let mut test = workspace::cargo();
    test.current_dir(workspace::root()).args(["test", "--workspace", "--test", "commands", "--", "journey::"]);
    succeed(test.env("LUCID_TEST_INSTALLED", lucid))
}

/// Installs the last commit, which shows that no file the build needs is ignored.
fn install_from_git(root: &Path) -> Result<PathBuf> {
    install(root, &["--git".to_owned(), format!("file://{}", workspace::root().display()), "lucid-cli".to_owned()])
}

/// Installs from the archives that a registry would hold, which shows that no crate needs a file outside itself.
fn install_packaged(root: &Path) -> Result<PathBuf> {
    let mut package = workspace::cargo();
    package.current_dir(workspace::root()).args(["package", "--workspace", "--locked", "--no-verify", "--target-dir"]);
    succeed(package.arg(root))?;
    let (archives, mut arguments) = (root.join("package"), Vec::new());
    let ending = format!("-{}.crate", env!("CARGO_PKG_VERSION"));
    for found in fs::read_dir(&archives)?.collect::<Result<Vec<_>, _>>()? {
        let file = found.file_name().to_string_lossy().into_owned();
        let Some(name) = file.strip_suffix(&ending).filter(|name| name.starts_with("lucid-")) else { continue };
        succeed(Command::new("tar").current_dir(&archives).args(["-xzf", &file]))?;
        let folder = archives.join(&file).with_extension("").display().to_string();
        arguments.push(match name {
            "lucid-cli" => format!("--path={folder}"),
            _ => format!("--config=patch.crates-io.{name}.path={}", serde_json::Value::from(folder)),
        });
    }
    install(root, &arguments)
}

fn install(root: &Path, source: &[String]) -> Result<PathBuf> {
    // Cargo takes a crate from Git or an archive for unchanged, whatever it holds. Only the dependencies may be kept.
    let target = workspace::target().join("install");
    for found in fs::read_dir(target.join("release/.fingerprint")).into_iter().flatten().flatten() {
        if found.file_name().as_encoded_bytes().starts_with(b"lucid-") {
            fs::remove_dir_all(found.path())?;
        }
    }
    let mut install = workspace::cargo();
    install.args(["install", "--locked"]).args(source);
    succeed(install.arg("--root").arg(root).arg("--target-dir").arg(target))?;
    Ok(root.join("bin/lucid"))
}
