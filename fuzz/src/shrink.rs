//! Making failing programs smaller, for as long as they go on failing.

use anyhow::Result;

use crate::program::{Program, Statement};

pub(crate) fn shrink(
    mut programs: Vec<Program>,
    mut fails: impl FnMut(&[Program]) -> Result<bool>,
) -> Result<Vec<Program>> {
    // The optimiser looks at a whole file, so a fault may need more than one of its programs.
    let mut step = programs.len() / 2;
    while step > 0 {
        let mut start = 0;
        while start < programs.len() && step < programs.len() {
            let rest = [&programs[..start], &programs[programs.len().min(start + step)..]].concat();
            if fails(&rest)? { programs = rest } else { start += step }
        }
        step /= 2;
    }
    for index in 0..programs.len() {
        // What was tried in vain before a success is seldom worth trying again after it.
        let mut tried = 0;
        while let Some(smaller) = smaller_programs(&programs[index]).into_iter().nth(tried) {
            let mut candidate = programs.clone();
            candidate[index] = smaller;
            if fails(&candidate)? { programs = candidate } else { tried += 1 }
        }
    }
    Ok(programs)
}

fn smaller_programs(program: &Program) -> Vec<Program> {
    let with_main = smaller_blocks(&program.main).into_iter().map(|main| Program { main, ..program.clone() });
    let generators = smaller_blocks(&program.generator).into_iter();
    with_main.chain(generators.map(|generator| Program { generator, ..program.clone() })).collect()
}

/// Without one statement, with a block in the place of its statement, or with one statement smaller.
fn smaller_blocks(block: &[Statement]) -> Vec<Vec<Statement>> {
    let mut smaller = Vec::new();
    for (index, statement) in block.iter().enumerate() {
        let mut put = |instead: &[Statement]| smaller.push([&block[..index], instead, &block[index + 1..]].concat());
        put(&[]);
        statement.clauses.iter().flat_map(|(_, inner)| inner).for_each(|inner| put(inner));
        for (position, (header, inner)) in statement.clauses.iter().enumerate() {
            let blocks = inner.iter().flat_map(|inner| smaller_blocks(inner)).map(|it| (header.clone(), Some(it)));
            for clause in blocks.chain(shorter_headers(header).map(|header| (header, inner.clone()))) {
                let mut changed = statement.clone();
                changed.clauses[position] = clause;
                put(&[changed]);
            }
        }
    }
    smaller
}

/// With a variable in place of something in parentheses. Where that is ill-typed, the program no longer fails as it did.
fn shorter_headers(header: &str) -> impl Iterator<Item = String> {
    let (mut open, mut groups) = (Vec::new(), Vec::new());
    for (position, char) in header.char_indices() {
        match char {
            '(' => open.push(position),
            ')' => groups.extend(open.pop().map(|start| start..position + 1)),
            _ => {}
        }
    }
    groups.into_iter().rev().filter_map(|group| {
        let (before, inside) = (&header[..group.start], &header[group.clone()]);
        let is_outside_choices = |text: &str| text.matches('«').count() == text.matches('»').count();
        let is_replaceable =
            before.ends_with([' ', '(', '[']) && is_outside_choices(before) && is_outside_choices(inside);
        is_replaceable.then(|| format!("{before}a{}", &header[group.end..]))
    })
}
