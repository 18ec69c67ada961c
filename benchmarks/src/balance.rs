//! What many fights cost, on one core and on two. It has no peer.

use std::{path::PathBuf, time::Instant};

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use mantlet_lab::balance::{Balance, Job};
use mantlet_pack::Pack;

use crate::race::{peak_memory, print_table};

const ROUNDS: usize = 7;
const RUNS_A_ROUND: u64 = 500;

pub fn run(_: &[PathBuf]) -> Result<()> {
    let pack = Pack::built_in().set(&["tank-duel.time_limit=1 min".parse()?])?;
    // The report, and the seconds that it took on the clock and of all cores.
    let play = |runs: u64, threads: usize| -> Result<_> {
        let (question, job) = (Balance::of("tank-duel"), Job::new(Some(threads))?);
        let (clock, cpu) = (Instant::now(), ProcessTime::now());
        let report = Balance { runs: Some(runs), ..question }.answer(&pack, &job)?;
        Ok((report, clock.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64()))
    };

    let mut rounds = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let (one, two) = (play(RUNS_A_ROUND, 1)?, play(RUNS_A_ROUND, 2)?);
        ensure!(one.0 == two.0, "one thread and two give different reports");
        rounds[0].push(one.1 / two.1);
        rounds[1].push(two.2 / one.2);
    }
    let medians = rounds.map(|mut ratios| {
        ratios.sort_by(f64::total_cmp);
        format!("{:.2}", ratios[ROUNDS / 2])
    });
    print_table(
        "Two threads beside one",
        &["times as fast", "times the CPU time"],
        [medians.into()],
    );

    let mut rows = Vec::new();
    for runs in [1000, 10_000] {
        let (report, clock_s, cpu_s) = play(runs, 2)?;
        let mean_s = report.duration_s.map_or(0.0, |it| it.mean);
        let seconds = [mean_s, clock_s, cpu_s].map(|it| format!("{it:.1}"));
        rows.push([&[runs.to_string()], &seconds[..], &[peak_memory()]].concat());
    }
    let header = ["runs", "mean fight s", "clock s", "CPU s", "peak memory so far"];
    print_table("Tank duels of at most a minute, on two threads", &header, rows);
    Ok(())
}
