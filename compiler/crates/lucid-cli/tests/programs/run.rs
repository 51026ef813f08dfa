//! Runs one program on one engine, and compares what it did with the files beside it.

use std::fs;
use std::path::Path;
use std::process::Output;

use libtest_mimic::Failed;

use crate::engine::Engine;

/// A sanitizer's own exit status is 1, which would pass for an uncaught exception.
const SANITIZER_OPTIONS: &str = "exitcode=99";

pub(crate) fn check(case: &Path, engine: Engine) -> Result<(), Failed> {
    let beside = |extension| fs::read(case.with_extension(extension)).unwrap_or_default();
    let expected_error = beside("err");
    let expected_error = expected_error.trim_ascii();
    let scratch = tempfile::tempdir()?;
    let prepare = |engine: Engine| {
        let mut command = engine.command(case, scratch.path())?;
        command.args(String::from_utf8(beside("args"))?.lines()).write_stdin(beside("in"));
        Ok::<_, Failed>(command)
    };
    let mut command = prepare(engine)?;
    command.envs(["ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"].map(|name| (name, SANITIZER_OPTIONS)));
    let done = command.output()?;
    let mut fault = fault(&done, &beside("out"), expected_error);
    // The file may hold only the start of the line, and the engines must agree on all of it.
    if fault.is_none() && engine != Engine::Interpreter && !expected_error.is_empty() {
        let reference = prepare(Engine::Interpreter)?.output()?;
        let [found, expected] = [&done, &reference].map(|done| done.stderr.split(|&byte| byte == b'\n').next());
        fault = (found != expected).then(|| format!("the interpreter's error is {}", shown(expected)));
    }
    match fault {
        None => Ok(()),
        Some(fault) => Err(format!("{fault}\nstandard error:\n{:.4000}", String::from_utf8_lossy(&done.stderr)).into()),
    }
}

fn fault(done: &Output, expected_output: &[u8], expected_error: &[u8]) -> Option<String> {
    let expected_status = i32::from(!expected_error.is_empty());
    if done.status.code() != Some(expected_status) {
        return Some(format!("ended with {}, not {expected_status}", done.status));
    }
    if !done.stderr.starts_with(expected_error) {
        return Some(format!("standard error does not start with {}", shown(Some(expected_error))));
    }
    first_difference(&done.stdout, expected_output)
}

fn first_difference(found: &[u8], expected: &[u8]) -> Option<String> {
    let [found, expected] =
        [found, expected].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let index = (0..found.len().max(expected.len())).find(|&index| found.get(index) != expected.get(index))?;
    let [found, expected] = [found, expected].map(|lines| shown(lines.get(index).copied()));
    Some(format!("output differs at line {}\n   found: {found}\nexpected: {expected}", index + 1))
}

fn shown(line: Option<&[u8]>) -> String {
    line.map_or_else(|| "the end".to_owned(), |line| format!("{:?}", String::from_utf8_lossy(line)))
}
