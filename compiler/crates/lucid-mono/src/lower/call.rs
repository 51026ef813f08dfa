//! Calls whose function is known.

use crate::builder::Builder;
use crate::instance::Signature;
use crate::tree::{self, block, diverges, node};
use lucid_checker::model::{self, Execution, Role};
use lucid_checker::typed::{self, Callee};
use lucid_core::{Expr, ExprKind, FunctionId, Primitive, TypeId, TypeKind};
use lucid_std::Kind;
use std::rc::Rc;

/// A library function that wraps its argument and calls itself would be specialised for ever.
const DEEPEST_SPECIALISATION: usize = 8;

impl Builder<'_> {
    pub(super) fn call(&mut self, callee: &Callee, arguments: &[typed::Expr]) -> Expr {
        match callee {
            Callee::Function { function, type_arguments } => {
                let (type_arguments, arguments) = (self.type_arguments(type_arguments), self.exprs(arguments));
                if self.function(*function).enclosing.is_none() {
                    return self.call_function(*function, &type_arguments, arguments);
                }
                let closure = self.make_closure(*function);
                self.call_closure(closure, type_arguments, arguments)
            }
            Callee::Method { function, type_arguments } => {
                let (type_arguments, arguments) = (self.type_arguments(type_arguments), self.exprs(arguments));
                self.call_method(*function, &type_arguments, arguments)
            }
            Callee::Nested { function, variable, type_arguments } => {
                let closure = self.closure_in(*variable, *function);
                let (type_arguments, arguments) = (self.type_arguments(type_arguments), self.exprs(arguments));
                self.call_closure(closure, type_arguments, arguments)
            }
            Callee::Value(value) => {
                let (function, ty) = (self.expr(value), self.ty(value.ty));
                let arguments = self.exprs(arguments);
                self.call_value(function, ty, arguments)
            }
        }
    }

    pub(super) fn type_arguments(&mut self, written: &[lucid_checker::types::TypeId]) -> Vec<TypeId> {
        written.iter().map(|&argument| self.ty(argument)).collect()
    }

    pub(crate) fn call_prelude(&mut self, name: &str, types: &[TypeId], arguments: impl Into<Vec<Expr>>) -> Expr {
        self.call_function(self.checked.prelude_function(name), types, arguments.into())
    }

    pub(crate) fn call_function(
        &mut self,
        function: model::FunctionId,
        types: &[TypeId],
        arguments: Vec<Expr>,
    ) -> Expr {
        let signature = self.signature(function, types);
        self.call_applied(&signature, None, arguments)
    }

    pub(super) fn call_applied(
        &mut self,
        signature: &Rc<Signature>,
        closure: Option<Expr>,
        arguments: Vec<Expr>,
    ) -> Expr {
        let call = self.call_unchecked(signature, closure, arguments);
        self.requiring_finite(signature.applied.function, call)
    }

    fn call_unchecked(&mut self, signature: &Rc<Signature>, closure: Option<Expr>, arguments: Vec<Expr>) -> Expr {
        let pairs = arguments.into_iter().zip(&signature.parameters);
        let arguments: Vec<_> = pairs.map(|(argument, &parameter)| self.conform(argument, parameter)).collect();
        if closure.iter().chain(&arguments).any(diverges) {
            return block(closure.into_iter().chain(arguments));
        }
        let execution = self.function(signature.applied.function).execution;
        match execution {
            Execution::Primitive(primitive) => return self.call_primitive(primitive, signature, arguments),
            Execution::Intrinsic(intrinsic) => return self.call_intrinsic(intrinsic, signature, arguments),
            Execution::Direct if closure.is_none() && self.should_inline(signature) => {
                return self.inline(signature, arguments);
            }
            _ => {}
        }
        let parameters = self.specialised_parameters(signature, &arguments);
        let instance = self.instance(signature, parameters);
        self.call_core(self.instances.all[instance].core, closure.into_iter().chain(arguments).collect())
    }

    pub(crate) fn call_core(&mut self, function: FunctionId, arguments: Vec<Expr>) -> Expr {
        let (parameters, result) = self.signature_of(function);
        node(ExprKind::Call { function, arguments: self.coerce_each(arguments, &parameters) }, result)
    }

    /// A library function or a generator expression that takes a trait is written again for each class that it is given,
    /// so that its loops over that argument are direct.
    fn specialised_parameters(&mut self, signature: &Signature, arguments: &[Expr]) -> Vec<TypeId> {
        let (function, mut parameters) = (signature.applied.function, signature.parameters.clone());
        let declaration = self.function(function);
        let is_expression = declaration.role == Role::Anonymous && declaration.execution == Execution::Generator;
        if !(is_expression || self.is_library(function)) || self.specialisation_depth() >= DEEPEST_SPECIALISATION {
            return parameters;
        }
        for (position, (parameter, argument)) in parameters.iter_mut().zip(arguments).enumerate() {
            let is_trait = self.class_of(*parameter).is_some()
                && matches!(self.kind(*parameter), TypeKind::Abstract | TypeKind::Table { .. });
            let is_class = !matches!(self.kind(argument.ty), TypeKind::Abstract | TypeKind::Union(_));
            if is_trait
                && is_class
                && self.origin(*parameter).is_extensible
                && let Some(body) = self.checked.body(function)
                && self.usage(function).of(body.parameters[position]).is_scoped
            {
                *parameter = argument.ty;
            }
        }
        parameters
    }

    fn call_primitive(&mut self, primitive: Primitive, signature: &Signature, mut arguments: Vec<Expr>) -> Expr {
        if primitive == Primitive::ObjectId {
            return self.identity_number(arguments.remove(0));
        }
        let operands = arguments.into_iter().zip(&signature.parameters).zip(primitive.signature().parameters);
        let operands: Vec<_> = operands
            .map(|((argument, &parameter), &(_, kind))| match kind {
                Kind::Table | Kind::MutableTable if self.kind(argument.ty) == self.kind(parameter) => argument,
                _ => self.coerce(argument, parameter),
            })
            .collect();
        tree::primitive_giving(signature.result, primitive, operands)
    }
}
