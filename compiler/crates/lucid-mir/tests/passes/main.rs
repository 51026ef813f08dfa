//! Each `NAME.mir` here tests the pass of that name, by optimising it with that pass and without.
//!
//! A comment inside a function says what the pass does to it: `# gains TEXT`, `# loses TEXT` or `# keeps TEXT`. That is
//! judged by the lines that hold the text and that warm code reaches, each counted ten times for every loop around it.
//! So a load that leaves a loop, or a call that turns cold, is lost. A comment outside any function speaks of the whole
//! module. Only `simplify`, and the passes named by `# with NAME`, run beside the one under test.

use std::cmp::Ordering;
use std::fs;
use std::path::Path;

use lucid_mir::analysis::{Cfg, Dominators, Loops};
use lucid_mir::ir::{Function, Module};
use lucid_mir::{Options, Pass};

#[test]
fn every_pass_does_what_its_file_says() {
    let works_on_mir = |pass: &&Pass| !matches!(pass, Pass::Unbox | Pass::Outline);
    let faults: Vec<String> =
        Pass::ALL.iter().filter(works_on_mir).flat_map(|&pass| faults(pass, &text_for(pass))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_false_claim_is_a_fault() {
    assert!(!faults(Pass::Number, &text_for(Pass::Number).replace("# loses", "# keeps")).is_empty());
    assert!(!faults(Pass::Number, &text_for(Pass::Number).replace("# keeps", "# loses")).is_empty());
}

fn text_for(pass: Pass) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes").join(pass.name()).with_extension("mir");
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    assert!(text.contains("# gains") || text.contains("# loses"), "{} claims no change", path.display());
    text
}

fn faults(pass: Pass, text: &str) -> Vec<String> {
    let is_helper = |other: Pass| other == Pass::Simplify || text.contains(&format!("# with {}\n", other.name()));
    let with = optimised(text, pass, |other| other == pass || is_helper(other));
    let without = optimised(text, pass, |other| other != pass && is_helper(other));
    let (mut faults, mut function) = (Vec::new(), None);
    for line in text.lines() {
        let (expected, words) = match line.trim_start().split_at_checked("# gains ".len()) {
            Some(("# gains ", words)) => (Ordering::Greater, words),
            Some(("# loses ", words)) => (Ordering::Less, words),
            Some(("# keeps ", words)) => (Ordering::Equal, words),
            _ => {
                if line.starts_with("function") || line == "}" {
                    function = line.split('"').nth(1);
                }
                continue;
            }
        };
        let [(after, listing), (before, _)] = [&with, &without].map(|module| {
            match module.functions.values().find(|it| Some(it.name.as_str()) == function) {
                Some(function) => (weight(function, words), function.to_string()),
                None => (module.to_string().matches(words).count(), module.to_string()),
            }
        });
        if after.cmp(&before) != expected || after + before == 0 {
            faults.push(format!(
                "{}: `{}`, but it went from {before} to {after} in {listing}",
                pass.name(),
                line.trim()
            ));
        }
    }
    faults
}

fn optimised(text: &str, tested: Pass, is_on: impl Fn(Pass) -> bool) -> Module {
    let disabled = Pass::ALL.iter().copied().filter(|&pass| !is_on(pass)).collect();
    let options = Options { disabled, verify: true, force_exits: false };
    let mut module = lucid_mir::text::parse(text).unwrap_or_else(|error| panic!("{}: {error}", tested.name()));
    lucid_mir::optimise(&mut module, &options);
    if tested == Pass::Compact {
        lucid_mir::counts::insert(&mut module);
        lucid_mir::expand::expand(&mut module, &options);
    }
    module
}

fn weight(function: &Function, words: &str) -> usize {
    let warm = Cfg::of_warm_blocks(function);
    let loops = Loops::new(&warm, &Dominators::new(&warm));
    let (mut total, mut each) = (0, 0);
    for line in function.to_string().lines() {
        if !line.starts_with(' ') {
            let block = warm.order().iter().find(|block| line.split(['(', ':']).next() == Some(&block.to_string()));
            each = block.map_or(0, |&block| 10usize.pow(loops.depth(block)));
        }
        total += if line.contains(words) { each } else { 0 };
    }
    total
}
