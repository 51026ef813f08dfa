//! A program and its tables.

use crate::{Expr, Fault, Field, Type, TypeId, TypeKind};
use cranelift_entity::{PrimaryMap, entity_impl};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "f");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "g");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(u32);
entity_impl!(LocalId, "l");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SelectorId(u32);
entity_impl!(SelectorId, "s");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceId(u32);
entity_impl!(SourceId, "source");

#[derive(Clone, Debug)]
pub struct Program {
    pub types: PrimaryMap<TypeId, Type>,
    pub functions: PrimaryMap<FunctionId, Function>,
    /// Each starts as `Unset` would, except that a `bool` starts as `false`.
    pub globals: PrimaryMap<GlobalId, Variable>,
    pub selectors: PrimaryMap<SelectorId, Selector>,
    pub sources: PrimaryMap<SourceId, Source>,
    /// For each fault of each primitive in the program, a function without parameters that raises it.
    pub faults: BTreeMap<Fault, FunctionId>,
    /// `(exception, file: str, function: str, line: int) -> none`, which never raises.
    ///
    /// When an exception arrives in a function that has a `source`, from a call, a fault or a `Raise`, the engine
    /// calls this with that node's line before it looks for a handler. A `Rethrow` is no arrival.
    pub note_frame: FunctionId,
    /// `() -> int`. It runs the program, reports an uncaught exception itself, and gives the exit status.
    pub main: FunctionId,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// As a traceback shows it, such as `Stack.push`. Two functions may share a name.
    pub name: String,
    /// The user's file. Library and generated functions have none, and stay out of tracebacks.
    pub source: Option<SourceId>,
    /// The parameters are the first locals, and may be assigned.
    pub parameter_count: usize,
    pub locals: PrimaryMap<LocalId, Variable>,
    pub result: TypeId,
    /// Its value is the result, unless it leaves by `Return`.
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty for a temporary.
    pub name: String,
    pub ty: TypeId,
}

/// A call that goes by the class of its first argument.
#[derive(Clone, Debug)]
pub struct Selector {
    pub name: String,
    pub parameters: Vec<TypeId>,
    pub result: TypeId,
    /// A function for every class that the first argument can have. Its signature may differ from the selector's by
    /// what a `Cast` does, and the engine casts the arguments and the result. A class that the program never makes has
    /// no target, so there may be none at all.
    pub targets: Vec<(TypeId, FunctionId)>,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// Relative to the entry file's folder, with `/` between its parts.
    pub path: String,
    /// For the comments in generated code.
    pub text: String,
}

impl Program {
    /// The alternatives of a union, or else the type itself.
    pub fn alternatives<'a>(&'a self, ty: &'a TypeId) -> &'a [TypeId] {
        match &self.types[*ty].kind {
            TypeKind::Union(alternatives) => alternatives,
            TypeKind::Never => &[],
            _ => std::slice::from_ref(ty),
        }
    }

    /// The fields of a record or an object. Other types have none.
    pub fn fields(&self, ty: TypeId) -> &[Field] {
        match &self.types[ty].kind {
            TypeKind::Record(fields) | TypeKind::Object(fields) => fields,
            _ => &[],
        }
    }

    /// The types of what a value holds.
    pub fn contents(&self, ty: TypeId) -> Vec<TypeId> {
        match self.types[ty].kind {
            TypeKind::List(element) => vec![element],
            TypeKind::Table { key, value } => vec![key, value],
            _ => self.fields(ty).iter().map(|field| field.ty).collect(),
        }
    }

    /// Every class that a value of this type may have, in order and without repeats.
    pub fn classes(&self, ty: TypeId) -> Vec<TypeId> {
        let mut classes = Vec::new();
        for &alternative in self.alternatives(&ty) {
            if self.types[alternative].kind != TypeKind::Abstract {
                classes.push(alternative);
            }
            classes.extend(&self.types[alternative].members);
        }
        classes.sort_unstable();
        classes.dedup();
        classes
    }
}
