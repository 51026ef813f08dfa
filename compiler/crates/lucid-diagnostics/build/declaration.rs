//! The comment above a message, such as `# E0304(class, name)` or `# note(count: number)`.

use fluent_syntax::ast::Message;

use crate::variables;

pub(crate) struct Declaration {
    pub(crate) id: String,
    /// Absent for a note, which is only ever a part of a diagnostic.
    pub(crate) code: Option<String>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) has_label: bool,
    pub(crate) has_help: bool,
}

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) kind: ParameterKind,
}

#[derive(Clone, Copy)]
pub(crate) enum ParameterKind {
    Text,
    Number,
    Note,
}

impl Declaration {
    pub(crate) fn of(message: &Message<&str>) -> Result<Declaration, String> {
        let line = message.comment.as_ref().and_then(|comment| comment.content.last());
        let (head, list) = line
            .and_then(|line| line.trim().strip_suffix(')')?.split_once('('))
            .ok_or("the line above a message must be `# CODE(parameters)` or `# note(parameters)`")?;
        let list = list.split(',').map(str::trim).filter(|text| !text.is_empty());
        let has_attribute = |name| message.attributes.iter().any(|attribute| attribute.id.name == name);
        let declaration = Declaration {
            id: message.id.name.to_owned(),
            code: code(head)?,
            parameters: list.map(Parameter::parse).collect::<Result<_, _>>()?,
            has_label: has_attribute("label"),
            has_help: has_attribute("help"),
        };
        declaration.check(message)?;
        Ok(declaration)
    }

    fn check(&self, message: &Message<&str>) -> Result<(), String> {
        let text = message.value.as_ref().ok_or("a message needs text")?;
        let mut used = Vec::new();
        variables::in_pattern(text, &mut used)?;
        for attribute in &message.attributes {
            if self.code.is_none() || !["label", "help"].contains(&attribute.id.name) {
                return Err(format!(
                    "unexpected `.{}`: only a coded message has `.label` and `.help`",
                    attribute.id.name
                ));
            }
            variables::in_pattern(&attribute.value, &mut used)?;
        }
        match used.iter().find(|&&name| self.parameters.iter().all(|parameter| parameter.name != name)) {
            Some(name) => Err(format!("`${name}` is not declared in the line above")),
            None => Ok(()),
        }
    }
}

fn code(head: &str) -> Result<Option<String>, String> {
    match head.as_bytes() {
        b"note" => Ok(None),
        [b'E' | b'W', digits @ ..] if digits.len() == 4 && digits.iter().all(u8::is_ascii_digit) => {
            Ok(Some(head.to_owned()))
        }
        _ => Err(format!("`{head}` is neither `note` nor a code such as `E0304`")),
    }
}

impl Parameter {
    fn parse(text: &str) -> Result<Parameter, String> {
        let (name, kind) = text.split_once(':').unwrap_or((text, ""));
        let kind = match kind.trim() {
            "" => ParameterKind::Text,
            "number" => ParameterKind::Number,
            "note" => ParameterKind::Note,
            other => return Err(format!("`{other}` is neither `number` nor `note`")),
        };
        Ok(Parameter { name: name.trim().to_owned(), kind })
    }
}
