//! Onlookers: what they see done, and which side their morals put them on.

use super::{Battle, Deed, TeamId, UnitId};
use crate::{
    character::{Center, Conflict, Offense, Side},
    person::Phase,
};

/// A team that is no side. Nobody seeks it out, it cannot win, and its people may join one of
/// the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowd {
    /// The team.
    pub team: TeamId,
    /// The side that has the right to order them, and calls on them once blows fall.
    pub answers_to: Option<TeamId>,
}

impl Battle {
    /// Whether `team` is the onlookers'.
    pub(super) fn is_crowd(&self, team: TeamId) -> bool {
        self.def.crowd.is_some_and(|crowd| crowd.team == team)
    }

    /// Notes an attack. To strike first is a small wrong; to strike the fallen or an onlooker is grave.
    pub(super) fn witness(&mut self, by: UnitId, unit: UnitId) {
        let [offender, victim] = [by, unit].map(|id| self.state.actors[id.index()].team);
        let is_down = self.stance(unit).is_some_and(|stance| stance.phase == Phase::Down);
        let offense =
            if is_down || self.is_crowd(victim) { Offense::Grave } else { Offense::Minor };
        if !self.is_crowd(offender) && self.state.offense.is_none_or(|(_, worst)| offense > worst) {
            self.state.offense = Some((offender, offense));
        }
    }

    /// Has an onlooker follow their morals. Only a Variable one changes sides again.
    pub(super) fn decide(&mut self, id: UnitId) {
        let (Some(crowd), Some((offender, offense))) = (self.def.crowd, self.state.offense) else {
            return;
        };
        let Some(me) = self.units[id.index()].fighter() else { return };
        let (morals, actor) = (me.def.sheet.morals(), &self.state.actors[id.index()]);
        if actor.team != crowd.team && morals.center() != Some(Center::Variable) {
            return;
        }

        // The two sides are the teams that the crowd leaves.
        let team_of = |side: Side| TeamId(side as u8 + u8::from(side as u8 >= crowd.team.0));
        let side_of = |team| if team == team_of(Side::First) { Side::First } else { Side::Second };
        let (mut health, mut nearest) = ([0.0; 2], (f64::INFINITY, Side::First));
        let fights = |it: &super::Combatant| it.id != id && it.team != crowd.team;
        for other in self.combatants().filter(fights).filter(|it| !it.unit.is_destroyed()) {
            let (anatomy, side) = (&other.unit.def().anatomy, side_of(other.team));
            health[side as usize] +=
                anatomy.core.map_or(1.0, |it| other.unit.health().share(anatomy, it));
            let distance_m = other.body.place().distance(actor.body.place());
            nearest = if distance_m < nearest.0 { (distance_m, side) } else { nearest };
        }
        let leads = |side: &Side| {
            health[*side as usize] > me.def.rules.clear_lead * health[side.other() as usize]
        };
        let decision = morals.joins(&Conflict {
            ordered_by: crowd.answers_to.map(side_of),
            order_understood: crowd.answers_to != Some(offender),
            offender: Some((side_of(offender), offense)),
            stronger: [Side::First, Side::Second].into_iter().find(leads),
            nearest: nearest.1,
        });
        self.take_side(id, decision.choice.map(team_of), decision.reason);
    }

    /// Tells of a first decision, and of every change of team.
    pub(super) fn take_side(&mut self, unit: UnitId, team: Option<TeamId>, reason: &'static str) {
        let actor = &mut self.state.actors[unit.index()];
        let Some(stance) = &mut actor.stance else { return };
        let is_first = !std::mem::replace(&mut stance.has_decided, true);
        let change = team.filter(|&team| team != actor.team);
        if let Some(team) = change {
            actor.team = team;
            self.state.intel.iter_mut().for_each(|intel| intel.forget(unit));
        }
        if is_first || change.is_some() {
            self.tell(Deed::Decided { unit, team, reason });
        }
    }
}
