//! The results, as Markdown tables.

use super::side::Side;
use super::statistics::{Results, geometric_mean};
use crate::process::Usage;

/// Each ratio that is shown if both its sides were measured.
const TIME_RATIOS: [(Side, Side); 6] = [
    (Side::Native, Side::C),
    (Side::Llvm, Side::C),
    (Side::Jit, Side::C),
    (Side::Python, Side::Native),
    (Side::Pypy, Side::Native),
    (Side::Interpreter, Side::Python),
];

struct Column {
    title: String,
    decimals: usize,
    /// One a program.
    cells: Vec<f64>,
}

pub(super) fn times(results: &Results) -> String {
    let ratios = TIME_RATIOS.into_iter().filter_map(|sides @ (over, under)| {
        Some(Column { title: format!("{over} / {under}"), decimals: 2, cells: results.time_ratios(sides)? })
    });
    markdown(results, amounts(results, ("s", 3), |usage| usage.cpu_seconds).chain(ratios).collect())
}

pub(super) fn memory(results: &Results) -> String {
    let share = |native: Usage, c: Usage| native.peak_mebibytes / (1.5 * c.peak_mebibytes + 2.0);
    let budget = results.compare((Side::Native, Side::C), share);
    let budget = budget.map(|cells| Column { title: "Native / (1.5 C + 2 MiB)".to_owned(), decimals: 2, cells });
    markdown(results, amounts(results, ("MiB", 1), |usage| usage.peak_mebibytes).chain(budget).collect())
}

fn amounts(
    results: &Results,
    (unit, decimals): (&str, usize),
    quantity: fn(Usage) -> f64,
) -> impl Iterator<Item = Column> {
    results.sides.iter().filter_map(move |&side| {
        let cells = results.compare((side, side), |usage, _| quantity(usage))?;
        Some(Column { title: format!("{side} ({unit})"), decimals, cells })
    })
}

fn markdown(results: &Results, columns: Vec<Column>) -> String {
    let line = |first: &str, cell: &dyn Fn(&Column) -> String| {
        format!("| {first} | {} |\n", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut text = line("Program", &|column| column.title.clone()) + &line("---", &|_| "---:".to_owned());
    for (index, row) in results.rows.iter().enumerate() {
        text += &line(&row.name, &|column| format!("{:.*}", column.decimals, column.cells[index]));
    }
    if results.rows.len() > 1 {
        let mean = |column: &Column| format!("**{:.*}**", column.decimals, geometric_mean(&column.cells));
        text += &line("**Geometric mean**", &mean);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_the_median_of_the_rounds_ratios() {
        let expected = "\
| Program | Native (s) | C (s) | Native / C |
| --- | ---: | ---: | ---: |
| odd | 4.000 | 1.000 | 2.00 |
| even | 9.000 | 1.100 | 8.00 |
| **Geometric mean** | **6.000** | **1.049** | **4.00** |
";
        assert_eq!(times(&Results::sample()), expected);
    }

    #[test]
    fn memory_is_shown_as_a_share_of_its_budget() {
        assert!(memory(&Results::sample()).contains("| odd | 2.0 | 2.0 | 0.40 |"));
    }
}
