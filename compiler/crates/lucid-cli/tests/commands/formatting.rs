//! `lucid fmt` on files and streams. The style itself is tested in `lucid-fmt`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::sandbox::{Finish, Sandbox};

const UNTIDY: &str = "x=[1 ,2]#two\n";
const TIDY: &str = "x = [1, 2]  # two\n";

#[test]
fn a_folder_is_searched_and_check_only_names_what_would_change() {
    let others = [(".hidden/c.lucid", UNTIDY), ("notes.txt", UNTIDY), ("b.lucid", TIDY)];
    let sandbox = Sandbox::with(&[&others[..], &[("-src/가.lc", UNTIDY)]].concat());
    let done = sandbox.lucid(&["fmt", "--check"]).finish();
    assert_eq!((done.status, done.output.as_str()), (Some(1), "-src/가.lc is not formatted\n"));
    assert_eq!(sandbox.read("-src/가.lc"), UNTIDY);
    sandbox.lucid(&["fmt"]).finish().prints("formatted -src/가.lc\n");
    assert_eq!(sandbox.read("-src/가.lc"), TIDY);
    sandbox.lucid(&["fmt", "--check", "--", "-src", "b.lucid"]).finish().prints("");
    assert!(others.iter().all(|(name, text)| sandbox.read(name) == *text));
}

#[test]
fn standard_input_goes_to_standard_output() {
    let sandbox = Sandbox::with(&[]);
    sandbox.lucid(&["fmt", "-"]).finish_with_input(UNTIDY).prints(TIDY);
    sandbox.lucid(&["fmt", "-"]).finish_with_input(TIDY).prints(TIDY);
    sandbox.lucid(&["fmt", "--check", "-"]).finish_with_input(TIDY).prints("");
    assert_eq!(sandbox.lucid(&["fmt", "--check", "-"]).finish_with_input(UNTIDY).status, Some(1));
    sandbox.lucid(&["fmt", "-"]).finish_with_input("x = (\n").fails(1, "<stdin>:1:5");
}

#[test]
fn a_file_that_cannot_be_formatted_is_left_alone_and_stops_no_other() {
    let sandbox = Sandbox::with(&[("a.lucid", "x=(\n"), ("c.lucid", UNTIDY)]);
    sandbox.write("b.lucid", b"x='\xff'\n");
    let done = sandbox.lucid(&["fmt"]).finish();
    assert_eq!((done.status, done.output.as_str()), (Some(1), "formatted c.lucid\n"));
    assert!(done.error.contains("a.lucid:1:3") && done.error.contains("not UTF-8"), "{}", done.error);
    assert_eq!(sandbox.read("a.lucid"), "x=(\n");
    sandbox.lucid(&["fmt", "absent.lucid"]).finish().fails(1, "no such file");
}

#[test]
fn a_file_is_replaced_whole_and_keeps_its_mode_and_its_links() {
    let sandbox = Sandbox::with(&[("real.lucid", UNTIDY)]);
    fs::set_permissions(sandbox.path("real.lucid"), Permissions::from_mode(0o771)).unwrap();
    symlink("real.lucid", sandbox.path("link.lucid")).unwrap();
    let before = fs::metadata(sandbox.path("real.lucid")).unwrap();
    sandbox.lucid(&["fmt", "link.lucid"]).finish().prints("formatted link.lucid\n");
    let after = fs::metadata(sandbox.path("real.lucid")).unwrap();
    assert!(after.mode() == before.mode() && after.ino() != before.ino() && sandbox.path("link.lucid").is_symlink());
    assert_eq!((sandbox.read("real.lucid").as_str(), sandbox.names("").len()), (TIDY, 2));
}
