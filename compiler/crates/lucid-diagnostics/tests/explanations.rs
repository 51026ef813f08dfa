//! Every code is explained. The examples are tried by the tests of `lucid-cli`, which have a compiler.

use lucid_diagnostics::{Code, Explanation, Language, RULES};

fn is_complete(code: Code) -> bool {
    let Some(explanation) = Explanation::of(code) else { return false };
    let examples: Vec<_> = explanation.examples.iter().filter(|example| example.file().is_none()).collect();
    let has_examples = matches!(examples[..], [wrong, right]
        if wrong.is_wrong() && wrong.marks.contains(&code.as_str()) && !right.is_wrong());
    let has_rules =
        [Language::English, Language::Korean].iter().all(|&language| !explanation.rule(language).is_empty());
    has_rules && (has_examples || code.is_internal())
}

#[test]
fn every_code_has_its_rule_in_both_languages_and_both_examples() {
    let incomplete: Vec<_> =
        RULES.iter().filter(|rule| !is_complete(rule.code)).map(|rule| rule.code.as_str()).collect();
    assert_eq!(incomplete, [""; 0]);
}

#[test]
fn every_explanation_is_of_a_code() {
    let text = include_str!(concat!(env!("OUT_DIR"), "/explanations.md"));
    let mut explained: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    explained.sort_unstable();
    assert_eq!(explained, RULES.iter().map(|rule| rule.code.as_str()).collect::<Vec<_>>());
}
