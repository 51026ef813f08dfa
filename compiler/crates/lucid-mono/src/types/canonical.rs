//! One spelling for each type.
//!
//! `list[Cat | Animal]` and `list[Animal]` hold the same values, and so do two recursive aliases that unfold alike.
//! Each pair must have one core type, because a value of the one may stand where the other is expected.

use super::Ground;
use crate::builder::Builder;
use lucid_checker::types::Type as Shape;
use lucid_core::with_stack;
use lucid_diagnostics::msg;
use rustc_hash::{FxHashMap, FxHashSet};

/// The checker refuses instantiation that does not end. Should some get past it, its types grow beyond this.
const DEEPEST_TYPE: usize = 1000;

#[derive(Clone, Default)]
pub(super) struct Spellings {
    canonical: FxHashMap<Ground, Ground>,
    /// How deeply each type nests, or `None` if it leads to a cycle.
    depths: FxHashMap<Ground, Option<usize>>,
    /// The canonical types that lead to a cycle, which interning cannot tell apart from their equals.
    cyclic: Vec<Ground>,
}

impl Builder<'_> {
    pub(super) fn canonical(&mut self, ground: Ground) -> Ground {
        if let Some(&canonical) = self.types.spellings.canonical.get(&ground) {
            return canonical;
        }
        let canonical = with_stack(|| match self.depth(ground) {
            Some(depth) if depth > DEEPEST_TYPE => {
                self.refuse(msg::type_too_deep(self.place, DEEPEST_TYPE));
                Ground::OBJECT
            }
            Some(_) => self.respelt(ground),
            None => self.first_of_its_equals(ground),
        });
        self.types.spellings.canonical.insert(ground, canonical);
        canonical
    }

    fn depth(&mut self, ground: Ground) -> Option<usize> {
        if let Some(&depth) = self.types.spellings.depths.get(&ground) {
            return depth;
        }
        // Whatever meets this entry before it is replaced has come round a cycle.
        self.types.spellings.depths.insert(ground, None);
        let parts = parts(&self.checked.types().get(ground));
        let depth = with_stack(|| parts.into_iter().try_fold(0, |most, part| Some(most.max(self.depth(part)? + 1))));
        self.types.spellings.depths.insert(ground, depth);
        depth
    }

    fn respelt(&mut self, ground: Ground) -> Ground {
        let shape = self.checked.types().get(ground);
        let written = parts(&shape);
        let mut parts: Vec<_> = written.iter().map(|&part| self.canonical(part)).collect();
        if let Shape::Union(_) = shape {
            parts = self.widest(&parts);
        }
        let types = self.checked.types();
        match (shape, &parts[..]) {
            _ if parts == written => ground,
            (Shape::Class(class, _), _) => types.class(class, &parts),
            (Shape::Record(fields), _) => {
                types.record(&fields.iter().map(|field| field.0.clone()).zip(parts).collect::<Vec<_>>())
            }
            (Shape::Function(..), [parameters @ .., result]) => types.function(parameters, *result),
            _ => types.union(parts),
        }
    }

    /// The alternatives that no other one covers.
    fn widest(&self, alternatives: &[Ground]) -> Vec<Ground> {
        let mut kept: Vec<Ground> = Vec::new();
        for &alternative in alternatives {
            if !kept.iter().any(|&other| self.checked.is_subtype(alternative, other)) {
                kept.retain(|&other| !self.checked.is_subtype(other, alternative));
                kept.push(alternative);
            }
        }
        kept
    }

    fn first_of_its_equals(&mut self, ground: Ground) -> Ground {
        let types = self.checked.types();
        let (written, widest) = (types.alternatives(ground), self.widest(&types.alternatives(ground)));
        if widest.len() < written.len() {
            return self.canonical(types.union(widest));
        }
        let mut known = self.types.spellings.cyclic.iter().copied();
        known.find(|&other| self.unfold_alike(ground, other, &mut FxHashSet::default())).unwrap_or_else(|| {
            self.types.spellings.cyclic.push(ground);
            ground
        })
    }

    /// `assumed` holds the pairs that are being compared further out.
    fn unfold_alike(&self, left: Ground, right: Ground, assumed: &mut FxHashSet<(Ground, Ground)>) -> bool {
        if left == right || !assumed.insert((left, right)) {
            return true;
        }
        let types = self.checked.types();
        let mut alike = |left, right| with_stack(|| self.unfold_alike(left, right, assumed));
        let (first, second) = (types.get(left), types.get(right));
        let verdict = if matches!(first, Shape::Union(_)) || matches!(second, Shape::Union(_)) {
            let [first, second] = [left, right].map(|side| self.widest(&types.alternatives(side)));
            first.len() == second.len() && first.iter().all(|&one| second.iter().any(|&other| alike(one, other)))
        } else {
            same_head(&first, &second) && parts(&first).into_iter().zip(parts(&second)).all(|(a, b)| alike(a, b))
        };
        assumed.remove(&(left, right));
        verdict
    }
}

fn parts(shape: &Shape) -> Vec<Ground> {
    match shape {
        Shape::Class(_, parts) | Shape::Union(parts) => parts.to_vec(),
        Shape::Record(fields) => fields.iter().map(|field| field.1).collect(),
        Shape::Function(parameters, result) => parameters.iter().copied().chain([*result]).collect(),
        _ => Vec::new(),
    }
}

fn same_head(first: &Shape, second: &Shape) -> bool {
    match (first, second) {
        (Shape::Class(one, _), Shape::Class(other, _)) => one == other,
        (Shape::Record(one), Shape::Record(other)) => one.iter().map(|it| &it.0).eq(other.iter().map(|it| &it.0)),
        (Shape::Function(one, _), Shape::Function(other, _)) => one.len() == other.len(),
        _ => false,
    }
}
