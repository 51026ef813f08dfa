//! `lucid bench`. Nothing here depends on how long a run takes.

use serde_json::Value;

use crate::sandbox::{Finish, Sandbox};

/// Notes each run in a file.
const COUNTED: &str = "\
import sys
write_file('runs', f'{read_file('runs')?}{input()}{sys.argv[1:]} ')?
print(len([0.5] * 10_000_000))
";

fn results(output: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(output).unwrap()["results"].as_array().unwrap().clone()
}

#[test]
fn every_engine_runs_once_more_than_it_is_timed() {
    let sandbox =
        Sandbox::with(&[("app/project.yaml", ""), ("app/src/main.lucid", COUNTED), ("runs", ""), ("in", "x\n")]);
    let flags = ["bench", "app", "--engines=interp,c,jit", "--runs=2", "--input=in", "--json", "--", "--flag"];
    let done = sandbox.lucid(&flags).finish();
    assert_eq!((done.status, done.error.as_str()), (Some(0), ""));
    assert_eq!(sandbox.read("runs"), "x['--flag'] ".repeat(9));
    let results = results(&done.output);
    assert_eq!(results.iter().map(|result| &result["engine"]).collect::<Vec<_>>(), ["interp", "c", "jit"]);
    for result in results {
        let [min, median, mean] = ["min", "median", "mean"].map(|key| result[key].as_f64().unwrap());
        assert!(
            0.0 < min && min <= median && min <= mean && result["times"].as_array().unwrap().len() == 2,
            "{result}"
        );
        assert!(result["peak_memory_bytes"].as_u64().unwrap() > 80_000_000, "{result}");
    }
    assert_eq!(sandbox.names("app"), ["project.yaml", "src"]);
}

#[test]
fn the_default_is_a_table_for_c_or_for_the_bundle_given() {
    let sandbox = Sandbox::hello();
    sandbox.lucid(&["build", "--bytecode", "hello.lucid"]).finish().prints("");
    for (path, start) in [("hello.lucid", ["c", "10"]), ("hello.lcb", ["jit", "10"])] {
        let output = sandbox.lucid(&["bench", path]).finish().output;
        let lines: Vec<_> = output.lines().collect();
        assert!(lines.len() == 2 && lines[1].split_whitespace().take(2).eq(start), "{output}");
    }
}

#[test]
fn nothing_is_timed_if_the_engines_disagree_or_the_program_fails() {
    let sandbox = Sandbox::with(&[
        ("clock.lucid", "import time\nprint(time.time_ns())\n"),
        ("fails.lucid", "print([1][2])\n"),
        ("wrong.lucid", "print(missing)\n"),
    ]);
    let bench = |file| sandbox.lucid(&["bench", "--engines=interp,jit", file]).finish();
    bench("clock.lucid").fails(1, "error[E0080]");
    bench("fails.lucid").fails(1, "fails.lucid:1: IndexError");
    bench("wrong.lucid").fails(1, "wrong.lucid:1:7");
    sandbox.lucid(&["bench", "--runs=0", "clock.lucid"]).finish().fails(2, "--runs");
}
