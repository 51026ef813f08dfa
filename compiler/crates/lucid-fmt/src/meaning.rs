//! The check that formatting has kept a program what it was.

use lucid_syntax::Parsed;
use lucid_syntax::ast::{Expr, ExprKind, Function, Literal, Member, Module, Stmt, StmtKind};
use lucid_syntax::outline::{Node, outline};

/// The trees must be alike, but for the indentation of docstrings, and no comment may be lost.
pub(crate) fn is_same(mut original: Module, mut formatted: Parsed) -> bool {
    trim_docstrings(&mut original.body);
    trim_docstrings(&mut formatted.module.body);
    formatted.diagnostics.is_empty()
        && original.comments.len() == formatted.module.comments.len()
        && are_alike(&outline(&original), &outline(&formatted.module))
}

fn are_alike(first: &[Node], second: &[Node]) -> bool {
    first.len() == second.len()
        && first.iter().zip(second).all(|(a, b)| a.label == b.label && are_alike(&a.children, &b.children))
}

fn trim(text: &mut String) {
    *text = text.split('\n').map(str::trim).collect::<Vec<_>>().join("\n");
}

fn trim_docstrings(block: &mut [Stmt]) {
    let in_function = |function: &mut Function| function.body.iter_mut().for_each(|body| trim_docstrings(body));
    for statement in block {
        let blocks: Vec<&mut Vec<Stmt>> = match &mut statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Literal(Literal::Str(text)), .. }) => {
                trim(text);
                continue;
            }
            StmtKind::Class(class) => {
                class.docstring.iter_mut().for_each(trim);
                class.members.iter_mut().for_each(|member| match member {
                    Member::Function(function) => in_function(function),
                    Member::Field(field) | Member::ClassVariable(field) => field.docstring.iter_mut().for_each(trim),
                });
                continue;
            }
            StmtKind::Function(function) => function.body.iter_mut().collect(),
            StmtKind::Implement(implement) => implement.functions.iter_mut().flat_map(|it| &mut it.body).collect(),
            StmtKind::If { arms, otherwise } => arms.iter_mut().map(|arm| &mut arm.1).chain(otherwise).collect(),
            StmtKind::While { body, if_broken, .. } | StmtKind::For { body, if_broken, .. } => {
                if_broken.iter_mut().chain([body]).collect()
            }
            StmtKind::Match { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
            StmtKind::Try { body, handlers, otherwise, finally } => {
                handlers.iter_mut().map(|it| &mut it.body).chain([body]).chain(otherwise).chain(finally).collect()
            }
            StmtKind::With { body, .. } => vec![body],
            _ => continue,
        };
        blocks.into_iter().for_each(|block| trim_docstrings(block));
    }
}

#[cfg(test)]
mod tests {
    use lucid_diagnostics::FileId;

    use super::*;

    #[test]
    fn a_changed_tree_or_a_lost_comment_is_noticed() {
        let parse = |text| lucid_syntax::parse(FileId::default(), text);
        let original = "x = (a + b) * ' c'  # why\n";
        assert!(is_same(parse(original).module, parse("x=((a+b)*\" c\") #why")));
        for other in ["x = a + b * ' c'  # why\n", "x = (a + b) * 'c'  # why\n", "x = (a + b) * ' c'\n"] {
            assert!(!is_same(parse(original).module, parse(other)), "{other}");
        }
    }
}
