//! `lucid explain`, and the examples that it shows.

use std::path::Path;
use std::{env, iter};

use lucid_diagnostics::{Explanation, RULES};

use crate::sandbox::{Finish, Sandbox};

#[test]
fn a_code_gets_its_rule_and_both_examples() {
    let sandbox = Sandbox::hello();
    let expected = "E0120\n\nThe constants are `true`, `false` and `none`, in lower case, and they print that way too.\n\n\
                    Wrong:\n\n    done = False\n\nRight:\n\n    done = false\n";
    for name in ["E0120", "e0120", "0120"] {
        sandbox.lucid(&["explain", name]).finish().prints(expected);
    }
}

#[test]
fn an_unknown_code_is_wrong_usage() {
    for name in ["E9999", "", "값"] {
        Sandbox::hello().lucid(&["explain", name]).finish().fails(2, "error[E0004]");
    }
}

#[test]
fn no_code_lists_them_all() {
    let done = Sandbox::hello().lucid(&["explain"]).finish();
    let listed: Vec<_> = done.output.lines().map(|line| &line[..5]).collect();
    assert_eq!(listed, RULES.iter().map(|rule| rule.code.as_str()).collect::<Vec<_>>());
}

/// Each wrong program gives its own code and no other, and each right one gives nothing.
#[test]
fn every_program_among_the_examples_is_as_marked() {
    let explanations = RULES.iter().filter_map(|rule| Explanation::of(rule.code));
    let programs = explanations.flat_map(|explanation| explanation.examples).filter(|each| each.marks[0] == "lucid");
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../lucid-diagnostics/explanations");
    let done = Sandbox::hello().lucid(&["test-spec", folder]).finish();
    assert!(done.error.is_empty(), "{}", done.error);
    done.prints(&format!("{} examples passed, 0 failed\n", programs.count()));
}

#[test]
fn every_command_among_the_examples_is_as_marked() {
    let own_folder = Path::new(env!("CARGO_BIN_EXE_lucid")).parent().unwrap().to_owned();
    let path = env::join_paths(iter::once(own_folder).chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    for rule in RULES {
        let examples = Explanation::of(rule.code).unwrap_or_default().examples;
        for example in examples.iter().filter(|example| example.marks[0] == "sh") {
            let script = example.lines.join("\n");
            let done = Sandbox::hello().command("sh").args(["-ec", &script]).env("PATH", &path).finish();
            if example.is_wrong() {
                let headline = format!("{}[{}]", example.marks[1], rule.code);
                assert!(done.error.starts_with(&headline), "{script}\n{}", done.error);
            } else {
                assert_eq!((done.status, done.error.as_str()), (Some(0), ""), "{script}");
            }
        }
    }
}
