//! How much memory a program holds, and what happens when there is no more.

use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::sandbox::{Finish, Sandbox, backends, engines};

const CYCLES: &str = include_str!("../../../../../tests/memory/cycles.lucid");

/// Each round drops cycles that hold some megabytes.
const LARGE_LOADS: &str = "run(120, 100_000)";
const SMALL_LOADS: &str = "run(30_000, 2)";

fn peak_mebibytes(command: &mut Command) -> u64 {
    let done = command.stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(done.status.success(), "{command:?}");
    done.rusage.maxrss >> 20
}

#[test]
fn dropping_cycles_takes_constant_memory() {
    for call in [LARGE_LOADS, SMALL_LOADS] {
        let sandbox = Sandbox::with(&[("cycles.lucid", &CYCLES.replace("run(301, 5000)", call))]);
        assert!(sandbox.read("cycles.lucid").contains(call));
        let assert_small = |command: &mut Command| {
            let peak = peak_mebibytes(command);
            assert!(peak < 64, "{command:?} took {peak} MiB for {call}");
        };
        assert_small(&mut sandbox.lucid(&["run", "cycles.lucid"]));
        sandbox.lucid(&["build", "--bytecode", "cycles.lucid"]).finish().prints("");
        assert_small(&mut sandbox.lucid(&["run", "cycles.lcb"]));
        for backend in backends() {
            sandbox.lucid(&["build", backend, "cycles.lucid"]).env("CFLAGS", "-O0 -fno-lto").finish().prints("");
            assert_small(&mut sandbox.command(sandbox.path("cycles")));
        }
    }
}

#[test]
fn a_limit_on_memory_ends_in_the_fatal_error_with_the_output_flushed() {
    let program = "\
import sys
from threading import spawn

def descend(level: int) -> int:
    return descend(level + 1) + 1

def hoard() -> int:
    rows: list[str] = []
    while len(rows) < 10**9:
        rows.append(str(len(rows)) * 10_000_000)
    return len(rows[-1])

print('before')
work = hoard if sys.argv[1] == 'hoard' else def: descend(0)
print(work() if len(sys.argv) == 2 else spawn(work).join())
";
    let sandbox = Sandbox::with(&[("greedy.lucid", program)]);
    for engine in engines() {
        for (arguments, fatal) in [
            (&["hoard"][..], "OutOfMemory"),
            (&["descend"], "RecursionLimitExceeded"),
            (&["descend", "in a thread"], "RecursionLimitExceeded"),
        ] {
            let done = sandbox.lucid_within(4000, engine).arg("greedy.lucid").args(arguments).finish();
            assert_eq!((done.status, done.output.as_str()), (Some(1), "before\n"), "{engine:?}: {}", done.error);
            assert!(done.error.starts_with(&format!("fatal: {fatal}")), "{engine:?} {arguments:?}: {}", done.error);
        }
    }
}
