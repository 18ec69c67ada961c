//! A fight at one instant.

use mantlet::{
    Name,
    battle::{Battle, Combatant, Shell, TeamId},
    person::Phase,
    stats::Stat,
    unit::Unit,
};
use serde::Serialize;

use super::{short, short_deg, short_place, short_point};
use crate::account::whole_hp;

/// A fight at the end of a tick.
#[derive(Clone, Debug, Serialize)]
pub struct Still {
    /// The steps that it has taken.
    pub tick: u64,
    /// By id.
    pub units: Vec<Figure>,
    /// What is in the air.
    pub shells: Vec<Flying>,
}

/// One unit in a [`Still`].
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    /// The index of its team; an onlooker's may change.
    pub team: u8,
    /// Its foot.
    pub at_m: [f64; 3],
    /// To the right of +Z.
    pub heading_deg: f64,
    /// Along its nose.
    pub speed_m_s: f64,
    /// Its guns.
    pub guns: Vec<GunState>,
    /// What the other teams know of it.
    pub known: Vec<Known>,
    /// What a person is doing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<&'static str>,
    /// Left out while it is the same as in the still before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Fitness>,
}

/// One gun of a [`Figure`].
#[derive(Clone, Debug, Serialize)]
pub struct GunState {
    yaw_deg: f64,
    /// The share of a reload that is left.
    reload: f64,
    shell: usize,
}

/// What one other team knows of a [`Figure`].
#[derive(Clone, Debug, Serialize)]
pub struct Known {
    team: u8,
    /// Where that team last saw it; none while it is in sight.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_m: Option<[f64; 2]>,
}

/// What changes seldom.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fitness {
    destroyed: bool,
    /// For each component.
    hp: Vec<f64>,
    /// Fires, bleeding and repairs, each with the index of its component.
    conditions: Vec<(Name, usize)>,
    /// Whether each tool is switched on.
    tools: Vec<bool>,
    view_m: f64,
}

/// A shell or an arrow in the air, or a mine.
#[derive(Clone, Debug, Serialize)]
pub struct Flying {
    by: u32,
    at_m: [f64; 3],
    velocity_m_s: [f64; 3],
    mine: bool,
}

impl Still {
    /// Leaves out the health that was `sent` before, and notes what it sends.
    pub(super) fn new(battle: &Battle, sent: &mut [Option<Fitness>]) -> Self {
        let figures = battle.combatants().zip(sent).map(|(it, sent)| Figure::new(battle, it, sent));
        let flying = |shell: &Shell| Flying {
            by: shell.by().0,
            at_m: short_point(shell.flight().position),
            velocity_m_s: short_point(shell.flight().velocity),
            mine: shell.is_mine(),
        };
        let shells = battle.shells().iter().map(flying).collect();
        Self { tick: battle.tick(), units: figures.collect(), shells }
    }
}

impl Figure {
    fn new(battle: &Battle, of: Combatant, sent: &mut Option<Fitness>) -> Self {
        let Combatant { id, unit, body, .. } = of;
        let known = |team: u8| {
            let contact = battle.view(TeamId(team))?.contact(id)?;
            let last_m = (!contact.is_in_sight()).then(|| short_place(contact.body.place()));
            Some(Known { team, last_m })
        };
        let guns = unit.guns().iter().map(|gun| GunState {
            yaw_deg: short_deg(gun.aim().yaw),
            reload: short(gun.reload_left()),
            shell: gun.shell(),
        });
        let health = Some(Fitness::new(unit)).filter(|now| Some(now) != sent.as_ref());
        if health.is_some() {
            sent.clone_from(&health);
        }
        Self {
            team: of.team.0,
            at_m: short_point(body.position()),
            heading_deg: short_deg(body.heading),
            speed_m_s: short(body.speed()),
            guns: guns.collect(),
            known: (0..battle.def().teams.len() as u8).filter_map(known).collect(),
            phase: of.stance.map(|stance| match stance.phase {
                Phase::Ready if stance.waiting => "waiting",
                Phase::Ready => "ready",
                Phase::Striking { .. } => "striking",
                Phase::Recovering => "recovering",
                Phase::Stumbling => "stumbling",
                Phase::Down => "down",
            }),
            health,
        }
    }
}

impl Fitness {
    fn new(unit: &Unit) -> Self {
        let (def, health) = (unit.def(), unit.health());
        let conditions = health.conditions().iter();
        Self {
            destroyed: unit.is_destroyed(),
            hp: def.anatomy.ids().map(|id| whole_hp(health.hp(id))).collect(),
            conditions: conditions.map(|it| (it.def.name.clone(), it.component.index())).collect(),
            tools: (0..def.tools.len()).map(|tool| unit.is_using(tool)).collect(),
            view_m: unit.stat(Stat::ViewRange).round(),
        }
    }
}
