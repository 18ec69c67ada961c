//! Exact dice odds, beside Icepool.

use std::{
    hint::black_box,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use mantlet::dice::{Expression, Odds};

use crate::race::{print_table, race_by_own_clocks};

const QUERIES: [&str; 4] = ["100d10", "20d10kh5", "100d20kh10", "10d6!"];
const ROUNDS: usize = 15;
/// Mantlet answers this often in a round, so that the clock can tell.
const REPEATS: u32 = 50;

pub fn run(_: &[PathBuf]) -> Result<()> {
    let mut icepool = Icepool::start()?;
    let mut rows = Vec::new();
    for query in QUERIES {
        let (ours, (_, theirs)) = (odds(query)?, icepool.answer(query)?);
        let differences =
            theirs.iter().map(|&(value, chance)| (ours.chance_of(value) - chance).abs());
        let difference = differences.fold(0.0, f64::max);
        ensure!(difference < 1e-12, "the odds of {query} differ by {difference:e}");

        let times = race_by_own_clocks(2, ROUNDS, |contender, _| {
            if contender == 1 {
                return icepool.answer(query).expect("Icepool answered this before").0;
            }
            let start = ProcessTime::now();
            (0..REPEATS).for_each(|_| drop(black_box(odds(black_box(query)))));
            start.elapsed().as_secs_f64() / f64::from(REPEATS)
        });
        rows.push(vec![
            format!("`{query}`"),
            format!("{:.3}", 1e3 * times[0].seconds()),
            format!("{:.1}", 1e3 * times[1].seconds()),
            format!("{:.0}×", times[0].speedup_over(&times[1])),
            format!("{difference:.0e}"),
        ]);
    }
    let header = ["Dice", "Mantlet", "Icepool", "Speedup", "Largest difference"];
    print_table("Milliseconds for all the odds; the goal is 50×", &header, rows);
    Ok(())
}

/// From the text on, as a user asks.
fn odds(query: &str) -> Result<Odds> {
    Ok(query.parse::<Expression>()?.odds(&[])?)
}

/// A Python process, which shares this one's core. It ends when its input is closed.
struct Icepool(Child);

impl Icepool {
    fn start() -> Result<Self> {
        let mut python = Command::new("python3");
        python
            .args(["-c", include_str!("icepool_peer.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        Ok(Self(python.spawn().context("Icepool needs python3")?))
    }

    /// Its CPU seconds, and the chance of each value.
    fn answer(&mut self, query: &str) -> Result<(f64, Vec<(i64, f64)>)> {
        let pipes = self.0.stdin.as_mut().zip(self.0.stdout.as_mut());
        let (input, output) = pipes.context("Python has no pipes")?;
        writeln!(input, "{query}")?;
        let mut line = String::new();
        BufReader::new(output).read_line(&mut line)?;
        let (seconds, outcomes) = line.trim().split_once(' ').context("Icepool gave no answer")?;
        let outcomes = outcomes.split(' ').filter_map(|outcome| outcome.split_once(':'));
        let outcomes = outcomes.map(|(value, chance)| Ok((value.parse()?, chance.parse()?)));
        Ok((seconds.parse()?, outcomes.collect::<Result<_>>()?))
    }
}
