//! The core type of each of the checker's types, and what instantiation remembers about it.

mod canonical;
mod relations;

use crate::builder::{Builder, World};
use cranelift_entity::PrimaryMap;
use lucid_checker::model::{ClassId, ClassKind, Derived, Name};
use lucid_checker::types::Type as Shape;
use lucid_core::{Field, FunctionId, Machine, Type, TypeId, TypeKind, with_stack};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// One of the checker's types, with no parameter, view or literal type left in it.
pub(crate) type Ground = lucid_checker::types::TypeId;

#[derive(Clone, Default)]
pub(crate) struct TypeTable {
    origins: PrimaryMap<TypeId, Origin>,
    of_ground: FxHashMap<Ground, TypeId>,
    families: FxHashMap<Family, TypeId>,
    spellings: canonical::Spellings,
    fits: FxHashMap<(TypeId, TypeId), bool>,
}

#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// The type itself or, for a class that instantiation made up, the type that its values are seen as.
    pub(crate) ground: Ground,
    pub(crate) nature: Nature,
    /// Its values may have other methods than its own.
    pub(crate) is_extensible: bool,
    /// It is extensible, or variance may relate other instantiations to it.
    pub(crate) may_have_members: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    /// A class or trait, scalars included.
    Named(ClassId),
    /// `Never`, `object`, a union, a record or a function type.
    Structural,
    Closure,
    /// A function value that calls another of a different type.
    Adapter,
    /// The state of a generator or a context manager, and the function that resumes it.
    Machine(FunctionId),
    Cell,
    Family(Family),
}

/// A set of classes that a test asks for, though no type names it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// Every instantiation of a generic class or trait.
    Instances(ClassId),
    WithIdentity,
    WithIdentityOrNone,
}

impl Builder<'_> {
    /// The types whose ids the core fixes.
    pub(crate) fn declare_first_types(&mut self) {
        for ground in
            [Ground::NEVER, Ground::NONE, Ground::BOOL, Ground::INT, Ground::FLOAT, Ground::STR, Ground::BYTES]
        {
            self.core_type(ground);
        }
    }

    /// A type as it is written in the body at hand.
    pub(crate) fn ty(&mut self, written: lucid_checker::types::TypeId) -> TypeId {
        let ground = self.checked.types().ground(written, &self.scope.substitution);
        self.core_type(ground)
    }

    pub(crate) fn core_type(&mut self, ground: Ground) -> TypeId {
        if let Some(&ty) = self.types.of_ground.get(&ground) {
            return ty;
        }
        let canonical = self.canonical(ground);
        let ty = match self.types.of_ground.get(&canonical) {
            Some(&ty) => ty,
            None => with_stack(|| self.declare_type(canonical)),
        };
        self.types.of_ground.insert(ground, ty);
        ty
    }

    pub(crate) fn class_type(&mut self, class: ClassId, arguments: &[TypeId]) -> TypeId {
        let ground = self.checked.types().class(class, &self.grounds(arguments));
        self.core_type(ground)
    }

    pub(crate) fn union_type(&mut self, alternatives: &[TypeId]) -> TypeId {
        let ground = self.checked.types().union(self.grounds(alternatives));
        self.core_type(ground)
    }

    pub(crate) fn exception_type(&mut self) -> TypeId {
        self.class_type(ClassId::BASE_EXCEPTION, &[])
    }

    pub(crate) fn done_type(&mut self) -> TypeId {
        self.class_type(ClassId::DONE, &[])
    }

    pub(crate) fn origin(&self, ty: TypeId) -> Origin {
        self.types.origins[ty]
    }

    pub(crate) fn grounds(&self, types: &[TypeId]) -> Vec<Ground> {
        types.iter().map(|&ty| self.origin(ty).ground).collect()
    }

    pub(crate) fn shape(&self, ty: TypeId) -> Shape {
        self.checked.types().get(self.origin(ty).ground)
    }

    pub(crate) fn kind(&self, ty: TypeId) -> &TypeKind {
        &self.program.types[ty].kind
    }

    pub(crate) fn class_of(&self, ty: TypeId) -> Option<ClassId> {
        match self.origin(ty).nature {
            Nature::Named(class) => Some(class),
            _ => None,
        }
    }

    pub(crate) fn alternatives(&self, ty: TypeId) -> Vec<TypeId> {
        self.program.alternatives(&ty).to_vec()
    }

    /// Whether the engines know its values without looking at fields.
    pub(crate) fn is_scalar(&self, ty: TypeId) -> bool {
        self.class_of(ty).and_then(scalar_kind).is_some()
    }

    pub(crate) fn is_union(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Union(_))
    }

    /// The parameters and result of a function type, or of a value that is seen as one.
    pub(crate) fn function_parts(&mut self, ty: TypeId) -> Option<(Vec<TypeId>, TypeId)> {
        let Shape::Function(parameters, result) = self.shape(ty) else { return None };
        Some((parameters.iter().map(|&parameter| self.core_type(parameter)).collect(), self.core_type(result)))
    }

    /// An object class that no program can name. Its fields may be given later.
    pub(crate) fn made_up_class(
        &mut self,
        name: String,
        seen_as: Ground,
        nature: Nature,
        fields: Vec<Field>,
    ) -> TypeId {
        let origin = Origin { ground: seen_as, nature, is_extensible: false, may_have_members: false };
        self.push_type(name, TypeKind::Object(fields), origin)
    }

    pub(crate) fn family(&mut self, family: Family) -> TypeId {
        if let Some(&ty) = self.types.families.get(&family) {
            return ty;
        }
        let name = match family {
            Family::Instances(class) => format!("{}[...]", self.checked.model().classes[class].name),
            Family::WithIdentity => "reference".to_owned(),
            Family::WithIdentityOrNone => "reference or none".to_owned(),
        };
        let nature = Nature::Family(family);
        let origin = Origin { ground: Ground::OBJECT, nature, is_extensible: true, may_have_members: true };
        let ty = self.push_type(name, TypeKind::Abstract, origin);
        self.types.families.insert(family, ty);
        ty
    }

    /// The generic class that a test names without its arguments.
    pub(crate) fn bare_generic(&self, ground: Ground) -> Option<ClassId> {
        let Shape::Class(class, arguments) = self.checked.types().get(ground) else { return None };
        (arguments.len() < self.checked.model().classes[class].parameters.len()).then_some(class)
    }

    fn push_type(&mut self, name: String, kind: TypeKind, origin: Origin) -> TypeId {
        self.types.origins.push(origin);
        self.program.types.push(Type { name, kind, members: Vec::new() })
    }

    fn declare_type(&mut self, ground: Ground) -> TypeId {
        if let Some(class) = self.bare_generic(ground) {
            return self.family(Family::Instances(class));
        }
        // The id exists before the kind does, since the kind may lead back to it.
        let shape = self.checked.types().get(ground);
        let ty = self.push_type(self.checked.display(ground), TypeKind::Abstract, self.origin_of(ground, &shape));
        self.types.of_ground.insert(ground, ty);
        let kind = match shape {
            Shape::Never => TypeKind::Never,
            Shape::Union(alternatives) => {
                let mut alternatives: Vec<_> = alternatives.iter().map(|&each| self.core_type(each)).collect();
                alternatives.sort_unstable();
                TypeKind::Union(alternatives)
            }
            Shape::Record(fields) => TypeKind::Record(self.core_fields(&fields)),
            Shape::Class(class, arguments) => self.class_kind(ground, class, &arguments),
            _ => TypeKind::Abstract,
        };
        self.program.types[ty].kind = kind;
        if self.is_scalar(ty) {
            self.note_made(ty);
        }
        ty
    }

    fn origin_of(&self, ground: Ground, shape: &Shape) -> Origin {
        let (nature, is_extensible, has_variance) = match shape {
            Shape::Class(id, arguments) => {
                let class = &self.checked.model().classes[*id];
                let is_extensible = match class.kind {
                    ClassKind::Trait => true,
                    _ if class.is_leaf() => false,
                    ClassKind::Open | ClassKind::Final if self.world == World::Open => true,
                    _ => !class.children.is_empty(),
                };
                let is_scalar = |&argument: &Ground| match self.checked.types().get(argument) {
                    Shape::Class(class, _) => class.is_scalar() && class != ClassId::NONE,
                    _ => false,
                };
                (Nature::Named(*id), is_extensible, !class.is_value && !arguments.iter().all(is_scalar))
            }
            shape => (Nature::Structural, matches!(shape, Shape::Object | Shape::Function(..)), false),
        };
        Origin { ground, nature, is_extensible, may_have_members: is_extensible || has_variance }
    }

    fn class_kind(&mut self, ground: Ground, class: ClassId, arguments: &[Ground]) -> TypeKind {
        if let Some(scalar) = scalar_kind(class) {
            scalar
        } else if class == ClassId::LIST {
            TypeKind::List(self.core_type(arguments[0]))
        } else if self.checked.model().classes[class].is_container {
            let entry = self.checked.as_instance_of(ground, ClassId::TABLE).expect("every other container is a table");
            TypeKind::Table { key: self.core_type(entry[0]), value: self.core_type(entry[1]) }
        } else if self.checked.model().classes[class].kind == ClassKind::Trait {
            TypeKind::Abstract
        } else {
            let is_flat = self.may_be_flat(class) && !self.contains_itself(ground);
            let fields = self.core_fields(&self.checked.fields(ground));
            if is_flat { TypeKind::Record(fields) } else { TypeKind::Object(fields) }
        }
    }

    fn core_fields(&mut self, fields: &[(Name, Ground)]) -> Vec<Field> {
        fields.iter().map(|(name, ground)| Field { name: name.to_string(), ty: self.core_type(*ground) }).collect()
    }

    pub(crate) fn is_value_class(&self, class: ClassId) -> bool {
        class.is_scalar()
            || (self.checked.model().classes[class].is_value && !self.checked.declines(class, Derived::Eq))
    }

    fn may_be_flat(&self, class: ClassId) -> bool {
        self.is_value_class(class) && self.checked.model().classes[class].parent.is_none()
    }

    /// Whether a value class, if it were laid out flat, would have to hold a copy of itself.
    fn contains_itself(&mut self, class: Ground) -> bool {
        let mut seen = FxHashSet::default();
        let mut pending = vec![class];
        while let Some(ground) = pending.pop() {
            let inside: Rc<[Ground]> = match self.checked.types().get(ground) {
                Shape::Union(alternatives) => alternatives,
                Shape::Record(fields) => fields.iter().map(|field| field.1).collect(),
                Shape::Class(id, _) if scalar_kind(id).is_none() && self.may_be_flat(id) => {
                    self.checked.fields(ground).iter().map(|field| field.1).collect()
                }
                _ => continue,
            };
            for &part in inside.iter() {
                let part = self.canonical(part);
                if part == class {
                    return true;
                }
                if seen.insert(part) {
                    pending.push(part);
                }
            }
        }
        false
    }
}

fn scalar_kind(class: ClassId) -> Option<TypeKind> {
    Some(match class {
        ClassId::NONE => TypeKind::None,
        ClassId::BOOL => TypeKind::Bool,
        ClassId::INT => TypeKind::Int,
        ClassId::FLOAT => TypeKind::Float,
        ClassId::FLOAT32 => TypeKind::Float32,
        ClassId::STR => TypeKind::Str,
        ClassId::BYTES => TypeKind::Bytes,
        _ => return class.machine_integer().map(|(bits, signed)| TypeKind::Machine(Machine { bits, signed })),
    })
}
