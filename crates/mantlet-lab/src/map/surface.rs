//! The plate and the shape under a pixel, so that a viewer can write pack keys that select them.

use std::collections::{BTreeMap, BTreeSet};

use mantlet::{
    DVec3, Name,
    hull::{Hull, Part, Spot},
    mesh::Bounds,
};
use serde::Serialize;

/// Triangles are of one plate if the cosine between them is above this, about 3°.
const FLAT: f64 = 0.9986;

/// A place on a hull. Boxes are a low and a high corner, in the hull's frame at rest, in meters.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Surface {
    /// Such as `turret`.
    pub part: Name,
    /// The object or shape that it is on.
    pub piece: Name,
    /// Such as `front`.
    pub zone: Name,
    /// The box around the centers of the triangles that lie flat with it. A region takes them by those.
    pub plate_m: [DVec3; 2],
    /// The box around the connected surface. A region with `whole` takes it by that box's center.
    pub shape_m: [DVec3; 2],
}

impl Surface {
    /// At `spot`, which is at `point` in the hull's frame at rest.
    pub(super) fn new(hull: &Hull, spot: Spot, point: DVec3) -> Option<Self> {
        let (part, plate) = (hull.part(spot), hull.plate(spot));
        let mesh = part.mesh();
        let off = |triangle: u32| {
            let corners = mesh.corners(triangle);
            let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).length();
            // The three triangles from a point to the sides add up to the whole only if it is within.
            let fan: f64 =
                (0..3).map(|side| area([point, corners[side], corners[(side + 1) % 3]])).sum();
            fan / area(corners)
        };
        let own = (0..mesh.triangle_count() as u32)
            .filter(|&it| part.plate_index(it) == spot.plate as usize);
        let start = own.min_by(|&a, &b| off(a).total_cmp(&off(b)))?;
        let neighbors = neighbors(part);
        let is_flat = |other| mesh.normal(other).dot(mesh.normal(start)).abs() > FLAT;
        let center = |triangle| mesh.corners(triangle).iter().sum::<DVec3>() / 3.0;
        let flat = Bounds::of(spread(start, &neighbors, is_flat).into_iter().map(center));
        let shape = spread(start, &neighbors, |_| true).into_iter();
        let shape = Bounds::of(shape.flat_map(|triangle| mesh.corners(triangle)));
        Some(Self {
            part: part.name().clone(),
            piece: plate.piece.clone(),
            zone: plate.zone.clone(),
            plate_m: [flat.min, flat.max],
            shape_m: [shape.min, shape.max],
        })
    }
}

/// For each triangle, those of its piece that it shares an edge with, and no third does.
fn neighbors(part: &Part) -> Vec<Vec<u32>> {
    let mut edges: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    for (triangle, &[a, b, c]) in (0..).zip(part.mesh().triangles()) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let edge = (from.min(to), from.max(to), &part.plate_of(triangle).piece);
            edges.entry(edge).or_default().push(triangle);
        }
    }
    let mut neighbors = vec![Vec::new(); part.mesh().triangle_count()];
    for meeting in edges.values() {
        if let [a, b] = meeting[..] {
            neighbors[a as usize].push(b);
            neighbors[b as usize].push(a);
        }
    }
    neighbors
}

/// The triangles that can be reached from `start` over those that `belong`.
fn spread(start: u32, neighbors: &[Vec<u32>], belongs: impl Fn(u32) -> bool) -> BTreeSet<u32> {
    let (mut reached, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(triangle) = open.pop() {
        let next = neighbors[triangle as usize].iter().copied();
        open.extend(next.filter(|&other| belongs(other) && reached.insert(other)));
    }
    reached
}
