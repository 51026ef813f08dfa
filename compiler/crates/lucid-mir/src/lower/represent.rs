//! How a value of each type is taken apart into scalars, its *parts*.

use crate::ir::{Storage, Type};
use cranelift_entity::SecondaryMap;
use lucid_core::{Machine, Program, TypeId, TypeKind};
use std::cell::OnceCell;
use std::ops::Range;

/// The tag of a union that holds a reference or `none`. It is zero, so that zeroed parts are a valid value.
pub(super) const REFERENCE_TAG: i64 = 0;

/// Every union gives a class the same tag, so that a cast between unions need not translate it.
pub(super) fn tag_of(class: TypeId) -> i64 {
    class.as_u32().into()
}

pub(super) struct Part {
    /// What follows the name of a variable in the name of this part of it, such as `.x`.
    pub(super) suffix: String,
    pub(super) storage: Storage,
}

pub(super) struct Representations<'a> {
    program: &'a Program,
    parts: Vec<OnceCell<Vec<Part>>>,
    classes: SecondaryMap<TypeId, Vec<TypeId>>,
}

impl<'a> Representations<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let mut classes = SecondaryMap::new();
        for ty in program.types.keys() {
            classes[ty] = program.classes(ty);
        }
        Representations { program, parts: program.types.keys().map(|_| OnceCell::new()).collect(), classes }
    }

    /// In order.
    pub(super) fn classes(&self, ty: TypeId) -> &[TypeId] {
        &self.classes[ty]
    }

    pub(super) fn common_classes(&self, a: TypeId, b: TypeId) -> Vec<TypeId> {
        let (a, b) = (self.classes(a), self.classes(b));
        let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
        few.iter().copied().filter(|class| many.binary_search(class).is_ok()).collect()
    }

    pub(super) fn parts(&self, ty: TypeId) -> &[Part] {
        self.parts[ty.as_u32() as usize].get_or_init(|| self.take_apart(ty))
    }

    pub(super) fn types(&self, ty: TypeId) -> Vec<Type> {
        self.parts(ty).iter().map(|part| part.storage.loaded_type()).collect()
    }

    /// Which parts of a record, or which slots of an object, hold a field.
    pub(super) fn field(&self, owner: TypeId, index: usize) -> Range<usize> {
        let (TypeKind::Record(fields) | TypeKind::Object(fields)) = &self.program.types[owner].kind else {
            unreachable!("`{}` has no fields", self.program.types[owner].name)
        };
        let start = fields[..index].iter().map(|field| self.parts(field.ty).len()).sum();
        start..start + self.parts(fields[index].ty).len()
    }

    /// Whether the class is a scalar or a record, which needs a box to be seen as a reference.
    pub(super) fn is_plain(&self, class: TypeId) -> bool {
        use TypeKind::{Bool, Float, Float32, Int, Machine, Record};
        matches!(self.program.types[class].kind, Bool | Int | Float | Float32 | Machine(_) | Record(_))
    }

    /// Whether a value of type `ty` holds this class in its own parts, and not behind its reference.
    pub(super) fn holds_inline(&self, ty: TypeId, class: TypeId) -> bool {
        self.is_plain(class) && self.program.alternatives(&ty).contains(&class)
    }

    /// Whether the first part is a tag. Tagged or not, a value that is a reference lies in the first `Ref` part.
    pub(super) fn is_tagged(&self, ty: TypeId) -> bool {
        matches!(&self.program.types[ty].kind, TypeKind::Union(all) if all.iter().any(|&one| self.is_plain(one)))
    }

    fn take_apart(&self, ty: TypeId) -> Vec<Part> {
        let storage = match &self.program.types[ty].kind {
            TypeKind::Never | TypeKind::None => return Vec::new(),
            TypeKind::Record(fields) => {
                let parts = fields.iter().flat_map(|field| self.parts(field.ty).iter().map(move |part| (field, part)));
                return parts
                    .map(|(field, part)| Part { suffix: format!(".{}{}", field.name, part.suffix), ..*part })
                    .collect();
            }
            TypeKind::Union(alternatives) if self.is_tagged(ty) => return self.tag_and_payload(alternatives),
            TypeKind::Bool => Storage::Bool,
            TypeKind::Int => Storage::Int,
            TypeKind::Float => Storage::Float,
            TypeKind::Float32 => Storage::Float32,
            TypeKind::Machine(machine) => machine_storage(*machine),
            TypeKind::Str
            | TypeKind::Bytes
            | TypeKind::Object(_)
            | TypeKind::List(_)
            | TypeKind::Table { .. }
            | TypeKind::Abstract
            | TypeKind::Union(_) => Storage::Ref,
        };
        vec![Part { suffix: String::new(), storage }]
    }

    /// The alternatives overlay each other: the n-th part of a MIR type in any of them lies in the payload's n-th part
    /// of that type. So a part is counted or not whatever the tag says, and nothing that copies or frees reads the tag.
    fn tag_and_payload(&self, alternatives: &[TypeId]) -> Vec<Part> {
        let mut parts = vec![Part { suffix: ".tag".to_owned(), storage: Storage::U32 }];
        for storage in [Storage::Bool, Storage::Float32, Storage::Float, Storage::Word, Storage::Int, Storage::Ref] {
            let fits = |part: &&Part| part.storage.loaded_type() == storage.loaded_type();
            let needed = alternatives.iter().map(|&one| self.parts(one).iter().filter(fits).count()).max();
            parts.extend((0..needed.unwrap_or(0)).map(|_| Part { suffix: String::new(), storage }));
        }
        parts
    }
}

pub(super) fn machine_storage(Machine { bits, signed }: Machine) -> Storage {
    match (bits, signed) {
        (8, true) => Storage::I8,
        (8, false) => Storage::U8,
        (16, true) => Storage::I16,
        (16, false) => Storage::U16,
        (32, true) => Storage::I32,
        (32, false) => Storage::U32,
        _ => Storage::Word,
    }
}
