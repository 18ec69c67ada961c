//! A tank simple enough to work out by hand, and battles to put it in.

use std::sync::Arc;

use mantlet::{
    DVec3, Fight,
    battle::{Battle, Combatant, Command, Event, Order, UnitId},
    motion::Steering,
    unit::Unit,
    weapon::Mark,
};
use mantlet_pack::Pack;

pub const RED: UnitId = UnitId(0);
pub const BLUE: UnitId = UnitId(1);

/// A body of 3 × 1 × 6 m on tracks, with a square turret, and a gun that does not scatter.
const CRATE: &str = r#"
format = 1

[shell.slug]
caliber = "75 mm"
mass = "7 kg"
speed = "800 m/s"
damage = 200
penetration = { "0 m" = "100 mm" }

[gun.rod]
shells = ["slug"]
reload = "5 s"
dispersion = "0 mrad"

[tank.crate]
armor = "20 mm"
gun = "rod"
camouflage = "0%"
shapes = [
  { at = ["0 m", "1.1 m", "0 m"], box.size = ["3 m", "1 m", "6 m"] },
  { part = "turret", at = ["0 m", "2 m", "0 m"], box.size = ["2 m", "0.8 m", "2 m"] },
  { part = "tracks", at = ["1.2 m", "0.25 m", "0 m"], mirror = true, box.size = ["0.6 m", "0.5 m", "6 m"] },
]
"#;

pub fn pack(more: &str) -> Pack {
    use mantlet_pack::Folder;
    let more = format!("format = 1\n{more}");
    Pack::load([Folder::from_text("crate.toml", CRATE), Folder::from_text("more.toml", &more)])
        .unwrap()
}

pub fn unit(more: &str) -> Unit {
    Unit::new(pack(more).unit("crate").unwrap(), 1, 0).unwrap()
}

/// A red and a blue crate, each at x, z and a heading in degrees. `more` may start with keys of the scenario.
pub fn fight(red: [f64; 3], blue: [f64; 3], more: &str) -> Fight {
    let team = |name: &str, [x, z, heading]: [f64; 3]| {
        format!(
            r#"teams.{name} = {{ units = ["crate"], at = ["{x} m", "{z} m"], heading = "{heading} deg" }}"#
        )
    };
    let text = format!("[scenario.test]\n{}\n{}\n{more}", team("red", red), team("blue", blue));
    pack(&text).scenario("test").unwrap().start(1).unwrap()
}

/// The same without bots.
pub fn battle(red: [f64; 3], blue: [f64; 3], more: &str) -> Battle {
    Battle::new(Arc::clone(fight(red, blue, more).battle.def()), 1).unwrap()
}

pub fn get(battle: &Battle, id: UnitId) -> Combatant<'_> {
    battle.combatant(id).unwrap()
}

/// Gives the commands, and plays on for `seconds`.
pub fn play(battle: &mut Battle, commands: &[Command], seconds: f64) -> Vec<Event> {
    let ticks = (seconds / battle.def().tick_s).round() as u32;
    let step = |tick| battle.step(if tick == 0 { commands } else { &[] }).unwrap().to_vec();
    (0..ticks).flat_map(step).collect()
}

pub fn drive(unit: UnitId, throttle: f64, steer: f64) -> Command {
    Command { unit, order: Order::Drive(Steering { throttle, steer }) }
}

pub fn aim(unit: UnitId, point: DVec3) -> Command {
    Command { unit, order: Order::Aim { gun: 0, mark: Some(Mark::still(point)) } }
}

pub fn fire(unit: UnitId) -> Command {
    Command { unit, order: Order::Fire { gun: 0 } }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
