//! Guessing what a misspelt name was meant to be.

use crate::{Diagnostic, msg};

/// The candidate that is nearest to the name, if one is near enough to be a slip.
pub fn nearest<'a, N: AsRef<str> + ?Sized + 'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a N>,
) -> Option<&'a str> {
    let length = name.chars().count();
    let lowered = name.to_lowercase();
    let distance = |candidate: &str| match candidate.to_lowercase() {
        same if same == lowered => 0,
        other if other.chars().count().abs_diff(length) > length / 3 => usize::MAX,
        other => strsim::osa_distance(&lowered, &other),
    };
    let others = candidates.into_iter().map(AsRef::as_ref).filter(|candidate| *candidate != name);
    let (distance, best) = others.map(|candidate| (distance(candidate), candidate)).min()?;
    (distance <= length / 3).then_some(best)
}

/// Adds the nearest name as help. It is no fix, since it is a guess.
pub fn with_suggestion<'a, N: AsRef<str> + ?Sized + 'a>(
    diagnostic: Diagnostic,
    name: &str,
    candidates: impl IntoIterator<Item = &'a N>,
) -> Diagnostic {
    diagnostic.maybe_help(nearest(name, candidates).map(msg::did_you_mean))
}
