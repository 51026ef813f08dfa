//! A new user's path from start to end, with a binary that is outside the checkout.
//!
//! That is a copy of the one under test, unless `$LUCID_TEST_INSTALLED` names one that `cargo install` has made.

use std::env;

use crate::sandbox::{Finish, Sandbox};

#[test]
fn a_project_is_made_tested_built_published_and_used() {
    let sandbox = Sandbox::with(&[]);
    let installed = env::var_os("LUCID_TEST_INSTALLED").unwrap_or(env!("CARGO_BIN_EXE_lucid").into());
    // A file that this process had open for writing could not be executed while another thread starts a child.
    sandbox.command("cp").arg(installed).arg("lucid").finish().prints("");
    let lucid = |folder: &str, line: &str| {
        let done =
            sandbox.command(sandbox.path("lucid")).args(line.split(' ')).current_dir(sandbox.path(folder)).finish();
        assert_eq!((done.status, done.error.as_str()), (Some(0), ""), "lucid {line}: {}", done.output);
        done.output
    };

    lucid("", "new polite");
    lucid("", "publish polite --index index");
    lucid("", "new shout");
    assert_eq!(lucid("shout", "run"), "Hello, world!\n");
    assert_eq!(lucid("shout", "add polite --path ../polite"), "added polite 0.1.0\n");

    sandbox.write(
        "shout/src/shout.lucid",
        "import polite\ndef greeting(name:str)->str: return polite.greeting( name ).upper()\n",
    );
    assert_eq!(lucid("shout", "fmt"), "formatted src/shout.lucid\n");
    let failed = sandbox.command(sandbox.path("lucid")).args(["test", "shout"]).finish();
    assert!(failed.status == Some(1) && failed.output.contains("left: 'HELLO, ADA!'"), "{}", failed.output);
    sandbox.write(
        "shout/tests/test_shout.lucid",
        sandbox.read("shout/tests/test_shout.lucid").replace("Hello, Ada", "HELLO, ADA"),
    );
    assert!(lucid("shout", "test").ends_with("1 passed, 0 failed\n"));
    assert_eq!(lucid("shout", "check"), "");
    lucid("shout", "build");
    sandbox.execute("shout/shout").prints("HELLO, WORLD!\n");
    assert_eq!(lucid("shout", "publish --index ../index"), "published shout 0.1.0\n");

    ["polite", "shout"].iter().for_each(|folder| std::fs::remove_dir_all(sandbox.path(folder)).unwrap());
    lucid("", "new second");
    assert_eq!(lucid("second", "add shout --index ../index"), "added shout 0.1.0\n");
    sandbox.write("second/src/main.lucid", "from shout import greeting\n\nprint(greeting(\"again\"))\n");
    std::fs::remove_dir_all(sandbox.path("index")).unwrap();
    assert_eq!(lucid("second", "run"), "HELLO, AGAIN!\n");
    assert_eq!(lucid("second", "run --jit"), "HELLO, AGAIN!\n");
}
