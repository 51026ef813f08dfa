//! What is particular to `--backend llvm`.

use crate::sandbox::{Finish, Sandbox};
use crate::tools::is_available;

#[test]
fn the_kept_text_is_what_emit_prints() {
    if !is_available("clang") {
        return;
    }
    let sandbox = Sandbox::with(&[(
        "odd.lucid",
        "def 값(define: str) -> str:\n    return define * 2\nprint(값('\"\\\\00;\\n'))\n",
    )]);
    sandbox.lucid(&["build", "--backend=llvm", "--keep-ir", "odd.lucid"]).env("CC", "gcc").finish().prints("");
    assert_eq!(sandbox.names(""), ["odd", "odd.ll", "odd.lucid"]);
    sandbox.execute("odd").prints(&("\"\\00;\n".repeat(2) + "\n"));
    sandbox.lucid(&["emit", "--stage=llvm"]).arg(sandbox.path("odd.lucid")).finish().prints(&sandbox.read("odd.ll"));
}

#[test]
fn without_clang_the_error_says_what_to_install() {
    let sandbox = Sandbox::hello();
    let build = || sandbox.lucid(&["build", "--backend=llvm", "hello.lucid"]);
    build().env("PATH", "").finish().fails(1, "apt install clang");
    build().args(["--cc", "gcc"]).env("CFLAGS", "-O0").finish().fails(1, "needs clang 14 or later");
}
