//! The ways to run a test program.

use std::env;
use std::path::Path;

use assert_cmd::Command;
use libtest_mimic::Failed;

use crate::{in_folder_of, lucid};

/// MIR is verified after each pass, all code has its fast paths, and fast copies take their exits at random.
const STRESS: [&str; 4] = ["--verify-mir", "--force-exits", "--no-pass", "compact"];

/// Where Debian's cross compiler keeps the C library for ARM64.
const ARM64_ROOT: &str = "/usr/aarch64-linux-gnu";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    // Exactly what a user gets.
    Interpreter,
    C,
    Llvm,
    Loader,
    /// C under stress, AddressSanitizer and UBSan.
    Sanitized,
    /// C under ThreadSanitizer, for the programs that have threads.
    Races,
    /// The loader under stress, with Cranelift's verifier.
    Verified,

    // These need emulators, and run only when they are named.
    Arm64C,
    Arm64Llvm,
    /// A bundle that is built here, on the `lucid` for ARM64 that `$LUCID_TEST_ARM64` names.
    Arm64Loader,
    /// MinGW's executable, under Wine.
    Windows,
}

impl Engine {
    const NAMES: [(Engine, &str); 11] = [
        (Engine::Interpreter, "interpreter"),
        (Engine::C, "c"),
        (Engine::Llvm, "llvm"),
        (Engine::Loader, "loader"),
        (Engine::Sanitized, "sanitized"),
        (Engine::Races, "races"),
        (Engine::Verified, "verified"),
        (Engine::Arm64C, "arm64-c"),
        (Engine::Arm64Llvm, "arm64-llvm"),
        (Engine::Arm64Loader, "arm64-loader"),
        (Engine::Windows, "windows"),
    ];

    /// Those that `$LUCID_TEST_ENGINES` names, or else all that need no emulator.
    pub(crate) fn chosen() -> Vec<(Engine, &'static str)> {
        let names = env::var("LUCID_TEST_ENGINES");
        let names = names.as_deref().unwrap_or("interpreter,c,llvm,loader,sanitized,races,verified");
        let named = |name| Engine::NAMES.into_iter().find(|&(_, own)| own == name).expect("it names an engine");
        names.split(',').map(named).collect()
    }

    /// The command that runs a program, less its arguments. What has to be built first goes in `scratch`.
    pub(crate) fn command(self, case: &Path, scratch: &Path) -> Result<Command, Failed> {
        let emulated = |flags: &[&str], emulator: &[&str]| {
            let built = scratch.join("built.exe");
            let done = lucid(&[&["build", "-o", built.to_str().unwrap()], flags].concat(), case).output()?;
            if !done.status.success() {
                return Err(String::from_utf8_lossy(&done.stderr).into());
            }
            let mut command = in_folder_of(case, emulator[0]);
            command.args(&emulator[1..]).arg(built).env("QEMU_LD_PREFIX", ARM64_ROOT).env("WINEDEBUG", "-all");
            Ok(command)
        };
        match self {
            Engine::Interpreter => Ok(lucid(&["run"], case)),
            Engine::C => Ok(lucid(&["run", "--native"], case)),
            Engine::Llvm => Ok(lucid(&["run", "--native", "--backend=llvm"], case)),
            Engine::Loader => Ok(lucid(&["run", "--jit"], case)),
            Engine::Sanitized => {
                Ok(lucid(&[&["run", "--native", "--sanitize=address,undefined"], &STRESS[..]].concat(), case))
            }
            Engine::Races => Ok(lucid(&["run", "--native", "--sanitize=thread"], case)),
            Engine::Verified => Ok(lucid(&[&["run", "--jit"], &STRESS[..]].concat(), case)),
            Engine::Arm64C => emulated(&["--cc=aarch64-linux-gnu-gcc"], &["qemu-aarch64"]),
            Engine::Arm64Llvm => {
                emulated(&["--backend=llvm", "--cc=clang --target=aarch64-linux-gnu"], &["qemu-aarch64"])
            }
            Engine::Arm64Loader => emulated(&["--bytecode"], &["qemu-aarch64", &env::var("LUCID_TEST_ARM64")?, "run"]),
            Engine::Windows => emulated(&["--cc=x86_64-w64-mingw32-gcc"], &["wine"]),
        }
    }
}
