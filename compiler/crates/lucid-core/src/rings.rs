//! Which classes can have objects that lie on a cycle, as far as the types tell.
//!
//! A *ring* is a largest group of classes that can all hold each other, directly or not. Every cycle of objects lies
//! within one ring. An object that is made holds only older ones, so a cycle also needs a store into one that exists.

use crate::{Expr, ExprKind, Place, Primitive, Program, TypeId, TypeKind};
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap, entity_impl};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RingId(u32);
entity_impl!(RingId, "ring");

pub struct Rings {
    of_class: SecondaryMap<TypeId, Option<RingId>>,
}

impl Rings {
    /// For a program that is complete.
    pub fn new(program: &Program) -> Rings {
        // Each type has two nodes: for the objects of exactly that class, and for all that may stand at that type.
        let class = |ty: TypeId| NodeIndex::new(2 * ty.index());
        let seen_as = |ty: TypeId| NodeIndex::new(2 * ty.index() + 1);
        let mut edges = Vec::new();
        for (id, ty) in &program.types {
            edges.push((seen_as(id), class(id)));
            edges.extend(ty.members.iter().map(|&member| (seen_as(id), class(member))));
            if let TypeKind::Union(alternatives) = &ty.kind {
                edges.extend(alternatives.iter().map(|&alternative| (seen_as(id), seen_as(alternative))));
            }
            edges.extend(program.contents(id).into_iter().map(|content| (class(id), seen_as(content))));
        }
        let mut stored_into = EntitySet::new();
        for expr in program.functions.values().flat_map(|function| function.body.descendants()) {
            match &expr.kind {
                ExprKind::Assign { place: Place::Field { owner, .. }, .. } => drop(stored_into.insert(owner.ty)),
                ExprKind::Primitive { primitive: Primitive::TableAttach, arguments } => {
                    let [table, attachment]: [&Expr; 2] = [&arguments[0], &arguments[1]];
                    edges.extend(program.classes(table.ty).into_iter().map(|it| (class(it), seen_as(attachment.ty))));
                }
                _ => {}
            }
        }
        let mut changing = EntitySet::new();
        changing.extend(stored_into.iter().flat_map(|ty| program.classes(ty)));
        let can_change = |&ty: &TypeId| {
            changing.contains(ty) || matches!(program.types[ty].kind, TypeKind::List(_) | TypeKind::Table { .. })
        };
        let mut of_class = SecondaryMap::new();
        let groups = kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)).into_iter().filter(|group| group.len() > 1);
        for (number, group) in groups.enumerate() {
            let classes = group.iter().filter(|node| node.index() % 2 == 0).map(|node| TypeId::new(node.index() / 2));
            if classes.clone().any(|ty| can_change(&ty)) {
                classes.for_each(|ty| of_class[ty] = Some(RingId::new(number)));
            }
        }
        Rings { of_class }
    }

    /// Nothing for a class whose objects are never on a cycle.
    pub fn of(&self, class: TypeId) -> Option<RingId> {
        self.of_class[class]
    }
}
