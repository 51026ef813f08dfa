//! The outline of statements.

use super::{Node, Outline, dotted, nodes};
use crate::ast::{AssignedValue, Case, Handler, Import, ImportedName, Stmt, StmtKind, Target, WithItem};

impl Node {
    pub(super) fn and_block<'a>(self, label: &str, body: impl Into<Option<&'a Vec<Stmt>>>) -> Node {
        self.with(body.into().map(|body| Node::block(label, nodes(body))))
    }
}

impl Outline for Stmt {
    fn node(&self) -> Node {
        self.kind.node().at(self.span)
    }
}

impl Outline for StmtKind {
    fn node(&self) -> Node {
        match self {
            StmtKind::Error(names) => Node::group("<error>").and_each(names),
            StmtKind::Pass => Node::group("pass"),
            StmtKind::Expr(value) => Node::group("evaluate").and(value),
            StmtKind::Assign { targets, value } => Node::group("assign").and_each(targets).and(value),
            StmtKind::Declare { name, is_final, annotation, value } => Node::group("declare")
                .and_flag("final", *is_final)
                .and(name)
                .and_group(":", annotation)
                .and_group("=", value),
            StmtKind::AugmentedAssign { target, op, value, .. } => {
                Node::group(format_args!("{}=", op.symbol())).and(target).and(value)
            }
            StmtKind::Let { pattern, value } => Node::group("let").and(pattern).and(value),
            StmtKind::Delete(names) => Node::group("del").and_each(names),
            StmtKind::Assert { condition, message } => Node::group("assert").and(condition).and_each(message),
            StmtKind::Return(value) => Node::group("return").and_each(value),
            StmtKind::Raise { exception, cause } => Node::group("raise").and_each(exception).and_group("from", cause),
            StmtKind::Yield(value) => Node::group("yield").and_each(value),
            StmtKind::YieldFrom(iterable) => Node::group("yield-from").and(iterable),
            StmtKind::Break => Node::group("break"),
            StmtKind::Continue => Node::group("continue"),
            StmtKind::If { arms, otherwise } => arms
                .iter()
                .fold(Node::group("if"), |node, (condition, body)| node.and(condition).and_block("then", body))
                .and_block("else", otherwise),
            StmtKind::While { condition, body, if_broken } => {
                Node::group("while").and(condition).and_block("do", body).and_block("if-broken", if_broken)
            }
            StmtKind::For { target, iterable, body, if_broken } => {
                Node::group("for").and(target).and(iterable).and_block("do", body).and_block("if-broken", if_broken)
            }
            StmtKind::Match { subject, name, cases } => {
                Node::group("match").and(subject).and_group("as", name).and_each(cases)
            }
            StmtKind::Try { body, handlers, otherwise, finally } => Node::group("try")
                .and_block("do", body)
                .and_each(handlers)
                .and_block("else", otherwise)
                .and_block("finally", finally),
            StmtKind::With { items, body } => Node::group("with").and_each(items).and_block("do", body),
            StmtKind::Import(imports) => Node::group("import").and_each(imports),
            StmtKind::FromImport { dots, path, names } => {
                Node::group("from").with([Node::word(".".repeat(*dots as usize) + &dotted(path))]).and_each(names)
            }
            StmtKind::Function(function) => function.node(),
            StmtKind::Class(class) => class.node(),
            StmtKind::Implement(implement) => implement.node(),
            StmtKind::Alias(alias) => alias.node(),
        }
    }
}

impl Outline for AssignedValue {
    fn node(&self) -> Node {
        match self {
            AssignedValue::One(value) => value.node(),
            AssignedValue::Parallel(values) => Node::group("parallel").and_each(values),
        }
    }
}

impl Outline for Target {
    fn node(&self) -> Node {
        match self {
            Target::Place(place) => place.node(),
            Target::Unpack { targets, starred, span } => {
                let element = |(index, target): (usize, &Target)| {
                    if *starred == Some(index) { Node::group("rest").and(target) } else { target.node() }
                };
                Node::group("unpack").with(targets.iter().enumerate().map(element)).at(*span)
            }
        }
    }
}

impl Outline for Case {
    fn node(&self) -> Node {
        Node::group("case").and(&self.pattern).and_group("if", &self.guard).and_block("do", &self.body)
    }
}

impl Outline for Handler {
    fn node(&self) -> Node {
        Node::group("except").and_each(&self.class).and_group("as", &self.name).and_block("do", &self.body)
    }
}

impl Outline for WithItem {
    fn node(&self) -> Node {
        renamed(self.manager.node(), self.target.as_ref())
    }
}

impl Outline for Import {
    fn node(&self) -> Node {
        renamed(Node::word(dotted(&self.path)), self.alias.as_ref())
    }
}

impl Outline for ImportedName {
    fn node(&self) -> Node {
        renamed(self.name.node(), self.alias.as_ref())
    }
}

fn renamed(original: Node, name: Option<&impl Outline>) -> Node {
    match name {
        Some(name) => Node::group("as").with([original]).and(name),
        None => original,
    }
}
