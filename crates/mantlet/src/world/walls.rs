//! The outlines that obstacles put in the way of a vehicle.

use glam::{DVec2, DVec3};

use super::{Capsule, Grid, Terrain};
use crate::{
    frame::{lift, plan},
    invalid::{Invalid, ensure},
    mesh::Mesh,
};

/// Outlines are cut into pieces no longer than this, in meters, so that each has a place.
const PIECE_M: f64 = 6.0;
/// The most length of all outlines together, in kilometers. It bounds the number of pieces.
const MOST_OUTLINE_KM: f64 = 20_000.0;
/// A long line is searched in stretches of this many meters, to keep each search box small.
const STRETCH_M: f64 = 40.0;

/// The band above the ground in which an obstacle stops a vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance {
    /// Anything lower is driven over, in meters. Suggested: 0.5.
    pub step_m: f64,
    /// Anything higher is driven under, in meters. Suggested: 3.5.
    pub headroom_m: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Walls(Grid<Capsule>);

impl Walls {
    /// The outline of the part of each triangle that is within the band, seen from above.
    pub fn new(solid: &Mesh, terrain: &Terrain, clearance: Clearance) -> Result<Self, Invalid> {
        let (mut pieces, mut length_m) = (Vec::new(), 0.0);
        for triangle in 0..solid.triangle_count() as u32 {
            let above_ground =
                |corner: DVec3| lift(plan(corner), corner.y - terrain.height(plan(corner)));
            let polygon = solid.corners(triangle).map(above_ground);
            let polygon = clip(&polygon, |corner| corner.y - clearance.step_m);
            let polygon = clip(&polygon, |corner| clearance.headroom_m - corner.y);
            for side in outline(&polygon).into_iter().map(|side| within_reach(side, terrain)) {
                length_m += side.a.distance(side.b);
                ensure!(
                    length_m <= 1000.0 * MOST_OUTLINE_KM,
                    "the obstacles' outlines are over {MOST_OUTLINE_KM} km long; use fewer or smaller ones"
                );
                pieces.extend(cut(side, PIECE_M).map(|piece| (piece.center(), piece)));
            }
        }
        let mut grid = Grid::default();
        grid.rebuild(&pieces);
        Ok(Self(grid))
    }

    pub fn near(&self, capsule: Capsule) -> impl Iterator<Item = Capsule> {
        let (min, max) = capsule.corners();
        self.0.within(min - 0.5 * PIECE_M, max + 0.5 * PIECE_M).map(|(_, piece)| piece)
    }

    pub fn is_clear(&self, from: DVec2, to: DVec2, radius: f64) -> bool {
        cut(Capsule { a: from, b: to, radius }, STRETCH_M)
            .all(|stretch| self.near(stretch).all(|wall| stretch.push_out_of(&wall).is_none()))
    }
}

/// The part of a convex polygon where `margin` is not negative.
fn clip(polygon: &[DVec3], margin: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if margin(a) >= 0.0 {
            kept.push(a);
        }
        if (margin(a) >= 0.0) != (margin(b) >= 0.0) {
            kept.push(a.lerp(b, margin(a) / (margin(a) - margin(b))));
        }
    }
    kept
}

/// The sides of a polygon seen from above; one line if it stands upright.
fn outline(polygon: &[DVec3]) -> Vec<Capsule> {
    let corners = || polygon.iter().map(|&corner| plan(corner));
    let chords = corners().flat_map(|a| corners().map(move |b| Capsule::line(a, b)));
    let length = |line: &Capsule| line.a.distance_squared(line.b);
    match chords.max_by(|a, b| length(a).total_cmp(&length(b))) {
        Some(longest) if corners().all(|at| at.distance(longest.nearest(at)) < 0.01) => {
            vec![longest]
        }
        _ => corners().zip(corners().cycle().skip(1)).map(|(a, b)| Capsule::line(a, b)).collect(),
    }
}

/// `line` without its ends that are far off the map.
fn within_reach(line: Capsule, terrain: &Terrain) -> Capsule {
    let middle = line.nearest(DVec2::ZERO);
    let draw_in =
        |end: DVec2| middle + (end - middle).clamp_length_max(terrain.half_size().length());
    Capsule::line(draw_in(line.a), draw_in(line.b))
}

/// `capsule` in equal pieces no longer than `most_m`.
fn cut(capsule: Capsule, most_m: f64) -> impl Iterator<Item = Capsule> {
    let count = ((capsule.a.distance(capsule.b) / most_m) as u32).saturating_add(1);
    let at = move |index: u32| capsule.a.lerp(capsule.b, f64::from(index) / f64::from(count));
    (0..count).map(move |index| Capsule { a: at(index), b: at(index + 1), ..capsule })
}
