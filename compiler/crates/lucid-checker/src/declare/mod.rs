//! Filling the model from declarations, before any body is looked at.

mod annotations;
mod classes;
mod collect;
mod foreign;
mod functions;
mod imports;
mod members;
mod overrides;
mod validate;
mod values;
mod variance;

pub(crate) use annotations::TypeScope;
pub(crate) use imports::Import;

use crate::checker::Checker;
use crate::model::{AliasId, ClassId, FunctionId, ModuleId, Name, ParameterId, VariableId};
use crate::syntax::Sites;
use crate::types::TypeId;
use lucid_diagnostics::Span;
use lucid_syntax::ast::{self, Ident, StatedVariance};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// What the checker knows of declarations beyond the model.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declared {
    pub(crate) sources: FxHashMap<FunctionId, (Source, TypeScope)>,
    /// The `dispatch def` cases of each operator, by its method's name. Every module sees them all.
    pub(crate) operators: FxHashMap<Name, Vec<FunctionId>>,
    /// The getter, or with `true` the setter, that a class's field stands for where a trait asks for one.
    pub(crate) accessors: FxHashMap<(ClassId, usize, bool), FunctionId>,
    /// The further bounds that a library method puts on its class's parameters.
    pub(crate) conditions: FxHashMap<FunctionId, Vec<(ParameterId, TypeId)>>,
    pub(crate) library_variables: FxHashMap<(ModuleId, Name), VariableId>,
    /// Those that a signature takes behind a `!`, so that every call has made them views.
    pub(crate) frozen_parameters: FxHashSet<ParameterId>,
    pub(crate) traits_that_mention_self: FxHashSet<ClassId>,
    pub(crate) traits_that_take_self: FxHashSet<ClassId>,
    /// Classes that an error has cost a parent or a trait.
    pub(crate) broken_bases: FxHashSet<ClassId>,
    /// The header of each of the user's classes, and the whole class.
    pub(crate) class_extents: FxHashMap<ClassId, (Span, Span)>,
    /// The classes that have Python's `def __init__`.
    pub(crate) unported: Vec<(ClassId, Rc<ast::Class>)>,
    imported_names: FxHashSet<(ModuleId, Name)>,
    aliases: FxHashMap<AliasId, annotations::AliasState>,
    stated_variances: FxHashMap<ParameterId, StatedVariance>,
    /// While classes are incomplete, the annotations whose bounds are still to be checked.
    unvalidated: Option<Vec<(TypeId, Span, annotations::Position)>>,
}

/// The text of a body that is checked on its own.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Function(Rc<ast::Function>),
    /// A default, or the value of a library variable.
    Value(Rc<ast::Expr>),
    Module(Rc<[Step]>, Rc<Sites>),
}

/// One thing that a module does when it runs.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Statement(ast::Stmt),
    Decorate(FunctionId),
    ClassVariable(VariableId, ast::Expr),
    /// Shows the value of an expression typed at a prompt.
    Echo(ast::Expr),
    /// Calls a test, if it is the one that is asked for.
    Test(Ident),
}

/// The declarations of modules that are loaded together, whose names are known but not their types.
#[derive(Default)]
pub(crate) struct Pending {
    pub(crate) imports: Vec<(ModuleId, Ident, Import)>,
    /// The module whose last expression is echoed.
    pub(crate) echoing: Option<ModuleId>,
    /// The module whose tests are run.
    pub(crate) testing: Option<ModuleId>,
    classes: Vec<(ClassId, ast::Class)>,
    aliases: Vec<AliasId>,
    functions: Vec<(FunctionId, Rc<ast::Function>)>,
    cases: Vec<(FunctionId, Ident)>,
    implements: Vec<(ModuleId, ast::Implement)>,
    variables: Vec<(VariableId, ast::TypeExpr, ast::Expr)>,
}

impl Checker {
    pub(crate) fn declare(&mut self, mut pending: Pending) {
        self.declared.unvalidated = Some(Vec::new());
        self.resolve_imports(&pending.imports);
        self.attach_cases(&pending.cases);
        self.find_value_classes(&pending.classes);
        for &alias in &pending.aliases {
            self.define_alias(alias);
        }
        for (class, syntax) in &pending.classes {
            self.declare_class_header(*class, syntax);
        }
        let implements = std::mem::take(&mut pending.implements);
        let implements: Vec<_> =
            implements.into_iter().filter_map(|(module, it)| self.attach_trait(module, it)).collect();
        self.find_ancestors();
        let classes: Vec<(ClassId, Span)> = pending.classes.iter().map(|(class, it)| (*class, it.header)).collect();
        self.declare_members(pending.classes);
        let extended: Vec<_> = implements.into_iter().map(|it| self.declare_implemented_members(it)).collect();
        for (function, syntax) in &pending.functions {
            self.declare_function(*function, syntax.clone(), &TypeScope::new(self.model.functions[*function].module));
        }
        for (variable, annotation, value) in pending.variables {
            self.declare_library_variable(variable, &annotation, value);
        }
        self.relations.forget();
        self.infer_variance(classes.iter().map(|&(class, _)| class).collect());
        self.relations.forget();
        self.drop_replaced_cases(&pending.cases);
        self.validate(&classes, &extended, &pending.cases);
    }
}
