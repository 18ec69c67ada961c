//! Cuts away what lies behind the muzzle or far outside the picture (Sutherland and Hodgman, 1974).
//!
//! Points are [homogeneous](super::Camera::homogeneous).

use glam::{DVec2, DVec3};

/// How far outside the picture a corner may lie before it is cut off, in pixels.
const GUARD_PX: f64 = 4096.0;

/// Nothing nearer to the muzzle's plane than this is seen, in meters.
const NEAREST_M: f64 = 1e-6;

/// The five planes around what a camera may see.
pub(super) struct Frustum {
    far_corner_px: DVec2,
}

impl Frustum {
    pub fn new(size_px: DVec2) -> Self {
        Self { far_corner_px: size_px + GUARD_PX }
    }

    /// For each plane, a number that is negative outside it.
    fn clearances(&self, point: DVec3) -> [f64; 5] {
        let before = point.truncate() + GUARD_PX * point.z;
        let after = self.far_corner_px * point.z - point.truncate();
        [point.z - NEAREST_M, before.x, before.y, after.x, after.y]
    }

    pub fn contains(&self, point: DVec3) -> bool {
        self.clearances(point).iter().all(|&clearance| clearance >= 0.0)
    }

    /// Replaces a convex `polygon` with what lies inside.
    pub fn clip(&self, polygon: &mut Vec<DVec3>) {
        for plane in 0..5 {
            let count = polygon.len();
            for at in 0..count {
                let [from, to] = [polygon[at], polygon[(at + 1) % count]]
                    .map(|point| (point, self.clearances(point)[plane]));
                if from.1 >= 0.0 {
                    polygon.push(from.0);
                }
                if (from.1 >= 0.0) != (to.1 >= 0.0) {
                    // Always from the inside out, so that both triangles of an edge get the same bits.
                    let (inner, outer) = if from.1 >= 0.0 { (from, to) } else { (to, from) };
                    polygon.push(inner.0 + (outer.0 - inner.0) * (inner.1 / (inner.1 - outer.1)));
                }
            }
            polygon.drain(..count);
        }
    }
}
