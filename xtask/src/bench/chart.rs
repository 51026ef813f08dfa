//! The README's chart: one bar a side, for the geometric mean of its time over C's.

use super::side::Side;
use super::statistics::{Results, geometric_mean};

const ROW_HEIGHT: usize = 30;
const TITLE_HEIGHT: usize = 40;
const LONGEST_BAR: f64 = 420.0;

pub(super) fn draw(results: &Results) -> String {
    let mean = |&side| Some((side, geometric_mean(&results.time_ratios((side, Side::C))?)));
    let mut bars: Vec<_> = results.sides.iter().filter_map(mean).collect();
    bars.sort_by(|left, right| left.1.total_cmp(&right.1));
    let scale = bars.last().map_or(0.0, |(_, slowest)| LONGEST_BAR / slowest);
    let (height, programs) = (TITLE_HEIGHT + bars.len() * ROW_HEIGHT + 10, results.rows.len());
    // The white ground keeps the text readable on a dark page.
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" font-family="sans-serif" font-size="14">
<rect width="100%" height="100%" fill="white"/>
<text x="12" y="24" font-weight="bold">Time over C, geometric mean of {programs} programs (shorter is faster)</text>
"#
    );
    for (index, (side, ratio)) in bars.into_iter().enumerate() {
        let (top, width) = (TITLE_HEIGHT + index * ROW_HEIGHT, ratio * scale);
        let (name, colour) = match side {
            Side::Native => ("Lucid, native".to_owned(), "#1f6feb"),
            Side::Llvm => ("Lucid, LLVM".to_owned(), "#1f6feb"),
            Side::Jit => ("Lucid, --jit".to_owned(), "#1f6feb"),
            Side::Interpreter => ("Lucid, interpreted".to_owned(), "#79b0ff"),
            Side::C | Side::Python | Side::Pypy => (side.to_string(), "#9aa0a6"),
        };
        svg += &format!(
            r#"<g transform="translate(150 {top})">
<text x="-8" y="16" text-anchor="end">{name}</text>
<rect width="{width:.1}" height="22" fill="{colour}"/>
<text x="{width:.1}" dx="6" y="16">{ratio:.2}</text>
</g>
"#
        );
    }
    svg + "</svg>\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_to_scale_with_the_fastest_first() {
        let svg = draw(&Results::sample());
        let position = |text| svg.find(text).unwrap_or_else(|| panic!("no {text} in {svg}"));
        assert!(position(r#"<rect width="105.0""#) < position("Lucid, native"));
        assert!(position("Lucid, native") < position(r#"<rect width="420.0""#));
    }
}
