//! `lucid repl` as a person meets it. No reply waited for is a part of the keys pressed, which the terminal echoes.

use crate::sandbox::Sandbox;
use crate::terminal::Terminal;

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// Bare `lucid`, at its first prompt.
fn start(sandbox: &Sandbox) -> Terminal {
    let mut command = sandbox.lucid(&[]);
    command.env("XDG_STATE_HOME", sandbox.path("state")).env_remove("LUCID_HISTORY");
    let mut terminal = Terminal::start(command);
    terminal.wait_for(":help").wait_for(">>> ");
    terminal
}

#[test]
fn values_types_and_errors_are_shown() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.enter("값 = 6", "").enter("값 * 7", "42\r\n").enter(":type [값 / 2]", "list[float]\r\n");
    terminal.enter("값 + True", "error[E0120]").enter("[값][1]", "IndexError").enter("값 * 9", "54\r\n");
    terminal.enter(":help", "Ctrl-C");
    assert_eq!(terminal.press(CTRL_D).status(), Some(0));
}

#[test]
fn a_line_can_be_edited() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.enter(&format!("20 + 1{LEFT}{LEFT}{LEFT}{LEFT}0"), "201\r\n");
    terminal.enter("len('한글자\x7f') * 111\x011000 + ", "1222\r\n");
}

#[test]
fn a_block_takes_lines_until_an_empty_one() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.enter_part("def cube(n: int) -> int:").enter_part("\tsquare = n * n").enter_part("    return square * n");
    terminal.enter("", "").enter_part("cube(").enter("5)", "125\r\n");
}

#[test]
fn pasted_lines_all_arrive() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.press("a = 11\rb = 12\ra * b\r").wait_for("132\r\n").wait_for(">>> ");
    terminal.enter("\x1b[200~def f() -> int:\r\r    return a * a\rf()\x1b[201~", "121\r\n");
}

#[test]
fn history_recalls_whole_entries_and_outlives_the_session() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.enter("3 ** 4", "81\r\n").enter(UP, "81\r\n");
    terminal.enter_part("for n in [7]:").enter_part("    print(n * n)").enter("", "49\r\n");
    assert_eq!(terminal.press(":quit\r").status(), Some(0));
    start(&sandbox).press(UP).wait_for("print(n * n)").press("\r").wait_for("... ").enter("", "49\r\n");
}

#[test]
fn tab_completes_names_members_and_commands() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.enter("greeting = 'hello'", "").enter("gree\t.upp\t()", "'HELLO'\r\n");
    terminal
        .enter("import math", "")
        .enter("math.sqr\t(6.25)", "2.5\r\n")
        .enter(":ty\tdivm\t(7, 2).quotient", "int\r\n");
    terminal.press("greeting.s\t\t").wait_for("startswith");
}

#[test]
fn ctrl_c_stops_what_runs_and_loses_nothing() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.enter("import time", "").enter("turns = [0]", "");
    for work in ["while true: turns[0] += 1", "time.sleep(1000)", "input()"] {
        terminal.enter_part("def work():").enter_part("  turns[0] += 1").enter_part("  print('run' + 'ning')");
        terminal.enter_part(&format!("  {work}")).enter("", "");
        terminal.press("work()\r").wait_for("running\r\n").press(CTRL_C).wait_for("interrupted").wait_for(">>> ");
    }
    terminal.enter("turns[0] >= 3", "true\r\n");
}

#[test]
fn ctrl_c_drops_a_half_typed_block() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.enter("n = 8", "").enter_part("if true:").press("    n = 0").press(CTRL_C).wait_for(">>> ");
    terminal.enter("n * n", "64\r\n");
}

#[test]
fn a_program_can_ask_for_a_line() {
    let sandbox = Sandbox::hello();
    let mut terminal = start(&sandbox);
    terminal.press("input('na' + 'me? ').upper()\r").wait_for("name? ").enter("ada", "'ADA'\r\n");
    assert_eq!(terminal.press("exit(4)\r").status(), Some(4));
}
