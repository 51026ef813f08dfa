//! Function values. Each nested function has a class, for each instance of the function around it, whose fields are
//! what it captures. Its code takes the closure as a first parameter, so calling a value is a selector like any other.

use super::variable::Binding;
use crate::builder::Builder;
use crate::flow::Request;
use crate::instance::{Applied, InstanceId, Substitution};
use crate::tree::{self, block, diverges};
use crate::types::{Ground, Nature};
use crate::usage::Sharing;
use lucid_checker::model::{self, Home, VariableId};
use lucid_core::{Expr, Field, FunctionId, LocalId, TypeId, TypeKind};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Default)]
pub(crate) struct Closures {
    classes: FxHashMap<(model::FunctionId, Option<InstanceId>), TypeId>,
    all: FxHashMap<TypeId, Closure>,
    adapters: FxHashMap<(TypeId, TypeId), TypeId>,
    cells: FxHashMap<(TypeId, bool), TypeId>,
}

#[derive(Clone)]
struct Closure {
    function: model::FunctionId,
    parent: Option<InstanceId>,
    /// One for each field.
    captures: Rc<[VariableId]>,
    /// The variable that it calls itself by. Capturing that would make every recursive closure a cycle.
    own_name: Option<VariableId>,
}

impl Builder<'_> {
    pub(super) fn make_closure(&mut self, function: model::FunctionId) -> Expr {
        let class = self.closure_class(function, self.scope.instance);
        let captures = Rc::clone(&self.closures.all[&class].captures);
        let capture = |&variable| match self.scope.bindings.get(&variable) {
            Some(Binding::Cell(cell)) => cell.clone(),
            _ => self.read_variable(variable),
        };
        let parts = captures.iter().map(capture).collect();
        self.construct(class, parts)
    }

    /// The closure that a variable is known to hold.
    pub(super) fn closure_in(&mut self, variable: VariableId, function: model::FunctionId) -> Expr {
        let (value, class) = (self.read_variable(variable), self.closure_class(function, self.scope.instance));
        self.cast(value, class)
    }

    pub(super) fn call_closure(&mut self, closure: Expr, type_arguments: Vec<TypeId>, arguments: Vec<Expr>) -> Expr {
        let Some(&Closure { function, .. }) = self.closures.all.get(&closure.ty) else { return closure };
        let signature = self.applied_signature(Applied { function, type_arguments, closure: Some(closure.ty) });
        self.call_applied(&signature, Some(closure), arguments)
    }

    /// `ty` is the function type that the call was checked against.
    pub(crate) fn call_value(&mut self, function: Expr, ty: TypeId, arguments: Vec<Expr>) -> Expr {
        if self.origin(function.ty).nature == Nature::Closure {
            return self.call_closure(function, Vec::new(), arguments);
        }
        let Some((parameters, result)) = self.function_parts(ty).filter(|_| !diverges(&function)) else {
            let fault = format!("a value of `{}` is called", self.name_of(ty));
            return if diverges(&function) { function } else { self.untranslatable(fault) };
        };
        let arguments = [self.coerce(function, ty)].into_iter().chain(arguments).collect();
        self.call_virtual(Request::Call, arguments, &parameters, result)
    }

    /// None for an adapter.
    pub(crate) fn call_target(&mut self, class: TypeId) -> Option<FunctionId> {
        let function = self.closures.all.get(&class)?.function;
        let signature = self.applied_signature(Applied { function, type_arguments: Vec::new(), closure: Some(class) });
        Some(self.general_instance(&signature))
    }

    /// A function value of another type, which converts its arguments and its result.
    pub(super) fn adapt(&mut self, function: Expr, to: TypeId) -> Expr {
        let key = (function.ty, to);
        let class = self.closures.adapters.get(&key).copied().unwrap_or_else(|| {
            let fields = vec![Field { name: "function".to_owned(), ty: function.ty }];
            self.made_up_class(
                format!("adapter to {}", self.name_of(to)),
                self.origin(to).ground,
                Nature::Adapter,
                fields,
            )
        });
        self.closures.adapters.insert(key, class);
        tree::new(class, vec![function])
    }

    pub(crate) fn call_adapter(&mut self, mut arguments: Vec<Expr>) -> Expr {
        let function = self.field(arguments.remove(0), 0);
        let ty = self.core_type(self.origin(function.ty).ground);
        let call = self.call_value(function, ty, arguments);
        if self.draft.result == TypeId::NONE { block([call, tree::none()]) } else { call }
    }

    /// The name of the function behind a closure.
    pub(crate) fn closure_name(&self, class: TypeId) -> Option<String> {
        self.closures.all.get(&class).map(|closure| self.traceback_name(closure.function))
    }

    pub(crate) fn bind_captures(&mut self, closure: LocalId) {
        self.draft.declare_steady(closure);
        self.draft.locals[closure].name = "closure".to_owned();
        let closure = self.draft.get(closure);
        let Closure { captures, own_name, .. } = self.closures.all[&closure.ty].clone();
        for (index, &variable) in captures.iter().enumerate() {
            let held = self.field(closure.clone(), index);
            let is_cell = self.origin(held.ty).nature == Nature::Cell;
            self.scope.bindings.insert(variable, if is_cell { Binding::Cell(held) } else { Binding::Value(held) });
        }
        self.scope.bindings.extend(own_name.map(|name| (name, Binding::Value(closure))));
    }

    pub(crate) fn enclosing_substitution(&self, class: TypeId) -> Substitution {
        self.substitution_of(self.closures.all[&class].parent)
    }

    fn substitution_of(&self, instance: Option<InstanceId>) -> Substitution {
        instance.map(|id| Rc::clone(&self.instances.all[id].signature.substitution)).unwrap_or_default()
    }

    /// The class of a nested function's closures, as seen from inside an instance.
    pub(super) fn closure_class(&mut self, function: model::FunctionId, inside: Option<InstanceId>) -> TypeId {
        let parent = self.function(function).enclosing.map(|enclosing| self.enclosing_instance(enclosing, inside));
        if let Some(&class) = self.closures.classes.get(&(function, parent)) {
            return class;
        }
        let (mut captures, mut own_name) = (Vec::new(), None);
        let usage = self.usage(function);
        for &variable in &usage.free {
            let home = self.variable(variable).home;
            match home {
                Home::Local(owner) if self.usage(owner).of(variable).closure == Some(function) => {
                    own_name = Some(variable)
                }
                _ => captures.push(variable),
            }
        }
        let (name, seen_as) = (format!("closure {}", self.traceback_name(function)), self.value_type(function, parent));
        // The class exists before its fields do, since two closures may capture each other.
        let class = self.made_up_class(name, seen_as, Nature::Closure, Vec::new());
        self.closures.classes.insert((function, parent), class);
        self.closures.all.insert(class, Closure { function, parent, captures: captures[..].into(), own_name });
        let field = |variable| Field {
            name: self.variable(variable).name.to_string(),
            ty: self.captured_type(variable, parent),
        };
        self.program.types[class].kind = TypeKind::Object(captures.into_iter().map(field).collect());
        class
    }

    /// The type that a closure has as a value. A generic one is never used as a value.
    fn value_type(&mut self, function: model::FunctionId, parent: Option<InstanceId>) -> Ground {
        let (function, types) = (self.function(function), self.checked.types());
        if !function.generics.is_empty() {
            return Ground::OBJECT;
        }
        let parameters: Vec<_> = function.parameters.iter().map(|parameter| parameter.ty).collect();
        let ground = types.ground(types.function(&parameters, function.result), &self.substitution_of(parent));
        let ty = self.core_type(ground);
        self.origin(ty).ground
    }

    fn closure_of(&self, instance: InstanceId) -> Option<&Closure> {
        self.instances.all[instance].signature.applied.closure.map(|class| &self.closures.all[&class])
    }

    fn enclosing_instance(&mut self, enclosing: model::FunctionId, inside: Option<InstanceId>) -> InstanceId {
        let mut around = std::iter::successors(inside, |&inner| self.closure_of(inner)?.parent);
        let found = around.find(|&instance| self.instances.all[instance].signature.applied.function == enclosing);
        // Only a module's body has closures that code outside it can name.
        found.unwrap_or_else(|| {
            let signature = self.signature(enclosing, &[]);
            self.instance(&signature, Vec::new())
        })
    }

    /// The type of the field in which a closure made inside an instance holds a variable.
    fn captured_type(&mut self, variable: VariableId, mut inside: Option<InstanceId>) -> TypeId {
        while let Some(id) = inside {
            let instance = &self.instances.all[id];
            let Applied { function, closure, .. } = instance.signature.applied;
            if self.variable(variable).home == Home::Local(function) {
                return self.shared_type(variable, function, id);
            }
            match closure {
                Some(class) if self.closures.all[&class].own_name == Some(variable) => return class,
                _ => inside = self.closure_of(id).and_then(|closure| closure.parent),
            }
        }
        self.untranslatable(format!("`{}` is used outside its function", self.variable(variable).name)).ty
    }

    fn shared_type(&mut self, variable: VariableId, function: model::FunctionId, instance: InstanceId) -> TypeId {
        let facts = self.usage(function).of(variable);
        let position =
            self.checked.body(function).and_then(|body| body.parameters.iter().position(|&it| it == variable));
        let ty = match (facts.closure, position) {
            (Some(nested), _) => self.closure_class(nested, Some(instance)),
            (None, Some(position)) => self.instances.all[instance].parameters[position],
            (None, None) => {
                let ground =
                    self.checked.types().ground(self.variable(variable).ty, &self.substitution_of(Some(instance)));
                self.core_type(ground)
            }
        };
        if facts.sharing == Sharing::Copied { ty } else { self.cell_class(ty, facts.sharing) }
    }

    pub(super) fn cell_class(&mut self, ty: TypeId, sharing: Sharing) -> TypeId {
        let key = (ty, sharing == Sharing::CheckedCell);
        let class = self.closures.cells.get(&key).copied().unwrap_or_else(|| {
            let mut fields = vec![Field { name: "value".to_owned(), ty }];
            fields.extend(key.1.then(|| Field { name: "is_set".to_owned(), ty: TypeId::BOOL }));
            self.made_up_class(format!("cell of {}", self.name_of(ty)), Ground::OBJECT, Nature::Cell, fields)
        });
        self.closures.cells.insert(key, class);
        class
    }
}
