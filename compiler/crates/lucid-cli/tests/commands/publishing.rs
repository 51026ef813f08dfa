//! Indexes: publishing to one, choosing versions from it, and what is refused.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;

use crate::packages::{shop, write_package};
use crate::sandbox::Sandbox;

const MANIFEST: &str = "name: shop\nindex: ../index\n";

fn publish(sandbox: &Sandbox, name: &str, version: &str, dependencies: &str) {
    write_package(sandbox, name, version, dependencies);
    sandbox.write(&format!("{name}/project.yaml"), sandbox.read(&format!("{name}/project.yaml")) + "index: ../index\n");
    sandbox.run_in(name, &["publish"]).prints(&format!("published {name} {version}\n"));
}

#[test]
fn a_range_gets_its_newest_release_which_then_stays_and_works_offline() {
    let sandbox = shop(&format!("{MANIFEST}dependencies:\n  units: 1.10\n"));
    ["1.2.0", "1.10.0", "1.10.1", "1.11.0-beta", "2.0.0"]
        .iter()
        .for_each(|version| publish(&sandbox, "units", version, ""));
    sandbox.run_in("shop", &["run"]).prints("1.10.1\n");
    publish(&sandbox, "units", "1.12.0", "");
    publish(&sandbox, "digits", "0.3.0", "");
    sandbox.run_in("shop", &["add", "digits"]).prints("added digits 0.3.0\n");
    assert!(sandbox.read("shop/project.yaml").ends_with("  units: 1.10\n  digits: ^0.3.0\n"));
    fs::rename(sandbox.path("index"), sandbox.path("away")).unwrap();
    sandbox.run_in("shop", &["run"]).prints("1.10.1\n");
    sandbox.run_in("shop", &["update"]).fails(1, "cannot read the index `../index`");
    fs::rename(sandbox.path("away"), sandbox.path("index")).unwrap();
    sandbox.run_in("shop", &["update", "units"]).prints("now using units 1.12.0\n");
    sandbox.run_in("shop", &["add", "units@=1.11.0-beta"]).prints("added units 1.11.0-beta\n");
    sandbox.run_in("shop", &["add", "untis"]).fails(1, "did you mean `units`?");
}

#[test]
fn the_solver_backs_off_to_versions_that_fit_and_explains_a_conflict() {
    let sandbox = shop(&format!("{MANIFEST}dependencies: {{units: '*', left: '*', right: ^1}}\n"));
    ["1.0.0", "2.0.0"].iter().for_each(|version| publish(&sandbox, "units", version, ""));
    publish(&sandbox, "left", "1.0.0", "units: ^1");
    publish(&sandbox, "left", "2.0.0", "units: ^2");
    publish(&sandbox, "right", "1.0.0", "units: ^1");
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
    let lock = sandbox.read("shop/lucid.lock");
    let done = sandbox.run_in("shop", &["add", "left@2"]);
    for words in [
        "error[E0091]",
        "depends on units >=2.0.0, <3.0.0",
        "depends on units >=1.0.0, <2.0.0",
        "`left` are 1.0.0, 2.0.0",
    ] {
        done.fails(1, words);
    }
    assert_eq!(sandbox.read("shop/lucid.lock"), lock);
}

#[test]
fn an_index_may_be_a_git_repository() {
    let sandbox = shop("name: shop\n");
    publish(&sandbox, "digits", "1.0.0", "");
    publish(&sandbox, "units", "1.0.0", "digits: ^1");
    sandbox.commit("index", "first");
    publish(&sandbox, "units", "1.1.0", "");
    let url = format!("file://{}", sandbox.path("index").display());
    sandbox.run_in("shop", &["clean", "--packages"]);
    sandbox.run_in("shop", &["add", "units", "--index", &url]).prints("added units 1.0.0\n");
    fs::remove_dir_all(sandbox.path("index")).unwrap();
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
}

#[test]
fn publishing_overwrites_nothing_and_takes_only_what_works() {
    let sandbox = shop(MANIFEST);
    publish(&sandbox, "units", "1.0.0", "");
    let index = || (sandbox.read("index/index.yaml"), fs::read(sandbox.path("index/units/units-1.0.0.zip")).unwrap());
    let before = index();
    let refusals = [
        ("1.0.0", "", "never overwritten"),
        ("newest", "", "`version` of numbers"),
        ("1.0.0+again", "", "never overwritten"),
        ("1.1.0", "digits: {path: ../digits}", "publish `digits` there first"),
    ];
    write_package(&sandbox, "digits", "1.0.0", "");
    for (version, dependencies, words) in refusals {
        write_package(&sandbox, "units", version, dependencies);
        sandbox.run_in("units", &["publish", "--index", "../index"]).fails(1, words);
    }
    sandbox.write("digits/src/digits.lucid", "print(nothing)\n");
    sandbox.run_in("digits", &["publish", "--index", "../index"]).fails(1, "E0201");
    assert_eq!(index(), before);
}

#[test]
fn publishers_at_once_each_get_their_line() {
    let (sandbox, names) = (shop(MANIFEST), ["a", "b", "c", "d", "e", "f"]);
    names.iter().for_each(|name| write_package(&sandbox, name, "1.0.0", ""));
    let sandbox = &sandbox;
    std::thread::scope(|scope| {
        names.iter().for_each(|name| _ = scope.spawn(move || sandbox.run_in(name, &["publish", "--index", "../index"])))
    });
    assert_eq!(sandbox.read("index/index.yaml").matches("sha256").count(), names.len());
}

/// Puts an archive in the place of that of `units` 1.0.0, with a listing to match.
fn plant(sandbox: &Sandbox, fill: impl FnOnce(&mut zip::ZipWriter<Cursor<Vec<u8>>>)) {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("project.yaml", SimpleFileOptions::default()).unwrap();
    fill(&mut zip);
    let bytes = zip.finish().unwrap().into_inner();
    let checksum: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    sandbox.write("index/units/units-1.0.0.zip", bytes);
    sandbox.write(
        "index/index.yaml",
        format!("format: 1\npackages:\n  units:\n  - {{version: 1.0.0, sha256: '{checksum}'}}\n"),
    );
}

#[test]
fn an_entry_that_leaves_its_folder_is_refused() {
    let sandbox = shop(MANIFEST);
    let absolute = sandbox.path("escaped").display().to_string();
    for name in ["../../../../escaped", "src/../../escaped", "..\\escaped", "C:escaped", &absolute] {
        plant(&sandbox, |zip| zip.start_file(name, SimpleFileOptions::default()).unwrap());
        sandbox.run_in("shop", &["add", "units"]).fails(1, "would leave the package's folder");
    }
    plant(&sandbox, |zip| zip.add_symlink("src", "..", SimpleFileOptions::default()).unwrap());
    sandbox.run_in("shop", &["add", "units"]).fails(1, "is a link");
    assert!(!sandbox.path("escaped").exists() && sandbox.names("cache/lucid-packages").is_empty());
}

#[test]
fn a_changed_archive_is_refused_and_a_changed_store_is_mended() {
    let sandbox = shop(MANIFEST);
    publish(&sandbox, "units", "1.0.0", "");
    sandbox.run_in("shop", &["add", "units"]).prints("added units 1.0.0\n");
    let stored = format!("cache/lucid-packages/{}/package/src/units.lucid", sandbox.names("cache/lucid-packages")[0]);
    sandbox.write(&stored, "final VERSION = 'altered'\n");
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
    plant(&sandbox, |zip| zip.write_all(b"name: units\n").unwrap());
    sandbox.run_in("shop", &["clean", "--packages"]);
    sandbox.run_in("shop", &["run"]).fails(1, "`units` does not match its checksum");
}

#[test]
fn a_stored_lock_and_index_of_format_1_still_open_and_a_newer_one_says_so() {
    let (sandbox, stored) = (shop(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/stored/format-1"));
    let copy =
        |file: &Path| sandbox.write(file.strip_prefix(&stored).unwrap().to_str().unwrap(), fs::read(file).unwrap());
    walkdir::WalkDir::new(&stored)
        .into_iter()
        .flatten()
        .filter(|it| it.path().is_file())
        .for_each(|it| copy(it.path()));
    let lock = sandbox.read("shop/lucid.lock");
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
    assert_eq!(sandbox.read("shop/lucid.lock"), lock);
    sandbox.write("shop/lucid.lock", format!("\u{feff}{}", lock.replace('\n', "\r\n")));
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
    sandbox.run_in("shop", &["update"]).prints("now using units 1.1.0\n");
    sandbox.write("shop/lucid.lock", "format: 2\npackages: []\n");
    sandbox.run_in("shop", &["run"]).fails(1, "upgrade Lucid");
}
