//! The checkout that this program was built from.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::process::succeed;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

pub(crate) fn target() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

pub(crate) fn cargo() -> Command {
    Command::new(env!("CARGO"))
}

/// Builds an optimised `lucid`, and gives its path.
pub(crate) fn release_lucid() -> Result<PathBuf> {
    let mut build = cargo();
    build.args(["build", "--release", "--package", "lucid-cli", "--manifest-path"]).arg(root().join("Cargo.toml"));
    succeed(build.arg("--target-dir").arg(target()))?;
    Ok(target().join("release/lucid"))
}
