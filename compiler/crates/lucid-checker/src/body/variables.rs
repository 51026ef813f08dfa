//! Which variable a name stands for, and what type it gets.

use super::BodyChecker;
use super::coercion::Reason;
use super::flow::{Binding, Narrowing, Path, State};
use crate::checker::MaybeLabel;
use crate::editor::{Symbol, Use};
use crate::model::{Definition, Home, ModuleId, Name, Role, VariableId};
use crate::syntax::DISCARD;
use crate::typed::{Expr, ExprKind, Literal, Stmt, StmtKind};
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::Ident;
use std::rc::Rc;

/// What kind of construct binds a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binder {
    /// The value must fit the variable.
    Assignment,
    /// A pattern or an `as`, which starts a new variable where the value does not fit.
    Capture,
    /// The same, with a new binding for each iteration.
    Loop,
    /// Always a new variable, which only the comprehension sees.
    Comprehension,
}

impl BodyChecker<'_> {
    /// Whether only the statements of the function being checked can assign it.
    pub(super) fn is_own(&self, variable: VariableId) -> bool {
        let declaration = &self.model.variables[variable];
        match declaration.home {
            Home::Local(function) => function == self.frame().function,
            Home::Module(module) => {
                self.model.modules[module].body == Some(self.frame().function)
                    && self.frame().variables.get(&declaration.name).is_some_and(|all| all.contains(&variable))
                    && !self.memory.shared.contains(&(module, declaration.name.clone()))
            }
            Home::Library(_) => false,
        }
    }

    /// The variable that an assignment to the name would go to, if it has one yet.
    pub(super) fn assigned_variable(&self, name: &Name) -> Option<VariableId> {
        match self.frame().flow.binding(name) {
            Some(Binding { state: State::Conflict, .. }) => None,
            Some(binding) => Some(binding.variable),
            None => self.frame().variables.get(name)?.last().copied(),
        }
    }

    /// The same place in the source gives the same variable in every check, so that other functions can refer to it.
    pub(super) fn start_variable(&mut self, name: &Ident, ty: TypeId) -> VariableId {
        let home = match self.function().role {
            Role::ModuleBody if self.memory.is_interactive => Home::Module(self.module()),
            _ => Home::Local(self.frame().function),
        };
        let variable = match self.memory.variables.get(&name.span) {
            Some(&known) if self.function().role != Role::Anonymous => known,
            _ => self.new_variable(name.name.clone(), name.span, ty, home),
        };
        self.memory.variables.insert(name.span, variable);
        self.note(name, [Symbol::Variable(variable)], Use::Binding);
        let widened = self.memory.widened.get(&variable).map_or(ty, |&later| self.unite(&[ty, later]));
        self.model.variables[variable].ty = widened;
        let all = Rc::make_mut(&mut self.frame_mut().variables).entry(name.name.clone()).or_default();
        all.retain(|&it| it != variable);
        all.push(variable);
        variable
    }

    pub(super) fn set_state(&mut self, variable: VariableId, state: State) {
        let name = self.model.variables[variable].name.clone();
        self.change_flow(|flow| flow.bind(&name, Binding { variable, state }));
    }

    /// Notes that the variable now holds a value of the type `held`.
    fn mark_set(&mut self, variable: VariableId, held: TypeId, is_certain: bool) {
        let (name, declared) = (self.model.variables[variable].name.clone(), self.model.variables[variable].ty);
        let narrowing = Narrowing { ty: held, is_certain: is_certain && self.is_own(variable) };
        let is_narrower = self.types.resolve(held) != self.types.resolve(declared) && !self.types.has_error(held);
        self.change_flow(|flow| {
            flow.bind(&name, Binding { variable, state: State::Set });
            if is_narrower {
                flow.narrow(Path::name(&name), narrowing);
            }
        });
    }

    pub(super) fn bind_name(&mut self, name: &Ident, value: Expr, binder: Binder, out: &mut Vec<Stmt>) {
        if name.name == DISCARD {
            return out.push(value.afresh().statement());
        }
        if binder == Binder::Comprehension {
            let home = Home::Local(self.frame().function);
            let variable = self.new_variable(name.name.clone(), name.span, value.ty, home);
            self.note(name, [Symbol::Variable(variable)], Use::Binding);
            self.frame_mut().shadows.push((name.name.clone(), variable));
            self.frame_mut().flow.forget(&Path::name(&name.name));
            return out.extend([Stmt::new(StmtKind::Fresh(variable), name.span), Stmt::assign(variable, value)]);
        }
        let statement = match binder {
            Binder::Assignment => self.assign_name(name, value),
            _ => self.capture_name(name, value),
        };
        if let StmtKind::Assign(crate::typed::Place::Variable(variable), _) = statement.kind {
            self.note(name, [Symbol::Variable(variable)], Use::Binding);
            out.extend((binder == Binder::Loop).then(|| Stmt::new(StmtKind::Fresh(variable), name.span)));
        }
        out.push(statement);
    }

    fn assign_name(&mut self, name: &Ident, value: Expr) -> Stmt {
        let Some(variable) = self.assigned_variable(&name.name) else { return self.assign_first(name, value) };
        let declaration = self.model.variables[variable].clone();
        let is_first_here = self.frame().flow.binding(&name.name).is_none();
        let is_sibling = is_first_here && self.frame().branchings.iter().any(|it| it.contains(declaration.span));
        let is_from_earlier_input = matches!(declaration.home, Home::Module(module) if module != self.module());
        if !self.accepts(&value, declaration.ty) && !self.types.has_error(value.ty) {
            let roomier = self.roomier.get(&variable).copied().filter(|&it| self.accepts(&value, it));
            if is_from_earlier_input {
                return self.assign_first(name, value);
            } else if is_sibling && !self.annotated.contains(&variable) {
                self.widen_variable(variable, self.natural_type(&value));
            } else if let Some(roomier) = roomier {
                self.widen_variable(variable, roomier);
            } else if self.memory.lone_nones.get(&variable) == Some(&None) && declaration.ty == TypeId::NONE {
                let later = self.natural_type(&value);
                self.memory.lone_nones.insert(variable, Some(later));
                self.learn();
            }
        }
        if !is_sibling {
            self.refuse_if_final(variable, name.span);
        }
        self.store(variable, value)
    }

    /// Assigns a variable whose type is settled, and narrows it to the alternatives that it may now hold.
    pub(super) fn store(&mut self, variable: VariableId, value: Expr) -> Stmt {
        let declared = self.model.variables[variable].ty;
        let narrowed = matches!(value.kind, ExprKind::Narrow(_)).then_some(value.ty);
        let value = self.coerce(value, declared, Reason::Variable(variable));
        let unchecked = narrowed.filter(|&it| it != value.ty && it != TypeId::NONE);
        let held = self.narrow_by_assignment(declared, unchecked.unwrap_or(value.ty));
        self.mark_set(variable, held, unchecked.is_none());
        Stmt::assign(variable, value)
    }

    pub(super) fn assign_first(&mut self, name: &Ident, mut value: Expr) -> Stmt {
        if value.ty == TypeId::NONE {
            value = value.afresh();
        }
        let ty = self.natural_type(&value);
        let variable = self.start_variable(name, ty);
        self.memory.first_values.insert(variable, value.span);
        let source = self.types.widen(self.unnarrowed(&value).ty);
        if source != ty {
            self.roomier.insert(variable, source);
        }
        if matches!(value.kind, ExprKind::Literal(Literal::None)) && self.model.variables[variable].ty == TypeId::NONE {
            let later = *self.memory.lone_nones.entry(variable).or_default();
            let optional = later.map(|later| self.types.union([later, TypeId::NONE]));
            let written = optional.map_or_else(|| "T | none".to_owned(), |it| self.show(it));
            // Python's spelling has been reported already.
            if self.text(value.span) != "None" {
                self.report(msg::lone_none(name.span, &name.name, written));
            }
            self.model.variables[variable].ty = optional.unwrap_or(TypeId::NONE);
            self.set_state(variable, State::Set);
        } else {
            self.mark_set(variable, ty, true);
        }
        Stmt::assign(variable, value)
    }

    /// What was checked before relied on the narrower type, so the body is checked again.
    fn widen_variable(&mut self, variable: VariableId, more: TypeId) {
        let added = self.memory.widened.get(&variable).map_or(more, |&earlier| self.unite(&[earlier, more]));
        self.model.variables[variable].ty = self.unite(&[self.model.variables[variable].ty, added]);
        if self.memory.widened.insert(variable, added) != Some(added) {
            self.learn();
        }
    }

    fn capture_name(&mut self, name: &Ident, value: Expr) -> Stmt {
        let ty = self.types.resolve(value.ty);
        let binding = self.frame().flow.binding(&name.name).filter(|it| it.state != State::Conflict);
        let in_use = binding.filter(|it| it.state == State::Set || self.annotated.contains(&it.variable));
        let type_of = |variable: VariableId| self.types.resolve(self.model.variables[variable].ty);
        let fitting = in_use.map(|it| it.variable).filter(|&it| self.types.probe(|| self.is_subtype(ty, type_of(it))));
        let alike = || self.frame().variables.get(&name.name)?.iter().copied().rfind(|&it| type_of(it) == ty);
        let variable = match fitting.or_else(alike) {
            Some(variable) => {
                self.is_subtype(ty, self.model.variables[variable].ty);
                variable
            }
            None => self.start_variable(name, ty),
        };
        if let Some(binding) = binding {
            self.refuse_if_final(binding.variable, name.span);
        }
        if self.model.variables[variable].span == name.span {
            self.roomier.remove(&variable);
        }
        self.mark_set(variable, ty, true);
        Stmt::assign(variable, value)
    }

    pub(super) fn refuse_if_final(&self, variable: VariableId, span: Span) {
        let declaration = &self.model.variables[variable];
        if declaration.is_final {
            let error = msg::final_assigned(span, &declaration.name);
            self.report(error.maybe_label(self.user_span(declaration.span), msg::declared_here(&declaration.name)));
        }
    }

    /// A variable of the function being checked, which must be assigned by now.
    pub(super) fn own_variable(&self, name: &Ident) -> Option<VariableId> {
        let frame = self.frame();
        let binding = frame.flow.binding(&name.name);
        let any = binding.map(|it| it.variable).or_else(|| frame.variables.get(&name.name)?.last().copied());
        self.report_once(match binding.map(|it| it.state) {
            Some(State::Set) => return any,
            _ if frame.flow.is_dead && any.is_some() => return any,
            Some(State::Unset) => msg::maybe_unassigned(name.span, &name.name),
            Some(State::Deleted) => msg::read_after_delete(name.span, &name.name),
            Some(State::Conflict) => msg::conflicting_variables(name.span, &name.name),
            None => {
                let outer = &self.frames[..self.frames.len() - 1];
                let hides = outer.iter().any(|it| it.sites.binds(&name.name))
                    || (self.function().role != Role::ModuleBody
                        && matches!(self.global(self.module(), &name.name), Some(Definition::Variable(..))));
                msg::unassigned(name.span, &name.name).maybe_help(hides.then(|| msg::assignment_is_local(&name.name)))
            }
        });
        None
    }

    /// A variable of the enclosing function at this depth, which need not be assigned yet.
    pub(super) fn captured_variable(&mut self, depth: usize, name: &Ident) -> Option<VariableId> {
        if let Some(binding) = self.frames[depth].flow.binding(&name.name) {
            if binding.state == State::Conflict {
                self.report(msg::conflicting_variables(name.span, &name.name));
                return None;
            }
            return Some(binding.variable);
        }
        self.frames[depth].was_consulted = true;
        self.may_change();
        let known = self.memory.locals.get(&self.frames[depth].function).and_then(|it| it.get(&name.name));
        let later = known.and_then(|all| all.iter().find(|&&it| self.model.variables[it].span.start > name.span.start));
        let variable = later.or(known.and_then(|all| all.last())).copied();
        self.settled_variable(variable, name)
    }

    /// A variable at the top of a module, as a function or another module sees it.
    pub(super) fn module_variable(&mut self, module: ModuleId, name: &Ident) -> Option<VariableId> {
        let Some(body) = self.model.modules[module].body else {
            return self.declared.library_variables.get(&(module, name.name.clone())).copied();
        };
        self.may_change();
        let known = self.memory.locals.get(&body).and_then(|it| it.get(&name.name));
        if known.is_some_and(|all| all.len() > 1) && !self.is_input(module) {
            self.report(msg::ambiguous_module_variable(name.span, &name.name));
            return None;
        }
        let variable = self.settled_variable(known.and_then(|all| all.last().copied()), name)?;
        if let home @ Home::Local(_) = &mut self.model.variables[variable].home {
            *home = Home::Module(module);
        }
        Some(variable)
    }

    fn settled_variable(&self, variable: Option<VariableId>, name: &Ident) -> Option<VariableId> {
        if variable.is_none() {
            self.stuck(|| msg::unknown_variable_type(name.span, &name.name));
        }
        variable
    }

    /// An input at a prompt goes on with the variables of the earlier ones.
    pub(super) fn adopt_earlier_variables(&mut self) {
        let module = self.module();
        let earlier = self.loaded.order.iter().copied().rfind(|&it| it != module && self.is_input(it));
        let Some(earlier) = earlier.filter(|_| self.is_input(module)) else { return };
        for name in self.frame().sites.clone().names.keys() {
            let Some(Definition::Variable(home, known_as)) = self.model.modules[earlier].definitions.get(name) else {
                continue;
            };
            let locals = self.model.modules[*home].body.and_then(|body| self.memory.locals.get(&body));
            let Some(&variable) = locals.and_then(|it| it.get(known_as)?.last()) else { continue };
            if self.is_input(*home) {
                Rc::make_mut(&mut self.frame_mut().variables).insert(name.clone(), vec![variable]);
                self.set_state(variable, State::Set);
            }
        }
    }
}
