//! Airships, alone and in battle.

mod combat;
mod crew;
mod flight;

use std::sync::LazyLock;

use mantlet::{
    DVec3,
    motion::{Body, Helm},
    unit::Unit,
    weapon::Air,
};
use mantlet_pack::Pack;

static PACK: LazyLock<Pack> = LazyLock::new(Pack::built_in);
const AHEAD: Helm = Helm { throttle: 1.0, rudder: 0.0, lift: 0.0 };

fn air() -> Air {
    PACK.rules().unwrap().air
}

fn ship(name: &str) -> Unit {
    Unit::new(PACK.unit(name).unwrap(), 1, 0).unwrap()
}

/// A goldfish without engineers.
fn unmanned() -> Unit {
    let mut def = (*PACK.unit("goldfish").unwrap()).clone();
    def.stations.clear();
    Unit::new(def.into(), 1, 0).unwrap()
}

fn damaged(mut unit: Unit, name: &str, share: f64) -> Unit {
    let def = unit.def().clone();
    for id in def.anatomy.named(name) {
        unit.set_hp(id, share * def.anatomy.component(id).hp, &mut Vec::new()).unwrap();
    }
    unit
}

fn switch(unit: &mut Unit, tool: &str, on: bool) {
    let tool = unit.def().tools.iter().position(|it| *it.name() == tool).unwrap();
    unit.use_tool(tool, on, &mut Vec::new()).unwrap();
}

fn using(mut unit: Unit, tools: &[&str]) -> Unit {
    tools.iter().for_each(|tool| switch(&mut unit, tool, true));
    unit
}

fn hp(unit: &Unit, name: &str) -> f64 {
    unit.health().hp(unit.def().anatomy.find(name).unwrap())
}

/// From rest, with the unit as it is.
fn flown(unit: &Unit, helm: Helm, seconds: f64, tick_s: f64) -> Body {
    let (airframe, air, mut body) = (unit.airframe().unwrap(), air(), Body::new(DVec3::ZERO, 0.0));
    (0..(seconds / tick_s).round() as u32)
        .for_each(|_| airframe.advance(&mut body, helm, &air, tick_s));
    body
}

#[track_caller]
fn assert_close(value: f64, expected: f64) {
    crate::support::assert_near(value, expected, 1e-6 * expected.abs());
}
