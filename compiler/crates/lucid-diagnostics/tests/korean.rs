//! The Korean catalogue says all that the English one does.

#[path = "../build/variables.rs"]
mod variables;

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;
use lucid_diagnostics::{Language, Renderer, SourceMap, Span, msg};

const ENGLISH: &str = include_str!(concat!(env!("OUT_DIR"), "/en.ftl"));
const KOREAN: &str = include_str!(concat!(env!("OUT_DIR"), "/ko.ftl"));

/// A message's attributes, and the variables that it reads.
type Shape<'a> = (BTreeSet<&'a str>, BTreeSet<&'a str>);

fn shapes(catalogue: &str) -> BTreeMap<&str, Shape<'_>> {
    let mut shapes = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(catalogue).unwrap().body {
        let Entry::Message(message) = entry else { continue };
        let mut used = Vec::new();
        for pattern in message.value.iter().chain(message.attributes.iter().map(|attribute| &attribute.value)) {
            variables::in_pattern(pattern, &mut used).unwrap();
        }
        let attributes = message.attributes.iter().map(|attribute| attribute.id.name).collect();
        let earlier = shapes.insert(message.id.name, (attributes, used.into_iter().collect()));
        assert!(earlier.is_none(), "`{}` is defined twice", message.id.name);
    }
    shapes
}

fn differences<'a>(first: &'a str, second: &'a str) -> BTreeSet<&'a str> {
    let (first, second) = (shapes(first), shapes(second));
    first.keys().chain(second.keys()).copied().filter(|id| first.get(id) != second.get(id)).collect()
}

#[test]
fn both_catalogues_have_the_same_messages_and_arguments() {
    assert_eq!(differences(ENGLISH, KOREAN), BTreeSet::new());
}

#[test]
fn the_comparison_finds_each_kind_of_gap() {
    let first = "same = {$x}\nmissing = a\nargument = {$x}\nattribute = a\n    .help = b\n";
    let second = "same = {$x}{GA($x)}\nextra = a\nargument = {$y}\nattribute = a\n";
    assert_eq!(differences(first, second), ["argument", "attribute", "extra", "missing"].into());
}

#[test]
fn every_function_is_a_particle_of_the_variable_before_it() {
    for (at, _) in KOREAN.match_indices("($") {
        let (before, function) = KOREAN[..at].rsplit_once('{').unwrap();
        let (variable, _) = KOREAN[at + 1..].split_once(')').unwrap();
        assert!(["GA", "NEUN", "REUL", "WA", "NA", "RO"].contains(&function), "{function}");
        let last_variable = before[before.rfind("{$").unwrap() + 1..].split('}').next();
        assert_eq!(last_variable, Some(variable), "{}", before.lines().next_back().unwrap());
    }
}

#[test]
fn a_diagnostic_keeps_its_code_and_picks_its_particles() {
    let sources = SourceMap::default();
    let shown = |path| {
        let error = msg::unreadable_source(Span::NOWHERE, path, msg::io_permission_denied());
        Renderer::new(&sources).language(Language::Korean).text(&error)
    };
    assert_eq!(shown("장부"), "오류[E0001]: `장부`를 읽을 수 없습니다: 권한이 없습니다");
    assert_eq!(shown("계산"), "오류[E0001]: `계산`을 읽을 수 없습니다: 권한이 없습니다");
}

#[test]
fn locales_name_a_language() {
    for locale in ["ko", "ko_KR", "ko_KR.UTF-8", "ko.UTF-8", "ko-KR"] {
        assert_eq!(Language::of_locale(locale), Language::Korean, "{locale}");
    }
    for locale in ["", "C", "en_US.UTF-8", "kok_IN"] {
        assert_eq!(Language::of_locale(locale), Language::English, "{locale}");
    }
}
