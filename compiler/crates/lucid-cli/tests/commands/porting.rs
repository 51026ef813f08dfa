//! `lucid check --fix` on Python files that have only been renamed.

use std::fs;
use std::path::Path;

use crate::sandbox::{Finish, Sandbox};

/// Gives the fixed text, which must have nothing left to report.
#[track_caller]
fn ported(sandbox: &Sandbox, python: &str) -> String {
    sandbox.write("port.lucid", python);
    let done = sandbox.lucid(&["check", "--fix", "port.lucid"]).finish();
    assert_eq!((done.status, done.error.as_str()), (Some(0), ""), "{}", sandbox.read("port.lucid"));
    sandbox.read("port.lucid")
}

#[test]
fn the_core_benchmarks_port_themselves() {
    let (sandbox, benchmarks) = (Sandbox::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../benchmarks"));
    let sizes = fs::read_to_string(benchmarks.join("sizes.tsv")).unwrap();
    let names: Vec<_> =
        sizes.lines().filter(|line| line.contains("\tcore")).map(|line| line.split('\t').next().unwrap()).collect();
    assert_eq!(names.len(), 14);
    for name in names {
        let beside =
            |extension| fs::read_to_string(benchmarks.join(name).join(name).with_extension(extension)).unwrap();
        ported(&sandbox, &beside("py"));
        sandbox.lucid(&["run", "port.lucid", beside("args").trim()]).finish().prints(&beside("out"));
    }
}

/// `habits.txt` is what CPython prints.
#[test]
fn a_script_of_many_habits_prints_what_it_did_however_it_was_saved() {
    let (sandbox, python) = (Sandbox::with(&[]), include_str!("ported/habits.py"));
    let clean = ported(&sandbox, python);
    assert_eq!(clean.matches("# kept").count(), python.matches("# kept").count());
    sandbox.lucid(&["run", "port.lucid"]).finish().prints(include_str!("ported/habits.txt"));
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(ported(&sandbox, &as_on_windows(python)), as_on_windows(&clean));
    ported(&sandbox, &python.replace("    ", "\t"));
    sandbox.lucid(&["run", "port.lucid"]).finish().prints(include_str!("ported/habits.txt"));
}

/// The expected output is CPython's here too.
#[test]
fn truth_tests_and_the_forms_of_typing_keep_their_meaning() {
    let sandbox = Sandbox::with(&[]);
    for (python, output) in [
        (include_str!("ported/truth.py"), include_str!("ported/truth.txt")),
        (include_str!("ported/declarations.py"), include_str!("ported/declarations.txt")),
    ] {
        for saved in [python.to_owned(), python.replace('\n', "\r\n")] {
            let text = ported(&sandbox, &saved);
            assert_eq!(text.matches("kept").count(), python.matches("kept").count());
            sandbox.lucid(&["run", "port.lucid"]).finish().prints(output);
        }
    }
}

#[test]
fn a_test_that_could_change_the_result_is_not_put_in() {
    for python in [
        "def f(a: str, b: str):\n    print(a and b)\n",
        "def f(d: dict[str, int]):\n    print(d.pop('a') or 1)\n",
        "def f(d: dict[str, list[int]]):\n    if d.get('a'):\n        pass\n",
        "def f[T](x: T | none):\n    if x:\n        pass\n",
    ] {
        let sandbox = Sandbox::with(&[("a.lucid", python)]);
        let done = sandbox.lucid(&["check", "--fix", "a.lucid"]).finish();
        assert!(done.status == Some(1) && done.error.contains("E0307"), "{}", done.error);
        assert_eq!(sandbox.read("a.lucid"), python);
    }
}

/// An editor checks each line as it is typed, and asks for its fixes.
#[test]
fn every_unfinished_line_of_a_script_gets_fixes_that_fit_its_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("typed.lucid");
    for python in [include_str!("ported/habits.py"), include_str!("ported/declarations.py")] {
        for (mark, sign) in python.match_indices(['.', '(', '[', '=']) {
            let (typed, rest) = python.split_at(mark + sign.len());
            let text = format!("{typed}{}", &rest[rest.find('\n').unwrap()..]);
            fs::write(&path, &text).unwrap();
            let report = lucid_driver::check(&path, &Default::default());
            let mut edits = report.diagnostics.iter().flat_map(|it| it.replacements());
            assert!(report.diagnostics.len() > 1 && edits.all(|it| text.get(it.span.range()).is_some()), "{text}");
        }
    }
}

#[test]
fn nested_fallbacks_are_checked_once_each() {
    let nested = format!("def f(n: int) -> int:\n    return {}n{}\n", "f(".repeat(60), " or 1)".repeat(60));
    let done = Sandbox::with(&[("a.lucid", &nested)]).lucid(&["check", "a.lucid"]).finish();
    assert!(done.status == Some(1) && done.error.contains("`n if n != 0 else 1`"), "{}", done.error);
}

#[test]
fn an_initialiser_is_dropped_or_made_a_factory() {
    let sandbox = Sandbox::with(&[]);
    let copies =
        "class P:\n    def __init__(self, x: int, y: int = 2) -> None:\n        self.x = x\n        self.y = y\n";
    assert_eq!(ported(&sandbox, copies), "class P without Eq:\n    x: int\n    y: int = 2\n");
    let computes =
        "class R:\n    state: int\n\n    def __init__(self, seed: int) -> None:\n        self.state = seed + 1\n";
    let factory = "class R without Eq:\n    state: int\n\n    factory __init__(cls, seed: int):\n        return construct(state=seed + 1)\n";
    assert_eq!(ported(&sandbox, computes), factory);
}

#[test]
fn an_initialiser_that_would_behave_otherwise_is_left_with_its_error() {
    let needs_the_object =
        "class A:\n    x: int\n    def __init__(self):\n        self.reset()\n    def reset(self): self.x = 0\n";
    let is_overridden = "\
class A:
    def __init__(self, x: int):
        self.x = x
        self.show()
    def show(self): print('A')
class B(A):
    def __init__(self):
        super().__init__(1)
    def show(self): print('B')
";
    for python in [needs_the_object, is_overridden] {
        let done = Sandbox::with(&[("a.lucid", python)]).lucid(&["check", "--fix", "a.lucid"]).finish();
        assert!(done.status == Some(1) && done.error.contains("E0131"), "{}", done.error);
    }
}

#[test]
fn every_file_of_a_project_is_fixed_and_none_of_a_dependency() {
    let sandbox = Sandbox::with(&[
        ("shop/project.yaml", "dependencies: {units: {path: ../units}}\n"),
        ("shop/src/main.lucid", "import units\nprint(True, units.ON)\n"),
        ("shop/tests/test_it.lucid", "def test_it() -> None:\n    assert 1 < 2\n"),
        ("units/project.yaml", ""),
        ("units/src/units.lucid", "final ON = True\n"),
    ]);
    let done = sandbox.run_in("shop", &["check", "--fix"]);
    assert_eq!((done.status, done.output.as_str()), (Some(1), "applied 3 fixes to 2 files\n"));
    assert_eq!(sandbox.read("shop/tests/test_it.lucid"), "def test_it() -> none:\n    assert(1 < 2)\n");
    assert_eq!(sandbox.read("units/src/units.lucid"), "final ON = True\n");
}
