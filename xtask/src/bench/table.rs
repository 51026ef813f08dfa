//! The statistics, as Markdown tables.

use super::side::Side;
use crate::process::Usage;

/// Each ratio that is shown if both its sides were measured.
const TIME_RATIOS: &[(Side, Side)] = &[
    (Side::Python, Side::Native),
    (Side::Native, Side::C),
    (Side::Interpreter, Side::Python),
    (Side::Python, Side::C),
];
const MEMORY_RATIOS: &[(Side, Side)] = &[(Side::Native, Side::C), (Side::Interpreter, Side::Python)];

pub(super) struct Row {
    pub(super) name: String,
    /// For each round, one measurement a side.
    pub(super) rounds: Vec<Vec<Usage>>,
}

struct Column {
    title: String,
    decimals: usize,
    /// One a program.
    cells: Vec<f64>,
}

pub(super) fn times(sides: &[Side], rows: &[Row]) -> String {
    markdown(rows, &columns(sides, rows, ("s", 3), TIME_RATIOS, |usage| usage.cpu_seconds))
}

pub(super) fn memory(sides: &[Side], rows: &[Row]) -> String {
    markdown(rows, &columns(sides, rows, ("MiB", 1), MEMORY_RATIOS, |usage| usage.peak_mebibytes))
}

fn columns(
    sides: &[Side],
    rows: &[Row],
    (unit, decimals): (&str, usize),
    ratios: &[(Side, Side)],
    quantity: fn(Usage) -> f64,
) -> Vec<Column> {
    let medians = |of_round: &dyn Fn(&[Usage]) -> f64| {
        rows.iter().map(|row| median(row.rounds.iter().map(|round| of_round(round)).collect())).collect()
    };
    let position = |wanted| sides.iter().position(|&side| side == wanted);
    let amounts = sides.iter().enumerate().map(|(index, side)| Column {
        title: format!("{side} ({unit})"),
        decimals,
        cells: medians(&|round| quantity(round[index])),
    });
    let ratios = ratios.iter().filter_map(|&(over, under)| {
        let title = format!("{over} / {under}");
        let (over, under) = (position(over)?, position(under)?);
        Some(Column { title, decimals: 2, cells: medians(&|round| quantity(round[over]) / quantity(round[under])) })
    });
    amounts.chain(ratios).collect()
}

fn markdown(rows: &[Row], columns: &[Column]) -> String {
    let line = |first: &str, cell: &dyn Fn(&Column) -> String| {
        format!("| {first} | {} |\n", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut text = line("Program", &|column| column.title.clone()) + &line("---", &|_| "---:".to_owned());
    for (index, row) in rows.iter().enumerate() {
        text += &line(&row.name, &|column| format!("{:.*}", column.decimals, column.cells[index]));
    }
    text + &line("**Geometric mean**", &|column| format!("**{:.*}**", column.decimals, geometric_mean(&column.cells)))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(name: &str, rounds: &[[f64; 2]]) -> Row {
        let usage = |cpu_seconds| Usage { cpu_seconds, peak_mebibytes: 1.0 };
        Row { name: name.to_owned(), rounds: rounds.iter().map(|round| round.map(usage).to_vec()).collect() }
    }

    #[test]
    fn a_ratio_is_the_median_of_the_rounds_ratios() {
        let rows = [row("odd", &[[1.0, 0.5], [4.0, 1.0], [8.0, 4.0]]), row("even", &[[6.0, 1.0], [12.0, 1.2]])];
        let expected = "\
| Program | Native (s) | C (s) | Native / C |
| --- | ---: | ---: | ---: |
| odd | 4.000 | 1.000 | 2.00 |
| even | 9.000 | 1.100 | 8.00 |
| **Geometric mean** | **6.000** | **1.049** | **4.00** |
";
        assert_eq!(times(&[Side::Native, Side::C], &rows), expected);
    }
}
