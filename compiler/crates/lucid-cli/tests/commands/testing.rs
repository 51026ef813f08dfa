//! `lucid new`, `lucid test`, and the help and completion of every command.

use crate::sandbox::{Finish, Sandbox, engines};

const TESTS: &str = "\
import sys
from helper import three
from prices import total

seen: list[int] = []

def test_sum():
    print('only shown on a failure')
    assert(total([1, 2]) == three())

def test_wrong_sum():
    print('adding')
    assert(total([1, 2]) + 1 == three())

def test_message(): assert(['a'] == [str(1)], 'lists differ')
def test_raises(): print([1][three()])
def test_returns_error() -> none | ValueError: print(int.parse('x')?)
def test_exits(): sys.exit(0)

def deep(n: int) -> int: return deep(n + 1) + deep(n + 2)
def test_overflows(): print(deep(0))

def test_state():
    seen.append(1)
    assert(len(seen) == 1)

def test_state_again(): test_state()
";

const PRICES: &str = "\
def total(prices: list[int]) -> int:
    assert(len(prices) > 0, 'no prices')
    return sum(prices)

def test_message_is_unchanged():
    try:
        total([])
    except AssertionError as error:
        assert(str(error) == 'no prices')

if __name__ == '__main__':
    exit(3)
";

fn shop() -> Sandbox {
    Sandbox::with(&[
        ("shop/project.yaml", "name: shop\n"),
        ("shop/src/prices.lucid", PRICES),
        ("shop/tests/helper.lucid", "def three() -> int: return 3\n"),
        ("shop/tests/all-sums.lucid", TESTS),
    ])
}

#[test]
fn each_test_fails_alone_and_alike_on_every_engine() {
    let sandbox = shop();
    let outputs = engines().into_iter().map(|engine| sandbox.lucid(&["test", "shop"]).args(&engine[1..]).finish());
    let outputs: Vec<_> = outputs.map(|done| (done.status, done.output, done.error)).collect();
    assert!(outputs.iter().all(|it| *it == outputs[0]), "{outputs:#?}");
    let (status, output, error) = &outputs[0];
    assert_eq!((*status, error.as_str()), (Some(1), ""));
    let expected = [
        "src/prices.lucid::test_message_is_unchanged ... ok\n",
        "tests/all-sums.lucid::test_wrong_sum ... FAILED\n",
        "adding\ntests/all-sums.lucid:13: AssertionError: total([1, 2]) + 1 == three()\n   left: 4\n  right: 3\n",
        "AssertionError: lists differ\n   left: ['a']\n  right: ['1']\n",
        "tests/all-sums.lucid:16: IndexError",
        "tests/all-sums.lucid:17: ValueError",
        "the program ended with status 0",
        "fatal: RecursionLimitExceeded",
        "\n4 passed, 6 failed\n",
    ];
    expected.iter().for_each(|words| assert!(output.contains(words), "`{words}` is not in:\n{output}"));
    assert!(!output.contains("only shown") && !output.contains('\x1b'));
}

#[test]
fn a_filter_or_a_file_chooses_some() {
    let sandbox = shop();
    let states = "tests/all-sums.lucid::test_state ... ok\ntests/all-sums.lucid::test_state_again ... ok\n\n2 passed, 0 failed\n";
    sandbox.run_in("shop", &["test", "--filter", "state"]).prints(states);
    sandbox.run_in("shop", &["test", "--filter", "nothing"]).prints("0 passed, 0 failed\n");
    let one = "shop/src/prices.lucid::test_message_is_unchanged ... ok\n\n1 passed, 0 failed\n";
    sandbox.run_in("", &["test", "shop/src/prices.lucid"]).prints(one);
    let json = sandbox.run_in("shop", &["test", "--filter", "_sum", "--message-format=json"]).output;
    let passed = json.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["passed"] == true);
    assert_eq!(passed.collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_file_that_does_not_compile_fails_the_run_but_not_the_others() {
    let sandbox = shop();
    sandbox.write("shop/tests/all-sums.lucid", "def test_sum(:\n");
    sandbox.write("shop/tests/more.lucid", "def test_sign(n: int): pass\n");
    let done = sandbox.run_in("shop", &["test"]);
    assert!(done.error.contains("tests/all-sums.lucid:1") && done.error.contains("E0067"), "{}", done.error);
    assert!(done.status == Some(1) && done.output.ends_with("1 passed, 0 failed; 2 files of tests did not compile\n"));
}

#[test]
fn a_new_project_runs_and_passes_every_check_whatever_its_name() {
    for name in ["hello", "my-tool", "가게", "json", "main", "two words", "2048", "true", "deep/er"] {
        let sandbox = Sandbox::with(&[]);
        assert_eq!(sandbox.lucid(&["new", name]).finish().status, Some(0), "{name}");
        sandbox.run_in(name, &["run"]).prints("Hello, world!\n");
        sandbox.run_in(name, &["check"]).prints("");
        sandbox.run_in(name, &["fmt", "--check"]).prints("");
        assert!(sandbox.run_in(name, &["test"]).output.ends_with("1 passed, 0 failed\n"), "{name}");
        sandbox.lucid(&["new", name]).finish().fails(1, "E0066");
    }
}

#[test]
fn every_command_has_help_and_is_completed() {
    let sandbox = Sandbox::with(&[]);
    let help = sandbox.lucid(&["--help"]).finish().output;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help").collect();
    assert!(commands.contains(&"publish"));
    let scripts = ["bash", "zsh", "fish"].map(|shell| sandbox.lucid(&["completions", shell]).finish().output);
    for command in commands {
        assert!(sandbox.lucid(&[command, "--help"]).finish().output.contains(&format!("Usage: lucid {command}")));
        assert!(scripts.iter().all(|script| script.contains(command)), "{command}");
    }
    sandbox.write(
        "complete.sh",
        format!("{}\nCOMP_WORDS=(lucid fmt --ch) COMP_CWORD=2\n_lucid lucid --ch fmt\necho $COMPREPLY", scripts[0]),
    );
    sandbox.command("bash").arg("complete.sh").finish().prints("--check\n");
}
