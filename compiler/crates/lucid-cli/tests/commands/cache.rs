//! When `lucid run --native` compiles, and where it keeps the result.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::SystemTime;

use crate::sandbox::{Done, Finish, HELLO, Sandbox};

/// A native run with a cache of its own, unoptimised since it has to compile the whole runtime.
fn run(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.lucid(&["run", "--native", "hello.lucid"]);
    command.env("LUCID_CACHE_DIR", "cache").env("CFLAGS", "-O0 -fno-lto");
    command
}

#[test]
fn only_a_change_compiles_again() {
    let sandbox = Sandbox::with(&[("hello.lucid", "import greeting\n"), ("greeting.lucid", HELLO)]);
    sandbox.script("counted", r#"printf x >> count; exec cc "$@""#);
    let compilations = |command: &mut Command, output| {
        sandbox.write("count", "");
        command.env("CC", "./counted").finish().prints(output);
        sandbox.read("count").len()
    };
    assert_eq!(compilations(&mut run(&sandbox), "hello\n"), 2, "the runtime and the program");
    assert_eq!(compilations(&mut run(&sandbox), "hello\n"), 0);
    sandbox.write("greeting.lucid", "print('howdy')\n");
    assert_eq!(compilations(&mut run(&sandbox), "howdy\n"), 1, "a changed module");
    assert_eq!(compilations(run(&sandbox).env("CFLAGS", "-O0 -fno-lto -DNEW"), "howdy\n"), 2, "changed flags");
    sandbox.script("counted", r#"printf x >> count; exec cc -DUPGRADED "$@""#);
    assert_eq!(compilations(&mut run(&sandbox), "howdy\n"), 2, "a changed compiler");
}

#[test]
fn processes_share_an_empty_cache_and_clear_out_old_entries() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO), ("cache/lucid-builds/old", ""), ("cache/not-ours", "")]);
    fs::set_permissions(sandbox.path("cache/lucid-builds"), Permissions::from_mode(0o700)).unwrap();
    for name in ["cache/lucid-builds/old", "cache/not-ours"] {
        File::open(sandbox.path(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let children = [(); 3].map(|()| run(&sandbox).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    for child in children {
        Done::from(child.wait_with_output().unwrap()).prints("hello\n");
    }
    assert_eq!(sandbox.names("cache"), ["lucid-builds", "not-ours"]);
    let entries = sandbox.names("cache/lucid-builds");
    assert!(entries.len() == 2 && !entries.contains(&"old".to_owned()), "{entries:?}");
}

#[test]
fn the_default_is_private_and_in_the_users_cache_folder_or_else_a_temporary_one() {
    let sandbox = Sandbox::hello();
    for (home, parent) in [("home", "home/.cache"), ("hello.lucid", "temporary")] {
        fs::create_dir_all(sandbox.path(parent)).unwrap();
        let mut command = run(&sandbox);
        command.env_remove("LUCID_CACHE_DIR").env_remove("XDG_CACHE_HOME").env("HOME", sandbox.path(home));
        command.env("TMPDIR", sandbox.path(parent)).finish().prints("hello\n");
        let [folder] = sandbox.names(parent).try_into().unwrap();
        assert!(folder.starts_with("lucid-builds"), "{folder}");
        assert_eq!(fs::metadata(sandbox.path(parent).join(folder)).unwrap().permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn a_cache_that_others_can_write_to_is_refused() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO), ("cache/lucid-builds/entry", "")]);
    fs::set_permissions(sandbox.path("cache/lucid-builds"), Permissions::from_mode(0o777)).unwrap();
    run(&sandbox).finish().fails(1, "another user owns it or can write to it");
    run(&sandbox).env("LUCID_CACHE_DIR", "hello.lucid").finish().fails(1, "error[E0030]");
}
