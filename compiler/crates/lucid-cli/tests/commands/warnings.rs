//! What `lucid check` warns of, and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::sandbox::{Finish, Sandbox};

/// A line that must get a warning ends with its code.
const PROGRAM: &str = "\
import json  # W0202
import math, sys as system
from os import path, getcwd  # W0202
from other import passed as passed, Kind
import os.path as _unused

final unread = 1

def area(radius: float, spare: int, kind: Kind) -> float:
    twice = radius * 2.0  # W0201
    label: str = 'x'  # W0201
    _ignored = 1
    count = 0
    count += 1
    first, second = 1, 2
    later = 3
    for index in range(first):
        print(f'{(def: later)()}', path.join('a', 'b'))
    return math.pi * radius
    print('never')  # W0203
    print('and only said once')

def pick(value: int | str) -> int:
    while true:
        if value is int:
            return value
        elif value is str:
            return 0
        raise AssertionError()
    return 1  # W0203

def leave():
    system.exit(0)
    print('never')  # W0203
";

#[test]
fn only_check_warns_and_only_of_what_is_needless() {
    let sandbox = Sandbox::with(&[("a.lucid", PROGRAM), ("other.lucid", "final passed = 1\nclass Kind: pass\n")]);
    let done = sandbox.lucid(&["check", "--message-format=json", "a.lucid"]).finish();
    let found = done.output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let found: Vec<_> =
        found.map(|it| (it["line"].as_u64().unwrap(), it["code"].as_str().unwrap().to_owned())).collect();
    let marked =
        (1..).zip(PROGRAM.lines()).filter_map(|(number, line)| Some((number, line.split_once("# ")?.1.to_owned())));
    assert_eq!((done.status, found), (Some(0), marked.collect()));
    sandbox.lucid(&["run", "a.lucid"]).finish().prints("");
}

#[test]
fn a_fix_removes_only_what_comes_from_the_library() {
    let text = "import json, math, os\nfrom sys import argv, exit\nimport other\nif math.pi > 3.0:\n    import re\n";
    let sandbox = Sandbox::with(&[("a.lucid", text), ("other.lucid", "print('wanted')\n")]);
    assert!(
        sandbox.lucid(&["check", "--fix", "a.lucid"]).finish().error.contains("`other` is imported but never used")
    );
    assert_eq!(sandbox.read("a.lucid"), "import math\nimport other\nif math.pi > 3.0:\n    pass\n");
}

#[test]
fn watching_checks_again_at_each_save() {
    let sandbox = Sandbox::with(&[("project.yaml", ""), ("src/main.lucid", "print(1)\n")]);
    let mut child = sandbox.lucid(&["check", "--watch"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut wait_for = |start: &str| assert!(lines.any(|line| line.unwrap().starts_with(start)));
    wait_for("0 errors and 0 warnings");
    sandbox.write("src/main.lucid", "import deep.more\n");
    wait_for("1 error");
    // As editors save: by a rename, here into a folder that is new.
    sandbox.write("draft", "print(nothing, nowhere)\n");
    std::fs::create_dir(sandbox.path("src/deep")).unwrap();
    std::fs::rename(sandbox.path("draft"), sandbox.path("src/deep/more.lucid")).unwrap();
    wait_for("2 errors");
    sandbox.write("src/deep/more.lucid", "");
    wait_for("0 errors and 1 warning");
    child.kill().and_then(|()| child.wait()).unwrap();
}
