//! Engineers: stations that mend, rebuild and put out fires, one job at a time.

use std::sync::Arc;

use super::{StationDef, Unit};
use crate::{
    damage::{Anatomy, ComponentId, ConditionDef, Health, HealthEvent},
    invalid::{Invalid, ensure},
};

impl Unit {
    /// Keeps the station of this index at one component from its next job on. With none, as at
    /// the start, it goes wherever it is needed most.
    pub fn post(&mut self, station: usize, component: Option<ComponentId>) -> Result<(), Invalid> {
        self.check_post(station, component)?;
        (self.state.crew[station].post, self.is_at_rest) = (component, false);
        Ok(())
    }

    pub(crate) fn check_post(
        &self,
        station: usize,
        at: Option<ComponentId>,
    ) -> Result<(), Invalid> {
        let (def, name) = (&self.def, &self.def.name);
        let has_jobs = def.stations.get(station).is_some_and(|it| !it.jobs.is_empty());
        ensure!(has_jobs, "`{name}` has no engineer at station {station}");
        ensure!(at.is_none_or(|id| def.anatomy.has(id)), "`{name}` has no such component");
        Ok(())
    }

    /// Gives each idle engineer the most urgent job. No two work on one component.
    pub(super) fn hand_out_jobs(&mut self, emit: &mut dyn FnMut(HealthEvent)) {
        let (anatomy, health) = (&self.def.anatomy, &mut self.state.health);
        // Most ticks there is nothing that any job could do, and this says so cheaply.
        let (is_ailing, is_broken) =
            (!health.conditions().is_empty(), anatomy.ids().any(|id| health.hp(id) == 0.0));
        let may_help = |job: &Arc<ConditionDef>| {
            job.mends_hp > 0.0
                || job.restores > 0.0 && is_broken
                || job.cures.is_some() && is_ailing
        };
        for ((index, station), holder) in (0..).zip(&self.def.stations).zip(&self.state.crew) {
            if !station.jobs.iter().any(may_help)
                || station.holder.is_some_and(|body| health.hp(body) == 0.0)
                || health.conditions().iter().any(|it| it.worker == Some(index))
            {
                continue;
            }
            let is_free = |&id: &ComponentId| {
                holder.post.is_none_or(|post| post == id)
                    && !health
                        .conditions()
                        .iter()
                        .any(|it| it.component == id && it.worker.is_some())
            };
            let offers = anatomy.ids().filter(is_free).filter_map(|id| {
                let (need, job) = best_job(station, anatomy, health, id)?;
                Some((need * anatomy.component(id).urgency, job, id))
            });
            let most_urgent =
                offers.filter(|offer| offer.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, job, component)) = most_urgent {
                health.assign(job, component, index, emit);
            }
        }
    }
}

/// How much a component needs the station, and for what: a cure first, then a rebuild, and then
/// the repair that gives back the most HP a second. The need is its share of HP lost, and one more
/// for a fire or a breakdown.
fn best_job<'a>(
    station: &'a StationDef,
    anatomy: &Anatomy,
    health: &Health,
    id: ComponentId,
) -> Option<(f64, &'a Arc<ConditionDef>)> {
    let (full, hp) = (anatomy.component(id).hp, health.hp(id));
    let cures = |job: &&Arc<ConditionDef>| {
        let mut ailments = health.conditions().iter().filter(|it| it.component == id);
        ailments.any(|ailment| job.cures.as_ref() == Some(&ailment.def.name))
    };
    let lost = 1.0 - hp / full;
    if let Some(job) = station.jobs.iter().find(cures) {
        return Some((1.0 + lost, job));
    }
    // What is rebuilt is only what is broken, and what is mended only what is not.
    let gain = |job: &ConditionDef| if hp == 0.0 { job.restores * full } else { job.mends_hp };
    let rates = station.jobs.iter().map(|job| (gain(job).min(full - hp) / job.duration_s, job));
    let (_, job) = rates.filter(|rate| rate.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((if hp == 0.0 { 1.0 + lost } else { lost }, job))
}
