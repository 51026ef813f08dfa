//! `--lang ko` and Korean locales.

use std::process::Command;

use serde_json::Value;

use crate::sandbox::{Finish, Sandbox, engines};

const OUT_OF_RANGE: &str = "print([1][1])\n";
const FIRST_LINE: &str = "fail.lucid:1: IndexError: list index out of range\n";
const KOREAN_LINE: &str = "오류: 리스트 인덱스가 범위를 벗어났습니다\n";

/// Environments, and whether each asks for Korean.
const LOCALES: &[(&[(&str, &str)], bool)] = &[
    (&[], false),
    (&[("LANG", "ko_KR.UTF-8")], true),
    (&[("LANG", "kok_IN")], false),
    (&[("LC_ALL", "ko")], true),
    (&[("LC_ALL", "C"), ("LANG", "ko_KR.UTF-8")], false),
    (&[("LC_ALL", ""), ("LC_MESSAGES", "ko_KR"), ("LANG", "en_GB")], true),
    (&[("LUCID_LANG", "en"), ("LC_ALL", "ko_KR.UTF-8")], false),
];

#[test]
fn a_diagnostic_keeps_its_code() {
    let sandbox = Sandbox::with(&[("bad.lucid", "x = True\n")]);
    let korean = "오류[E0120]: Lucid에서는 `True`를 `true`로 씁니다";
    sandbox.lucid(&["--lang", "ko", "check", "bad.lucid"]).finish().fails(1, korean);
    sandbox.lucid(&["check", "bad.lucid", "--lang=ko"]).env("LUCID_LANG", "en").finish().fails(1, korean);
    sandbox.lucid(&["check", "bad.lucid", "--lang=en"]).env("LC_ALL", "ko_KR").finish().fails(1, "error[E0120]");
    sandbox.lucid(&["check", "bad.lucid", "--lang=xx"]).finish().fails(2, "en, ko");
    for (variables, is_korean) in LOCALES {
        let done = sandbox.lucid(&["check", "bad.lucid"]).envs(variables.iter().copied()).finish();
        done.fails(1, if *is_korean { korean } else { "error[E0120]" });
    }
}

#[test]
fn json_translates_only_the_sentences() {
    let sandbox = Sandbox::with(&[("bad.lucid", "x = True\n")]);
    let done = sandbox.lucid(&["check", "bad.lucid", "--lang=ko", "--message-format=json"]).finish();
    let item: Value = serde_json::from_str(&done.output).unwrap();
    assert!(item["severity"] == "error" && item["code"] == "E0120" && item["message"].to_string().contains("씁니다"));
}

#[test]
fn an_explanation_is_translated() {
    let done = Sandbox::hello().lucid(&["explain", "E0120", "--lang", "ko"]).finish();
    assert!(done.output.contains("상수는") && done.output.contains("틀린 예:\n\n    done = False"), "{}", done.output);
}

/// Runs `fail.lucid` on each engine and as a built executable, and gives the lines of standard error after the first.
fn assert_second_line(source: &str, first_line: &str, korean_line: &str) {
    let sandbox = Sandbox::with(&[("fail.lucid", source)]);
    sandbox.lucid(&["build", "fail.lucid"]).finish().prints("");
    let check = |command: &mut Command, is_korean: bool| {
        let done = command.finish();
        let mut lines = done.error.split_inclusive('\n');
        assert!(done.status == Some(1) && lines.next().unwrap().starts_with(first_line), "{}", done.error);
        assert_eq!(lines.next(), is_korean.then_some(korean_line), "{command:?}");
    };
    for engine in engines() {
        check(sandbox.lucid(engine).args(["--lang", "ko", "fail.lucid"]), true);
    }
    for (variables, is_korean) in LOCALES {
        check(sandbox.lucid(&["run", "fail.lucid"]).envs(variables.iter().copied()), *is_korean);
        check(sandbox.command(sandbox.path("fail")).envs(variables.iter().copied()), *is_korean);
    }
}

#[test]
fn an_uncaught_exception_gains_a_line() {
    assert_second_line(OUT_OF_RANGE, FIRST_LINE, KOREAN_LINE);
}

#[test]
fn a_fatal_error_gains_a_line() {
    assert_second_line("print(len('x' * 2 ** 60))\n", "fatal: OutOfMemory", "치명적 오류: 메모리가 부족합니다\n");
    let source = "def deeper(n: int) -> int:\n    return deeper(n + 1) + deeper(n + 2)\nprint(deeper(0))\n";
    let sandbox = Sandbox::with(&[("fail.lucid", source)]);
    for engine in engines() {
        let done = sandbox.lucid(engine).args(["--lang", "ko", "fail.lucid"]).finish();
        done.fails(1, "\n치명적 오류: 호출이 너무 깊어 스택이 바닥났습니다\n");
    }
}

#[test]
fn every_built_in_exception_has_a_line_and_a_programs_own_has_none() {
    let library = concat!(
        include_str!("../../../lucid-std/library/prelude/exceptions.lucid"),
        include_str!("../../../lucid-std/library/prelude/os_errors.lucid"),
    );
    let classes = library.lines().filter_map(|line| line.strip_prefix("class ")?.split_once('('));
    let lines_for = |source: &str| {
        let done = Sandbox::with(&[("fail.lucid", source)]).lucid(&["run", "--lang=ko", "fail.lucid"]).finish();
        assert!(done.error.starts_with("fail.lucid:"), "{}", done.error);
        done.error.lines().count()
    };
    for (class, _) in classes.filter(|(class, _)| *class != "SystemExit") {
        assert_eq!(lines_for(&format!("raise {class}('why')\n")), 2, "{class}");
    }
    assert_eq!(lines_for("class Jam(Exception):\n    pass\nraise Jam()\n"), 1);
}
