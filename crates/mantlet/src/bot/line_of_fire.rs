//! What is in the way of a gun or a bow.

use glam::DVec3;

use super::Turn;
use crate::{frame::plan, mesh::Ray};

/// No shot passes nearer than this to the middle of a bystander, however small, in meters.
const CLEARANCE_M: f64 = 0.7;

/// Whether the line from `from` to `to` is free of ground, obstacles, friends and wrecks.
pub(super) fn can_reach(turn: &mut Turn, from: DVec3, to: DVec3) -> bool {
    !has_cover(turn, from, to) && !has_bystander(turn, from, to)
}

/// Whether ground or an obstacle is on the line.
pub(super) fn has_cover(turn: &mut Turn, from: DVec3, to: DVec3) -> bool {
    turn.view.def().world.blocks(from, to, &mut turn.work.tracer.probe.scratch)
}

/// Whether ground, a friend or a wreck is on the line.
pub(super) fn is_masked(turn: &Turn, from: DVec3, to: DVec3) -> bool {
    turn.view.def().world.terrain().blocks(from, to) || has_bystander(turn, from, to)
}

/// Whether a friend, an onlooker or a wreck is on the line.
pub(super) fn has_bystander(turn: &Turn, from: DVec3, to: DVec3) -> bool {
    let (ray, range_m) = (Ray::between(from, to), from.distance(to));
    turn.view.bystanders_along(plan(from), plan(to)).any(|other| {
        let size = other.def.hull.body_bounds().size();
        let middle = other.body.frame.point(DVec3::Y * 0.5 * size.y);
        let along = (middle - from).dot(ray.direction);
        let off = other.body.frame.local_point(ray.at(along)) - DVec3::Y * 0.5 * size.y;
        // A margin of half its size again leaves room for the aim circle.
        other.id != turn.me.id
            && (0.0..range_m).contains(&along)
            && off.abs().cmplt((0.75 * size).max(DVec3::splat(CLEARANCE_M))).all()
    })
}
