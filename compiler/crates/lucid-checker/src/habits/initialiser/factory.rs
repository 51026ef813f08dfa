//! An initialiser as a factory.
//!
//! Until the last field has a value, `self.x` is a local variable. Then the object is constructed, and whatever follows
//! stays as it was. The assignments just before that point go straight into the call of `construct`.

use std::rc::Rc;

use super::steps::{Form, Step};
use super::{Edits, Port, line_after, line_before};
use crate::checker::Checker;
use crate::known::special;
use crate::model::{Name, Role};
use crate::types::TypeId;
use lucid_diagnostics::Span;
use lucid_syntax::ast::{Member, ParameterKind, StmtKind};

impl Port<'_> {
    /// `declarations` are those of the undeclared fields.
    pub(super) fn as_factory(&self, checker: &Checker, declarations: &[String]) -> Option<Edits> {
        let (before, after) = self.steps.split_at(self.steps_before_object()?);
        let (statements, arguments) = before.split_at(before.len() - self.trailing_arguments(before));
        let (header, receiver) = (self.function.header, &self.function.parameters[0].name);
        let (in_class, in_body) = (self.new_line_at(header), self.new_line_at(self.steps[0].span));
        let line_break = lucid_syntax::edit::line_ending(self.text);
        let declared: String = declarations.iter().map(|it| format!("{it}{in_class}")).collect();
        let declared =
            if declared.is_empty() { declared } else { format!("{}{line_break}{in_class}", declared.trim_end()) };
        let mut edits = vec![
            (header.before().to(self.function.name.span.before()), declared + "factory "),
            (receiver.span, "cls".to_owned()),
        ];
        if let Some(result) = &self.function.result {
            let parameters = self.text[..result.span.start as usize].trim_end().strip_suffix("->")?.trim_end();
            edits.push((Span { start: parameters.len() as u32, ..result.span }, String::new()));
        }
        edits.extend(statements.iter().map(|step| (step.span, self.with_locals(step))));
        let call = self.construct_call(statements, arguments);
        let call = if after.is_empty() { format!("return {call}") } else { format!("{} = {call}", receiver.name) };
        let line_end =
            |step: &Step| Span { end: step.span.end + line_after(self.text, step.span).len() as u32, ..step.span };
        edits.push(match (arguments, statements.last()) {
            ([first, ..], _) => {
                let span = first.span.to(line_end(&arguments[arguments.len() - 1]));
                (
                    span,
                    self.comments_between(span, arguments).map(|it| format!("{it}{in_body}")).collect::<String>()
                        + &call,
                )
            }
            ([], Some(last)) => (line_end(last).after(), format!("{in_body}{call}")),
            ([], None) => (after[0].span.before(), format!("{call}{in_body}")),
        });
        edits.extend(after.last().map(|last| (line_end(last).after(), format!("{in_body}return {}", receiver.name))));
        edits.extend(after.iter().filter_map(|step| match step.form {
            Form::Sets { annotation: Some(annotation), .. } => {
                Some((step.mentions[0].span.after().to(annotation), String::new()))
            }
            _ => None,
        }));
        edits.extend(self.forwarding_initialisers(checker, &in_class, &in_body));
        Some(edits)
    }

    /// Nothing, if some field would have no value by then, or the object is needed before it.
    fn steps_before_object(&self) -> Option<usize> {
        let parent_call = self.steps.iter().rposition(|it| matches!(it.form, Form::CallsParent { .. }));
        let is_required = |field: &&crate::model::Field| {
            field.default.is_none() && (parent_call.is_none() || field.owner == self.class)
        };
        let mut count = parent_call.map_or(0, |at| at + 1);
        for name in self.fields.iter().filter(is_required).map(|it| &it.name).chain(&self.undeclared) {
            count = count.max(self.steps.iter().position(|step| step.mentions.iter().any(|it| it.name == *name))? + 1);
        }
        count += self.steps[count..]
            .iter()
            .take_while(|it| !it.needs_object && matches!(it.form, Form::Sets { .. } | Form::Pass))
            .count();
        let has_own_line = |step: &Step| line_before(self.text, step.span).trim().is_empty();
        (self.steps.iter().all(has_own_line) && self.steps[..count].iter().all(|it| !it.needs_object)).then_some(count)
    }

    /// How many of the last steps give a value that nothing else in them needs.
    fn trailing_arguments(&self, steps: &[Step]) -> usize {
        let mentions = || steps.iter().flat_map(|it| &it.mentions);
        let parent_call = steps.iter().position(|it| matches!(it.form, Form::CallsParent { .. }));
        let is_argument = |step: &&Step| match &step.form {
            Form::Sets { field, .. } => {
                mentions().filter(|it| it.name == *field).count() == 1
                    && !(parent_call.is_some() && self.is_inherited(field))
            }
            Form::Pass => true,
            Form::CallsParent { .. } | Form::Other => false,
        };
        let count = steps.iter().rev().take_while(is_argument).count();
        let is_generated = self.parent.is_none_or(|(_, has_factory)| !has_factory);
        count
            + usize::from(
                parent_call == (steps.len() - count).checked_sub(1)
                    && parent_call.is_some()
                    && is_generated
                    && !mentions().any(|it| self.is_inherited(&it.name)),
            )
    }

    fn construct_call(&self, statements: &[Step], arguments: &[Step]) -> String {
        let direct = arguments.iter().filter_map(|step| match &step.form {
            Form::CallsParent { arguments } => {
                Some(self.substituted(step, *arguments).trim_end_matches(',').to_owned())
            }
            Form::Sets { field, value, .. } => Some(format!("{field}={}", self.substituted(step, *value))),
            Form::Pass | Form::Other => None,
        });
        let has_parent = statements.iter().any(|it| matches!(it.form, Form::CallsParent { .. }));
        let is_held = |name: &&Name| {
            has_parent && self.is_inherited(name)
                || statements.iter().flat_map(|it| &it.mentions).any(|it| it.name == **name)
        };
        let held = self.fields.iter().map(|it| &it.name).chain(&self.undeclared).filter(is_held);
        let all: Vec<String> =
            direct.chain(held.map(|name| format!("{name}={}", self.local(name)))).filter(|it| !it.is_empty()).collect();
        format!("construct({})", all.join(", "))
    }

    /// A name that the initialiser does not use yet.
    fn fresh(&self, wanted: &str) -> String {
        let is_used = |name: &str| {
            self.steps
                .iter()
                .flat_map(|it| &it.names)
                .chain(self.parameters().iter().map(|it| &it.name.name))
                .any(|it| it == name)
        };
        let candidates = std::iter::successors(Some(wanted.to_owned()), |name| Some(format!("own_{name}")));
        candidates.into_iter().find(|name| !is_used(name)).expect("the candidates never end")
    }

    /// What stands for a field until the object exists.
    fn local(&self, field: &str) -> String {
        let has_parent = self.steps.iter().any(|it| matches!(it.form, Form::CallsParent { .. }));
        if has_parent && self.is_inherited(field) {
            format!("{}.{field}", self.fresh("inherited"))
        } else {
            self.fresh(field)
        }
    }

    /// A part of a step, with locals for its fields.
    fn substituted(&self, step: &Step, part: Span) -> String {
        let mut text = self.source(part).to_owned();
        for mention in step.mentions.iter().rev().filter(|it| part.contains(it.span)) {
            let range = mention.span.range();
            text.replace_range(
                range.start - part.start as usize..range.end - part.start as usize,
                &self.local(&mention.name),
            );
        }
        text
    }

    fn with_locals(&self, step: &Step) -> String {
        let declared = |name: &Name| {
            self.syntax.members.iter().find_map(|member| match member {
                Member::Field(field) if field.name.name == *name => Some(field.annotation.span),
                _ => None,
            })
        };
        match (&step.form, self.parent) {
            (&Form::CallsParent { arguments }, Some((parent, _))) => {
                format!("{} = {}({})", self.fresh("inherited"), self.source(parent), self.substituted(step, arguments))
            }
            (Form::CallsParent { .. }, None) => "pass".to_owned(),
            // Such a value does not say what else the variable may hold.
            (Form::Sets { field, annotation: None, value }, _)
                if matches!(self.source(*value), "None" | "none")
                    && let Some(ty) = declared(field) =>
            {
                format!("{}: {} = none", self.local(field), self.source(ty))
            }
            _ => self.substituted(step, step.span),
        }
    }

    fn comments_between<'s>(&'s self, whole: Span, steps: &'s [Step]) -> impl Iterator<Item = &'s str> {
        let ends = steps.iter().skip(1).map(|it| it.span.start).chain([whole.end]);
        let gaps = steps.iter().zip(ends).map(|(step, end)| &self.text[step.span.end as usize..end as usize]);
        gaps.flat_map(str::lines).map(str::trim).filter(|line| line.starts_with('#'))
    }

    /// A factory is not inherited, so a subclass that relied on this initialiser gets one of its own, to be ported next.
    fn forwarding_initialisers(&self, checker: &Checker, in_class: &str, in_body: &str) -> Edits {
        let arguments = self.parameters().iter().map(|it| match it.kind {
            ParameterKind::Rest => format!("*{}", it.name.name),
            ParameterKind::KeywordOnly => format!("{0}={0}", it.name.name),
            _ => it.name.name.to_string(),
        });
        let signature = self.source(self.function.name.span.to(self.function.header.after()));
        let method = format!("def {signature}:{in_body}super().__init__({})", arguments.collect::<Vec<_>>().join(", "));
        let children = checker.model.classes[self.class].children.iter().map(|&id| (id, &checker.model.classes[id]));
        let heirs = children.filter(|(_, it)| !it.is_broken && !it.members.contains_key(special::INIT));
        let edit = |(header, whole): &(Span, Span)| {
            let (text, body) = (checker.sources.file(header.file).text(), header.after().to(whole.after()));
            let end = Span { end: whole.end + line_after(text, *whole).len() as u32, ..*whole }.after();
            match checker.text(body) {
                inline if !inline.contains('\n') => (body, format!("{in_class}{}{in_class}{method}", inline.trim())),
                _ => (end, format!("{}{in_class}{method}", lucid_syntax::edit::line_ending(text))),
            }
        };
        heirs.filter_map(|(id, _)| checker.declared.class_extents.get(&id)).map(edit).collect()
    }

    /// The type of each undeclared field, from a trial of the steps as a function by themselves.
    pub(super) fn inferred_types(&self, checker: &mut Checker) -> Option<Vec<Option<String>>> {
        let steps = &self.steps[..self.steps_before_object()?];
        let after_receiver = self.function.parameters[0].name.span.after().to(self.function.header.after());
        let parameters = self.source(after_receiver).trim_start().trim_start_matches(',');
        let body: String = steps.iter().map(|step| self.new_line_at(step.span) + &self.with_locals(step)).collect();
        let file = checker.sources.add("<initialiser>", format!("def trial({parameters}:{body}\n"));
        let parsed = lucid_syntax::parse(file, checker.sources.file(file).text());
        let StmtKind::Function(trial) = parsed.module.body.into_iter().next()?.kind else { return None };
        let (reported, scope) = (checker.diagnostics.take(), checker.class_scope(self.class));
        let function = checker.new_function(trial.name.name.clone(), trial.name.span, scope.module, Role::Plain);
        checker.declare_function(function, Rc::new(*trial), &scope);
        checker.check_bodies(&[function]);
        checker.diagnostics.replace(reported);
        let type_of = |name: &Name| {
            let local =
                checker.model.variables.values().rfind(|it| it.span.file == file && it.name == self.local(name))?;
            let ty = checker.types.resolve(local.ty);
            (ty != TypeId::NONE && !checker.types.has_error(ty) && !checker.types.has_unknown(ty))
                .then(|| checker.show(ty))
        };
        Some(self.undeclared.iter().map(type_of).collect())
    }
}
