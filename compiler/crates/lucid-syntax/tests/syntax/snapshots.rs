//! Each case above what it gives: its errors, the text after their fix, and its tree.

use crate::cases;
use lucid_diagnostics::{FileId, Renderer, SourceMap};
use std::collections::HashSet;

fn show(case: &str) -> String {
    let mut sources = SourceMap::default();
    let (tree, diagnostics) = lucid_syntax::dump_tree(sources.add("case.lucid", case), case);
    let mut shown = format!("======== source\n{case}");
    for diagnostic in &diagnostics {
        shown += &format!("-------- error\n{}\n", Renderer::new(&sources).text(diagnostic).trim_end());
    }
    if let Some(fixed) = cases::fixed(case) {
        shown += &format!("-------- fixed\n{fixed}");
    }
    format!("{shown}-------- tree\n{tree}\n")
}

#[test]
fn trees_and_errors() {
    for topic in ["valid", "mistakes", "recovery"].into_iter().flat_map(cases::topics) {
        let shown: String = topic.cases.iter().map(|case| show(case)).collect();
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(topic.name, shown);
        });
    }
}

#[test]
fn tokens() {
    let source = "if x !== 0x1f:  # note\n    print(f'{x!r:>{n}}.',\n  1.5)\ny **= b'a'\n";
    insta::assert_snapshot!(lucid_syntax::dump_tokens(FileId::default(), source).0, @r"
    if Name(x) !== Int(0x1f) : Newline
    Indent Name(print) ( FStringStart(f') { Name(x) ! Name(r) : FStringText(>) { Name(n) } } FStringText(.) FStringEnd(') , Float(1.5) ) Newline
    Dedent Name(y) **= Bytes(b'a') Newline
    End
    ");
}

#[test]
fn every_error_has_a_case() {
    let shown: HashSet<_> = cases::of("mistakes").iter().flat_map(|case| cases::messages(case)).collect();
    let catalogue = concat!(
        include_str!("../../../lucid-diagnostics/messages/en/syntax.ftl"),
        include_str!("../../../lucid-diagnostics/messages/en/habits.ftl"),
    );
    let declared = catalogue.lines().zip(catalogue.lines().skip(1));
    // The cases of the limits, E0114, are too large to write out.
    let errors = declared.filter(|(comment, _)| comment.starts_with("# E01") && !comment.starts_with("# E0114"));
    let ids: HashSet<_> = errors.filter_map(|(_, message)| message.split(' ').next()).collect();
    assert_eq!(ids.symmetric_difference(&shown).collect::<Vec<_>>(), [] as [&&str; 0]);
}
