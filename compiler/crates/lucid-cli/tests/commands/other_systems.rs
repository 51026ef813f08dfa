//! The command lines for Windows and macOS, tried on stand-ins for their compilers.

use crate::sandbox::{Finish, Sandbox};

/// Each notes its arguments, and makes the files that the real one would.
const CL: &str = r#"echo "$*" >> arguments
for word; do case "$word" in /Fo*) : > "${word#/Fo}";; /Fe*) exe=${word#/Fe}; echo built > "$exe";; esac; done
case "$*" in *" /Z7 "*) echo lines > "${exe%.exe}.pdb";; esac"#;
const GNU: &str = r#"echo "$*" >> arguments
for word; do [ "$last" = -o ] && out=$word; last=$word; done; echo built > "$out"
case "$0 $*" in *apple*" -g "*) mkdir -p "$out.dSYM/Contents"; echo lines > "$out.dSYM/Contents/DWARF";; esac"#;

/// The two command lines: for the runtime, and for the program.
fn build(sandbox: &Sandbox, compiler: &str, script: &str) -> [String; 2] {
    sandbox.script(&format!("bin/{compiler}"), script);
    let mut command = sandbox.lucid(&["build", "--debug", "hello.lucid", "--cc", &format!("bin/{compiler}")]);
    command.env("LUCID_CACHE_DIR", sandbox.path("bin")).finish().prints("");
    sandbox.read("arguments").lines().map(str::to_owned).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn cl_gets_its_own_flags_and_leaves_an_exe() {
    let sandbox = Sandbox::hello();
    let [runtime, program] = build(&sandbox, "cl.exe", CL);
    for line in [&runtime, &program] {
        assert!(line.contains("/utf-8 ") && line.contains("/fp:precise ") && !line.contains(" -O"), "{line}");
    }
    assert!(runtime.contains(" /c ") && program.ends_with("runtime.obj"), "{runtime}\n{program}");
    assert_eq!(sandbox.names(""), ["arguments", "bin", "hello.exe", "hello.lucid", "hello.pdb"]);
    sandbox.lucid(&["build", "hello.lucid", "--cc=bin/cl.exe", "--cpu=native"]).finish().fails(1, "error[E0025]");
}

#[test]
fn mingw_leaves_an_exe() {
    let sandbox = Sandbox::hello();
    assert!(!build(&sandbox, "x86_64-w64-mingw32-gcc", GNU)[1].contains("-pthread"));
    assert_eq!(sandbox.read("hello.exe"), "built\n");
}

#[test]
fn apples_linker_gets_no_flag_that_it_lacks() {
    let sandbox = Sandbox::hello();
    let [_, program] = build(&sandbox, "arm64-apple-darwin-clang", GNU);
    assert!(program.contains("-dead_strip") && !program.contains("--gc-sections"), "{program}");
    assert_eq!(sandbox.read("hello.dSYM/Contents/DWARF"), "lines\n");
    let done = sandbox.lucid(&["build", "hello.lucid", "--cc=bin/arm64-apple-darwin-clang", "--static"]).finish();
    done.fails(1, "`--static` does not work with");
}
