//! Where a line goes under the ground.
//!
//! The gap between the two bends only where the line passes over an edge of a triangle: at whole
//! values of x, of z and of x − z, in cells. Checking just there is exact. Each family of edges is
//! checked in a loop of its own, as on an edge the ground is a blend of only two heights.

use glam::{DVec2, DVec3};

use super::Terrain;
use crate::frame::{lift, plan};

/// A line this far within the map stays on it whatever the rounding, in cells.
const RIM: f64 = 1e-6;

impl Terrain {
    /// How far along the line from `from` to `to`, from 0 to 1, it first goes under the ground.
    pub fn strike(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let line = Line::over(self, from, to)?;
        if line.gap(0.0) < 0.0 {
            return Some(0.0);
        }
        let families = line.families();
        let earlier = |under: Option<f64>, family| line.first_under(family, under).or(under);
        let under = families.iter().fold(None, earlier);
        let under = under.or_else(|| (line.gap(1.0) < 0.0).then_some(1.0))?;

        // From the last edge before that, the gap is a straight line.
        let above = families.iter().map(|family| family.last_before(under)).fold(0.0, f64::max);
        let (height, depth) = (line.gap(above).max(0.0), (-line.gap(under)).max(f64::MIN_POSITIVE));
        Some(above + (under - above) * height / (height + depth))
    }

    /// Whether the line goes under the ground anywhere. It is quicker than [`strike`](Self::strike).
    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        Line::over(self, from, to).is_some_and(|line| {
            line.families().iter().any(|family| line.first_under(family, None).is_some())
                || line.gap(0.0).min(line.gap(1.0)) < 0.0
        })
    }

    /// Whether one line proves that the ground [blocks](Self::blocks) none from `from` to `points`,
    /// which lie close together. False proves nothing.
    ///
    /// The ground rises by at most its steepest grade g. So if the line to a point is clear, so is
    /// that to any other which is d beside it and g·d or more above it.
    pub(crate) fn clears_all<const N: usize>(&self, from: DVec3, points: [DVec3; N]) -> bool {
        let middle = plan(points.iter().sum()) / N as f64;
        let needs = points.map(|point| point.y - self.steepest * middle.distance(plan(point)));
        let height = needs.into_iter().fold(f64::INFINITY, f64::min);
        height >= self.height(middle) && !self.blocks(from, lift(middle, height))
    }
}

/// A line, with its plan in cells and its height in meters.
struct Line<'t> {
    terrain: &'t Terrain,
    start: DVec2,
    way: DVec2,
    height: f64,
    rise: f64,
    is_on_map: bool,
}

impl<'t> Line<'t> {
    /// None if it is above all ground.
    fn over(terrain: &'t Terrain, from: DVec3, to: DVec3) -> Option<Self> {
        if from.y.min(to.y) > terrain.highest {
            return None;
        }
        let [start, end] = [from, to].map(|point| terrain.in_cells(plan(point)));
        let is_on_map = start.min(end).cmpgt(DVec2::splat(RIM)).all()
            && start.max(end).cmplt(terrain.cells - RIM).all();
        let (way, height, rise) = (end - start, from.y, to.y - from.y);
        Some(Self { terrain, start, way, height, rise, is_on_map })
    }

    /// Its height above the ground, `share` of the way along.
    fn gap(&self, share: f64) -> f64 {
        self.height + self.rise * share - self.terrain.facet(self.start + self.way * share).0
    }

    fn families(&self) -> [Family; 3] {
        let Terrain { cells, columns, steepest, .. } = *self.terrain;
        // Level ground bends nowhere.
        let (start, way) = (self.start, if steepest == 0.0 { DVec2::ZERO } else { self.way });
        let (x, z) = ([start.x, way.x], [start.y, way.y]);
        let diagonal = [start.x - start.y, way.x - way.y];
        let row = columns as isize;
        [
            Family::new(z, [0.0, cells.y], x, [row, 1]),
            Family::new(x, [0.0, cells.x], z, [1, row]),
            Family::new(diagonal, [-cells.y, cells.x], z, [1, row + 1]),
        ]
    }

    /// The share at the first edge of `family` where it is under the ground, short of `limit`.
    #[inline]
    fn first_under(&self, family: &Family, limit: Option<f64>) -> Option<f64> {
        let (heights, [across, along]) = (&self.terrain.heights[..], family.strides);
        let (mut share, mut edge) = (family.first, family.first_edge);
        while share < limit.unwrap_or(1.0).min(family.end) {
            let gap = if self.is_on_map {
                let at = family.along[0] + family.along[1] * share;
                let sample = at as i32;
                let index = edge * across + sample as isize * along;
                let (a, b) = (heights[index as usize], heights[(index + along) as usize]);
                self.height + self.rise * share - (a + (b - a) * (at - f64::from(sample)))
            } else {
                self.gap(share)
            };
            if gap < 0.0 {
                return Some(share);
            }
            (share, edge) = (share + family.step, edge + family.onward);
        }
        None
    }
}

/// Parallel edges, as a line passes over them.
struct Family {
    /// The shares of the line at the first edge, between two, and halfway past the map's last.
    first: f64,
    step: f64,
    end: f64,
    /// The first edge's number, and what the next adds to it.
    first_edge: isize,
    onward: isize,
    /// Where on the edges the line is, in cells: at its start, and what its whole length adds.
    along: [f64; 2],
    /// How far apart in the list of heights two edges are, and two samples on one.
    strides: [isize; 2],
}

impl Family {
    /// The edges at the whole values from `low` to `high` of a coordinate, which is `start` at the
    /// line's start and grows by `way`.
    fn new(
        [start, way]: [f64; 2],
        [low, high]: [f64; 2],
        along: [f64; 2],
        strides: [isize; 2],
    ) -> Self {
        let (sign, step) = (1f64.copysign(way), way.abs().recip());
        let (start, low, high) =
            if sign > 0.0 { (start, low, high) } else { (-start, -high, -low) };
        // Above 0, a cast rounds down.
        let edge = if start < low { low } else { low + f64::from((start - low) as i32) + 1.0 };
        Self {
            first: if edge > high { f64::INFINITY } else { (edge - start) * step },
            // On a line from very far away, a smaller one would be lost in rounding, for ever.
            step: step.max(f64::EPSILON),
            end: if way == 0.0 { 0.0 } else { (high + 0.5 - start) * step },
            first_edge: (sign * edge) as isize,
            onward: sign as isize,
            along,
            strides,
        }
    }

    /// The share at its last edge before `share`, or 0.
    fn last_before(&self, share: f64) -> f64 {
        let shares = std::iter::successors(Some(self.first), |at| Some(at + self.step));
        shares.take_while(|&at| at < share.min(self.end)).last().unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        dice::{Dice, Purpose},
        world::Hills,
    };

    #[test]
    fn the_one_line_never_clears_a_point_that_is_hidden() {
        let hills = Hills { seed: 1, height_m: 12.0, spacing_m: 200.0, symmetric: false };
        let terrain = hills.terrain(DVec2::splat(600.0)).unwrap();
        let (mut roll, mut cleared) = (Dice::new(1, 0, Purpose::Terrain).roll(), 0);
        for _ in 0..20_000 {
            let [here, there] = [(); 2].map(|()| 320.0 * roll.in_disk());
            let from = lift(here, terrain.height(here) + 2.0);
            let height = terrain.height(there) + 1.0;
            let points = [(); 3].map(|()| lift(there + 3.0 * roll.in_disk(), height + roll.unit()));
            if terrain.clears_all(from, points) {
                cleared += 1;
                assert!(points.iter().all(|&point| !terrain.blocks(from, point)));
            }
        }
        assert!(cleared > 2000, "{cleared}");
    }
}
