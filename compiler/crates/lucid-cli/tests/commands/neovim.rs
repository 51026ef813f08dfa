//! `lucid lsp` through a real editor, set up by the file that users are given.

use std::env;
use std::path::Path;

use crate::sandbox::{Finish, Sandbox};

#[test]
fn neovim_gets_every_feature() {
    if !crate::tools::is_available("nvim") {
        return;
    }
    let sandbox = Sandbox::with(&[
        ("project.yaml", "name: shop\n"),
        ("src/prices.lucid", "def 두배(n: int) -> int:\n    \"\"\"Twice as much.\"\"\"\n    return 2 * n\n"),
        ("src/main.lucid", "from prices import 두배\nprint('😀', 두배( 2 ), True)\n"),
    ]);
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_BIN_EXE_lucid")).parent().unwrap().to_owned();
    let path = env::join_paths([folder].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let mut neovim = sandbox.command("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u"]).arg(own.join("../../../editors/neovim/lucid.lua"));
    neovim
        .arg("-S")
        .arg(own.join("tests/commands/neovim.lua"))
        .env("PATH", path)
        .env("XDG_CACHE_HOME", sandbox.path("cache"));
    let done = neovim.env("XDG_STATE_HOME", sandbox.path("state")).finish();
    assert_eq!(done.status, Some(0), "{}", done.error);
    assert_eq!(sandbox.read("src/main.lucid"), "from prices import twice\n\nprint(\"😀\", twice(2), true)\n");
    assert!(sandbox.read("src/prices.lucid").starts_with("def twice(n"));
}
