//! The statistics of one engine's runs, as a table or as JSON.

use serde::Serialize;

use super::contestant::Sample;

/// The names of the fields are the keys of the JSON. Times are in seconds.
#[derive(Serialize)]
pub(super) struct Summary {
    engine: String,
    runs: usize,
    min: f64,
    median: f64,
    mean: f64,
    /// The sample standard deviation, which is 0 for one run.
    deviation: f64,
    peak_memory_bytes: u64,
    times: Vec<f64>,
}

impl Summary {
    pub(super) fn new(engine: String, samples: &[Sample]) -> Summary {
        let (times, runs): (Vec<_>, _) = (samples.iter().map(|sample| sample.seconds).collect(), samples.len());
        let mut sorted = times.clone();
        sorted.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / runs as f64;
        let squares: f64 = times.iter().map(|time| (time - mean).powi(2)).sum();
        Summary {
            engine,
            runs,
            min: sorted[0],
            median: sorted[(runs - 1) / 2].midpoint(sorted[runs / 2]),
            mean,
            deviation: (squares / (runs - 1).max(1) as f64).sqrt(),
            peak_memory_bytes: samples.iter().map(|sample| sample.peak_bytes).max().unwrap_or_default(),
            times,
        }
    }
}

pub(super) fn json(summaries: &[Summary]) -> String {
    #[derive(Serialize)]
    struct Results<'a> {
        results: &'a [Summary],
    }
    serde_json::to_string(&Results { results: summaries }).expect("numbers and text are JSON") + "\n"
}

/// With several engines, a last column gives each median over the least.
pub(super) fn table(summaries: &[Summary]) -> String {
    let fastest = summaries.iter().map(|summary| summary.median).fold(f64::INFINITY, f64::min);
    let columns = if summaries.len() > 1 { 7 } else { 6 };
    let line = |engine: &str, cells: [String; 7]| {
        let widths = [5, 11, 11, 11, 11, 13, 10];
        let cells: String =
            cells.iter().zip(widths).take(columns).map(|(cell, width)| format!("{cell:>width$}")).collect();
        format!("{engine:6}{cells}\n")
    };
    let titles = ["runs", "min", "median", "mean", "deviation", "peak memory", "relative"];
    let rows = summaries.iter().map(|it| {
        let [min, median, mean, deviation] = [it.min, it.median, it.mean, it.deviation].map(duration);
        let memory = format!("{:.1} MiB", it.peak_memory_bytes as f64 / f64::from(1 << 20));
        line(
            &it.engine,
            [it.runs.to_string(), min, median, mean, deviation, memory, format!("{:.2}x", it.median / fastest)],
        )
    });
    [line("engine", titles.map(str::to_owned))].into_iter().chain(rows).collect()
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1000.0) } else { format!("{seconds:.3} s") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(engine: &str, times: &[f64]) -> Summary {
        let samples: Vec<_> =
            times.iter().map(|&seconds| Sample { seconds, peak_bytes: (seconds * 1e6) as u64 }).collect();
        Summary::new(engine.to_owned(), &samples)
    }

    #[test]
    fn the_table_has_each_statistic() {
        let expected = "\
engine runs        min     median       mean  deviation  peak memory  relative
c         4    1.000 s    3.000 s    4.000 s    3.559 s      8.6 MiB     6.00x
jit       1  500.00 ms  500.00 ms  500.00 ms    0.00 ms      0.5 MiB     1.00x
";
        assert_eq!(table(&[summary("c", &[9.0, 1.0, 4.0, 2.0]), summary("jit", &[0.5])]), expected);
    }
}
