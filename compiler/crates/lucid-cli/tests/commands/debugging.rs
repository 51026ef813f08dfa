//! `--debug` and `--static`.

use crate::sandbox::{Finish, Sandbox, backends};
use crate::tools::is_available;

const FILES: [(&str, &str); 2] = [
    ("main.lucid", "import sys\nfrom steps import collatz\nprint(collatz(len(sys.argv) + 26))\n"),
    (
        "steps.lucid",
        "def collatz(n: int) -> int:\n    if n == 1:\n        return 0\n    return 1 + collatz(n // 2 if n % 2 == 0 else 3 * n + 1)\n",
    ),
];

#[test]
fn gdb_stops_in_a_function_and_shows_lucid_lines() {
    if !is_available("gdb") {
        return;
    }
    let sandbox = Sandbox::with(&FILES);
    for backend in backends() {
        sandbox.lucid(&["build", "--debug", backend, "main.lucid"]).finish().prints("");
        sandbox.execute("main").prints("111\n");
        let mut gdb = sandbox.command("gdb");
        gdb.args(["-nx", "-batch", "-iex", "set debuginfod enabled off", "-ex", "set startup-with-shell off"]);
        gdb.args(["-ex", "rbreak collatz", "-ex", "run", "-ex", "backtrace", "-ex", "list"]).arg(sandbox.path("main"));
        let said = gdb.current_dir("/").finish().output;
        assert!(said.contains("return 1 + collatz(") && said.contains("main.lucid:3"), "{backend}:\n{said}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_static_executable_needs_no_shared_library() {
    let sandbox = Sandbox::with(&FILES);
    for (backend, flag) in backends().into_iter().flat_map(|backend| [(backend, None), (backend, Some("--static"))]) {
        sandbox.lucid(&["build", backend, "main.lucid"]).args(flag).finish().prints("");
        sandbox.execute("main").prints("111\n");
        let needs = sandbox.command("readelf").args(["--dynamic", "main"]).finish().output;
        assert_eq!(needs.contains("libc.so"), flag.is_none(), "{needs}");
    }
}
