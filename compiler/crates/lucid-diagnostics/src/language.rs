//! The human languages that have a catalogue.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Korean,
}

impl Language {
    /// The environment variables that choose a language; the first that is not empty decides. A running program
    /// reads the same ones for its last words.
    pub const VARIABLES: [&str; 4] = ["LUCID_LANG", "LC_ALL", "LC_MESSAGES", "LANG"];

    /// The language of a locale such as `ko_KR.UTF-8`. It is English for one that has no catalogue.
    pub fn of_locale(locale: &str) -> Language {
        match locale.split(['_', '.', '@', '-']).next() {
            Some("ko") => Language::Korean,
            _ => Language::English,
        }
    }

    /// The ISO 639-1 code.
    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Korean => "ko",
        }
    }
}
