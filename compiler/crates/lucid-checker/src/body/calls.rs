//! What can be called, and the signatures that each offers.

use super::BodyChecker;
use super::arguments::Argument;
use super::names::Meaning;
use crate::habits;
use crate::known::special;
use crate::model::{ClassId, DispatchId, FunctionId, Member, Name, Parameter, ParameterId, Role, VariableId};
use crate::relate::{Access, Found};
use crate::sharing::SPAWN;
use crate::typed::{Callee, Expr, ExprKind};
use crate::types::{Type, TypeId, View};
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, Ident, ParameterKind};

/// `arguments` are the type arguments, where they are written.
#[derive(Clone)]
pub(super) enum Callable {
    /// `variable` holds a nested or decorated function.
    Functions {
        overloads: Vec<FunctionId>,
        variable: Option<VariableId>,
        arguments: Option<Vec<TypeId>>,
    },
    Dispatch(DispatchId),
    Class {
        class: ClassId,
        arguments: Option<Vec<TypeId>>,
    },
    Member {
        owner: Owner,
        name: Ident,
        arguments: Option<Vec<TypeId>>,
    },
    /// `construct`, in a factory of this class.
    Construct(ClassId),
    Replace(ClassId),
    Value(Expr),
}

#[derive(Clone)]
pub(super) enum Owner {
    Object(Expr),
    /// `super`, with its `self`.
    Parent(Expr),
    Class(ClassId, Option<Vec<TypeId>>),
}

/// One way to call something. Its types are as they were declared, with no type parameter replaced.
#[derive(Clone)]
pub(super) struct Signature {
    pub(super) name: Name,
    pub(super) declared_at: Span,
    pub(super) target: Target,
    pub(super) receiver: Option<Expr>,
    /// Without the receiver.
    pub(super) parameters: Vec<Parameter>,
    pub(super) result: TypeId,
    /// The type parameters that the call must infer.
    pub(super) open: Vec<ParameterId>,
    /// Those whose arguments are written at the call, and so must be checked against their bounds.
    pub(super) written: Vec<ParameterId>,
    /// What the others stand for in the parameters, and in the result.
    pub(super) taken: Vec<(ParameterId, TypeId)>,
    pub(super) given: Vec<(ParameterId, TypeId)>,
    pub(super) is_broken: bool,
}

#[derive(Clone)]
pub(super) enum Target {
    Function(FunctionId),
    Method(FunctionId),
    Nested(FunctionId, VariableId),
    Value(Expr),
    Construct(ClassId),
}

impl Signature {
    /// Calls this very method, whatever the receiver's class has.
    pub(super) fn exact(self) -> Signature {
        match self.target {
            Target::Method(function) => Signature { target: Target::Function(function), ..self },
            _ => self,
        }
    }

    pub(super) fn function(&self) -> Option<FunctionId> {
        match self.target {
            Target::Function(function) | Target::Method(function) | Target::Nested(function, _) => Some(function),
            Target::Value(_) | Target::Construct(_) => None,
        }
    }

    fn settle(&mut self, parameter: ParameterId, ty: TypeId) {
        self.open.retain(|&it| it != parameter);
        self.taken.push((parameter, ty));
        self.given.push((parameter, ty));
    }

    pub(super) fn with_written(mut self, parameters: &[ParameterId], arguments: Option<&[TypeId]>) -> Signature {
        for (&parameter, &ty) in parameters.iter().zip(arguments.unwrap_or_default()) {
            self.settle(parameter, ty);
            self.written.push(parameter);
        }
        self
    }
}

impl BodyChecker<'_> {
    pub(super) fn call_expression(
        &mut self,
        callee: &ast::Expr,
        written: &[ast::Argument],
        hint: TypeId,
        span: Span,
    ) -> Expr {
        let callable = self.callable(callee);
        self.hint_at_signatures(&callable, written, callee.span.after().to(span.after()));
        if let (Callable::Functions { overloads, .. }, [ast::Argument::Positional(work), rest @ ..]) =
            (&callable, written)
            && self.threading_function(SPAWN) == Some(overloads[0])
        {
            // `spawn(f, a, b)` is `spawn(def: f(a, b))`, with the arguments evaluated now.
            let (work, arguments) = (self.callable(work), self.arguments(rest));
            let work = self.partial_call(work, arguments, TypeId::HOLE, span);
            return self.call(callable, vec![Argument::value(work)], hint, span);
        }
        let arguments = self.arguments(written);
        if arguments.iter().any(Argument::is_left_open) {
            return self.partial_call(callable, arguments, hint, span);
        }
        self.call(callable, arguments, hint, span)
    }

    fn callable(&mut self, callee: &ast::Expr) -> Callable {
        match self.meaning(callee) {
            Meaning::Callable(callable) => callable,
            other => Callable::Value(self.value_of(other, TypeId::HOLE, callee.span)),
        }
    }

    pub(super) fn call(&mut self, callable: Callable, arguments: Vec<Argument>, hint: TypeId, span: Span) -> Expr {
        match callable {
            Callable::Dispatch(dispatch) => self.dispatch_call(dispatch, arguments, span),
            Callable::Replace(class) => self.replace(class, arguments, span),
            Callable::Class { class, arguments: written } => self.instantiate(class, written, arguments, hint, span),
            Callable::Member { owner: Owner::Object(object), name, arguments: written }
                if self.types.is_union(self.types.widen(object.ty)) =>
            {
                self.by_alternative(object, |this, one| {
                    let member =
                        Callable::Member { owner: Owner::Object(one), name: name.clone(), arguments: written.clone() };
                    this.call(member, arguments.clone(), hint, span)
                })
            }
            Callable::Member { owner: Owner::Class(class, _), name, .. } if self.is_method_of(class, &name.name) => {
                self.call_unbound(class, &name, arguments, hint, span)
            }
            Callable::Value(value) if self.types.is_union(value.ty) && self.is_callable(value.ty) => {
                self.by_alternative(value, |this, one| this.call(Callable::Value(one), arguments.clone(), hint, span))
            }
            callable => match self.signatures(callable, span) {
                Ok(signatures) => self.call_signatures(signatures, arguments, hint, span),
                Err(stand_in) => self.abandon(arguments, stand_in),
            },
        }
    }

    /// Calls a method that every alternative of the object is known to have.
    pub(super) fn call_member(&mut self, object: Expr, name: &str, arguments: Vec<Argument>, span: Span) -> Expr {
        let name = Ident { name: name.into(), span };
        self.call(
            Callable::Member { owner: Owner::Object(object), name, arguments: None },
            arguments,
            TypeId::HOLE,
            span,
        )
    }

    /// Calls a function whose arguments are known to fit, and to be all there.
    pub(super) fn call_exactly(
        &self,
        function: FunctionId,
        type_arguments: Vec<TypeId>,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let declaration = &self.model.functions[function];
        let ty = self.types.instantiate(declaration.result, &declaration.generics, &type_arguments);
        Expr::new(ExprKind::Call { callee: Callee::Function { function, type_arguments }, arguments }, ty, span)
    }

    fn is_callable(&self, ty: TypeId) -> bool {
        let is_callable =
            |one| matches!(self.types.get(one), Type::Function(..)) || self.has_member(one, special::CALL);
        self.types.alternatives(ty).into_iter().all(is_callable)
    }

    pub(super) fn is_method_of(&self, class: ClassId, name: &str) -> bool {
        matches!(self.declaration_of(class, name, Access::Read), Some((_, Member::Methods(_))))
    }

    /// At least one, or else what stands for the whole call. Only `call` deals with a callable that has none.
    pub(super) fn signatures(&mut self, callable: Callable, span: Span) -> Result<Vec<Signature>, Expr> {
        match callable {
            Callable::Functions { overloads, variable, arguments } => {
                let signature = |this: &Self, function| {
                    let mut signature = this.function_signature(function);
                    if let Some(variable) = variable {
                        signature.target = this.held_function(function, variable, span);
                    }
                    signature
                };
                Ok(self.with_type_arguments(
                    overloads.iter().map(|&it| signature(self, it)).collect(),
                    arguments.as_deref(),
                ))
            }
            Callable::Class { class, arguments } => self.constructors(class, arguments.as_deref(), span),
            Callable::Construct(class) => {
                let own = self.types.parameters(&self.model.classes[class].parameters);
                let is_exact = self.model.functions[self.frames[0].function].result == self.own_type(class);
                Ok(vec![self.generated_constructor(class, Some(&own[..]).filter(|_| is_exact), span)?])
            }
            Callable::Member { owner, name, arguments } => {
                let signatures = self.member_signatures(owner, &name, span)?;
                Ok(self.with_type_arguments(signatures, arguments.as_deref()))
            }
            Callable::Value(value) => self.value_signatures(value, span),
            Callable::Dispatch(_) | Callable::Replace(_) => Err(Expr::invalid(span)),
        }
    }

    fn held_function(&self, function: FunctionId, variable: VariableId, span: Span) -> Target {
        let declaration = &self.model.functions[function];
        let is_in_module = declaration.enclosing.is_none_or(|it| self.model.functions[it].role == Role::ModuleBody);
        if declaration.decorated.is_some() || (is_in_module && declaration.generics.is_empty()) {
            Target::Value(self.read(variable, span))
        } else {
            Target::Nested(function, variable)
        }
    }

    fn with_type_arguments(&self, signatures: Vec<Signature>, written: Option<&[TypeId]>) -> Vec<Signature> {
        let Some(written) = written else { return signatures };
        let instantiate = |signature: Signature| {
            let generics = self.model.functions[signature.function()?].own_generics();
            (generics.len() == written.len()).then(|| signature.with_written(generics, Some(written)))
        };
        let fitting: Vec<Signature> = signatures.iter().cloned().filter_map(instantiate).collect();
        if fitting.is_empty() { signatures } else { fitting }
    }

    /// The name of a generic thing and how many type arguments it takes, which for overloads depends on the number given.
    pub(super) fn generic_arity(&self, callable: &Callable, given: usize) -> (Name, usize) {
        let functions = match callable {
            Callable::Class { class, .. } | Callable::Construct(class) | Callable::Replace(class) => {
                return (self.model.classes[*class].name.clone(), self.model.classes[*class].parameters.len());
            }
            Callable::Functions { overloads, .. } => overloads.clone(),
            Callable::Dispatch(dispatch) => self.model.dispatches[*dispatch].clone(),
            Callable::Member { owner, name, .. } => {
                let ty = match owner {
                    Owner::Object(object) | Owner::Parent(object) => self.types.alternatives(object.ty)[0],
                    Owner::Class(class, _) => self.own_type(*class),
                };
                self.lookup(ty, &name.name, Access::Read).map(|it| it.member.functions()).unwrap_or_default()
            }
            Callable::Value(_) => Vec::new(),
        };
        let arities =
            functions.iter().map(|&it| &self.model.functions[it]).map(|it| (it.name.clone(), it.own_generics().len()));
        arities.min_by_key(|(_, arity)| *arity != given).unwrap_or_default()
    }

    pub(super) fn function_signature(&self, function: FunctionId) -> Signature {
        let declaration = &self.model.functions[function];
        let name = match (declaration.role, declaration.owner) {
            (Role::Factory, Some(class)) if declaration.name == special::INIT => &self.model.classes[class].name,
            _ => &declaration.name,
        };
        Signature {
            name: name.clone(),
            declared_at: declaration.span,
            target: Target::Function(function),
            receiver: None,
            parameters: declaration.explicit_parameters().to_vec(),
            result: declaration.result,
            open: declaration.generics.clone(),
            written: Vec::new(),
            taken: Vec::new(),
            given: Vec::new(),
            is_broken: declaration.is_broken,
        }
    }

    pub(super) fn method_signature(&self, method: FunctionId, found: &Found, receiver: Expr) -> Signature {
        let declaration = &self.model.functions[method];
        let is_leaf = |class: ClassId| self.model.classes[class].is_leaf();
        let is_exact =
            declaration.has_body() && (declaration.is_final || self.types.class_id(receiver.ty).is_some_and(is_leaf));
        let (given, mut parameters) = (self.generics_given(found), declaration.explicit_parameters().to_vec());
        // What the method passes to a function that it takes is something that it gives.
        for parameter in parameters.iter_mut().filter(|_| found.view.is_some()) {
            if let Type::Function(takes, gives) = self.types.get(parameter.ty) {
                let takes: Vec<TypeId> = takes.iter().map(|&it| self.types.substitute(it, &given)).collect();
                parameter.ty = self.types.function(&takes, gives);
            }
        }
        Signature {
            parameters,
            target: if is_exact { Target::Function(method) } else { Target::Method(method) },
            receiver: Some(receiver),
            open: declaration.own_generics().to_vec(),
            taken: self.generics_taken(found),
            given,
            ..self.function_signature(method)
        }
    }

    fn member_signatures(&mut self, owner: Owner, name: &Ident, span: Span) -> Result<Vec<Signature>, Expr> {
        let (found, object, is_exact) = match owner {
            Owner::Object(object) => (self.member(object.ty, name, Access::Read), object, false),
            Owner::Parent(object) => (self.inherited_member(object.ty, name, Access::Read), object, true),
            Owner::Class(class, arguments) => return Ok(self.static_signatures(class, arguments.as_deref(), name)),
        };
        match found {
            Some(ref found @ Found { member: Member::Methods(ref overloads), .. }) => {
                let signatures = self.method_signatures(overloads, found, object, name)?;
                Ok(signatures.into_iter().map(|it| if is_exact { it.exact() } else { it }).collect())
            }
            Some(Found { member: Member::Statics(_), owner, .. }) => match self.types.class_of(object.ty) {
                Some((class, arguments)) if self.is_steady(&object) => {
                    Ok(self.static_signatures(class, Some(&arguments), name))
                }
                _ => Err(self.fail(msg::needs_the_class(name.span, &name.name, &self.model.classes[owner].name))),
            },
            _ => {
                let value = self.read_member(object, name, span);
                self.value_signatures(value, span)
            }
        }
    }

    fn method_signatures(
        &self,
        overloads: &[FunctionId],
        found: &Found,
        object: Expr,
        name: &Ident,
    ) -> Result<Vec<Signature>, Expr> {
        let needs_frozen = |method: FunctionId| {
            self.model.functions[method]
                .parameters
                .first()
                .is_some_and(|it| self.types.split_view(it.ty).0 == Some(View::Frozen))
        };
        let is_allowed = |&&method: &&FunctionId| match found.view {
            _ if needs_frozen(method) => self.is_immutable(object.ty),
            Some(_) => self.is_callable_through_view(method),
            None => true,
        };
        let signatures: Vec<Signature> =
            overloads.iter().filter(is_allowed).map(|&it| self.method_signature(it, found, object.clone())).collect();
        if let Some(error) = self.viewed_bound_error(found, name) {
            return Err(self.fail(error));
        }
        if !signatures.is_empty() {
            return Ok(signatures);
        }
        let is_users = !self.is_library(self.model.functions[overloads[0]].module);
        let error = if needs_frozen(overloads[0]) {
            msg::method_needs_frozen(name.span, &name.name, self.show(object.ty))
        } else {
            msg::method_through_view(name.span, &name.name, self.show(object.ty))
                .maybe_help(is_users.then(|| msg::mark_read_only(&name.name)))
        };
        Err(self.fail(self.with_origin(error, &object)))
    }

    /// Through a view of a `Pen[Cat]`, its `T` is `~Cat`, which must still meet the bound that the member relies on.
    pub(super) fn viewed_bound_error(&self, found: &Found, name: &Ident) -> Option<lucid_diagnostics::Diagnostic> {
        let class = &self.model.classes[found.owner];
        let given = found.view.filter(|_| !self.is_library(class.module)).map(|_| self.generics_given(found))?;
        let mut viewed = given.iter().filter(|it| class.parameters.contains(&it.0) && !found.generics.contains(it));
        viewed.find_map(|&(parameter, ty)| {
            Some(self.bound_error(name.span, parameter, ty, self.unmet_bound(parameter, &given)?))
        })
    }

    /// The factories or class methods of one name.
    pub(super) fn static_signatures(
        &self,
        class: ClassId,
        arguments: Option<&[TypeId]>,
        name: &Ident,
    ) -> Vec<Signature> {
        let Some((owner, member)) = self.declaration_of(class, &name.name, Access::Read) else { return Vec::new() };
        let instance = arguments.map_or_else(|| self.own_type(class), |it| self.types.class(class, it));
        let is_settled = arguments.is_some() || self.model.classes[class].parameters.is_empty();
        let inherited = self.nominal_instance(instance, owner).filter(|_| is_settled);
        let parameters = &self.model.classes[owner].parameters;
        member
            .functions()
            .into_iter()
            .map(|it| self.function_signature(it).with_written(parameters, inherited.as_deref()))
            .collect()
    }

    fn value_signatures(&mut self, value: Expr, span: Span) -> Result<Vec<Signature>, Expr> {
        let value = self.usable(value)?;
        let Type::Function(takes, result) = self.types.get(value.ty) else {
            if self
                .lookup(value.ty, special::CALL, Access::Read)
                .is_some_and(|it| matches!(it.member, Member::Methods(_)))
            {
                return self.member_signatures(Owner::Object(value), &Ident { name: special::CALL.into(), span }, span);
            }
            let error = msg::not_callable(value.span, self.show(self.types.widen(value.ty)));
            let text = self.excerpt(value.span);
            let help = habits::member_help(self, value.ty, special::CALL).or_else(|| match text.rsplit_once('.') {
                Some((_, member)) if member.chars().all(|it| it.is_alphanumeric() || it == '_') => {
                    Some(msg::hint_not_a_method(member))
                }
                _ => self.built_in(self.module(), text).map(|_| msg::hint_hides_built_in(text)),
            });
            return Err(self.fail(self.with_origin(error, &value).maybe_help(help)));
        };
        let parameter = |&ty| Parameter {
            kind: ParameterKind::PositionalOnly,
            ..Parameter::new(Name::default(), Span::NOWHERE, ty)
        };
        Ok(vec![Signature {
            name: self.excerpt(value.span).into(),
            declared_at: Span::NOWHERE,
            target: Target::Value(value),
            receiver: None,
            parameters: takes.iter().map(parameter).collect(),
            result,
            open: Vec::new(),
            written: Vec::new(),
            taken: Vec::new(),
            given: Vec::new(),
            is_broken: false,
        }])
    }

    /// `Class.method(object, ...)` runs that class's method, as in Python, unless it has no body.
    fn call_unbound(
        &mut self,
        class: ClassId,
        name: &Ident,
        mut arguments: Vec<Argument>,
        hint: TypeId,
        span: Span,
    ) -> Expr {
        if !arguments.first().is_some_and(Argument::is_plain) {
            let error = self.fail(msg::needs_an_object(name.span, &name.name, &self.model.classes[class].name));
            return self.abandon(arguments, error);
        }
        let object = self.argument_value(&arguments.remove(0), TypeId::HOLE);
        let signatures = self.usable(object).and_then(|object| {
            let Some(own) = self.instance(object.ty, class) else {
                return Err(self.mismatch(&object, self.own_type(class), &super::coercion::Reason::Plain));
            };
            let (view, instance) = self.types.split_view(self.types.widen(object.ty));
            let Some((owner, member)) = self.declaration_of(class, &name.name, Access::Read) else {
                return Err(object);
            };
            let is_exact = self.is_provided(member, Access::Read) && self.nominal_instance(instance, owner).is_some();
            if !is_exact {
                let object = if self.types.class_id(instance).is_some() {
                    object
                } else {
                    object.converted(self.types.with_view(view, self.types.class(class, &own)))
                };
                return self.member_signatures(Owner::Object(object), name, span);
            }
            let found = self.found(member.clone(), owner, instance, view);
            let signatures = self.method_signatures(&member.functions(), &found, object, name)?;
            Ok(signatures.into_iter().map(Signature::exact).collect())
        });
        match signatures {
            Ok(signatures) => self.call_signatures(signatures, arguments, hint, span),
            Err(stand_in) => self.abandon(arguments, stand_in),
        }
    }
}
