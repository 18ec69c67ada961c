//! What a battle starts from.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Crowd;
use crate::{
    Name, Rules,
    character::Sheet,
    invalid::{Invalid, ensure, not_negative},
    save::is_tame,
    unit::UnitDef,
    world::World,
};

/// A unit's number in its battle, in the order of deployment. Wrecks stay, so none is ever reused.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct UnitId(pub u32);

impl UnitId {
    /// As an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A team's position in [`BattleDef::teams`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct TeamId(pub u8);

impl TeamId {
    /// As an index.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Everything about a battle that does not change. Any number of battles share one.
#[derive(Clone, Debug)]
pub struct BattleDef {
    /// The constants.
    pub rules: Rules,
    /// The battlefield.
    pub world: Arc<World>,
    /// The time that one step covers, in seconds, from 1 ms to 10 s. Suggested: 1/30.
    pub tick_s: f64,
    /// A battle that lasts this long is a draw, in seconds; it may be infinite.
    pub time_limit_s: f64,
    /// The names of the teams; at most [`Self::MOST_TEAMS`].
    pub teams: Vec<Name>,
    /// The one of three teams that only looks on, at first.
    pub crowd: Option<Crowd>,
    /// The units that are there from the start.
    pub deployments: Vec<Deployment>,
}

/// A unit, and where it starts.
#[derive(Clone, Debug)]
pub struct Deployment {
    /// What the story calls it, unique in its battle, such as `red-medium-2`.
    pub name: Name,
    /// Its type.
    pub unit: Arc<UnitDef>,
    /// Its side.
    pub team: TeamId,
    /// On the ground plan (x, z), in meters.
    pub place: DVec2,
    /// If it flies, the height of its keel above the ground or obstacle there, in meters.
    pub altitude_m: f64,
    /// Radians to the right of +Z.
    pub heading: f64,
    /// The seed moves its start by up to this far, in meters, but never into an obstacle.
    pub scatter_m: f64,
    /// The skill of all its crew, from −10 to 10, in place of each station's own.
    pub skill: Option<f64>,
    /// Stations by name, and the characters who hold them at their own skill.
    pub crew: Vec<(Name, Arc<Sheet>)>,
}

impl BattleDef {
    /// Each team keeps its own account of every unit, so their number is limited.
    pub const MOST_TEAMS: usize = 64;

    /// Checks what [`Battle::new`](super::Battle::new) needs, apart from the types of unit.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.rules.validate()?;
        ensure!((0.001..=10.0).contains(&self.tick_s), "a tick must be between 1 ms and 10 s");
        ensure!(self.time_limit_s > 0.0, "the time limit must be above 0");
        let most = Self::MOST_TEAMS;
        ensure!((1..=most).contains(&self.teams.len()), "a battle has 1 to {most} teams");
        if let Some(Crowd { team, answers_to }) = self.crowd {
            let is_a_side = |side: TeamId| side != team && side.0 < 3;
            ensure!(
                self.teams.len() == 3 && team.0 < 3 && answers_to.is_none_or(is_a_side),
                "onlookers are one of three teams, and can answer only to one of the other two"
            );
        }
        self.deployments.iter().try_for_each(|deployment| self.check(deployment))
    }

    /// Checks that `deployment` has a team, and room to stand.
    pub fn check(&self, deployment: &Deployment) -> Result<(), Invalid> {
        let Deployment { name, unit, team, place, heading, scatter_m, .. } = deployment;
        ensure!(team.index() < self.teams.len(), "`{name}` is on a team that the battle lacks");
        ensure!(
            is_tame([*heading, deployment.altitude_m])
                && not_negative([*scatter_m, deployment.altitude_m]),
            "`{name}` needs a finite heading, scatter and altitude"
        );
        let (x, z, half) = (place.x, place.y, self.world.terrain().half_size());
        ensure!(
            self.world.terrain().contains(*place),
            "`{name}` starts at x = {x} m, z = {z} m, off a map that reaches ±{} m and ±{} m",
            half.x,
            half.y
        );
        ensure!(
            unit.motion.flies()
                || self.world.has_room(
                    *place,
                    unit.half_size().min_element(),
                    &mut Default::default()
                ),
            "`{name}` starts at x = {x} m, z = {z} m, in an obstacle; move one of them"
        );
        Ok(())
    }
}
