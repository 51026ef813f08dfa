//! `lucid build`: where its files go, and what it refuses to overwrite.

use std::fs;
use std::os::unix::fs::symlink;

use crate::sandbox::{Finish, HELLO, Sandbox};

#[test]
fn the_executable_is_the_source_less_its_last_extension_and_stands_alone() {
    let sandbox = Sandbox::with(&[("src/count.ko.lucid", HELLO)]);
    sandbox.lucid(&["build", "src/count.ko.lucid"]).finish().prints("");
    assert_eq!(sandbox.names("src"), ["count.ko", "count.ko.lucid"]);
    fs::remove_file(sandbox.path("src/count.ko.lucid")).unwrap();
    sandbox.command(sandbox.path("src/count.ko")).env_clear().finish().prints("hello\n");
}

#[test]
fn the_kept_c_is_named_after_the_source_and_may_be_kept_again() {
    let sandbox = Sandbox::with(&[("count.ko.lucid", HELLO)]);
    sandbox.lucid(&["build", "--keep-ir", "count.ko.lucid"]).finish().prints("");
    sandbox.lucid(&["build", "count.ko.lucid", "--keep-ir", "--output=-other name"]).finish().prints("");
    assert_eq!(sandbox.names(""), ["-other name", "count.ko", "count.ko.c", "count.ko.lucid"]);
    sandbox.execute("-other name").prints("hello\n");
    sandbox.lucid(&["emit-c", "count.ko.lucid"]).finish().prints(&sandbox.read("count.ko.c"));
}

#[test]
fn no_source_is_overwritten_under_any_name() {
    let files =
        [("main.lucid", "import helper\n"), ("helper.lc", HELLO), ("unrelated.lucid", HELLO), ("script", HELLO)];
    let sandbox = Sandbox::with(&files);
    symlink("main.lucid", sandbox.path("soft")).unwrap();
    symlink(".", sandbox.path("here")).unwrap();
    fs::hard_link(sandbox.path("helper.lc"), sandbox.path("hard")).unwrap();
    for output in ["main.lucid", "./here/main.lucid", "helper.lc", "unrelated.lucid", "soft", "hard"] {
        sandbox.lucid(&["build", "main.lucid", "-o", output]).finish().fails(1, "would overwrite a source");
    }
    sandbox.lucid(&["build", "script"]).finish().fails(1, "would overwrite a source");
    files.iter().for_each(|(name, text)| assert_eq!(sandbox.read(name), *text));
}

#[test]
fn the_executable_may_not_be_the_kept_c() {
    let sandbox = Sandbox::hello();
    sandbox.lucid(&["build", "hello.lucid", "--keep-ir", "-o", "./hello.c"]).finish().fails(1, "would overwrite the C");
    assert_eq!(sandbox.names(""), ["hello.lucid"]);
}

#[test]
fn handwritten_c_is_not_overwritten() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO), ("hello.c", "int mine;\n")]);
    sandbox.lucid(&["build", "hello.lucid", "--keep-ir"]).finish().fails(1, "`hello.c`, would overwrite a source");
    assert_eq!(sandbox.read("hello.c"), "int mine;\n");
}

#[test]
fn an_output_that_cannot_be_a_file_is_named() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO), ("folder/file", "")]);
    sandbox.command("mkfifo").arg("pipe").finish().prints("");
    let outputs = [
        ("folder", "it is a folder"),
        ("gone/hello", "there is no such"),
        ("gone/", "there is no such"),
        ("pipe", "it is not a regular file"),
    ];
    for (output, reason) in outputs {
        sandbox
            .lucid(&["build", "hello.lucid", "-o", output])
            .finish()
            .fails(1, &format!("cannot write `{output}`: {reason}"));
    }
}

#[test]
fn a_failed_build_leaves_the_earlier_executable() {
    let sandbox = Sandbox::hello();
    sandbox.lucid(&["build", "hello.lucid"]).finish().prints("");
    sandbox.write("hello.lucid", "print('changed')\n");
    sandbox.lucid(&["build", "hello.lucid"]).env("CFLAGS", "-lno-such-library").finish().fails(1, "error[E0022]");
    sandbox.write("hello.lucid", "print(missing)\n");
    sandbox.lucid(&["build", "hello.lucid"]).finish().fails(1, "missing");
    assert_eq!(sandbox.names(""), ["hello", "hello.lucid"]);
    sandbox.execute("hello").prints("hello\n");
}

/// The sandbox's own path has spaces, quotes and Korean letters too.
#[test]
fn a_name_that_a_shell_or_a_compiler_would_misread_is_only_a_name() {
    for stem in ["-o", "@flags", "a \"b\" 'c' $d", "파일 이름"] {
        let (source, folder) = (format!("{stem}/{stem}.lucid"), format!("./{stem}"));
        let sandbox = Sandbox::with(&[(&source, "print('hello')\n")]);
        let backends = crate::sandbox::backends().into_iter().map(|backend| vec![backend, "--keep-ir", "--debug"]);
        for flags in backends.chain([vec!["--bytecode"]]) {
            let mut build = sandbox.lucid(&["build", &format!("--output={stem}/{stem}")]);
            build.args(&flags).args(["--", &source]).env("CFLAGS", "-O0").finish().prints("");
            let built = format!("{folder}/{stem}");
            let done = if flags == ["--bytecode"] {
                sandbox.lucid(&["run", &built]).finish()
            } else {
                sandbox.execute(&built)
            };
            done.prints("hello\n");
        }
    }
}
