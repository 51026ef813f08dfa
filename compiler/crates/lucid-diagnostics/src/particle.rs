//! Korean particles, whose form depends on the last sound of the word before them.
//!
//! That word is usually the user's own, such as a name or a type. Hangul and digits are read exactly. Latin letters
//! are read as Koreans usually say an English word, which spelling only approximates.

/// A particle, with the Fluent function that picks its form: `{$name}{GA($name)}`.
pub(crate) struct Particle {
    pub(crate) function: &'static str,
    after_vowel: &'static str,
    after_rieul: &'static str,
    after_consonant: &'static str,
}

pub(crate) const PARTICLES: &[Particle] = &[
    Particle { function: "GA", after_vowel: "가", after_rieul: "이", after_consonant: "이" },
    Particle { function: "NEUN", after_vowel: "는", after_rieul: "은", after_consonant: "은" },
    Particle { function: "REUL", after_vowel: "를", after_rieul: "을", after_consonant: "을" },
    Particle { function: "WA", after_vowel: "와", after_rieul: "과", after_consonant: "과" },
    Particle { function: "NA", after_vowel: "나", after_rieul: "이나", after_consonant: "이나" },
    Particle { function: "RO", after_vowel: "로", after_rieul: "로", after_consonant: "으로" },
];

#[derive(Clone, Copy)]
enum Ending {
    Vowel,
    /// The consonant ㄹ.
    Rieul,
    Consonant,
}

impl Particle {
    pub(crate) fn after(&self, text: &str) -> &'static str {
        match ending(text) {
            Ending::Vowel => self.after_vowel,
            Ending::Rieul => self.after_rieul,
            Ending::Consonant => self.after_consonant,
        }
    }
}

fn ending(text: &str) -> Ending {
    // Brackets and quotes after a word are not said: `list[int]` ends with "int".
    let spoken = text.trim_end_matches(|character: char| !character.is_alphanumeric());
    match spoken.chars().next_back() {
        None => symbol_ending(text.trim_end_matches('`')),
        // A syllable's number is a multiple of 28, plus that of its final consonant.
        Some(syllable @ '가'..='힣') => match (u32::from(syllable) - u32::from('가')) % 28 {
            0 => Ending::Vowel,
            8 => Ending::Rieul,
            _ => Ending::Consonant,
        },
        Some('\u{11af}' | 'ㄹ' | '1' | '7' | '8') => Ending::Rieul,
        Some('\u{11a8}'..='\u{11ff}' | 'ㄱ'..='ㅎ' | '0' | '3' | '6') => Ending::Consonant,
        Some(letter) if letter.is_ascii_alphabetic() => {
            let word = spoken.rsplit(|character: char| !character.is_ascii_alphabetic()).next().unwrap_or_default();
            latin_ending(word)
        }
        Some(_) => Ending::Vowel,
    }
}

/// Of the symbols that Lucid uses, only 콜론, 세미콜론, 점 and 밑줄 end in a consonant.
fn symbol_ending(text: &str) -> Ending {
    match text.chars().next_back() {
        Some(':' | ';' | '.') => Ending::Consonant,
        Some('_') => Ending::Rieul,
        _ => Ending::Vowel,
    }
}

fn latin_ending(word: &str) -> Ending {
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    let lower = word.to_ascii_lowercase();
    let is_spelt_out = word.len() == 1 || !lower.as_bytes().iter().any(is_vowel);
    match lower.as_bytes() {
        [.., b'r'] if is_spelt_out => Ending::Rieul,
        [.., b'l'] | [.., b'l', b'e'] => Ending::Rieul,
        [.., b'm' | b'n'] | [.., b'm' | b'n', b'e'] | [.., b'n', b'g'] | [.., b'c', b'k'] => Ending::Consonant,
        // A stop after a short vowel closes the syllable: "set" is 셋, but "float" is 플로트.
        [.., before, vowel, b'b' | b'c' | b'k' | b'p' | b't'] if is_vowel(vowel) && !is_vowel(before) => {
            Ending::Consonant
        }
        [.., b'o', b'o', b'k'] | [b'a' | b'i' | b'u', b'p' | b't'] | [.., b't', b'y', b'p', b'e'] => Ending::Consonant,
        _ => Ending::Vowel,
    }
}

#[cfg(test)]
mod tests {
    use super::PARTICLES;

    fn assert_all(function: &str, phrases: &str) {
        let particle = PARTICLES.iter().find(|particle| particle.function == function).unwrap();
        for phrase in phrases.split(' ') {
            let (word, form) = phrase.split_once('/').unwrap();
            assert_eq!(particle.after(word), form, "{word}");
        }
    }

    #[test]
    fn hangul_is_read_by_its_last_syllable() {
        assert_all("GA", "이름/이 나이/가 파일/이 `값`/이 \u{1100}\u{1161}/가 \u{1100}\u{1161}\u{11b8}/이");
        assert_all("RO", "이름/으로 나이/로 파일/로 \u{1100}\u{1161}\u{11af}/로");
    }

    #[test]
    fn digits_are_read_in_korean() {
        assert_all("NEUN", "0/은 1/은 2/는 3/은 4/는 5/는 6/은 7/은 8/은 9/는 10/은 int64/는 uint8/은");
        assert_all("RO", "1/로 3/으로 100/으로");
    }

    #[test]
    fn latin_words_are_read_aloud() {
        assert_all(
            "REUL",
            "int/를 float/를 bool/을 none/을 str/을 list[int]/를 set/을 name/을 Order/를 x/를 n/을 T/를",
        );
        assert_all("WA", "string/과 stack/과 value/와 my_file/과 Exception/과 type/과 __len__/과");
    }

    #[test]
    fn symbols_are_read_by_name() {
        assert_all("GA", "`:`/이 `)`/가 =/가 _/이");
    }
}
