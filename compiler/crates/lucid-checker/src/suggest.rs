//! Guessing what a misspelt name was meant to be.

use crate::model::Name;
use lucid_diagnostics::{Diagnostic, msg};

/// The candidate that is nearest to the name, if one is near enough to be a slip.
pub(crate) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a Name>) -> Option<&'a Name> {
    let length = name.chars().count();
    let lowered = name.to_lowercase();
    let distance = |candidate: &Name| match candidate.to_lowercase() {
        same if same == lowered => 0,
        other if other.chars().count().abs_diff(length) > length / 3 => usize::MAX,
        other => strsim::osa_distance(&lowered, &other),
    };
    let others = candidates.into_iter().filter(|candidate| *candidate != name);
    let (distance, best) = others.map(|candidate| (distance(candidate), candidate)).min()?;
    (distance <= length / 3).then_some(best)
}

/// Adds the nearest name as help. It is no fix, since it is a guess.
pub(crate) fn with_suggestion<'a>(
    diagnostic: Diagnostic,
    name: &str,
    candidates: impl IntoIterator<Item = &'a Name>,
) -> Diagnostic {
    diagnostic.maybe_help(nearest(name, candidates).map(msg::did_you_mean))
}
