//! Rust source for the `msg` functions and the registry of codes.

use std::collections::BTreeMap;

use crate::declaration::{Declaration, Parameter, ParameterKind};

pub(crate) fn functions(declarations: &[Declaration]) -> String {
    declarations.iter().map(function).collect()
}

/// An array with one `Rule` per code, in the order of the codes.
pub(crate) fn registry(declarations: &[Declaration]) -> String {
    let mut rules: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for declaration in declarations {
        if let Some(code) = &declaration.code {
            rules.entry(code).or_default().push(&declaration.id);
        }
    }
    let rows: String =
        rules.iter().map(|(code, ids)| format!("    Rule {{ code: Code({code:?}), messages: &{ids:?} }},\n")).collect();
    format!("[\n{rows}]\n")
}

fn function(declaration: &Declaration) -> String {
    let Declaration { id, code, parameters, has_label, has_help } = declaration;
    let name = identifier(id);
    let arguments = parameters.iter().map(argument).collect::<Vec<_>>().join(", ");
    let parameters = parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
    let message = format!("Message::new({id:?}, vec![{arguments}])");
    match code {
        None => format!("pub fn {name}({parameters}) -> Message {{\n    {message}\n}}\n\n"),
        Some(code) => format!(
            "/// {code}.\npub fn {name}(span: Span, {parameters}) -> Diagnostic {{\n    \
             Diagnostic::new(Code({code:?}), span, {message}, Attributes {{ label: {has_label}, help: {has_help} }})\n}}\n\n"
        ),
    }
}

fn parameter(parameter: &Parameter) -> String {
    let rust_type = match parameter.kind {
        ParameterKind::Text => "impl std::fmt::Display",
        ParameterKind::Number => "usize",
        ParameterKind::Note => "Message",
    };
    format!("{}: {rust_type}", identifier(&parameter.name))
}

fn argument(parameter: &Parameter) -> String {
    let variable = identifier(&parameter.name);
    let value = match parameter.kind {
        ParameterKind::Text => format!("Text({variable}.to_string())"),
        ParameterKind::Number => format!("Number({variable})"),
        ParameterKind::Note => format!("Note({variable})"),
    };
    format!("({:?}, Argument::{value})", parameter.name)
}

/// Raw, so that a message or a parameter may be called `type` or `trait`.
fn identifier(name: &str) -> String {
    format!("r#{}", name.replace('-', "_"))
}
