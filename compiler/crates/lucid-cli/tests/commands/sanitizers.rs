//! `--sanitize`, and faults that are planted to show that it would report them. The test programs run under it too.

use crate::sandbox::{Finish, Sandbox};

const CYCLE: &str = "\
class Node:
    links: list[Node]

node = Node([])
node.links.append(node)
print(len(node.links))
";

/// The threads never wait for each other, so only their locks keep their writes to the output apart.
const CHATTER: &str = "\
import time
from threading import spawn

def chatter():
    for _ in range(20):
        print('line')
        time.sleep(0.005)

threads = [spawn(chatter) for _ in range(3)]
chatter()
";

#[test]
fn a_leak_is_reported() {
    let sandbox = Sandbox::with(&[("cycle.lucid", CYCLE)]);
    let build = || sandbox.lucid(&["build", "--sanitize", "address", "cycle.lucid"]);
    build().finish().prints("");
    sandbox.execute("cycle").prints("1\n");
    build().env("CFLAGS", "-DLUCID_WITHOUT_COLLECTOR").finish().prints("");
    let done = sandbox.execute("cycle");
    assert_ne!(done.status, Some(0));
    assert!(done.error.contains("still held at exit") && done.error.contains("LeakSanitizer"), "{}", done.error);
}

#[test]
fn a_race_is_reported_when_the_locks_are_compiled_out() {
    let sandbox = Sandbox::with(&[("chatter.lucid", CHATTER)]);
    let run = || sandbox.lucid(&["run", "--native", "--sanitize", "thread", "chatter.lucid"]);
    run().finish().prints(&"line\n".repeat(80));
    let done = run().env("CFLAGS", "-DLUCID_WITHOUT_LOCKS").env("TSAN_OPTIONS", "halt_on_error=1").finish();
    assert!(done.error.contains("ThreadSanitizer: data race"), "{}", done.error);
}

#[test]
fn what_a_sanitizer_cannot_go_with_is_named() {
    for (flags, rival) in [
        (&["--sanitize=address,thread"][..], "--sanitize thread"),
        (&["--sanitize=address", "--static"], "--static"),
        (&["--sanitize=undefined", "--backend=llvm"], "--backend llvm"),
    ] {
        Sandbox::hello()
            .lucid(&["build", "hello.lucid"])
            .args(flags)
            .finish()
            .fails(1, &format!("together with `{rival}`"));
    }
}
