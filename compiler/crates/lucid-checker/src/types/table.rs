//! The table that interns types, and their normal form.

use super::recursive::{Recipe, Recursion};
use super::unknowns::Unknowns;
use super::{LiteralType, Type, TypeId};
use crate::model::{ClassId, Name, ParameterId};
use cranelift_entity::PrimaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

/// Every type of a program. It interns through a shared reference, so that any query may build a type.
#[derive(Clone, Debug)]
pub struct Types {
    pub(super) entries: RefCell<PrimaryMap<TypeId, Entry>>,
    pub(super) ids: RefCell<FxHashMap<Type, TypeId>>,
    pub(super) unknowns: Unknowns,
    pub(super) recursion: Recursion,
    pub(super) value_classes: RefCell<FxHashSet<ClassId>>,
    pub(super) erased: RefCell<FxHashMap<TypeId, TypeId>>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// Missing while a recursive alias waits for its definition.
    pub(super) ty: Option<Type>,
    pub(super) recipe: Option<Recipe>,
    pub(super) holds: Holds,
}

/// What occurs anywhere inside a type, so that most traversals can stop at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holds {
    pub(super) parameter: bool,
    pub(super) unknown: bool,
    pub(super) error: bool,
    pub(super) hole: bool,
}

impl Types {
    pub(crate) fn new() -> Types {
        let types = Types {
            entries: RefCell::default(),
            ids: RefCell::default(),
            unknowns: Unknowns::default(),
            recursion: Recursion::default(),
            value_classes: RefCell::default(),
            erased: RefCell::default(),
        };
        for ty in [Type::Error, Type::Never, Type::Object, Type::Parameter(ParameterId::HOLE)] {
            types.intern(ty);
        }
        for class in [ClassId::BOOL, ClassId::INT, ClassId::FLOAT, ClassId::STR, ClassId::BYTES, ClassId::NONE] {
            types.class(class, &[]);
        }
        types
    }

    /// What a type is, now that some unknowns may have been fixed.
    pub fn get(&self, ty: TypeId) -> Type {
        let found = self.stored(self.resolve(ty));
        if matches!(found, Type::Unknown(_)) {
            self.unknowns.was_met.set(true);
        }
        found
    }

    pub(super) fn stored(&self, ty: TypeId) -> Type {
        self.unfolded(ty).unwrap_or(Type::Error)
    }

    pub(super) fn intern(&self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids.borrow().get(&ty) {
            return id;
        }
        let mut holds = self.held_by(&parts(&ty));
        match ty {
            Type::Error => holds.error = true,
            Type::Parameter(ParameterId::HOLE) => holds.hole = true,
            Type::Parameter(_) => holds.parameter = true,
            Type::Unknown(_) => holds.unknown = true,
            _ => {}
        }
        let id = self.entries.borrow_mut().push(Entry { ty: Some(ty.clone()), recipe: None, holds });
        self.ids.borrow_mut().insert(ty, id);
        id
    }

    pub(super) fn holds(&self, ty: TypeId) -> Holds {
        self.entries.borrow()[ty].holds
    }

    pub(super) fn held_by(&self, types: &[TypeId]) -> Holds {
        types.iter().map(|&ty| self.holds(ty)).fold(Holds::default(), |a, b| Holds {
            parameter: a.parameter || b.parameter,
            unknown: a.unknown || b.unknown,
            error: a.error || b.error,
            hole: a.hole || b.hole,
        })
    }

    pub(crate) fn has_error(&self, ty: TypeId) -> bool {
        self.holds(ty).error
    }

    pub(crate) fn has_hole(&self, ty: TypeId) -> bool {
        self.holds(ty).hole
    }

    pub(crate) fn has_parameters(&self, ty: TypeId) -> bool {
        self.holds(ty).parameter
    }

    pub fn class(&self, class: ClassId, arguments: &[TypeId]) -> TypeId {
        self.intern(Type::Class(class, arguments.into()))
    }

    pub fn function(&self, parameters: &[TypeId], result: TypeId) -> TypeId {
        self.intern(Type::Function(parameters.into(), result))
    }

    pub fn record(&self, fields: &[(Name, TypeId)]) -> TypeId {
        self.intern(Type::Record(fields.into()))
    }

    pub(crate) fn list(&self, element: TypeId) -> TypeId {
        self.class(ClassId::LIST, &[element])
    }

    pub(crate) fn parameter(&self, parameter: ParameterId) -> TypeId {
        self.intern(Type::Parameter(parameter))
    }

    pub(crate) fn parameters(&self, parameters: &[ParameterId]) -> Vec<TypeId> {
        parameters.iter().map(|&parameter| self.parameter(parameter)).collect()
    }

    pub(crate) fn literal(&self, literal: LiteralType) -> TypeId {
        self.intern(Type::Literal(literal))
    }

    /// Flat, in order and without repeats. It knows no classes, so a parent does not absorb its child here.
    pub fn union(&self, alternatives: impl IntoIterator<Item = TypeId>) -> TypeId {
        let given: Vec<TypeId> = alternatives.into_iter().collect();
        if let [only] = given[..] {
            return only;
        }
        if given.iter().any(|&ty| self.unfolded(ty).is_none()) {
            return self.postpone(Recipe::Union(given.into()));
        }
        let mut flat: Vec<TypeId> = given.iter().flat_map(|&ty| self.alternatives(ty)).collect();
        if flat.contains(&TypeId::ERROR) {
            return TypeId::ERROR;
        }
        flat.sort_unstable();
        flat.dedup();
        let is_truth_value = |&&ty: &&TypeId| matches!(self.stored(ty), Type::Literal(LiteralType::Bool(_)));
        if flat.iter().filter(is_truth_value).count() == 2 && !flat.contains(&TypeId::BOOL) {
            flat.push(TypeId::BOOL);
            flat.sort_unstable();
        }
        let is_absorbed = |ty| matches!(self.stored(ty), Type::Literal(it) if flat.binary_search(&it.class()).is_ok());
        let kept: Vec<TypeId> = flat.iter().copied().filter(|&ty| !is_absorbed(ty)).collect();
        match kept[..] {
            [] => TypeId::NEVER,
            [only] => only,
            _ => self.intern(Type::Union(kept.into())),
        }
    }

    /// `Never` has none, and any other type that is not a union has itself.
    pub fn alternatives(&self, ty: TypeId) -> Vec<TypeId> {
        let ty = self.resolve(ty);
        match self.stored(ty) {
            Type::Union(alternatives) => alternatives.to_vec(),
            Type::Never => Vec::new(),
            _ => vec![ty],
        }
    }

    pub(crate) fn is_union(&self, ty: TypeId) -> bool {
        matches!(self.get(ty), Type::Union(_))
    }

    pub(crate) fn map_alternatives(&self, ty: TypeId, change: impl FnMut(TypeId) -> TypeId) -> TypeId {
        self.union(self.alternatives(ty).into_iter().map(change))
    }

    /// With each literal alternative replaced by its class.
    pub(crate) fn widen(&self, ty: TypeId) -> TypeId {
        match self.get(ty) {
            Type::Literal(literal) => literal.class(),
            Type::Union(all) if all.iter().any(|&one| self.widen(one) != one) => {
                self.map_alternatives(ty, |one| self.widen(one))
            }
            _ => self.resolve(ty),
        }
    }

    /// The class of a type, behind any view or literal, and its arguments as they are written.
    pub(crate) fn class_of(&self, ty: TypeId) -> Option<(ClassId, std::rc::Rc<[TypeId]>)> {
        match self.get(ty) {
            Type::Class(class, arguments) => Some((class, arguments)),
            Type::View(_, inner) => self.class_of(inner),
            Type::Literal(literal) => self.class_of(literal.class()),
            _ => None,
        }
    }

    pub(crate) fn class_id(&self, ty: TypeId) -> Option<ClassId> {
        self.class_of(ty).map(|(class, _)| class)
    }

    /// The types directly inside one. A recursive alias has its arguments, so that a walk over parts ends.
    pub(crate) fn parts(&self, ty: TypeId) -> Vec<TypeId> {
        match self.recipe(ty) {
            Some(recipe) => recipe.parts(),
            None => parts(&self.stored(ty)),
        }
    }
}

fn parts(ty: &Type) -> Vec<TypeId> {
    match ty {
        Type::Class(_, types) | Type::Union(types) => types.to_vec(),
        Type::Record(fields) => fields.iter().map(|&(_, ty)| ty).collect(),
        Type::Function(parameters, result) => parameters.iter().chain([result]).copied().collect(),
        Type::View(_, inner) => vec![*inner],
        Type::Error | Type::Never | Type::Object | Type::Literal(_) | Type::Parameter(_) | Type::Unknown(_) => {
            Vec::new()
        }
    }
}
