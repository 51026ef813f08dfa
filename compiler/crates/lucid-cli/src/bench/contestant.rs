//! Builds a program for one engine, and times a run of it.
//!
//! A process's peak memory starts from that of the one that forked it. So another `lucid` does the compiling, and this
//! one stays small.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Instant;
use std::{env, io};

use clap::ValueEnum;
use lucid_driver::{Backend, Bundle, Cpu};
use wait4::Wait4;

use super::Trial;
use crate::arguments::{Bench, Engine};
use crate::status::Status;

pub(super) struct Contestant {
    pub(super) name: String,
    program: PathBuf,
    /// Those that come before the user's.
    arguments: Vec<OsString>,
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// By the clock on the wall.
    pub(super) seconds: f64,
    pub(super) peak_bytes: u64,
}

impl Contestant {
    /// Every engine's build would give the same warnings, so one shows them.
    pub(super) fn prepare(engine: Engine, shows_warnings: bool, trial: &Trial) -> Result<Contestant, Status> {
        let name = engine.to_possible_value().expect("no engine is hidden").get_name().to_owned();
        let lucid = env::current_exe().map_err(|error| trial.cannot_start(&Command::new("lucid"), &error))?;
        // A leading `./` keeps the path from being taken for a flag.
        let path = &trial.invocation.path;
        let path = if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
            PathBuf::from(".").join(path)
        } else {
            path.clone()
        };
        let mut source = meaning_flags(trial.options);
        source.push(path.clone().into());
        let built = trial.scratch.join(&name).with_extension(env::consts::EXE_EXTENSION);
        let is_stored = engine == Engine::Jit && Bundle::is_at(&path);

        let mut build = Command::new(&lucid);
        match engine {
            // Unlike `check`, this takes only the entry that will run, and refuses a bundle.
            Engine::Interp => build.args(["emit", "--stage=core"]).stdout(std::process::Stdio::null()),
            Engine::Jit if is_stored => build.arg("check"),
            Engine::Jit => build.args(["build", "--bytecode", "-o"]).arg(&built),
            Engine::C | Engine::Llvm => {
                build.args(["build", "-o"]).arg(&built).args(toolchain_flags(engine, trial.options))
            }
        };
        build.args((!trial.console.is_for_person()).then_some("--message-format=json")).args(&source);
        trial.progress.set_message(name.clone());
        let done = build.output().map_err(|error| trial.cannot_start(&build, &error))?;
        if shows_warnings || !done.status.success() {
            trial.pass_on(&done.stdout, &done.stderr);
        }
        if !done.status.success() {
            return Err(done.status.code().map_or(Status::Failure, |code| Status::Program(code as u8)));
        }

        let run = |words: Vec<OsString>| (lucid, [vec!["run".into()], words].concat());
        let (program, arguments) = match engine {
            // A project would take the first `--` of the program's arguments for its own.
            Engine::Interp if lucid_driver::is_project(&path) => run([source, vec!["--".into()]].concat()),
            Engine::Interp => run(source),
            Engine::Jit => run(vec![if is_stored { path } else { built }.into()]),
            Engine::C | Engine::Llvm => (built, Vec::new()),
        };
        Ok(Contestant { name, program, arguments })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    pub(super) fn output_file(&self) -> String {
        format!("{}.out", self.name)
    }
}

fn meaning_flags(options: &Bench) -> Vec<OsString> {
    let entry = options.meaning.entry.iter().map(|name| format!("--entry={name}").into());
    entry.chain(options.meaning.finite_floats.then(|| "--finite-floats".into())).collect()
}

fn toolchain_flags(engine: Engine, options: &Bench) -> Vec<OsString> {
    let toolchain = &options.toolchain;
    let switches = [
        (engine == Engine::Llvm, "--backend=llvm"),
        (toolchain.cpu == Cpu::Native, "--cpu=native"),
        (toolchain.debug, "--debug"),
        (toolchain.links_statically, "--static"),
    ];
    // Of two engines that need a compiler, `--cc` is for the one that `--backend` names.
    let has_both = [Engine::C, Engine::Llvm].iter().all(|engine| options.engines.contains(engine));
    let takes_compiler = !has_both || (engine == Engine::Llvm) == (toolchain.backend == Backend::Llvm);
    let compiler = toolchain.cc.iter().filter(|_| takes_compiler).flat_map(|command| ["--cc".into(), command.clone()]);
    switches.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag.into()).chain(compiler).collect()
}

pub(super) fn time(command: &mut Command) -> io::Result<(ExitStatus, Sample)> {
    // Without a hook the child would share this process's memory until it starts, and be charged with all of it.
    #[cfg(unix)]
    // SAFETY: the hook does nothing, so it is safe between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || Ok(()))
    };
    let start = Instant::now();
    let done = command.spawn()?.wait4()?;
    Ok((done.status, Sample { seconds: start.elapsed().as_secs_f64(), peak_bytes: done.rusage.maxrss }))
}
