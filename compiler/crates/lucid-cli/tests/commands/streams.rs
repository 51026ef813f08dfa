//! The library where the world pushes back: full disks, closed pipes, bad bytes and endless input.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::{fs, thread};

use crate::sandbox::{Finish, Sandbox, engines};

const TROUBLE: &str = r#"import sys

def write_forever(file: TextFile):
    while true:
        print("line", file=file)

match sys.argv[1]:
    case "closed":
        with open("/dev/full", "w") as file:
            _ = file.write("x")
    case "forgotten":
        _ = open("/dev/full", "w").write("x")
    case "endless":
        write_forever(open(sys.argv[2], "w"))
    case _:
        for line in open(sys.argv[1]):
            assert(line == "good\n")
"#;

#[test]
fn a_failure_names_the_path_and_the_cause() {
    let sandbox = Sandbox::with(&[("trouble.lucid", TROUBLE)]);
    sandbox.write("bad.txt", b"good\r\ngood\ncaf\xe9\n");
    for engine in engines() {
        let run = |arguments: &[&str]| sandbox.lucid(&[engine, &["trouble.lucid"], arguments].concat());
        for arguments in [&["closed"][..], &["forgotten"], &["endless", "/dev/full"]] {
            run(arguments).finish().fails(1, "No space left on device: '/dev/full'");
        }
        run(&["missing.txt"])
            .finish()
            .fails(1, "FileNotFoundError: [Errno 2] No such file or directory: 'missing.txt'");
        run(&["."]).finish().fails(1, "IsADirectoryError: [Errno 21] Is a directory: '.'");
        run(&["bad.txt"])
            .finish()
            .fails(1, "byte 0xe9 in position 3: invalid continuation byte, in line 3 of 'bad.txt'");
        let piped = run(&["endless", "/dev/stdout"]).finish_after_one_line();
        assert!(piped.error.contains("BrokenPipeError: [Errno 32] Broken pipe: '/dev/stdout'"), "{}", piped.error);
    }
}

/// The program reads its own peak from `/proc`, after a little input and after much.
#[test]
#[cfg(target_os = "linux")]
fn reading_by_lines_needs_no_more_memory_for_more_input() {
    let program = "def peak() -> str:\n    \
                       return [line for line in open('/proc/self/status') if 'VmHWM' in line][0].split()[1]\n\
                   for number, line in enumerate(open('/dev/stdin'), 1):\n    \
                       if number in [100_000, 1_000_000]:\n        print(peak())\n";
    let sandbox = Sandbox::with(&[("lines.lucid", program)]);
    for engine in engines() {
        let mut command = sandbox.lucid(&[engine, &["lines.lucid"]].concat());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let thousand_lines = format!("{}é\r\n", "x".repeat(200)).repeat(1000);
        let feeder = thread::spawn(move || (0..1000).for_each(|_| input.write_all(thousand_lines.as_bytes()).unwrap()));
        let peaks = BufReader::new(child.stdout.take().unwrap()).lines();
        let kibibytes: Vec<u64> = peaks.map(|line| line.unwrap().parse().unwrap()).collect();
        feeder.join().unwrap();
        assert!(child.wait().unwrap().success());
        assert!(kibibytes[1] < kibibytes[0] + 8192, "{engine:?}: {kibibytes:?}");
    }
}

/// JSONTestSuite's documents are not ours to keep, so this runs only where they lie beside the checkout.
#[test]
fn json_that_must_be_accepted_comes_back_as_from_cpython() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/data/json-accept");
    let Ok(entries) = fs::read_dir(&folder) else {
        return eprintln!("skipped: there is no {}", folder.display());
    };
    let paths = entries.map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "json")).collect();
    let program = "import json\nimport sys\nfor name in sys.argv[1:]:\n    \
                   value = json.load(open(name, encoding='utf-8'))?\n    \
                   print(json.dumps(value), json.dumps(value, indent=1, sort_keys=true, ensure_ascii=false))\n";
    let twin = program.replace('?', "").replace("true", "True").replace("false", "False");
    let sandbox = Sandbox::with(&[("again.lucid", program), ("again.py", &twin)]);
    let expected = sandbox.command("python3").args(["-X", "utf8", "again.py"]).args(&files).finish();
    assert!(!files.is_empty() && expected.output.lines().count() >= files.len(), "{}", expected.error);
    for engine in engines() {
        sandbox.lucid(engine).arg("again.lucid").args(&files).finish().prints(&expected.output);
    }
}
