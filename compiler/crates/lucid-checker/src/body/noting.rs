//! What a body's check tells [`crate::editor`]. None of it bears on the program, and outside a review it does nothing.

use super::BodyChecker;
use super::arguments::Argument;
use super::calls::{Callable, Owner, Signature};
use super::names::Meaning;
use crate::editor::{CallHint, Precision, Symbol, Use};
use crate::known::is_private;
use crate::model::{DefaultValue, Member, Name, Parameter};
use crate::syntax::argument_value;
use crate::typed::{ExprKind, Literal};
use crate::types::TypeId;
use lucid_diagnostics::Span;
use lucid_syntax::ast::{self, Ident, ParameterKind};

impl BodyChecker<'_> {
    /// For a name by itself.
    pub(super) fn note_name(&self, name: &Ident, meaning: &Meaning) {
        if self.index.is_none() {
            return;
        }
        self.offer_visible_names(name.span, Precision::Name);
        let symbol = match meaning {
            Meaning::Value(value) if let ExprKind::Variable(variable) = value.kind => Some(Symbol::Variable(variable)),
            Meaning::Callable(Callable::Functions { overloads, variable: Some(variable), .. })
                if self.model.functions[overloads[0]].enclosing.is_some() =>
            {
                Some(Symbol::Variable(*variable))
            }
            _ if let Some(definition) = self.global(self.module(), &name.name) => Symbol::of(definition),
            &Meaning::Callable(Callable::Class { class, .. }) => Some(Symbol::Class(class)),
            _ => None,
        };
        self.note(name, symbol, Use::Read);
    }

    /// For what follows a dot. A module notes its own members.
    pub(super) fn note_attribute(&self, owner: &Meaning, name: &Ident) {
        match owner {
            _ if self.index.is_none() => {}
            Meaning::Value(object) => self.note_member(object.ty, name),
            Meaning::Parent(receiver) => {
                let class = self.frame().scope.class.map(|it| &self.model.classes[it]);
                let inherited = self.inherited_member(receiver.ty, name, crate::relate::Access::Read);
                self.note_member(
                    inherited
                        .map(|it| self.own_type(it.owner))
                        .or(class.and_then(|it| it.parent))
                        .unwrap_or(receiver.ty),
                    name,
                );
            }
            &Meaning::Callable(Callable::Class { class, .. }) => {
                let ty = self.own_type(class);
                self.note(name, self.member_symbols(ty, &name.name), Use::Qualified);
                self.offer_members(ty, name.span, |it| matches!(it, Member::Statics(_) | Member::Variable(_)));
            }
            Meaning::Module(_) => {}
            Meaning::Callable(_) => self.offer(name.span, Precision::Name, Vec::new),
        }
    }

    pub(super) fn note_member(&self, ty: TypeId, name: &Ident) {
        if self.index.is_some() {
            self.note(name, self.member_symbols(ty, &name.name), Use::Qualified);
            self.offer_members(ty, name.span, |it| !matches!(it, Member::Statics(_)));
        }
    }

    /// Of an optional value, those that it has once it is known not to be `none`.
    fn offer_members(&self, ty: TypeId, span: Span, is_wanted: impl Fn(&Member) -> bool) {
        self.offer(span, Precision::Name, || {
            let ty = self.failing(ty, TypeId::NONE);
            let is_meant = self.text(span).starts_with('_');
            let offer = |name: Name| match self.member_symbols(ty, &name).into_iter().next() {
                Some(Symbol::Member(owner, _)) => {
                    let is_visible = if is_private(&name) {
                        self.sees_private_members(owner)
                    } else {
                        is_meant || !name.starts_with('_')
                    };
                    let is_offered = is_visible && is_wanted(&self.model.classes[owner].members[&name]);
                    is_offered.then(|| (name.clone(), Some(Symbol::Member(owner, name))))
                }
                _ => Some((name, None)),
            };
            let names = self.types.alternatives(ty).first().map(|&one| self.member_names(one)).unwrap_or_default();
            names.into_iter().filter(|name| self.all_have(ty, name)).filter_map(offer).collect()
        });
    }

    pub(super) fn offer_visible_names(&self, span: Span, precision: Precision) {
        self.offer(span, precision, || {
            let locals = self.frames.iter().rev().flat_map(|frame| {
                let met = frame.variables.iter().filter_map(|(name, all)| Some((name.clone(), *all.last()?)));
                frame.shadows.iter().rev().cloned().chain(met)
            });
            let locals = locals.map(|(name, variable)| (name, Some(Symbol::Variable(variable))));
            locals.chain(self.global_offers(self.module(), |_| true)).collect()
        });
    }

    pub(super) fn note_keywords(&self, signatures: &[Signature], arguments: &[Argument]) {
        for keyword in arguments.iter().filter_map(|it| it.keyword).filter(|_| self.index.is_some()) {
            if let Some(parameter) = signatures.iter().flat_map(|it| &it.parameters).find(|it| it.name == keyword.name)
            {
                self.note(keyword, [Symbol::At(parameter.span)], Use::Qualified);
                self.note_type(keyword.span, parameter.ty);
            }
        }
    }

    /// `brackets` runs from the end of the callee to the end of the call.
    pub(super) fn hint_at_signatures(&mut self, callable: &Callable, written: &[ast::Argument], brackets: Span) {
        let Some(cursor) = self.cursor_in(brackets).filter(|&it| it > brackets.start && it < brackets.end) else {
            return;
        };
        let snapshot = self.snapshot();
        let signatures = match callable.clone() {
            Callable::Dispatch(cases) => {
                self.model.dispatches[cases].iter().map(|&it| self.function_signature(it)).collect()
            }
            Callable::Member { owner: Owner::Object(object), name, arguments } => {
                let first = self.types.alternatives(object.ty)[0];
                let member = Callable::Member { owner: Owner::Object(object.converted(first)), name, arguments };
                self.signatures(member, brackets).unwrap_or_default()
            }
            other => self.signatures(other, brackets).unwrap_or_default(),
        };
        self.roll_back(&snapshot);
        let is_finished = |argument: &&ast::Argument| {
            let value = argument_value(argument).span;
            value.end < cursor && self.text(Span { start: value.end, end: cursor, ..value }).contains(',')
        };
        let position = written.iter().take_while(is_finished).count();
        self.hint_at_call(brackets, signatures.iter().map(|it| self.call_hint(it, written, position)).collect());
    }

    fn call_hint(&self, signature: &Signature, written: &[ast::Argument], position: usize) -> CallHint {
        let taken = |it: &Parameter| self.parameter_label(it, self.types.substitute(it.ty, &signature.taken));
        let parameters: Vec<String> = signature.parameters.iter().map(taken).collect();
        let result = self.show(self.types.substitute(signature.result, &signature.given));
        let label = format!("{}({}) -> {result}", signature.name, parameters.join(", "));
        let keyword = |argument: &ast::Argument| match argument {
            ast::Argument::Keyword(name, _) => Some(name.name.clone()),
            _ => None,
        };
        let given: Vec<Name> = written.iter().filter_map(keyword).collect();
        let takes = |(at, it): (usize, &Parameter)| match written.get(position).and_then(keyword) {
            Some(name) => it.name == name,
            None => it.kind == ParameterKind::Rest || at == position && it.kind != ParameterKind::KeywordOnly,
        };
        let is_open = |&(at, it): &(usize, &Parameter)| {
            let is_nameable = it.kind == ParameterKind::KeywordOnly
                || it.kind == ParameterKind::Ordinary && at + given.len() >= position;
            is_nameable && !given.contains(&it.name)
        };
        let keywords = signature.parameters.iter().enumerate().filter(is_open).map(|(_, it)| it.name.clone()).collect();
        let active = signature.parameters.iter().enumerate().position(takes);
        CallHint { label, parameters, active, keywords, declared_at: signature.declared_at }
    }

    fn parameter_label(&self, parameter: &Parameter, ty: TypeId) -> String {
        let default = parameter.default.as_ref().map(|default| match default {
            DefaultValue::Literal(Literal::None) => "none".to_owned(),
            DefaultValue::Literal(Literal::Bool(value)) => value.to_string(),
            DefaultValue::Literal(Literal::Int(value)) => value.to_string(),
            DefaultValue::Literal(Literal::Float(value)) => format!("{value:?}"),
            DefaultValue::Literal(Literal::Str(text)) => format!("{text:?}"),
            &DefaultValue::Computed(function) => self.excerpt(self.model.functions[function].span).to_owned(),
            DefaultValue::Literal(Literal::Bytes(_)) | DefaultValue::Captured(_) => "...".to_owned(),
        });
        let default = default.map(|it| format!(" = {it}")).unwrap_or_default();
        match self.types.class_of(ty) {
            Some((_, item)) if parameter.kind == ParameterKind::Rest => {
                format!("*{}: {}", parameter.name, self.show(item[0]))
            }
            _ if parameter.name.is_empty() => self.show(ty),
            _ => format!("{}: {}{default}", parameter.name, self.show(ty)),
        }
    }
}
