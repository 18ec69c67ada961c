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
        let margin = self.reach_m + self.work.stride_m;
        let near = self.grid.within(plan(from.min(to)) - margin, plan(from.max(to)) + margin);
        let (way, mut candidates) = (to - from, std::mem::take(&mut self.work.candidates));
        candidates.clear();
        candidates.extend(near.filter(|&(_, unit)| unit != except).filter_map(|(_, unit)| {
            let to_unit = self.state.actors[unit.index()].body.position() - from;
            let share =
                (to_unit.dot(way) / way.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let reach = self.units[unit.index()].def().hull.reach_m() + self.work.stride_m;
            (to_unit.distance(way * share) <= reach).then_some((share, unit))
        }));

        let touches = candidates.iter().filter_map(|&(_, unit)| self.touch(stretch, unit));
        let first = touches.min_by(|a, b| a.share.total_cmp(&b.share));
        self.work.candidates = candidates;
        first
    }

    /// Poses the unit as it stands at the touch, and returns the shell's line relative to it, in
    /// the world. The pose is the first of the work's two.
    pub(super) fn pose_at_touch(&mut self, stretch: &Stretch, touch: Touch) -> Ray {
        let [start, end] = stretch.times;
        self.pose_at(touch.unit, start + (end - start) * touch.share, stretch.step_s, 0);
        self.work.poses[0].parts[touch.part].ray(touch.ray)
    }

    fn touch(&mut self, stretch: &Stretch, unit: UnitId) -> Option<Touch> {
        for end in 0..2 {
            self.pose_at(unit, stretch.times[end], stretch.step_s, end);
        }
        let (poses, scratch) = (&self.work.poses, &mut self.work.tracer.probe.scratch);
        let parts = self.units[unit.index()].def().hull.parts().iter().enumerate();
        let touches = parts.filter_map(|(part, shape)| {
            let [from, to] =
                [0, 1].map(|end| poses[end].parts[part].local_point(stretch.points[end]));
            let (ray, length) = (Ray::between(from, to), from.distance(to));
            let first = shape.mesh().crossings(ray, length + SEAM_OVERLAP_M, scratch).first()?;
            let distance_m = shape.mesh().measure(ray, first.triangle).0.max(0.0);
            Some(Touch { unit, share: (distance_m / length).min(1.0), part, ray, distance_m })
        });
        touches.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// Sets one of the work's poses to a unit at `time`, a share of the step.
    fn pose_at(&mut self, id: UnitId, time: f64, step_s: f64, slot: usize) {
        let (unit, now) = (&self.units[id.index()], &self.state.actors[id.index()].body);
        let root = unit.def().root(&self.work.before[id.index()].frame_toward(now, time));
        unit.pose_before(root, (1.0 - time) * step_s, &mut self.work.poses[slot]);
    }
}
