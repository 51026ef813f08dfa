//! Projects: finding the entry, passing arguments, and reading `project.yaml`.

use crate::sandbox::{Finish, Sandbox, engines};

const MANIFEST: &str = "name: shop\nversion: 1.0\nentry-points:\n  report: tools.report\n";

fn shop() -> Sandbox {
    Sandbox::with(&[
        ("shop/project.yaml", MANIFEST),
        ("shop/src/main.lucid", "import sys\nfrom prices import TEA\nprint('main', TEA, sys.argv[1:])\n"),
        ("shop/src/prices.lucid", "final TEA = 3\n"),
        (
            "shop/src/tools/report.lucid",
            "from prices import TEA\nfrom .layout import WIDTH\nprint(__name__, TEA * WIDTH)\n",
        ),
        ("shop/src/tools/layout.lucid", "final WIDTH = 10\n"),
    ])
}

#[test]
fn a_project_is_named_by_its_folder_its_manifest_or_one_of_its_files() {
    let sandbox = shop();
    for engine in engines() {
        for path in ["shop", "shop/", "shop/project.yaml", "shop/src/main.lucid"] {
            sandbox.lucid(engine).arg(path).finish().prints("main 3 []\n");
        }
        sandbox.lucid(engine).args(["--entry", "report", "shop"]).finish().prints("__main__ 30\n");
        sandbox.lucid(engine).arg("shop/src/tools/report.lucid").finish().prints("__main__ 30\n");
        sandbox.lucid(engine).current_dir(sandbox.path("shop")).finish().prints("main 3 []\n");
    }
}

#[test]
fn arguments_follow_the_path_or_two_dashes() {
    let sandbox = shop();
    for engine in engines() {
        for words in [&[".", "a", "--b"][..], &["--", "a", "--b"], &[".", "--", "a", "--b"]] {
            sandbox
                .lucid(engine)
                .args(words)
                .current_dir(sandbox.path("shop"))
                .finish()
                .prints("main 3 ['a', '--b']\n");
        }
    }
}

#[test]
fn an_output_is_named_after_the_project_or_the_entry_point() {
    let sandbox = shop();
    sandbox.lucid(&["build", "shop"]).finish().prints("");
    sandbox.lucid(&["build", "--bytecode", "--entry", "report"]).current_dir(sandbox.path("shop")).finish().prints("");
    assert_eq!(sandbox.names("shop"), ["project.yaml", "report.lcb", "shop", "src"]);
    sandbox.execute("shop/shop").prints("main 3 []\n");
    sandbox.lucid(&["run", "shop/report.lcb"]).finish().prints("__main__ 30\n");
    sandbox.lucid(&["build", "shop", "-o", "shop/project.yaml"]).finish().fails(1, "would overwrite a source");
}

#[test]
fn check_covers_every_source_and_reports_each_error_once() {
    let sandbox = shop();
    sandbox.lucid(&["check", "shop"]).finish().prints("");
    sandbox.write("shop/src/unused.lucid", "print(nowhere)\n");
    sandbox.write("shop/src/prices.lucid", "final TEA = 3\nprint(missing)\n");
    let done = sandbox.lucid(&["check"]).current_dir(sandbox.path("shop")).finish();
    done.fails(1, " src/unused.lucid:1:7");
    assert_eq!(done.error.matches("src/prices.lucid:2:7").count(), 1, "{}", done.error);
}

#[test]
fn a_missing_project_or_entry_says_what_there_is() {
    let sandbox = shop();
    sandbox.lucid(&["run"]).finish().fails(1, "the current folder has no `project.yaml`");
    sandbox.lucid(&["run", "shop/src"]).finish().fails(1, "`shop/src` is a folder with no `project.yaml`");
    sandbox.lucid(&["run", "--entry", "reprot", "shop"]).finish().fails(1, "choose one of `report`");
    sandbox.lucid(&["run", "--entry", "report", "shop/src/main.lucid"]).finish().fails(1, "error[E0063]");
    sandbox.write("shop/project.yaml", "entry-points:\n  main: src/tools/report.lucid\n");
    sandbox.lucid(&["run", "shop"]).finish().fails(1, "did you mean `tools.report`?");
}

#[test]
fn the_only_entry_point_is_the_default_of_a_project_with_no_main() {
    let sandbox = shop();
    std::fs::remove_file(sandbox.path("shop/src/main.lucid")).unwrap();
    sandbox.lucid(&["run", "shop"]).finish().prints("__main__ 30\n");
    sandbox.write("shop/project.yaml", format!("{MANIFEST}  prices: prices\n"));
    sandbox.lucid(&["run", "shop"]).finish().fails(1, "choose one of `report`, `prices`");
}

#[test]
fn a_mistake_in_the_manifest_is_shown_at_its_line_however_it_was_saved() {
    let mistakes = [
        ("# 가게\nname: shop\nasets: []\n", "project.yaml:3:1", "did you mean `assets`?"),
        ("name: shop\nauthor: me\n", "project.yaml:2:1", "its keys are `name`"),
        ("name: shop\nname: other\n", "project.yaml:2:1", "E0061"),
        ("name: shop\nassets:\n  - *.txt\n", "project.yaml:3:", "in quotes"),
        ("name: shop\nentry-points:\n\tmain: main\n", "project.yaml:3:", "E0061"),
        ("name: shop\nentry-points: [main]\n", "project.yaml:2:", "E0061"),
        ("version: 1\nname: ../shop\n", "project.yaml:2:7", "plain file name"),
        ("name: shop\ndependencies:\n  left: newest\n", "project.yaml:3:", "E0062"),
        ("name: shop\ndependencies:\n  left: 1.0\n", "project.yaml:3:", "none is named"),
    ];
    let sandbox = shop();
    for (text, place, words) in mistakes {
        for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            sandbox.write("shop/project.yaml", saved);
            let done = sandbox.lucid(&["check", "shop"]).finish();
            done.fails(1, place);
            done.fails(1, words);
        }
    }
}

#[test]
fn every_key_may_be_left_out_or_empty() {
    let sandbox = shop();
    for text in
        ["", "# nothing\n", "---\nname: shop\n...\n", "name:\nversion:\nentry-points:\ndependencies:\nassets:\n"]
    {
        sandbox.write("shop/project.yaml", text);
        sandbox.lucid(&["run", "shop"]).finish().prints("main 3 []\n");
    }
}
