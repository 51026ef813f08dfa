//! `lucid check`, and the reading of files and arguments that every command shares.

use serde_json::Value;

use crate::sandbox::{Finish, HELLO, Sandbox};

const TWO_MISTAKES: &str = "def f() -> int:\n    return 'text'\n\nprint(missing)\n";

#[test]
fn a_right_program_is_silent_and_does_not_run() {
    Sandbox::hello().lucid(&["check", "hello.lucid"]).finish().prints("");
}

#[test]
fn every_independent_error_is_shown_with_its_line() {
    let done = Sandbox::with(&[("src/bad.lucid", TWO_MISTAKES)]).lucid(&["check", "src/bad.lucid"]).finish();
    for words in ["--> src/bad.lucid:2:12", "--> src/bad.lucid:4:7", "4 | print(missing)", "^^^^^^^", "found 2 errors"]
    {
        done.fails(1, words);
    }
    assert!(done.error.starts_with("error[E0") && !done.error.contains('\x1b'), "{}", done.error);
}

#[test]
fn colour_can_be_forced_into_a_pipe() {
    let sandbox = Sandbox::with(&[("bad.lucid", TWO_MISTAKES)]);
    sandbox.lucid(&["check", "bad.lucid"]).env("CLICOLOR_FORCE", "1").finish().fails(1, "\x1b[");
}

#[test]
fn json_is_one_object_a_line_on_standard_output() {
    let done = Sandbox::with(&[("bad.lucid", TWO_MISTAKES)])
        .lucid(&["check", "--message-format", "json", "bad.lucid"])
        .finish();
    assert_eq!((done.status, done.error.as_str()), (Some(1), ""));
    let items: Vec<Value> = done.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [_, item] = items.as_slice() else { panic!("{}", done.output) };
    assert!(
        item["severity"] == "error" && item["file"] == "bad.lucid" && item["line"] == 4 && item["column"] == 7,
        "{item}"
    );
    assert!(
        item["code"].is_string() && item["help"].is_array() && item["message"].to_string().contains("missing"),
        "{item}"
    );
}

#[test]
fn json_also_reports_a_missing_file() {
    let done = Sandbox::hello().lucid(&["check", "gone.lucid", "--message-format=json"]).finish();
    let item: Value = serde_json::from_str(&done.output).unwrap();
    assert!(done.status == Some(1) && item["code"] == "E0001" && item["line"].is_null(), "{item}");
}

#[test]
fn a_warning_is_shown_and_is_no_failure() {
    let done = Sandbox::with(&[("warn.lucid", "int.parse('1')\n")]).lucid(&["check", "warn.lucid"]).finish();
    done.fails(0, "warning[W");
}

#[test]
fn unreadable_input_gets_one_line_from_every_command() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("latin1.lucid", b"x = 1\nprint('caf\xe9')\n");
    sandbox.write("utf16.lucid", b"\xff\xfex\0");
    let inputs = [
        ("gone.lucid", "there is no such file"),
        ("latin1.lucid", "it is not UTF-8 text (see line 2)"),
        ("utf16.lucid", "it is not UTF-8 text"),
        ("/dev/zero", "it is larger than the limit of 32 MiB"),
    ];
    for command in
        [&["check"][..], &["run"], &["run", "--native"], &["build"], &["emit-c"], &["emit", "--stage=tokens"]]
    {
        for (file, reason) in inputs {
            let done = sandbox.lucid(command).arg(file).finish();
            done.fails(1, &format!("error[E0001]: cannot read `{file}`: {reason}"));
            assert_eq!(done.error.lines().count(), 1, "{}", done.error);
        }
    }
}

#[test]
fn a_mistake_in_a_module_names_that_file() {
    let sandbox = Sandbox::with(&[("app/main.lucid", "import shop.cart\n"), ("app/shop/cart.lc", "print(missing)\n")]);
    sandbox.lucid(&["check", "app/main.lucid"]).finish().fails(1, "--> app/shop/cart.lc:1:7");
    sandbox.write("app/shop/cart.lc", b"\xff");
    sandbox.lucid(&["check", "app/main.lucid"]).finish().fails(1, "not UTF-8");
}

#[test]
fn errors_look_the_same_however_the_file_was_saved() {
    let shown = |text: &str| Sandbox::with(&[("bad.lucid", text)]).lucid(&["check", "bad.lucid"]).finish().error;
    let clean = shown(TWO_MISTAKES);
    assert!(clean.contains("bad.lucid:4:7"), "{clean}");
    assert_eq!(shown(&format!("\u{feff}{}", TWO_MISTAKES.replace('\n', "\r\n"))), clean);
    assert_eq!(shown(TWO_MISTAKES.trim_end()), clean);
}

#[test]
fn wrong_usage_ends_with_2() {
    let sandbox = Sandbox::with(&[("a.lucid", HELLO)]);
    let wrong: [&[&str]; 7] = [
        &[],
        &["frobnicate"],
        &["check", "a.lucid", "b.lucid"],
        &["run", "--fast", "a.lucid"],
        &["run", "--cc", "gcc", "a.lucid"],
        &["emit", "a.lucid"],
        &["emit", "a.lucid", "--stage", "assembly"],
    ];
    for arguments in wrong {
        sandbox.lucid(arguments).finish().fails(2, "--help");
    }
}

#[test]
fn help_and_version_go_to_standard_output() {
    let sandbox = Sandbox::hello();
    sandbox.lucid(&["--version"]).finish().prints(concat!("lucid ", env!("CARGO_PKG_VERSION"), "\n"));
    let done = sandbox.lucid(&["--help"]).finish();
    assert_eq!(done.status, Some(0));
    assert!(["check", "run", "build", "emit-c", "emit"].iter().all(|command| done.output.contains(command)));
}
