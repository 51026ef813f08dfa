//! One type for values of several.

use crate::checker::Checker;
use crate::model::ClassKind;
use crate::types::{Type, TypeId, View};
use indexmap::IndexSet;

impl Checker {
    /// The union, less each alternative that another includes, and with a sealed class in place of all its cases.
    pub(crate) fn unite(&self, types: &[TypeId]) -> TypeId {
        let union = self.types.union(types.iter().copied());
        let mut alternatives = self.types.alternatives(union);
        let is_plain = |one: TypeId| one <= TypeId::NONE && one != TypeId::OBJECT;
        if alternatives.len() < 2 || alternatives.iter().all(|&one| is_plain(one) || self.types.widen(one) != one) {
            return union;
        }
        let mut position = 0;
        while let Some(&one) = alternatives.get(position) {
            position += 1;
            let Some(parent) = self.parent_of(one).filter(|parent| !alternatives.contains(parent)) else { continue };
            let is_sealed =
                self.types.class_id(parent).is_some_and(|it| self.model.classes[it].kind == ClassKind::Sealed);
            if is_sealed && self.sealed_cases(parent).is_some_and(|all| all.iter().all(|it| alternatives.contains(it)))
            {
                alternatives.push(parent);
            }
        }
        let mut kept: Vec<TypeId> = Vec::new();
        for one in alternatives {
            // Two empty literals become one type, but a bare unknown stays beside the rest.
            let includes = |wide: TypeId, narrow: TypeId| {
                ![wide, narrow]
                    .iter()
                    .any(|&it| matches!(self.types.get(self.types.split_view(it).1), Type::Unknown(_)))
                    && self.is_subtype(narrow, wide)
            };
            if !kept.iter().any(|&wide| includes(wide, one)) {
                kept.retain(|&narrow| !includes(one, narrow));
                kept.push(one);
            }
        }
        self.types.union(kept)
    }

    /// Like [`Self::unite`], but classes meet at their nearest common parent, and records field by field.
    pub(crate) fn join(&self, types: &[TypeId]) -> TypeId {
        let distinct: IndexSet<TypeId> = types.iter().map(|&ty| self.types.resolve(ty)).collect();
        let distinct: Vec<TypeId> = distinct.into_iter().collect();
        let united = self.unite(&distinct);
        if distinct.contains(&united) {
            return united;
        }
        let mut joined: Vec<TypeId> = Vec::new();
        for one in self.types.alternatives(united) {
            match joined.iter().enumerate().find_map(|(position, &other)| Some((position, self.meet(other, one)?))) {
                Some((position, common)) => joined[position] = common,
                None => joined.push(one),
            }
        }
        self.unite(&joined)
    }

    fn meet(&self, a: TypeId, b: TypeId) -> Option<TypeId> {
        match (self.types.get(a), self.types.get(b)) {
            (Type::Record(a), Type::Record(b)) if a.iter().map(|it| &it.0).eq(b.iter().map(|it| &it.0)) => {
                let fields = a.iter().zip(b.iter()).map(|(a, b)| (a.0.clone(), self.join(&[a.1, b.1])));
                Some(self.types.record(&fields.collect::<Vec<_>>()))
            }
            (Type::Unknown(_), _) if b != TypeId::NONE => self.is_subtype(a, b).then_some(b),
            (_, Type::Unknown(_)) if a != TypeId::NONE => self.is_subtype(b, a).then_some(a),
            _ => self.common_parent(a, b),
        }
    }

    /// The nearest class that both are, with the view that covers both.
    pub(crate) fn common_parent(&self, a: TypeId, b: TypeId) -> Option<TypeId> {
        let ((a_view, mut parent), (b_view, b)) = (self.types.split_view(a), self.types.split_view(b));
        let view = if a_view == b_view { a_view } else { Some(View::ReadOnly) };
        loop {
            let class = self.types.class_id(parent)?;
            if self.model.classes[class].is_container && class != self.types.class_id(b)? || class.is_scalar() {
                return None;
            }
            if self.is_subtype(b, parent) {
                return Some(self.types.with_view(view, parent));
            }
            parent = self.parent_of(parent).filter(|_| !self.model.classes[class].is_container)?;
        }
    }

    pub(crate) fn parent_of(&self, ty: TypeId) -> Option<TypeId> {
        let (view, inner) = self.types.split_view(ty);
        let (class, arguments) = self.types.class_of(inner)?;
        let class = &self.model.classes[class];
        Some(self.types.with_view(view, self.types.instantiate(class.parent?, &class.parameters, &arguments)))
    }
}
