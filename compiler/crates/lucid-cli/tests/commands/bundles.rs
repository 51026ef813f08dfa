//! `lucid build --bytecode`, and running what it writes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::{Finish, HELLO, Sandbox};

const PROJECT: [(&str, &str); 4] = [
    ("app/project.yaml", "name: greeter\nassets: [words.txt]\n"),
    ("app/words.txt", "안녕"),
    ("app/src/main.lucid", "import sys\nfrom greeting import greet\nprint(greet(sys.argv[1:]))\n"),
    (
        "app/src/greeting.lucid",
        "import assets\ndef greet(names: list[str]) -> str:\n    return f'{assets.read_text('words.txt')} {names[0]}'\n",
    ),
];

fn hello_bundle(sandbox: &Sandbox) -> Vec<u8> {
    sandbox.lucid(&["build", "--bytecode", "hello.lucid"]).finish().prints("");
    fs::read(sandbox.path("hello.lcb")).unwrap()
}

#[test]
fn a_projects_bundle_needs_no_source_and_no_other_program() {
    let sandbox = Sandbox::with(&PROJECT);
    let alone = |arguments: &[&str]| sandbox.lucid(arguments).env_clear().env("PATH", "").finish();
    alone(&["build", "--bytecode", "app", "-o", "any name"]).prints("");
    fs::remove_dir_all(sandbox.path("app")).unwrap();
    alone(&["run", "any name", "Ada"]).prints("안녕 Ada\n");
    alone(&["run", "any name"]).fails(1, "greeting.lucid:3: IndexError: list index out of range\n");
    assert_eq!(sandbox.names(""), ["any name"]);
}

#[test]
fn the_bytes_do_not_depend_on_the_folder() {
    let (here, there) = (Sandbox::with(&PROJECT), Sandbox::with(&PROJECT));
    fs::rename(there.path("app"), there.path("moved")).unwrap();
    here.lucid(&["build", "--bytecode"]).current_dir(here.path("app")).finish().prints("");
    there.lucid(&["build", "--bytecode"]).arg(there.path("moved")).env("LUCID_LANG", "ko").finish().prints("");
    assert!(fs::read(here.path("app/greeter.lcb")).unwrap() == fs::read(there.path("moved/greeter.lcb")).unwrap());
}

#[test]
fn a_damaged_bundle_is_refused_before_it_runs() {
    let sandbox = Sandbox::hello();
    let bytes = hello_bundle(&sandbox);
    let changed = |at: usize| [&bytes[..at], &[bytes[at] + 1], &bytes[at + 1..]].concat();
    let cases = [
        (bytes[..bytes.len() - 1].to_vec(), "it is truncated"),
        (bytes[..10].to_vec(), "it is truncated"),
        (Vec::new(), "it is truncated"),
        (changed(bytes.len() / 2), "no longer matches its checksum"),
        ([&bytes[..], b"\n"].concat(), "no longer matches its checksum"),
        (changed(8), "has format version 2, which is newer"),
        (HELLO.into(), "is not a Lucid bundle"),
    ];
    for (damaged, words) in cases {
        sandbox.write("damaged.lcb", damaged);
        for command in [&["run"][..], &["check"], &["emit", "--stage=bytecode"]] {
            sandbox.lucid(command).arg("damaged.lcb").finish().fails(1, words);
        }
    }
}

#[test]
fn a_bundle_is_listed_as_its_source_is() {
    let sandbox = Sandbox::hello();
    hello_bundle(&sandbox);
    let listing = sandbox.lucid(&["emit", "--stage=bytecode", "hello.lucid"]).finish().output;
    assert!(listing.contains("file_write"), "{listing}");
    sandbox.lucid(&["emit", "--stage=bytecode", "hello.lcb"]).finish().prints(&listing);
}

#[test]
fn a_bundle_is_not_taken_for_source() {
    let sandbox = Sandbox::hello();
    hello_bundle(&sandbox);
    for command in [&["build"][..], &["run", "--native"], &["run", "--finite-floats"], &["emit-c"]] {
        sandbox.lucid(command).arg("hello.lcb").finish().fails(1, "error[E0072]: `hello.lcb` is a bundle");
    }
    sandbox.lucid(&["build", "--bytecode", "hello.lucid", "-o", "hello.lucid"]).finish().fails(1, "error[E0010]");
    sandbox.lucid(&["build", "--bytecode", "--static", "hello.lucid"]).finish().fails(2, "cannot be used with");
}

#[cfg(target_os = "linux")]
#[test]
fn the_code_is_in_memory_that_cannot_be_written() {
    let sandbox = Sandbox::with(&[("wait.lucid", "print('ready')\nprint(input())\n")]);
    let mut command = sandbox.lucid(&["run", "--jit", "wait.lucid"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "ready");
    let maps = fs::read_to_string(format!("/proc/{}/maps", child.id())).unwrap();
    child.wait().unwrap();
    let regions: Vec<Vec<_>> = maps.lines().map(|line| line.split_whitespace().collect()).collect();
    let is_anonymous_code = |region: &Vec<&str>| region[1] == "r-xp" && region.len() == 5;
    assert!(regions.iter().any(is_anonymous_code) && !regions.iter().any(|region| region[1].contains("wx")), "{maps}");
}

/// That folder has a bundle of each format version, which is never built again.
#[test]
fn stored_bundles_still_run() {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../lucid-bytecode/tests/stored"));
    for version in 1..=lucid_driver::Bundle::FORMAT_VERSION {
        let bundle = folder.join(format!("format-{version}.lcb"));
        assert_eq!(fs::read(&bundle).unwrap()[8..12], version.to_le_bytes());
        let done = Sandbox::hello().lucid(&["run"]).arg(&bundle).arg("argument").finish_with_input("one line\n");
        assert_eq!(done.output + &done.error, fs::read_to_string(bundle.with_extension("txt")).unwrap());
        assert_eq!(done.status, Some(1));
    }
}
