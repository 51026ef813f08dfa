//! Checks that `lucid check` reports one error on each line marked `# error`, and none on any other.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Failed;
use serde_json::Value;

use crate::suite::{MAIN, files, is_source};

/// By file and line.
type ByLine<T = String> = BTreeMap<(PathBuf, u64), T>;

pub(crate) fn check(case: &Path) -> Result<(), Failed> {
    let wanted = marks(case)?;
    let done = crate::lucid(&["check", "--message-format", "json"], case).output()?;
    let said = errors(str::from_utf8(&done.stdout)?)?;
    let mut faults = Vec::new();
    if done.status.code() != Some(1) {
        faults.push(format!("ended with {}, not 1\n{}", done.status, String::from_utf8_lossy(&done.stderr)));
    }
    for (place @ (file, line), word) in &wanted {
        match said.get(place).map(Vec::as_slice) {
            None => faults.push(format!("{}:{line}: no error", file.display())),
            Some([text]) if !text.contains(word) => {
                faults.push(format!("{}:{line}: `{word}` is not in:{text}", file.display()))
            }
            Some([_]) => {}
            Some(texts) => faults.push(format!("{}:{line}: several errors: {texts:?}", file.display())),
        }
    }
    let unmarked = said.iter().filter(|(place, _)| !wanted.contains_key(place));
    faults.extend(unmarked.map(|((file, line), text)| format!("{}:{line}: unmarked error: {text:?}", file.display())));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

/// The word that each marked line wants, which is empty for a bare `# error`.
fn marks(case: &Path) -> Result<ByLine, Failed> {
    let folder = case.parent().unwrap();
    let mut marks = ByLine::new();
    for file in files(if case.ends_with(MAIN) { folder } else { case }).filter(|file| is_source(file)) {
        for (number, line) in (1..).zip(fs::read_to_string(&file)?.lines()) {
            let word = line.split_once("# error: ").map(|(_, word)| word).or(line.ends_with("# error").then_some(""));
            if let Some(word) = word {
                marks.insert((file.strip_prefix(folder)?.to_owned(), number), word.to_owned());
            }
        }
    }
    Ok(marks)
}

/// The messages and help of each line's errors.
fn errors(json_lines: &str) -> Result<ByLine<Vec<String>>, Failed> {
    let mut errors = ByLine::<Vec<String>>::new();
    for line in json_lines.lines() {
        let item: Value = serde_json::from_str(line)?;
        if item["severity"] == "error" {
            let place = (item["file"].as_str().unwrap_or_default().into(), item["line"].as_u64().unwrap_or_default());
            let texts = std::iter::once(&item["message"]).chain(item["help"].as_array().unwrap());
            errors.entry(place).or_default().push(texts.flat_map(|text| [" ", text.as_str().unwrap()]).collect());
        }
    }
    Ok(errors)
}
