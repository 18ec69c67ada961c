//! Timing that holds up on a busy machine: many short rounds, taken in turn, in CPU time, and then
//! medians.

use comfy_table::{Table, presets};
use cpu_time::ProcessTime;

/// One contender's seconds in each round.
pub struct Times(Vec<f64>);

impl Times {
    /// Seconds in the median round.
    pub fn seconds(&self) -> f64 {
        median(self.0.clone())
    }

    /// How many times as fast as `other` this contender was: the median of the rounds' ratios.
    pub fn speedup_over(&self, other: &Times) -> f64 {
        median(self.0.iter().zip(&other.0).map(|(own, other)| other / own).collect())
    }
}

/// Times `work(contender, round)` for every contender in every round. They take turns to go first.
pub fn race(contenders: usize, rounds: usize, mut work: impl FnMut(usize, usize)) -> Vec<Times> {
    race_by_own_clocks(contenders, rounds, |contender, round| {
        let start = ProcessTime::now();
        work(contender, round);
        start.elapsed().as_secs_f64()
    })
}

/// The same for `work` that tells its own CPU seconds, as a contender in another process must.
pub fn race_by_own_clocks(
    contenders: usize,
    rounds: usize,
    mut work: impl FnMut(usize, usize) -> f64,
) -> Vec<Times> {
    let mut times: Vec<Times> = (0..contenders).map(|_| Times(Vec::new())).collect();
    for round in 0..rounds {
        for contender in (0..contenders).map(|turn| (round + turn) % contenders) {
            times[contender].0.push(work(contender, round));
        }
    }
    times
}

/// Prints a table as Markdown.
pub fn print_table(title: &str, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header(header).add_rows(rows);
    println!("\n{title}\n\n{table}");
}

/// The middle one of `values`.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The most memory that this process has held so far, as Linux tells it.
pub fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let kib = line.and_then(|number| number.trim().parse::<f64>().ok());
    kib.map_or("unknown on this system".into(), |kib| format!("{:.1} MiB", kib / 1024.0))
}
