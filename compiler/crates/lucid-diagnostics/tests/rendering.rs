//! How diagnostics look, whatever the source text and the arguments hold.

use lucid_diagnostics::{Diagnostic, RULES, Renderer, SourceMap, Span, msg};

/// An error at the first `target` in a file, whose headline is "cannot read `x`: permission is denied".
fn error_at(text: &str, target: &str) -> (SourceMap, Diagnostic) {
    let mut sources = SourceMap::default();
    let file = sources.add("shop/cart.lucid", text);
    let start = text.find(target).unwrap() as u32;
    let span = Span { file, start, end: start + target.len() as u32 };
    (sources, msg::unreadable_source(span, "x", msg::io_permission_denied()))
}

fn shown(text: &str, target: &str) -> String {
    let (sources, diagnostic) = error_at(text, target);
    Renderer::new(&sources).text(&diagnostic)
}

#[test]
fn shows_the_line_its_labels_and_help() {
    let (sources, error) = error_at("def total(order: Order):\n    return order.quanity\n", "quanity");
    let cause = Span { start: 17, end: 22, ..error.span };
    let error = error.label(cause, msg::io_other("the cause")).help(msg::io_other("try this"));
    let expected = "\
error[E0001]: cannot read `x`: permission is denied
 --> shop/cart.lucid:2:18
  |
1 | def total(order: Order):
  |                  ----- the cause
2 |     return order.quanity
  |                  ^^^^^^^
  |
  = help: try this";
    assert_eq!(Renderer::new(&sources).text(&error), expected);
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    for target in ["one", "two", "three"] {
        let clean = shown("one\ntwo\nthree\n", target);
        for text in
            ["one\r\ntwo\r\nthree\r\n", "one\rtwo\rthree\r", "\u{feff}one\ntwo\nthree", "\u{feff}one\r\ntwo\r\nthree"]
        {
            assert_eq!(shown(text, target), clean, "{text:?}");
        }
    }
}

#[test]
fn carets_follow_tabs_and_wide_characters() {
    assert!(shown("\t이름 = 값\n", "값").ends_with("1 |     이름 = 값\n  |            ^^"));
}

#[test]
fn a_very_long_line_is_cut_around_the_mistake() {
    let text = format!("{}wrong{}", "가 + ".repeat(50_000), " + 나".repeat(50_000));
    let shown = shown(&text, "wrong");
    assert!(shown.len() < 1000 && shown.contains("wrong") && shown.contains(":1:200001"), "{shown}");
}

#[test]
fn any_span_can_be_shown() {
    let long = format!("{}\t{}", "가e\u{301}".repeat(60), "😀x".repeat(40));
    for (text, step) in [("", 1), ("\u{feff}", 1), ("\u{feff}가\r\n\r\n\t😀\r\x0c\n", 1), (long.as_str(), 13)] {
        let mut sources = SourceMap::default();
        let file = sources.add("a.lucid", text);
        let ends = || (0..text.len() as u32 + 2).step_by(step);
        for (start, end) in
            ends().flat_map(|start| ends().filter(move |&end| end >= start).map(move |end| (start, end)))
        {
            let error = msg::unreadable_source(Span { file, start, end }, "x", msg::io_not_found());
            let shown = Renderer::new(&sources).text(&error);
            let place = format!("a.lucid:{}:{}\n", sources.file(file).line(start), sources.file(file).column(start));
            assert!(shown.contains(&place) && shown.contains('^'), "{start}..{end} of {text:?}:\n{shown}");
        }
    }
}

#[test]
fn a_label_may_be_in_another_file() {
    let (mut sources, error) = error_at("use\n", "use");
    let file = sources.add("other.lucid", "\ndefinition\n");
    let error = error.label(Span { file, start: 1, end: 4 }, msg::io_other("here"));
    let shown = Renderer::new(&sources).text(&error);
    assert!(shown.contains("--> shop/cart.lucid:1:1") && shown.contains("::: other.lucid:2:1"), "{shown}");
}

#[test]
fn arguments_come_out_untouched() {
    let path = "{$reason} {\"x\"} %s 1.50 \\n 한글";
    let error = msg::unreadable_source(Span::NOWHERE, path, msg::io_other("007"));
    let shown = Renderer::new(&SourceMap::default()).text(&error);
    assert_eq!(shown, format!("error[E0001]: cannot read `{path}`: 007"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let escape = || msg::io_other("\x1b[2J");
    let (sources, error) = error_at("a = '\x1b[2J'", "a");
    let error = msg::unreadable_source(error.span, "", escape()).label(error.span, escape()).help(escape());
    assert!(!Renderer::new(&sources).text(&error).contains('\x1b'));
    assert!(Renderer::new(&sources).colored(&error).contains("\x1b[1m"));
}

#[test]
fn numbers_select_plural_forms() {
    assert_eq!(msg::errors_found(1).to_string(), "found 1 error");
    assert_eq!(msg::errors_found(1200).to_string(), "found 1200 errors");
}

#[test]
fn json_has_the_place_the_help_and_the_fix() {
    let (sources, error) = error_at("\r\n값 = True\r\n", "True");
    let fix = [(error.span, "true".to_owned())];
    let line = Renderer::new(&sources).json(&error.help(msg::io_other("two\n\"lines\"")).fix(fix));
    let expected = serde_json::json!({
        "severity": "error", "code": "E0001", "message": "cannot read `x`: permission is denied",
        "file": "shop/cart.lucid", "line": 2, "column": 5, "end_line": 2, "end_column": 9,
        "help": ["two\n\"lines\""], "labels": [],
        "fix": [{ "text": "true", "file": "shop/cart.lucid", "line": 2, "column": 5, "end_line": 2, "end_column": 9 }],
    });
    assert!(!line.contains('\n'));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&line).unwrap(), expected);
}

#[test]
fn the_registry_groups_messages_by_code() {
    let rule = RULES.iter().find(|rule| rule.code == "E0020").unwrap();
    assert_eq!(rule.messages, ["c-compiler-not-found", "no-c-compiler", "no-clang"]);
}
