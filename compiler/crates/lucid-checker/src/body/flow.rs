//! What is known at one point of a function: which names are assigned, and which are narrowed.

use crate::checker::Checker;
use crate::model::{Name, VariableId};
use crate::syntax::Sites;
use crate::types::TypeId;
use lucid_syntax::ast::{Expr, ExprKind};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Flow {
    /// No run of the program gets here.
    pub(super) is_dead: bool,
    /// A name is absent until its first assignment.
    bindings: Rc<FxHashMap<Name, Binding>>,
    narrowings: Rc<FxHashMap<Path, Narrowing>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Binding {
    pub(super) variable: VariableId,
    pub(super) state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Set,
    /// On some path, it has no value.
    Unset,
    Deleted,
    /// The paths that lead here gave the name different variables.
    Conflict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Narrowing {
    pub(super) ty: TypeId,
    /// Nothing can have changed the value unseen, so a read needs no check.
    pub(super) is_certain: bool,
}

/// A name and the chain of attributes after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Path(Vec<Name>);

impl Path {
    pub(super) fn name(name: &Name) -> Path {
        Path(vec![name.clone()])
    }

    pub(super) fn of(expr: &Expr) -> Option<Path> {
        match &expr.kind {
            ExprKind::Name(name) => Some(Path::name(name)),
            ExprKind::Walrus { name, .. } => Some(Path::name(&name.name)),
            ExprKind::Attribute { object, name } => {
                let mut path = Path::of(object)?;
                path.0.push(name.name.clone());
                Some(path)
            }
            _ => None,
        }
    }

    pub(super) fn root(&self) -> &Name {
        &self.0[0]
    }

    pub(super) fn is_name(&self) -> bool {
        self.0.len() == 1
    }
}

impl Flow {
    pub(super) fn killed(&self) -> Flow {
        Flow { is_dead: true, ..self.clone() }
    }

    pub(super) fn binding(&self, name: &Name) -> Option<Binding> {
        self.bindings.get(name).copied()
    }

    pub(super) fn bind(&mut self, name: &Name, binding: Binding) {
        if self.binding(name) != Some(binding) {
            Rc::make_mut(&mut self.bindings).insert(name.clone(), binding);
        }
        self.forget(&Path::name(name));
    }

    pub(super) fn narrowing(&self, path: &Path) -> Option<Narrowing> {
        self.narrowings.get(path).copied()
    }

    pub(super) fn narrow(&mut self, path: Path, narrowing: Narrowing) {
        Rc::make_mut(&mut self.narrowings).insert(path, narrowing);
    }

    /// Ends the narrowing of a path and of all that is reached through it.
    pub(super) fn forget(&mut self, assigned: &Path) {
        if self.narrowings.keys().any(|path| path.0.starts_with(&assigned.0)) {
            Rc::make_mut(&mut self.narrowings).retain(|path, _| !path.0.starts_with(&assigned.0));
        }
    }

    pub(super) fn without_narrowings(self) -> Flow {
        Flow { narrowings: Rc::default(), ..self }
    }

    /// Where a nested function starts. It may run at any later time, so each narrowing that it keeps is checked.
    pub(super) fn inherited(&self, keeps: impl Fn(&Name) -> bool) -> Flow {
        let kept = self.narrowings.iter().filter(|(path, _)| keeps(path.root()));
        let narrowings = kept.map(|(path, it)| (path.clone(), Narrowing { ty: it.ty, is_certain: false })).collect();
        Flow { narrowings: Rc::new(narrowings), ..Flow::default() }
    }

    /// A test whose outcome chooses no path teaches nothing, so the narrowings that each read checks anyway stay as
    /// they were `before` it. `sites` are the names that it assigns.
    pub(super) fn with_checked_narrowings(mut self, before: &Flow, sites: &Sites) -> Flow {
        for (path, &narrowing) in before.narrowings.iter() {
            if !narrowing.is_certain && !sites.binds(path.root()) && self.narrowing(path) != Some(narrowing) {
                self.narrow(path.clone(), narrowing);
            }
        }
        self
    }

    /// This flow once a `finally` block has run, which binds `sites` and ends as `end` does.
    pub(super) fn through_finally(&self, sites: &Sites, end: &Flow) -> Flow {
        let mut after = self.clone();
        after.is_dead |= end.is_dead;
        for name in sites.names.keys() {
            let Some(last) = end.binding(name) else { continue };
            let stays_set = last.state == State::Unset
                && self.binding(name) == Some(Binding { variable: last.variable, state: State::Set });
            after.bind(name, Binding { state: if stays_set { State::Set } else { last.state }, ..last });
        }
        Rc::make_mut(&mut after.narrowings).retain(|path, _| path.is_name());
        for (path, &narrowing) in end.narrowings.iter() {
            if after.narrowing(path).is_none() {
                after.narrow(path.clone(), narrowing);
            }
        }
        after
    }
}

impl Checker {
    /// What holds whichever of the two ways was taken.
    pub(super) fn merge(&self, a: &Flow, b: &Flow) -> Flow {
        if a.is_dead != b.is_dead {
            return if a.is_dead { b.clone() } else { a.clone() };
        }
        self.with_unset_names(self.weaken(a, b), b)
    }

    /// Adds the names that only `other` has, as variables that may have no value.
    pub(super) fn with_unset_names(&self, mut flow: Flow, other: &Flow) -> Flow {
        if !Rc::ptr_eq(&flow.bindings, &other.bindings) {
            for (name, &binding) in other.bindings.iter() {
                if flow.binding(name).is_none() {
                    Rc::make_mut(&mut flow.bindings).insert(name.clone(), merge_bindings(binding, None));
                }
            }
        }
        flow
    }

    pub(super) fn merge_all(&self, first: Flow, others: &[Flow]) -> Flow {
        others.iter().fold(first, |merged, other| self.merge(&merged, other))
    }

    /// Like [`Self::merge`], but a name that `entry` lacks stays absent: a loop's body, or a handler, that assigns it
    /// makes its first assignment.
    pub(super) fn weaken(&self, entry: &Flow, later: &Flow) -> Flow {
        let mut weakened = self.weaken_narrowings(entry, later);
        if later.is_dead && !entry.is_dead {
            return weakened;
        }
        if !Rc::ptr_eq(&entry.bindings, &later.bindings) {
            for (name, &binding) in entry.bindings.iter() {
                let merged = merge_bindings(binding, later.binding(name));
                if merged != binding {
                    Rc::make_mut(&mut weakened.bindings).insert(name.clone(), merged);
                }
            }
        }
        weakened
    }

    pub(super) fn weaken_narrowings(&self, entry: &Flow, later: &Flow) -> Flow {
        let mut weakened = entry.clone();
        if !Rc::ptr_eq(&entry.narrowings, &later.narrowings) && (entry.is_dead || !later.is_dead) {
            let both = entry.narrowings.iter().filter_map(|(path, a)| {
                let b = later.narrowing(path)?;
                let ty = self.types.probe(|| self.unite(&[a.ty, b.ty]));
                Some((path.clone(), Narrowing { ty, is_certain: a.is_certain && b.is_certain }))
            });
            weakened.narrowings = Rc::new(both.collect());
        }
        weakened
    }
}

fn merge_bindings(a: Binding, b: Option<Binding>) -> Binding {
    let state = match b {
        Some(b) if b.variable != a.variable || b.state == State::Conflict => State::Conflict,
        _ if a.state == State::Conflict => State::Conflict,
        Some(b) if b.state == a.state || b.state == State::Deleted => b.state,
        _ if a.state == State::Deleted => State::Deleted,
        _ => State::Unset,
    };
    Binding { state, ..a }
}
