//! What the formatter makes of each construct, and what holds whatever it is given.

use std::fs;
use std::path::{Path, PathBuf};

use lucid_diagnostics::FileId;
use lucid_syntax::token::TokenKind;
use walkdir::WalkDir;

/// The formatter itself refuses a result with another tree or fewer comments, which is then a failure here.
#[track_caller]
fn formatted(text: &str) -> String {
    let format = |text: &str| {
        lucid_fmt::format(FileId::default(), text).unwrap_or_else(|errors| panic!("{}:\n{text}", errors[0].headline()))
    };
    let once = format(text);
    assert_eq!(format(&once), once, "a second run changed it");
    once
}

/// Each case of `cases.txt` is a text, a line `---`, and what it becomes.
#[test]
fn each_case_comes_out_as_written() {
    for case in include_str!("cases.txt").split("===\n") {
        let (written, expected) = case.split_once("---\n").unwrap();
        assert_eq!(formatted(written), expected);
    }
}

#[test]
fn a_file_keeps_its_line_endings_and_byte_order_mark() {
    assert_eq!(
        formatted("\u{feff}if true:\r\n\tx='''a\r\nb'''\n\tprint( x )"),
        "\u{feff}if true:\r\n    x = \"\"\"a\r\nb\"\"\"\r\n    print(x)\r\n"
    );
    assert_eq!(formatted(""), "");
    assert_eq!(formatted("\n\n  \n"), "");
    assert_eq!(formatted("#only"), "# only\n");
}

#[test]
fn a_syntax_error_is_given_back() {
    let errors = lucid_fmt::format(FileId::default(), "x = (1,\nprint(True)\n").unwrap_err();
    assert!(errors.iter().all(|error| error.code.as_str().starts_with("E01")));
}

/// All but those that are there for their syntax errors.
fn repository() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap();
    let walk = WalkDir::new(root)
        .into_iter()
        .filter_entry(|found| found.file_name() != "target" && found.file_name() != ".git");
    let paths = walk
        .map(|found| found.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "lucid" || it == "lc"));
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
    files.retain(|(_, text)| lucid_syntax::parse(FileId::default(), text).diagnostics.is_empty());
    files.sort();
    assert!(files.len() > 400);
    files
}

#[test]
fn every_file_of_the_repository_is_formatted() {
    let unformatted: Vec<_> =
        repository().into_iter().filter(|(_, text)| formatted(text) != *text).map(|(path, _)| path).collect();
    assert!(unformatted.is_empty(), "`lucid fmt` would change {unformatted:#?}");
}

/// The text with what `gap` gives between each two tokens of a line, by their number and whether brackets enclose them.
fn respaced(text: &str, gap: impl Fn(usize, bool) -> String) -> String {
    let (tokens, mut result, mut copied) = (lucid_syntax::tokens(text), String::new(), 0);
    let (mut depth, mut fstring_end) = (0, 0);
    for (at, pair) in tokens.windows(2).enumerate() {
        depth = depth + i32::from(pair[0].kind.closer().is_some()) - i32::from(pair[0].kind.is_closer());
        if pair[0].kind == TokenKind::FStringStart {
            fstring_end = fstring_end.max(at + pair[0].reach as usize);
        }
        if at >= fstring_end && pair.iter().all(|token| !token.kind.is_layout()) {
            result += &text[copied..pair[1].start as usize];
            result += &gap(at, depth > 0);
            copied = pair[1].start as usize;
        }
    }
    result + &text[copied..]
}

#[test]
fn the_spaces_of_a_file_make_no_difference() {
    for (path, text) in repository().iter().filter(|(_, text)| !text.contains("# fmt:")) {
        let untidy = respaced(text, |at, is_enclosed| if is_enclosed && at % 3 == 0 { "\n" } else { "  " }.to_owned());
        assert!(formatted(&untidy) == *text, "{}", path.display());
    }
}

#[test]
fn comments_between_any_tokens_are_kept() {
    for (number, (path, text)) in repository().iter().enumerate() {
        let comment = |at: usize, is_enclosed| match (at + number) % 11 {
            0 | 4 if is_enclosed => format!("# planted {at}.\n"),
            1 | 7 if is_enclosed => format!("\n# planted {at}.\n"),
            _ => String::new(),
        };
        let commented = respaced(text, comment);
        let planted = |text: &str| {
            text.split("# planted ").skip(1).map(|it| it.split('.').next().unwrap().to_owned()).collect::<Vec<_>>()
        };
        assert!(planted(&formatted(&commented)) == planted(&commented), "{}", path.display());
    }
}
