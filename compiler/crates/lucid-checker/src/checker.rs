//! The state that all phases share.

use crate::declare::Declared;
use crate::editor::Index;
use crate::known::{CLASS_NAMES, Helper};
use crate::load::Loaded;
use crate::model::{
    Class, ClassKind, Definition, Function, FunctionId, Home, Model, ModuleId, Name, Role, TypeParameter, Variable,
    VariableId,
};
use crate::program::Purpose;
use crate::relate::Relations;
use crate::rounds::Memory;
use crate::typed::Body;
use crate::types::{TypeId, Types};
use lucid_diagnostics::{Diagnostic, SourceMap, Span};
use lucid_std::{Intrinsic, Primitive};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

pub(crate) const PRELUDE: ModuleId = ModuleId(0);

#[derive(Clone, Debug)]
pub(crate) struct Checker {
    pub(crate) purpose: Purpose,
    /// Only a review keeps one.
    pub(crate) index: Option<RefCell<Index>>,
    pub(crate) sources: SourceMap,
    pub(crate) model: Model,
    pub(crate) types: Types,
    pub(crate) loaded: Loaded,
    pub(crate) declared: Declared,
    pub(crate) relations: Relations,
    pub(crate) memory: Memory,
    pub(crate) bodies: FxHashMap<FunctionId, Rc<Body>>,
    pub(crate) diagnostics: RefCell<Vec<Diagnostic>>,
}

impl Checker {
    pub(crate) fn new() -> Checker {
        let mut model = Model::default();
        model.parameters.push(TypeParameter::new("_".into(), Span::NOWHERE));
        for &name in CLASS_NAMES {
            model.classes.push(Class::new(name.into(), Span::NOWHERE, PRELUDE, ClassKind::Final));
        }
        Checker {
            purpose: Purpose::Run,
            index: None,
            sources: SourceMap::default(),
            model,
            types: Types::new(),
            loaded: Loaded::default(),
            declared: Declared::default(),
            relations: Relations::default(),
            memory: Memory::default(),
            bodies: FxHashMap::default(),
            diagnostics: RefCell::default(),
        }
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        self.sources.text(span)
    }

    /// The source of a span for use inside a message, or a stand-in if it is too long for one.
    pub(crate) fn excerpt(&self, span: Span) -> &str {
        let text = self.text(span);
        if text.len() > 60 || text.contains('\n') { "..." } else { text }
    }

    pub(crate) fn is_library(&self, module: ModuleId) -> bool {
        self.model.modules[module].is_library
    }

    /// What a name means at the top of a module, the prelude's names included.
    pub(crate) fn global(&self, module: ModuleId, name: &str) -> Option<&Definition> {
        self.model.modules[module].definitions.get(name).or_else(|| self.built_in(module, name))
    }

    pub(crate) fn built_in(&self, module: ModuleId, name: &str) -> Option<&Definition> {
        let is_visible = !name.starts_with('_') || self.is_library(module);
        self.model.modules[PRELUDE].definitions.get(name).filter(|_| is_visible)
    }

    pub(crate) fn global_names(&self, module: ModuleId) -> impl Iterator<Item = &Name> {
        let built_in = self.model.modules[PRELUDE].definitions.keys().filter(|name| !name.starts_with('_'));
        self.model.modules[module].definitions.keys().chain(built_in)
    }

    pub(crate) fn prelude_function(&self, name: &str) -> FunctionId {
        match self.model.modules[PRELUDE].definitions.get(name) {
            Some(Definition::Functions(overloads)) => overloads[0],
            _ => panic!("the prelude has no function `{name}`"),
        }
    }

    pub(crate) fn helper(&self, helper: Helper) -> FunctionId {
        self.prelude_function(helper.name())
    }

    pub(crate) fn intrinsic(&self, intrinsic: Intrinsic) -> FunctionId {
        self.prelude_function(&format!("_{}", intrinsic.name()))
    }

    pub(crate) fn primitive(&self, primitive: Primitive) -> FunctionId {
        self.prelude_function(&format!("_{}", primitive.name()))
    }

    pub(crate) fn new_function(&mut self, name: Name, span: Span, module: ModuleId, role: Role) -> FunctionId {
        self.model.functions.push(Function::new(name, span, module, role))
    }

    pub(crate) fn new_variable(&mut self, name: Name, span: Span, ty: TypeId, home: Home) -> VariableId {
        self.model.variables.push(Variable { name, span, ty, home, is_final: false })
    }

    /// The same span, as a label of a diagnostic, unless it lies in the library.
    pub(crate) fn user_span(&self, span: Span) -> Option<Span> {
        self.loaded.relative_paths.contains_key(&span.file).then_some(span)
    }
}

/// Adds a label only where there is a place of the user's to point at.
pub(crate) trait MaybeLabel {
    fn maybe_label(self, span: Option<Span>, message: lucid_diagnostics::Message) -> Self;
}

impl MaybeLabel for Diagnostic {
    fn maybe_label(self, span: Option<Span>, message: lucid_diagnostics::Message) -> Diagnostic {
        match span {
            Some(span) if span != self.span => self.label(span, message),
            _ => self,
        }
    }
}
