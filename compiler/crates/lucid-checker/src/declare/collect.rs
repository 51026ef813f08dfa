//! Giving every top-level name of a module its definition, and setting the rest aside as the module's body.

use super::annotations::AliasState;
use super::{Pending, Source, Step, TypeScope};
use crate::checker::{Checker, MaybeLabel, PRELUDE};
use crate::known::{CLASS_NAMES, special};
use crate::model::{
    Alias, Class, ClassId, Definition, FunctionId, Home, Member, ModuleId, ParameterId, Role, TypeParameter,
};
use crate::syntax::Sites;
use crate::types::TypeId;
use lucid_diagnostics::{Span, msg};
use lucid_syntax::ast::{self, ExprKind, FunctionKind, Ident, StmtKind};
use std::rc::Rc;

impl Checker {
    pub(crate) fn collect(&mut self, module: ModuleId, statements: Vec<ast::Stmt>, pending: &mut Pending) {
        let mut steps = Vec::new();
        let mut sites = Sites::default();
        let count = statements.len();
        let tests = statements.iter().filter(|_| pending.testing == Some(module)).filter_map(|it| match &it.kind {
            StmtKind::Function(function) if crate::syntax::is_test(function) => Some(Step::Test(function.name.clone())),
            _ => None,
        });
        let tests: Vec<Step> = tests.collect();
        for (position, ast::Stmt { kind, span }) in statements.into_iter().enumerate() {
            match kind {
                StmtKind::Function(function) => self.collect_function(module, *function, &mut steps, pending),
                StmtKind::Class(class) => self.collect_class(module, *class, span, &mut steps, pending),
                StmtKind::Alias(alias) => self.collect_alias(module, *alias, pending),
                StmtKind::Implement(implement) => pending.implements.push((module, *implement)),
                StmtKind::Declare { name, annotation: Some(annotation), value: Some(value), .. }
                    if self.is_library(module) =>
                {
                    let initialiser = self.new_function(name.name.clone(), name.span, module, Role::Anonymous);
                    let variable =
                        self.new_variable(name.name.clone(), name.span, TypeId::ERROR, Home::Library(initialiser));
                    self.model.variables[variable].is_final = true;
                    self.declared.library_variables.insert((module, name.name.clone()), variable);
                    self.define(module, &name, Definition::Variable(module, name.name.clone()));
                    pending.variables.push((variable, annotation, value));
                }
                StmtKind::Expr(value) if pending.echoing == Some(module) && position + 1 == count => {
                    sites.add_expression(&value);
                    steps.push(Step::Echo(value));
                }
                kind => {
                    let statement = ast::Stmt { kind, span };
                    sites.add_statement(&statement);
                    steps.push(Step::Statement(statement));
                }
            }
        }
        if self.is_library(module) {
            return;
        }
        steps.extend(tests);
        for (name, sites) in &sites.names {
            let first = Ident { name: name.clone(), span: sites[0].span };
            self.define(module, &first, Definition::Variable(module, name.clone()));
        }
        let start = Span { file: self.model.modules[module].files[0], start: 0, end: 0 };
        let body = self.new_function("<module>".into(), start, module, Role::ModuleBody);
        self.model.modules[module].body = Some(body);
        self.declared.sources.insert(body, (Source::Module(steps.into(), Rc::new(sites)), TypeScope::new(module)));
    }

    /// Reports a second definition, and keeps the first.
    pub(super) fn define(&mut self, module: ModuleId, name: &Ident, definition: Definition) {
        match self.model.modules[module].definitions.get(&name.name) {
            None => drop(self.model.modules[module].definitions.insert(name.name.clone(), definition)),
            Some(first) if *first == definition || *first == Definition::Broken || definition == Definition::Broken => {
            }
            Some(first) => {
                let first = self.definition_span(first).filter(|span| span.file == name.span.file);
                let (first, second) = match first {
                    Some(first) if first.start > name.span.start => (Some(name.span), first),
                    _ => (first, name.span),
                };
                let is_overload = matches!(definition, Definition::Functions(_));
                let error = msg::defined_twice(second, &name.name).maybe_label(first, msg::first_defined_here());
                self.report(error.maybe_help(is_overload.then(msg::use_dispatch)));
            }
        }
    }

    pub(crate) fn definition_span(&self, definition: &Definition) -> Option<Span> {
        match definition {
            Definition::Class(class) => Some(self.model.classes[*class].span),
            Definition::Alias(alias) => Some(self.model.aliases[*alias].span),
            Definition::Functions(functions) => Some(self.model.functions[functions[0]].span),
            Definition::Dispatch(dispatch) => {
                Some(self.model.functions[*self.model.dispatches[*dispatch].first()?].span)
            }
            Definition::Variable(module, name) => {
                match &self.declared.sources.get(&self.model.modules[*module].body?)?.0 {
                    Source::Module(_, sites) => Some(sites.names.get(name)?[0].span),
                    _ => None,
                }
            }
            Definition::Module(_) | Definition::Broken => None,
        }
    }

    fn collect_function(
        &mut self,
        module: ModuleId,
        syntax: ast::Function,
        steps: &mut Vec<Step>,
        pending: &mut Pending,
    ) {
        let name = syntax.name.clone();
        let function = self.new_function(name.name.clone(), name.span, module, Role::Plain);
        if !syntax.decorators.is_empty() && !self.is_library(module) {
            steps.push(Step::Decorate(function));
        }
        let is_overload = self.is_marked(module, &syntax.decorators, OVERLOAD);
        match self.model.modules[module].definitions.get_mut(&name.name) {
            _ if syntax.kind == FunctionKind::Dispatch => self.collect_case(module, function, &name, pending),
            Some(Definition::Functions(overloads)) if is_overload => overloads.push(function),
            _ => self.define(module, &name, Definition::Functions(vec![function])),
        }
        pending.functions.push((function, Rc::new(syntax)));
    }

    /// The name gets a dispatch function of its own, which an import of the same name may yet replace.
    fn collect_case(&mut self, module: ModuleId, case: FunctionId, name: &Ident, pending: &mut Pending) {
        let is_known = matches!(self.model.modules[module].definitions.get(&name.name), Some(Definition::Dispatch(_)));
        if !is_known && special::operands(&name.name).is_none() {
            let dispatch = self.model.dispatches.push(Vec::new());
            self.define(module, name, Definition::Dispatch(dispatch));
        }
        pending.cases.push((case, name.clone()));
    }

    pub(super) fn attach_cases(&mut self, cases: &[(FunctionId, Ident)]) {
        for (case, name) in cases {
            match self.model.modules[self.model.functions[*case].module].definitions.get(&name.name) {
                _ if special::operands(&name.name).is_some() => {
                    self.declared.operators.entry(name.name.clone()).or_default().push(*case);
                }
                Some(&Definition::Dispatch(dispatch)) => self.model.dispatches[dispatch].push(*case),
                _ => {}
            }
        }
    }

    /// Whether a library's declaration has this marker among its decorators.
    pub(super) fn is_marked(&self, module: ModuleId, decorators: &[ast::Expr], marker: &str) -> bool {
        self.is_library(module)
            && decorators.iter().any(|it| matches!(&it.kind, ExprKind::Name(name) if name == marker))
    }

    fn collect_class(
        &mut self,
        module: ModuleId,
        syntax: ast::Class,
        span: Span,
        steps: &mut Vec<Step>,
        pending: &mut Pending,
    ) {
        let mut class = Class::new(syntax.name.name.clone(), syntax.name.span, module, syntax.kind);
        class.parameters = self.new_type_parameters(&syntax.type_parameters);
        class.is_broken = syntax.is_broken;
        class.docstring = syntax.docstring.clone();
        class.is_structural = self.is_marked(module, &syntax.decorators, STRUCTURAL);
        if class.is_trait() {
            class.self_parameter = Some(self.model.parameters.push(TypeParameter::new("Self".into(), class.span)));
        }
        let id = match CLASS_NAMES.iter().position(|&name| module == PRELUDE && name == class.name) {
            Some(position) => {
                class.is_container = (ClassId::LIST..=ClassId::TABLE).contains(&ClassId(position as u32));
                class.is_open_to_library = ClassId(position as u32) == ClassId::DICT;
                self.model.classes[ClassId(position as u32)] = class;
                ClassId(position as u32)
            }
            None => self.model.classes.push(class),
        };
        for member in &syntax.members {
            let ast::Member::ClassVariable(field) = member else { continue };
            let Ident { name, span } = field.name.clone();
            let home = match self.is_library(module) {
                true => Home::Library(self.new_function(name.clone(), span, module, Role::Anonymous)),
                false => Home::Module(module),
            };
            let variable = self.new_variable(name, span, TypeId::ERROR, home);
            self.model.variables[variable].is_final = field.is_final || self.is_library(module);
            self.add_member(id, &field.name, Member::Variable(variable));
            steps.extend(field.default.clone().map(|value| Step::ClassVariable(variable, value)));
        }
        self.define(module, &syntax.name, Definition::Class(id));
        if !self.is_library(module) {
            self.declared.class_extents.insert(id, (syntax.header, span));
            self.declared.unported.extend(syntax.python_initialiser.is_some().then(|| (id, Rc::new(syntax.clone()))));
        }
        pending.classes.push((id, syntax));
    }

    fn collect_alias(&mut self, module: ModuleId, syntax: ast::Alias, pending: &mut Pending) {
        let parameters = self.new_type_parameters(&syntax.type_parameters);
        let alias = self.model.aliases.push(Alias {
            name: syntax.name.name.clone(),
            span: syntax.name.span,
            module,
            parameters,
        });
        self.define(module, &syntax.name, Definition::Alias(alias));
        self.declared.aliases.insert(alias, AliasState::Written(Rc::new(syntax)));
        pending.aliases.push(alias);
    }

    pub(super) fn new_type_parameters(&mut self, written: &[ast::TypeParameter]) -> Vec<ParameterId> {
        let mut parameters = Vec::new();
        for (position, ast::TypeParameter { name, variance, .. }) in written.iter().enumerate() {
            if let Some(first) = written[..position].iter().find(|it| it.name.name == name.name) {
                self.report(
                    msg::defined_twice(name.span, &name.name).label(first.name.span, msg::first_defined_here()),
                );
            }
            let parameter = self.model.parameters.push(TypeParameter::new(name.name.clone(), name.span));
            self.declared.stated_variances.extend(variance.map(|variance| (parameter, variance)));
            parameters.push(parameter);
        }
        parameters
    }
}

/// In the library, lets a function share its name; a call takes the first that fits.
pub(super) const OVERLOAD: &str = "overload";
/// In the library, marks a function that `--finite-floats` judges by its result alone.
pub(super) const ONE_CALCULATION: &str = "one_calculation";
/// In the library, marks a trait that a class has whenever it has the methods.
const STRUCTURAL: &str = "structural";
