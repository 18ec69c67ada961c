//! Where a flying shell first touches a unit that moves and turns.
//!
//! Each end of a stretch of flight is taken into a part's frame as the part stands at that moment.
//! There the stretches join into one unbroken line, which cannot get into the part without crossing
//! it, whatever the speeds or the tick.

use glam::DVec3;

use super::{Battle, UnitId};
use crate::{frame::plan, mesh::Ray, world::SEAM_OVERLAP_M};

/// A straight piece of flight within one step.
pub(super) struct Stretch {
    /// Its ends in the world.
    pub points: [DVec3; 2],
    /// When the shell is at each, as a share of the step.
    pub times: [f64; 2],
    pub step_s: f64,
}

impl Stretch {
    pub fn time_at(&self, share: f64) -> f64 {
        self.times[0] + (self.times[1] - self.times[0]) * share
    }

    /// The shares between which it may be within `radius` of `center`.
    fn shares_within(&self, center: DVec3, radius: f64) -> Option<[f64; 2]> {
        let (direction, length) = (self.points[1] - self.points[0]).normalize_and_length();
        let to_center = center - self.points[0];
        if length == 0.0 {
            return (to_center.length() <= radius).then_some([0.0, 1.0]);
        }
        let along = to_center.dot(direction);
        let [first, last] =
            [-radius, radius].map(|offset| ((along + offset) / length).clamp(0.0, 1.0));
        (first < last && to_center.distance(direction * along) <= radius).then_some([first, last])
    }
}

/// The first contact with a unit.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub unit: UnitId,
    /// How far along the stretch, from 0 to 1.
    pub share: f64,
    /// The part, the stretch in that part's frame, and the distance along it in meters.
    part: usize,
    ray: Ray,
    pub distance_m: f64,
}

impl Battle {
    pub(super) fn first_touch(&mut self, stretch: &Stretch, except: UnitId) -> Option<Touch> {
        let [from, to] = stretch.points;
        let margin = self.census.reach_m + self.work.stride_m;
        let near = self.grid.within(plan(from.min(to)) - margin, plan(from.max(to)) + margin);
        let mut candidates = std::mem::take(&mut self.work.near_shell);
        candidates.clear();
        let can_be_hit = |&unit: &UnitId| unit != except && !self.units[unit.index()].has_fallen();
        candidates.extend(near.map(|(_, unit)| unit).filter(can_be_hit));

        let touches = candidates.iter().filter_map(|&unit| self.touch(stretch, unit));
        let first = touches.min_by(|a, b| a.share.total_cmp(&b.share));
        self.work.near_shell = candidates;
        first
    }

    /// Poses the unit as it stands at the touch, and returns the shell's line relative to it, in
    /// the world. The pose is the first of the work's two.
    pub(super) fn pose_at_touch(&mut self, stretch: &Stretch, touch: Touch) -> Ray {
        self.pose_at(touch.unit, stretch.time_at(touch.share), stretch.step_s, 0);
        self.work.poses[0].parts[touch.part].ray(touch.ray)
    }

    fn touch(&mut self, stretch: &Stretch, unit: UnitId) -> Option<Touch> {
        // Seen from a turning part the flight is a curve, which only a short chord follows closely.
        let reach_m = self.units[unit.index()].def().hull.reach_m() + self.work.stride_m;
        let shares =
            stretch.shares_within(self.state.actors[unit.index()].body.position(), reach_m)?;
        let points = shares.map(|share| stretch.points[0].lerp(stretch.points[1], share));
        for (end, share) in shares.into_iter().enumerate() {
            self.pose_at(unit, stretch.time_at(share), stretch.step_s, end);
        }

        let (poses, scratch) = (&self.work.poses, &mut self.work.tracer.probe.scratch);
        let parts = self.units[unit.index()].def().hull.parts().iter().enumerate();
        let touches = parts.filter_map(|(part, shape)| {
            let [from, to] = [0, 1].map(|end| poses[end].parts[part].local_point(points[end]));
            let (ray, length) = (Ray::between(from, to), from.distance(to));
            let distance_m =
                shape.mesh().crossings(ray, length + SEAM_OVERLAP_M, scratch).first()?.distance;
            let share = shares[0] + (shares[1] - shares[0]) * (distance_m / length).min(1.0);
            Some(Touch { unit, share, part, ray, distance_m })
        });
        touches.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// Sets one of the work's poses to a unit at `time`, a share of the step.
    pub(super) fn pose_at(&mut self, id: UnitId, time: f64, step_s: f64, slot: usize) {
        let (unit, now) = (&self.units[id.index()], &self.state.actors[id.index()].body);
        let root = unit.def().root(&self.work.before[id.index()].frame_toward(now, time));
        unit.pose_before(root, (1.0 - time) * step_s, &mut self.work.poses[slot]);
    }
}
