//! Variables: locals, cells, and the globals behind module and library variables.

use crate::builder::{Builder, World};
use crate::generated::{Failure, Generated};
use crate::tree::{self, assign, block, boolean, branch, diverges, field_of, node, set};
use crate::usage::Sharing;
use lucid_checker::model::{self, Home, Role, VariableId};
use lucid_core::{Expr, ExprKind, GlobalId, LocalId, Place, Primitive, TypeId, TypeKind, Variable};
use lucid_std::Effect;
use rustc_hash::FxHashMap;

/// The fields of a cell. Only a checked one has the second.
const CELL_VALUE: usize = 0;
const CELL_IS_SET: usize = 1;

#[derive(Clone)]
pub(super) enum Binding {
    /// What every read gives. Nothing assigns the variable while this holds.
    Value(Expr),
    Local(LocalId),
    /// What gives the variable's cell.
    Cell(Expr),
}

#[derive(Clone, Default)]
pub(crate) struct Variables {
    globals: FxHashMap<VariableId, Global>,
    /// The value of each library variable that has been looked at, if that costs nothing to repeat.
    constants: FxHashMap<VariableId, Option<Expr>>,
    of_modules: Vec<(VariableId, Global)>,
}

#[derive(Clone, Copy)]
struct Global {
    value: GlobalId,
    is_set: GlobalId,
}

impl Variables {
    /// Each module variable with its global and its flag.
    pub(crate) fn module_globals(&self) -> impl Iterator<Item = (VariableId, GlobalId, GlobalId)> {
        self.of_modules.iter().map(|&(variable, global)| (variable, global.value, global.is_set))
    }
}

impl Builder<'_> {
    pub(super) fn variable(&self, variable: VariableId) -> &model::Variable {
        &self.checked.model().variables[variable]
    }

    /// Gives the code that a function starts with, which makes its cells.
    pub(crate) fn bind_parameters(&mut self, parameters: &[VariableId], locals: &[LocalId]) -> Expr {
        let mut prologue = Vec::new();
        for variable in self.scope.usage.cells.clone() {
            let ty = self.own_type(variable);
            let class = self.cell_class(ty, self.scope.usage.of(variable).sharing);
            let cell = self.draft.local(&self.variable(variable).name.clone(), class);
            self.scope.bindings.insert(variable, Binding::Cell(self.draft.get(cell)));
            prologue.push(set(cell, self.unset_cell(class, tree::unset(ty))));
        }
        for (&parameter, &local) in parameters.iter().zip(locals) {
            self.draft.locals[local].name = self.variable(parameter).name.to_string();
            let (facts, value) = (self.scope.usage.of(parameter), self.draft.get(local));
            if facts.sharing != Sharing::Copied {
                prologue.push(self.assign_variable(parameter, value));
            } else if facts.is_scoped {
                self.draft.declare_steady(local);
                self.scope.bindings.insert(parameter, Binding::Value(value));
            } else {
                self.scope.bindings.insert(parameter, Binding::Local(local));
            }
        }
        block(prologue)
    }

    pub(crate) fn read_variable(&mut self, variable: VariableId) -> Expr {
        if let Home::Library(initialiser) = self.variable(variable).home {
            return self.read_library_variable(variable, initialiser);
        }
        if let Some(Binding::Value(value)) = self.scope.bindings.get(&variable) {
            return value.clone();
        }
        let (place, ty) = self.storage(variable);
        self.if_set(variable, tree::read(place, ty))
    }

    pub(super) fn assign_variable(&mut self, variable: VariableId, value: Expr) -> Expr {
        if diverges(&value) {
            return value;
        }
        if let Home::Library(_) = self.variable(variable).home {
            return self.untranslatable(format!("the library's `{}` is assigned", self.variable(variable).name));
        }
        if self.scope.usage.of(variable).is_scoped {
            return self.name_value(variable, value);
        }
        let (place, ty) = self.storage(variable);
        let is_in_function = self.scope.function.is_some_and(|here| self.function(here).role != Role::ModuleBody);
        let guard = if is_in_function { self.refuse_in_thread(variable) } else { None };
        let store = assign(place, self.coerce(value, ty));
        block(guard.into_iter().chain([store]).chain(self.flag(variable).map(|flag| assign(flag, boolean(true)))))
    }

    pub(super) fn append_to_variable(&mut self, variable: VariableId, piece: Expr) -> Expr {
        let (place, ty) = self.storage(variable);
        let append = self.append(place, ty, piece);
        self.if_set(variable, append)
    }

    /// The place holds a `str`, though its type may allow more. Its owner, if it has one, is steady.
    pub(super) fn append(&mut self, place: Place, ty: TypeId, piece: Expr) -> Expr {
        if ty == TypeId::STR {
            return node(ExprKind::Append { place, piece: Box::new(piece) }, TypeId::NONE);
        }
        let text = self.narrow_or_raise(tree::read(place.clone(), ty), TypeId::STR);
        let longer = tree::concat([text, piece]);
        assign(place, self.coerce(longer, ty))
    }

    /// `Fresh`: closures that hold the old cell keep it.
    pub(super) fn renew_variable(&mut self, variable: VariableId) -> Expr {
        let Some(Binding::Cell(cell)) = self.scope.bindings.get(&variable).cloned() else { return tree::none() };
        let Some(local) = tree::local_read(&cell) else { return tree::none() };
        // If the assignment that follows raises, the function itself may still read the old value.
        let old = self.field(cell.clone(), CELL_VALUE);
        set(local, self.unset_cell(cell.ty, old))
    }

    pub(super) fn delete_variable(&mut self, variable: VariableId) -> Expr {
        let (place, ty) = self.storage(variable);
        let clear = assign(place, tree::unset(ty));
        block([clear].into_iter().chain(self.flag(variable).map(|flag| assign(flag, boolean(false)))))
    }

    /// Makes a scoped variable stand for a value.
    fn name_value(&mut self, variable: VariableId, value: Expr) -> Expr {
        let mut before = Vec::new();
        let ty = self.own_type(variable);
        let value = tree::peel(self.conform(value, ty), &mut before);
        let is_record = matches!(self.kind(value.ty), TypeKind::Record(_));
        let value = match value.kind {
            // A record that is only taken apart need not be made.
            ExprKind::New(parts) if is_record && self.scope.usage.of(variable).is_only_projected => {
                let mut hold =
                    |part| if self.is_made_of_steady(&part) { part } else { self.draft.hold(part, &mut before) };
                tree::new(value.ty, parts.into_iter().map(&mut hold).collect())
            }
            _ => self.draft.hold(value, &mut before),
        };
        if let Some(local) = tree::local_read(&value).filter(|&local| self.draft.locals[local].name.is_empty()) {
            self.draft.locals[local].name = self.variable(variable).name.to_string();
        }
        self.scope.bindings.insert(variable, Binding::Value(value));
        tree::statements(before)
    }

    /// The type of a variable of the function at hand.
    fn own_type(&mut self, variable: VariableId) -> TypeId {
        match self.scope.usage.of(variable).closure {
            Some(function) => self.closure_class(function, self.scope.instance),
            None => self.ty(self.variable(variable).ty),
        }
    }

    fn storage(&mut self, variable: VariableId) -> (Place, TypeId) {
        if !matches!(self.variable(variable).home, Home::Local(_)) {
            let global = self.global(variable).value;
            return (Place::Global(global), self.program.globals[global].ty);
        }
        match self.scope.bindings.get(&variable) {
            Some(Binding::Cell(cell)) => {
                (field_of(cell.clone(), CELL_VALUE), self.program.fields(cell.ty)[CELL_VALUE].ty)
            }
            Some(&Binding::Local(local)) => (Place::Local(local), self.draft.locals[local].ty),
            Some(Binding::Value(_)) | None => {
                let ty = self.own_type(variable);
                let local = self.draft.local(&self.variable(variable).name.clone(), ty);
                self.scope.bindings.insert(variable, Binding::Local(local));
                (Place::Local(local), ty)
            }
        }
    }

    /// What says whether the variable is set, if anything can find it unset.
    fn flag(&mut self, variable: VariableId) -> Option<Place> {
        match self.scope.bindings.get(&variable) {
            _ if !matches!(self.variable(variable).home, Home::Local(_)) => {
                Some(Place::Global(self.global(variable).is_set))
            }
            Some(Binding::Cell(cell)) if self.program.fields(cell.ty).len() > CELL_IS_SET => {
                Some(field_of(cell.clone(), CELL_IS_SET))
            }
            _ => None,
        }
    }

    /// Guards a use of a variable, unless the checker has shown that it is set.
    fn if_set(&mut self, variable: VariableId, usage: Expr) -> Expr {
        let (home, here) = (self.variable(variable).home, self.scope.function);
        let is_proven = match home {
            Home::Local(owner) => Some(owner) == here,
            // At a prompt, the input that was to set it may have raised instead.
            Home::Module(module) => self.world == World::Closed && self.checked.model().modules[module].body == here,
            Home::Library(_) => true,
        };
        let Some(flag) = self.flag(variable).filter(|_| !is_proven) else { return usage };
        let name = &self.variable(variable).name;
        let message = match home {
            Home::Local(owner) if self.function(owner).role != Role::ModuleBody => {
                format!(
                    "cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
                )
            }
            _ => format!("name '{name}' is not defined"),
        };
        let failure =
            self.refuse_in_thread(variable).into_iter().chain([self.fail(Failure::Name, tree::text(message))]);
        branch(tree::read(flag, TypeId::BOOL), usage, block(failure))
    }

    /// A thread is given no copy of a variable that is not shared, and so finds it unset.
    fn refuse_in_thread(&mut self, variable: VariableId) -> Option<Expr> {
        let model::Variable { name, home, .. } = self.variable(variable);
        if !matches!(home, Home::Module(_)) || !self.checked.may_have_threads() || self.checked.is_shared(variable) {
            return None;
        }
        let message = format!("a spawned thread cannot use '{name}', which is mutable or is assigned more than once");
        let is_spawned =
            tree::primitive(Primitive::IntNe, [tree::primitive(Primitive::ThreadNumber, []), tree::int(0)]);
        Some(tree::when(is_spawned, self.fail(Failure::Runtime, tree::text(message))))
    }

    fn unset_cell(&self, class: TypeId, value: Expr) -> Expr {
        let flag = (self.program.fields(class).len() > CELL_IS_SET).then(|| boolean(false));
        tree::new(class, [value].into_iter().chain(flag).collect())
    }

    fn global(&mut self, variable: VariableId) -> Global {
        if let Some(&global) = self.variables.globals.get(&variable) {
            return global;
        }
        let model::Variable { name, ty, home, .. } = self.variable(variable).clone();
        let ty = self.ty(ty);
        let value = self.program.globals.push(Variable { name: name.to_string(), ty });
        let is_set = self.program.globals.push(Variable { name: format!("{name}_is_set"), ty: TypeId::BOOL });
        let global = Global { value, is_set };
        self.variables.globals.insert(variable, global);
        if let Home::Module(_) = home {
            self.variables.of_modules.push((variable, global));
        }
        global
    }

    /// That of a library's variable, by its module and name, if the program uses it.
    pub(crate) fn library_global(&self, wanted: (&str, &str)) -> Option<GlobalId> {
        let model = self.checked.model();
        self.variables.globals.iter().find_map(|(&variable, global)| {
            let Home::Library(initialiser) = model.variables[variable].home else { return None };
            let module = &model.modules[model.functions[initialiser].module].name;
            ((module.as_str(), model.variables[variable].name.as_str()) == wanted).then_some(global.value)
        })
    }

    fn read_library_variable(&mut self, variable: VariableId, initialiser: model::FunctionId) -> Expr {
        if let Some(constant) = self.library_constant(variable, initialiser) {
            return constant;
        }
        let (global, (place, ty)) = (self.global(variable), self.storage(variable));
        let first_time = self.call_generated(Generated::Initialise(variable, ty), []);
        branch(tree::read(Place::Global(global.is_set), TypeId::BOOL), tree::read(place, ty), first_time)
    }

    fn library_constant(&mut self, variable: VariableId, initialiser: model::FunctionId) -> Option<Expr> {
        if let Some(known) = self.variables.constants.get(&variable) {
            return known.clone();
        }
        let signature = self.signature(initialiser, &[]);
        let is_scalar = self.is_scalar(signature.result);
        let outer = std::mem::take(&mut self.draft.inlining);
        let value = (is_scalar && self.should_inline(&signature)).then(|| self.inline(&signature, Vec::new()));
        self.draft.inlining = outer;
        let constant = value.filter(|value| {
            value.descendants().all(|part| match &part.kind {
                ExprKind::Primitive { primitive, .. } => {
                    part.ty == TypeId::FLOAT && primitive.signature().effect == Effect::Pure
                }
                kind => matches!(kind, ExprKind::Constant(_)),
            })
        });
        self.variables.constants.insert(variable, constant.clone());
        constant
    }

    pub(crate) fn initialise_library_variable(&mut self, variable: VariableId, ty: TypeId) -> Expr {
        let Home::Library(initialiser) = self.variable(variable).home else { return tree::unreachable() };
        let (global, value) = (self.global(variable), self.call_function(initialiser, &[], Vec::new()));
        let store = assign(Place::Global(global.value), self.coerce(value, ty));
        block([store, assign(Place::Global(global.is_set), boolean(true)), tree::read(Place::Global(global.value), ty)])
    }
}
