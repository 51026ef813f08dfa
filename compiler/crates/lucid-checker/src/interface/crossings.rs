//! Taking a type apart into what Python has a counterpart for.

use super::{Crossing, CrossingId, Form};
use crate::checker::Checker;
use crate::model::{ClassId, ClassKind, Name};
use crate::types::{LiteralType, Type, TypeId};
use cranelift_entity::{EntityRef, PrimaryMap};
use indexmap::IndexMap;

/// A class whose fields hold ever larger instantiations of itself has no end.
const LARGEST_TYPE: usize = 64;

/// An `Err` is the part of the type that cannot cross.
type Outcome<T = CrossingId> = Result<T, TypeId>;

pub(super) struct Crossings<'a> {
    checker: &'a Checker,
    pub(super) all: PrimaryMap<CrossingId, Crossing>,
    /// The key of each of `all`, in order.
    keys: indexmap::IndexSet<(TypeId, Reach)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reach {
    Exactly,
    WithDescendants,
}

impl<'a> Crossings<'a> {
    pub(super) fn new(checker: &'a Checker) -> Self {
        Crossings { checker, all: PrimaryMap::new(), keys: Default::default() }
    }

    pub(super) fn of(&mut self, ty: TypeId) -> Outcome {
        let classes = &self.checker.model.classes;
        let has_descendants = self.checker.types.class_id(ty).is_some_and(|class| {
            !self.checker.is_library(classes[class].module)
                && (!classes[class].children.is_empty() || !self.can_exist(ty))
        });
        self.add(ty, if has_descendants { Reach::WithDescendants } else { Reach::Exactly })
    }

    pub(super) fn exactly(&mut self, ty: TypeId) -> Outcome {
        self.add(ty, Reach::Exactly)
    }

    /// It has its number before its parts do, since they may lead back to it. A failure takes them all away again.
    fn add(&mut self, ty: TypeId, reach: Reach) -> Outcome {
        let ty = self.checker.types.without_view(ty);
        let (position, is_new) = self.keys.insert_full((ty, reach));
        if !is_new {
            return Ok(CrossingId::new(position));
        }
        let id = self.all.push(Crossing { ty, form: Form::None });
        match stacker::maybe_grow(256 << 10, 4 << 20, || self.form(ty, reach)) {
            Ok(form) => self.all[id].form = form,
            Err(part) => {
                self.keys.truncate(position);
                self.all = std::mem::take(&mut self.all).into_iter().take(position).map(|it| it.1).collect();
                return Err(part);
            }
        }
        Ok(id)
    }

    fn form(&mut self, ty: TypeId, reach: Reach) -> Outcome<Form> {
        match self.checker.types.get(ty) {
            Type::Never | Type::Union(_) | Type::Literal(_) => self.union(ty),
            Type::Record(fields) => Ok(Form::Record(self.fields(fields.iter().cloned())?)),
            Type::Class(class, arguments) => Ok(match class {
                ClassId::NONE => Form::None,
                ClassId::BOOL => Form::Bool,
                ClassId::INT => Form::Int,
                ClassId::FLOAT => Form::Float,
                ClassId::FLOAT32 => Form::Float32,
                ClassId::COMPLEX => Form::Complex,
                ClassId::STR => Form::Str,
                ClassId::BYTES => Form::Bytes,
                ClassId::BYTEARRAY => Form::ByteArray,
                ClassId::LIST => Form::List(self.of(arguments[0])?),
                ClassId::SET => Form::Set(self.of(arguments[0])?),
                ClassId::DICT => Form::Dict(self.of(arguments[0])?, self.of(arguments[1])?),
                _ if let Some((bits, is_signed)) = class.machine_integer() => Form::Machine { bits, is_signed },
                _ => return self.class(ty, class, reach),
            }),
            _ => Err(ty),
        }
    }

    /// The literals of one class are one alternative, since instantiation cannot tell them apart.
    fn union(&mut self, ty: TypeId) -> Outcome<Form> {
        let types = &self.checker.types;
        let (mut literals, mut alternatives) = (IndexMap::<TypeId, Vec<(TypeId, LiteralType)>>::new(), Vec::new());
        for one in types.alternatives(ty).into_iter().filter(|&one| one != TypeId::NEVER) {
            match types.get(one) {
                Type::Literal(value) => literals.entry(value.class()).or_default().push((one, value)),
                _ => alternatives.push(self.of(one)?),
            }
        }
        if let (1, []) = (literals.len(), &alternatives[..]) {
            let (class, values) = literals.swap_remove_index(0).expect("there is one class");
            return Ok(Form::Literals(self.of(class)?, values.into_iter().map(|it| it.1).collect()));
        }
        for values in literals.into_values() {
            alternatives.push(self.of(types.union(values.into_iter().map(|it| it.0)))?);
        }
        Ok(Form::Choice(alternatives))
    }

    fn class(&mut self, ty: TypeId, class: ClassId, reach: Reach) -> Outcome<Form> {
        let checker = self.checker;
        let declaration = &checker.model.classes[class];
        let parents = declaration.ancestors.iter().map(|it| it.0).filter(|&it| !checker.model.classes[it].is_trait());
        let is_opaque = |it: ClassId| {
            checker.is_library(checker.model.classes[it].module)
                && (it == class || !checker.descends_from(it, ClassId::BASE_EXCEPTION))
        };
        if declaration.is_trait() || parents.clone().any(is_opaque) || checker.types.is_larger_than(ty, LARGEST_TYPE) {
            return Err(ty);
        }
        if reach == Reach::Exactly {
            let fields = checker.fields(ty).into_iter().zip(&declaration.fields);
            return Ok(Form::Object(class, self.fields(fields.filter(|it| !it.1.is_hidden).map(|it| it.0))?));
        }
        let mut alternatives = Vec::new();
        for descendant in checker.family(class).into_iter().rev() {
            let one = checker.descendant_of(ty, descendant).ok_or(checker.own_type(descendant))?;
            if self.can_exist(one) && checker.may_be_instance(one, ty) {
                alternatives.push(self.exactly(one)?);
            }
        }
        Ok(Form::Choice(alternatives))
    }

    fn can_exist(&self, ty: TypeId) -> bool {
        self.checker.types.class_id(ty).is_some_and(|class| {
            self.checker.model.classes[class].kind != ClassKind::Sealed
                && self.checker.unfilled_members(class).is_empty()
        })
    }

    fn fields(&mut self, fields: impl Iterator<Item = (Name, TypeId)>) -> Outcome<Vec<(Name, CrossingId)>> {
        fields.map(|(name, ty)| Ok((name, self.of(ty)?))).collect()
    }
}
