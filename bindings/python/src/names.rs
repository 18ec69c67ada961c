//! The engine counts a unit's components, shells, tools and stations. Python names them.

use mantlet::{
    Invalid, check,
    damage::{ComponentId, HealthEvent},
    unit::{Unit, UnitDef},
    weapon::Mark,
};
use mantlet_pack::Fault;
use serde_json::{Value as Json, json};

use crate::convert::{Result, index_of};

pub fn component(def: &UnitDef, typed: &str) -> Result<ComponentId, Fault> {
    let names = def.anatomy.components.iter().map(|it| it.name.as_str());
    Ok(ComponentId(index_of("component", typed, names)? as u16))
}

pub fn shell(unit: &Unit, gun: usize, typed: &str) -> Result<usize> {
    let shells = &unit.def().mounts[check::gun(unit, gun)?].gun.shells;
    Ok(index_of("shell", typed, shells.iter().map(|it| it.name.as_str()))?)
}

pub fn tool(def: &UnitDef, typed: &str) -> Result<usize, Fault> {
    index_of("tool", typed, def.tools.iter().map(|it| it.name().as_str()))
}

pub fn station(def: &UnitDef, typed: &str) -> Result<usize, Fault> {
    index_of("station", typed, def.stations.iter().map(|it| it.name.as_str()))
}

/// What a gun follows, if anything.
pub fn mark(point: Option<[f64; 3]>, velocity: [f64; 3]) -> Result<Option<Mark>, Invalid> {
    point.map(|at| check::mark(Mark { point: at.into(), velocity: velocity.into() })).transpose()
}

/// An event in the words that a fight's events use.
pub fn health_event(def: &UnitDef, event: &HealthEvent) -> Json {
    let name = |id: &ComponentId| &def.anatomy.component(*id).name;
    match event {
        HealthEvent::Damaged { component, hp, hp_left } => {
            json!({"type": "damaged", "component": name(component), "hp": hp, "hp_left": hp_left})
        }
        HealthEvent::Broke { component } => json!({"type": "broke", "component": name(component)}),
        HealthEvent::Repaired { component, hp_left } => {
            json!({"type": "repaired", "component": name(component), "hp_left": hp_left})
        }
        HealthEvent::ConditionStarted { component, condition } => {
            json!({"type": "condition-started", "component": name(component), "condition": condition})
        }
        HealthEvent::ConditionEnded { component, condition, hp_taken: hp } => {
            json!({"type": "condition-ended", "component": name(component), "condition": condition, "hp": hp})
        }
        HealthEvent::Destroyed { cause, exploded } => {
            json!({"type": "destroyed", "cause": name(cause), "exploded": exploded})
        }
    }
}
