//! Making objects: calling a class, `construct` and `replace`.

use super::BodyChecker;
use super::arguments::{Argument, Operand};
use super::calls::{Signature, Target};
use super::coercion::Reason;
use crate::checker::MaybeLabel;
use crate::known::{is_private, special};
use crate::model::{ClassId, ClassKind, Member, Parameter};
use crate::typed::{Expr, ExprKind};
use crate::types::{TypeId, View};
use lucid_diagnostics::suggest::with_suggestion;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, Ident, ParameterKind};

impl BodyChecker<'_> {
    pub(super) fn instantiate(
        &mut self,
        class: ClassId,
        written: Option<Vec<TypeId>>,
        mut arguments: Vec<Argument>,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        self.fresh.insert(span);
        if let (ClassId::DICT, [only]) = (class, &mut arguments[..]) {
            self.prepare(only, TypeId::HOLE);
            let wanted = written.as_ref().map_or(hint, |it| self.types.class(class, it));
            if let (true, Operand::Value(pairs)) = (only.is_plain(), &only.operand)
                && let Some(dict) = self.dict_of_pairs(pairs, wanted, span)
            {
                return if written.is_some() { self.coerce(dict, wanted, Reason::Plain) } else { dict };
            }
        }
        if let (ClassId::LIST | ClassId::SET, [only]) = (class, &mut arguments[..])
            && only.is_plain()
            && matches!(only.operand, Operand::Source(source) if !takes_a_hint(source))
        {
            self.prepare(only, TypeId::HOLE);
            let wanted = written.as_ref().map_or(hint, |it| self.types.class(class, it));
            if let Some(copy) = only.checked().and_then(|items| self.widened_copy(class, items, wanted, span)) {
                return copy;
            }
        }
        let mut signatures = match self.constructors(class, written.as_deref(), span) {
            Ok(signatures) => signatures,
            Err(stand_in) => return self.abandon(arguments, stand_in),
        };
        // What is about to be frozen may be made of views, since freezing copies them.
        let expected = self.types.alternatives(hint).into_iter().filter(|&it| {
            self.instance(self.own_type(class), self.types.class_id(it).unwrap_or(ClassId::NONE)).is_some()
        });
        let views: Vec<Option<View>> = expected.map(|it| self.types.split_view(it).0).collect();
        if views != [Some(View::Frozen)] || !matches!(signatures[0].target, Target::Construct(_)) {
            return self.call_signatures(signatures, arguments, hint, span);
        }
        for parameter in &mut signatures[0].parameters {
            parameter.ty = self.types.seen_through(Some(View::ReadOnly), parameter.ty);
        }
        let object = self.call_signatures(signatures, arguments, hint, span);
        self.frozen(object)
    }

    pub(super) fn constructors(
        &self,
        class: ClassId,
        arguments: Option<&[TypeId]>,
        span: Span,
    ) -> Result<Vec<Signature>, Expr> {
        match self.model.classes[class].members.get(special::INIT) {
            Some(Member::Statics(_)) => {
                Ok(self.static_signatures(class, arguments, &Ident { name: special::INIT.into(), span }))
            }
            _ => Ok(vec![self.generated_constructor(class, arguments, span)?]),
        }
    }

    pub(super) fn generated_constructor(
        &self,
        class: ClassId,
        arguments: Option<&[TypeId]>,
        span: Span,
    ) -> Result<Signature, Expr> {
        let declaration = &self.model.classes[class];
        let name = &declaration.name;
        let refusal = match declaration.kind {
            _ if self.is_incomplete(class) => return Err(Expr::invalid(span)),
            ClassKind::Trait => Some(msg::trait_constructed(span, name)),
            ClassKind::Sealed => Some(msg::sealed_constructed(span, name)),
            ClassKind::Open | ClassKind::Final => self.unfilled_members(class).first().map(|(member, owner)| {
                msg::incomplete_constructed(span, name, member, &self.model.classes[*owner].name)
            }),
        };
        if let Some(error) = refusal {
            return Err(self.fail(error.maybe_label(self.user_span(declaration.span), msg::declared_here(name))));
        }
        let parameters = declaration.fields.iter().filter(|field| !field.is_hidden).map(|field| {
            let is_hidden = is_private(&field.name) && !self.sees_private_members(field.owner);
            let kind = if is_hidden { ParameterKind::PositionalOnly } else { ParameterKind::Ordinary };
            Parameter {
                kind,
                default: field.default.clone(),
                ..Parameter::new(field.name.clone(), field.span, field.ty)
            }
        });
        let signature = Signature {
            name: name.clone(),
            declared_at: declaration.span,
            target: Target::Construct(class),
            receiver: None,
            parameters: parameters.collect(),
            result: self.own_type(class),
            open: declaration.parameters.clone(),
            written: Vec::new(),
            taken: Vec::new(),
            given: Vec::new(),
            is_broken: false,
        };
        Ok(signature.with_written(&declaration.parameters, arguments))
    }

    /// `C.replace(object, field=value)`. The copy has the object's own class, and its view.
    pub(super) fn replace(&mut self, class: ClassId, mut arguments: Vec<Argument>, span: Span) -> Expr {
        let is_well_formed = arguments.first().is_some_and(Argument::is_plain)
            && arguments[1..].iter().all(|it| it.keyword.is_some() && it.repeat.is_none());
        if !is_well_formed {
            let error = self.fail(msg::replace_arguments(span, &self.model.classes[class].name));
            return self.abandon(arguments, error);
        }
        let original = self.argument_value(&arguments.remove(0), TypeId::HOLE);
        let original = match self.usable(original) {
            Ok(original) => original,
            Err(stand_in) => return self.abandon(arguments, stand_in),
        };
        let joined = self.join(&self.types.alternatives(original.ty));
        let (view, ty) = self.types.split_view(joined);
        if self.nominal_instance(ty, class).is_none() {
            let error = self.mismatch(&original, self.own_type(class), &Reason::Plain);
            return self.abandon(arguments, error);
        }
        let mut statements = Vec::new();
        let original = self.stash(original.converted(joined), &mut statements);
        let mut changes = Vec::new();
        for argument in &arguments {
            let Some((index, value)) = self.changed_field(joined, argument) else { return Expr::invalid(span) };
            changes.push((index, self.stash(value, &mut statements)));
        }
        let Some(classes) = self.run_time_classes(ty) else {
            return self.fail(msg::replace_open_subclass(span, self.show(ty)));
        };
        let copy_as = |exact: TypeId| {
            let source = original.clone().converted(exact);
            let fields = self.fields(exact).into_iter().enumerate().map(|(index, (_, ty))| {
                changes
                    .iter()
                    .find(|it| it.0 == index)
                    .map_or_else(|| source.clone().field(index, ty, span), |it| it.1.clone())
            });
            (original.clone().tested(exact), Expr::new(ExprKind::Construct(fields.collect()), exact, span))
        };
        let copy = match classes.is_empty() {
            true => original.clone(),
            false => self.first_that_holds(classes.into_iter().map(copy_as).collect()).converted(ty),
        };
        self.fresh.insert(span);
        let copy = Expr::block(statements, copy);
        if view == Some(View::Frozen) { self.frozen(copy) } else { Expr { ty: joined, ..copy } }
    }

    fn changed_field(&mut self, object: TypeId, argument: &Argument) -> Option<(usize, Expr)> {
        let name = argument.keyword?;
        self.note_member(object, name);
        let found = self.member(object, name, crate::relate::Access::Read);
        let Some(found @ crate::relate::Found { member: Member::Field(index), .. }) = found else {
            let fields = self.fields(self.types.without_view(object));
            let error = msg::no_member(name.span, self.show(object), &name.name);
            self.report(with_suggestion(error, &name.name, fields.iter().map(|it| &it.0)));
            return None;
        };
        let declared = self.readable_type(&found)?;
        let wanted = self.types.with_view(found.view.map(|_| View::ReadOnly), declared);
        let value = self.argument_value(argument, wanted);
        let reason = Reason::Slot(name.name.clone(), self.model.classes[found.owner].fields[index].span);
        Some((index, self.coerce(value, wanted, reason)))
    }

    /// The classes that an object of the type can have, each before its parent, unless one's arguments are not fixed.
    fn run_time_classes(&self, ty: TypeId) -> Option<Vec<TypeId>> {
        let mut family = self.family(self.types.class_id(ty)?);
        family.retain(|&it| self.model.classes[it].kind != ClassKind::Sealed && self.unfilled_members(it).is_empty());
        family.sort_by_key(|&it| std::cmp::Reverse(self.model.classes[it].ancestors.len()));
        family.retain(|&it| self.may_be_instance(self.own_type(it), ty));
        family.into_iter().map(|class| self.descendant_of(ty, class)).collect()
    }
}

/// Whether the expression's own elements adapt to the expected type.
fn takes_a_hint(source: &ast::Expr) -> bool {
    use ast::ExprKind::{Attribute, Call, Name, Subscript};
    !matches!(source.kind, Name(_) | Attribute { .. } | Subscript { .. } | Call { .. })
}
