//! Instances: a source function with its type arguments, and the closure and argument classes that it is written for.

use crate::builder::{Builder, Job};
use crate::lower::Scope;
use crate::tree::{self, block};
use crate::types::Ground;
use cranelift_entity::{PrimaryMap, entity_impl};
use lucid_checker::model::{self, Execution, ParameterId, Role};
use lucid_checker::typed::Body;
use lucid_core::{Expr, FunctionId, LocalId, SourceId, TypeId};
use lucid_diagnostics::msg;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The checker refuses instantiation that does not end. Should some get past it, one function's instances pass this.
const MOST_INSTANCES: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct InstanceId(u32);
entity_impl!(InstanceId, "instance");

pub(crate) type Substitution = Rc<[(ParameterId, Ground)]>;

/// A function with every type parameter that it sees fixed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Applied {
    pub(crate) function: model::FunctionId,
    pub(crate) type_arguments: Vec<TypeId>,
    /// A nested function's class of closures, which also fixes the enclosing functions' type parameters.
    pub(crate) closure: Option<TypeId>,
}

pub(crate) struct Signature {
    pub(crate) applied: Applied,
    pub(crate) substitution: Substitution,
    pub(crate) parameters: Vec<TypeId>,
    pub(crate) result: TypeId,
}

#[derive(Clone)]
pub(crate) struct Instance {
    pub(crate) signature: Rc<Signature>,
    /// The declared types, or narrower ones where it is specialised.
    pub(crate) parameters: Vec<TypeId>,
    /// It takes the closure first, if there is one. A generator's or a context manager's only makes its machine.
    pub(crate) core: FunctionId,
    /// How many specialised instances in a row led to this one.
    pub(crate) specialisation_depth: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Instances {
    pub(crate) all: PrimaryMap<InstanceId, Instance>,
    ids: FxHashMap<(Applied, Vec<TypeId>), InstanceId>,
    signatures: FxHashMap<Applied, Rc<Signature>>,
    counts: FxHashMap<model::FunctionId, usize>,
}

impl Builder<'_> {
    pub(crate) fn function(&self, function: model::FunctionId) -> &model::Function {
        &self.checked.model().functions[function]
    }

    pub(crate) fn is_library(&self, function: model::FunctionId) -> bool {
        self.checked.model().modules[self.function(function).module].is_library
    }

    /// The signature of a function that is not nested.
    pub(crate) fn signature(&mut self, function: model::FunctionId, type_arguments: &[TypeId]) -> Rc<Signature> {
        self.applied_signature(Applied { function, type_arguments: type_arguments.to_vec(), closure: None })
    }

    pub(crate) fn applied_signature(&mut self, applied: Applied) -> Rc<Signature> {
        if let Some(signature) = self.instances.signatures.get(&applied) {
            return Rc::clone(signature);
        }
        let function = self.function(applied.function);
        let outer = applied.closure.map(|class| self.enclosing_substitution(class)).unwrap_or_default();
        let own = function.generics.iter().copied().zip(self.grounds(&applied.type_arguments));
        let substitution: Substitution = outer.iter().copied().chain(own).collect();
        let ground = |written| self.checked.types().ground(written, &substitution);
        let parameters: Vec<_> = function.parameters.iter().map(|parameter| ground(parameter.ty)).collect();
        let result =
            if function.role == Role::ModuleBody { TypeId::BOOL } else { self.core_type(ground(function.result)) };
        let parameters = parameters.into_iter().map(|parameter| self.core_type(parameter)).collect();
        let signature = Rc::new(Signature { applied: applied.clone(), substitution, parameters, result });
        self.instances.signatures.insert(applied, Rc::clone(&signature));
        signature
    }

    pub(crate) fn signature_of(&self, function: FunctionId) -> (Vec<TypeId>, TypeId) {
        let function = &self.program.functions[function];
        (function.locals.values().take(function.parameter_count).map(|local| local.ty).collect(), function.result)
    }

    /// The function that takes its arguments at their declared types.
    pub(crate) fn general_instance(&mut self, signature: &Rc<Signature>) -> FunctionId {
        let instance = self.instance(signature, signature.parameters.clone());
        self.instances.all[instance].core
    }

    pub(crate) fn instance(&mut self, signature: &Rc<Signature>, parameters: Vec<TypeId>) -> InstanceId {
        let key = (signature.applied.clone(), parameters);
        if let Some(&instance) = self.instances.ids.get(&key) {
            return instance;
        }
        let (function, parameters) = (key.0.function, key.1.clone());
        let name = self.traceback_name(function);
        let count = self.instances.counts.entry(function).or_default();
        *count += 1;
        if *count > MOST_INSTANCES {
            self.refuse(msg::too_many_instances(self.place, &name, MOST_INSTANCES));
        }
        let result = match self.function(function).execution {
            Execution::Generator | Execution::ContextManager => self.declare_machine(&name, signature),
            _ => signature.result,
        };
        let core = self.declare(name, &[key.0.closure.as_slice(), &parameters].concat(), result);
        let specialisation_depth = if parameters == signature.parameters { 0 } else { self.specialisation_depth() + 1 };
        let signature = Rc::clone(signature);
        let instance = self.instances.all.push(Instance { signature, parameters, core, specialisation_depth });
        self.instances.ids.insert(key, instance);
        self.jobs.push_back(Job::Instance(instance));
        instance
    }

    pub(crate) fn specialisation_depth(&self) -> usize {
        self.scope.instance.map_or(0, |instance| self.instances.all[instance].specialisation_depth)
    }

    pub(crate) fn traceback_name(&self, function: model::FunctionId) -> String {
        let function = self.function(function);
        match (function.role, function.owner) {
            (Role::ModuleBody, _) => "<module>".to_owned(),
            _ if function.name.is_empty() => "<anonymous>".to_owned(),
            (_, Some(class)) => format!("{}.{}", self.checked.model().classes[class].name, function.name),
            (_, None) => function.name.to_string(),
        }
    }

    pub(crate) fn write_instance(&mut self, id: InstanceId) {
        let Instance { signature, core, .. } = self.instances.all[id].clone();
        let function = signature.applied.function;
        if let Some(foreign) = self.function(function).foreign.clone() {
            return self.write_foreign(core, function, &foreign);
        }
        let Some(body) = self.checked.body(function) else {
            self.untranslatable(format!("`{}` is called but has no body", self.traceback_name(function)));
            return;
        };
        if let Execution::Generator | Execution::ContextManager = self.function(function).execution {
            return self.write_machine(id, &body);
        }
        let parameters = self.begin(core);
        let prologue = self.enter_instance(id, &body, &parameters);
        let statements = self.statements(&body.statements);
        let role = self.function(function).role;
        let end = match role {
            Role::ModuleBody => tree::boolean(true),
            _ if self.fits(TypeId::NONE, signature.result) => tree::none(),
            _ => tree::unreachable(),
        };
        let origin = self.origin_of_function(function);
        self.finish(core, block([prologue, statements, end]), origin);
    }

    /// Opens the scope of an instance whose closure and arguments are in these locals, and gives the code that it
    /// starts with.
    pub(crate) fn enter_instance(&mut self, id: InstanceId, body: &Body, locals: &[LocalId]) -> Expr {
        let signature = Rc::clone(&self.instances.all[id].signature);
        let function = signature.applied.function;
        self.scope = Scope::new(function, &signature.substitution, self.usage(function), Some(id));
        self.scope.has_lines = !self.is_library(function);
        let (closure, arguments) = locals.split_at(usize::from(signature.applied.closure.is_some()));
        if let [closure] = *closure {
            self.bind_captures(closure);
        }
        self.bind_parameters(&body.parameters, arguments)
    }

    pub(crate) fn origin_of_function(&mut self, function: model::FunctionId) -> Option<(SourceId, u32)> {
        let span = self.function(function).span;
        let line = self.checked.sources().file_of(span)?.line(span.start);
        Some((self.source(span.file)?, line))
    }
}
