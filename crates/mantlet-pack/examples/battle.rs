//! Level 3: Mantlet runs the whole fight. The game sends commands and reads events.

use mantlet::{
    battle::{Command, Event, Order, UnitId},
    motion::Steering,
};
use mantlet_pack::Pack;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut fight = Pack::built_in().scenario("tank-duel")?.start(1)?;

    // A player takes the first tank, drives ahead for ten seconds, and hands it back to its bot.
    let (player, bots) = (UnitId(0), fight.bots.clone());
    fight.bots.release(player);
    let forward =
        Command { unit: player, order: Order::Drive(Steering { throttle: 1.0, steer: 0.0 }) };
    while fight.battle.time_s() < 10.0 {
        fight.step(&[forward])?;
    }
    fight.bots = bots;

    // A clone is a saved state, for rollback.
    let mut rewound = fight.clone();

    while fight.battle.verdict().is_none() {
        for event in fight.step(&[])? {
            if let Event::Hit { unit, part, zone, hit, .. } = event {
                println!(
                    "unit {}, {part} {zone}, {:.0} mm: {:?}",
                    unit.0, hit.effective_mm, hit.result
                );
            }
        }
    }
    while rewound.battle.tick() < fight.battle.tick() {
        rewound.step(&[])?;
    }
    assert_eq!(rewound.battle.state_hash(), fight.battle.state_hash());
    println!("{:?} after {:.1} s", fight.battle.verdict(), fight.battle.time_s());
    Ok(())
}
