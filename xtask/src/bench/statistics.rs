//! Measurements, and the medians and means that sum them up.

use super::side::Side;
use crate::process::Usage;

pub(super) struct Results {
    pub(super) sides: Vec<Side>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) name: String,
    /// For each round, one measurement for each side that took part. All do in the first.
    pub(super) rounds: Vec<Vec<Option<Usage>>>,
}

impl Results {
    /// For each program, the median of what `figure` makes of two sides in one round. Nothing, if a side did not run.
    pub(super) fn compare(&self, sides: (Side, Side), figure: impl Fn(Usage, Usage) -> f64) -> Option<Vec<f64>> {
        let position = |wanted| self.sides.iter().position(|&side| side == wanted);
        let (first, second) = (position(sides.0)?, position(sides.1)?);
        let of_row =
            |row: &Row| median(row.rounds.iter().filter_map(|round| Some(figure(round[first]?, round[second]?))));
        Some(self.rows.iter().map(of_row).collect())
    }

    pub(super) fn time_ratios(&self, sides: (Side, Side)) -> Option<Vec<f64>> {
        self.compare(sides, |over, under| over.cpu_seconds / under.cpu_seconds)
    }
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

pub(super) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

#[cfg(test)]
impl Results {
    /// Two programs, which take two and eight times as long as C.
    pub(super) fn sample() -> Results {
        let usage = |cpu_seconds| Some(Usage { cpu_seconds, peak_mebibytes: 2.0 });
        let row = |name: &str, rounds: &[[f64; 2]]| Row {
            name: name.to_owned(),
            rounds: rounds.iter().map(|round| round.map(usage).to_vec()).collect(),
        };
        let rows = vec![row("odd", &[[1.0, 0.5], [4.0, 1.0], [8.0, 4.0]]), row("even", &[[6.0, 1.0], [12.0, 1.2]])];
        Results { sides: vec![Side::Native, Side::C], rows }
    }
}
