//! How many blank lines come before each line: two around a definition of the module, and one around any other.
//! Elsewhere the author's stay, up to those numbers.

use crate::lines::Line;
use crate::statement::Kind;

pub(crate) fn arrange(lines: &mut [Line]) {
    let written: Vec<usize> = lines.iter().map(|line| line.blanks_before).collect();
    // The depths of the definitions that the latest line is, or is in.
    let mut definitions: Vec<usize> = Vec::new();
    for at in 0..lines.len() {
        let depth = lines[at].depth;
        let ended = definitions.drain(definitions.partition_point(|&it| it < depth)..).next();
        definitions.extend(lines[at].kind.is_definition().then_some(depth));
        if lines[at].is_kept {
            continue;
        }
        lines[at].blanks_before = if at == 0 { 0 } else { after_previous(&lines[..=at], ended) };
        if lines[at].kind.is_definition() || lines[at].kind == Kind::Decorator {
            set_apart(lines, &written, at);
        }
    }
}

fn most(depth: usize) -> usize {
    if depth == 0 { 2 } else { 1 }
}

/// For the last of the lines. `ended` is the depth of the outermost definition that ends before it.
fn after_previous(lines: &[Line], ended: Option<usize>) -> usize {
    let [earlier @ .., previous, line] = lines else { unreachable!("the first line has none before it") };
    let written = line.blanks_before.min(most(line.depth));
    let header = earlier.iter().rfind(|it| it.kind != Kind::Comment);
    match previous.kind {
        Kind::Decorator => 0,
        Kind::Function if line.depth > previous.depth => 0,
        Kind::Class if line.depth > previous.depth && line.kind == Kind::Docstring => 0,
        _ if ended.is_some() && line.kind == Kind::Clause => 1,
        _ if ended.is_some() => most(line.depth),
        _ if line.depth != previous.depth => written,
        Kind::Import if line.kind != Kind::Import => written.max(1),
        Kind::Docstring if header.is_none_or(|it| it.kind == Kind::Class && it.depth < line.depth) => 1,
        _ => written,
    }
}

/// The blank lines go above the comments that lead into a definition.
fn set_apart(lines: &mut [Line], written: &[usize], definition: usize) {
    let depth = lines[definition].depth;
    let leads_in = |&at: &usize| lines[at].kind == Kind::Comment && lines[at].depth == depth && written[at + 1] == 0;
    let first = (0..definition).rev().take_while(leads_in).last().unwrap_or(definition);
    let Some(previous) = lines[..first].last().filter(|it| it.depth >= depth && !lines[first].is_kept) else { return };
    lines[first].blanks_before = match previous.kind {
        Kind::Decorator => 0,
        // Functions without bodies may stand together.
        Kind::Function if previous.depth == depth && written[first] == 0 && lines[definition].kind != Kind::Class => 0,
        _ => most(depth),
    };
}
