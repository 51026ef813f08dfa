//! The syntax tree as uniform nodes, for printing it and for checking what must hold of every node.
//!
//! It prints as S-expressions, each on one line if it fits: `x = f(1) + 2` is `(assign x (+ (call f 1) 2))`.

mod declaration;
mod expr;
mod stmt;
mod types;

use crate::ast::{Ident, Literal, Module};
use lucid_diagnostics::Span;
use std::fmt;

const LINE_WIDTH: usize = 100;

/// One node for each top-level statement.
pub fn outline(module: &Module) -> Vec<Node> {
    nodes(&module.body).collect()
}

#[derive(Debug)]
pub struct Node {
    pub label: String,
    /// Absent where the tree has no span, as for a call's keyword argument.
    pub span: Option<Span>,
    pub children: Vec<Node>,
    shape: Shape,
    /// The width of the node on one line.
    width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Word,
    Group,
    /// Holds statements or members, which always get a line each.
    Block,
}

impl Node {
    fn word(label: impl fmt::Display) -> Node {
        let label = label.to_string();
        Node { width: label.len(), label, span: None, children: Vec::new(), shape: Shape::Word }
    }

    fn group(label: impl fmt::Display) -> Node {
        let word = Node::word(label);
        Node { width: word.width + 2, shape: Shape::Group, ..word }
    }

    fn block(label: &str, lines: impl IntoIterator<Item = Node>) -> Node {
        Node { width: LINE_WIDTH, shape: Shape::Block, ..Node::group(label).with(lines) }
    }

    fn with(mut self, children: impl IntoIterator<Item = Node>) -> Node {
        for child in children {
            self.width += child.width + 1;
            self.children.push(child);
        }
        self
    }

    fn and(self, child: &impl Outline) -> Node {
        self.with([child.node()])
    }

    fn and_each<'a, T: Outline + 'a>(self, children: impl IntoIterator<Item = &'a T>) -> Node {
        self.with(nodes(children))
    }

    /// Adds a group of `children`, unless there are none.
    fn and_group<'a, T: Outline + 'a>(self, label: &str, children: impl IntoIterator<Item = &'a T>) -> Node {
        self.with(Some(Node::group(label).and_each(children)).filter(|group| !group.children.is_empty()))
    }

    fn and_flag(self, word: &str, is_set: bool) -> Node {
        self.with(is_set.then(|| Node::word(word)))
    }

    fn at(self, span: Span) -> Node {
        Node { span: Some(span), ..self }
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        if self.shape == Shape::Word {
            return out.write_str(&self.label);
        }
        write!(out, "({}", self.label)?;
        let fits = indent + self.width <= LINE_WIDTH && self.shape == Shape::Group;
        let mut column = if self.shape == Shape::Block { LINE_WIDTH } else { indent + self.label.len() + 1 };
        for child in &self.children {
            column += child.width + 1;
            if fits || column < LINE_WIDTH {
                out.write_str(" ")?;
                child.write(out, 0)?;
            } else {
                write!(out, "\n{:1$}", "", indent + 2)?;
                child.write(out, indent + 2)?;
            }
        }
        out.write_str(")")
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(out, 0)
    }
}

trait Outline {
    fn node(&self) -> Node;
}

fn nodes<'a, T: Outline + 'a>(items: impl IntoIterator<Item = &'a T>) -> impl Iterator<Item = Node> {
    items.into_iter().map(Outline::node)
}

fn dotted(path: &[Ident]) -> String {
    path.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join(".")
}

impl<T: Outline> Outline for Box<T> {
    fn node(&self) -> Node {
        T::node(self)
    }
}

impl Outline for Ident {
    fn node(&self) -> Node {
        Node::word(&self.name).at(self.span)
    }
}

/// A named field of a record, of its type or of a pattern.
impl<T: Outline> Outline for (Ident, T) {
    fn node(&self) -> Node {
        Node::group(":").and(&self.0).and(&self.1)
    }
}

impl Outline for Literal {
    fn node(&self) -> Node {
        match self {
            Literal::None => Node::word("none"),
            Literal::Bool(value) => Node::word(value),
            Literal::Int(value) => Node::word(value),
            Literal::Float(value) => Node::word(format_args!("{value:?}")),
            Literal::Str(value) => Node::word(format_args!("{value:?}")),
            Literal::Bytes(value) => Node::word(format_args!("b\"{}\"", value.escape_ascii())),
        }
    }
}
