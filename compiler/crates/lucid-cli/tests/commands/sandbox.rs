//! A folder to run `lucid` in.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use lucid_diagnostics::Language;
use tempfile::TempDir;

pub(crate) const HELLO: &str = "print('hello')\n";

/// How to run a program on each engine.
pub(crate) fn engines() -> Vec<&'static [&'static str]> {
    let llvm = crate::tools::is_available("clang").then_some(&["run", "--native", "--backend=llvm"][..]);
    [&["run"][..], &["run", "--native"], &["run", "--jit"]].into_iter().chain(llvm).collect()
}

/// The flags for each back end that makes executables.
pub(crate) fn backends() -> Vec<&'static str> {
    ["--backend=c"].into_iter().chain(crate::tools::is_available("clang").then_some("--backend=llvm")).collect()
}

pub(crate) struct Sandbox {
    folder: TempDir,
}

pub(crate) struct Done {
    /// Absent if a signal ended the process.
    pub(crate) status: Option<i32>,
    pub(crate) output: String,
    pub(crate) error: String,
}

impl Sandbox {
    pub(crate) fn with(files: &[(&str, &str)]) -> Sandbox {
        // The name would break a command that went through a shell.
        let sandbox = Sandbox { folder: TempDir::with_prefix("루시드 'test' $(x) ").unwrap() };
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub(crate) fn hello() -> Sandbox {
        Sandbox::with(&[("hello.lucid", HELLO)])
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// An executable shell script, such as a stand-in for a C compiler.
    pub(crate) fn script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), Permissions::from_mode(0o755)).unwrap();
    }

    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("LUCID_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
            .env("LUCID_CACHE_MB", "4000");
        for name in ["CC", "CFLAGS", "LUCID_INDEX", "CLICOLOR_FORCE", "NO_COLOR"].iter().chain(&Language::VARIABLES) {
            command.env_remove(name);
        }
        command
    }

    pub(crate) fn lucid(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_lucid"));
        command.args(arguments);
        command
    }

    /// In one of the sandbox's folders, with a store of packages that no other test shares.
    pub(crate) fn run_in(&self, folder: &str, arguments: &[&str]) -> Done {
        self.lucid(arguments).current_dir(self.path(folder)).env("LUCID_CACHE_DIR", self.path("cache")).finish()
    }

    /// Commits all that a folder holds, and tags that. The folder becomes a repository if it is none.
    pub(crate) fn commit(&self, folder: &str, tag: &str) {
        let steps = [&["init", "-q"][..], &["add", "-A"], &["commit", "-qm", tag], &["tag", tag]];
        for step in steps {
            let mut git = self.command("git");
            git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]).args(step);
            let done = git.current_dir(self.path(folder)).env("GIT_CONFIG_GLOBAL", "/dev/null").finish();
            assert_eq!(done.status, Some(0), "{}", done.error);
        }
    }

    /// As under `ulimit -v`.
    pub(crate) fn lucid_within(&self, megabytes: u32, arguments: &[&str]) -> Command {
        let mut command = self.command("sh");
        command.args(["-c", &format!(r#"ulimit -v {megabytes}000; exec "$0" "$@""#), env!("CARGO_BIN_EXE_lucid")]);
        command.args(arguments);
        command
    }

    /// Runs a file that a build made.
    pub(crate) fn execute(&self, name: &str) -> Done {
        self.command(self.path(name)).finish()
    }
}

pub(crate) trait Finish {
    fn finish(&mut self) -> Done;

    fn finish_with_input(&mut self, input: &str) -> Done;

    /// Reads one line and closes the pipe, as `| head -1` does.
    fn finish_after_one_line(&mut self) -> Done;
}

impl Finish for Command {
    fn finish(&mut self) -> Done {
        self.output().unwrap().into()
    }

    fn finish_with_input(&mut self, input: &str) -> Done {
        let mut child = self.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    fn finish_after_one_line(&mut self) -> Done {
        let mut child = self.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Done { output, ..child.wait_with_output().unwrap().into() }
    }
}

impl From<Output> for Done {
    fn from(done: Output) -> Done {
        let [output, error] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Done { status: done.status.code(), output, error }
    }
}

impl Done {
    /// Success, with exactly this output and nothing on standard error.
    #[track_caller]
    pub(crate) fn prints(&self, output: &str) {
        assert_eq!((self.status, self.output.as_str(), self.error.as_str()), (Some(0), output, ""));
    }

    /// This status, with these words on standard error and nothing on standard output.
    #[track_caller]
    pub(crate) fn fails(&self, status: i32, words: &str) {
        assert_eq!((self.status, self.output.as_str()), (Some(status), ""), "{}", self.error);
        assert!(self.error.contains(words), "`{words}` is not in:\n{}", self.error);
    }
}
