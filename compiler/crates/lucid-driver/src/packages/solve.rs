//! Choosing one version of each package, with PubGrub.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Bound;

use pubgrub::{
    DefaultStringReporter, Dependencies, DependencyProvider, PackageResolutionStatistics, PubGrubError, Ranges,
    Reporter,
};
use semver::{Comparator, Op, Prerelease, Version, VersionReq};

use super::lock::Requirements;

/// The versions that there are of each package, the project itself among them.
#[derive(Default)]
pub(super) struct Candidates(pub(super) BTreeMap<String, Vec<Candidate>>);

pub(super) struct Candidate {
    pub(super) version: Version,
    pub(super) requirements: Requirements,
    pub(super) standing: Standing,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Listed,
    /// It comes before any newer one.
    Locked,
    /// It is in a folder or a repository, and so the only one.
    Pinned,
}

pub(super) struct Conflict {
    /// In English.
    pub(super) explanation: String,
    pub(super) packages: Vec<String>,
}

impl Candidates {
    /// The newest versions that fit together.
    pub(super) fn solve(&self, project: &str) -> Result<BTreeMap<String, Version>, Conflict> {
        match pubgrub::resolve(self, project.to_owned(), self.0[project][0].version.clone()) {
            Ok(chosen) => {
                Ok(chosen.iter().filter(|it| it.0 != project).map(|(name, it)| (name.clone(), it.clone())).collect())
            }
            Err(PubGrubError::NoSolution(mut derivation)) => {
                let mut packages: Vec<String> =
                    derivation.packages().into_iter().filter(|it| *it != project).cloned().collect();
                packages.sort();
                derivation.collapse_no_versions();
                Err(Conflict { explanation: DefaultStringReporter::report(&derivation), packages })
            }
        }
    }

    /// A pre-release is taken only by a range that names one of the same version.
    fn within<'a>(&'a self, package: &str, range: &'a Ranges<Version>) -> impl Iterator<Item = &'a Candidate> {
        let release = |version: &Version| (version.major, version.minor, version.patch);
        let is_asked_for = move |version: &Version| {
            range.iter().any(|(low, _)| matches!(low, Bound::Included(it) | Bound::Excluded(it) if !it.pre.is_empty() && release(it) == release(version)))
        };
        let fitting = self.0.get(package).into_iter().flatten().filter(|it| range.contains(&it.version));
        fitting
            .filter(move |it| it.version.pre.is_empty() || it.standing == Standing::Pinned || is_asked_for(&it.version))
    }
}

impl DependencyProvider for Candidates {
    type P = String;
    type V = Version;
    type VS = Ranges<Version>;
    type Priority = (u32, Reverse<usize>);
    type M = String;
    type Err = Infallible;

    fn prioritize(
        &self,
        package: &String,
        range: &Self::VS,
        statistics: &PackageResolutionStatistics,
    ) -> Self::Priority {
        (statistics.conflict_count(), Reverse(self.within(package, range).count()))
    }

    fn choose_version(&self, package: &String, range: &Self::VS) -> Result<Option<Version>, Infallible> {
        Ok(self.within(package, range).max_by_key(|it| (it.standing, &it.version)).map(|it| it.version.clone()))
    }

    fn get_dependencies(
        &self,
        package: &String,
        version: &Version,
    ) -> Result<Dependencies<String, Self::VS, String>, Infallible> {
        let chosen = self.0[package].iter().filter(|it| it.version == *version).take(1);
        let requirements = chosen.flat_map(|it| &it.requirements);
        Ok(Dependencies::Available(requirements.map(|(name, range)| (name.clone(), ranges(range))).collect()))
    }
}

fn ranges(requirement: &VersionReq) -> Ranges<Version> {
    requirement
        .comparators
        .iter()
        .fold(Ranges::full(), |all, comparator| all.intersection(&comparator_range(comparator)))
}

fn comparator_range(&Comparator { op, major, minor, patch, ref pre }: &Comparator) -> Ranges<Version> {
    let low = Version { pre: pre.clone(), ..Version::new(major, minor.unwrap_or(0), patch.unwrap_or(0)) };
    let next_major = Version::new(major.saturating_add(1), 0, 0);
    let next_minor = minor.map_or(next_major.clone(), |minor| Version::new(major, minor.saturating_add(1), 0));
    let next_patch = patch.map_or(next_minor.clone(), |patch| Version::new(major, low.minor, patch.saturating_add(1)));
    // The first version that what is written does not stand for: `1.2` stands for every `1.2.x`.
    let past = match Prerelease::new(&format!("{pre}.0")) {
        Ok(pre) => Version { pre, ..low.clone() },
        Err(_) => next_patch.clone(),
    };
    match op {
        Op::Greater => Ranges::higher_than(past),
        Op::GreaterEq => Ranges::higher_than(low),
        Op::Less => Ranges::strictly_lower_than(low),
        Op::LessEq => Ranges::strictly_lower_than(past),
        Op::Tilde => Ranges::between(low, next_minor),
        Op::Caret if major > 0 => Ranges::between(low, next_major),
        Op::Caret if low.minor > 0 => Ranges::between(low, next_minor),
        Op::Caret => Ranges::between(low, next_patch),
        _ => Ranges::between(low, past),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_holds_the_releases_that_semver_says_it_does() {
        let numbers = ["0", "1", "0.0", "0.1", "1.0", "1.1", "0.0.0", "0.0.1", "0.1.1", "1.1.1", "1.1.1-rc"];
        let written =
            ["", "=", ">", ">=", "<", "<=", "~", "^"].iter().flat_map(|op| numbers.map(|it| format!("{op}{it}")));
        for text in written.chain(["*", "1.*", "1.1.*", ">=0.1, <1.1"].map(str::to_owned)) {
            let requirement = VersionReq::parse(&text).unwrap();
            for version in (0..27).map(|n| Version::new(n / 9, n / 3 % 3, n % 3)) {
                assert_eq!(
                    ranges(&requirement).contains(&version),
                    requirement.matches(&version),
                    "{version} in {text}"
                );
            }
        }
    }
}
