//! Openings in the armor's mesh, through which a shell reaches the inner side of a plate.
//!
//! A sweep would miss a hole that is smaller than its pixels. So rays are aimed at every rim, which
//! is a chain of edges that only one triangle of armor has. Many rims are harmless, such as that of
//! a turret which stands on a roof, and no ray gets through those.

use std::collections::BTreeMap;

use mantlet::{
    DVec3,
    hull::{Hull, Part, Pose, Role},
    mesh::{Bounds, Ray, Scratch},
};
use pathfinding::undirected::connected_components::connected_components;
use rayon::prelude::*;

use super::{Hole, Place, sweep::Stand};
use crate::subject::Subject;

/// How far from a rim rays pass, and how far behind it they must get, in meters.
const CLEARANCE_M: f64 = 5e-4;

/// Rays are aimed at a rim's middle, and beside this many of its edges.
const EDGES_TRIED: usize = 6;

/// An edge that only one triangle has.
#[derive(Clone, Copy)]
struct Edge {
    ends: [DVec3; 2],
    triangle: u32,
}

/// The holes that can be shot through from any of `stands`, which share one aim. The widest comes first.
pub(super) fn find(subject: &Subject, stands: &[Stand]) -> Vec<Hole> {
    let pose = subject.pose(stands[0].aim);
    let muzzles: Vec<_> =
        stands.iter().map(|stand| (stand, stand.camera(subject).frame.origin)).collect();
    let parts = subject.unit.hull.parts().iter().zip(&pose.parts);
    let rims: Vec<_> = parts
        .flat_map(|(part, frame)| rims(part).into_iter().map(move |rim| (part, frame, rim)))
        .collect();
    let holes = rims.par_iter().map_init(Scratch::default, |scratch, (part, frame, rim)| {
        let bounds = Bounds::of(rim.iter().flat_map(|edge| edge.ends));
        let beside = |edge: &Edge| {
            let [from, to] = edge.ends;
            from.midpoint(to)
                + CLEARANCE_M
                    * (to - from).cross(part.mesh().normal(edge.triangle)).normalize_or_zero()
        };
        let edges = rim.iter().step_by(rim.len().div_ceil(EDGES_TRIED)).map(beside);
        let points: Vec<DVec3> =
            [bounds.center()].into_iter().chain(edges).map(|point| frame.point(point)).collect();

        // The muzzles that face the opening most squarely are tried first.
        let outward: DVec3 = rim.iter().map(|Edge { ends: [from, to], .. }| to.cross(*from)).sum();
        let facing =
            |muzzle: DVec3| (muzzle - points[0]).normalize_or_zero().dot(frame.basis * outward);
        let mut muzzles = muzzles.clone();
        muzzles.sort_by(|a, b| facing(b.1).total_cmp(&facing(a.1)));
        let mut lines = points
            .iter()
            .flat_map(|&point| muzzles.iter().map(move |&(stand, muzzle)| (stand, muzzle, point)));
        let (stand, muzzle, point) = lines.find(|&(_, muzzle, point)| {
            let ray = subject.line(Ray::between(muzzle, point)).ray();
            inner_side_m(&subject.unit.hull, &pose, ray, scratch)
                .is_some_and(|it| it > muzzle.distance(point) + CLEARANCE_M)
        })?;
        Some(Hole {
            place: Place::new(part, part.plate_of(rim[0].triangle)),
            point_m: point,
            width_m: bounds.size().max_element(),
            proof: stand.proof(subject, Ray::between(muzzle, point)),
        })
    });
    let mut holes: Vec<Hole> = holes.flatten().collect();
    holes.sort_by(|a, b| b.width_m.total_cmp(&a.width_m));
    holes
}

/// The distance to the first armor on a ray, if the ray meets its inner side.
fn inner_side_m(hull: &Hull, pose: &Pose, ray: Ray, scratch: &mut Scratch) -> Option<f64> {
    let firsts = hull.parts().iter().zip(&pose.parts).filter_map(|(part, frame)| {
        let crossings = part.mesh().crossings(frame.local_ray(ray), f64::INFINITY, scratch);
        crossings
            .iter()
            .copied()
            .find(|crossing| part.plate_of(crossing.triangle).role == Role::Armor)
    });
    // Where a turret's floor lies on a roof, the outer side of the one is level with the inner side of the other.
    let [outer_m, inner_m] = firsts.fold([f64::INFINITY; 2], |mut nearest, first| {
        let side = &mut nearest[usize::from(first.cosine < 0.0)];
        *side = side.min(first.distance);
        nearest
    });
    (inner_m + CLEARANCE_M < outer_m).then_some(inner_m)
}

/// The open edges of a part's armor, in groups that hang together.
fn rims(part: &Part) -> Vec<Vec<Edge>> {
    let key = |point: DVec3| (point + 0.0).to_array().map(f64::to_bits);
    let armor = (0..part.mesh().triangle_count() as u32)
        .filter(|&it| part.plate_of(it).role == Role::Armor);
    let mut edges: Vec<_> = armor
        .flat_map(|triangle| {
            let [a, b, c] = part.mesh().corners(triangle);
            [[a, b], [b, c], [c, a]].map(|ends| {
                let [from, to] = ends.map(key);
                ([from.min(to), from.max(to)], Edge { ends, triangle })
            })
        })
        .collect();
    edges.sort_by_key(|&(ends, _)| ends);
    let open: Vec<_> = edges
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|same| same.len() == 1)
        .map(|same| same[0])
        .collect();

    let mut at_corner: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, (ends, _)) in open.iter().enumerate() {
        ends.iter().for_each(|&end| at_corner.entry(end).or_default().push(index));
    }
    let neighbors = |&index: &usize| open[index].0.map(|end| at_corner[&end][0]);
    let groups = connected_components(&(0..open.len()).collect::<Vec<_>>(), neighbors);
    let mut groups: Vec<Vec<usize>> = groups.into_iter().map(Vec::from_iter).collect();
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort_unstable();
    groups.into_iter().map(|group| group.into_iter().map(|index| open[index].1).collect()).collect()
}
