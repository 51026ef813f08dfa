//! Programs with a planted fault, which show that each of the harness's checks can fail.

use std::fs;
use std::path::Path;

use libtest_mimic::{Failed, Trial};

use crate::engine::Engine;
use crate::{reject, run};

pub(crate) fn trials() -> Vec<Trial> {
    let interpreted: Check = |case| run::check(case, Engine::Interpreter);
    let raises = "raise ValueError('bad')\n";
    vec![
        planted("wrong_output", interpreted, &[("lucid", "print(1)\n"), ("out", "1")], "differs at line 1"),
        planted("missing_output", interpreted, &[("lucid", "print(1)\n"), ("out", "1\n2\n")], "differs at line 2"),
        planted("unexpected_exception", interpreted, &[("lucid", raises)], "not 0"),
        planted("wrong_exception", interpreted, &[("lucid", raises), ("err", "case.lucid:2:")], "does not start with"),
        planted("missing_error", reject::check, &[("lucid", "print(1)  # error\n")], "case.lucid:1: no error"),
        planted("unmarked_error", reject::check, &[("lucid", "print(a)  # error\nprint(b)\n")], "2: unmarked error"),
        planted("two_errors", reject::check, &[("lucid", "print(a, b)  # error\n")], "1: several errors"),
        planted("missing_word", reject::check, &[("lucid", "print(a)  # error: banana\n")], "`banana` is not in"),
    ]
}

type Check = fn(&Path) -> Result<(), Failed>;

/// `files` gives the text of `case.EXTENSION` by extension.
fn planted(name: &str, check: Check, files: &[(&'static str, &'static str)], complaint: &'static str) -> Trial {
    let files = files.to_vec();
    Trial::test(format!("planted::{name}"), move || {
        let folder = tempfile::tempdir()?;
        let case = folder.path().join("case.lucid");
        files.iter().try_for_each(|(extension, text)| fs::write(case.with_extension(extension), text))?;
        match check(&case) {
            Err(failure) if failure.message().is_some_and(|message| message.contains(complaint)) => Ok(()),
            other => Err(format!("wanted a failure with `{complaint}`, but got {other:?}").into()),
        }
    })
}
