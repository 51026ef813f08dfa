//! From a syntax tree to its declarations, public or not.

use lucid_diagnostics::Span;
use lucid_syntax::ast::{self, ExprKind, Literal, Member, Stmt, StmtKind};

use crate::Item;

/// A longer value tells a reader less than its type does.
const LONGEST_VALUE: usize = 40;

pub(crate) fn of_file(name: &str, module: &ast::Module, text: &str) -> Item {
    let source = Source { text, comments: &module.comments };
    let declared =
        module.body.iter().enumerate().filter_map(|(at, it)| source.declaration(it, module.body.get(at + 1)));
    Item {
        name: name.to_owned(),
        signatures: Vec::new(),
        about: docstring(module.body.first()),
        members: merged(declared),
        places: Vec::new(),
    }
}

struct Source<'a> {
    text: &'a str,
    comments: &'a [Span],
}

impl Source<'_> {
    fn declaration(&self, statement: &Stmt, next: Option<&Stmt>) -> Option<Item> {
        let about =
            || Some(docstring(next)).filter(|it| !it.is_empty()).unwrap_or_else(|| self.remark_above(statement.span));
        Some(match &statement.kind {
            StmtKind::Function(function) => self.function(function),
            StmtKind::Class(class) => Item {
                members: merged(class.members.iter().map(|member| self.member(member))),
                ..item(&class.name, self.header(class.header), tidied(class.docstring.as_deref()))
            },
            StmtKind::Alias(alias) => item(&alias.name, self.one_line(statement.span), about()),
            StmtKind::Declare { name, is_final, annotation, value } => {
                let keyword = if *is_final { "final " } else { "" };
                item(name, self.variable(keyword, name, annotation.as_ref(), value.as_ref()), about())
            }
            _ => return None,
        })
    }

    fn member(&self, member: &Member) -> Item {
        let (keyword, field) = match member {
            Member::Function(function) => return self.function(function),
            Member::ClassVariable(field) => ("classvar ", field),
            Member::Field(field) => (if field.is_final { "final " } else { "" }, field),
        };
        let signature = self.variable(keyword, &field.name, Some(&field.annotation), field.default.as_ref());
        item(&field.name, signature, tidied(field.docstring.as_deref()))
    }

    fn function(&self, function: &ast::Function) -> Item {
        item(&function.name, self.header(function.header), docstring(function.body.iter().flatten().next()))
    }

    fn variable(
        &self,
        keyword: &str,
        name: &ast::Ident,
        ty: Option<&ast::TypeExpr>,
        value: Option<&ast::Expr>,
    ) -> String {
        let ty = ty.map(|ty| format!(": {}", self.one_line(ty.span)));
        let is_telling = |value: &String| {
            value.len() <= LONGEST_VALUE
                && !value.split(|c: char| " .([-".contains(c)).any(|word| word.starts_with('_'))
        };
        let value = value.map(|value| self.one_line(value.span)).filter(is_telling).map(|value| format!(" = {value}"));
        format!("{keyword}{}{}{}", name.name, ty.unwrap_or_default(), value.unwrap_or_default())
    }

    fn header(&self, span: Span) -> String {
        self.one_line(span).trim_end_matches(':').to_owned()
    }

    /// Without comments, and without the commas that only end a line.
    fn one_line(&self, span: Span) -> String {
        let first = self.comments.partition_point(|comment| comment.start < span.start);
        let (mut bare, mut from) = (String::new(), span.start);
        for comment in self.comments[first..].iter().take_while(|comment| comment.start < span.end) {
            bare += &self.text[from as usize..comment.start as usize];
            from = comment.end;
        }
        bare += &self.text[from as usize..span.end as usize];
        bare.lines().map(str::trim).filter(|line| !line.is_empty()).fold(String::new(), |joined, line| {
            if line.starts_with([')', ']', '}']) {
                joined.trim_end_matches(',').to_owned() + line
            } else if joined.is_empty() || joined.ends_with(['(', '[', '{']) {
                joined + line
            } else {
                joined + " " + line
            }
        })
    }

    /// The comment lines that end just before a statement.
    fn remark_above(&self, statement: Span) -> String {
        let above = self.text[..statement.start as usize].lines().rev().map_while(|line| line.strip_prefix("# "));
        let mut lines: Vec<_> = above.collect();
        lines.reverse();
        lines.join("\n")
    }
}

fn item(name: &ast::Ident, signature: String, about: String) -> Item {
    Item {
        name: name.name.to_string(),
        signatures: vec![signature],
        about,
        members: Vec::new(),
        places: vec![name.span.start],
    }
}

/// Neighbours of one name are overloads, the cases of a function, or a getter and its setter.
fn merged(items: impl Iterator<Item = Item>) -> Vec<Item> {
    let mut merged: Vec<Item> = Vec::new();
    for item in items {
        match merged.last_mut().filter(|last| last.name == item.name) {
            Some(last) => {
                last.signatures.extend(item.signatures);
                last.places.extend(item.places);
                last.about = format!("{}\n\n{}", last.about, item.about).trim().to_owned();
            }
            None => merged.push(item),
        }
    }
    merged
}

fn docstring(statement: Option<&Stmt>) -> String {
    match statement.map(|statement| &statement.kind) {
        Some(StmtKind::Expr(ast::Expr { kind: ExprKind::Literal(Literal::Str(text)), .. })) => tidied(Some(text)),
        _ => String::new(),
    }
}

/// A docstring without the indentation of the code around it, which every line but the first has.
pub fn tidied(text: Option<&str>) -> String {
    let lines: Vec<_> = text.unwrap_or_default().lines().map(str::trim_end).collect();
    let depth = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines.iter().skip(1).filter(|line| !line.is_empty()).map(|line| depth(line)).min().unwrap_or(0);
    lines.iter().map(|line| &line[margin.min(depth(line))..]).collect::<Vec<_>>().join("\n").trim().to_owned()
}
