//! What happened, as objects that a `switch` on their `type` tells apart.

use mantlet::{
    DVec3, Name,
    armor::Outcome,
    arms::{Knock, Stroke},
    battle::{self, Battle, Deed, Exchange, Landing, TeamId, UnitId},
    character::Counterstrike,
    damage::HealthEvent,
    mesh::Ray,
    person::Defense,
    unit::UnitDef,
};
use serde::Serialize;
use tsify::Tsify;

use crate::shot::Hit;

/// Something that happened to a component. What a condition takes is told once, when it ends.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    #[serde(rename_all = "camelCase")]
    Damaged {
        component: Name,
        hp: f64,
        hp_left: f64,
    },
    Broke {
        component: Name,
    },
    #[serde(rename_all = "camelCase")]
    Repaired {
        component: Name,
        hp_left: f64,
    },
    ConditionStarted {
        component: Name,
        condition: Name,
    },
    ConditionEnded {
        component: Name,
        condition: Name,
        hp: f64,
    },
    Destroyed {
        component: Name,
        exploded: bool,
    },
}

/// How a battle ended.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Verdict {
    Won { team: TeamId },
    AllDestroyed,
    OutOfTime,
}

/// Something that happened in a battle, `by` one unit or to a `unit`, each given by its number.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum BattleEvent {
    #[serde(rename_all = "camelCase")]
    Spotted {
        by: UnitId,
        unit: UnitId,
        distance_m: f64,
    },
    Fired {
        by: UnitId,
        gun: u8,
        shell: Name,
        ray: Ray,
    },
    Struck {
        by: UnitId,
        unit: UnitId,
        shell: Name,
        outcome: Outcome,
    },
    Hit {
        by: UnitId,
        unit: UnitId,
        hit: Hit,
    },
    #[serde(rename_all = "camelCase")]
    Landed {
        by: UnitId,
        point: DVec3,
        obstacle: Option<Name>,
        off_map: bool,
        missed: bool,
    },
    #[serde(rename_all = "camelCase")]
    Burst {
        by: UnitId,
        shell: Name,
        point: DVec3,
        radius_m: f64,
    },
    #[serde(rename_all = "camelCase")]
    Blasted {
        by: UnitId,
        unit: UnitId,
        shell: Name,
        distance_m: f64,
    },
    #[serde(rename_all = "camelCase")]
    Collided {
        by: Option<UnitId>,
        unit: UnitId,
        ground: bool,
        jolt_m_s: f64,
    },
    Health {
        unit: UnitId,
        change: Change,
    },
    Attacked {
        by: UnitId,
        unit: UnitId,
        weapon: Name,
        stroke: Stroke,
        defense: Option<Defense>,
        result: Exchange,
    },
    #[serde(rename_all = "camelCase")]
    Wounded {
        by: UnitId,
        unit: UnitId,
        weapon: Name,
        zone: Name,
        point: DVec3,
        outcome: Outcome,
        wound_mm: f64,
        severed: bool,
    },
    Knocked {
        unit: UnitId,
        knock: Knock,
    },
    #[serde(rename_all = "camelCase")]
    Strained {
        unit: UnitId,
        rebound_j: f64,
    },
    Watched {
        by: UnitId,
        unit: UnitId,
        open: bool,
        answer: Counterstrike,
    },
    LostPatience {
        unit: UnitId,
    },
    Decided {
        unit: UnitId,
        team: Option<TeamId>,
        reason: String,
    },
    Ended {
        verdict: Verdict,
    },
}

impl Change {
    pub fn new(event: &HealthEvent, def: &UnitDef) -> Self {
        let name = |id| def.anatomy.component(id).name.clone();
        match event.clone() {
            HealthEvent::Damaged { component, hp, hp_left } => {
                Self::Damaged { component: name(component), hp, hp_left }
            }
            HealthEvent::Broke { component } => Self::Broke { component: name(component) },
            HealthEvent::Repaired { component, hp_left } => {
                Self::Repaired { component: name(component), hp_left }
            }
            HealthEvent::ConditionStarted { component, condition } => {
                Self::ConditionStarted { component: name(component), condition }
            }
            HealthEvent::ConditionEnded { component, condition, hp_taken: hp } => {
                Self::ConditionEnded { component: name(component), condition, hp }
            }
            HealthEvent::Destroyed { cause, exploded } => {
                Self::Destroyed { component: name(cause), exploded }
            }
        }
    }
}

impl From<battle::Verdict> for Verdict {
    fn from(verdict: battle::Verdict) -> Self {
        match verdict {
            battle::Verdict::Won(team) => Self::Won { team },
            battle::Verdict::AllDestroyed => Self::AllDestroyed,
            battle::Verdict::OutOfTime => Self::OutOfTime,
        }
    }
}

impl BattleEvent {
    pub fn new(event: &battle::Event, battle: &Battle) -> Self {
        use battle::Event as It;
        match event.clone() {
            It::Spotted { by, unit, distance_m } => Self::Spotted { by, unit, distance_m },
            It::Fired { by, gun, shell, ray } => Self::Fired { by, gun, shell, ray },
            It::Struck { by, unit, shell, outcome, .. } => {
                Self::Struck { by, unit, shell, outcome }
            }
            It::Hit { by, unit, part, zone, hit } => {
                Self::Hit { by, unit, hit: Hit::new(&hit, &part, &zone) }
            }
            It::Landed { by, point, on, missed } => {
                let off_map = on == Landing::OffMap;
                let obstacle = if let Landing::Obstacle(name) = on { Some(name) } else { None };
                Self::Landed { by, point, obstacle, off_map, missed }
            }
            It::Burst { by, shell, point, radius_m } => Self::Burst { by, shell, point, radius_m },
            It::Blasted { by, unit, shell, distance_m } => {
                Self::Blasted { by, unit, shell, distance_m }
            }
            It::Collided { unit, with: by, ground, jolt_m_s } => {
                Self::Collided { by, unit, ground, jolt_m_s }
            }
            It::Health { unit, event } => {
                let owner = battle.combatant(unit).expect("an event is of its battle's units");
                Self::Health { unit, change: Change::new(&event, owner.unit.def()) }
            }
            It::Deed(deed) => deed.into(),
            It::Ended(verdict) => Self::Ended { verdict: verdict.into() },
        }
    }
}

impl From<Deed> for BattleEvent {
    fn from(deed: Deed) -> Self {
        match deed {
            Deed::Attacked { by, unit, weapon, stroke, defense, result, .. } => {
                Self::Attacked { by, unit, weapon, stroke, defense: defense.map(|it| it.0), result }
            }
            Deed::Wounded { by, unit, weapon, wound, .. } => {
                let mantlet::unit::Wound { zone, point, piercing, severed, .. } = *wound;
                let (outcome, wound_mm) = (piercing.outcome, piercing.wound_mm);
                Self::Wounded { by, unit, weapon, zone, point, outcome, wound_mm, severed }
            }
            Deed::Knocked { unit, knock } => Self::Knocked { unit, knock },
            Deed::Strained { unit, rebound_j } => Self::Strained { unit, rebound_j },
            Deed::Watched { unit, enemy: by, open, answer } => {
                Self::Watched { by, unit, open, answer }
            }
            Deed::LostPatience { unit } => Self::LostPatience { unit },
            Deed::Decided { unit, team, reason } => {
                Self::Decided { unit, team, reason: reason.into() }
            }
        }
    }
}
