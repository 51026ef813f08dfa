//! What only a process shows of threads. `tests/threads` has the rest.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::{Finish, Sandbox, engines};

#[test]
fn a_program_without_threads_holds_none_of_their_code() {
    let source = "class Node without Eq:\n    name: str\n\nprint(len({Node('a')}), open('hello.lucid').readline())\n";
    let sandbox = Sandbox::with(&[("plain.lucid", source), ("threaded.lucid", &format!("import threading\n{source}"))]);
    let mentions = |file| {
        let core = sandbox.lucid(&["emit", "--stage=core", file]).finish().output;
        ["thread_number", "__identity"].map(|word| core.contains(word))
    };
    assert_eq!([mentions("plain.lucid"), mentions("threaded.lucid")], [[false; 2], [true; 2]]);
}

#[test]
fn a_wait_for_input_holds_up_neither_output_nor_a_fatal_error() {
    let program = "\
import time
from threading import spawn

def fail() -> int:
    time.sleep(0.1)
    print('meanwhile', flush=true)
    return len([0] * 10**12)

_ = spawn(fail)
print(input())
";
    let sandbox = Sandbox::with(&[("wait.lucid", program)]);
    for engine in engines() {
        let mut command = sandbox.lucid(engine);
        command.arg("wait.lucid").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let _open_input = child.stdin.take();
        let lines: Vec<_> = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap).collect();
        assert_eq!((lines, child.wait().unwrap().code()), (vec!["meanwhile".to_owned()], Some(1)), "{engine:?}");
    }
}

#[test]
fn a_closed_pipe_ends_every_thread_quietly() {
    let program =
        "from threading import spawn\ndef talk():\n    while true:\n        print('line')\n_ = spawn(talk)\ntalk()\n";
    let sandbox = Sandbox::with(&[("talk.lucid", program)]);
    for engine in engines() {
        let done = sandbox.lucid(engine).arg("talk.lucid").finish_after_one_line();
        assert_eq!((done.status, done.output.as_str(), done.error.as_str()), (Some(141), "line", ""), "{engine:?}");
    }
}

#[test]
fn a_fatal_error_in_a_thread_spares_the_process_that_embeds_it() {
    let example = "\
```lucid
from threading import Channel, spawn
_ = spawn(Channel[int]().receive)
print(spawn(def: len([0] * 10**12)).join())
```
```output
fatal: OutOfMemory: the program needs more memory than there is
```
";
    let sandbox = Sandbox::with(&[("twice.md", &example.repeat(2))]);
    for engine in [&[][..], &["--jit"]] {
        let done = sandbox.lucid(&["test-spec", "twice.md"]).args(engine).finish();
        assert!(done.status == Some(0) && (done.output + &done.error).contains('2'), "{engine:?}");
    }
}

#[test]
fn the_prompt_keeps_channels_and_results_from_one_entry_to_the_next() {
    let entries = "\
SCALE = 3
def scaled(n: int) -> int: return n * SCALE
from threading import Channel, spawn
news = Channel[int]()
thread = spawn(def: news.send(scaled(2)))
thread.join()
news.receive()
news.receive()
spawn(scaled, 5).join()
";
    let done = Sandbox::hello().lucid(&["repl"]).finish_with_input(entries);
    assert_eq!(done.output, "6\n15\n", "{}", done.error);
    assert!(done.error.contains("RuntimeError: deadlock"), "{}", done.error);
}
