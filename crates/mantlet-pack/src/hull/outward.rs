//! Settles which side of each triangle is the outside, whatever its winding was.
//!
//! A closed patch faces away from what it encloses. For an open one, rays vote: the outside is the
//! side from which more of them escape, or else cross fewer walls.
//! Without a clear vote it faces away from the hull's center, or else +Z, +Y or +X.

use std::cell::OnceCell;

use glam::DVec3;
use mantlet::mesh::{Mesh, Ray, Scratch};

use super::{
    draft::{Facet, bounds, mesh},
    patches::patches,
};

/// The lines that all open patches share, and the least and the most that one gets.
const LINES: usize = 100_000;
const LINES_PER_PATCH: (usize, usize) = (8, 128);
/// The vote ends after this many crossings for each line, or more in a small model. It bounds the
/// time that a heap of overlapping triangles takes.
const CROSSINGS_PER_LINE: usize = 16;
/// A share of a length, area or volume that is put down to rounding.
const NOISE: f64 = 1e-5;

/// Winds every triangle counter-clockwise as seen from outside.
///
/// Armor is judged against armor alone, so that a screen or a track does not make the wall behind
/// it an inner one.
pub(super) fn turn_outward(facets: &mut [Facet], is_armor: &[bool]) {
    let patches = patches(facets);
    for &(place, flipped) in patches.iter().flat_map(|patch| &patch.members) {
        if flipped {
            facets[place].flip();
        }
    }

    let open = patches.iter().filter(|patch| !patch.closed).count().max(1);
    let lines = (LINES / open).clamp(LINES_PER_PATCH.0, LINES_PER_PATCH.1);
    let crossings_left = CROSSINGS_PER_LINE * (4 * LINES + lines * open);
    let mut vote = Vote { lines, crossings_left, scratch: Scratch::default() };
    let (armor, everything) = (OnceCell::new(), OnceCell::new());
    let mut inward = Vec::new();
    for patch in &patches {
        let members: Vec<&Facet> = patch.members.iter().map(|&(place, _)| &facets[place]).collect();
        let enclosed = || away_from(bounds(members.iter().copied()).center(), &members);
        let outward = patch.closed.then(enclosed).flatten().unwrap_or_else(|| {
            let walls = if patch.members.iter().any(|&(place, _)| is_armor[place]) {
                let kept = facets.iter().zip(is_armor).filter_map(|(it, kept)| kept.then_some(it));
                armor.get_or_init(|| Walls::new(kept.collect()))
            } else {
                everything.get_or_init(|| Walls::new(facets.iter().collect()))
            };
            let voted = walls.mesh.as_ref().and_then(|mesh| vote.on(&members, mesh));
            voted.or_else(|| away_from(walls.center, &members)).unwrap_or_else(|| by_axis(&members))
        });
        if !outward {
            inward.extend(patch.members.iter().map(|&(place, _)| place));
        }
    }
    inward.into_iter().for_each(|place| facets[place].flip());
}

/// What an open patch is judged against.
struct Walls {
    /// Absent for a stack of parallel plates, which has no inside.
    mesh: Option<Mesh>,
    /// The center of their area.
    center: DVec3,
}

impl Walls {
    fn new(facets: Vec<&Facet>) -> Self {
        let area = |facet: &&Facet| facet.area_vector().length();
        let moment: DVec3 = facets.iter().map(|facet| facet.center() * area(facet)).sum();
        let center = moment / facets.iter().map(area).sum::<f64>();

        let normal = |facet: &Facet| facet.area_vector().normalize();
        let is_stack =
            facets.iter().all(|it| normal(it).dot(normal(facets[0])).abs() > 1.0 - NOISE);
        Self { mesh: if is_stack { None } else { mesh(facets).ok() }, center }
    }
}

/// Whether a patch, on the whole, faces away from `point`. For a closed one that is the sign of
/// its volume.
fn away_from(point: DVec3, patch: &[&Facet]) -> Option<bool> {
    let (mut flux, mut most) = (0.0, 0.0);
    for facet in patch {
        flux += facet.area_vector().dot(facet.corners[0] - point);
        most += facet.area_vector().length() * facet.corners[0].distance(point);
    }
    (flux.abs() > NOISE * most).then_some(flux > 0.0)
}

/// Whether a patch faces +Z or, if it is edge-on to that, +Y or +X.
fn by_axis(patch: &[&Facet]) -> bool {
    let normal = patch.iter().map(|facet| facet.area_vector()).sum::<DVec3>().normalize_or_zero();
    [normal.z, normal.y, normal.x].into_iter().find(|it| it.abs() > NOISE).is_none_or(|it| it > 0.0)
}

struct Vote {
    lines: usize,
    crossings_left: usize,
    scratch: Scratch,
}

impl Vote {
    /// Whether a patch faces the more open way, if one clearly is.
    fn on(&mut self, patch: &[&Facet], walls: &Mesh) -> Option<bool> {
        let clearance = NOISE * walls.bounds().size().max_element();
        let running_area = patch.iter().scan(0.0, |sum, facet| {
            *sum += facet.area_vector().length();
            Some(*sum)
        });
        let running_area: Vec<f64> = running_area.collect();

        // For the front and the back: the lines that escape, and that cross fewer walls.
        let (mut escapes, mut fewer) = ([0; 2], [0; 2]);
        for line in 0..self.lines {
            if self.crossings_left == 0 {
                return None;
            }
            let area = running_area[patch.len() - 1] * (line as f64 + 0.5) / self.lines as f64;
            let ray = sample(patch[running_area.partition_point(|&sum| sum < area)], line);
            let crossed = [ray.direction, -ray.direction].map(|direction| {
                let crossings =
                    walls.crossings(Ray { direction, ..ray }, f64::INFINITY, &mut self.scratch);
                crossings.iter().filter(|crossing| crossing.distance > clearance).count()
            });
            self.crossings_left = self.crossings_left.saturating_sub(crossed[0] + crossed[1]);
            for side in 0..2 {
                escapes[side] += u32::from(crossed[side] == 0);
                fewer[side] += u32::from(crossed[side] < crossed[1 - side]);
            }
        }
        clear_winner(escapes).or(clear_winner(fewer))
    }
}

fn clear_winner([front, back]: [u32; 2]) -> Option<bool> {
    (2 * front.max(back) > 3 * front.min(back) + 2).then_some(front > back)
}

/// The nth of evenly spread rays that leave the front of a triangle.
fn sample(facet: &Facet, n: usize) -> Ray {
    // Multiples of irrational numbers fill the unit interval evenly, and each on its own.
    let [u, v, x, y, z] =
        [2.0, 3.0, 5.0, 7.0, 11.0].map(|it: f64| (it.sqrt() * (n + 1) as f64).fract());
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    let [a, b, c] = facet.corners;
    // Just short of a unit, so that no ray grazes its own triangle.
    let scatter = 0.95 * (DVec3::new(x, y, z) - 0.5).normalize_or_zero();
    Ray::new(a + u * (b - a) + v * (c - a), facet.area_vector().normalize() + scatter)
}
