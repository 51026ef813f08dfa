//! Finds the small classes that the program uses as values, and makes them records before it is lowered.
//!
//! If no field of a class is ever assigned, and nothing asks for an object's identity, then a copy cannot be told from
//! the original. As a record it needs no allocation and no count, and lies inside the list or object that holds it.

use cranelift_entity::{EntitySet, SecondaryMap};
use lucid_core::{Expr, ExprKind, Place, Program, TypeId, TypeKind};
use lucid_std::Kind;

/// Past these, copying the fields costs more than sharing the object.
const MOST_SCALARS: usize = 4;
const MOST_REFERENCES: usize = 2;

pub(crate) fn run(program: &Program) -> Program {
    let mut unboxer = Unboxer { program: program.clone(), boxed: needing_boxes(program), sizes: SecondaryMap::new() };
    program.types.keys().for_each(|ty| _ = unboxer.size(ty));
    unboxer.program
}

fn needing_boxes(program: &Program) -> EntitySet<TypeId> {
    let mut seen_whole = Vec::new();
    for (id, ty) in program.types.iter().filter(|(_, ty)| !ty.members.is_empty()) {
        seen_whole.push(id);
        // A `list[Cat]` that is seen as a `~list[Cat | none]` must be laid out as one.
        for &member in &ty.members {
            let pairs = program.contents(id).into_iter().zip(program.contents(member));
            seen_whole.extend(pairs.filter(|(seen, own)| seen != own).flat_map(|(seen, own)| [seen, own]));
        }
    }
    for expr in program.functions.values().flat_map(|function| function.body.descendants()) {
        seen_whole.extend(operands_with_identity(expr).into_iter().map(|operand| operand.ty));
    }
    seen_whole.sort_unstable();
    seen_whole.dedup();
    let mut boxed = EntitySet::new();
    boxed.extend(seen_whole.into_iter().flat_map(|ty| program.classes(ty)));
    boxed
}

fn operands_with_identity(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Assign { place: Place::Field { owner, .. }, .. }
        | ExprKind::Append { place: Place::Field { owner, .. }, .. } => vec![owner],
        ExprKind::Identical(left, right) => vec![left, right],
        ExprKind::Raise(exception) | ExprKind::Rethrow(exception) => vec![exception],
        ExprKind::Primitive { primitive, arguments } => {
            let kinds = primitive.signature().parameters.iter().map(|&(_, kind)| kind);
            arguments
                .iter()
                .zip(kinds)
                .filter(|&(_, kind)| kind == Kind::Reference)
                .map(|(argument, _)| argument)
                .collect()
        }
        _ => Vec::new(),
    }
}

#[derive(Clone, Copy, Default)]
struct Size {
    scalars: usize,
    references: usize,
}

const REFERENCE: Size = Size { scalars: 1, references: 1 };

struct Unboxer {
    program: Program,
    boxed: EntitySet<TypeId>,
    sizes: SecondaryMap<TypeId, Option<Size>>,
}

impl Unboxer {
    /// Decides each class once those of its fields are decided. One that is met again on the way contains itself.
    fn size(&mut self, ty: TypeId) -> Size {
        if let Some(size) = self.sizes[ty] {
            self.boxed.insert(ty);
            return size;
        }
        let size = match self.program.types[ty].kind.clone() {
            TypeKind::Never | TypeKind::None => Size::default(),
            TypeKind::Bool | TypeKind::Int | TypeKind::Float | TypeKind::Float32 | TypeKind::Machine(_) => {
                Size { scalars: 1, references: 0 }
            }
            TypeKind::Record(fields) => self.total(fields.iter().map(|field| field.ty)),
            TypeKind::Union(alternatives) => {
                let payload = self.total(alternatives.into_iter());
                Size { scalars: payload.scalars + 1, ..payload }
            }
            TypeKind::Object(fields) if !fields.is_empty() && !self.boxed.contains(ty) => {
                self.sizes[ty] = Some(REFERENCE);
                let size = self.total(fields.iter().map(|field| field.ty));
                if self.boxed.contains(ty) || size.scalars > MOST_SCALARS || size.references > MOST_REFERENCES {
                    return REFERENCE;
                }
                self.program.types[ty].kind = TypeKind::Record(fields);
                size
            }
            _ => REFERENCE,
        };
        self.sizes[ty] = Some(size);
        size
    }

    fn total(&mut self, types: impl Iterator<Item = TypeId>) -> Size {
        types.map(|ty| self.size(ty)).fold(Size::default(), |sum, size| Size {
            scalars: sum.scalars + size.scalars,
            references: sum.references + size.references,
        })
    }
}
