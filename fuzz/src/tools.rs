//! The programs that are on trial or bear witness, and running one under a time limit.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

/// It is Lucid that is on trial, so the C compiler need not optimise. A count that is wrong leaves or loses a block.
pub(crate) const PLAIN_FLAGS: &str = "-O0 -fno-lto -DLUCID_CHECK_HEAP";

pub struct Tools {
    pub lucid: PathBuf,
    /// CPython 3.10 or later.
    pub python: PathBuf,
    pub has_clang: bool,
    /// `tcc` compiles unoptimised C some forty times as fast as gcc.
    pub has_tcc: bool,
    /// Where `lucid` keeps its compiled runtime from one run to the next.
    pub cache: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) output: String,
    pub(crate) error: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Status(i32),
    Signal,
    OutOfTime,
}

impl Run {
    pub(crate) fn has_succeeded(&self) -> bool {
        self.ending == Ending::Status(0)
    }

    pub(crate) fn summary(&self) -> String {
        format!("{:?}: {:.1500}", self.ending, self.error)
    }
}

impl Tools {
    pub(crate) fn lucid(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.lucid);
        command.args(arguments).env("LUCID_CACHE_DIR", &self.cache).env("LUCID_LANG", "en").env_remove("CFLAGS");
        command
    }

    /// Makes the executable `built` from `source.lucid`, both in `folder`.
    pub(crate) fn build(&self, folder: &Path, flags: &[&str], c_flags: &str, limit: Duration) -> Result<Run> {
        let uses_tcc = self.has_tcc && c_flags == PLAIN_FLAGS && !flags.contains(&"--backend=llvm");
        let mut lucid = self.lucid(if uses_tcc { &["emit-c"] } else { &["build", "-o", "built"] });
        let done = run(lucid.args(flags).arg("source.lucid").env("CFLAGS", c_flags), folder, limit)?;
        if !uses_tcc || !done.has_succeeded() {
            return Ok(done);
        }
        fs::write(folder.join("source.c"), &done.output)?;
        run(
            Command::new("tcc").args(["-DLUCID_CHECK_HEAP", "source.c", "-o", "built", "-lm", "-lpthread"]),
            folder,
            limit,
        )
    }
}

/// The streams go to files in `folder`, where the command also runs.
pub(crate) fn run(command: &mut Command, folder: &Path, limit: Duration) -> Result<Run> {
    let [output, error] = ["output", "error"].map(|name| folder.join(name));
    command.current_dir(folder).stdin(Stdio::null()).stdout(File::create(&output)?).stderr(File::create(&error)?);
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let ending = match child.wait_timeout(limit)? {
        Some(status) => status.code().map_or(Ending::Signal, Ending::Status),
        None => child.kill().and_then(|()| child.wait()).map(|_| Ending::OutOfTime)?,
    };
    let text = |file| fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Run { ending, output: text(output)?, error: text(error)? })
}
