//! Calls that go by their receiver's class: direct where its type leaves one choice, and otherwise through a selector.

use crate::builder::{Builder, World};
use crate::flow::Request;
use crate::tree::{block, diverges};
use crate::types::Nature;
use lucid_checker::Resolved;
use lucid_checker::model::{self, Execution};
use lucid_core::{Expr, FunctionId, TypeId, TypeKind};

/// A member, with a type argument for each of its generics.
pub(crate) type Member = (model::FunctionId, Vec<TypeId>);

impl Builder<'_> {
    pub(super) fn call_method(
        &mut self,
        function: model::FunctionId,
        types: &[TypeId],
        mut arguments: Vec<Expr>,
    ) -> Expr {
        if arguments.iter().any(diverges) {
            return block(arguments);
        }
        let receiver = arguments[0].ty;
        if self.is_union(receiver) {
            let mut before = Vec::new();
            arguments = arguments.into_iter().map(|argument| self.draft.hold(argument, &mut before)).collect();
            let result = self.signature(function, types).result;
            before.push(self.for_each_alternative(arguments[0].clone(), result, |this, receiver| {
                this.call_method(function, types, [&[receiver], &arguments[1..]].concat())
            }));
            return block(before);
        }
        if self.has_one_implementation(receiver, function, types) {
            return self.call_own_method(function, types, arguments);
        }
        let signature = self.signature(function, types);
        let request = Request::Method(function, types.to_vec());
        self.call_virtual(request, arguments, &signature.parameters[1..], signature.result)
    }

    /// Calls a method that the compiler itself relies on, such as `__iter__`.
    pub(super) fn call_named(&mut self, receiver: Expr, name: &str) -> Expr {
        if diverges(&receiver) {
            return receiver;
        }
        if !self.is_union(receiver.ty) {
            return match self.find_method(receiver.ty, name, &[]) {
                Some((function, types)) => self.call_method(function, &types, vec![receiver]),
                None => self.untranslatable(format!("`{}` has no `{name}`", self.name_of(receiver.ty))),
            };
        }
        let mut results = Vec::new();
        for alternative in self.alternatives(receiver.ty) {
            let found = self.find_method(alternative, name, &[]);
            results.extend(found.map(|(function, types)| self.signature(function, &types).result));
        }
        let result = self.union_type(&results);
        self.for_each_alternative(receiver, result, |this, receiver| this.call_named(receiver, name))
    }

    /// Calls what the receiver's very type has, whatever its descendants have.
    pub(crate) fn call_own_method(
        &mut self,
        function: model::FunctionId,
        types: &[TypeId],
        arguments: Vec<Expr>,
    ) -> Expr {
        let receiver = arguments[0].ty;
        if let Some(resume) = self.resumption(receiver, function) {
            return self.call_core(resume, arguments);
        }
        match self.implementation(receiver, function, types) {
            Some((function, types)) => self.call_function(function, &types, arguments),
            None => {
                let (class, name) = (self.name_of(receiver), self.traceback_name(function));
                self.untranslatable(format!("`{class}` has nothing for `{name}`"))
            }
        }
    }

    /// The function that a class has for a selector's member, unless that has no instance of its own.
    pub(crate) fn method_target(
        &mut self,
        class: TypeId,
        function: model::FunctionId,
        types: &[TypeId],
    ) -> Option<FunctionId> {
        if let Some(resume) = self.resumption(class, function) {
            return Some(resume);
        }
        let (function, types) = self.implementation(class, function, types)?;
        let signature = self.signature(function, &types);
        // A trait's default is specialised for each class, which takes a call.
        let takes_class = *self.kind(signature.parameters[0]) != TypeKind::Abstract;
        takes_class.then(|| self.general_instance(&signature))
    }

    pub(crate) fn find_method(&mut self, receiver: TypeId, name: &str, arguments: &[TypeId]) -> Option<Member> {
        let found = self.checked.find_method(self.origin(receiver).ground, name, &self.grounds(arguments));
        found.map(|resolved| self.member(resolved))
    }

    fn member(&mut self, resolved: Resolved) -> Member {
        (resolved.function, resolved.type_arguments.iter().map(|&argument| self.core_type(argument)).collect())
    }

    /// A generator's `__next__`.
    fn resumption(&self, receiver: TypeId, function: model::FunctionId) -> Option<FunctionId> {
        match self.origin(receiver).nature {
            Nature::Machine(resume) if self.function(function).name == "__next__" => Some(resume),
            _ => None,
        }
    }

    /// None if there is only an obligation.
    fn implementation(&mut self, receiver: TypeId, function: model::FunctionId, types: &[TypeId]) -> Option<Member> {
        let owner = self.function(function).owner;
        let member = if owner.is_some() && owner == self.class_of(receiver) {
            (function, types.to_vec())
        } else {
            let found = self.checked.implementation(self.origin(receiver).ground, function, &self.grounds(types))?;
            self.member(found)
        };
        (self.function(member.0).execution != Execution::Bodyless).then_some(member)
    }

    fn has_one_implementation(&mut self, receiver: TypeId, function: model::FunctionId, types: &[TypeId]) -> bool {
        if !self.origin(receiver).is_extensible {
            return true;
        }
        let Some(class) = self.class_of(receiver).filter(|_| *self.kind(receiver) != TypeKind::Abstract) else {
            return false;
        };
        let Some((own, _)) = self.implementation(receiver, function, types) else { return false };
        let (own, classes) = (self.function(own), &self.checked.model().classes);
        // A descendant may also bring the member in with a trait, which counts only against another trait's default.
        let is_default = own.owner.is_some_and(|owner| classes[owner].kind == model::ClassKind::Trait);
        let replaces = |other| {
            let other: &model::Class = &classes[other];
            other.members.contains_key(&own.name) || (is_default && !other.traits.is_empty())
        };
        own.is_final || (self.world == World::Closed && !self.any_descendant(class, &replaces))
    }
}
