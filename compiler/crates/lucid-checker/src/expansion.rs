//! Rejecting generic code whose instantiation would never end.
//!
//! Each use of a generic function or class passes some of the user's type parameters on to others. Instantiation ends
//! unless a parameter comes back to where it started inside a larger type, as when `f[T]` calls `f[list[T]]`.

use crate::checker::Checker;
use crate::model::{FunctionId, ParameterId};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use rustc_hash::{FxHashMap, FxHashSet};

/// A call whose type arguments mention type parameters.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    pub(crate) caller: FunctionId,
    pub(crate) callee: FunctionId,
    pub(crate) type_arguments: Vec<TypeId>,
    pub(crate) span: Span,
}

/// A parameter of a function, or of the fields of a class. Methods share their class's parameters, but are
/// instantiated one by one.
type Node = (Option<FunctionId>, ParameterId);

struct Edge {
    from: Node,
    to: Node,
    /// The larger type, and where it is written.
    growth: Option<(TypeId, Span)>,
}

impl Checker {
    pub(crate) fn check_expansion(&mut self) {
        let mut edges = Vec::new();
        for Use { caller, callee, type_arguments, span } in std::mem::take(&mut self.memory.uses) {
            let callee_node = |parameter| (Some(self.outermost(callee)), parameter);
            for (&parameter, argument) in self.model.functions[callee].generics.iter().zip(type_arguments) {
                self.add_edges(Some(self.outermost(caller)), callee_node(parameter), argument, span, &mut edges);
            }
        }
        for class in self.model.classes.values().filter(|class| !self.is_library(class.module)) {
            for field in &class.fields {
                self.add_field_edges(field.ty, field.span, &mut edges);
            }
        }
        let mut successors: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        for edge in &edges {
            successors.entry(edge.from).or_default().push(edge.to);
        }
        for edge in &edges {
            if let Some((ty, span)) = edge.growth
                && reaches(&successors, edge.to, edge.from)
            {
                self.report(msg::endless_instantiation(span, &self.model.parameters[edge.from.1].name, self.show(ty)));
            }
        }
    }

    fn outermost(&self, function: FunctionId) -> FunctionId {
        self.model.functions[function].enclosing.map_or(function, |enclosing| self.outermost(enclosing))
    }

    fn add_edges(&self, user: Option<FunctionId>, to: Node, argument: TypeId, span: Span, edges: &mut Vec<Edge>) {
        // A union flattens, so `T | none` does not grow.
        for alternative in self.types.alternatives(self.types.erase(argument)) {
            let growth = self.types.as_parameter(alternative).is_none().then_some((argument, span));
            edges.extend(self.types.parameters_in(alternative).into_iter().map(|it| Edge {
                from: (user, it),
                to,
                growth,
            }));
        }
    }

    fn add_field_edges(&self, ty: TypeId, span: Span, edges: &mut Vec<Edge>) {
        if !self.types.has_parameters(ty) {
            return;
        }
        if let Some((class, arguments)) = self.types.class_of(ty) {
            for (&parameter, &argument) in self.model.classes[class].parameters.iter().zip(arguments.iter()) {
                self.add_edges(None, (None, parameter), argument, span, edges);
            }
        }
        for part in self.types.parts(ty) {
            self.add_field_edges(part, span, edges);
        }
    }
}

fn reaches(successors: &FxHashMap<Node, Vec<Node>>, from: Node, to: Node) -> bool {
    let mut seen = FxHashSet::from_iter([from]);
    let mut pending = vec![from];
    while let Some(node) = pending.pop() {
        pending.extend(successors.get(&node).into_iter().flatten().filter(|&&next| seen.insert(next)));
    }
    seen.contains(&to)
}
