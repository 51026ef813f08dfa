//! The outline of functions, classes and aliases.

use super::{Node, Outline, nodes};
use crate::ast::{Alias, Class, ClassKind, Field, Function, FunctionKind, Implement, Member, Parameter, ParameterKind};

impl Outline for Function {
    fn node(&self) -> Node {
        let label = match self.kind {
            FunctionKind::Plain => "def",
            FunctionKind::Dispatch => "dispatch-def",
            FunctionKind::ContextManager => "contextmanager-def",
            FunctionKind::Factory => "factory",
            FunctionKind::Getter => "getter",
            FunctionKind::Setter => "setter",
            FunctionKind::ClassMethod => "classmethod",
        };
        Node::group(label)
            .and(&self.name)
            .and_flag("final", self.is_final)
            .and_flag("override", self.is_override)
            .with(self.library.iter().map(|library| Node::word(format_args!("extern:{:?}", library.name))))
            .and_flag("<broken>", self.is_broken)
            .and_group("decorators", &self.decorators)
            .and_group("generic", &self.type_parameters)
            .and_group("parameters", &self.parameters)
            .and_group("->", &self.result)
            .and_block("do", &self.body)
    }
}

impl Outline for Parameter {
    fn node(&self) -> Node {
        let label = match self.kind {
            ParameterKind::Ordinary if self.annotation.is_none() && self.default.is_none() => return self.name.node(),
            ParameterKind::Ordinary => ":",
            ParameterKind::PositionalOnly => "positional",
            ParameterKind::Rest => "rest",
            ParameterKind::KeywordOnly => "keyword",
        };
        Node::group(label).and(&self.name).and_each(&self.annotation).and_group("=", &self.default)
    }
}

impl Outline for Class {
    fn node(&self) -> Node {
        let label = match self.kind {
            ClassKind::Open => "class",
            ClassKind::Final => "final-class",
            ClassKind::Sealed => "sealed-class",
            ClassKind::Trait => "trait",
        };
        Node::group(label)
            .and(&self.name)
            .and_flag("<broken>", self.is_broken)
            .and_group("decorators", &self.decorators)
            .and_group("generic", &self.type_parameters)
            .and_group("bases", &self.bases)
            .and_group("without", &self.without)
            .with(self.docstring.iter().map(|text| Node::word(format_args!("{text:?}"))))
            .with((!self.members.is_empty()).then(|| Node::block("members", nodes(&self.members))))
    }
}

impl Outline for Member {
    fn node(&self) -> Node {
        let stored = |label, Field { name, is_final, annotation, default, .. }: &Field| {
            Node::group(label).and_flag("final", *is_final).and(name).and(annotation).and_group("=", default)
        };
        match self {
            Member::Field(field) => stored("field", field),
            Member::ClassVariable(field) => stored("classvar", field),
            Member::Function(function) => function.node(),
        }
    }
}

impl Outline for Implement {
    fn node(&self) -> Node {
        let members = Node::block("members", nodes(&self.functions));
        Node::group("implement").and(&self.implemented).and(&self.target).with([members])
    }
}

impl Outline for Alias {
    fn node(&self) -> Node {
        Node::group("type").and(&self.name).and_group("generic", &self.type_parameters).and(&self.value)
    }
}
