//! The outline of types and patterns.

use super::{Node, Outline, dotted};
use crate::ast::{Pattern, PatternKind, StatedVariance, TypeExpr, TypeKind, TypeParameter};

impl Outline for TypeExpr {
    fn node(&self) -> Node {
        let node = match &self.kind {
            TypeKind::Error => Node::word("<error>"),
            TypeKind::Named { path, arguments } if arguments.is_empty() => Node::word(dotted(path)),
            TypeKind::Named { path, arguments } => Node::group(format_args!("{}[]", dotted(path))).and_each(arguments),
            TypeKind::Literal(literal) => literal.node(),
            TypeKind::Union(alternatives) => Node::group("union").and_each(alternatives),
            TypeKind::Record(fields) => Node::group("record").and_each(fields),
            TypeKind::Function { parameters, result } => {
                Node::group("function").and_each(parameters).with([Node::word("->")]).and(result)
            }
            TypeKind::ReadOnly(viewed) => Node::group("~").and(viewed),
            TypeKind::Frozen(viewed) => Node::group("!").and(viewed),
        };
        node.at(self.span)
    }
}

impl Outline for TypeParameter {
    fn node(&self) -> Node {
        let label = match self.variance {
            None if self.bounds.is_empty() => return self.name.node(),
            None => ":",
            Some(StatedVariance::Out) => "out",
            Some(StatedVariance::In) => "in",
        };
        Node::group(label).and(&self.name).and_each(&self.bounds)
    }
}

impl Outline for Pattern {
    fn node(&self) -> Node {
        let node = match &self.kind {
            PatternKind::Error => Node::word("<error>"),
            PatternKind::Wildcard => Node::word("_"),
            PatternKind::Bind(name) => Node::group("bind").and(name),
            PatternKind::Type(tested) => Node::group("type").and(tested),
            PatternKind::Literal(literal) => literal.node(),
            PatternKind::Class { class, positional, named } => {
                Node::group("class").and(class).and_each(positional).and_each(named)
            }
            PatternKind::Record(fields) => Node::group("record").and_each(fields),
            PatternKind::List { before, rest, after } => {
                Node::group("list").and_each(before).and_group("rest", rest).and_each(after)
            }
            PatternKind::Or(alternatives) => Node::group("or").and_each(alternatives),
            PatternKind::As { pattern, name } => Node::group("as").and(pattern).and(name),
        };
        node.at(self.span)
    }
}
