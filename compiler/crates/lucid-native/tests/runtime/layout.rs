//! The Rust constants are those of the C header.

use std::fmt::Write;
use std::process::Command;

#[test]
fn every_constant_agrees_with_c() {
    let mut c = format!("{}#include <stdio.h>\nint main(void) {{\n", lucid_native::header());
    let mut expected = String::new();
    for (spelling, value) in lucid_native::layout::ALL {
        writeln!(c, "    printf(\"{spelling} %lld\\n\", (long long)({spelling}));").unwrap();
        writeln!(expected, "{spelling} {value}").unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("layout.c"), c + "}\n").unwrap();
    assert!(Command::new("cc").current_dir(&folder).args(["-std=c99", "layout.c"]).status().unwrap().success());
    let output = Command::new(folder.path().join("a.out")).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
