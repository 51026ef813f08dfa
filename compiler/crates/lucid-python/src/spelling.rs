//! Types, literals and parameters as Python writes them.

use crate::classes::{Classes, Field, Source};
use indexmap::IndexSet;
use lucid_checker::interface::{Argument, CrossingId, Form};
use lucid_checker::model::{DefaultValue, Parameter, ParameterKind};
use lucid_checker::typed::Literal;
use lucid_checker::types::Type;

pub(crate) fn literal(literal: &Literal) -> String {
    let escaped = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        '\n' => "\\n".to_owned(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    match literal {
        Literal::None => "None".to_owned(),
        Literal::Bool(true) => "True".to_owned(),
        Literal::Bool(false) => "False".to_owned(),
        Literal::Int(number) => number.to_string(),
        Literal::Float(number) => format!("{number:?}").replace("inf", "1e999"),
        Literal::Str(text) => format!("\"{}\"", text.chars().map(escaped).collect::<String>()),
        Literal::Bytes(data) => format!("b\"{}\"", data.escape_ascii()),
    }
}

/// A default that is not a literal is `...`, since it is computed at each call.
pub(crate) fn parameters(all: &[Parameter], mut annotation: impl FnMut(usize) -> Option<String>) -> String {
    let (mut words, mut is_past_star) = (Vec::new(), false);
    for (position, parameter) in all.iter().enumerate() {
        if parameter.kind == ParameterKind::KeywordOnly && !is_past_star {
            words.push("*".to_owned());
        }
        is_past_star |= matches!(parameter.kind, ParameterKind::Rest | ParameterKind::KeywordOnly);
        let star = if parameter.kind == ParameterKind::Rest { "*" } else { "" };
        let (annotation, equals) = annotation(position).map_or((String::new(), "="), |it| (format!(": {it}"), " = "));
        let default = match &parameter.default {
            Some(DefaultValue::Literal(value)) => format!("{equals}{}", literal(value)),
            Some(_) => format!("{equals}..."),
            None => String::new(),
        };
        words.push(format!("{star}{}{annotation}{default}", parameter.name));
        let is_unnamed = |it: &Parameter| it.kind == ParameterKind::PositionalOnly;
        if is_unnamed(parameter) && !all.get(position + 1).is_some_and(is_unnamed) {
            words.push("/".to_owned());
        }
    }
    words.join(", ")
}

pub(crate) struct Speller<'a> {
    classes: &'a Classes<'a>,
    /// The types that are being spelled, outermost first.
    open: Vec<CrossingId>,
    /// The types that hold themselves, and so need a name.
    pub(crate) aliases: IndexSet<CrossingId>,
}

impl<'a> Speller<'a> {
    pub(crate) fn new(classes: &'a Classes) -> Self {
        Speller { classes, open: Vec::new(), aliases: IndexSet::new() }
    }

    /// It is wider than a result of the same type, as what a call accepts is.
    pub(crate) fn argument(&mut self, Argument { ty, may_change }: Argument, kind: ParameterKind) -> String {
        let types = &self.classes.interface.types;
        match &types[ty].form {
            &Form::List(element) if kind == ParameterKind::Rest => self.result(element),
            &Form::List(element) => {
                let is_number = matches!(
                    types[element].form,
                    Form::Bool | Form::Int | Form::Machine { .. } | Form::Float | Form::Float32
                );
                let container = if may_change { "list" } else { "_Sequence" };
                format!("{container}[{}]{}", self.result(element), if is_number { " | _Buffer" } else { "" })
            }
            Form::Record(fields) => format!("tuple[{}]", self.joined(fields.iter().map(|field| field.1), ", ")),
            _ => self.result(ty),
        }
    }

    pub(crate) fn field(&mut self, field: &Field) -> String {
        field.ty.map_or_else(|| "_Any".to_owned(), |ty| self.result(ty))
    }

    pub(crate) fn result(&mut self, id: CrossingId) -> String {
        if self.open.contains(&id) {
            self.aliases.insert(id);
        }
        let spelled = if self.aliases.contains(&id) { String::new() } else { self.definition(id) };
        if self.aliases.contains(&id) { alias_name(id) } else { spelled }
    }

    pub(crate) fn definition(&mut self, id: CrossingId) -> String {
        let (classes, crossing) = (self.classes, &self.classes.interface.types[id]);
        let declared = match classes.checked.types().get(crossing.ty) {
            Type::Class(class, _) => classes.all.get(&Source::Declared(class)),
            _ => classes.all.get(&Source::Record(id)),
        };
        self.open.push(id);
        let spelled = match &crossing.form {
            _ if let Some(class) = declared => class.attribute.clone(),
            Form::None => "None".to_owned(),
            Form::Bool => "bool".to_owned(),
            Form::Int | Form::Machine { .. } => "int".to_owned(),
            Form::Float | Form::Float32 => "float".to_owned(),
            Form::Complex => "complex".to_owned(),
            Form::Str => "str".to_owned(),
            Form::Bytes => "bytes".to_owned(),
            Form::ByteArray => "bytearray".to_owned(),
            Form::Literals(_, values) => {
                format!("_Literal[{}]", values.iter().map(|it| literal(&it.value())).collect::<Vec<_>>().join(", "))
            }
            &Form::List(element) => format!("list[{}]", self.result(element)),
            &Form::Set(member) => format!("set[{}]", self.result(member)),
            &Form::Dict(key, value) => format!("dict[{}]", self.joined([key, value], ", ")),
            Form::Choice(alternatives) if !alternatives.is_empty() => self.joined(alternatives.iter().copied(), " | "),
            Form::Choice(_) | Form::Record(_) | Form::Object(..) => "_Never".to_owned(),
        };
        self.open.pop();
        spelled
    }

    fn joined(&mut self, parts: impl IntoIterator<Item = CrossingId>, separator: &str) -> String {
        parts.into_iter().map(|part| self.result(part)).collect::<Vec<_>>().join(separator)
    }
}

pub(crate) fn alias_name(id: CrossingId) -> String {
    format!("_Recursive{}", id.as_u32())
}
