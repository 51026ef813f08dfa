//! `copy.copy`, `freeze` and `copy.deepcopy`.
//!
//! The last two keep a table from the id of each original to its copy, so that what was shared stays shared. A deep
//! copy enters the table before it is filled, which keeps cycles. A frozen one enters as `none` until it is complete,
//! and meeting that `none` means a cycle.
//!
//! A deep copy may be written to, so it cannot keep a class that only a view made acceptable: the copy of a `list[Cat]`
//! that was seen as a `~list[Animal]` is a `list[Animal]`, and is not shared with a copy that must be a `list[Cat]`.

use super::Unary;
use crate::builder::Builder;
use crate::generated::{Failure, Generated};
use crate::tree::{self, assign, block, branch, int, node, primitive, primitive_giving, returning, set, text, when};
use crate::types::{Ground, Nature};
use lucid_checker::model::{ClassId, Variance};
use lucid_core::{Expr, ExprKind, FunctionId, Primitive, TypeId, TypeKind};

impl Builder<'_> {
    pub(crate) fn copies_type(&mut self) -> TypeId {
        let object = self.core_type(Ground::OBJECT);
        self.class_type(ClassId::DICT, &[TypeId::INT, object])
    }

    pub(super) fn start_copy(&mut self, operation: Unary, value: Expr) -> Expr {
        let copies = tree::new(self.copies_type(), Vec::new());
        self.unary(operation, value, Some(copies))
    }

    /// Whether a value of this type can hold anything that changes.
    pub(super) fn needs_copy(&mut self, ty: TypeId) -> bool {
        match (self.origin(ty).nature, self.kind(ty)) {
            (Nature::Named(class), _) => !self.is_value_class(class),
            (Nature::Structural, TypeKind::Union(_)) => self.alternatives(ty).into_iter().any(|it| self.needs_copy(it)),
            (Nature::Structural, TypeKind::Record(_)) => {
                self.program.contents(ty).into_iter().any(|it| self.needs_copy(it))
            }
            (Nature::Structural, _) => self.origin(ty).ground == Ground::OBJECT,
            (nature, _) => !matches!(nature, Nature::Closure | Nature::Adapter),
        }
    }

    /// The value is steady, and has exactly its type for its class.
    pub(super) fn write_shallow_copy(&mut self, value: Expr) -> Expr {
        let class = value.ty;
        if !self.needs_copy(class) || matches!(self.kind(class), TypeKind::Record(_)) {
            return value;
        }
        if let Some(message) = self.refusal(Unary::ShallowCopy, class) {
            return self.fail(Failure::Type, text(message));
        }
        let copy = match self.own_method(class, Unary::ShallowCopy.name(), &[]) {
            Some((function, types)) => {
                let copy = self.call_function(function, &types, vec![value.clone()]);
                let message = format!("__copy__ must return a '{}'", self.class_name(class));
                self.with_held(copy, |this, copy| {
                    let (is_alike, copy) = (this.test(copy.clone(), class), this.cast(copy, class));
                    branch(is_alike, copy, this.fail(Failure::Type, text(message)))
                })
            }
            None => {
                let count = self.program.fields(class).len();
                tree::new(class, (0..count).map(|index| self.field_for_copy(&value, index)).collect())
            }
        };
        branch(primitive(Primitive::ObjectIsFrozen, [value.clone()]), value, copy)
    }

    pub(super) fn deep_copy_target(&mut self, class: TypeId, receiver: TypeId) -> FunctionId {
        let generated = match self.class_of(receiver) {
            Some(seen) if self.class_of(class) == Some(seen) => Generated::Unary(Unary::DeepCopy, receiver),
            Some(seen) if self.fits_only_through_view(class, seen, receiver) => Generated::UnsafeCopy(class, receiver),
            _ => Generated::Unary(Unary::DeepCopy, class),
        };
        self.generate(generated)
    }

    /// `receiver` is an instantiation of `seen`.
    fn fits_only_through_view(&mut self, class: TypeId, seen: ClassId, receiver: TypeId) -> bool {
        let arguments = |ty| self.checked.as_instance_of(self.origin(ty).ground, seen).unwrap_or_default();
        let (model, pairs) = (self.checked.model(), arguments(class).into_iter().zip(arguments(receiver)));
        let parameters = model.classes[seen].parameters.iter().zip(pairs);
        let fixed: Vec<_> = parameters
            .filter(|(it, _)| model.parameters[**it].variance == Variance::Invariant)
            .map(|it| it.1)
            .collect();
        fixed.into_iter().any(|(own, wanted)| self.core_type(own) != self.core_type(wanted))
    }

    pub(crate) fn refuse_copy(&mut self, class: TypeId, view: TypeId) -> Expr {
        let message = format!("a copy of '{}' cannot be a mutable '{}'", self.class_name(class), self.name_of(view));
        self.fail(Failure::Type, text(message))
    }

    /// What the table knows the copy of an object by. Above the id's bits it names the instantiation, where that matters.
    fn copy_key(&mut self, operation: Unary, original: &Expr) -> Expr {
        let id = primitive(Primitive::ObjectId, [original.clone()]);
        let is_generic =
            self.class_of(original.ty).is_some_and(|it| !self.checked.model().classes[it].parameters.is_empty());
        if operation == Unary::DeepCopy && is_generic && self.origin(original.ty).may_have_members {
            primitive(Primitive::IntAdd, [id, int(u128::from(original.ty.as_u32()) << u64::BITS)])
        } else {
            id
        }
    }

    /// The value and the table are steady, and the code is the whole of a function.
    pub(super) fn write_copy(&mut self, operation: Unary, value: Expr, copies: Expr) -> Expr {
        let class = value.ty;
        if !self.needs_copy(class) {
            return value;
        }
        if let Some(message) = self.refusal(operation, class) {
            return self.fail(Failure::Type, text(message));
        }
        if let TypeKind::Record(fields) = self.kind(class) {
            let parts = (0..fields.len()).map(|index| self.copied_field(operation, &value, index, &copies)).collect();
            return self.construct(class, parts);
        }
        let mut steps = Vec::new();
        if operation == Unary::Freeze {
            steps.push(when(primitive(Primitive::ObjectIsFrozen, [value.clone()]), returning(value.clone())));
        }
        let id = self.copy_key(operation, &value);
        let id = self.draft.hold(id, &mut steps);
        steps.push(self.reuse_copy(operation, &id, &copies));

        let object = self.core_type(Ground::OBJECT);
        let blanks = self.program.fields(class).iter().map(|field| tree::unset(field.ty)).collect();
        let enter = |held| {
            primitive(
                Primitive::TableAppend,
                [copies.clone(), primitive(Primitive::IntHash, [id.clone()]), id.clone(), held],
            )
        };
        let copy = self.draft.hold(tree::new(class, blanks), &mut steps);
        let (placeholder, complete) = (self.cast(tree::none(), object), self.cast(copy.clone(), object));
        if operation == Unary::Freeze {
            steps.extend([enter(placeholder), self.fill(operation, &copy, &value, &copies)]);
            let entry = primitive(Primitive::TableFindScalar, [copies.clone(), id]);
            steps.push(primitive(Primitive::TableSetValue, [copies, entry, complete]));
            steps.push(primitive(Primitive::ObjectMarkFrozen, [copy.clone()]));
        } else {
            steps.extend([enter(complete), self.fill(operation, &copy, &value, &copies)]);
        }
        block(steps.into_iter().chain([copy]))
    }

    fn refusal(&self, operation: Unary, class: TypeId) -> Option<String> {
        let (origin, name) = (self.origin(class), self.class_name(class));
        let is_generator = matches!(origin.nature, Nature::Machine(_));
        if operation != Unary::Freeze {
            return is_generator.then(|| format!("cannot pickle '{name}' object"));
        }
        let is_iterator = self.checked.as_instance_of(origin.ground, ClassId::ITERATOR).is_some();
        (is_generator || is_iterator).then(|| "cannot freeze an iterator".to_owned())
    }

    /// Returns the copy that the original already has, if any.
    fn reuse_copy(&mut self, operation: Unary, id: &Expr, copies: &Expr) -> Expr {
        let object = self.core_type(Ground::OBJECT);
        self.with_held(primitive(Primitive::TableFindScalar, [copies.clone(), id.clone()]), |this, entry| {
            let held = primitive_giving(object, Primitive::TableValue, [copies.clone(), entry.clone()]);
            let mut steps = Vec::new();
            if operation == Unary::Freeze {
                let cycle = this.fail(Failure::Value, text("cannot freeze a value that contains itself"));
                steps.push(when(this.test(held.clone(), TypeId::NONE), cycle));
            }
            steps.push(returning(this.cast(held, this.draft.result)));
            when(primitive(Primitive::IntGe, [entry, int(0)]), block(steps))
        })
    }

    fn copied(&mut self, operation: Unary, part: Expr, copies: &Expr) -> Expr {
        self.unary(operation, part, Some(copies.clone()))
    }

    /// A copy gets a hash of its own, so that many of them do not collide.
    fn field_for_copy(&mut self, owner: &Expr, index: usize) -> Expr {
        if self.identity_field(owner.ty) == Some(index) { int(0) } else { self.field(owner.clone(), index) }
    }

    fn copied_field(&mut self, operation: Unary, owner: &Expr, index: usize, copies: &Expr) -> Expr {
        let field = self.field_for_copy(owner, index);
        if self.visible_fields(owner.ty).contains(&index) { self.copied(operation, field, copies) } else { field }
    }

    fn fill(&mut self, operation: Unary, copy: &Expr, original: &Expr, copies: &Expr) -> Expr {
        match *self.kind(copy.ty) {
            TypeKind::List(element) => self.fill_list(operation, element, [copy, original, copies]),
            TypeKind::Table { key, value } => {
                let entries = self.fill_table(operation, [key, value], [copy, original, copies]);
                if matches!(self.class_of(copy.ty), Some(ClassId::DICT | ClassId::SET)) {
                    return entries;
                }
                let attachment =
                    primitive_giving(self.core_type(Ground::OBJECT), Primitive::TableAttachment, [original.clone()]);
                block([primitive(Primitive::TableAttach, [copy.clone(), attachment]), entries])
            }
            _ => {
                let count = self.program.fields(copy.ty).len();
                let store = |index| {
                    assign(tree::field_of(copy.clone(), index), self.copied_field(operation, original, index, copies))
                };
                block((0..count).map(store).collect::<Vec<_>>())
            }
        }
    }

    fn fill_list(&mut self, operation: Unary, element: TypeId, [copy, original, copies]: [&Expr; 3]) -> Expr {
        let length = primitive(Primitive::ListLen, [original.clone()]);
        if !self.needs_copy(element) {
            return primitive(Primitive::ListExtend, [copy.clone(), original.clone(), int(0), length]);
        }
        let counter = self.draft.steady_local("index", TypeId::INT);
        let item = primitive_giving(element, Primitive::ListGet, [original.clone(), self.draft.get(counter)]);
        let body = primitive(Primitive::ListAppend, [copy.clone(), self.copied(operation, item, copies)]);
        let [start, stop, step, body] = [int(0), length, int(1), body].map(Box::new);
        node(ExprKind::Count { counter, start, stop, step, body }, TypeId::NONE)
    }

    fn fill_table(&mut self, operation: Unary, types: [TypeId; 2], [copy, original, copies]: [&Expr; 3]) -> Expr {
        let (entry, done) = (self.draft.local("entry", TypeId::INT), self.draft.label());
        let current = self.draft.get(entry);
        let fetch = |ty, part| primitive_giving(ty, part, [original.clone(), current.clone()]);
        let key = self.copied(operation, fetch(types[0], Primitive::TableKey), copies);
        let value = self.copied(operation, fetch(types[1], Primitive::TableValue), copies);
        // The copy of a key that hashes by identity has another hash.
        let store = if self.needs_copy(types[0]) {
            self.call_prelude("_store_entry", &types, [copy.clone(), key, value])
        } else {
            primitive(Primitive::TableAppend, [copy.clone(), fetch(TypeId::INT, Primitive::TableHash), key, value])
        };
        let following = primitive(Primitive::IntAdd, [current.clone(), int(1)]);
        let advance = set(entry, primitive(Primitive::TableLiveFrom, [original.clone(), following]));
        let guard = when(primitive(Primitive::IntLt, [current, int(0)]), self.draft.jump(done, tree::none()));
        block([set(entry, int(-1)), self.draft.labelled(done, tree::repeat(block([advance, guard, store])))])
    }
}
