//! An initialiser that only copies its parameters to the fields of their names, and gives the rest constant values.

use super::steps::Form;
use super::{Edits, Port, line_after};
use crate::model::Name;
use lucid_diagnostics::Span;
use lucid_syntax::ast::{Member, ParameterKind};

impl Port<'_> {
    /// `declarations` are those of the undeclared fields.
    pub(super) fn dropped(&self, declarations: &[String]) -> Option<Edits> {
        let extent = self.extent();
        let has_comment = self.source(extent).contains('#') || !line_after(self.text, extent).trim().is_empty();
        let order: Vec<&Name> = self.fields.iter().map(|it| &it.name).chain(&self.undeclared).collect();
        let parameters = self.parameters();
        let takes_fields = parameters.len() <= order.len()
            && parameters
                .iter()
                .zip(&order)
                .all(|(it, &field)| it.kind == ParameterKind::Ordinary && it.name.name == *field);
        let is_last = self.fields.iter().all(|it| it.owner != self.class || it.span.start < extent.start);
        if has_comment || !takes_fields || !is_last {
            return None;
        }
        let defaults = self.defaults()?;
        let default_of = |name: &Name| defaults.iter().find(|it| it.0 == name).map(|it| it.1);
        let is_settled = |name: &&Name| {
            default_of(name).is_some() || self.fields.iter().any(|it| it.name == **name && it.default.is_some())
        };
        let is_given = |name: &&Name| default_of(name).is_some();
        if !order[parameters.len()..].iter().all(is_settled) || !order[..parameters.len()].iter().all(is_given) {
            return None;
        }
        let assigned = |name: &Name| default_of(name).flatten().map(|value| format!(" = {}", self.source(value)));
        let mut edits = Vec::new();
        for member in &self.syntax.members {
            if let Member::Field(field) = member
                && let Some(default) = assigned(&field.name.name)
            {
                // Another `=` may follow parentheses that the annotation's span leaves out.
                if field.default.is_some() || line_after(self.text, field.annotation.span).starts_with(')') {
                    return None;
                }
                edits.push((field.annotation.span.after(), default));
            }
        }
        let lines: Vec<String> = self
            .undeclared
            .iter()
            .zip(declarations)
            .map(|(name, it)| it.clone() + &assigned(name).unwrap_or_default())
            .collect();
        edits.push(self.replacement(extent, &lines));
        Some(edits)
    }

    /// Each field that is set, with the default that it needs. Nothing, if a step does any more than that.
    fn defaults(&self) -> Option<Vec<(&Name, Option<Span>)>> {
        let parameter = |name: &str| self.parameters().iter().find(|it| it.name.name == name);
        let mut defaults: Vec<(&Name, Option<Span>)> = Vec::new();
        for step in &self.steps {
            match &step.form {
                Form::Pass => {}
                Form::Sets { field, .. } if defaults.iter().any(|it| it.0 == field) => return None,
                Form::Sets { field, value, .. } => {
                    let is_constant = step.mentions.len() == 1
                        && !step.needs_object
                        && step.names.iter().all(|it| parameter(it).is_none());
                    let default = match parameter(field) {
                        Some(own) if self.source(*value) == field => own.default.as_ref().map(|it| it.span),
                        None if is_constant => Some(*value),
                        _ => return None,
                    };
                    defaults.push((field, default));
                }
                Form::CallsParent { arguments } if self.parent.is_none_or(|(_, has_factory)| !has_factory) => {
                    let given = self.source(*arguments).split(',').map(str::trim).filter(|it| !it.is_empty());
                    for (at, argument) in given.enumerate() {
                        let own = self
                            .parameters()
                            .get(at)
                            .filter(|it| it.name.name == argument && self.is_inherited(argument))?;
                        defaults.push((&own.name.name, own.default.as_ref().map(|it| it.span)));
                    }
                }
                Form::CallsParent { .. } | Form::Other => return None,
            }
        }
        // A default that is inherited cannot be changed.
        defaults.iter().all(|(name, default)| default.is_none() || !self.is_inherited(name)).then_some(defaults)
    }

    fn replacement(&self, extent: Span, lines: &[String]) -> (Span, String) {
        if !lines.is_empty() {
            return (extent, lines.join(&self.new_line_at(extent)));
        }
        if self.syntax.members.is_empty() {
            return (extent, "pass".to_owned());
        }
        (Span { start: self.text[..extent.start as usize].trim_end().len() as u32, ..extent }, String::new())
    }
}
