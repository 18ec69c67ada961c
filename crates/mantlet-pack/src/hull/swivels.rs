//! What turrets and guns turn about, from their geometry.

use glam::DVec3;
use mantlet::{
    hull::{Joint, Role, Swivel},
    mesh::Bounds,
};

use super::{
    HullRules, PartRules, Pivots,
    draft::{Draft, bounds},
};
use crate::measure::vector;

/// The share of a turret's height that is its base, and of a gun's length that is its muzzle.
const END: f64 = 0.1;

/// A swivel for each that the rules' parts follow. `given` overrides the first.
pub(super) fn swivels(draft: &Draft, rules: &HullRules, given: &Pivots) -> Vec<Swivel> {
    let count = rules.parts.iter().map(|part| match part.joint {
        Joint::Fixed => 0,
        Joint::Yaw(swivel) | Joint::Pitch(swivel) => swivel + 1,
    });
    let corners = |joint| {
        // A gun shield says nothing of where the bore is.
        let follows = |part: &PartRules| part.joint == joint && part.role != Role::Screen;
        let facets = draft.facets.iter().filter(|facet| follows(&rules.parts[facet.part]));
        facets.flat_map(|facet| facet.corners).collect::<Vec<_>>()
    };
    let swivel = |n| {
        let first = |point: Option<_>| point.filter(|_| n == 0).map(vector);
        let (turret, gun) = (corners(Joint::Yaw(n)), corners(Joint::Pitch(n)));
        let ring = first(given.turret).or_else(|| ring(&turret));
        let trunnion = first(given.gun).or_else(|| trunnion(&gun, ring));
        // A bare hull shoots from the middle of its roof, and a bare turret from its own middle.
        let hull = bounds(&draft.facets);
        let yaw_pivot = ring.or(trunnion).unwrap_or(hull.center().with_y(hull.max.y));
        let rise = Bounds::of(turret).size().y / 2.0;
        Swivel { yaw_pivot, pitch_pivot: trunnion.unwrap_or(yaw_pivot + DVec3::Y * rise) }
    };
    (0..count.max().unwrap_or(0)).map(swivel).collect()
}

/// The middle of a turret's base. A mantlet or a bustle higher up does not shift it.
fn ring(turret: &[DVec3]) -> Option<DVec3> {
    let base = end(turret, DVec3::NEG_Y)?;
    Some(base.center().with_y(base.min.y))
}

/// The rear of a gun, in line with its muzzle, but not behind the turret's axis.
fn trunnion(gun: &[DVec3], ring: Option<DVec3>) -> Option<DVec3> {
    let muzzle = end(gun, DVec3::Z)?;
    let rear = Bounds::of(gun.iter().copied()).min.z;
    Some(muzzle.center().with_z(ring.map_or(rear, |ring| rear.max(ring.z))))
}

/// The box around the corners that lie farthest along `direction`.
fn end(corners: &[DVec3], direction: DVec3) -> Option<Bounds> {
    let reaches = || corners.iter().map(|corner| corner.dot(direction));
    let (near, far) = (reaches().reduce(f64::min)?, reaches().reduce(f64::max)?);
    let is_at_end = |corner: &DVec3| corner.dot(direction) >= far - END * (far - near);
    Some(Bounds::of(corners.iter().copied().filter(is_at_end)))
}
