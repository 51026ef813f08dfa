//! Recursive aliases, as cycles among ids.
//!
//! `type Tree = int | list[Tree]` needs an id before it has a meaning, so it is interned by its *recipe*, and unfolded
//! once its definition is known. The id then also stands for the unfolded type, so that writing the union out gives
//! the same id. A union or view of a type that still waits has a recipe too. Traversals follow recipes, and so end.

use super::table::Entry;
use super::{Type, TypeId, Types, View};
use crate::model::{AliasId, ParameterId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    Alias { alias: AliasId, arguments: Rc<[TypeId]>, is_erased: bool },
    Union(Rc<[TypeId]>),
    View(View, TypeId),
}

impl Recipe {
    pub(super) fn parts(&self) -> Vec<TypeId> {
        match self {
            Recipe::Alias { arguments: types, .. } | Recipe::Union(types) => types.to_vec(),
            Recipe::View(_, inner) => vec![*inner],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Recursion {
    ids: RefCell<FxHashMap<Recipe, TypeId>>,
    definitions: RefCell<FxHashMap<AliasId, (Vec<ParameterId>, TypeId)>>,
    unfolding: RefCell<Vec<TypeId>>,
}

impl Types {
    pub(crate) fn recursive_alias(&self, alias: AliasId, arguments: &[TypeId]) -> TypeId {
        self.postpone(Recipe::Alias { alias, arguments: arguments.into(), is_erased: false })
    }

    pub(crate) fn define_recursive_alias(&self, alias: AliasId, parameters: &[ParameterId], value: TypeId) {
        self.recursion.definitions.borrow_mut().insert(alias, (parameters.to_vec(), value));
        let mut waiting: Vec<TypeId> = self.recursion.ids.borrow().values().copied().collect();
        waiting.sort_unstable();
        for ty in waiting {
            self.unfolded(ty);
        }
    }

    /// The recursive alias that a type is an instance of.
    pub(crate) fn as_alias(&self, ty: TypeId) -> Option<(AliasId, Rc<[TypeId]>)> {
        match self.recipe(ty)? {
            Recipe::Alias { alias, arguments, .. } => Some((alias, arguments)),
            Recipe::Union(_) | Recipe::View(..) => None,
        }
    }

    pub(super) fn recipe(&self, ty: TypeId) -> Option<Recipe> {
        self.entries.borrow()[ty].recipe.clone()
    }

    pub(super) fn postpone(&self, recipe: Recipe) -> TypeId {
        if let Some(&id) = self.recursion.ids.borrow().get(&recipe) {
            return id;
        }
        let holds = self.held_by(&recipe.parts());
        let id = self.entries.borrow_mut().push(Entry { ty: None, recipe: Some(recipe.clone()), holds });
        self.recursion.ids.borrow_mut().insert(recipe, id);
        self.unfolded(id);
        id
    }

    /// `None` while the type waits for a definition, or for itself.
    pub(super) fn unfolded(&self, ty: TypeId) -> Option<Type> {
        if let Some(ready) = &self.entries.borrow()[ty].ty {
            return Some(ready.clone());
        }
        if self.recursion.unfolding.borrow().contains(&ty) {
            return None;
        }
        self.recursion.unfolding.borrow_mut().push(ty);
        let meaning = self.recipe(ty).and_then(|recipe| self.follow(recipe));
        let unfolded = meaning.and_then(|meaning| self.unfolded(meaning));
        self.recursion.unfolding.borrow_mut().pop();
        let unfolded = unfolded?;
        if meaning? > ty {
            self.ids.borrow_mut().insert(unfolded.clone(), ty);
        }
        self.entries.borrow_mut()[ty].ty = Some(unfolded.clone());
        Some(unfolded)
    }

    fn follow(&self, recipe: Recipe) -> Option<TypeId> {
        Some(match recipe {
            Recipe::Alias { alias, arguments, is_erased } => {
                let (parameters, value) = self.recursion.definitions.borrow().get(&alias).cloned()?;
                let value = self.instantiate(value, &parameters, &arguments);
                if is_erased { self.erase(value) } else { value }
            }
            Recipe::Union(alternatives) => self.union(alternatives.iter().copied()),
            Recipe::View(view, inner) => self.view(view, inner),
        })
    }

    /// Whether erasure changes an alias's own definition. Where it does not, one id serves before and after.
    pub(super) fn alias_has_erasable_part(&self, alias: AliasId) -> bool {
        let definition = |alias| self.recursion.definitions.borrow().get(&alias).map(|&(_, value)| value);
        let mut seen = FxHashSet::default();
        let mut pending: Vec<TypeId> = definition(alias).into_iter().collect();
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty) {
                continue;
            }
            match (self.recipe(ty), self.entries.borrow()[ty].ty.as_ref()) {
                (Some(Recipe::View(..)), _) | (None, Some(Type::View(..) | Type::Literal(_))) => return true,
                (Some(Recipe::Alias { alias, .. }), _) => pending.extend(definition(alias)),
                _ => {}
            }
            pending.extend(self.parts(ty));
        }
        false
    }

    /// Whether a value of the type would have to hold itself with no class or function in between. Once
    /// every alias is defined, a type that still waits can only be waiting for itself.
    pub(crate) fn contains_itself(&self, ty: TypeId, all_are_defined: bool) -> bool {
        fn visit(types: &Types, ty: TypeId, all_are_defined: bool, path: &mut Vec<TypeId>) -> bool {
            let inner = match types.unfolded(ty) {
                None => return all_are_defined,
                Some(Type::Union(alternatives)) => alternatives.to_vec(),
                Some(Type::Record(fields)) => fields.iter().map(|&(_, ty)| ty).collect(),
                Some(_) => return false,
            };
            if path.contains(&ty) {
                return true;
            }
            path.push(ty);
            let found = inner.into_iter().any(|ty| visit(types, ty, all_are_defined, path));
            path.pop();
            found
        }
        visit(self, ty, all_are_defined, &mut Vec::new())
    }

    /// Cuts the cycle of an alias that was reported, in every instance that exists or will.
    pub(crate) fn break_alias(&self, broken: AliasId) {
        self.recursion.definitions.borrow_mut().insert(broken, (Vec::new(), TypeId::ERROR));
        for (recipe, &ty) in self.recursion.ids.borrow().iter() {
            if matches!(recipe, Recipe::Alias { alias, .. } if *alias == broken) {
                let entry = &mut self.entries.borrow_mut()[ty];
                entry.ty = Some(Type::Error);
                entry.holds.error = true;
            }
        }
    }
}
