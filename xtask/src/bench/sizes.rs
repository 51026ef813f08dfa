//! `cargo xtask bench-sizes`: how the compiler's time and memory grow with a program that is large in one way.

use std::fs;

use anyhow::{Result, ensure};
use lucid_fuzz::large::SHAPES;

use super::Setup;
use super::side::{Contestant, Side};
use super::statistics::median;
use crate::process::measure;

const COMMANDS: [&[&str]; 2] = [&["run"], &["run", "--jit"]];

pub(crate) fn run(setup: &Setup) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let lucid = Contestant::new(Side::Native, setup, scratch.path())?;
    let file = scratch.path().join("large.lucid");
    println!("| Program | Size | `run` (s) | Growth | `run --jit` (s) | Growth | Its peak (MiB) | Growth |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for shape in SHAPES {
        let usage = |command: &[&str], size| {
            let (source, expected) = (shape.program)(size);
            fs::write(&file, source)?;
            let (output, usage) = measure(lucid.tool().args(command).arg(&file))?;
            ensure!(output == expected, "{} printed {output:?}", shape.name);
            Ok([usage.cpu_seconds, usage.peak_mebibytes])
        };
        let mut figures = Vec::new();
        for command in COMMANDS {
            let round = |_| Ok([usage(command, shape.size / 4)?, usage(command, shape.size)?]);
            let rounds = (0..setup.runs.get()).map(round).collect::<Result<Vec<_>>>()?;
            figures.extend([0, 1].map(|measure| {
                let growth = median(rounds.iter().map(|[quarter, whole]| whole[measure] / quarter[measure]));
                (median(rounds.iter().map(|[_, whole]| whole[measure])), growth)
            }));
        }
        let cells =
            [(0, 2), (2, 2), (3, 0)].map(|(at, digits)| format!("{:.digits$} | {:.1}", figures[at].0, figures[at].1));
        println!("| {} | {} | {} |", shape.name, shape.size, cells.join(" | "));
    }
    Ok(())
}
