//! A triangle's plane, against which crossings are measured in f64.

use glam::DVec3;

use super::Ray;

/// Below this cosine, the least error across a ray moves its crossing far along it.
const GRAZING: f64 = 1e-3;

/// The points p with normal·p = offset.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn of([a, b, c]: [DVec3; 3]) -> Plane {
        let (ab, ac) = (b - a, c - a);
        let area = ab.cross(ac);
        let longer = if ab.length_squared() > ac.length_squared() { ab } else { ac };
        // The cross product of corners in a row is rounding noise, whose plane need not even hold
        // them.
        let in_a_row = area.length() <= 1e-12 * longer.length_squared();
        let normal = if in_a_row {
            longer.normalize_or(DVec3::X).any_orthonormal_vector()
        } else {
            area / area.length()
        };
        Plane { normal, offset: normal.dot(a) }
    }

    /// The distance to the plane and the cosine −direction·normal.
    #[inline(always)]
    pub fn measure(&self, ray: &Ray, corners: impl FnOnce() -> [DVec3; 3]) -> (f64, f64) {
        let cosine = -self.normal.dot(ray.direction);
        let distance = (self.normal.dot(ray.origin) - self.offset) / cosine;
        // Adding zero turns −0 into 0, so that equal distances have equal bits.
        (
            if cosine.abs() >= GRAZING { distance } else { beside(corners(), ray, distance) } + 0.0,
            cosine,
        )
    }
}

/// Holds `distance`, which may be infinite or NaN, to the stretch of the ray that lies beside the
/// triangle.
#[cold]
fn beside(corners: [DVec3; 3], ray: &Ray, distance: f64) -> f64 {
    let [a, b, c] = corners.map(|corner| (corner - ray.origin).dot(ray.direction));
    distance.max(a.min(b).min(c)).min(a.max(b).max(c))
}
