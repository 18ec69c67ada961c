//! A job on a unit, done as well as its holder's skill and health allow.

use std::sync::Arc;

use crate::{
    Name,
    damage::{Anatomy, ComponentId, ConditionDef, Effect},
    invalid::{Invalid, ensure, not_negative},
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
