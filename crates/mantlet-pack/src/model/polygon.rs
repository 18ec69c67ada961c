//! Triangles and polygons in space.

use glam::DVec3;

/// The most corners of one polygon. Ear clipping takes quadratic time at worst.
pub const MAX_CORNERS: usize = 10_000;

/// The triangle's normal, counter-clockwise, with its area as length.
pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

/// Whether the corners lie on one line, to within rounding.
pub fn is_degenerate(corners @ [a, b, c]: [DVec3; 3]) -> bool {
    area_vector(corners).length() <= 1e-13 * a.distance_squared(b).max(a.distance_squared(c))
}

/// A point as a key. Equal coordinates give equal keys, also for zeros of either sign.
pub fn key(point: DVec3) -> [u64; 3] {
    (point + DVec3::ZERO).to_array().map(f64::to_bits)
}

/// Splits a polygon, which may be concave or slightly bent, into triangles wound as it is.
///
/// There are always two fewer than corners; corners in line give degenerate ones.
pub fn triangulate(corners: &[DVec3]) -> Vec<[DVec3; 3]> {
    let fan: Vec<_> = corners.windows(2).skip(1).map(|rim| [corners[0], rim[0], rim[1]]).collect();
    let normal: DVec3 = fan.iter().copied().map(area_vector).sum();
    let agrees = |triangle: &[DVec3; 3]| area_vector(*triangle).dot(normal) > 0.0;
    let Some(unit) = normal.try_normalize().filter(|_| !fan.iter().all(agrees)) else {
        return fan;
    };

    let (u, v) = unit.any_orthonormal_pair();
    let flat: Vec<f64> = corners.iter().flat_map(|corner| [corner.dot(u), corner.dot(v)]).collect();
    let Ok(ears) = earcutr::earcut(&flat, &[], 2) else { return fan };
    let mut triangles: Vec<_> = ears
        .chunks_exact(3)
        .map(|ear| [ear[0], ear[1], ear[2]].map(|corner| corners[corner]))
        .map(|ear @ [a, b, c]| if agrees(&ear) { ear } else { [a, c, b] })
        .collect();
    triangles.resize(fan.len(), [corners[0]; 3]);
    triangles
}
