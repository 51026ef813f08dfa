//! Every Lucid file of the repository.

use crate::{cases, properties};
use lucid_diagnostics::FileId;
use lucid_syntax::ast::{Function, Member, StmtKind};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap();
    let folders = ["tests", "benchmarks", "examples", "compiler/crates/lucid-std/library"];
    let paths =
        folders.iter().flat_map(|folder| WalkDir::new(root.join(folder))).map(|entry| entry.unwrap().into_path());
    let paths =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "lucid" || extension == "lc"));
    let sources: Vec<_> =
        paths.map(|path| (path.strip_prefix(root).unwrap().to_owned(), fs::read_to_string(path).unwrap())).collect();
    assert!(!sources.is_empty());
    sources
}

#[test]
fn errors_are_only_on_marked_lines() {
    let mut faults = Vec::new();
    for (path, text) in sources() {
        for error in cases::parse(&text).diagnostics {
            let index = text[..error.span.start as usize].matches('\n').count();
            let is_marked = text.lines().nth(index).is_some_and(|line| line.contains("# error"));
            if !(is_marked && path.starts_with("tests/reject")) {
                faults.push(format!("{}:{}: {}", path.display(), index + 1, error.headline()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn spans_nest() {
    sources().iter().for_each(|(_, text)| properties::assert_sound(text));
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    for (path, text) in sources() {
        let clean = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
        assert!(cases::tree(&saved) == cases::tree(&clean), "{}", path.display());
    }
}

#[test]
fn postponing_the_bodies_of_the_library_changes_nothing() {
    let mut postponed = 0;
    for (path, text) in sources().iter().filter(|(path, _)| path.starts_with("compiler")) {
        let mut parsed = lucid_syntax::parse_declarations(FileId::default(), text);
        let mut read_body = |function: &mut Function| {
            let Some(span) = function.postponed_body.take() else { return };
            let body = lucid_syntax::parse_body(span, text);
            assert!(body.diagnostics.is_empty(), "{}", path.display());
            function.body = Some(body.module.body);
            postponed += 1;
        };
        for statement in &mut parsed.module.body {
            match &mut statement.kind {
                StmtKind::Function(function) => read_body(function),
                StmtKind::Class(class) => class.members.iter_mut().for_each(|member| {
                    if let Member::Function(function) = member {
                        read_body(function);
                    }
                }),
                _ => {}
            }
        }
        let whole = cases::parse(text);
        assert!(format!("{:?}", parsed.module.body) == format!("{:?}", whole.module.body), "{}", path.display());
    }
    assert!(postponed > 1000, "only {postponed} bodies were postponed");
}
