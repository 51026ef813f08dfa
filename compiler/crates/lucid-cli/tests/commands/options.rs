//! What a program that uses `argparse` says to a wrong command line.

use crate::sandbox::{Finish, Sandbox, engines};

const TOOL: &str = "import argparse
class Options:
    name: str
    size: int = 1
    side: 'left' | 'right' = 'left'
    quiet: bool = false
print(argparse.parse[Options](prog='tool').name)
";

#[test]
fn a_mistake_gets_the_usage_and_status_two() {
    let sandbox = Sandbox::with(&[("tool.lucid", TOOL)]);
    let usage = "usage: tool [-h] [--size SIZE] [--side {left,right}] [--quiet] name\ntool: error: ";
    for engine in engines() {
        for (words, complaint) in [
            (&[][..], "the following arguments are required: name"),
            (&["a", "b"], "unrecognized arguments: b"),
            (&["a", "--colour"], "unrecognized arguments: --colour"),
            (&["a", "--size"], "argument --size: expected one argument"),
            (&["a", "--size", "big"], "argument --size: invalid int value: 'big'"),
            (&["a", "--side=up"], "argument --side: invalid choice: 'up' (choose from left, right)"),
            (&["a", "--si=1"], "ambiguous option: --si could match --size, --side"),
            (&["a", "--quiet=yes"], "argument --quiet: ignored explicit argument 'yes'"),
        ] {
            sandbox.lucid(engine).arg("tool.lucid").args(words).finish().fails(2, &format!("{usage}{complaint}\n"));
        }
    }
}
