//! What a battle's tick costs, with a bot in every tank. It has no peer.

use std::{hint::black_box, path::PathBuf};

use anyhow::Result;
use cpu_time::ThreadTime;
use mantlet::battle::Event;
use mantlet_pack::Pack;

use crate::race::print_table;

/// One minute at 30 ticks a second: the approach, and the thick of the fight.
const TICKS: u32 = 1800;
const ROLLBACK_TICKS: u32 = 8;
const DUELS: u64 = 300;

pub fn run(_: &[PathBuf]) -> Result<()> {
    let rows = [100, 1000, 10_000].into_iter().map(ticks).collect::<Result<Vec<_>>>()?;
    let header = ["tanks", "mean ms", "worst ms", "µs a tank", "hits", "snapshot and restore µs"];
    print_table("A tick of a battle", &header, rows);

    let (scenario, start, mut battle_s) =
        (Pack::built_in().scenario("tank-duel")?, ThreadTime::now(), 0.0);
    for seed in 0..DUELS {
        let mut fight = scenario.start(seed)?;
        while fight.battle.verdict().is_none() {
            fight.step(&[])?;
        }
        battle_s += fight.battle.time_s();
    }
    let ms_a_minute = start.elapsed().as_secs_f64() * 1e3 / (battle_s / 60.0);
    let row = vec![format!("{:.0}", battle_s / DUELS as f64), format!("{ms_a_minute:.2}")];
    print_table("tank-duel", &["mean length s", "ms for a minute of it"], [row]);
    Ok(())
}

/// Two sides of five ranks each, on a front as wide as they need, so that any number meet alike.
pub fn front(tanks: u32) -> String {
    let (ranks, files) = (5, tanks / 10);
    let mut text = format!(
        r#"format = 1
        [map.front]
        size = ["{} m", "1 km"]
        hills = {{ seed = 1, height = "10 m", spacing = "260 m" }}
        [scenario.front]
        map = "front"
        spacing = "30 m"
        scatter = "8 m"
        "#,
        30 * files + 200
    );
    for (team, side, heading) in [("red", -1, 0), ("blue", 1, 180)] {
        let rank = |rank: i32| {
            let z = side * (160 + 30 * rank);
            format!(
                r#"{{ unit = "medium", count = {files}, at = ["0 m", "{z} m"], heading = "{heading} deg" }}"#
            )
        };
        text += &format!(
            "teams.{team}.units = [{}]\n",
            (0..ranks).map(rank).collect::<Vec<_>>().join(", ")
        );
    }
    text
}

fn ticks(tanks: u32) -> Result<Vec<String>> {
    let mut fight = Pack::from_text(&front(tanks))?.scenario("front")?.start(1)?;
    let (mut seconds, mut hits) = (Vec::new(), 0);
    for _ in 0..TICKS {
        let start = ThreadTime::now();
        let events = fight.step(&[])?;
        seconds.push(start.elapsed().as_secs_f64());
        hits += events.iter().filter(|event| matches!(event, Event::Struck { .. })).count();
    }
    let mean = seconds.iter().sum::<f64>() / f64::from(TICKS);

    // Each round saves one of two ticks and goes to the other, as a rollback does.
    let mut other = fight.battle.snapshot();
    for _ in 0..ROLLBACK_TICKS {
        fight.step(&[])?;
    }
    let (start, rounds) = (ThreadTime::now(), 100_000 / tanks);
    for _ in 0..rounds {
        let snapshot = black_box(fight.battle.snapshot());
        fight.battle.restore(&other)?;
        other = snapshot;
    }
    Ok(vec![
        tanks.to_string(),
        format!("{:.3}", mean * 1e3),
        format!("{:.2}", seconds.iter().copied().fold(0.0, f64::max) * 1e3),
        format!("{:.2}", mean * 1e6 / f64::from(tanks)),
        hits.to_string(),
        format!("{:.0}", start.elapsed().as_secs_f64() * 1e6 / f64::from(rounds)),
    ])
}
