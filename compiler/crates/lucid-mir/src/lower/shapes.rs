//! The shapes of a program's heap objects, and the slots of their fields and of its module variables.
//!
//! A type and its members may stand for each other, so they share slots: an object's field by field, and a list's or a
//! table's as a whole.

use super::represent::Representations;
use crate::ir::{Shape, ShapeId, ShapeKind, Slot, SlotId};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use disjoint::DisjointSet;
use lucid_core::{GlobalId, Program, Rings, TypeId, TypeKind};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) shapes: PrimaryMap<ShapeId, Shape>,
    pub(super) slots: PrimaryMap<SlotId, Slot>,
    pub(super) globals: PrimaryMap<GlobalId, Vec<SlotId>>,
    /// For a scalar or a record, this is its box.
    by_class: SecondaryMap<TypeId, Option<ShapeId>>,
}

impl Shapes {
    pub(super) fn new(program: &Program, representations: &Representations<'_>) -> Shapes {
        let mut all = Shapes::default();
        let (sharing, rings) = (Sharing::new(program), Rings::new(program));
        let mut shared_slots = FxHashMap::default();
        let mut families = FxHashMap::default();
        for class in classes_in_order(program) {
            let name = &program.types[class].name;
            let mut slots = Vec::new();
            let components = components(program, class);
            for (index, &(component, ty)) in components.iter().enumerate() {
                let shared = shared_slots
                    .entry(sharing.group(class, index))
                    .or_insert_with(|| all.add_slots(&format!("{name}.{component}"), ty, representations));
                slots.extend_from_slice(shared);
            }
            let id = all.shapes.next_key();
            let mut family = || *families.entry(sharing.group(class, 0)).or_insert(id);
            let kind = match program.types[class].kind {
                TypeKind::Str => ShapeKind::Str,
                TypeKind::Bytes => ShapeKind::Bytes,
                TypeKind::List(_) => ShapeKind::List { family: family() },
                TypeKind::Table { key, .. } => {
                    ShapeKind::Table { family: family(), key_slots: representations.parts(key).len() }
                }
                _ => ShapeKind::Object,
            };
            all.by_class[class] =
                Some(all.shapes.push(Shape { name: name.clone(), kind, slots, ring: rings.of(class) }));
        }
        for global in program.globals.values() {
            let slots = all.add_slots(&global.name, global.ty, representations);
            all.globals.push(slots);
        }
        all
    }

    pub(super) fn of(&self, class: TypeId) -> ShapeId {
        self.by_class[class].expect("a class that is seen as a reference has a shape")
    }

    pub(super) fn slots_of(&self, class: TypeId) -> &[SlotId] {
        &self.shapes[self.of(class)].slots
    }

    pub(super) fn family_of(&self, class: TypeId) -> Option<ShapeId> {
        match self.shapes[self.by_class[class]?].kind {
            ShapeKind::List { family } | ShapeKind::Table { family, .. } => Some(family),
            _ => None,
        }
    }

    fn add_slots(&mut self, name: &str, ty: TypeId, representations: &Representations<'_>) -> Vec<SlotId> {
        let parts = representations.parts(ty).iter();
        parts
            .map(|part| self.slots.push(Slot { name: format!("{name}{}", part.suffix), storage: part.storage }))
            .collect()
    }
}

/// What an object of this class stores.
fn components(program: &Program, class: TypeId) -> Vec<(&str, TypeId)> {
    match &program.types[class].kind {
        TypeKind::Never | TypeKind::None | TypeKind::Str | TypeKind::Bytes => Vec::new(),
        TypeKind::Abstract | TypeKind::Union(_) => Vec::new(),
        TypeKind::Object(fields) => fields.iter().map(|field| (field.name.as_str(), field.ty)).collect(),
        &TypeKind::List(element) => vec![("item", element)],
        &TypeKind::Table { key, value } => vec![("key", key), ("value", value)],
        _ => vec![("boxed", class)],
    }
}

/// The classes that live on the heap: `str`, `bytes`, and then each of the rest straight before its descendants.
fn classes_in_order(program: &Program) -> Vec<TypeId> {
    let mut lineages: SecondaryMap<TypeId, Vec<TypeId>> = SecondaryMap::new();
    let mut classes = Vec::new();
    for (id, ty) in program.types.iter() {
        match ty.kind {
            TypeKind::Object(_) | TypeKind::List(_) | TypeKind::Table { .. } => {
                classes.push(id);
                ty.members.iter().for_each(|&member| lineages[member].push(id));
            }
            TypeKind::Abstract => classes.extend(&ty.members),
            _ => {}
        }
    }
    classes.retain(|class| ![TypeId::NONE, TypeId::STR, TypeId::BYTES].contains(class));
    classes.sort_by_cached_key(|&class| {
        let mut lineage = lineages[class].clone();
        lineage.sort_by_key(|&ancestor| Reverse(program.types[ancestor].members.len()));
        lineage.push(class);
        lineage
    });
    classes.dedup();
    [TypeId::STR, TypeId::BYTES].into_iter().chain(classes).collect()
}

/// Which components of which classes are one and the same.
struct Sharing {
    first_component: SecondaryMap<TypeId, usize>,
    groups: DisjointSet,
}

impl Sharing {
    fn new(program: &Program) -> Sharing {
        let mut first_component = SecondaryMap::new();
        let mut total = 0;
        for ty in program.types.keys() {
            first_component[ty] = total;
            total += components(program, ty).len();
        }
        let mut groups = DisjointSet::with_len(total);
        for (id, ty) in program.types.iter() {
            for index in 0..components(program, id).len() {
                for &member in &ty.members {
                    groups.join(first_component[id] + index, first_component[member] + index);
                }
            }
        }
        Sharing { first_component, groups }
    }

    fn group(&self, class: TypeId, component: usize) -> usize {
        self.groups.root_of(self.first_component[class] + component)
    }
}
