//! Units and obstacles as seen from above.

use std::collections::BTreeMap;

use mantlet::{
    DVec2, DVec3, Name,
    frame::plan,
    hull::{Hull, Joint, Part},
    world::Obstacle,
};
use serde::Serialize;

use super::{short, short_place};

/// A unit is drawn with this many of its largest pieces.
const MOST_PIECES: usize = 48;
/// An obstacle of more triangles is drawn as one convex shape.
const MOST_FACES: usize = 2000;

/// Corners on the ground plan (x, z), in meters, all wound the same way.
pub(super) type Polygon = Vec<[f64; 2]>;

/// One shape of a unit.
#[derive(Clone, Debug, Serialize)]
pub struct Piece {
    /// Its convex outline, about the unit's foot, with the guns straight ahead.
    pub outline_m: Polygon,
    /// The height of its top above the foot.
    pub top_m: f64,
    /// The index of the gun with which it turns.
    pub gun: Option<usize>,
}

/// The pieces of a hull, the lowest first.
pub(super) fn pieces(hull: &Hull) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for part in hull.parts() {
        let gun = match part.joint() {
            Joint::Fixed => None,
            Joint::Yaw(gun) | Joint::Pitch(gun) => Some(gun),
        };
        for corners in shapes(part) {
            let top = corners.iter().map(|it| it.y).fold(f64::NEG_INFINITY, f64::max);
            let outline = convex(corners.iter().map(|&it| plan(it - hull.foot())).collect());
            pieces.push((area(&outline), outline, top - hull.foot().y, gun));
        }
    }
    pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
    pieces.truncate(MOST_PIECES);
    pieces.sort_by(|a, b| a.2.total_cmp(&b.2));
    let piece = |(_, outline, top, gun): (f64, Vec<DVec2>, f64, _)| Piece {
        outline_m: outline.into_iter().map(short_place).collect(),
        top_m: short(top),
        gun,
    };
    pieces.into_iter().map(piece).collect()
}

/// The corners of each named piece of a part. A mirrored pair, such as two tracks, is two shapes.
fn shapes(part: &Part) -> Vec<Vec<DVec3>> {
    let mut named = BTreeMap::<&Name, Vec<[DVec3; 3]>>::new();
    for triangle in 0..part.mesh().triangle_count() as u32 {
        let piece = named.entry(&part.plate_of(triangle).piece).or_default();
        piece.push(part.mesh().corners(triangle));
    }
    let split = |triangles: Vec<[DVec3; 3]>| {
        let is_aside = |it: &[DVec3; 3]| it.iter().all(|corner| corner.x * it[0].x > 0.0);
        let is_pair = triangles.iter().all(is_aside);
        let sides = triangles.into_iter().flatten().partition(|it| is_pair && it.x > 0.0);
        <[Vec<DVec3>; 2]>::from(sides)
    };
    named.into_values().flat_map(split).filter(|corners| !corners.is_empty()).collect()
}

/// Polygons that together cover an obstacle, and no courtyard or gap in it.
pub(super) fn footprint(obstacle: &Obstacle) -> Vec<Polygon> {
    let corner = |index: u32| plan(obstacle.vertices[index as usize]);
    let outlines: Vec<_> = match obstacle.triangles.len() {
        ..=MOST_FACES => {
            obstacle.triangles.iter().map(|it| convex(it.map(corner).into())).collect()
        }
        _ => vec![convex(obstacle.vertices.iter().copied().map(plan).collect())],
    };
    let faces = outlines.into_iter().filter(|outline| outline.len() > 2);
    faces.map(|outline| outline.into_iter().map(short_place).collect()).collect()
}

/// The convex hull, by Andrew's monotone chain (1979).
fn convex(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}

fn area(outline: &[DVec2]) -> f64 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    0.5 * edges.map(|(a, b)| a.perp_dot(*b)).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hull_of_a_grid_is_its_four_corners() {
        let grid = (0..20).map(|at| DVec2::new(f64::from(at % 5), f64::from(at / 5)));
        let outline = convex(grid.clone().chain(grid).collect());
        assert_eq!((outline.len(), area(&outline)), (4, 4.0 * 3.0));
    }
}
