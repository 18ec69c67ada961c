//! Shells that explode, and mines that wait to.

use glam::DVec3;

use super::{Battle, Event, UnitId};
use crate::{Name, damage::Blast, frame::plan};

impl Battle {
    /// Sets off the `shell` of `by` at `time`, a share of a step of `step_s`. It spares no team.
    pub(super) fn burst(
        &mut self,
        by: UnitId,
        shell: &Name,
        blast: &Blast,
        time: f64,
        step_s: f64,
    ) {
        let (point, radius_m) = (blast.origin, blast.burst.radius_m);
        self.events.push(Event::Burst { by, shell: shell.clone(), point, radius_m });

        let mut near = std::mem::take(&mut self.work.near_shell);
        near.clear();
        near.extend(self.near(point, radius_m + self.work.stride_m));
        for &id in &near {
            // Each unit stands as it did at that instant, so no plate has moved past the burst.
            self.pose_at(id, time, step_s, 0);
            let (unit, work) = (&mut self.units[id.index()], &mut self.work);
            let (def, layers) = (unit.def(), &self.def.rules.armor.layers);
            let shock =
                work.blaster.reach(blast, (&def.hull, &def.anatomy), &work.poses[0], layers);
            let Some(shock) = shock else { continue };
            if self.def.world.blocks(point, shock.point, &mut work.tracer.probe.scratch) {
                continue;
            }
            let (impulse, at, distance_m) = (shock.impulse, shock.point, shock.distance_m);
            if !unit.is_destroyed() {
                self.events.push(Event::Blasted { by, unit: id, shell: shell.clone(), distance_m });
            }
            unit.take_blast(shock, &mut work.health_events);
            self.report_health(id);
            self.push(id, impulse, at);
        }
        self.work.near_shell = near;
    }

    /// Whether a living enemy of `of` has the box around it within `reach_m` of `point`.
    pub(super) fn is_enemy_within(&self, of: UnitId, point: DVec3, reach_m: f64) -> bool {
        let team = self.state.actors[of.index()].team;
        self.near(point, reach_m).filter_map(|id| self.combatant(id)).any(|other| {
            other.team != team
                && !other.unit.is_destroyed()
                && other.unit.def().gap_m(&other.body.frame, point) <= reach_m
        })
    }

    /// The units that may come within `reach_m` of `point`.
    fn near(&self, point: DVec3, reach_m: f64) -> impl Iterator<Item = UnitId> {
        let margin = reach_m + self.census.reach_m;
        self.grid.within(plan(point) - margin, plan(point) + margin).map(|(_, unit)| unit)
    }
}
