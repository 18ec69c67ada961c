//! Looking at a battle: all of it, or only what one team knows.

use std::sync::Arc;

use glam::DVec2;

use super::{Battle, BattleDef, TeamId, UnitId};
use crate::{
    Frame, Name,
    hull::Pose,
    motion::{Body, Controls},
    person::{Phase, Stance},
    unit::{Unit, UnitDef},
};

/// A unit in a battle.
#[derive(Clone, Copy, Debug)]
pub struct Combatant<'b> {
    /// Its id.
    pub id: UnitId,
    /// Its own name, as deployed.
    pub name: &'b Name,
    /// Its side.
    pub team: TeamId,
    /// Its components, stats and guns.
    pub unit: &'b Unit,
    /// Where it is and how it moves.
    pub body: &'b Body,
    /// What its driver holds.
    pub controls: Controls,
    /// When it was last struck, in seconds, and the way that the shell came from on the ground plan.
    pub struck: Option<(f64, DVec2)>,
    /// What it is doing, if it is a person.
    pub stance: Option<&'b Stance>,
}

impl Combatant<'_> {
    /// The frame of its hull in the world, which is where a game draws its model.
    pub fn root(&self) -> Frame {
        self.unit.def().root(&self.body.frame)
    }

    /// Its parts in the world.
    pub fn pose(&self) -> Pose {
        self.unit.pose(self.root())
    }
}

/// What a team knows of a unit from looking at it: its type and place, but not its health.
#[derive(Clone, Copy, Debug)]
pub struct Contact<'b> {
    /// Its id.
    pub id: UnitId,
    /// Its type.
    pub def: &'b Arc<UnitDef>,
    /// Where it is if it is in sight, or else where it was last seen.
    pub body: &'b Body,
    /// When that was, in seconds.
    pub seen_s: f64,
    /// What it is doing, if it is a person in sight.
    pub phase: Option<Phase>,
    /// The unit itself, while it is in sight.
    unit: Option<&'b Unit>,
}

impl Contact<'_> {
    /// Whether any unit of the team sees it now.
    pub fn is_in_sight(&self) -> bool {
        self.unit.is_some()
    }

    /// Sets `pose` to its parts in the world. Out of sight, its guns are taken to point ahead.
    pub fn pose(&self, pose: &mut Pose) {
        let root = self.def.root(&self.body.frame);
        match self.unit {
            Some(unit) => unit.pose_before(root, 0.0, pose),
            None => pose.set(&self.def.hull, root, |_| Default::default()),
        }
    }
}

/// What one team knows: the map, its own units, wrecks, and the enemies that it has seen.
///
/// Bots get nothing else. A server can send a client this much and give nothing away.
#[derive(Clone, Copy, Debug)]
pub struct TeamView<'b> {
    battle: &'b Battle,
    team: TeamId,
}

impl Battle {
    /// One unit, or none if the id is not from this battle.
    pub fn combatant(&self, id: UnitId) -> Option<Combatant<'_>> {
        let (unit, actor) = (self.units.get(id.index())?, self.state.actors.get(id.index())?);
        Some(Combatant {
            id,
            name: &actor.name,
            team: actor.team,
            unit,
            body: &actor.body,
            controls: actor.controls,
            struck: actor.struck,
            stance: actor.stance.as_ref(),
        })
    }

    /// Every unit, wrecks too, by id.
    pub fn combatants(&self) -> impl Iterator<Item = Combatant<'_>> {
        (0..self.units.len() as u32).filter_map(|id| self.combatant(UnitId(id)))
    }

    /// What `team` knows, or none if the id is not from this battle.
    pub fn view(&self, team: TeamId) -> Option<TeamView<'_>> {
        (team.index() < self.def.teams.len()).then_some(TeamView { battle: self, team })
    }
}

impl<'b> TeamView<'b> {
    /// The rules and the map.
    pub fn def(&self) -> &'b BattleDef {
        &self.battle.def
    }

    /// How long the battle has lasted, in seconds.
    pub fn time_s(&self) -> f64 {
        self.battle.time_s()
    }

    /// One of the team's own units.
    pub fn member(&self, id: UnitId) -> Option<Combatant<'b>> {
        self.battle.combatant(id).filter(|combatant| combatant.team == self.team)
    }

    /// The living enemies that the team has ever seen.
    pub fn known(&self) -> &'b [UnitId] {
        &self.battle.state.intel[self.team.index()].known
    }

    /// One of those.
    pub fn contact(&self, id: UnitId) -> Option<Contact<'b>> {
        let intel = &self.battle.state.intel[self.team.index()];
        let (seen_s, live) = (*intel.seen_s.get(id.index())?, self.in_plain_view(id)?);
        if self.battle.is_fresh(seen_s, self.time_s()) {
            return Some(live);
        }
        let body = intel.bodies[id.index()].as_ref()?;
        Some(Contact { body, seen_s, phase: None, unit: None, ..live })
    }

    /// The team's own units and the wrecks that may reach into the box from `min` to `max` on the
    /// ground plan: what it must drive around, and not shoot through.
    pub fn bystanders(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = Contact<'b>> {
        let reach = self.battle.census.reach_m;
        self.bystanders_among(self.battle.grid.within(min - reach, max + reach))
    }

    /// Those of the [bystanders](Self::bystanders) that may be in or beside a line of fire.
    pub fn bystanders_along(&self, from: DVec2, to: DVec2) -> impl Iterator<Item = Contact<'b>> {
        let (reach, across) =
            (2.0 * self.battle.census.reach_m, (to - from).normalize_or_zero().perp());
        let near = self.battle.grid.within(from.min(to) - reach, from.max(to) + reach);
        self.bystanders_among(
            near.filter(move |(place, _)| (*place - from).dot(across).abs() <= reach),
        )
    }

    fn bystanders_among(
        &self,
        near: impl Iterator<Item = (DVec2, UnitId)>,
    ) -> impl Iterator<Item = Contact<'b>> {
        let view = *self;
        let is_bystander = move |&(_, id): &(DVec2, UnitId)| {
            let Self { battle, team } = view;
            let (unit, theirs) = (&battle.units[id.index()], battle.state.actors[id.index()].team);
            (theirs == team || battle.is_crowd(theirs) || unit.is_destroyed()) && !unit.has_fallen()
        };
        near.filter(is_bystander).filter_map(move |(_, id)| view.in_plain_view(id))
    }

    fn in_plain_view(&self, id: UnitId) -> Option<Contact<'b>> {
        let Combatant { unit, body, stance, .. } = self.battle.combatant(id)?;
        let phase = stance.map(|stance| stance.phase);
        Some(Contact { id, def: unit.def(), body, seen_s: self.time_s(), phase, unit: Some(unit) })
    }
}
