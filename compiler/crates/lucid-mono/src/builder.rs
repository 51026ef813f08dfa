//! The state of an instantiation, and the queue that drives it.
//!
//! Asking for a function gives its id and signature at once and queues its body, so nothing recurses over the call
//! graph. Every table that reaches the output is filled in the queue's order, which makes the output deterministic.

use crate::Settings;
use crate::draft::Draft;
use crate::extension::{Extension, Manner};
use crate::flow::Flow;
use crate::generated::Generated;
use crate::instance::{InstanceId, Instances};
use crate::lower::{Closures, Scope, Variables};
use crate::threads::Handover;
use crate::types::TypeTable;
use crate::usage::Usage;
use lucid_checker::{Checked, model};
use lucid_core::{Expr, FunctionId, Program, Source, SourceId, TypeId};
use lucid_diagnostics::{Diagnostic, FileId, Span, msg};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// Whether every class is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum World {
    Closed,
    Open,
}

/// All that lasts from one input to the next.
#[derive(Clone)]
pub(crate) struct Tables {
    pub(crate) world: World,
    pub(crate) settings: Settings,
    pub(crate) program: Program,
    pub(crate) types: TypeTable,
    pub(crate) flow: Flow,
    pub(crate) instances: Instances,
    pub(crate) closures: Closures,
    pub(crate) variables: Variables,
    pub(crate) generated: FxHashMap<Generated, FunctionId>,
    pub(crate) usages: FxHashMap<model::FunctionId, Rc<Usage>>,
    /// What a spawned thread runs, in a program that imports `threading`.
    pub(crate) thread_entry: Option<FunctionId>,
    pub(crate) handover: Option<Handover>,
    pub(crate) extension: Option<Extension>,
    sources: FxHashMap<FileId, SourceId>,
}

impl Tables {
    pub(crate) fn new(world: World, settings: Settings) -> Self {
        let program = Program {
            types: Default::default(),
            functions: Default::default(),
            globals: Default::default(),
            selectors: Default::default(),
            sources: Default::default(),
            faults: Default::default(),
            note_frame: FunctionId::from_u32(0),
            main: FunctionId::from_u32(0),
        };
        Tables {
            world,
            settings,
            program,
            types: Default::default(),
            flow: Default::default(),
            instances: Default::default(),
            closures: Default::default(),
            variables: Default::default(),
            generated: Default::default(),
            usages: Default::default(),
            thread_entry: None,
            handover: None,
            extension: None,
            sources: Default::default(),
        }
    }
}

pub(crate) enum Job {
    Instance(InstanceId),
    Generated(FunctionId, Generated),
}

pub(crate) struct Builder<'a> {
    pub(crate) checked: &'a mut Checked,
    tables: &'a mut Tables,
    pub(crate) jobs: VecDeque<Job>,
    /// The function being written.
    pub(crate) draft: Draft,
    /// The source function being translated into it: its own, or one that is inlined.
    pub(crate) scope: Scope,
    /// The user's code that was translated last, which an error is reported at.
    pub(crate) place: Span,
    error: Option<Diagnostic>,
}

impl Deref for Builder<'_> {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        self.tables
    }
}

impl DerefMut for Builder<'_> {
    fn deref_mut(&mut self) -> &mut Tables {
        self.tables
    }
}

impl<'a> Builder<'a> {
    pub(crate) fn new(checked: &'a mut Checked, tables: &'a mut Tables) -> Self {
        let (jobs, draft, scope) = Default::default();
        let mut builder = Builder { checked, tables, jobs, draft, scope, place: Span::NOWHERE, error: None };
        if builder.program.types.is_empty() {
            builder.declare_first_types();
        }
        builder
    }

    /// Writes everything that has been asked for, and all that this asks for in turn. Only an extension has manners.
    pub(crate) fn complete(mut self) -> Result<Vec<Manner>, Vec<Diagnostic>> {
        self.write_queued();
        let mut manners = Vec::new();
        if self.error.is_none() {
            self.write_handover();
            manners = self.finish_extension();
            self.write_queued();
        }
        if self.checked.has_errors() {
            return Err(self.checked.diagnostics().to_vec());
        }
        self.error.map_or(Ok(manners), |error| Err(vec![error]))
    }

    fn write_queued(&mut self) {
        while self.error.is_none() {
            self.spread_classes();
            match self.jobs.pop_front() {
                Some(Job::Instance(instance)) => self.write_instance(instance),
                Some(Job::Generated(function, generated)) => self.write_generated(function, generated),
                None => break,
            }
        }
    }

    /// Ends the instantiation with this error once the function at hand is written.
    pub(crate) fn refuse(&mut self, error: Diagnostic) {
        self.error.get_or_insert(error);
    }

    /// Stands for code that the checker accepted and that has no translation.
    pub(crate) fn untranslatable(&mut self, what: String) -> Expr {
        self.refuse(msg::compiler_panicked(self.place, what));
        crate::tree::unreachable()
    }

    pub(crate) fn name_of(&self, ty: TypeId) -> &str {
        &self.program.types[ty].name
    }

    /// None for a file of the library.
    pub(crate) fn source(&mut self, file: FileId) -> Option<SourceId> {
        let path = self.checked.relative_path(file)?;
        let Tables { sources, program, .. } = &mut *self.tables;
        let text = self.checked.sources().file(file).text();
        let source = || Source { path: path.to_owned(), text: text.to_owned() };
        Some(*sources.entry(file).or_insert_with(|| program.sources.push(source())))
    }
}
