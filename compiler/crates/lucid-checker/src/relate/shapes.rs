//! Bounds of the library that go by how a type is made up: what `json` can write, and what `argparse` can fill.

use super::Question;
use crate::checker::Checker;
use crate::model::{ClassId, ClassKind, Field};
use crate::types::{Type, TypeId};

impl Checker {
    /// A part of the type that JSON has no form for.
    pub(crate) fn outside_json(&self, ty: TypeId) -> Option<TypeId> {
        let ty = self.types.widen(self.types.split_view(ty).1);
        let parts: Vec<TypeId> = match self.types.get(ty) {
            Type::Error | Type::Never | Type::Unknown(_) => return None,
            Type::Union(alternatives) => alternatives.to_vec(),
            Type::Record(fields) => fields.iter().map(|field| field.1).collect(),
            Type::Class(ClassId::LIST, element) => element.to_vec(),
            Type::Class(..) if let Some(entry) = self.instance(ty, ClassId::DICT) => {
                let mut keys = self.types.alternatives(entry[0]).into_iter();
                return keys.find(|&key| !self.is_json_scalar(key)).or_else(|| self.outside_json_in(ty, &entry[1..]));
            }
            Type::Parameter(..) if self.is_subtype(ty, self.types.class(ClassId::JSON_SHAPED, &[])) => return None,
            _ => return (!self.is_json_scalar(ty)).then_some(ty),
        };
        self.outside_json_in(ty, &parts)
    }

    fn outside_json_in(&self, whole: TypeId, parts: &[TypeId]) -> Option<TypeId> {
        self.first_fault(Question::JsonShaped, whole, parts, |part| self.outside_json(part))
    }

    fn is_json_scalar(&self, ty: TypeId) -> bool {
        let ty = self.types.widen(ty);
        let is_integer = |class: ClassId| class.machine_integer().is_some();
        [TypeId::NONE, TypeId::BOOL, TypeId::INT, TypeId::FLOAT, TypeId::STR].contains(&ty)
            || self.types.class_id(ty).is_some_and(is_integer)
            || matches!(self.types.get(ty), Type::Error | Type::Never | Type::Unknown(_))
            || self.types.as_parameter(ty).is_some() && self.is_subtype(ty, self.types.class(ClassId::NUMBER, &[]))
    }

    /// `Err` holds the field that no command line can give, or nothing if the type is no plain class of the user's.
    pub(crate) fn check_options(&self, ty: TypeId) -> Result<(), Option<&Field>> {
        let Type::Class(id, arguments) = self.types.get(ty) else { return Err(None) };
        let class = &self.model.classes[id];
        let is_concrete =
            matches!(class.kind, ClassKind::Open | ClassKind::Final) && self.unfilled_members(id).is_empty();
        if !is_concrete || !arguments.is_empty() || self.is_library(class.module) {
            return Err(None);
        }
        class
            .fields
            .iter()
            .find(|field| field.is_hidden || !self.is_option(field.ty))
            .map_or(Ok(()), |field| Err(Some(field)))
    }

    /// A `bool`, one word or a list of words, with or without `none`.
    fn is_option(&self, ty: TypeId) -> bool {
        let given = self.types.union(self.types.alternatives(ty).into_iter().filter(|&one| one != TypeId::NONE));
        let word = match self.types.get(given) {
            Type::Class(ClassId::LIST, element) => element[0],
            _ => given,
        };
        let is_converted = |class| class != ClassId::ARGUMENT && self.descends_from(class, ClassId::ARGUMENT);
        given == TypeId::BOOL
            || [TypeId::INT, TypeId::FLOAT, TypeId::STR, TypeId::ERROR].contains(&self.types.widen(word))
            || self.types.class_id(word).is_some_and(is_converted)
    }
}
