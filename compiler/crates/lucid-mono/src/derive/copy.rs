//! `copy.copy`, `freeze` and `copy.deepcopy`.
//!
//! The last two keep a table from the id of each original to its copy, so that what was shared stays shared. A deep
//! copy enters the table before it is filled, which keeps cycles. A frozen one enters as `none` until it is complete,
//! and meeting that `none` means a cycle.

use super::Unary;
use crate::builder::Builder;
use crate::generated::Failure;
use crate::tree::{self, assign, block, branch, int, node, primitive, primitive_giving, returning, set, text, when};
use crate::types::{Ground, Nature};
use lucid_checker::model::ClassId;
use lucid_core::{Expr, ExprKind, Primitive, TypeId, TypeKind};

impl Builder<'_> {
    pub(super) fn copies_type(&mut self) -> TypeId {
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
            (Nature::Structural, TypeKind::Record(_)) => self.contents(ty).into_iter().any(|it| self.needs_copy(it)),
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
                tree::new(class, (0..count).map(|index| self.field(value.clone(), index)).collect())
            }
        };
        branch(primitive(Primitive::ObjectIsFrozen, [value.clone()]), value, copy)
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
        let id = self.draft.hold(primitive(Primitive::ObjectId, [value.clone()]), &mut steps);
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

    fn copied_field(&mut self, operation: Unary, owner: &Expr, index: usize, copies: &Expr) -> Expr {
        let field = self.field(owner.clone(), index);
        if self.visible_fields(owner.ty).contains(&index) { self.copied(operation, field, copies) } else { field }
    }

    fn fill(&mut self, operation: Unary, copy: &Expr, original: &Expr, copies: &Expr) -> Expr {
        match *self.kind(copy.ty) {
            TypeKind::List(element) => self.fill_list(operation, element, [copy, original, copies]),
            TypeKind::Table { key, value } => self.fill_table(operation, [key, value], [copy, original, copies]),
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
