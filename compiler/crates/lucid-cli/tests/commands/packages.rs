//! Dependencies from folders and repositories, and `lucid add`.

use std::fs;

use crate::sandbox::{Finish, Sandbox, engines};

/// A package whose own module has `VERSION`.
pub(crate) fn write_package(sandbox: &Sandbox, name: &str, version: &str, dependencies: &str) {
    sandbox.write(
        &format!("{name}/project.yaml"),
        format!("name: {name}\nversion: {version}\ndependencies: {{{dependencies}}}\n"),
    );
    sandbox.write(&format!("{name}/src/{name}.lucid"), format!("final VERSION = '{version}'\n"));
}

/// A project that prints the version of `units`.
pub(crate) fn shop(manifest: &str) -> Sandbox {
    Sandbox::with(&[("shop/project.yaml", manifest), ("shop/src/main.lucid", "import units\nprint(units.VERSION)\n")])
}

#[test]
fn each_package_imports_its_own_modules_and_then_those_of_its_dependencies() {
    let sandbox = Sandbox::with(&[
        ("shop/project.yaml", "dependencies:\n  big-units: {path: ../units}\n"),
        ("shop/src/util.lucid", "final WHOSE = 'shop'\n"),
        (
            "shop/src/main.lucid",
            "import lengths, util\nfrom big_units import util as theirs\nprint(util.WHOSE, theirs.WHOSE)\nlengths.show()\n",
        ),
        ("units/project.yaml", "dependencies: {digits: {path: ../digits}}\nassets: [units/name.txt]\n"),
        ("units/units/name.txt", "metre"),
        ("units/src/util.lucid", "import math\nfinal WHOSE = 'units'\n"),
        (
            "units/src/lengths.lucid",
            "import assets, digits, util\ndef show():\n    print(util.WHOSE, digits.VERSION, assets.read_text('units/name.txt'))\n    assert(false)\n",
        ),
    ]);
    write_package(&sandbox, "digits", "1.0.0", "");
    for engine in engines() {
        let done = sandbox.lucid(engine).arg("shop").finish();
        assert_eq!(done.output, "shop units\nunits 1.0.0 metre\n", "{}", done.error);
        assert!(done.error.starts_with("big-units/lengths.lucid:4: AssertionError"), "{}", done.error);
    }
    sandbox.run_in("shop", &["check"]).prints("");
    sandbox.write("shop/src/main.lucid", "import digits\n");
    sandbox.run_in("shop", &["run"]).fails(1, "there is no module `digits`");
}

#[test]
fn a_trait_is_implemented_only_by_the_owner_of_it_or_of_the_class() {
    let sandbox = shop("dependencies: {units: {path: ../units}}\n");
    write_package(&sandbox, "units", "1.0.0", "");
    sandbox.write("units/src/units.lucid", "trait Long: pass\nclass Metre: pass\n");
    sandbox.write("shop/src/main.lucid", "import units\nimplement units.Long for units.Metre: pass\n");
    sandbox.run_in("shop", &["check"]).fails(1, "main.lucid:2:1");
}

#[test]
fn a_commit_stays_locked_and_needs_no_repository_once_it_is_fetched() {
    let sandbox = shop("name: shop\n");
    write_package(&sandbox, "units", "1.0.0", "");
    sandbox.commit("units", "first");
    sandbox.run_in("shop", &["add", "units", "--git", "../units"]).prints("added units 1.0.0\n");
    write_package(&sandbox, "units", "1.1.0", "");
    sandbox.commit("units", "second");
    sandbox.run_in("shop", &["clean", "--packages"]);
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
    sandbox.run_in("shop", &["update"]).prints("now using units 1.1.0\n");
    let url = format!("file://{}", sandbox.path("units").display());
    sandbox.run_in("shop", &["add", "units", "--git", &url, "--rev", "first"]).prints("added units 1.0.0\n");
    sandbox
        .run_in("shop", &["add", "units", "--git", &url, "--rev=--all"])
        .fails(1, "no branch, tag or commit `--all`");
    fs::remove_dir_all(sandbox.path("units")).unwrap();
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
    let lock = sandbox.read("shop/lucid.lock");
    let checksum = lock.split("sha256: ").nth(1).unwrap().trim();
    sandbox.write("shop/lucid.lock", lock.replace(checksum, &"a".repeat(64)));
    sandbox.run_in("shop", &["run"]).fails(1, "does not match its checksum");
}

#[test]
fn installing_runs_no_code_and_follows_no_path_out_of_a_package() {
    let sandbox = shop("name: shop\n");
    write_package(&sandbox, "units", "1.0.0", "");
    sandbox.write("units/src/main.lucid", format!("write_file({:?}, '')?\n", sandbox.path("ran")));
    sandbox.commit("units", "first");
    sandbox.run_in("shop", &["add", "units", "--git", "../units"]).prints("added units 1.0.0\n");
    sandbox.run_in("shop", &["add", "other", "--git", "ext::touch ../ran"]).fails(1, "cannot fetch `other`");
    sandbox.run_in("shop", &["add", "other", "--git=--upload-pack=touch ../ran"]).fails(1, "cannot fetch `other`");
    assert!(!sandbox.path("ran").exists());
    write_package(&sandbox, "private", "1.0.0", "");
    write_package(&sandbox, "units", "1.1.0", &format!("private: {{path: {:?}}}", sandbox.path("private")));
    sandbox.commit("units", "second");
    sandbox.run_in("shop", &["update"]).fails(1, "leaves the fetched package");
}

#[test]
fn adding_keeps_the_rest_of_the_manifest() {
    let added = "units: {path: ../units}";
    let cases = [
        ("# Mine.\nname: shop  # short", format!("# Mine.\nname: shop  # short\ndependencies:\n  {added}\n")),
        ("dependencies: {}\nname: shop\n", format!("dependencies:\n  {added}\nname: shop\n")),
        (
            "dependencies: {digits: {path: ../digits}}\n",
            format!("dependencies:\n  digits: {{path: ../digits}}\n  {added}\n"),
        ),
        (
            "dependencies:  # few\n    units:\n        path: elsewhere\n    digits:\n        path: ../digits\n\n# Last.\nname: shop\n",
            format!("dependencies:  # few\n    {added}\n    digits:\n        path: ../digits\n\n# Last.\nname: shop\n"),
        ),
        ("\u{feff}dependencies:\r\nname: shop\r\n", format!("\u{feff}dependencies:\r\n  {added}\r\nname: shop\r\n")),
    ];
    for (before, after) in cases {
        let sandbox = shop(before);
        ["units", "digits"].iter().for_each(|name| write_package(&sandbox, name, "1.0.0", ""));
        sandbox.run_in("shop", &["add", "other", "--path", "../absent"]).fails(1, "has no `project.yaml`");
        assert_eq!(
            (sandbox.read("shop/project.yaml").as_str(), sandbox.path("shop/lucid.lock").exists()),
            (before, false)
        );
        sandbox.run_in("shop", &["add", "--path", "../units"]).prints("added units 1.0.0\n");
        assert_eq!(sandbox.read("shop/project.yaml"), after);
    }
}

#[test]
fn a_package_has_one_source_which_the_project_may_settle() {
    let sandbox = shop("name: shop\ndependencies: {left: {path: ../left}, right: {path: ../right}}\n");
    write_package(&sandbox, "left", "1.0.0", "units: {path: ../units}");
    write_package(&sandbox, "right", "1.0.0", "units: {path: ../fork}, left: {path: ../left}");
    write_package(&sandbox, "units", "1.0.0", "");
    write_package(&sandbox, "fork", "2.0.0", "");
    sandbox.run_in("shop", &["run"]).fails(1, "`units` would come both from");
    sandbox.run_in("shop", &["add", "--path", "../units"]).prints("added units 1.0.0\n");
    sandbox.run_in("shop", &["run"]).prints("1.0.0\n");
    write_package(&sandbox, "left", "1.0.0", "shop: {path: ../shop}");
    sandbox.run_in("shop", &["run"]).fails(1, "cannot be a dependency too");
}
