//! `lucid build --python` and `--wheel`. What a module then does is tried by the Python in `python/`.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::{Done, Finish, Sandbox, backends};
use crate::tools;

const ADD: &str = "def add(a: int, b: int = 2) -> int:\n    return a + b\n";

fn own_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/python").join(name)
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}

fn build(sandbox: &Sandbox, flags: &[&str], source: impl AsRef<Path>) {
    sandbox.lucid(&["build"]).args(flags).arg(source.as_ref()).finish().prints("");
}

#[track_caller]
fn succeeds(command: &mut Command) -> Done {
    let done = command.finish();
    assert_eq!(done.status, Some(0), "{command:?}\n{}{}", done.output, done.error);
    done
}

/// A Python that imports from the sandbox, and has these packages.
fn python_with(sandbox: &Sandbox, packages: &[&str]) -> Option<Command> {
    let python = env::var("LUCID_TEST_PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let check = format!("import sys, {}; assert sys.version_info >= (3, 11)", packages.join(", "));
    let what = format!("Python 3.11 or later with {}, as $LUCID_TEST_PYTHON or `python3`", packages.join(" and "));
    let mut command = sandbox.command(&python);
    command.env("PYTHONPATH", sandbox.path("")).env("PYTHONDONTWRITEBYTECODE", "1");
    tools::passes(Command::new(&python).args(["-c", &check]), &what).then_some(command)
}

#[test]
fn one_wheel_passes_its_tests_in_the_oldest_python_and_the_newest() {
    let sandbox = Sandbox::with(&[]);
    let pythons: Vec<_> = ["python3.11", "python3.14"].into_iter().filter(|it| tools::is_available(it)).collect();
    for module in ["kernels.lucid", "threaded.lucid"].into_iter().filter(|_| !pythons.is_empty()) {
        build(&sandbox, &["--wheel", "--verify-mir"], own_file(module));
    }
    let wheels = sandbox.names("");
    for python in pythons {
        succeeds(sandbox.command(python).args(["-m", "venv", python]));
        let fresh = || sandbox.command(sandbox.path(python).join("bin/python"));
        succeeds(fresh().args(["-m", "pip", "install", "--no-index", "--disable-pip-version-check"]).args(&wheels));
        succeeds(fresh().args(["-B", "-X", "dev"]).arg(own_file("test_kernels.py")));
    }
}

#[test]
fn numpy_arrays_cross_and_the_stub_is_typed() {
    let sandbox =
        Sandbox::with(&[("use.py", "import kernels\n\nkernels.add('1', kernels.doubled(kernels.Disc('')).name)\n")]);
    let python = || python_with(&sandbox, &["numpy", "mypy"]);
    let Some(mut numpy) = python() else { return };
    build(&sandbox, &["--python"], own_file("kernels.lucid"));
    succeeds(numpy.arg(own_file("test_numpy.py")));
    let checked = python().unwrap().args(["-m", "mypy", "--strict", "use.py", "kernels.pyi"]).finish().output;
    assert!(checked.ends_with("Found 2 errors in 1 file (checked 2 source files)\n"), "{checked}");
    assert_eq!(checked.matches("has incompatible type \"str\"; expected \"int\"").count(), 2, "{checked}");
}

#[test]
fn the_example_runs_on_a_cluster_of_two_processes() {
    let sandbox = Sandbox::with(&[]);
    let Some(mut python) = python_with(&sandbox, &["distributed"]) else { return };
    build(&sandbox, &["--python"], in_checkout("examples/cluster/collatz.lucid"));
    let done = succeeds(python.arg(in_checkout("examples/cluster/longest_chain.py")).arg("1000000"));
    assert_eq!(done.output, "837799 takes 524 steps (2 workers took part)\n");
}

/// Its blocks are, in order: the Python, the commands, what they make of it, the caller, and what that prints.
#[test]
fn the_guide_ends_with_what_it_says() {
    let guide = fs::read_to_string(in_checkout("docs/python.md")).unwrap();
    let blocks: Vec<_> = guide.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1).collect();
    let sandbox = Sandbox::with(&[("distance.py", blocks[0]), ("use.py", blocks[3])]);
    let Some(mut python) = python_with(&sandbox, &["os"]) else { return };
    let own_folder = Path::new(env!("CARGO_BIN_EXE_lucid")).parent().unwrap().to_owned();
    let path = env::join_paths([own_folder].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    succeeds(sandbox.command("sh").args(["-ec", blocks[1]]).env("PATH", path.unwrap()));
    assert_eq!(sandbox.read("distance.lucid"), blocks[2]);
    python.arg("use.py").finish().prints(blocks[4]);
}

#[test]
fn a_project_gives_its_name_and_version_on_either_back_end() {
    for backend in backends() {
        let sandbox = Sandbox::with(&[
            ("app/project.yaml", "name: fast-sums\nversion: 1.2.3\n"),
            ("app/src/main.lucid", "from sums import add\n"),
            ("app/src/sums.lucid", ADD),
        ]);
        build(&sandbox, &["--python", "--wheel", backend], "app");
        let names = sandbox.names("");
        assert!(names[1].starts_with("fast_sums-1.2.3-cp311-abi3-"), "{names:?}");
        assert_eq!(names[2..], ["fast_sums.abi3.so", "fast_sums.pyi"]);
        assert!(sandbox.read("fast_sums.pyi").ends_with("\ndef add(a: int, b: int = 2) -> int: ...\n"));
        if let Some(mut python) = python_with(&sandbox, &["os"]) {
            python.args(["-c", "import fast_sums; print(fast_sums.add(1))"]).finish().prints("3\n");
        }
    }
}

#[test]
fn what_cannot_cross_is_left_out_with_the_reason() {
    let source = "from pathlib import Path\nclass Job:\n    run: () -> int\n\
        def start(job: Job):\n    pass\ndef home() -> list[Path]:\n    return []\n\
        def count() -> Iterator[int]:\n    yield 1\ndef same[T](x: T) -> T:\n    return x\n\
        dispatch def size(x: int) -> int:\n    return x\ndef _private(x: object):\n    pass\n";
    let sandbox = Sandbox::with(&[("jobs.lucid", &format!("{source}{ADD}"))]);
    let done = succeeds(&mut sandbox.lucid(&["build", "--python", "jobs.lucid"]));
    let reasons = ["`job` involves `() -> int`", "result involves `Path`", "`Iterator[int]`", "generic", "dispatch"];
    assert!(reasons.iter().all(|reason| done.error.contains(reason)), "{}", done.error);
    assert_eq!(done.error.matches("warning[W0098]").count(), reasons.len());
    assert_eq!(sandbox.read("jobs.pyi").matches("def ").count(), 1);
}

#[test]
fn an_exception_in_the_modules_statements_fails_the_import() {
    let sandbox = Sandbox::with(&[("broken.lucid", "print('start')\nsize = int('x')\n")]);
    let Some(mut python) = python_with(&sandbox, &["os"]) else { return };
    build(&sandbox, &["--python"], "broken.lucid");
    let script = "for _ in 1, 2:\n try: import broken\n except ValueError as error: print(error.__notes__)";
    python.args(["-c", script]).finish().prints(&"start\n['raised at broken.lucid:2 in <module>']\n".repeat(2));
}

#[test]
fn bad_requests_are_refused_and_lose_nothing() {
    let sandbox = Sandbox::with(&[("sums.lucid", ADD), ("sums.pyi", "mine"), ("2 sums.lucid", ADD)]);
    sandbox.lucid(&["build", "--python", "sums.lucid"]).finish().fails(1, "a stub that Lucid did not write");
    sandbox.lucid(&["build", "--python", "2 sums.lucid"]).finish().fails(1, "error[E0099]");
    sandbox.lucid(&["build", "--wheel", "--bytecode", "sums.lucid"]).finish().fails(2, "cannot be used with");
    assert_eq!((sandbox.names("").len(), sandbox.read("sums.pyi")), (3, "mine".to_owned()));
}
