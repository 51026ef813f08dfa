//! Ways to damage input. Most keep it nearly valid, so that it gets past the first checks.

use fastrand::Rng;

const WORDS: &[&str] = &[
    "int",
    "str",
    "float",
    "bool",
    "none",
    "object",
    "Never",
    "self",
    "Self",
    "true",
    "0",
    "-1",
    "2**64",
    "1.5",
    "''",
    "[]",
    "{}",
    "{:}",
    "_",
    "list[int]",
    "int | none",
    "(x=1)",
    "skip",
    "print",
    "len",
    "def: 1",
    "break",
    "return",
    "yield",
];
const MARKS: &[&str] =
    &["(", ")", "[", "]", "{", "}", ":", ",", ".", "=", "*", "!", "~", "?", "|", "\"", "\\", "é", "\0", "^", "+", "-"];

fn any<'a>(rng: &mut Rng, choices: &'a [impl AsRef<str>]) -> &'a str {
    choices[rng.usize(..choices.len())].as_ref()
}

/// Runs of letters and digits, and each other character by itself.
fn tokens(line: &str) -> Vec<&str> {
    let is_in_word = |char: char| char.is_alphanumeric() || char == '_';
    let pieces = line.split_inclusive(|char| !is_in_word(char));
    let parts =
        pieces.flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(|it| !is_in_word(it)).len())));
    parts.filter(|token| !token.is_empty()).collect()
}

pub(super) fn mutate_source(rng: &mut Rng, corpus: &[String]) -> String {
    let original = any(rng, corpus);
    let names: Vec<_> = tokens(original).into_iter().filter(|token| token.starts_with(char::is_alphanumeric)).collect();
    let mut lines: Vec<String> = original.lines().map(str::to_owned).collect();
    for _ in 0..rng.usize(1..3) {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        let indent = |line: &str| line[..line.len() - line.trim_start().len()].to_owned();
        lines[at] = match rng.u32(..12) {
            0 => indent(&lines[at]) + "pass",
            1 => format!("{}\n{}{}", lines[at], indent(&lines[at]), lines[other].trim_start()),
            2 => format!("{}\n{}", any(rng, corpus), lines[at]),
            choice => {
                let mut parts = tokens(&lines[at]);
                let is_wanted = |token: &str| token != " " && (choice < 5) != token.starts_with(char::is_alphanumeric);
                let Some(place) = rng.choice((0..parts.len()).filter(|&it| is_wanted(parts[it])).collect::<Vec<_>>())
                else {
                    continue;
                };
                parts[place] = match choice {
                    3 => "",
                    4 => any(rng, MARKS),
                    5..8 => any(rng, WORDS),
                    _ => any(rng, &names),
                };
                parts.concat()
            }
        };
    }
    lines.join("\n")
}

pub(super) fn mutate_text(rng: &mut Rng, samples: &[&str]) -> String {
    let mut text = any(rng, samples).to_owned();
    for _ in 0..rng.usize(1..4) {
        let part = |rng: &mut Rng, text: &str, longest: usize| {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            start..text.floor_char_boundary(start + rng.usize(..=longest))
        };
        let donor = any(rng, samples);
        let inserted = match rng.u32(..8) {
            0 => String::new(),
            1 => donor[part(rng, donor, 3)].repeat(rng.usize(..300)),
            2 | 3 => any(rng, MARKS).to_owned(),
            _ => donor[part(rng, donor, 8)].to_owned(),
        };
        text.replace_range(part(rng, &text, 2), &inserted);
    }
    text
}

pub(super) fn mutate_bytes(rng: &mut Rng, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..3) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..6) {
            0 => drop(bytes.remove(at)),
            1 => bytes.insert(at, rng.u8(..)),
            2 => drop(bytes.splice(at..=at, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
            _ => bytes[at] = bytes[at].wrapping_add_signed(rng.i8(-2..3)),
        }
    }
    bytes
}
