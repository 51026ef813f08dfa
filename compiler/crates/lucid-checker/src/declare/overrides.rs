//! Checking that the member which a class has under a name can stand for every other declaration of that name.

use super::Source;
use crate::checker::{Checker, MaybeLabel};
use crate::known::special;
use crate::model::{ClassId, Execution, FunctionId, Home, Member, Name, Role};
use crate::relate::Access;
use crate::typed::{self, Body, Expr, ExprKind, Place, Stmt, StmtKind};
use crate::types::{TypeId, View};
use lucid_diagnostics::{Message, Span, msg};
use lucid_syntax::ast::{self, Ident};
use std::rc::Rc;

/// A member with the class that declares it.
type Declaration = (ClassId, Member);

impl Checker {
    pub(super) fn check_inheritance(&mut self, class: ClassId, header: Span) {
        let names: indexmap::IndexSet<Name> = self.member_names(self.own_type(class)).into_iter().collect();
        for name in &names {
            let reported = self.diagnostics.borrow().len();
            for access in [Access::Read, Access::Write] {
                if self.diagnostics.borrow().len() == reported {
                    self.check_member(class, header, name, access);
                }
            }
        }
    }

    fn check_member(&mut self, class: ClassId, header: Span, name: &Name, access: Access) {
        let Some(winner) = self.declaration_of(class, name, access).map(|(owner, it)| (owner, it.clone())) else {
            return;
        };
        let is_factory =
            |member: &Member| member.functions().iter().any(|&it| self.model.functions[it].role == Role::Factory);
        let others =
            self.declarations_of(class, name, access).into_iter().filter(|it| it.0 != winner.0 && !is_factory(it.1));
        let others: Vec<Declaration> = others.map(|(owner, member)| (owner, member.clone())).collect();
        let own_span = self.user_span(self.place_of(&winner, access)).filter(|_| winner.0 == class);
        if is_factory(&winner.1) {
            return;
        }
        if own_span.is_some() {
            self.check_override_keyword(&winner, &others, access);
        }
        for other in others {
            let is_checked_elsewhere = winner.0 != class
                && self.model.classes[class].ancestors[1..]
                    .iter()
                    .any(|&(base, _)| self.descends_from(base, winner.0) && self.descends_from(base, other.0));
            let span = own_span.unwrap_or(header);
            let (place, owner) =
                (self.user_span(self.place_of(&other, access)), self.model.classes[other.0].name.clone());
            if let (Member::Field(index), Member::Property { .. }) = (&winner.1, &other.1) {
                self.provide_accessor(winner.0, *index, access);
            }
            if is_checked_elsewhere
                || (place.is_none() && self.is_library(self.model.classes[winner.0].module) && own_span.is_none())
            {
                continue;
            }
            let is_default = |it: &Declaration| self.model.classes[it.0].is_trait() && self.is_provided(&it.1, access);
            if is_default(&winner) && is_default(&other) && !self.descends_from(winner.0, other.0) {
                self.report(msg::conflicting_defaults(header, name, &self.model.classes[winner.0].name, owner));
                return;
            }
            if let Err(reason) = self.can_replace(class, &winner, &other, access) {
                self.report(
                    msg::incompatible_member(span, name, owner, reason).maybe_label(place, msg::declared_here(name)),
                );
                return;
            }
        }
    }

    fn place_of(&self, (owner, member): &Declaration, access: Access) -> Span {
        let function = self.accessed_functions(member, access).first().map(|&it| self.model.functions[it].span);
        function.unwrap_or_else(|| self.member_span(*owner, member))
    }

    fn syntax_of(&self, function: FunctionId) -> Option<&ast::Function> {
        match &self.declared.sources.get(&function)?.0 {
            Source::Function(syntax) => Some(syntax),
            _ => None,
        }
    }

    fn check_override_keyword(&self, (class, member): &Declaration, inherited: &[Declaration], access: Access) {
        let Some(syntax) = self.accessed_functions(member, access).first().and_then(|&it| self.syntax_of(it)) else {
            return;
        };
        let name = &syntax.name;
        // What the language gives every class is replaced without a word, even where the library spells it out.
        let is_given = |owner: ClassId| owner == ClassId::BASE_EXCEPTION || self.model.classes[owner].is_structural;
        let is_function = |member: &Member| !member.functions().is_empty();
        let replaced =
            inherited.iter().find(|(owner, it)| is_function(it) && self.is_provided(it, access) && !is_given(*owner));
        match replaced {
            Some((owner, _)) if !syntax.is_override && !syntax.is_broken => {
                let error = msg::missing_override(name.span, &name.name, &self.model.classes[*owner].name);
                self.report(error.fix([(syntax.header.before(), "override ".to_owned())]));
            }
            None if special::READ_ONLY.contains(&name.name.as_str()) => {}
            None if syntax.is_override && inherited.is_empty() && !self.is_incomplete(*class) => {
                let (error, names) =
                    (msg::nothing_to_override(name.span, &name.name), self.member_names(self.own_type(*class)));
                self.report(lucid_diagnostics::suggest::with_suggestion(error, &name.name, &names));
            }
            _ => {}
        }
    }

    fn can_replace(&self, class: ClassId, new: &Declaration, old: &Declaration, access: Access) -> Result<(), Message> {
        let instance = self.own_type(class);
        let seen = |(owner, member): &Declaration| self.found(member.clone(), *owner, instance, None).generics;
        let (new_generics, old_generics) = (seen(new), seen(old));
        let olds = self.accessed_functions(&old.1, access);
        match (&new.1, &old.1) {
            (Member::Field(index), Member::Property { .. }) => {
                let field = &self.model.classes[new.0].fields[*index];
                let (ty, accessor) = (self.types.substitute(field.ty, &new_generics), &self.model.functions[olds[0]]);
                let wanted = accessor.explicit_parameters().first().map_or(accessor.result, |it| it.ty);
                let wanted = self.types.substitute(wanted, &old_generics);
                let (from, to) = if access == Access::Read { (ty, wanted) } else { (wanted, ty) };
                match access {
                    Access::Write if field.is_final => Err(msg::reason_must_be_writable()),
                    _ if accessor.is_final => Err(msg::reason_final()),
                    _ if !self.is_subtype(from, to) => Err(msg::reason_type(self.show(wanted))),
                    _ => Ok(()),
                }
            }
            (Member::Methods(_), Member::Methods(_)) | (Member::Property { .. }, Member::Property { .. }) => {
                let news = self.accessed_functions(&new.1, access);
                olds.iter().try_for_each(|&old| {
                    let outcomes =
                        news.iter().map(|&new| self.keeps_signature((new, &new_generics), (old, &old_generics)));
                    outcomes.reduce(Result::or).unwrap_or(Ok(()))
                })
            }
            (Member::Statics(_), Member::Statics(_)) => Ok(()),
            (_, Member::Field(_) | Member::Variable(_)) => Err(msg::reason_stored()),
            (_, Member::Property { .. }) => Err(msg::reason_property()),
            (_, Member::Methods(_)) => Err(msg::reason_method()),
            (_, Member::Statics(_)) => Err(msg::reason_class_method()),
        }
    }

    fn keeps_signature(
        &self,
        new: (FunctionId, &crate::types::Substitution),
        old: (FunctionId, &crate::types::Substitution),
    ) -> Result<(), Message> {
        let (function, inherited) = (&self.model.functions[new.0], &self.model.functions[old.0]);
        let (own, theirs) = (|ty| self.types.substitute(ty, new.1), |ty| self.types.substitute(ty, old.1));
        let is_frozen =
            |it: &crate::model::Function| self.types.split_view(it.parameters[0].ty).0 == Some(View::Frozen);
        if function.is_broken || inherited.is_broken {
            return Ok(());
        }
        if inherited.is_final {
            return Err(msg::reason_final());
        }
        if !inherited.own_generics().is_empty() || !function.own_generics().is_empty() {
            return Err(msg::reason_generic());
        }
        if (inherited.is_read_only && !function.is_read_only) || (is_frozen(function) && !is_frozen(inherited)) {
            return Err(msg::reason_read_only());
        }
        let (parameters, wanted) = (function.explicit_parameters(), inherited.explicit_parameters());
        if parameters.len() != wanted.len() {
            return Err(msg::reason_parameter_count(wanted.len()));
        }
        // Nothing passes these by name.
        let has_free_names =
            self.is_library(inherited.module) || function.role == Role::Setter || function.name.starts_with("__");
        for (position, (parameter, wanted)) in parameters.iter().zip(wanted).enumerate() {
            let (ty, wanted_type) = (own(parameter.ty), theirs(wanted.ty));
            let given =
                if self.is_library(inherited.module) { self.types.without_view(wanted_type) } else { wanted_type };
            if !has_free_names && (parameter.name != wanted.name || parameter.kind != wanted.kind) {
                return Err(msg::reason_parameter_name(&wanted.name));
            }
            if !(self.is_same(self.types.erase(ty), self.types.erase(wanted_type)) && self.is_subtype(given, ty)) {
                return Err(msg::reason_parameter_type(&wanted.name, self.show(wanted_type)));
            }
            match (self.default_text(new.0, position), self.default_text(old.0, position)) {
                (own, wanted) if own == wanted => {}
                (_, Some(default)) => return Err(msg::reason_default(&wanted.name, default)),
                (_, None) => return Err(msg::reason_no_default(&wanted.name)),
            }
        }
        let result = theirs(inherited.result);
        if self.is_subtype(own(function.result), result) { Ok(()) } else { Err(msg::reason_result(self.show(result))) }
    }

    fn default_text(&self, function: FunctionId, position: usize) -> Option<String> {
        let default = self.syntax_of(function)?.parameters.get(position + 1)?.default.as_ref()?;
        Some(self.text(default.span).replace('\'', "\"").split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Writes the getter or setter through which a trait's user reaches a field.
    fn provide_accessor(&mut self, class: ClassId, index: usize, access: Access) {
        let key = (class, index, access == Access::Write);
        if self.declared.accessors.contains_key(&key) {
            return;
        }
        let crate::model::Field { name, span, ty, .. } = self.model.classes[class].fields[index].clone();
        let role = if access == Access::Write { Role::Setter } else { Role::Getter };
        let id = self.new_accessor(class, &Ident { name, span }, ty, role);
        self.model.functions[id].execution = Execution::Direct;
        let declared = self.model.functions[id].parameters.clone();
        let parameters: Vec<_> =
            declared.iter().map(|it| self.new_variable(it.name.clone(), span, it.ty, Home::Local(id))).collect();
        let read = |position: usize| -> typed::Expr {
            Expr::new(ExprKind::Variable(parameters[position]), declared[position].ty, span)
        };
        let statement = match access {
            Access::Read => Stmt::returning(read(0).field(index, ty, span)),
            Access::Write => Stmt::new(StmtKind::Assign(Place::Field { object: read(0), index }, read(1)), span),
        };
        self.bodies.insert(id, Rc::new(Body { parameters, statements: vec![statement] }));
        self.declared.accessors.insert(key, id);
    }

    /// The special methods that the language calls must take and give what it expects.
    pub(super) fn check_special_members(&self, class: ClassId) {
        for (name, member) in &self.model.classes[class].members {
            let wanted: (&[Option<TypeId>], TypeId, &str) = match name.as_str() {
                special::STR | special::REPR => (&[], TypeId::STR, "(self) -> str"),
                special::LEN | special::HASH => (&[], TypeId::INT, "(self) -> int"),
                special::BOOL => (&[], TypeId::BOOL, "(self) -> bool"),
                special::FORMAT => (&[Some(TypeId::STR)], TypeId::STR, "(self, spec: str) -> str"),
                name if special::is_comparison(name) || name == special::CONTAINS => {
                    (&[None], TypeId::BOOL, "(self, other: T) -> bool")
                }
                _ => (&[], TypeId::ERROR, ""),
            };
            let Some(span) = self.user_span(self.member_span(class, member)) else { continue };
            for id in member.functions() {
                self.check_accessor_shape(id);
            }
            let is_right = |&id: &FunctionId| {
                let function = &self.model.functions[id];
                let parameters = function.explicit_parameters();
                function.is_broken
                    || (parameters.len() == wanted.0.len()
                        && parameters
                            .iter()
                            .zip(wanted.0)
                            .all(|(it, given)| given.is_none_or(|ty| self.is_subtype(ty, it.ty)))
                        && self.is_subtype(function.result, wanted.1))
            };
            if wanted.1 != TypeId::ERROR && !matches!(member, Member::Methods(methods) if methods.iter().all(is_right))
            {
                self.report(msg::special_method_signature(span, name, wanted.2));
            }
        }
    }

    fn check_accessor_shape(&self, id: FunctionId) {
        let function = &self.model.functions[id];
        let is_plain = function.own_generics().is_empty();
        match (function.role, function.explicit_parameters()) {
            _ if function.is_broken => {}
            (Role::Getter, []) | (Role::Setter, [_]) if is_plain => {}
            (Role::Getter, _) => self.report(msg::getter_shape(function.span, &function.name)),
            (Role::Setter, _) => self.report(msg::setter_shape(function.span, &function.name)),
            _ => {}
        }
    }
}
