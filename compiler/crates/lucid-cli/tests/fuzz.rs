//! A fixed sample of what `cargo xtask fuzz` tries at length.

#[path = "support/tools.rs"]
mod tools;

use std::ops::Range;
use std::path::Path;

use lucid_fuzz::Tools;
use lucid_fuzz::damage::{self, Parser, Tally};
use lucid_fuzz::wrong_code::{self, Setting};

fn tools() -> Tools {
    let (lucid, cache) = (env!("CARGO_BIN_EXE_lucid").into(), env!("CARGO_TARGET_TMPDIR").into());
    Tools { lucid, python: "python3".into(), has_clang: tools::is_available("clang"), has_tcc: false, cache }
}

fn corpus() -> Vec<String> {
    damage::corpus(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests")).unwrap()
}

fn assert_right(seeds: Range<u64>, settings: &[Setting]) {
    if tools::is_available("python3")
        && let Some(finding) = wrong_code::try_batch(&tools(), seeds, settings).unwrap()
    {
        panic!("{:?}: {}\n{}", finding.setting, finding.symptom, finding.lucid);
    }
}

/// Damage that nothing accepts, or that nothing refuses, would try only half of a reader.
fn assert_sound(tally: Tally) {
    let faults: Vec<_> =
        tally.faults.iter().map(|(input, symptom)| (String::from_utf8_lossy(input), symptom)).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(tally.accepted > 0 && tally.refused > 0, "{} accepted and {} refused", tally.accepted, tally.refused);
}

#[test]
fn every_engine_prints_what_cpython_prints() {
    let passes = wrong_code::passes(&tools()).unwrap();
    assert_right(0..40, &wrong_code::settings(&tools(), &passes, 0));
}

#[test]
fn any_pass_can_be_left_out() {
    for (pass, start) in wrong_code::passes(&tools()).unwrap().into_iter().zip((40..).step_by(5)) {
        assert_right(start..start + 5, &[Setting::new(&["--native", "--verify-mir"]).without(&[pass])]);
    }
}

#[test]
fn damaged_sources_are_refused_or_build() {
    assert_sound(damage::sources(&tools(), &corpus(), 0..150).unwrap());
}

#[test]
fn damaged_bundles_are_refused_or_listed() {
    assert_sound(damage::bundles(&tools(), &corpus(), 0..100).unwrap());
}

#[test]
fn damaged_json_and_patterns_get_one_answer_on_every_engine() {
    assert_sound(damage::texts(&tools(), Parser::Json, 0..1000).unwrap());
    assert_sound(damage::texts(&tools(), Parser::Patterns, 0..300).unwrap());
}
