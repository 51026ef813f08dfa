//! Builds `probe.c` with the runtime, once in each configuration, and runs it.

use lucid_native::image::{Constant, Image, Record, Shape};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

const STRICT: &[&str] = &["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-pthread"];
const OPTIMISED: &[&str] = &["-O2"];
const CHECKED: &[&str] =
    &["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DLUCID_CHECK_HEAP", "-DLUCID_PORTABLE"];

/// As `probe.c` numbers them. It names no `Bytes`, which the encoder must add.
fn image() -> Image {
    let record =
        |size, refs: &[u32], ints: &[u32]| Record { size, refs: refs.to_vec(), ints: ints.to_vec(), is_traced: false };
    let shapes = vec![
        Shape::Object(record(24, &[8], &[16])),
        Shape::List(record(8, &[], &[0])),
        Shape::List(record(0, &[], &[])),
        Shape::Str,
        Shape::Table(record(24, &[16], &[8])),
    ];
    let constants = vec![
        (8, Constant::Str("상수".repeat(30))),
        (16, Constant::Int { is_negative: true, magnitude: vec![0, 0, 0, 0, 0, 0, 0, 0, 1] }),
    ];
    Image { shapes, variables: record(24, &[0], &[]), constants }
}

fn build(name: &str, flags: &[&str]) -> PathBuf {
    let executable = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let bytes: Vec<_> = image().encode().iter().map(u8::to_string).collect();
    let image = format!("static const unsigned char image[] = {{{}}};\n", bytes.join(","));
    let source = executable.with_extension("c");
    fs::write(&source, [lucid_native::source(), &image, include_str!("probe.c")].concat()).unwrap();
    let done = Command::new("cc").args(STRICT).args(flags).arg(source).arg("-o").arg(&executable).arg("-lm").output();
    let done = done.unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    executable
}

pub(crate) fn optimised() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| build("probe-optimised", OPTIMISED))
}

pub(crate) fn checked() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| build("probe-checked", CHECKED))
}

pub(crate) fn run(probe: &Path, job: &str, input: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    Command::new(probe).arg(job).env("LUCID_LANG", "en").stdin(File::open(&file).unwrap()).output().unwrap()
}

/// Each case is a line for the probe's calculator, and the line that it must answer.
pub(crate) fn assert_answers(cases: &[(String, String)]) {
    let input: String = cases.iter().map(|(question, _)| format!("{question}\n")).collect();
    for probe in [optimised(), checked()] {
        let done = run(probe, "calculate", &input);
        assert!(done.status.success(), "{}: {}", done.status, String::from_utf8_lossy(&done.stderr));
        let output = String::from_utf8(done.stdout).unwrap();
        for ((question, expected), answer) in cases.iter().zip(output.lines()) {
            assert!(answer == expected, "{question}\nexpected {expected}\n     got {answer}");
        }
        assert_eq!(output.lines().count(), cases.len());
    }
}

/// SplitMix64.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub(crate) fn below(&mut self, limit: u64) -> u64 {
        self.word() % limit
    }
}
