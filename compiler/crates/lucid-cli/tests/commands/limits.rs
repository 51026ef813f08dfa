//! Programs past the limits on size, and large ones within them. `cargo xtask bench-sizes` times the latter.

use lucid_fuzz::large::SHAPES;

use crate::sandbox::{Finish, Sandbox, engines};

#[test]
fn what_is_past_a_limit_gets_one_short_error_in_little_memory() {
    const TIMES: usize = 200_000;
    for (opening, middle, closing) in [
        ("[", "1", "]"),
        ("(", "1", ")"),
        ("1 + ", "1", ""),
        ("-", "1", ""),
        ("", "''", ".strip()"),
        ("1 if true else ", "2", ""),
    ] {
        let source = format!("x = {}{middle}{}\n", opening.repeat(TIMES), closing.repeat(TIMES));
        let done = Sandbox::with(&[("deep.lucid", &source)]).lucid_within(2500, &["check", "deep.lucid"]).finish();
        done.fails(1, "error[E0114]");
        assert!(done.error.len() < 1000, "{}", done.error);
    }
}

/// Each is long enough to be cut into pieces.
#[test]
fn large_programs_run_alike_on_every_engine() {
    for shape in SHAPES {
        let (source, output) = (shape.program)(shape.size / shape.share_in_tests);
        let sandbox = Sandbox::with(&[("large.lucid", &source)]);
        for engine in engines() {
            let done =
                sandbox.lucid(engine).args(["--verify-mir", "large.lucid"]).env("CFLAGS", "-O0 -fno-lto").finish();
            assert_eq!((&done.output, done.error.as_str()), (&output, ""), "{} on {engine:?}", shape.name);
        }
    }
}

#[test]
fn cutting_a_long_function_keeps_its_variables_and_its_tracebacks() {
    let steps =
        |indent: &str| format!("{indent}total = total * 3 % 1001 + len(text)\n{indent}text += 'x'\n").repeat(400);
    let (outer, inner) = (steps("    "), steps("        "));
    let source = format!(
        "def work(total: int, text: str):\n{outer}    for turn in range(2):\n{inner}    try:\n{inner}        _ = [1][total]\n{inner}\
         {0}except IndexError:\n        print(total, len(text))\n    _ = [1][total]\n{outer}work(1, '')\n",
        "    "
    );
    let sandbox = Sandbox::with(&[("long.lucid", &source)]);
    let listing = sandbox.lucid(&["emit", "--stage=optimised", "long.lucid"]).finish().output;
    assert!(listing.matches("\"work\" ->").count() > 5, "it is not cut");
    let [interpreted, native] =
        [&["run"][..], &["run", "--jit"]].map(|run| sandbox.lucid(run).arg("long.lucid").finish());
    assert!(interpreted.output.ends_with(" 1600\n") && interpreted.error.lines().count() == 3, "{}", interpreted.error);
    assert_eq!((native.output, native.error), (interpreted.output, interpreted.error));
}
