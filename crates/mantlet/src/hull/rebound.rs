//! Rays that start on a surface, which they must not meet again.

use glam::DVec3;

use super::{Hull, Layer, Pose, cuts::Cut};
use crate::mesh::{Found, Ray};

/// How far from a bounce the search for the next surface starts, in meters: well above the
/// kernel's f32 rounding and well below any real gap.
const REBOUND_CLEARANCE_M: f64 = 2e-4;

/// A ray that starts on a layer: mirrored off it, or behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rebound {
    /// From the point of impact on.
    pub ray: Ray,
    /// The same line moved just clear of the surface. Triangles are selected along this one, so
    /// that it starts on the right side of both plates of a joint, and measured along the other.
    pub(crate) clear: Ray,
    /// The part that it starts inside of.
    inside: Option<u32>,
}

impl Rebound {
    /// `ray` after it bounces off `layer`, which is one of its layers.
    #[inline]
    pub fn new(ray: Ray, layer: &Layer) -> Self {
        let origin = ray.at(layer.distance_m);
        let direction = ray.direction.reflect(layer.normal).normalize();
        let nudge = REBOUND_CLEARANCE_M * (0.05 * layer.normal - ray.direction);
        Self {
            ray: Ray { origin, direction },
            clear: Ray { origin: origin + nudge, direction },
            inside: (!layer.entering).then_some(layer.spot.part),
        }
    }

    /// `ray`, which starts at the back of a wall of `part`. It got there along `arrival`, on which
    /// the next layer is `room_m` further.
    pub(crate) fn behind(ray: Ray, part: u32, arrival: DVec3, room_m: f64) -> Self {
        let origin = ray.origin + arrival * REBOUND_CLEARANCE_M.min(0.5 * room_m);
        Self { ray, clear: Ray { origin, ..ray }, inside: Some(part) }
    }

    /// Its own cuts, from those of its `clear` line.
    pub(super) fn settle<'c>(
        &self,
        hull: &Hull,
        pose: &Pose,
        mut cuts: &'c mut [Cut],
    ) -> &'c [Cut] {
        // From inside a skin, there is only the way out.
        if let Some(skin) = self.inside.filter(|&part| hull.parts[part as usize].skin) {
            let is_on_it = |cut: &Cut| cut.part == skin;
            if let Some(last) = cuts.iter().rposition(is_on_it) {
                cuts[last].entering = false;
                if let Some(first) = cuts[..last].iter().position(is_on_it) {
                    cuts.swap(0, first);
                    cuts = &mut cuts[1..];
                }
            }
        }
        for cut in &mut *cuts {
            let part = cut.part as usize;
            let local = pose.parts[part].local_ray(self.ray);
            cut.distance_m = hull.parts[part].mesh.measure(&local, cut.triangle).0.max(0.0);
        }
        cuts.sort_unstable_by_key(Cut::order);
        cuts
    }
}
