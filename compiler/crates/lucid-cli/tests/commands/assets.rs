//! The files that a project embeds.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::sandbox::{Finish, Sandbox, backends, engines};

const LIST: &str = "import assets\nprint(assets.paths())\n";

fn project(patterns: &str, main: &str) -> Sandbox {
    Sandbox::with(&[
        ("secret.txt", "outside"),
        ("app/project.yaml", &format!("assets: [{patterns}]\n")),
        ("app/src/main.lucid", main),
        ("app/data/a.txt", "\u{feff}first\r\nsecond\r\n"),
        ("app/data/.hidden.txt", ""),
        ("app/data/deep/값 \"b\".txt", "b"),
    ])
}

#[test]
fn every_engine_holds_any_bytes() {
    let main = "\
import assets
print(assets.read_bytes('data/all.bin')? == bytes(range(256)) * 300, [assets.read_text('./data/a.txt')?])
print(assets.read_text('data/deep/값 \"b\".txt')?, assets.exists('data/none'))
print(assets.read_text('data/all.bin') is OSError, assets.read_bytes('project.yaml'))
";
    let expected = "true ['first\\nsecond\\n']\nb false\ntrue [Errno 2] No such file or directory: 'project.yaml'\n";
    let sandbox = project("data", main);
    sandbox.write("app/data/all.bin", Vec::from_iter(0..=255).repeat(300));
    engines().iter().for_each(|engine| sandbox.lucid(engine).arg("app").finish().prints(expected));
    for backend in backends() {
        sandbox.lucid(&["build", "app", backend, "-o", &backend[2..]]).finish().prints("");
    }
    fs::remove_dir_all(sandbox.path("app")).unwrap();
    backends().iter().for_each(|backend| sandbox.execute(&backend[2..]).prints(expected));
}

#[test]
fn patterns_match_as_in_a_shell() {
    let all = "['data/a.txt', 'data/deep/값 \"b\".txt']\n";
    let cases = [
        ("data/*.txt", "['data/a.txt']\n"),
        ("'**/*.txt'", all),
        ("data/**", all),
        ("./data/, data/a.txt", all),
        ("data/.*", "['data/.hidden.txt']\n"),
        ("'data/{a,z}.txt'", "['data/a.txt']\n"),
    ];
    for (patterns, expected) in cases {
        project(patterns, LIST).lucid(&["run", "app"]).finish().prints(expected);
    }
}

#[test]
fn a_build_does_not_embed_the_last_one() {
    let sandbox = project("'*'", LIST);
    let build = || {
        sandbox.lucid(&["build", "--bytecode", "app"]).finish().prints("");
        fs::read(sandbox.path("app/app.lcb")).unwrap()
    };
    assert!(build() == build());
}

#[test]
fn nothing_outside_the_project_is_embedded() {
    for pattern in ["../secret.txt", "data/../../*.txt", "/etc/hostname"] {
        project(pattern, LIST).lucid(&["run", "app"]).finish().fails(1, "error[E0064]");
    }
    for (link, target) in [("app/data/link", "../../secret.txt"), ("app/data/up", "../..")] {
        let sandbox = project("data", LIST);
        symlink(target, sandbox.path(link)).unwrap();
        sandbox.lucid(&["build", "--bytecode", "app"]).finish().fails(1, "a link leads to");
    }
}

#[test]
fn a_pattern_that_finds_nothing_is_pointed_out() {
    project("data/b.txt", LIST)
        .lucid(&["check", "app"])
        .finish()
        .fails(1, "cannot embed `data/b.txt`: there is no such");
    project("data/*.csv", LIST).lucid(&["check", "app"]).finish().fails(0, "warning[W0065]");
    project("'data/[a'", LIST).lucid(&["check", "app"]).finish().fails(1, "is not a valid pattern");
}

#[test]
fn the_total_size_is_limited() {
    let sandbox = project("data", LIST);
    File::create(sandbox.path("app/data/huge")).unwrap().set_len(1 << 40).unwrap();
    sandbox.lucid(&["check", "app"]).finish().fails(1, "the limit of 64 MiB");
}
