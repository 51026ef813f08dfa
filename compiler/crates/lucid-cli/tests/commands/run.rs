//! `lucid run`, on every engine.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::sandbox::{Finish, HELLO, Sandbox, engines};

#[test]
fn nothing_is_left_beside_the_source() {
    let sandbox = Sandbox::hello();
    for engine in engines() {
        sandbox.lucid(engine).arg("hello.lucid").finish().prints("hello\n");
        assert_eq!(sandbox.names(""), ["hello.lucid"]);
    }
}

#[test]
fn the_interpreter_needs_no_c_compiler() {
    Sandbox::hello().lucid(&["run", "hello.lucid"]).env_clear().env("PATH", "").finish().prints("hello\n");
}

#[test]
fn all_that_follows_the_file_belongs_to_the_program() {
    let sandbox = Sandbox::with(&[("argv.lucid", "import sys\nprint(sys.argv)\n")]);
    for engine in engines() {
        let done =
            sandbox.lucid(engine).args(["argv.lucid", "--help", "--", "-o", "", "a b", "--native", "값"]).finish();
        done.prints("['argv.lucid', '--help', '--', '-o', '', 'a b', '--native', '값']\n");
        sandbox.lucid(engine).args(["argv.lucid", "--", "1"]).finish().prints("['argv.lucid', '--', '1']\n");
    }
}

#[test]
fn an_argument_must_be_text() {
    let argument = OsStr::from_bytes(b"caf\xe9");
    Sandbox::hello().lucid(&["run", "hello.lucid"]).arg(argument).finish().fails(2, "error[E0002]");
}

#[test]
fn an_output_is_refused() {
    let sandbox = Sandbox::hello();
    for engine in engines() {
        sandbox.lucid(engine).args(["-o", "hello", "hello.lucid"]).finish().fails(2, "lucid build FILE -o BIN");
    }
}

#[test]
fn the_exit_status_is_the_programs_own() {
    let sandbox = Sandbox::with(&[("quit.lucid", "import sys\nprint('going')\nsys.exit(7)\n")]);
    for engine in engines() {
        let done = sandbox.lucid(engine).arg("quit.lucid").finish();
        assert_eq!((done.status, done.output.as_str(), done.error.as_str()), (Some(7), "going\n", ""));
    }
}

#[test]
fn a_compile_error_runs_nothing() {
    let sandbox = Sandbox::with(&[("bad.lucid", "print('ran')\nprint(missing)\n")]);
    for engine in engines() {
        sandbox.lucid(engine).arg("bad.lucid").finish().fails(1, "bad.lucid:2:7");
    }
}

#[test]
fn an_exception_is_placed_relative_to_the_entry_files_folder() {
    let sandbox = Sandbox::with(&[
        ("app/main.lucid", "from shop.cart import first\nprint(first([]))\n"),
        ("app/shop/cart.lucid", "def first(items: list[int]) -> int:\n    return items[0]\n"),
    ]);
    for engine in engines() {
        let done = sandbox.lucid(engine).arg(sandbox.path("app/main.lucid")).finish();
        assert_eq!(done.status, Some(1));
        assert_eq!(done.error.lines().next(), Some("shop/cart.lucid:2: IndexError: list index out of range"));
    }
}

#[test]
fn a_file_may_have_any_name() {
    let name = "-odd \"name\" *_\\ %s ??! 한글.lucid";
    let sandbox = Sandbox::with(&[(name, HELLO)]);
    for engine in engines() {
        sandbox.lucid(engine).args(["--", name]).finish().prints("hello\n");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with(&[("yes.lucid", "while true:\n    print('y')\n")]);
    for engine in engines() {
        let done = sandbox.lucid(engine).arg("yes.lucid").finish_after_one_line();
        assert_eq!((done.output.as_str(), done.error.as_str()), ("y", ""));
        // A shell reports death by `SIGPIPE` as 141 too.
        assert!(matches!(done.status, None | Some(141)), "{:?}", done.status);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure() {
    let sandbox = Sandbox::hello();
    for command in engines().into_iter().chain([&["emit-c"][..]]) {
        let full = File::create("/dev/full").unwrap();
        sandbox.lucid(command).arg("hello.lucid").stdout(full).finish().fails(1, "No space left on device");
    }
}

#[test]
fn a_signal_reaches_the_program_itself() {
    let sandbox = Sandbox::with(&[("spin.lucid", "print('ready', flush=true)\nwhile true:\n    pass\n")]);
    for engine in engines() {
        let mut child = sandbox.lucid(engine).arg("spin.lucid").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "ready");
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(9));
        assert!(lines.next().is_none(), "no process is left holding the pipe");
    }
}

#[test]
fn a_source_runs_alike_however_it_was_saved() {
    let clean = "def shown(n: int) -> str:\n    if n > 0:\n        return '''a\nb'''\n    return 'c'\nprint([shown(1), shown(0)])\n";
    let forms =
        [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean.replace("    ", "\t"), clean.trim_end().into()];
    for (saved, engine) in forms.iter().flat_map(|saved| engines().into_iter().map(move |engine| (saved, engine))) {
        Sandbox::with(&[("saved.lucid", saved)]).lucid(engine).arg("saved.lucid").finish().prints("['a\\nb', 'c']\n");
    }
}
