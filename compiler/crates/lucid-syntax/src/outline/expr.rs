//! The outline of expressions.

use super::{Node, Outline, nodes};
use crate::ast::{
    Argument, Clause, Comparison, ComprehensionOutput, Conversion, Element, Entry, Expr, ExprKind, FStringPart, Index,
    LogicalOp, UnaryOp,
};

impl Outline for Expr {
    fn node(&self) -> Node {
        self.kind.node().at(self.span)
    }
}

impl Outline for ExprKind {
    fn node(&self) -> Node {
        match self {
            ExprKind::Error => Node::word("<error>"),
            ExprKind::Literal(literal) => literal.node(),
            ExprKind::Imaginary(value) => Node::word(format_args!("{value:?}j")),
            ExprKind::FString(parts) => Node::group("f-string").and_each(parts),
            ExprKind::Name(name) => Node::word(name),
            ExprKind::Skip => Node::word("<skip>"),
            ExprKind::Attribute { object, name } => Node::group(".").and(object).and(name),
            ExprKind::Subscript { object, indices, types } => Node::group("subscript")
                .and(object)
                .and_each(indices.iter().flatten())
                .and_group("types", types.iter().flatten()),
            ExprKind::Call { callee, arguments } => Node::group("call").and(callee).and_each(arguments),
            ExprKind::Unary { op, operand } => Node::group(unary_symbol(*op)).and(operand),
            ExprKind::Binary { op, left, right, .. } => Node::group(op.symbol()).and(left).and(right),
            ExprKind::Logical { op: LogicalOp::And, operands } => Node::group("and").and_each(operands),
            ExprKind::Logical { op: LogicalOp::Or, operands } => Node::group("or").and_each(operands),
            ExprKind::Compare { first, rest } => Node::group("compare").and(first).with(rest.iter().flat_map(link)),
            ExprKind::Is { value, negated, target, .. } => {
                Node::group(if *negated { "is-not" } else { "is" }).and(value).and(target)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                Node::group("if-else").with(nodes([condition, then, otherwise]))
            }
            ExprKind::Walrus { name, value } => Node::group(":=").and(name).and(value),
            ExprKind::Propagate(value) => Node::group("?").and(value),
            ExprKind::Anonymous { parameters, body } => {
                Node::group("anonymous").and_group("parameters", parameters).and(body)
            }
            ExprKind::Record(fields) => Node::group("record").and_each(fields),
            ExprKind::List(elements) => Node::group("list").and_each(elements),
            ExprKind::Set(elements) => Node::group("set").and_each(elements),
            ExprKind::Dict(entries) => Node::group("dict").and_each(entries),
            ExprKind::Comprehension { output, clauses } => output.node().and_each(clauses),
            ExprKind::Frozen(container) => Node::group("frozen").and(container),
        }
    }
}

fn unary_symbol(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::Negate => "-",
        UnaryOp::Plus => "+",
        UnaryOp::Invert => "~",
        UnaryOp::Not => "not",
    }
}

fn link(comparison: &Comparison) -> [Node; 2] {
    [Node::word(comparison.op.symbol()).at(comparison.op_span), comparison.right.node()]
}

impl Outline for FStringPart {
    fn node(&self) -> Node {
        match self {
            FStringPart::Text(text) => Node::word(format_args!("{text:?}")),
            FStringPart::Field { value, conversion, spec } => {
                Node::group("field").and(value).and_each(conversion).and_group("spec", spec)
            }
        }
    }
}

impl Outline for Conversion {
    fn node(&self) -> Node {
        Node::word(match self {
            Conversion::Str => "!s",
            Conversion::Repr => "!r",
            Conversion::Ascii => "!a",
        })
    }
}

impl Outline for Index {
    fn node(&self) -> Node {
        match self {
            Index::Value(value) => value.node(),
            Index::Slice { start, stop, step, span } => {
                let bounds = [start, stop, step].map(|bound| bound.as_ref().map_or(Node::word("-"), Outline::node));
                Node::group("slice").with(bounds).at(*span)
            }
        }
    }
}

impl Outline for Argument {
    fn node(&self) -> Node {
        match self {
            Argument::Positional(value) => value.node(),
            Argument::Keyword(name, value) => Node::group("=").and(name).and(value),
            Argument::Spread(items) => Node::group("spread").and(items),
        }
    }
}

impl Outline for Element {
    fn node(&self) -> Node {
        match self {
            Element::Value(value) => value.node(),
            Element::Spread(items) => Node::group("spread").and(items),
        }
    }
}

impl Outline for Entry {
    fn node(&self) -> Node {
        match self {
            Entry::Pair(key, value) => Node::group(":").and(key).and(value),
            Entry::Spread(other) => Node::group("spread").and(other),
        }
    }
}

impl Outline for ComprehensionOutput {
    fn node(&self) -> Node {
        match self {
            ComprehensionOutput::List(element) => Node::group("list-of").and(element),
            ComprehensionOutput::Set(element) => Node::group("set-of").and(element),
            ComprehensionOutput::Dict(key, value) => Node::group("dict-of").and(key).and(value),
            ComprehensionOutput::Generator(element) => Node::group("generator-of").and(element),
        }
    }
}

impl Outline for Clause {
    fn node(&self) -> Node {
        match self {
            Clause::For { target, iterable } => Node::group("for").and(target).and(iterable),
            Clause::If(condition) => Node::group("if").and(condition),
        }
    }
}
