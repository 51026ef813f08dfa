//! Types as a user would write them.

use crate::checker::Checker;
use crate::model::ClassId;
use crate::types::{LiteralType, Type, TypeId, View};

/// Deeper parts are left out, so that a message stays readable.
const DEPTH_SHOWN: usize = 12;

impl Checker {
    pub(crate) fn show(&self, ty: TypeId) -> String {
        self.show_within(ty, DEPTH_SHOWN)
    }

    pub(crate) fn show_all(&self, types: impl IntoIterator<Item = TypeId>) -> String {
        types.into_iter().map(|ty| self.show(ty)).collect::<Vec<_>>().join(", ")
    }

    fn show_within(&self, ty: TypeId, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return "...".to_owned() };
        let ty = self.types.resolve(ty);
        let show = |ty| self.show_within(ty, depth);
        let list = |types: &[TypeId]| types.iter().map(|&ty| show(ty)).collect::<Vec<_>>().join(", ");
        let applied = |name: &str, arguments: &[TypeId]| match arguments {
            [] => name.to_owned(),
            _ => format!("{name}[{}]", list(arguments)),
        };
        if let Some((alias, arguments)) = self.types.as_alias(ty) {
            return applied(&self.model.aliases[alias].name, &arguments);
        }
        match self.types.get(ty) {
            Type::Error | Type::Unknown(_) => "_".to_owned(),
            Type::Never => "Never".to_owned(),
            Type::Object => "object".to_owned(),
            Type::Class(ClassId::NONE, _) => "none".to_owned(),
            Type::Class(ClassId::MANAGER, arguments) => applied("contextmanager", &arguments),
            Type::Class(class, arguments) => applied(&self.model.classes[class].name, &arguments),
            Type::Literal(LiteralType::Bool(value)) => value.to_string(),
            Type::Literal(LiteralType::Int(value)) => value.to_string(),
            Type::Literal(LiteralType::Str(text)) => format!("{text:?}"),
            Type::Union(alternatives) => {
                let mut alternatives = alternatives.to_vec();
                alternatives.sort_by_key(|&one| (one == TypeId::NONE, self.is_error_class(one)));
                let show_one = |one| match self.types.get(one) {
                    Type::Function(..) => format!("({})", show(one)),
                    _ => show(one),
                };
                alternatives.into_iter().map(show_one).collect::<Vec<_>>().join(" | ")
            }
            Type::Record(fields) => {
                let fields: Vec<String> = fields.iter().map(|(name, ty)| format!("{name}: {}", show(*ty))).collect();
                format!("({})", fields.join(", "))
            }
            Type::Function(parameters, result) => format!("({}) -> {}", list(&parameters), show(result)),
            Type::Parameter(parameter) => self.model.parameters[parameter].name.to_string(),
            Type::View(View::ReadOnly, inner) => format!("~{}", show(inner)),
            Type::View(View::Frozen, inner) => format!("!{}", show(inner)),
        }
    }
}
