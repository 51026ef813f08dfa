//! Damages the cases at random, from a fixed seed. Whatever comes of it must parse to a sound tree.

use crate::{cases, properties};

const ROUNDS: usize = 400;
const FRAGMENTS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ":", ",", ";", ".", "=", "*", "!", "@", "?", "\\", "#", "\"", "'", "\"\"\"", "f\"",
    "f'{", "\\N{", "\n", "\r", "\t", "\n    ", "\n  ", " ", "é", "\u{a0}", "\0", "0", "->", "def ", "class ", " if ",
    " for ", " in ", " is ", "else", "match ", "case ", "lambda ", "async ", "final ", "trait ", "let ", "type ",
    "skip",
];

/// Marsaglia's xorshift.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % bound as u64) as usize
    }

    fn range_in(&mut self, text: &str, longest: usize) -> std::ops::Range<usize> {
        let start = text.floor_char_boundary(self.below(text.len() + 1));
        start..text.floor_char_boundary(start + self.below(longest + 1))
    }
}

#[test]
fn damaged_text_gives_a_sound_tree() {
    let cases = cases::all();
    let mut random = Random(0x5eed);
    for case in cases.iter().cycle().take(cases.len() * ROUNDS) {
        let mut text = case.clone();
        for _ in 0..=random.below(4) {
            let donor = &cases[random.below(cases.len())];
            let (removed, inserted) = match random.below(4) {
                0 => (12, ""),
                1 => (2, &donor[random.range_in(donor, 40)]),
                _ => (1, FRAGMENTS[random.below(FRAGMENTS.len())]),
            };
            text.replace_range(random.range_in(&text, removed), inserted);
        }
        properties::assert_sound(&text);
    }
}

#[test]
fn text_cut_short_anywhere_gives_a_sound_tree() {
    for case in cases::all() {
        case.char_indices().for_each(|(end, _)| properties::assert_sound(&case[..end]));
    }
}
