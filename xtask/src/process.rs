//! Running other programs, and measuring what they use.

use std::io::Read;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    /// User and system time.
    pub(crate) cpu_seconds: f64,
    pub(crate) peak_mebibytes: f64,
}

impl Usage {
    /// What two programs use if one runs after the other.
    pub(crate) fn then(self, next: Usage) -> Usage {
        Usage {
            cpu_seconds: self.cpu_seconds + next.cpu_seconds,
            peak_mebibytes: self.peak_mebibytes.max(next.peak_mebibytes),
        }
    }
}

/// Runs a command with this process's streams.
pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}

/// Runs a command that must succeed, and gives its standard output and what it used.
pub(crate) fn measure(command: &mut Command) -> Result<(String, Usage)> {
    // Linux starts a program's peak memory at that of the address space which `exec` replaced. After
    // `posix_spawn` that is all of this process; a hook makes it a `fork`, which maps only a few pages.
    // SAFETY: the hook does nothing, so it is safe between `fork` and `exec`.
    unsafe { command.pre_exec(|| Ok(())) };
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
    let mut output = String::new();
    child.stdout.take().expect("standard output is piped").read_to_string(&mut output)?;
    let done = child.wait4()?;
    ensure!(done.status.success(), "{command:?} failed: {}", done.status);
    let cpu_seconds = (done.rusage.utime + done.rusage.stime).as_secs_f64();
    Ok((output, Usage { cpu_seconds, peak_mebibytes: done.rusage.maxrss as f64 / f64::from(1 << 20) }))
}
