//! Applying and removing `~` and `!`. A view is pushed inside unions and records, and dropped where it means nothing.

use super::recursive::Recipe;
use super::{Type, TypeId, Types, View};
use crate::model::ClassId;

impl Types {
    pub(crate) fn mark_value_class(&self, class: ClassId) {
        self.value_classes.borrow_mut().insert(class);
    }

    /// `~ty` or `!ty`, as it would be written.
    pub(crate) fn view(&self, view: View, ty: TypeId) -> TypeId {
        match self.unfolded(ty) {
            None => self.postpone(Recipe::View(view, ty)),
            Some(Type::Error | Type::Never | Type::Literal(_) | Type::Function(..)) => ty,
            Some(Type::Class(class, _)) if self.value_classes.borrow().contains(&class) => ty,
            Some(Type::Union(_) | Type::Record(_)) => self.map_inline(ty, &|part| self.view(view, part)),
            Some(Type::View(_, inner)) => self.intern(Type::View(view, inner)),
            Some(_) => self.intern(Type::View(view, ty)),
        }
    }

    pub(crate) fn with_view(&self, view: Option<View>, ty: TypeId) -> TypeId {
        view.map_or(ty, |view| self.view(view, ty))
    }

    /// The type of a `ty` that is read out of something with this view. What is frozen stays so, and `~` stops at a
    /// type parameter, which a caller with a view has already made a view.
    pub(crate) fn seen_through(&self, view: Option<View>, ty: TypeId) -> TypeId {
        let Some(view) = view else { return ty };
        let ty = self.resolve(ty);
        match self.stored(ty) {
            Type::Parameter(_) if view == View::ReadOnly => ty,
            Type::View(View::Frozen, _) => ty,
            Type::Union(_) | Type::Record(_) => self.map_inline(ty, &|part| self.seen_through(Some(view), part)),
            _ => self.view(view, ty),
        }
    }

    /// The outermost view of a type that is not a union or record, and the type behind it.
    pub(crate) fn split_view(&self, ty: TypeId) -> (Option<View>, TypeId) {
        let ty = self.resolve(ty);
        match self.stored(ty) {
            Type::View(view, inner) => (Some(view), inner),
            _ => (None, ty),
        }
    }

    /// Undoes [`Self::view`]. Views among a class's arguments stay.
    pub(crate) fn without_view(&self, ty: TypeId) -> TypeId {
        let ty = self.resolve(ty);
        match self.stored(ty) {
            Type::View(_, inner) => inner,
            Type::Union(_) | Type::Record(_) => self.map_inline(ty, &|part| self.without_view(part)),
            _ => ty,
        }
    }

    pub(crate) fn has_view(&self, ty: TypeId) -> bool {
        self.without_view(ty) != self.resolve(ty)
    }

    /// Changes the alternatives of a union or the fields of a record, even if it is a recursive alias.
    fn map_inline(&self, ty: TypeId, change: &dyn Fn(TypeId) -> TypeId) -> TypeId {
        match self.stored(ty) {
            Type::Union(alternatives) => {
                let changed: Vec<TypeId> = alternatives.iter().map(|&one| change(one)).collect();
                if changed[..] == alternatives[..] { ty } else { self.union(changed) }
            }
            Type::Record(fields) => {
                self.record(&fields.iter().map(|(name, ty)| (name.clone(), change(*ty))).collect::<Vec<_>>())
            }
            _ => ty,
        }
    }
}
