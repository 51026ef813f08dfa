//! `cargo xtask platforms`: the test programs on other systems and compilers than CI's.
//!
//! `docs/testing.md` lists the packages that each part needs.

use std::path::PathBuf;
use std::process::Command;
use std::{env, iter};

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::lint_c;
use crate::process::succeed;
use crate::workspace;

const ARM64: &str = "aarch64-unknown-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-gnu";

#[derive(Args)]
pub(crate) struct Options {
    /// What to try [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Executables from C and from LLVM, under qemu
    Arm64,
    /// Bundles that are built here, on a `lucid` for ARM64 under qemu
    Arm64Loader,
    /// Executables from MinGW, under Wine; and that `lucid` itself type-checks for Windows
    Windows,
    /// The LLVM back end with conda-forge's clang
    CurrentClang,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let parts = if options.parts.is_empty() { Part::value_variants() } else { &options.parts };
    parts.iter().try_for_each(|part| match part {
        Part::Arm64 => {
            lint_c::lint("aarch64-linux-gnu-gcc")?;
            succeed(&mut test_programs("arm64-c,arm64-llvm"))
        }
        Part::Arm64Loader => {
            succeed(
                cross_cargo("build", ARM64)?
                    .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc"),
            )?;
            let lucid = workspace::target().join(ARM64).join("debug/lucid");
            succeed(test_programs("arm64-loader").env("LUCID_TEST_ARM64", lucid))
        }
        Part::Windows => {
            lint_c::lint("x86_64-w64-mingw32-gcc")?;
            succeed(&mut cross_cargo("check", WINDOWS)?)?;
            succeed(test_programs("windows").env("WINEPREFIX", workspace::target().join("wine")))
        }
        Part::CurrentClang => {
            let usual = env::var_os("PATH").unwrap_or_default();
            let path = iter::once(from_conda_forge("clang", &[])?.join("bin")).chain(env::split_paths(&usual));
            succeed(test_programs("llvm").env("PATH", env::join_paths(path)?))
        }
    })
}

fn test_programs(engines: &str) -> Command {
    let mut test = workspace::cargo();
    test.current_dir(workspace::root()).args(["test", "--workspace", "--test", "programs", "--", "--quiet"]);
    test.env("LUCID_TEST_ENGINES", engines).env("CI", "true");
    test
}

/// Builds Rust's own library from source, so that no other target need be installed.
fn cross_cargo(command: &str, target: &str) -> Result<Command> {
    let source = from_conda_forge(concat!("rust-src=", env!("CARGO_PKG_RUST_VERSION")), &["--no-deps"])?;
    let mut cargo = workspace::cargo();
    cargo.current_dir(workspace::root()).args([command, "-Zbuild-std", "--package", "lucid-cli", "--target", target]);
    cargo.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source.join("lib/rustlib/src/rust/library"));
    Ok(cargo)
}

/// Installs a package under `target`, once, and gives its folder.
fn from_conda_forge(package: &str, flags: &[&str]) -> Result<PathBuf> {
    let folder = workspace::target().join("conda").join(package.replace('=', "-"));
    if !folder.exists() {
        let mut install = Command::new("micromamba");
        install.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&folder);
        succeed(install.args(flags).arg(package))?;
    }
    Ok(folder)
}
