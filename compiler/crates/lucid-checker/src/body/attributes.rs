//! Reading and writing `object.name`.

use super::BodyChecker;
use super::arguments::Argument;
use super::calls::{Callable, Owner};
use super::coercion::Reason;
use super::flow::{Narrowing, Path};
use super::names::Meaning;
use crate::checker::MaybeLabel;
use crate::habits;
use crate::known::is_private;
use crate::model::{ClassId, Definition, Member, VariableId};
use crate::relate::{Access, Found};
use crate::typed::{Expr, ExprKind, Place, Stmt, StmtKind};
use crate::types::{Type, TypeId, View};
use lucid_diagnostics::suggest::nearest;
use lucid_diagnostics::{Diagnostic, Span, msg};
use lucid_syntax::ast::{self, Ident};

/// The built-in way to copy an object with changes.
const REPLACE: &str = "replace";

impl BodyChecker<'_> {
    /// `source` is the whole expression.
    pub(super) fn attribute(&mut self, object: Meaning, name: &Ident, source: &ast::Expr) -> Meaning {
        let span = source.span;
        self.note_attribute(&object, name);
        let meaning = match object {
            Meaning::Module(module) => self.definition_meaning(self.module_member(self.module(), module, name), span),
            Meaning::Callable(Callable::Class { class, arguments }) => {
                self.class_attribute(class, arguments, name, span)
            }
            Meaning::Callable(function) => {
                let object = self.function_value(function, TypeId::HOLE, span);
                self.object_attribute(object, name, span)
            }
            Meaning::Parent(receiver) => self.parent_attribute(receiver, name, span),
            Meaning::Value(object) => self.object_attribute(object, name, span),
        };
        self.narrowed_meaning(source, name, meaning)
    }

    fn object_attribute(&mut self, object: Expr, name: &Ident, span: Span) -> Meaning {
        let object = match self.receiver(object, name) {
            Ok(object) => object,
            Err(stand_in) => return Meaning::Value(stand_in),
        };
        let is_callable = |one| {
            self.lookup(one, &name.name, Access::Read)
                .is_some_and(|it| matches!(it.member, Member::Methods(_) | Member::Statics(_)))
        };
        if self.types.alternatives(object.ty).into_iter().any(is_callable) {
            return Meaning::Callable(Callable::Member {
                owner: Owner::Object(object),
                name: name.clone(),
                arguments: None,
            });
        }
        Meaning::Value(self.by_alternative(object, |this, one| this.read_member(one, name, span)))
    }

    /// The object, once every alternative of it is known to have the member; otherwise what stands for the whole use.
    pub(super) fn receiver(&mut self, object: Expr, name: &Ident) -> Result<Expr, Expr> {
        let object = self.usable(object)?;
        if let ExprKind::Narrow(declared) = &object.kind
            && !self.types.is_union(declared.ty)
            && self.attribute_type(declared.ty, &name.name).is_some()
            && self.attribute_type(declared.ty, &name.name) == self.attribute_type(object.ty, &name.name)
        {
            return Ok(object.afresh());
        }
        let alternatives = self.types.alternatives(self.types.widen(object.ty));
        if !self.all_have(object.ty, &name.name) {
            return Err(self.missing_member(&object, name));
        }
        let parent = alternatives.iter().copied().map(Some).reduce(|a, b| self.common_parent(a?, b?)).flatten();
        let is_alike = |parent| {
            let shape = |ty| {
                let found = self.lookup(ty, &name.name, Access::Read)?;
                let results = found
                    .member
                    .functions()
                    .into_iter()
                    .map(|it| self.result_type(&found, self.model.functions[it].result));
                Some((self.readable_type(&found), results.collect::<Vec<_>>()))
            };
            shape(parent).is_some() && alternatives.iter().all(|&one| shape(one) == shape(parent))
        };
        Ok(match parent.filter(|&it| alternatives.len() > 1 && is_alike(it)) {
            Some(parent) => object.converted(parent),
            None => object,
        })
    }

    pub(super) fn all_have(&self, ty: TypeId, name: &str) -> bool {
        self.types.alternatives(ty).into_iter().all(|one| self.has_attribute(one, name))
    }

    fn has_attribute(&self, ty: TypeId, name: &str) -> bool {
        self.has_member(ty, name)
            || self.lookup(ty, name, Access::Write).is_some()
            || self.attribute_type(ty, name).is_some()
    }

    fn missing_member(&self, object: &Expr, name: &Ident) -> Expr {
        let ty = self.types.widen(object.ty);
        let lacking = self.types.alternatives(ty).into_iter().find(|&one| !self.has_attribute(one, &name.name));
        let lacking = lacking.unwrap_or(ty);
        if self.types.class_id(lacking).is_some_and(|class| self.is_incomplete(class)) {
            return Expr::invalid(name.span);
        }
        if let Some(error) = self
            .mistaken_dict(object)
            .filter(|_| self.declaration_of(ClassId::DICT, &name.name, Access::Read).is_some())
        {
            return self.fail(error);
        }
        let error = if lacking == ty {
            msg::no_member(name.span, self.show(ty), &name.name)
        } else {
            msg::alternative_lacks_member(name.span, self.show(ty), self.show(lacking), &name.name)
        };
        let names: Vec<_> =
            self.member_names(lacking).into_iter().filter(|it| !is_private(it) || is_private(&name.name)).collect();
        let help = habits::member_help(self, ty, &name.name)
            .or_else(|| nearest(&name.name, &names).map(msg::did_you_mean))
            .or_else(|| {
                habits::undeclared_field_help(self, ty, &name.name)
                    .filter(|_| self.frame().scope.class == self.types.class_id(ty))
            });
        self.fail(self.with_origin(error, object).maybe_help(help))
    }

    /// Points at where a variable got the type that the error is about.
    pub(super) fn with_origin(&self, error: Diagnostic, value: &Expr) -> Diagnostic {
        match &value.kind {
            ExprKind::Variable(variable) if !self.model.variables[*variable].name.is_empty() => {
                let variable = &self.model.variables[*variable];
                error.maybe_label(self.user_span(variable.span), msg::gets_its_type_here(&variable.name))
            }
            ExprKind::Field { object, .. } | ExprKind::Narrow(object) if self.types.has_view(object.ty) => {
                self.with_origin(error, object)
            }
            _ => error,
        }
    }

    /// Finds a member that the function being checked may use.
    pub(super) fn member(&self, ty: TypeId, name: &Ident, access: Access) -> Option<Found> {
        let found = self.lookup(ty, &name.name, access)?;
        if is_private(&name.name) && !self.sees_private_members(found.owner) {
            self.report(msg::private_member(name.span, &name.name, &self.model.classes[found.owner].name));
        }
        Some(found)
    }

    pub(super) fn sees_private_members(&self, owner: ClassId) -> bool {
        self.is_library(self.module()) || self.frame().scope.class.is_some_and(|class| self.descends_from(class, owner))
    }

    /// A field, a getter or a class variable of an object that is not of a union type.
    pub(super) fn read_member(&mut self, object: Expr, name: &Ident, span: Span) -> Expr {
        if let Type::Record(fields) = self.types.get(object.ty)
            && let Some(index) = fields.iter().position(|(field, _)| *field == name.name)
        {
            return object.field(index, fields[index].1, span);
        }
        let Some(found) = self.member(object.ty, name, Access::Read) else {
            return self.fail(msg::no_getter(name.span, &name.name));
        };
        let ty = self.readable_type(&found).unwrap_or(TypeId::ERROR);
        match found.member {
            Member::Field(index) => object.field(index, ty, span),
            Member::Property { .. } if let Some(error) = self.viewed_bound_error(&found, name) => self.fail(error),
            Member::Property { getter: Some(getter), .. } => {
                let signature = self.method_signature(getter, &found, object);
                Expr { ty, ..self.call_signatures(vec![signature], Vec::new(), TypeId::HOLE, span) }
            }
            Member::Variable(variable) if self.is_steady(&object) => self.read(variable, span),
            Member::Variable(variable) => {
                Expr { span, ..Expr::block(vec![object.statement()], self.read(variable, span)) }
            }
            _ => self.fail(msg::no_getter(name.span, &name.name)),
        }
    }

    fn class_attribute(&mut self, class: ClassId, arguments: Option<Vec<TypeId>>, name: &Ident, span: Span) -> Meaning {
        let declaration = &self.model.classes[class];
        let class_name = declaration.name.clone();
        let is_opaque = self.is_library(declaration.module) && !self.is_library(self.module());
        let can_be_replaced = !declaration.is_trait() && !is_opaque;
        match self.member(self.own_type(class), name, Access::Read) {
            Some(Found { member: Member::Variable(variable), .. }) => Meaning::Value(self.read(variable, span)),
            Some(Found { member: Member::Statics(functions), owner, .. })
                if owner != class && self.model.functions[functions[0]].role == crate::model::Role::Factory =>
            {
                let error =
                    msg::factory_not_inherited(name.span, &name.name, &self.model.classes[owner].name, class_name);
                Meaning::Value(self.fail(error))
            }
            Some(Found { member: member @ (Member::Statics(_) | Member::Methods(_)), owner, .. }) => {
                if owner != class && matches!(member, Member::Statics(_)) {
                    self.memory.class_methods.inherited.insert(name.span, (class, name.name.clone()));
                }
                Meaning::Callable(Callable::Member {
                    owner: Owner::Class(class, arguments),
                    name: name.clone(),
                    arguments: None,
                })
            }
            _ if name.name == REPLACE && can_be_replaced => Meaning::Callable(Callable::Replace(class)),
            Some(_) => Meaning::Value(self.fail(msg::needs_an_object(name.span, &name.name, class_name))),
            None => {
                Meaning::Value(self.missing_member(&Expr::new(ExprKind::Invalid, self.own_type(class), span), name))
            }
        }
    }

    /// The member that the class being declared would have without its own.
    pub(super) fn inherited_member(&self, receiver: TypeId, name: &Ident, access: Access) -> Option<Found> {
        let class = self.frame().scope.class?;
        let declarations = self.declarations_of(class, &name.name, access);
        let mut inherited =
            declarations.into_iter().filter(|&(owner, member)| owner != class && self.is_provided(member, access));
        let (owner, member) = inherited.next()?;
        let (view, instance) = self.types.split_view(receiver);
        let mut found = self.found(member.clone(), owner, self.own_type(class), view);
        if self.model.classes[class].is_trait() {
            found.generics[0].1 = instance;
        }
        Some(found)
    }

    fn parent_attribute(&mut self, receiver: Expr, name: &Ident, span: Span) -> Meaning {
        let Some(found) = self.inherited_member(receiver.ty, name, Access::Read) else {
            return Meaning::Value(self.fail(msg::nothing_inherited(name.span, &name.name)));
        };
        match found.member {
            Member::Methods(_) => Meaning::Callable(Callable::Member {
                owner: Owner::Parent(receiver),
                name: name.clone(),
                arguments: None,
            }),
            Member::Property { getter: Some(getter), .. } => {
                let ty = self.readable_type(&found).unwrap_or(TypeId::ERROR);
                let signature = self.method_signature(getter, &found, receiver).exact();
                Meaning::Value(Expr { ty, ..self.call_signatures(vec![signature], Vec::new(), TypeId::HOLE, span) })
            }
            _ => self.object_attribute(receiver, name, span),
        }
    }

    pub(super) fn stored_attribute_type(&self, object: TypeId, name: &Ident) -> Option<TypeId> {
        let found = self.lookup(*self.types.alternatives(object).first()?, &name.name, Access::Write)?;
        match found.member {
            Member::Property { setter, .. } => {
                Some(self.parameter_type(&found, self.model.functions[setter?].explicit_parameters().first()?.ty))
            }
            _ => self.readable_type(&found),
        }
    }

    /// The value has been checked first, and is evaluated first.
    pub(super) fn store_attribute(
        &mut self,
        object: Meaning,
        name: &Ident,
        value: Expr,
        path: Option<Path>,
        out: &mut Vec<Stmt>,
    ) {
        self.note_attribute(&object, name);
        let held = match object {
            Meaning::Value(object) => self.store_in_object(object, name, value, out),
            Meaning::Parent(receiver) => match self.inherited_member(receiver.ty, name, Access::Write) {
                Some(found @ Found { member: Member::Property { setter: Some(setter), .. }, .. })
                    if found.view.is_none() =>
                {
                    let signature = self.method_signature(setter, &found, receiver).exact();
                    out.push(
                        self.call_signatures(vec![signature], vec![Argument::value(value)], TypeId::HOLE, name.span)
                            .statement(),
                    );
                    None
                }
                _ => self.store_in_object(receiver, name, value, out),
            },
            other => self.shared_variable(other, name).and_then(|variable| {
                self.refuse_if_final(variable, name.span);
                let declared = self.model.variables[variable].ty;
                let value = self.coerce(value, declared, Reason::Variable(variable));
                let held = self.held_alternatives(declared, value.ty);
                out.push(Stmt::assign(variable, value));
                held
            }),
        };
        let Some(path) = path else { return };
        self.change_flow(|flow| {
            flow.forget(&path);
            held.into_iter().for_each(|ty| flow.narrow(path.clone(), Narrowing { ty, is_certain: false }));
        });
    }

    /// What a store narrows its place to. That it holds `none` is of no use to a read, and soon stops being true.
    fn held_alternatives(&self, declared: TypeId, stored: TypeId) -> Option<TypeId> {
        Some(self.narrow_by_assignment(declared, stored)).filter(|&it| it != declared && it != TypeId::NONE)
    }

    /// The variable that `module.name` or `Class.name` assigns.
    fn shared_variable(&mut self, owner: Meaning, name: &Ident) -> Option<VariableId> {
        match owner {
            Meaning::Module(module) => match self.module_member(self.module(), module, name) {
                Definition::Variable(module, known_as) => {
                    if self.memory.shared.insert((module, known_as.clone())) {
                        self.learn();
                    }
                    return self.module_variable(module, &Ident { name: known_as, span: name.span });
                }
                Definition::Broken => return None,
                _ => {}
            },
            Meaning::Callable(Callable::Class { class, arguments }) => {
                match self.class_attribute(class, arguments, name, name.span) {
                    Meaning::Value(Expr { kind: ExprKind::Variable(variable), .. }) => return Some(variable),
                    Meaning::Value(_) => return None,
                    _ => {}
                }
            }
            _ => {}
        }
        self.report(msg::not_assignable(name.span, &name.name));
        None
    }

    fn store_in_object(&mut self, object: Expr, name: &Ident, value: Expr, out: &mut Vec<Stmt>) -> Option<TypeId> {
        let object = self.receiver(object, name).map_err(|stand_in| out.push(stand_in.statement())).ok()?;
        let declared = self.stored_attribute_type(object.ty, name);
        let is_single = self.types.alternatives(object.ty).len() == 1;
        let value = match declared {
            Some(declared) if self.accepts(&value, declared) && is_single => {
                self.coerce(value, declared, Reason::Plain)
            }
            _ => value,
        };
        let is_field =
            self.lookup(object.ty, &name.name, Access::Write).is_some_and(|it| matches!(it.member, Member::Field(_)));
        let held = declared.filter(|_| is_field).and_then(|it| self.held_alternatives(it, value.ty));
        if is_single {
            let value = if self.is_steady(&object) { value } else { self.hold(value, out) };
            out.extend(self.store_member(object, name, value));
        } else {
            let value = self.hold(value, out);
            let stores = self.by_alternative(object, |this, one| {
                Expr::block(this.store_member(one, name, value.clone()).into_iter().collect(), Expr::none(name.span))
            });
            out.push(stores.statement());
        }
        held
    }

    fn store_member(&mut self, object: Expr, name: &Ident, value: Expr) -> Option<Stmt> {
        let span = object.span.to(name.span);
        let error = match self.member(object.ty, name, Access::Write) {
            None if matches!(self.types.get(object.ty), Type::Record(_)) => {
                msg::record_field_assigned(span, &name.name)
            }
            None => msg::no_setter(name.span, &name.name),
            Some(found) => match found.member {
                Member::Field(index) if self.model.classes[found.owner].fields[index].is_final => {
                    msg::final_field_assigned(span, &name.name, &self.model.classes[found.owner].name)
                }
                Member::Field(_) | Member::Property { .. } if found.view.is_some() => {
                    self.write_through_view(&object, span)
                }
                Member::Field(index) => {
                    let reason = Reason::Slot(name.name.clone(), self.model.classes[found.owner].fields[index].span);
                    let value = self.coerce(value, self.readable_type(&found)?, reason);
                    return Some(Stmt::new(StmtKind::Assign(Place::Field { object, index }, value), span));
                }
                Member::Property { setter, .. } => {
                    let signature = self.method_signature(setter?, &found, object);
                    return Some(
                        self.call_signatures(vec![signature], vec![Argument::value(value)], TypeId::HOLE, span)
                            .statement(),
                    );
                }
                Member::Variable(_) => {
                    msg::class_variable_through_object(span, &name.name, &self.model.classes[found.owner].name)
                }
                Member::Methods(_) | Member::Statics(_) => msg::not_assignable(name.span, &name.name),
            },
        };
        self.report(error);
        None
    }

    pub(super) fn write_through_view(&self, object: &Expr, span: Span) -> Diagnostic {
        let error = match self.types.split_view(object.ty).0 {
            Some(View::Frozen) => msg::write_to_frozen(span, self.show(object.ty)),
            _ => msg::write_through_view(span, self.show(object.ty)),
        };
        self.with_origin(error, object)
    }
}
