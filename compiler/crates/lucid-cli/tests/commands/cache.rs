//! When `lucid run --native` compiles, and where it keeps the result.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};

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
    assert!(entries.len() == 4 && !entries.contains(&"old".to_owned()), "{entries:?}");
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

fn entries(sandbox: &Sandbox, ending: &str) -> Vec<PathBuf> {
    let names = sandbox.names("cache/lucid-builds").into_iter().filter(|name| name.ends_with(ending));
    names.map(|name| sandbox.path("cache/lucid-builds").join(name)).collect()
}

#[test]
fn a_damaged_entry_is_made_again() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO)]);
    run(&sandbox).finish().prints("hello\n");
    let ([program], [runtime]) = (&entries(&sandbox, "-program")[..], &entries(&sandbox, ".o")[..]) else {
        panic!("no entries")
    };
    let changed_text = || {
        let mut bytes = fs::read(program)?;
        let at = bytes.windows(5).position(|word| word == b"hello").unwrap();
        bytes[at] = b'j';
        fs::write(program, bytes)
    };
    let damages: [&dyn Fn() -> std::io::Result<()>; 5] = [
        &changed_text,
        &|| fs::write(program, "").and_then(|()| fs::write(runtime, "not an object")),
        &|| fs::set_permissions(program, Permissions::from_mode(0o600)),
        &|| fs::remove_file(program).and_then(|()| fs::create_dir(program)),
        &|| fs::remove_file(program.with_added_extension("sum")),
    ];
    for damage in damages {
        damage().unwrap();
        run(&sandbox).finish().prints("hello\n");
    }
}

#[test]
fn a_read_only_cache_gives_way_to_a_temporary_one() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO), ("cache/lucid-builds/entry", ""), ("temporary/keep", "")]);
    fs::set_permissions(sandbox.path("cache/lucid-builds"), Permissions::from_mode(0o500)).unwrap();
    // Without its capabilities, root is bound by permissions as anybody is.
    let mut command = sandbox.command(if geteuid().is_root() { "setpriv" } else { "env" });
    command.args(geteuid().is_root().then_some("--bounding-set=-all")).arg(env!("CARGO_BIN_EXE_lucid"));
    command.args(["run", "--native", "hello.lucid"]).env("CFLAGS", "-O0 -fno-lto").env("LUCID_CACHE_DIR", "cache");
    command.env("TMPDIR", sandbox.path("temporary")).finish().prints("hello\n");
    assert_eq!((sandbox.names("cache/lucid-builds").len(), sandbox.names("temporary").len()), (1, 2));
    fs::set_permissions(sandbox.path("cache/lucid-builds"), Permissions::from_mode(0o700)).unwrap();
}

#[test]
fn the_oldest_entries_go_once_there_are_too_many() {
    let megabyte = "x".repeat(1_000_000);
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO)]);
    for minutes in 1..=4 {
        let name = format!("cache/lucid-builds/{minutes}.old");
        sandbox.write(&name, &megabyte);
        File::open(sandbox.path(name))
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_secs(60 * minutes))
            .unwrap();
    }
    fs::set_permissions(sandbox.path("cache/lucid-builds"), Permissions::from_mode(0o700)).unwrap();
    run(&sandbox).env("LUCID_CACHE_MB", "3").finish().prints("hello\n");
    assert_eq!(entries(&sandbox, ".old"), ["1.old", "2.old"].map(|name| sandbox.path("cache/lucid-builds").join(name)));
    run(&sandbox).env("LUCID_CACHE_MB", "lots").finish().fails(1, "$LUCID_CACHE_MB is not a whole number");
}

/// A build that has come as far as linking, and stays there until its standard input gives it a line.
fn paused_build(sandbox: &Sandbox) -> std::process::Child {
    let pause = r#"case "$*" in *program.c*) echo paused > "/proc/$PPID/fd/1"; read line < "/proc/$PPID/fd/0";; esac"#;
    sandbox.script("pausing", &format!("{pause}\nexec cc \"$@\""));
    let mut build = sandbox.lucid(&["build", "--cc=./pausing", "hello.lucid"]);
    build.env("LUCID_CACHE_DIR", "cache").env("CFLAGS", "-O0 -fno-lto").process_group(0);
    let mut child = build.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "paused");
    child
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_build_changes_nothing_and_the_next_one_clears_up_after_it() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO), ("hello", "earlier")]);
    let mut child = paused_build(&sandbox);
    kill_process_group(Pid::from_child(&child), Signal::KILL).unwrap();
    child.wait().unwrap();
    let scratch_count =
        || sandbox.names("cache/lucid-builds").iter().filter(|name| name.starts_with("scratch")).count();
    assert_eq!((sandbox.read("hello").as_str(), scratch_count()), ("earlier", 1));
    run(&sandbox).finish().prints("hello\n");
    assert_eq!(scratch_count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_survives_a_clean_and_another_build_of_the_same_file() {
    let sandbox = Sandbox::with(&[("hello.lucid", HELLO), ("cache/not-ours", "")]);
    let mut child = paused_build(&sandbox);
    let clean = || sandbox.lucid(&["clean"]).env("LUCID_CACHE_DIR", "cache").finish();
    assert_eq!((clean().status, sandbox.names("cache/lucid-builds").len()), (Some(0), 1));
    sandbox.lucid(&["build", "hello.lucid"]).env("LUCID_CACHE_DIR", "cache").env("CFLAGS", "-O0").finish().prints("");
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), b"go on\n").unwrap();
    assert!(child.wait().unwrap().success());
    sandbox.execute("hello").prints("hello\n");
    let done = clean();
    assert!((done.output + &done.error).starts_with("removed "));
    assert_eq!(
        (sandbox.names("cache"), sandbox.names("cache/lucid-builds").len()),
        (vec!["lucid-builds".into(), "not-ours".into()], 0)
    );
}
