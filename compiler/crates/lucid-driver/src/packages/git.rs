//! Reading from a git repository. Nothing is checked out, so no hook or filter of it has a chance to run.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use lucid_diagnostics::{Message, msg};
use tempfile::TempDir;

use super::checksum::Checksum;
use crate::io_reason;

/// A bare copy, which lasts as long as this value.
pub(super) struct Repository(TempDir);

/// A URL as it is, or the path of a local repository from the current folder.
pub(super) fn address(url: &str, project: &Path) -> OsString {
    Some(project.join(url)).filter(|path| path.exists()).map_or(url.into(), OsString::from)
}

impl Repository {
    pub(super) fn fetch(address: &OsString) -> Result<Repository, Message> {
        let copy = Repository(TempDir::with_prefix("lucid-git-").map_err(|error| io_reason(&error))?);
        output(git().args(["clone", "--quiet", "--mirror", "--template=", "--"]).arg(address).arg(copy.0.path()))?;
        Ok(copy)
    }

    pub(super) fn commit(&self, revision: &str) -> Result<Checksum, Message> {
        let id = self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]);
        let id = id.ok().and_then(|id| String::from_utf8_lossy(&id).trim().to_owned().try_into().ok());
        id.ok_or_else(|| msg::no_such_revision(revision))
    }

    pub(super) fn zip(&self, commit: &Checksum) -> Result<Vec<u8>, Message> {
        self.ask(&["archive", "--format=zip", "-0", &commit.to_string()])
    }

    /// As the default branch has it.
    pub(super) fn file(&self, path: &str) -> Result<Vec<u8>, Message> {
        self.ask(&["cat-file", "blob", &format!("HEAD:{path}")])
    }

    fn ask(&self, arguments: &[&str]) -> Result<Vec<u8>, Message> {
        output(git().arg("--git-dir").arg(self.0.path()).args(arguments))
    }
}

/// A user's own settings must not change a checksum, and an `ext::` URL is a command to run.
fn git() -> Command {
    let mut git = Command::new("git");
    git.args(["-c", "core.autocrlf=false", "-c", "core.eol=lf", "-c", "protocol.ext.allow=never"]).stdin(Stdio::null());
    // Inside a hook of git's, these describe the user's own repository.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"] {
        git.env_remove(name);
    }
    git
}

fn output(git: &mut Command) -> Result<Vec<u8>, Message> {
    let done = git.output().map_err(|error| msg::git_not_started(io_reason(&error)))?;
    let said = || msg::git_said(String::from_utf8_lossy(&done.stderr).lines().next().unwrap_or_default());
    if done.status.success() { Ok(done.stdout) } else { Err(said()) }
}
