//! What holds of every case.

use crate::cases;
use lucid_diagnostics::{FileId, Span};
use lucid_syntax::outline::{Node, outline};

#[test]
fn valid_cases_have_no_errors() {
    for case in cases::of("valid") {
        assert!(cases::messages(&case).is_empty() && !cases::tree(&case).contains("<error>"), "{case}");
    }
}

#[test]
fn one_mistake_gives_one_error() {
    for case in cases::of("mistakes") {
        assert_eq!(cases::messages(&case).len(), 1, "{case}{:?}", cases::messages(&case));
    }
}

#[test]
fn every_independent_mistake_is_reported() {
    for case in cases::of("recovery") {
        let marked = case.lines().enumerate().filter(|(_, line)| line.ends_with("# error")).map(|(index, _)| index);
        let line_of = |span: Span| case[..span.start as usize].matches('\n').count();
        let reported: Vec<_> = cases::parse(&case).diagnostics.iter().map(|error| line_of(error.span)).collect();
        assert_eq!(reported, marked.collect::<Vec<_>>(), "{case}");
    }
}

#[test]
fn a_fix_leaves_no_error() {
    let fixed: Vec<_> = cases::of("mistakes").iter().filter_map(|case| cases::fixed(case)).collect();
    assert!(!fixed.is_empty());
    for text in fixed {
        assert!(cases::messages(&text).is_empty(), "{text}");
    }
}

#[test]
fn spans_nest() {
    cases::all().iter().for_each(|case| assert_sound(case));
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for case in cases::all() {
        let mut variants = vec![case.replace('\n', "\r\n"), case.replace('\n', "\r"), format!("\u{feff}{case}")];
        variants.extend([case.trim_end().to_owned(), format!("\x0c\n\x0c{case}\n  \n")]);
        if cases::messages(&case).is_empty() {
            variants.push(case.replace("    ", "\t"));
        }
        for variant in variants {
            assert_eq!(cases::tree(&variant), cases::tree(&case), "{variant:?}");
            assert_eq!(cases::messages(&variant), cases::messages(&case), "{variant:?}");
        }
    }
}

#[test]
fn comments_are_kept() {
    let text = "#!lucid\r\nx = ['#',  # one\n  # two\n]\n    # three";
    let comments: Vec<_> = cases::parse(text).module.comments.iter().map(|comment| &text[comment.range()]).collect();
    assert_eq!(comments, ["#!lucid", "# one", "# two", "# three"]);
}

/// Every span is a piece of the text, every node lies inside its parent, and no `Error` node goes unreported.
pub(crate) fn assert_sound(text: &str) {
    let parsed = cases::parse(text);
    for diagnostic in &parsed.diagnostics {
        for span in diagnostic.replacements().iter().map(|replacement| replacement.span).chain([diagnostic.span]) {
            assert!(text.get(span.range()).is_some(), "{span:?} is not in {text:?}");
        }
    }
    let whole = Span { file: FileId::default(), start: 0, end: text.len() as u32 };
    let mut pending: Vec<(&Node, Span)> = Vec::new();
    let statements = outline(&parsed.module);
    pending.extend(statements.iter().map(|statement| (statement, whole)));
    while let Some((node, parent)) = pending.pop() {
        let span = node.span.unwrap_or(parent);
        assert!(parent.contains(span) && text.get(span.range()).is_some(), "{node} is outside its parent in {text:?}");
        let is_error = matches!(node.label.as_str(), "<error>" | "<broken>");
        assert!(!is_error || !parsed.diagnostics.is_empty(), "nothing is reported for {text:?}");
        pending.extend(node.children.iter().map(|child| (child, span)));
    }
}
