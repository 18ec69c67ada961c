//! A job on a unit, done as well as its holder's skill and health allow.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Unit;
use crate::{
    Name,
    character::{Combat, Sheet},
    damage::{Anatomy, ComponentId, ConditionDef, Effect},
    invalid::{Invalid, ensure, not_negative},
    save::is_tame,
    stats::Stat,
};

/// A job, such as the driver's or the gunner's.
#[derive(Clone, Debug, PartialEq)]
pub struct StationDef {
    /// Such as `gunner`.
    pub name: Name,
    /// Its holder's skill until another is set, from −10 to 10. At 0 the stats are as listed.
    pub skill: f64,
    /// The component that is its holder's body, if the holder can be hurt.
    pub holder: Option<ComponentId>,
    /// What the job is.
    pub duties: Vec<Duty>,
    /// The repairs that its holder makes, one at a time: an engineer's kit.
    pub jobs: Vec<Arc<ConditionDef>>,
}

/// One stat that depends on a station.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duty {
    /// The stat.
    pub stat: Stat,
    /// The index of the one gun whose stat it is, or none for all guns and the unit itself.
    pub gun: Option<usize>,
    /// The percentage that each point of skill adds, as a share: −0.02 for a faster reload.
    pub per_skill: f64,
    /// The factor on the stat when the holder has no HP left. Wounds lead there in a straight line.
    pub unmanned: f64,
}

/// Who holds a station of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Holder {
    pub skill: f64,
    /// The factor on the harm that wounds do them.
    pub harm_taken: f64,
    /// The component that they are kept at.
    pub post: Option<ComponentId>,
}

impl Holder {
    pub fn new(station: &StationDef) -> Self {
        Self { skill: station.skill, harm_taken: 1.0, post: None }
    }

    /// Whether a saved one is [tame](is_tame).
    pub fn is_sound(&self) -> bool {
        not_negative([self.harm_taken]) && is_tame([self.skill, self.harm_taken])
    }
}

impl Unit {
    /// Gives the station of this index an ordinary holder of `skill`, from −10 to 10.
    pub fn set_skill(&mut self, station: usize, skill: f64) -> Result<(), Invalid> {
        ensure!(station < self.state.crew.len(), "`{}` has no station {station}", self.def.name);
        ensure!((-10.0..=10.0).contains(&skill), "a skill is from −10 to 10, not {skill}");
        let holder = &mut self.state.crew[station];
        (holder.skill, holder.harm_taken) = (skill, 1.0);
        self.refresh_stats();
        Ok(())
    }

    /// Puts a character at the station of this name. They work it at their skill for it, and take
    /// [their share](Combat::HarmTaken) of what wounds its holder.
    pub fn assign(&mut self, station: &str, holder: &Sheet) -> Result<(), Invalid> {
        let (index, skill) = self.def.post(station, holder)?;
        self.set_skill(index, skill)?;
        self.state.crew[index].harm_taken = holder.combat(Combat::HarmTaken);
        Ok(())
    }

    /// The factor on what a weapon does to `component`. It is 1 unless that is a character's body.
    pub(super) fn harm_taken(&self, component: ComponentId) -> f64 {
        if let Some(person) = &self.def.person {
            let is_shield = person.shield.as_ref().is_some_and(|kit| kit.component == component);
            return if is_shield { 1.0 } else { person.sheet.combat(Combat::HarmTaken) };
        }
        let crew = self.def.stations.iter().zip(&self.state.crew);
        // Someone who holds two stations has one body.
        let mut bodies = crew.filter(|(station, _)| station.holder == Some(component));
        bodies.find(|(_, it)| it.harm_taken != 1.0).map_or(1.0, |(_, it)| it.harm_taken)
    }
}

impl Duty {
    /// How the holder's HP acts on the stat.
    pub(super) fn wound(&self) -> Effect {
        Effect { stat: self.stat, gun: self.gun, at_zero: self.unmanned, exponent: 1.0 }
    }
}

impl StationDef {
    pub(super) fn validate(&self, anatomy: &Anatomy) -> Result<(), Invalid> {
        let name = &self.name;
        ensure!(self.holder.is_none_or(|id| anatomy.has(id)), "the holder of `{name}` is missing");
        let is_sound = |duty: &Duty| duty.per_skill.is_finite() && not_negative([duty.unmanned]);
        ensure!(
            self.skill.is_finite() && self.duties.iter().all(is_sound),
            "station `{name}` needs finite numbers, and no negative factor"
        );
        let is_job = |job: &Arc<ConditionDef>| job.is_repair() && job.duration_s > 0.0;
        ensure!(
            self.jobs.iter().all(is_job),
            "each job of `{name}` must restore, mend or cure, and take time"
        );
        self.jobs.iter().try_for_each(|job| job.validate())
    }
}
