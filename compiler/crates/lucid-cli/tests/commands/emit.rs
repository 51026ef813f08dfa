//! `lucid emit-c` and `lucid emit`.

use lucid_driver::Pass;

use crate::sandbox::{Finish, Sandbox};

/// Its names, strings and comments would all mean something to C.
const AWKWARD: &str = r#"
def printf(struct: int, errno: int) -> int:  # */ ends a C comment, and ??/ or \ continues one \
    if struct == 0:
        return errno
    unsigned = printf(struct - 1, errno + 2)
    print(unsigned)
    return unsigned + 1

def main() -> none:
    값 = printf(2, 0)
    print(값, "*/ ??/ %s \" \\ #include <x>")

main()
"#;

const AWKWARD_OUTPUT: &str = "4\n5\n6 */ ??/ %s \" \\ #include <x>\n";

fn emitted(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let done = sandbox.lucid(arguments).finish();
    assert_eq!((done.status, done.error.as_str()), (Some(0), ""));
    done.output
}

#[test]
fn the_c_is_readable_and_builds_by_itself() {
    let sandbox = Sandbox::with(&[("awkward.lucid", AWKWARD)]);
    let c = emitted(&sandbox, &["emit-c", "awkward.lucid"]);
    assert!(c.contains("return unsigned + 1"), "the source's lines are comments");
    sandbox.write("awkward.c", c);
    sandbox.command("cc").args(["-std=c99", "awkward.c", "-lm", "-pthread"]).finish().prints("");
    sandbox.execute("a.out").prints(AWKWARD_OUTPUT);
}

#[test]
fn the_c_does_not_depend_on_the_folder() {
    let sandbox = Sandbox::with(&[("same.lucid", AWKWARD), ("deep/er/same.lucid", AWKWARD)]);
    assert!(
        emitted(&sandbox, &["emit-c", "same.lucid"]) == emitted(&sandbox, &["emit", "--stage=c", "deep/er/same.lucid"])
    );
}

#[test]
fn each_stage_shows_the_program_in_its_own_form() {
    let sandbox = Sandbox::with(&[("awkward.lucid", AWKWARD)]);
    let mut seen = Vec::new();
    for stage in ["tokens", "ast", "core", "mir", "c", "llvm", "bytecode"] {
        let text = emitted(&sandbox, &["emit", "awkward.lucid", "--stage", stage]);
        assert!(text.contains("printf") && text.ends_with('\n') && !seen.contains(&text), "{stage}:\n{text}");
        seen.push(text);
    }
}

#[test]
fn the_early_stages_are_shown_even_for_a_wrong_program() {
    let sandbox = Sandbox::with(&[("untyped.lucid", "print(missing)\n"), ("broken.lucid", "before = 1\nx = = 2\n")]);
    assert!(emitted(&sandbox, &["emit", "untyped.lucid", "--stage=ast"]).contains("missing"));
    sandbox.lucid(&["emit", "untyped.lucid", "--stage=core"]).finish().fails(1, "missing");
    let done = sandbox.lucid(&["emit", "broken.lucid", "--stage=ast"]).finish();
    assert!(
        done.status == Some(1) && done.output.contains("before") && done.error.contains("broken.lucid:2"),
        "{}",
        done.error
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with(&[("long.lucid", &"print(1)\n".repeat(20_000))]);
    let done = sandbox.lucid(&["emit", "long.lucid", "--stage=tokens"]).finish_after_one_line();
    assert_eq!((done.status, done.error.as_str()), (Some(141), ""));
}

#[test]
fn passes_can_be_left_out_without_changing_the_result() {
    let sandbox = Sandbox::with(&[("awkward.lucid", AWKWARD)]);
    let mut flags = vec!["--verify-mir"];
    flags.extend(Pass::ALL.iter().flat_map(|pass| ["--no-pass", pass.name()]));
    let mir = |flags: &[&str]| emitted(&sandbox, &[&["emit", "--stage=mir", "awkward.lucid"], flags].concat());
    assert!(mir(&flags) != mir(&[]));
    sandbox.lucid(&["run", "--native"]).args(&flags).arg("awkward.lucid").finish().prints(AWKWARD_OUTPUT);
    sandbox.lucid(&["emit-c", "--no-pass=unknown", "awkward.lucid"]).finish().fails(2, Pass::ALL[0].name());
}

#[test]
fn only_a_class_that_is_used_as_a_value_loses_its_box() {
    let program =
        "class Kept:\n    x: int\nclass Moved:\n    x: int\nmoved = Moved(1)\nmoved.x = 2\nprint(Kept(1), moved)\n";
    let sandbox = Sandbox::with(&[("boxes.lucid", program)]);
    let mir = emitted(&sandbox, &["emit", "boxes.lucid", "--stage", "optimised"]);
    assert!(mir.contains("\"Moved\": object") && !mir.contains("\"Kept\": object"), "{mir}");
}

fn lines_of_c(program: &str) -> usize {
    let done = Sandbox::with(&[("main.lucid", program)]).lucid(&["emit-c", "main.lucid"]).finish();
    assert_eq!(done.status, Some(0), "{}", done.error);
    done.output.lines().count()
}

#[test]
fn a_module_that_is_only_imported_adds_no_code() {
    let imports = "import argparse, collections, csv, datetime, json, os, pathlib, random, re, statistics, subprocess";
    assert_eq!(lines_of_c(&format!("{imports}; print(1)")), lines_of_c("print(1)"));
}

/// Both hold a recursive parser, which is not to be inlined into its caller level after level.
#[test]
fn json_and_re_stay_small_enough_to_compile_quickly() {
    let runtime = lines_of_c("print(1)");
    assert!(lines_of_c("import json\nprint(json.loads(input()) is none)") < runtime + 12_000);
    assert!(lines_of_c("import re\nprint(re.search(input(), input()))") < runtime + 20_000);
}
