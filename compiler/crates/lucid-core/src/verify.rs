//! Checks a program against the rules that the engines rely on:
//!
//! - a union has two or more plain alternatives, and only a class is a member;
//! - every node has the type that its kind and operands give, and every operand that of its position or `Never`;
//! - a `Break` is inside its label, labels are unique, and nothing in a `Count` assigns its counter;
//! - a selector has a target, of a matching arity, for every class that its receiver can have;
//! - a scalar or record that is cast to a type is among that type's classes;
//! - every fault of a primitive in use has its function.

use crate::{Constant, Expr, ExprKind, Function, LabelId, LocalId, Place, Primitive, Program, TypeId, TypeKind};
use crate::{Selector, with_stack};
use lucid_std::Kind;
use std::collections::HashSet;

type Verdict<T = ()> = Result<T, String>;

fn require(holds: bool, rule: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(rule()) }
}

impl Program {
    /// The first broken rule, with the text of the function that breaks it.
    pub fn verify(&self) -> Result<(), String> {
        let nodes = self.functions.values().flat_map(|function| function.body.descendants());
        let made: HashSet<_> = nodes.filter(|node| matches!(node.kind, ExprKind::New(_))).map(|node| node.ty).collect();
        for ty in self.types.keys() {
            self.verify_type(ty).map_err(|rule| format!("type {}: {rule}", self.types[ty].name))?;
        }
        for (id, selector) in &self.selectors {
            self.verify_selector(selector, &made).map_err(|rule| format!("selector {}.{id}: {rule}", selector.name))?;
        }
        let mut thrown = None;
        for (id, function) in &self.functions {
            let (open_labels, seen_labels, counters) = Default::default();
            let thrown = &mut thrown;
            Verifier { program: self, function, made: &made, thrown, open_labels, seen_labels, counters }
                .operand(&function.body, function.result)
                .map_err(|rule| format!("{rule}\n{}", self.display_function(id)))?;
        }
        Ok(())
    }

    fn verify_type(&self, ty: TypeId) -> Verdict {
        let is_plain = |&ty: &TypeId| !matches!(self.types[ty].kind, TypeKind::Union(_) | TypeKind::Never);
        if let TypeKind::Union(alternatives) = &self.types[ty].kind {
            require(alternatives.len() > 1 && alternatives.iter().all(is_plain), || "a union is not flat".into())?;
            require(self.types[ty].members.is_empty(), || "a union lists members".into())?;
        }
        self.types[ty].members.iter().try_for_each(|member| {
            let is_class = is_plain(member) && self.types[*member].kind != TypeKind::Abstract && *member != ty;
            require(is_class, || format!("{} cannot be a member", self.types[*member].name))?;
            let has_fields = self.fields(*member).len() >= self.fields(ty).len();
            require(has_fields, || format!("its member {} lacks some of its fields", self.types[*member].name))
        })
    }

    fn verify_selector(&self, selector: &Selector, made: &HashSet<TypeId>) -> Verdict {
        let receiver = *selector.parameters.first().ok_or("it has no receiver")?;
        for class in self.classes(receiver).into_iter().filter(|&class| class != receiver || made.contains(&class)) {
            let count = selector.targets.iter().filter(|target| target.0 == class).count();
            require(count == 1, || format!("{count} targets for {}", self.types[class].name))?;
        }
        selector.targets.iter().try_for_each(|&(_, target)| {
            let matches = self.functions[target].parameter_count == selector.parameters.len();
            require(matches, || format!("{target} takes another number of arguments"))
        })
    }
}

struct Verifier<'a> {
    program: &'a Program,
    function: &'a Function,
    made: &'a HashSet<TypeId>,
    /// The type of exceptions, once one has been seen.
    thrown: &'a mut Option<TypeId>,
    open_labels: Vec<(LabelId, TypeId)>,
    seen_labels: HashSet<LabelId>,
    counters: Vec<LocalId>,
}

impl Verifier<'_> {
    fn operand(&mut self, expr: &Expr, wanted: TypeId) -> Verdict {
        self.expr(expr)?;
        if expr.ty == TypeId::NEVER { Ok(()) } else { self.has_type(expr, wanted) }
    }

    fn operands(&mut self, operands: &[Expr], wanted: impl ExactSizeIterator<Item = TypeId>) -> Verdict {
        require(operands.len() == wanted.len(), || format!("{} operands for {}", operands.len(), wanted.len()))?;
        operands.iter().zip(wanted).try_for_each(|(operand, ty)| self.operand(operand, ty))
    }

    fn has_type(&self, expr: &Expr, wanted: TypeId) -> Verdict {
        require(expr.ty == wanted, || {
            let name = |ty: TypeId| format!("{} ({ty})", self.program.types[ty].name);
            format!("line {}: a node has the type {} in place of {}", expr.line, name(expr.ty), name(wanted))
        })
    }

    fn expr(&mut self, expr: &Expr) -> Verdict {
        let ty = with_stack(|| self.node(expr))?;
        self.has_type(expr, ty)
    }

    /// Checks the operands, and gives the type that the node must have.
    fn node(&mut self, expr: &Expr) -> Verdict<TypeId> {
        let program = self.program;
        let (checked, ty) = match &expr.kind {
            ExprKind::Constant(constant) => (self.constant(constant, expr.ty), expr.ty),
            ExprKind::Unset => (Ok(()), expr.ty),
            ExprKind::Unreachable => (Ok(()), TypeId::NEVER),
            ExprKind::Read(place) => (Ok(()), self.place(place)?),
            ExprKind::Assign { place, value } => {
                let ty = self.written(place)?;
                (self.operand(value, ty), TypeId::NONE)
            }
            ExprKind::Append { place, piece } => {
                require(self.written(place)? == TypeId::STR, || "an append to what is not a str".into())?;
                (self.operand(piece, TypeId::STR), TypeId::NONE)
            }
            ExprKind::Concat(pieces) => (self.operands(pieces, pieces.iter().map(|_| TypeId::STR)), TypeId::STR),
            ExprKind::New(parts) => (self.parts(parts, expr.ty), expr.ty),
            ExprKind::Call { function, arguments } => {
                let callee = &program.functions[*function];
                let parameters = callee.locals.values().take(callee.parameter_count).map(|local| local.ty);
                (self.operands(arguments, parameters), callee.result)
            }
            ExprKind::CallVirtual { selector, arguments } => {
                let selector = &program.selectors[*selector];
                (self.operands(arguments, selector.parameters.iter().copied()), selector.result)
            }
            ExprKind::Primitive { primitive, arguments } => (self.primitive(*primitive, arguments, expr), expr.ty),
            ExprKind::Cast(value) => (self.cast(value, expr.ty), expr.ty),
            ExprKind::Test { value, .. } => (self.expr(value), TypeId::BOOL),
            ExprKind::Identical(left, right) => {
                (self.expr(left).and_then(|()| self.operand(right, left.ty)), TypeId::BOOL)
            }
            ExprKind::Block(all) => {
                (all.iter().try_for_each(|each| self.expr(each)), all.last().map_or(TypeId::NONE, |last| last.ty))
            }
            ExprKind::If { condition, then, otherwise } => {
                self.operand(condition, TypeId::BOOL)?;
                (self.operand(then, expr.ty).and_then(|()| self.operand(otherwise, expr.ty)), expr.ty)
            }
            ExprKind::Loop(body) => (self.expr(body), TypeId::NEVER),
            ExprKind::Count { counter, start, stop, step, body } => {
                require(self.written(&Place::Local(*counter))? == TypeId::INT, || "a counter is no int".into())?;
                [start, stop, step].into_iter().try_for_each(|bound| self.operand(bound, TypeId::INT))?;
                self.counters.push(*counter);
                let checked = self.expr(body);
                self.counters.pop();
                (checked, TypeId::NONE)
            }
            ExprKind::Labelled { label, body } => {
                require(self.seen_labels.insert(*label), || format!("{label} is used twice"))?;
                self.open_labels.push((*label, expr.ty));
                let checked = self.operand(body, expr.ty);
                self.open_labels.pop();
                (checked, expr.ty)
            }
            ExprKind::Break { label, value } => {
                let open = self.open_labels.iter().rfind(|open| open.0 == *label);
                let ty = open.ok_or_else(|| format!("a break outside {label}"))?.1;
                (self.operand(value, ty), TypeId::NEVER)
            }
            ExprKind::Return(value) => (self.operand(value, self.function.result), TypeId::NEVER),
            ExprKind::Raise(exception) | ExprKind::Rethrow(exception) => {
                (self.expr(exception).and_then(|()| self.exception(exception.ty)), TypeId::NEVER)
            }
            ExprKind::Catch { body, exception, handler } => {
                let caught = self.written(&Place::Local(*exception))?;
                self.exception(caught)?;
                (self.operand(body, expr.ty).and_then(|()| self.operand(handler, expr.ty)), expr.ty)
            }
        };
        checked.map(|()| ty)
    }

    fn constant(&self, constant: &Constant, ty: TypeId) -> Verdict {
        let fits = matches!(
            (constant, &self.program.types[ty].kind),
            (Constant::None, TypeKind::None)
                | (Constant::Bool(_), TypeKind::Bool)
                | (Constant::Int(_), TypeKind::Int | TypeKind::Machine(_))
                | (Constant::Float(_), TypeKind::Float | TypeKind::Float32)
                | (Constant::Str(_), TypeKind::Str)
                | (Constant::Bytes(_), TypeKind::Bytes)
        );
        require(fits, || format!("{constant:?} is not a {}", self.program.types[ty].name))
    }

    fn place(&mut self, place: &Place) -> Verdict<TypeId> {
        let ty = match place {
            Place::Local(local) => self.function.locals.get(*local).map(|variable| variable.ty),
            Place::Global(global) => self.program.globals.get(*global).map(|variable| variable.ty),
            Place::Field { owner, index } => {
                self.expr(owner)?;
                self.program.fields(owner.ty).get(*index).map(|field| field.ty)
            }
        };
        ty.ok_or_else(|| "a variable or field does not exist".into())
    }

    fn written(&mut self, place: &Place) -> Verdict<TypeId> {
        let is_writable = match place {
            Place::Local(local) => !self.counters.contains(local),
            Place::Global(_) => true,
            Place::Field { owner, .. } => matches!(self.program.types[owner.ty].kind, TypeKind::Object(_)),
        };
        require(is_writable, || "a counter or a record's field is assigned".into())?;
        self.place(place)
    }

    fn exception(&mut self, ty: TypeId) -> Verdict {
        require(ty == TypeId::NEVER || *self.thrown.get_or_insert(ty) == ty, || "exceptions differ in type".into())
    }

    fn parts(&mut self, parts: &[Expr], class: TypeId) -> Verdict {
        match &self.program.types[class].kind {
            TypeKind::Record(fields) | TypeKind::Object(fields) => {
                self.operands(parts, fields.iter().map(|field| field.ty))
            }
            TypeKind::List(element) => self.operands(parts, parts.iter().map(|_| *element)),
            TypeKind::Table { .. } => self.operands(parts, std::iter::empty()),
            _ => Err(format!("{} cannot be made from parts", self.program.types[class].name)),
        }
    }

    fn cast(&mut self, value: &Expr, to: TypeId) -> Verdict {
        self.expr(value)?;
        // Any other class may have descendants, and so be cast down to a type that rightly does not list it.
        let from = &self.program.types[value.ty];
        let is_exact = match from.kind {
            TypeKind::Record(_) => self.made.contains(&value.ty),
            TypeKind::None | TypeKind::Bool | TypeKind::Int | TypeKind::Float | TypeKind::Str | TypeKind::Bytes => true,
            _ => false,
        };
        require(!is_exact || self.program.classes(to).contains(&value.ty), || {
            format!("{} is cast to {}, which does not list it", from.name, self.program.types[to].name)
        })
    }

    fn primitive(&mut self, primitive: Primitive, arguments: &[Expr], expr: &Expr) -> Verdict {
        let (signature, name) = (primitive.signature(), primitive.name());
        require(arguments.len() == signature.parameters.len(), || format!("{name} has the wrong number of operands"))?;
        arguments.iter().try_for_each(|argument| self.expr(argument))?;
        if let Some(fault) = signature.faults.iter().find(|fault| !self.program.faults.contains_key(fault)) {
            return Err(format!("nothing raises {fault:?}"));
        }
        if arguments.iter().any(|argument| argument.ty == TypeId::NEVER) {
            return Ok(());
        }
        let subject = arguments.first().map(|first| first.ty);
        let kinds = signature.parameters.iter().map(|parameter| parameter.1).chain([signature.result]);
        let fits = kinds.zip(arguments.iter().chain([expr])).all(|(kind, node)| self.is_kind(node.ty, kind, subject));
        require(fits, || format!("line {}: the types of {name} do not fit its signature", expr.line))
    }

    /// `subject` is the first operand's type, which fixes those of elements, keys and values.
    fn is_kind(&self, ty: TypeId, kind: Kind, subject: Option<TypeId>) -> bool {
        let kind_of = |ty: TypeId| &self.program.types[ty].kind;
        let (actual, subject) = (kind_of(ty), subject.map(kind_of));
        match kind {
            Kind::None => ty == TypeId::NONE,
            Kind::Bool => ty == TypeId::BOOL,
            Kind::Int | Kind::Size => ty == TypeId::INT,
            Kind::Float => ty == TypeId::FLOAT,
            Kind::Float32 => *actual == TypeKind::Float32,
            Kind::Machine => matches!(actual, TypeKind::Machine(_)),
            Kind::Str => ty == TypeId::STR,
            Kind::Bytes => ty == TypeId::BYTES,
            Kind::List | Kind::MutableList | Kind::ByteList | Kind::MutableByteList => {
                matches!(actual, TypeKind::List(_))
            }
            Kind::MutableIntList => *actual == TypeKind::List(TypeId::INT),
            Kind::FloatList => *actual == TypeKind::List(TypeId::FLOAT),
            Kind::StrList | Kind::MutableStrList => *actual == TypeKind::List(TypeId::STR),
            Kind::Table | Kind::MutableTable => matches!(actual, TypeKind::Table { .. }),
            Kind::Element => subject == Some(&TypeKind::List(ty)),
            Kind::Key => matches!(subject, Some(TypeKind::Table { key, .. }) if *key == ty),
            Kind::Value => matches!(subject, Some(TypeKind::Table { value, .. }) if *value == ty),
            Kind::Object => *actual == TypeKind::Abstract,
            Kind::Reference => {
                matches!(actual, TypeKind::Object(_) | TypeKind::List(_) | TypeKind::Table { .. } | TypeKind::Abstract)
            }
        }
    }
}
