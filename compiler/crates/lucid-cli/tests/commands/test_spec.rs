//! `lucid test-spec`, and the project's own documents under it.

use crate::sandbox::{Done, Finish, Sandbox, engines};

fn test_spec(page: &str) -> Done {
    Sandbox::with(&[("docs/page.md", page)]).lucid(&["test-spec"]).finish()
}

#[track_caller]
fn assert_fails(page: &str, code: &str, place: &str) {
    let done = test_spec(page);
    assert!(done.status == Some(1) && done.output.ends_with(", 1 failed\n"), "{}", done.output);
    assert!(done.error.contains(code) && done.error.contains(&format!("docs/page.md:{place}\n")), "{}", done.error);
}

#[test]
fn the_readme_and_the_docs_are_right_on_every_engine() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
    for engine in engines() {
        let mut command = Sandbox::hello().lucid(&["test-spec", "README.md", "docs"]);
        let done = command.args(&engine[1..]).current_dir(root).env("CFLAGS", "-O0 -fno-lto").finish();
        assert!(done.status == Some(0) && !done.output.starts_with("0 "), "{}{}", done.error, done.output);
    }
}

#[test]
fn every_kind_of_example_can_pass() {
    let page = "\
```lucid\nwhile true:\n    pass\n```\n
```python\nnot Lucid at all\n```\n
```lucid ignore\n...anything\n```\n
```lucid,error\nprint(True)\n```\n
```lucid error E0120\nprint(True)\n```\n
```lucid warning\nint.parse('1')\n```\n
```lucid file=shop/cart.lucid\nsize = 2\n```\n
```lucid\nfrom shop.cart import size\nprint(input() * size, '')\nprint([0][size])\n```\n
```input\nab\n```\nIt prints:\n
```output\nabab\nmain.lucid:3: IndexError: list index out of range\n```\n";
    test_spec(page).prints("6 examples passed, 0 failed\n");
    test_spec(&format!("\u{feff}{}", page.replace('\n', "\r\n"))).prints("6 examples passed, 0 failed\n");
}

#[test]
fn an_error_is_at_the_documents_own_line_and_column() {
    let page = "# 제목\n\n1. Step:\n\n   ```lucid\n   x = 1\n   y = True\n   ```\n";
    assert_fails(page, "E0120", "7:8");
    assert_fails(&format!("\u{feff}{}", page.replace('\n', "\r\n")), "E0120", "7:8");
    assert_fails("> ```lucid\n> x = 1\n> y = True\n> ```\n", "E0120", "3:7");
    assert_fails("```lucid\nint.parse('1')\n```\n", "warning[W", "2:1");
}

#[test]
fn wrong_output_is_reported_at_the_line_that_differs() {
    let page = |output: &str| format!("```lucid\nprint(1)\nprint(2)\n```\n```output\n{output}```\n");
    assert_fails(&page("1\n3\n"), "gives `2` where the document has `3`", "7:1");
    assert_fails(&page("1\n2\n3\n"), "gives no more lines", "8:1");
    assert_fails(&page("1\n"), "has no more lines", "5:1");
    assert_fails("```lucid\nassert(false)\n```\n```output\n```\n", "AssertionError", "4:1");
}

#[test]
fn an_expected_error_must_happen() {
    assert_fails("```lucid error\nprint(1)\n```\n", "E0041", "1:1");
    assert_fails("```lucid error\n```\n", "E0041", "1:1");
    assert_fails("```lucid error E0121\nprint(True)\n```\n", "marked E0121, but gives E0120", "1:1");
    assert_fails("```lucid error\nprint(True)\n```\n```output\nerror\n```\n", "E0042", "5:1");
}

#[test]
fn a_block_is_never_skipped_by_mistake() {
    assert_fails("```lucid eror\nprint(True)\n```\n", "E0040", "1:1");
    assert_fails("```lucid\nprint(1)\n```\n# Next\n```output\n1\n```\n", "E0040", "5:1");
}

#[test]
fn a_path_with_no_documents_is_an_error() {
    let sandbox = Sandbox::with(&[("empty/notes.txt", ""), ("empty/.hidden/page.md", "")]);
    sandbox.lucid(&["test-spec"]).finish().fails(1, "error[E0001]: cannot read `docs`");
    sandbox.lucid(&["test-spec", "empty"]).finish().fails(1, "error[E0043]");
}
