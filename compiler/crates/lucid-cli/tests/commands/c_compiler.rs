//! Which C compiler runs, with which flags, and what is said when it fails.

use crate::sandbox::{Finish, Sandbox};

const BUILD: &[&str] = &["build", "hello.lucid"];

#[test]
fn the_flag_comes_before_the_variable_and_the_usual_names() {
    let sandbox = Sandbox::hello();
    for name in ["cc", "gcc", "clang", "by variable", "by-flag"] {
        sandbox.script(&format!("bin/{name}"), &format!("echo 'I am {name}.' >&2; exit 1"));
    }
    let build = |cc: &str| {
        let mut command = sandbox.lucid(BUILD);
        command.env("PATH", sandbox.path("bin")).env("CC", cc);
        command
    };
    build("by variable").args(["--cc", "by-flag"]).finish().fails(1, "I am by-flag.");
    build("by variable").finish().fails(1, "I am by variable.");
    for name in ["cc", "gcc", "clang"] {
        build("").finish().fails(1, &format!("I am {name}."));
        std::fs::remove_file(sandbox.path("bin").join(name)).unwrap();
    }
    build("").finish().fails(1, "apt install gcc");
}

#[test]
fn a_missing_compiler_is_named_with_the_setting_that_chose_it() {
    let sandbox = Sandbox::hello();
    sandbox.lucid(BUILD).env("CC", "no-such-cc").finish().fails(1, "`no-such-cc`, which $CC names");
    sandbox.lucid(&["run", "--native", "--cc", "no-such-cc", "hello.lucid"]).finish().fails(1, "which `--cc` names");
}

#[test]
fn a_build_is_optimised_and_the_users_flags_come_last() {
    let sandbox = Sandbox::hello();
    sandbox.script("spy", r#"printf '[%s]' "$@" > arguments; exec "$@""#);
    sandbox.lucid(BUILD).env("CC", "./spy cc").env("CFLAGS", "-O0 '-DWORDS=a b' -DX=$(id)").finish().prints("");
    let arguments = sandbox.read("arguments");
    assert!(["[-O3]", "[-flto]", "[-ffp-contract=off]"].iter().all(|flag| arguments.contains(flag)), "{arguments}");
    assert!(arguments.starts_with("[cc]") && arguments.ends_with("[-O0][-DWORDS=a b][-DX=$(id)]"), "{arguments}");
    sandbox.execute("hello").prints("hello\n");
}

#[test]
fn only_a_build_that_asks_is_tuned_for_this_processor() {
    let sandbox = Sandbox::hello();
    sandbox.script("spy", r#"printf '[%s]' "$@" > arguments; exec "$@""#);
    for (flags, is_tuned) in [(&[][..], false), (&["--cpu", "native"], true)] {
        sandbox.lucid(BUILD).args(flags).env("CC", "./spy cc").finish().prints("");
        assert_eq!(sandbox.read("arguments").contains("=native]"), is_tuned);
        sandbox.execute("hello").prints("hello\n");
    }
}

#[test]
fn a_broken_set_up_is_not_blamed_on_the_program() {
    let sandbox = Sandbox::hello();
    sandbox
        .lucid(BUILD)
        .env("CFLAGS", "--no-such-flag")
        .finish()
        .fails(1, "--no-such-flag` cannot build even a trivial C program");
    sandbox.lucid(BUILD).env("CFLAGS", "'-O2").finish().fails(1, "error[E0021]: $CFLAGS");
    sandbox.lucid(BUILD).env("CC", "true").finish().fails(1, "error[E0022]");
    sandbox.script("dies", "kill -9 $$");
    sandbox.lucid(BUILD).env("CC", "./dies").finish().fails(1, "error[E0023]");
    assert!(!sandbox.path("hello").exists());
}

#[test]
fn rejected_c_is_lucids_bug_and_its_errors_go_to_a_file() {
    let sandbox = Sandbox::hello();
    sandbox.script("picky", r#"case "$*" in *trivial.c*) exec cc "$@";; esac; echo 'x.c:1: stray token' >&2; exit 1"#);
    let done = sandbox.lucid(BUILD).env("CC", "./picky").finish();
    done.fails(70, "error[E0999]: internal error");
    assert!(!done.error.contains("stray token"), "{}", done.error);
    assert_eq!(sandbox.read(done.error.rsplit('`').nth(1).unwrap()), "x.c:1: stray token\n");
}
