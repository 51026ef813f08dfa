//! The intrinsics: operations that every type has, by a method of its own or else from its fields.
//!
//! Each goes by the static type where that settles the class. A union is taken apart by tests, in a function of its own,
//! and a type with descendants calls a selector.

mod compare;
mod copy;
mod fields;
mod hash;
mod spec;
mod text;

pub(crate) use compare::Comparison;

use crate::builder::Builder;
use crate::flow::Request;
use crate::generated::Generated;
use crate::instance::Signature;
use crate::tree::{self, block, diverges};
use crate::types::Nature;
use lucid_checker::model;
use lucid_core::{Expr, FunctionId, TypeId};
use lucid_std::Intrinsic;

/// An operation on one value. `Format` also takes a spec, and the deep copies take their record of what has been copied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Hash,
    Repr,
    Str,
    Format,
    ClassName,
    Freeze,
    ShallowCopy,
    DeepCopy,
}

impl Unary {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Unary::Hash => "__hash__",
            Unary::Repr => "__repr__",
            Unary::Str => "__str__",
            Unary::Format => "__format__",
            Unary::ClassName => "__class_name__",
            Unary::Freeze => "__freeze__",
            Unary::ShallowCopy => "__copy__",
            Unary::DeepCopy => "__deepcopy__",
        }
    }

    fn copies(self) -> bool {
        matches!(self, Unary::Freeze | Unary::ShallowCopy | Unary::DeepCopy)
    }
}

impl Builder<'_> {
    pub(crate) fn call_intrinsic(&mut self, intrinsic: Intrinsic, signature: &Signature, arguments: Vec<Expr>) -> Expr {
        let mut arguments = arguments.into_iter();
        let mut next = || arguments.next().unwrap_or_else(tree::unreachable);
        let types = &signature.applied.type_arguments;
        match intrinsic {
            Intrinsic::Equal => self.compare(Comparison::Equal, next(), next()),
            Intrinsic::Less => self.compare(Comparison::Less, next(), next()),
            Intrinsic::LessEqual => self.compare(Comparison::LessEqual, next(), next()),
            Intrinsic::Greater => self.compare(Comparison::Greater, next(), next()),
            Intrinsic::GreaterEqual => self.compare(Comparison::GreaterEqual, next(), next()),
            Intrinsic::Hash => self.unary(Unary::Hash, next(), None),
            Intrinsic::Repr => self.unary(Unary::Repr, next(), None),
            Intrinsic::Str => self.unary(Unary::Str, next(), None),
            Intrinsic::Format => self.format(next(), next()),
            Intrinsic::ClassName => self.unary(Unary::ClassName, next(), None),
            Intrinsic::Freeze => self.start_copy(Unary::Freeze, next()),
            Intrinsic::ShallowCopy => self.unary(Unary::ShallowCopy, next(), None),
            Intrinsic::DeepCopy => {
                // The argument may be known at a sharper type than the one at which its copy will be written to.
                let original = self.cast(next(), signature.result);
                self.start_copy(Unary::DeepCopy, original)
            }
            Intrinsic::NewTable => tree::new(signature.result, Vec::new()),
            Intrinsic::SameType => tree::boolean(types[0] == types[1]),
            Intrinsic::Visit => self.visit(next(), next()),
            Intrinsic::VisitFields => self.visit_fields(next(), next()),
            Intrinsic::FromFields => self.fill_fields(signature.result, next()),
            Intrinsic::Docstring => self.docstring(types[0]),
            Intrinsic::HasThreads => tree::boolean(self.checked.may_have_threads()),
            Intrinsic::SharedVariables => {
                let function = self.handover().gather;
                self.call_core(function, Vec::new())
            }
            Intrinsic::AdoptVariables => {
                let function = self.handover().adopt;
                self.call_core(function, vec![next()])
            }
            Intrinsic::AssetIndex => self.asset_index(),
            Intrinsic::AssetBytes => self.asset_bytes(),
            Intrinsic::Assume => self.cast(next(), signature.result),
        }
    }

    pub(crate) fn unary(&mut self, operation: Unary, value: Expr, extra: Option<Expr>) -> Expr {
        let (ty, origin) = (value.ty, self.origin(value.ty));
        if diverges(&value) || (operation.copies() && !self.needs_copy(ty)) {
            return value;
        }
        // A frozen or shallow copy has the very class of its original, even where variance lets the two be used alike.
        let keeps_class = matches!(operation, Unary::Freeze | Unary::ShallowCopy);
        if origin.is_extensible || (keeps_class && origin.may_have_members) {
            let (parameter, result) = self.unary_signature(operation, ty);
            let arguments = [value].into_iter().chain(extra).collect();
            return self.call_virtual(Request::Unary(operation), arguments, parameter.as_slice(), result);
        }
        let is_scalar = self.is_scalar(ty);
        let is_one_step = match operation {
            Unary::ClassName | Unary::Str => !self.is_union(ty),
            _ => is_scalar,
        };
        if is_one_step {
            return self.write_unary(operation, value, extra);
        }
        self.call_generated(Generated::Unary(operation, ty), [value].into_iter().chain(extra).collect::<Vec<_>>())
    }

    /// The type of the operation's further argument, and of its result.
    pub(crate) fn unary_signature(&mut self, operation: Unary, ty: TypeId) -> (Option<TypeId>, TypeId) {
        match operation {
            Unary::Hash => (None, TypeId::INT),
            Unary::Repr | Unary::Str | Unary::ClassName => (None, TypeId::STR),
            Unary::Format => (Some(TypeId::STR), TypeId::STR),
            Unary::ShallowCopy => (None, ty),
            Unary::Freeze | Unary::DeepCopy => (Some(self.copies_type()), ty),
        }
    }

    /// The function for a value of `class` that is seen as a `receiver`.
    pub(crate) fn unary_target(&mut self, operation: Unary, class: TypeId, receiver: TypeId) -> FunctionId {
        if operation == Unary::DeepCopy {
            return self.deep_copy_target(class, receiver);
        }
        // Classes that inherit their `__str__`, as the exceptions do, share its one instance.
        if operation == Unary::Str
            && let Some((function, types)) = self.own_method(class, operation.name(), &[])
        {
            let signature = self.signature(function, &types);
            return self.general_instance(&signature);
        }
        self.generate(Generated::Unary(operation, class))
    }

    /// The operation on a union, or on a value whose class is exactly its type.
    pub(crate) fn write_unary(&mut self, operation: Unary, value: Expr, extra: Option<Expr>) -> Expr {
        if self.is_union(value.ty) {
            let (_, result) = self.unary_signature(operation, value.ty);
            return self.for_each_alternative(value, result, |this, value| this.unary(operation, value, extra.clone()));
        }
        let extra = extra.unwrap_or_else(tree::none);
        match operation {
            Unary::Hash => self.write_hash(value),
            Unary::Repr => self.write_repr(value),
            Unary::Str => self.write_str(value),
            Unary::Format => self.write_format(value, extra),
            Unary::ClassName => {
                let name = self.class_name(value.ty);
                block([value, tree::text(name)])
            }
            Unary::ShallowCopy => self.write_shallow_copy(value),
            Unary::Freeze | Unary::DeepCopy => self.write_copy(operation, value, extra),
        }
    }

    /// A method with a body that exactly this class has.
    fn own_method(
        &mut self,
        class: TypeId,
        name: &str,
        arguments: &[TypeId],
    ) -> Option<(model::FunctionId, Vec<TypeId>)> {
        if !matches!(self.origin(class).nature, Nature::Named(_) | Nature::Structural) {
            return None;
        }
        let found = self.find_method(class, name, arguments)?;
        (self.function(found.0).execution != model::Execution::Bodyless).then_some(found)
    }

    /// The positions of the fields that derived operations look at.
    pub(crate) fn visible_fields(&self, ty: TypeId) -> Vec<usize> {
        let count = self.program.fields(ty).len();
        match self.origin(ty).nature {
            Nature::Named(class) => {
                let fields = &self.checked.model().classes[class].fields;
                (0..count).filter(|&index| !fields[index].is_hidden).collect()
            }
            Nature::Structural => (0..count).collect(),
            _ => Vec::new(),
        }
    }

    fn identity_field(&self, class: TypeId) -> Option<usize> {
        let fields = &self.checked.model().classes[self.class_of(class)?].fields;
        fields.iter().position(|field| field.is_hidden && field.name == lucid_checker::IDENTITY_FIELD)
    }

    /// Whether the class compares and hashes by identity.
    fn goes_by_identity(&self, class: TypeId) -> bool {
        match self.origin(class).nature {
            Nature::Named(class) => self.checked.declines(class, model::Derived::Eq),
            nature => nature != Nature::Structural,
        }
    }
}
