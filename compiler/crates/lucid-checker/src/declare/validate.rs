//! The checks on declarations that need every class to be complete.

use super::annotations::Position;
use crate::checker::{Checker, MaybeLabel};
use crate::known::{is_private, special};
use crate::model::{ClassId, Definition, FunctionId, ParameterId};
use crate::types::{Type, TypeId, View};
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_syntax::ast::{Ident, ParameterKind};

impl Checker {
    pub(super) fn validate(
        &mut self,
        classes: &[(ClassId, Span)],
        implements: &[(ClassId, ClassId, Span)],
        cases: &[(FunctionId, Ident)],
    ) {
        for (ty, span, position) in self.declared.unvalidated.take().unwrap_or_default() {
            self.validate_annotation(ty, span, position);
        }
        let extended = implements.iter().map(|&(class, _, header)| (class, header));
        for (class, header) in
            classes.iter().copied().filter(|&(_, it)| self.user_span(it).is_some()).chain(extended).collect::<Vec<_>>()
        {
            self.check_special_members(class);
            self.check_inheritance(class, header);
        }
        for &(class, implemented, header) in implements {
            let mut unfilled = self.unfilled_members(class).into_iter();
            if let Some((name, _)) = unfilled.find(|&(_, owner)| self.descends_from(implemented, owner)) {
                self.report(msg::implement_incomplete(header, &self.model.classes[implemented].name, name));
            }
        }
        for (case, name) in cases {
            if !self.model.functions[*case].is_broken {
                self.validate_case(*case, name);
            }
        }
    }

    pub(crate) fn validate_annotation(&self, ty: TypeId, span: Span, position: Position) {
        let Type::Class(class, arguments) = self.types.get(ty) else { return };
        let declaration = &self.model.classes[class];
        if position != Position::Bound && self.is_only_a_bound(class) {
            self.report(msg::trait_is_only_a_bound(span, &declaration.name));
        }
        let done = self.types.class(ClassId::DONE, &[]);
        if class == ClassId::ITERATOR && self.types.alternatives(arguments[0]).contains(&done) {
            self.report(msg::iterator_of_done(span));
        }
        let solution: Vec<_> = declaration.parameters.iter().copied().zip(arguments.iter().copied()).collect();
        for &(parameter, argument) in &solution {
            if let Some(bound) = self.unmet_bound(parameter, &solution) {
                self.report(self.bound_error(span, parameter, argument, bound));
            }
        }
    }

    pub(crate) fn bound_error(
        &self,
        span: Span,
        parameter: ParameterId,
        argument: TypeId,
        bound: TypeId,
    ) -> Diagnostic {
        let class = self.types.class_id(bound);
        if class == Some(ClassId::HASHABLE) && self.types.split_view(bound).0 == Some(View::Frozen) {
            return self.key_error(span, argument);
        }
        if let Some(part) = self.outside_json(argument).filter(|_| class == Some(ClassId::JSON_SHAPED)) {
            return msg::not_json_shaped(span, self.show(part));
        }
        if class == Some(ClassId::IMMUTABLE) {
            return msg::mutex_of_mutable(span, self.show(argument));
        }
        if let (Some(ClassId::OPTIONS), Err(field)) = (class, self.check_options(argument)) {
            return field.map_or_else(
                || msg::not_a_class_of_options(span, self.show(argument)),
                |field| {
                    msg::not_an_option(span, &field.name, self.show(field.ty))
                        .maybe_label(self.user_span(field.span), msg::declared_here(&field.name))
                },
            );
        }
        let parameter = &self.model.parameters[parameter];
        // The library's own traits have names that a user can neither write nor look up.
        let method = class.map(|it| &self.model.classes[it]).filter(|it| it.is_structural && is_private(&it.name));
        let error = match method.and_then(|it| it.members.keys().next()) {
            Some(method) => msg::lacks_special_method(span, self.show(argument), method),
            None => msg::unmet_bound(span, self.show(argument), self.show(bound)),
        };
        let is_only_the_view =
            self.types.has_view(argument) && self.meets_bound(self.types.without_view(argument), bound);
        error
            .maybe_label(self.user_span(parameter.span), msg::bound_stated_here())
            .maybe_help(is_only_the_view.then(|| msg::bound_may_write(self.show(bound))))
            .maybe_help(self.missing_bound_help(argument, bound))
            .maybe_help((!is_only_the_view).then(|| crate::habits::bound_help(self, argument, bound, span)).flatten())
    }

    pub(crate) fn missing_bound_help(&self, ty: TypeId, bound: TypeId) -> Option<lucid_diagnostics::Message> {
        let parameter = self.types.as_parameter(self.types.split_view(ty).1)?;
        Some(msg::add_bound(&self.model.parameters[parameter].name, self.show(bound)))
    }

    /// Why a type cannot be a key or a member of a set.
    pub(crate) fn key_error(&self, span: Span, key: TypeId) -> Diagnostic {
        let bound = self.types.view(View::Frozen, self.types.class(ClassId::HASHABLE, &[]));
        let frozen = self.types.view(View::Frozen, key);
        match self.missing_bound_help(key, bound) {
            Some(help) => {
                let parameter = self.types.as_parameter(key).map(|it| &self.model.parameters[it]);
                let unbounded = parameter.filter(|it| it.bounds.is_empty()).and_then(|it| self.user_span(it.span));
                let fix = unbounded.map(|name| (name.after(), format!(": {}", self.show(bound))));
                msg::unhashable_key(span, self.show(key)).help(help).fix(fix)
            }
            None if self.meets_bound(frozen, bound) => msg::mutable_key(span, self.show(key), self.show(frozen)),
            None => {
                let has_own_equality = self.has_member(key, special::EQ) && !self.has_member(key, special::HASH);
                msg::unhashable_key(span, self.show(key)).maybe_help(has_own_equality.then(msg::define_hash))
            }
        }
    }

    fn validate_case(&self, case: FunctionId, name: &Ident) {
        let function = &self.model.functions[case];
        let operands = special::operands(&name.name);
        let siblings = self.sibling_cases(case, name);
        let is_plain = |it: &&crate::model::Parameter| {
            it.default.is_none() && matches!(it.kind, ParameterKind::Ordinary | ParameterKind::PositionalOnly)
        };
        if let Some(parameter) = function.parameters.iter().find(|it| !is_plain(it)) {
            return self.report(msg::case_parameter(parameter.span));
        }
        if let Some(operands) = operands.filter(|&count| count != function.parameters.len()) {
            return self.report(msg::operator_operand_count(name.span, operands));
        }
        if special::is_comparison(&name.name) && !self.is_subtype(function.result, TypeId::BOOL) {
            return self.report(msg::special_method_signature(name.span, &name.name, "(a: A, b: B) -> bool"));
        }
        if function.parameters.iter().any(|it| self.types.has_error(it.ty)) {
            return;
        }
        if let Some(literal) = function.parameters.iter().find(|it| self.types.widen(it.ty) != it.ty) {
            return self.report(msg::case_by_value(literal.span));
        }
        let is_guest =
            operands.is_some() || self.declared.imported_names.contains(&(function.module, name.name.clone()));
        if is_guest
            && !self.is_input(function.module)
            && !function.parameters.iter().any(|it| self.mentions_own_class(it.ty, case))
        {
            return self.report(msg::case_without_own_class(name.span, self.text(name.span)));
        }
        for &other in siblings.iter().filter(|&&other| other != case && !self.model.functions[other].is_broken) {
            let sibling = &self.model.functions[other];
            if other < case && self.has_same_classes(case, other) {
                let error = msg::indistinct_cases(name.span, self.text(name.span));
                return self.report(error.maybe_label(self.user_span(sibling.span), msg::other_case_here()));
            }
            let is_generic = !function.generics.is_empty() || !sibling.generics.is_empty();
            if is_guest
                && !is_generic
                && sibling.module != function.module
                && self.refines(case, other)
                && !self.is_subtype(function.result, sibling.result)
            {
                let error = msg::case_result(name.span, self.show(function.result), self.show(sibling.result));
                return self.report(error.maybe_label(self.user_span(sibling.span), msg::other_case_here()));
            }
        }
    }

    /// At a prompt, a case takes the place of an earlier input's case for the same classes.
    pub(super) fn drop_replaced_cases(&mut self, cases: &[(FunctionId, Ident)]) {
        for (case, name) in cases {
            let module = self.model.functions[*case].module;
            let is_replaced = |&other: &FunctionId| {
                let home = self.model.functions[other].module;
                home != module && self.are_one_file(home, module) && self.has_same_classes(*case, other)
            };
            let Some(position) = self.sibling_cases(*case, name).iter().position(is_replaced) else { continue };
            match (self.declared.operators.get_mut(&name.name), self.model.modules[module].definitions.get(&name.name))
            {
                (Some(siblings), _) => drop(siblings.remove(position)),
                (None, Some(&Definition::Dispatch(dispatch))) => drop(self.model.dispatches[dispatch].remove(position)),
                (None, _) => {}
            }
        }
    }

    /// All the cases of a case's function or operator.
    fn sibling_cases(&self, case: FunctionId, name: &Ident) -> &[FunctionId] {
        match self.model.modules[self.model.functions[case].module].definitions.get(&name.name) {
            _ if let Some(cases) = self.declared.operators.get(&name.name) => cases,
            Some(&Definition::Dispatch(dispatch)) => &self.model.dispatches[dispatch],
            _ => &[],
        }
    }

    fn mentions_own_class(&self, ty: TypeId, case: FunctionId) -> bool {
        let is_own = |class: ClassId| self.model.classes[class].module == self.model.functions[case].module;
        self.types.class_id(ty).is_some_and(is_own)
            || self.types.parts(ty).into_iter().any(|it| self.mentions_own_class(it, case))
    }

    /// Whether two cases differ at most in views and type arguments.
    fn has_same_classes(&self, a: FunctionId, b: FunctionId) -> bool {
        let head = |ty: TypeId| {
            self.types.map_alternatives(self.types.erase(ty), |one| match self.types.get(one) {
                Type::Class(class, _) => self.types.class(class, &[]),
                Type::Parameter(parameter) => {
                    self.bounds(parameter).first().map_or(TypeId::OBJECT, |&it| self.types.erase(it))
                }
                _ => one,
            })
        };
        let heads =
            |case: FunctionId| self.model.functions[case].parameters.iter().map(|it| head(it.ty)).collect::<Vec<_>>();
        heads(a) == heads(b)
    }
}
