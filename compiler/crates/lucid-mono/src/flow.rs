//! Which classes reach which types, and so which targets each selector needs.
//!
//! A class is *present* in its own type once some code makes it. Wherever code moves values from one static type to
//! another (a cast, a test, a selector's target, a field seen through a parent or through variance) there is an *edge*,
//! and a class spreads along every edge whose far end it fits. Only then does it become a member, and only then are its
//! methods instantiated: a list that is never seen as an `Iterable` costs no `__iter__`.

use crate::builder::Builder;
use crate::derive::{Comparison, Unary};
use crate::generated::Generated;
use crate::tree::node;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use lucid_checker::model;
use lucid_core::{Expr, ExprKind, FunctionId, Selector, SelectorId, TypeId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// What a selector asks of its receiver.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Request {
    /// A member, with the type arguments of the call.
    Method(model::FunctionId, Vec<TypeId>),
    /// The call of a function value.
    Call,
    /// Runs a context manager up to its `yield`.
    Enter,
    /// Runs the rest of a context manager.
    Exit,
    Unary(Unary),
    /// A comparison with a right operand of this type.
    Compare(Comparison, TypeId),
    /// A comparison whose right operand is the receiver, with a left operand of exactly this class.
    CompareFromRight(Comparison, TypeId),
}

#[derive(Clone, Default)]
pub(crate) struct Flow {
    selectors: FxHashMap<(TypeId, Request), SelectorId>,
    requests: PrimaryMap<SelectorId, Request>,
    nodes: SecondaryMap<TypeId, Node>,
    edges: FxHashSet<(TypeId, TypeId)>,
    /// Each class with each type that it has reached, whether or not that has been acted on.
    reached: FxHashSet<(TypeId, TypeId)>,
    events: VecDeque<Event>,
}

#[derive(Clone, Default)]
struct Node {
    present: Vec<TypeId>,
    successors: Vec<TypeId>,
    selectors: Vec<SelectorId>,
}

#[derive(Clone, Copy)]
enum Event {
    Arrives { class: TypeId, ty: TypeId },
    NeedsTarget { class: TypeId, selector: SelectorId },
}

impl Builder<'_> {
    /// The first argument is the receiver. The others are converted to `parameters`.
    pub(crate) fn call_virtual(
        &mut self,
        request: Request,
        arguments: Vec<Expr>,
        parameters: &[TypeId],
        result: TypeId,
    ) -> Expr {
        let key = (arguments[0].ty, request);
        let parameters: Vec<_> = [key.0].into_iter().chain(parameters.iter().copied()).collect();
        let arguments = self.coerce_each(arguments, &parameters);
        let selector = match self.flow.selectors.get(&key) {
            Some(&selector) => selector,
            None => self.declare_selector(key, parameters, result),
        };
        node(ExprKind::CallVirtual { selector, arguments }, result)
    }

    fn declare_selector(&mut self, key: (TypeId, Request), parameters: Vec<TypeId>, result: TypeId) -> SelectorId {
        let name = format!("{}.{}", self.name_of(key.0), self.request_name(&key.1));
        let selector = self.program.selectors.push(Selector { name, parameters, result, targets: Vec::new() });
        let Flow { selectors, requests, nodes, events, .. } = &mut self.flow;
        requests.push(key.1.clone());
        nodes[key.0].selectors.push(selector);
        events.extend(nodes[key.0].present.iter().map(|&class| Event::NeedsTarget { class, selector }));
        selectors.insert(key, selector);
        selector
    }

    pub(crate) fn request_name(&self, request: &Request) -> &str {
        match request {
            Request::Method(function, _) => &self.checked.model().functions[*function].name,
            Request::Call => "__call__",
            Request::Enter => "__enter__",
            Request::Exit => "__exit__",
            Request::Unary(operation) => operation.name(),
            Request::Compare(comparison, _) | Request::CompareFromRight(comparison, _) => comparison.method(),
        }
    }

    pub(crate) fn request_of(&self, selector: SelectorId) -> Request {
        self.flow.requests[selector].clone()
    }

    /// Takes note of what a finished body makes, moves and may raise.
    pub(crate) fn link(&mut self, body: &Expr) {
        for expr in body.descendants() {
            match &expr.kind {
                ExprKind::New(_) => self.note_made(expr.ty),
                ExprKind::Cast(value) => self.connect(value.ty, expr.ty),
                ExprKind::Test { value, target } => self.connect(value.ty, *target),
                ExprKind::Primitive { primitive, .. } => {
                    // No cast shows that such a result may be `none`.
                    if primitive.signature().result == lucid_std::Kind::Object {
                        self.connect(TypeId::NONE, expr.ty);
                    }
                    for &fault in primitive.signature().faults {
                        if !self.program.faults.contains_key(&fault) {
                            let function = self.generate(Generated::Fault(fault));
                            self.program.faults.insert(fault, function);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    pub(crate) fn note_made(&mut self, class: TypeId) {
        self.arrive(class, class);
    }

    pub(crate) fn spread_classes(&mut self) {
        while let Some(event) = self.flow.events.pop_front() {
            match event {
                Event::Arrives { class, ty } => self.admit(class, ty),
                Event::NeedsTarget { class, selector } => self.add_target(class, selector),
            }
        }
    }

    fn connect(&mut self, from: TypeId, to: TypeId) {
        if from == to || !self.flow.edges.insert((from, to)) {
            return;
        }
        if !self.is_union(from) && !self.is_union(to) {
            if self.origin(to).may_have_members {
                self.flow.nodes[from].successors.push(to);
                for class in self.flow.nodes[from].present.clone() {
                    self.offer(class, to);
                }
            }
            return;
        }
        let targets = self.alternatives(to);
        for source in self.alternatives(from).into_iter().filter(|source| !targets.contains(source)) {
            targets.iter().for_each(|&target| self.connect(source, target));
        }
    }

    fn offer(&mut self, class: TypeId, ty: TypeId) {
        if self.class_fits(class, ty) {
            self.arrive(class, ty);
        }
    }

    /// A family takes a class by what it is itself, whatever its descendants are.
    fn class_fits(&mut self, class: TypeId, ty: TypeId) -> bool {
        use crate::types::{Family, Nature};
        match (self.origin(ty).nature, self.class_of(class)) {
            (Nature::Family(Family::WithIdentity | Family::WithIdentityOrNone), Some(id)) if class != TypeId::NONE => {
                !self.is_value_class(id)
            }
            _ => self.fits(class, ty),
        }
    }

    fn arrive(&mut self, class: TypeId, ty: TypeId) {
        if self.flow.reached.insert((class, ty)) {
            self.flow.events.push_back(Event::Arrives { class, ty });
        }
    }

    fn admit(&mut self, class: TypeId, ty: TypeId) {
        let Flow { nodes, events, .. } = &mut self.flow;
        nodes[ty].present.push(class);
        events.extend(nodes[ty].selectors.iter().map(|&selector| Event::NeedsTarget { class, selector }));
        for successor in nodes[ty].successors.clone() {
            self.offer(class, successor);
        }
        if class != ty {
            self.program.types[ty].members.push(class);
            for (own, seen) in self.program.contents(class).into_iter().zip(self.program.contents(ty)) {
                self.connect(own, seen);
                self.connect(seen, own);
            }
        }
    }

    fn add_target(&mut self, class: TypeId, selector: SelectorId) {
        let target = match self.existing_target(class, selector) {
            Some(function) if self.differs_only_by_casts(function, selector) => function,
            _ => self.generate(Generated::Target(class, selector)),
        };
        let (parameters, result) = self.signature_of(target);
        let wanted = &mut self.program.selectors[selector];
        wanted.targets.push((class, target));
        let (given, expected) = (wanted.parameters.clone(), wanted.result);
        self.connect(class, parameters[0]);
        given.into_iter().zip(parameters).skip(1).for_each(|(from, to)| self.connect(from, to));
        self.connect(result, expected);
    }

    /// A function that is not peculiar to this selector and does what it asks.
    fn existing_target(&mut self, class: TypeId, selector: SelectorId) -> Option<FunctionId> {
        let receiver = self.program.selectors[selector].parameters[0];
        match self.request_of(selector) {
            Request::Method(function, type_arguments) => self.method_target(class, function, &type_arguments),
            Request::Call => self.call_target(class),
            Request::Unary(operation) => Some(self.unary_target(operation, class, receiver)),
            Request::CompareFromRight(comparison, left) => self.shared_comparison(comparison, left, class, receiver),
            Request::Enter | Request::Exit | Request::Compare(..) => None,
        }
    }

    fn differs_only_by_casts(&mut self, function: FunctionId, selector: SelectorId) -> bool {
        let (parameters, result) = self.signature_of(function);
        let Selector { parameters: given, result: expected, .. } = &self.program.selectors[selector];
        let (given, expected) = (given.clone(), *expected);
        given.len() == parameters.len()
            && self.fits(result, expected)
            && given.into_iter().zip(parameters).skip(1).all(|(from, to)| self.fits(from, to))
    }
}
