//! `lucid repl` on a pipe, which also shows what a session remembers.

use crate::sandbox::{Done, Finish, Sandbox};

fn repl(input: &str) -> Done {
    let files = [("greeter.lucid", "print('loaded')\nname = 'Ada'\n"), ("broken.lucid", "print(missing)\n")];
    Sandbox::with(&files).lucid(&["repl"]).finish_with_input(input)
}

#[track_caller]
fn assert_survives(input: &str, complaint: &str, output: &str) {
    let done = repl(input);
    assert_eq!((done.status, done.output.as_str()), (Some(0), output), "{}", done.error);
    assert!(done.error.contains(complaint), "{}", done.error);
}

#[test]
fn values_are_echoed_without_prompts() {
    repl("x = 20\nx + 1\n\n# a note\n'text'\nnone\nprint(x)\n[x] * 2").prints("21\n'text'\n20\n[20, 20]\n");
    repl("").prints("");
}

#[test]
fn a_block_ends_at_an_empty_line_or_the_next_statement_or_the_end() {
    let input = "class Box:\n    size: int\n\n    def big(self) -> bool:\n        return self.size > 9\n\n\
                 def make() -> Box:\n    return Box(10)\nmake().big()\n\
                 xs = [\n1,\n\n2]\nif len(xs) > 5:\n    print('long')\nelse:\n    print('short')";
    repl(input).prints("true\nshort\n");
    repl(&format!("\u{feff}{}", input.replace('\n', "\r\n").replace("    ", "\t"))).prints("true\nshort\n");
}

#[test]
fn a_definition_may_be_replaced() {
    repl("x = 1\nx += 1\nx\nx = 'now text'\nx\n").prints("2\n'now text'\n");
    repl("def f() -> int: return 1\nf()\ndef f(n: int) -> str: return 'x' * n\nf(2)\n").prints("1\n'xx'\n");
    repl("class P:\n  x: int\n\nold = P(1)\nclass P:\n  y: str\n\nP('a')\nold\n").prints("P(y='a')\nP(x=1)\n");
}

#[test]
fn a_function_sees_a_later_value_of_the_same_type() {
    repl("rate = 2\ndef cost(n: int) -> int: return n * rate\nrate = 3\ncost(5)\n").prints("15\n");
}

#[test]
fn later_classes_join_earlier_calls() {
    let input = "class A:\n  def say(self) -> str: return 'a'\n\ndef ask(a: A) -> str: return a.say()\nask(A())\n\
                 class B(A):\n  override def say(self) -> str: return 'b'\n\nask(B())\n";
    repl(input).prints("'a'\n'b'\n");
    let input = "dispatch def kind(x: int) -> str: return 'int'\ndispatch def kind(x: str) -> str: return 'str'\n\
                 kind(1) + kind('')\n";
    repl(input).prints("'intstr'\n");
}

#[test]
fn an_error_loses_nothing() {
    assert_survives("x = 1\nx = missing\nx\n", "`missing`", "1\n");
    assert_survives("x = 1\nx = = 2\nx\n", "E0100", "1\n");
    assert_survives("def f() -> int: return 1\ndef f() -> int: return 'x'\nf()\n", "error[", "1\n");
    assert_survives("xs = [1]\nxs.append(2); xs[9]\nxs\n", "IndexError", "[1, 2]\n");
    assert_survives("x = 1\ndef f(n: int) -> int: return f(n) + 1\nf(0)\nx\n", "RecursionLimitExceeded", "1\n");
    assert_survives("x = 1\nint.parse('one')?\nx\n", "ValueError", "1\n");
    assert_survives(
        "import broken\nimport greeter\nimport greeter\ngreeter.name\n",
        "broken.lucid:1:7",
        "loaded\n'Ada'\n",
    );
}

#[test]
fn a_variable_whose_input_failed_is_unset() {
    assert_survives("y = [1][5]\ny + 1\ny = 2\ny + 1\n", "NameError", "3\n");
}

#[test]
fn type_runs_nothing() {
    repl("xs = [1]\n:type xs.pop()\n:type {'a': xs}.get('a')\nxs\n").prints("int\nlist[int] | none\n[1]\n");
    assert_survives(":type missing\n1\n", "`missing`", "1\n");
    assert_survives(":kind 1\n:type\n1\n", "E0050", "1\n");
}

#[test]
fn input_reads_the_next_line() {
    repl("name = input()\nAda Lovelace\nname\n").prints("'Ada Lovelace'\n");
}

#[test]
fn a_session_can_be_left() {
    repl("1\n:quit\n2\n").prints("1\n");
    repl("exit(3)\n2\n").fails(3, "");
    repl("exit(1)\n2\n").fails(1, "");
}
