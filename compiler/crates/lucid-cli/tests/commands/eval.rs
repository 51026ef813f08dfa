//! `lucid eval`.

use crate::sandbox::{Done, Finish, Sandbox};

fn eval(code: &str) -> Done {
    Sandbox::with(&[("shapes.lucid", "sides = 4\n")]).lucid(&["eval", code]).finish_with_input("")
}

#[test]
fn a_final_expression_is_printed() {
    eval("2 ** 70").prints("1180591620717411303424\n");
    eval("-1 + 2").prints("1\n");
    eval("xs = [1]; xs.append(2); xs").prints("[1, 2]\n");
    eval("def twice(text: str) -> str:\n    return text * 2\n1\ntwice('값')\n").prints("'값값'\n");
    eval("import shapes; shapes.sides").prints("4\n");
}

#[test]
fn nothing_else_is_printed() {
    for code in ["", "x = 1", "none", "{1: 2}.get(3)", "if true:\n    1"] {
        eval(code).prints("");
    }
    eval("print('once')").prints("once\n");
}

#[test]
fn a_returned_error_is_a_value_like_any_other() {
    eval("int.parse('7')").prints("7\n");
}

#[test]
fn failures_have_the_statuses_of_a_program() {
    eval("print(1); missing").fails(1, ":1:11");
    eval("1 // 0").fails(1, ":1: ZeroDivisionError");
    eval("exit(7)").fails(7, "");
    Sandbox::hello().lucid(&["eval"]).finish().fails(2, "--help");
}

#[test]
fn the_code_can_read_standard_input() {
    Sandbox::hello().lucid(&["eval", "int(input()) + 1"]).finish_with_input("41\n").prints("42\n");
}
