//! Geometry for a game to draw: a hull's edges and triangles, and a shot's path.
//!
//! Only [`Wireframe::new`] allocates. The rest are iterators, which can fill any buffer.

use std::iter::once;

use glam::DVec3;

use crate::{
    armor::{Hit, Outcome, Passage},
    hull::{Hull, Pose, VolumeShape},
    mesh::{Bounds, Mesh, Ray},
};

/// Two triangles that bend by less than 1° are one face. This is the cosine of that.
const FLAT_COSINE: f64 = 0.999_847_695;

/// A line of a [`Wireframe`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// One end, in meters.
    pub from: DVec3,
    /// The other.
    pub to: DVec3,
    /// An index into [`Hull::parts`].
    pub part: u32,
    /// An index into that part's [volumes](crate::hull::Part::volumes), or none for its armor.
    pub volume: Option<u32>,
}

/// The creases and borders of a hull's plates and volumes. Make one for each type of unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wireframe {
    edges: Vec<Edge>,
}

impl Wireframe {
    /// Finds every edge but those within a flat face of one kind of armor.
    pub fn new(hull: &Hull) -> Self {
        let mut edges = Vec::new();
        for (part, shape) in (0..).zip(hull.parts()) {
            let mut add = |lines: Vec<[DVec3; 2]>, volume| {
                edges.extend(lines.into_iter().map(|[from, to]| Edge { from, to, part, volume }));
            };
            add(creases(shape.mesh(), |triangle| shape.plate_index(triangle)), None);
            for (volume, room) in (0..).zip(shape.volumes()) {
                match &room.shape {
                    VolumeShape::Box(bounds) => add(box_edges(*bounds), Some(volume)),
                    VolumeShape::Mesh(mesh) => add(creases(mesh, |_| 0), Some(volume)),
                }
            }
        }
        Self { edges }
    }

    /// Its edges at rest, in the hull's frame, part by part.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Its edges in the world. Parts that `pose` lacks are left out.
    pub fn posed(&self, pose: &Pose) -> impl Iterator<Item = Edge> {
        self.edges.iter().filter_map(|edge| {
            let frame = pose.parts.get(edge.part as usize)?;
            Some(Edge { from: frame.point(edge.from), to: frame.point(edge.to), ..*edge })
        })
    }
}

/// One triangle of a hull's armor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Counter-clockwise as seen from outside, in meters.
    pub corners: [DVec3; 3],
    /// The unit normal on that side.
    pub normal: DVec3,
    /// An index into [`Hull::parts`].
    pub part: u32,
    /// An index into that part's [plates](crate::hull::Part::plates).
    pub plate: u32,
}

/// A hull's triangles in the world, part by part. Parts that `pose` lacks are left out.
///
/// For meshes that are built once, take those of [`Pose::rest`], and draw each part at its frame
/// in [`Pose::parts`].
pub fn triangles(hull: &Hull, pose: &Pose) -> impl Iterator<Item = Triangle> {
    (0..).zip(hull.parts().iter().zip(&pose.parts)).flat_map(|(part, (shape, frame))| {
        let mesh = shape.mesh();
        (0..mesh.triangle_count() as u32).map(move |triangle| Triangle {
            corners: mesh.corners(triangle).map(|corner| frame.point(corner)),
            normal: frame.basis * mesh.normal(triangle),
            part,
            plate: shape.plate_index(triangle) as u32,
        })
    })
}

/// A straight stretch of a shot's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Where it starts, in the world, in meters.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// What happened there; [`Outcome::Miss`] if it met nothing.
    pub result: Outcome,
    /// Whether a fragment flew it, and not the shell.
    pub is_fragment: bool,
}

/// The path of the shot along `ray` that made `passage`: to each hit, on for `onward_m` if it
/// missed or flies on, and then its fragments.
pub fn shot_path(ray: Ray, passage: &Passage, onward_m: f64) -> impl Iterator<Item = Segment> {
    let last = passage.hits.last();
    let way_on = if last.is_some() { passage.exit.map(|exit| exit.ray) } else { Some(ray) };
    let onward = way_on.map(|way| Segment {
        from: last.map_or(ray.origin, |hit| hit.point),
        to: way.at(onward_m),
        result: Outcome::Miss,
        is_fragment: false,
    });
    let fragments = passage.fragments.iter().map(|fragment| Segment {
        from: fragment.from,
        to: fragment.to,
        result: if fragment.wall.is_some() { Outcome::Stopped } else { Outcome::Miss },
        is_fragment: true,
    });
    hit_path(ray.origin, &passage.hits).chain(onward).chain(fragments)
}

/// The path from `start` to each of `hits` in turn, such as those that a battle reports of a shell.
pub fn hit_path(start: DVec3, hits: &[Hit]) -> impl Iterator<Item = Segment> {
    let starts = once(start).chain(hits.iter().map(|hit| hit.point));
    starts.zip(hits).map(|(from, hit)| Segment {
        from,
        to: hit.point,
        result: hit.result,
        is_fragment: false,
    })
}

/// One side of one triangle.
struct Side {
    /// The bits of its ends, in an order that is the same for every triangle that shares it.
    key: [[u64; 3]; 2],
    /// The unit vector in the triangle's plane that points from this side into it.
    inward: DVec3,
    plate: usize,
}

/// Sides are matched by their coordinates, so it does not matter how a mesh is indexed or wound.
fn creases(mesh: &Mesh, plate_of: impl Fn(u32) -> usize) -> Vec<[DVec3; 2]> {
    let mut sides = Vec::with_capacity(3 * mesh.triangle_count());
    for triangle in 0..mesh.triangle_count() as u32 {
        let [a, b, c] = mesh.corners(triangle);
        for [from, to, apex] in [[a, b, c], [b, c, a], [c, a, b]] {
            let along = to - from;
            let Some(inward) = along.cross(apex - from).cross(along).try_normalize() else { break };
            // Adding zero turns −0 into 0.
            let mut key = [from, to].map(|end| (end + 0.0).to_array().map(f64::to_bits));
            key.sort_unstable();
            sides.push(Side { key, inward, plate: plate_of(triangle) });
        }
    }
    sides.sort_unstable_by_key(|side| side.key);
    let is_flat = |meeting: &[Side]| match meeting {
        [a, b] => a.plate == b.plate && -a.inward.dot(b.inward) > FLAT_COSINE,
        _ => false,
    };
    let meetings = sides.chunk_by(|a, b| a.key == b.key).filter(|meeting| !is_flat(meeting));
    meetings.map(|meeting| meeting[0].key.map(|end| end.map(f64::from_bits).into())).collect()
}

fn box_edges(Bounds { min, max }: Bounds) -> Vec<[DVec3; 2]> {
    // Of the four corners of which no two are neighbors, each has three of the twelve edges.
    let corners = [min, max.with_x(min.x), max.with_y(min.y), max.with_z(min.z)];
    let opposites = [max, min.with_x(max.x), min.with_y(max.y), min.with_z(max.z)];
    let from_each = corners.into_iter().zip(opposites).flat_map(|(from, far)| {
        [from.with_x(far.x), from.with_y(far.y), from.with_z(far.z)].map(|to| [from, to])
    });
    from_each.collect()
}
