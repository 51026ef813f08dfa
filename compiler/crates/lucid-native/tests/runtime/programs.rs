//! Containers, searches, and the ways that a program ends.

use crate::harness::{Random, assert_answers, checked, optimised, run};
use std::process::{Command, Stdio};

fn assert_ends(job: &str, status: i32, output: &str, error: &str) {
    for probe in [optimised(), checked()] {
        let done = run(probe, job, "");
        let [said, complained] = [&done.stdout, &done.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!((done.status.code(), &*said, &*complained), (Some(status), output, error));
    }
}

#[test]
fn containers_agree_with_their_models() {
    ["table", "list", "append", "chain"].into_iter().for_each(|job| assert_ends(job, 0, "", ""));
}

#[test]
fn constants_are_made_from_the_image() {
    assert_ends("constants", 0, &format!("{}\n-10000000000000000\n", "상수".repeat(30)), "");
}

#[test]
fn fatal_errors_flush_the_output() {
    assert_ends("recurse", 1, "before\n", "fatal: RecursionLimitExceeded: calls are nested too deeply\n");
    assert_ends("hoard", 1, "before\n", "fatal: OutOfMemory: the program needs more memory than there is\n");
}

#[test]
fn a_korean_line_follows_the_first() {
    for (language, lines) in [("ko", 2), ("ko_KR.UTF-8", 2), ("kok_IN", 1)] {
        let done =
            Command::new(optimised()).arg("hoard").env_clear().envs([("LC_ALL", ""), ("LANG", language)]).output();
        assert_eq!(String::from_utf8(done.unwrap().stderr).unwrap().lines().count(), lines, "{language}");
    }
}

#[test]
fn the_heap_check_finds_a_leak() {
    let done = Command::new(checked()).arg("leak").env("ASAN_OPTIONS", "detect_leaks=0").output().unwrap();
    assert!(!done.status.success() && done.stderr.starts_with(b"heap check: 1 "));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child =
        Command::new(optimised()).arg("flood").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(141), Vec::new()));
}

/// Text that is nearly all one letter sends the longer searches to the rolling hash.
#[test]
fn searches_agree_with_rust() {
    let (mut random, mut cases) = (Random(4), Vec::new());
    for round in 0..3000 {
        let (rarity, longest) = [(3, 4), (150, 200)][round % 2];
        let mut word = |longest| -> String {
            (0..=random.below(longest)).map(|_| ['é', 'b', 'a'][random.below(rarity).min(2) as usize]).collect()
        };
        let (text, part) = (word(longest * 10), word(longest));
        for (name, offset) in [("find", text.find(&part)), ("find_last", text.rfind(&part))] {
            let position = offset.map_or("-1".into(), |offset| format!("{:x}", text[..offset].chars().count()));
            cases.push((format!("{name} {text} {part}"), position));
        }
        cases.push((format!("replace {text} {part}"), text.replace(&part, "한")));
    }
    assert_answers(&cases);
}
