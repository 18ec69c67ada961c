//! The ground: a grid of heights, each cell split into two triangles.

use glam::{DVec2, DVec3};

use crate::{
    frame::plan,
    invalid::{Invalid, ensure, positive},
};

/// The ground of a battlefield, centered on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    half_size: DVec2,
    /// The number of cells along x and z, and how many of them fit in a meter.
    cells: DVec2,
    cells_per_m: DVec2,
    columns: usize,
    heights: Vec<f64>,
    highest: f64,
    steepest: f64,
}

impl Terrain {
    /// Level ground at height 0, `size` meters along x and z.
    pub fn flat(size: DVec2) -> Result<Self, Invalid> {
        Self::new(size, 2, vec![0.0; 4])
    }

    /// Ground of `size` meters along x and z, from `heights` in meters: rows of `columns` samples.
    /// The first sample is at the lowest x and z, and the last at the highest.
    pub fn new(size: DVec2, columns: usize, heights: Vec<f64>) -> Result<Self, Invalid> {
        ensure!(positive([size.x, size.y]), "terrain needs a size above 0");
        ensure!(
            columns >= 2 && heights.len() >= 2 * columns && heights.len().is_multiple_of(columns),
            "terrain needs at least 2 × 2 heights, in whole rows"
        );
        ensure!(heights.iter().all(|height| height.is_finite()), "terrain needs finite heights");
        let cells = DVec2::new(columns as f64, (heights.len() / columns) as f64) - 1.0;
        let highest = heights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let (half_size, cells_per_m) = (0.5 * size, cells / size);
        let rows = heights.chunks(columns);
        let grades = rows.clone().zip(rows.skip(1)).flat_map(|(near, far)| {
            near.windows(2).zip(far.windows(2)).flat_map(|(near, far)| {
                let rises =
                    [[near[1] - near[0], far[1] - near[1]], [far[1] - far[0], far[0] - near[0]]];
                rises.map(|rise| (DVec2::from(rise) * cells_per_m).length_squared())
            })
        });
        let steepest = grades.fold(0.0, f64::max).sqrt();
        Ok(Self { half_size, cells, cells_per_m, columns, heights, highest, steepest })
    }

    /// It reaches this far from the origin along x and z, in meters.
    pub fn half_size(&self) -> DVec2 {
        self.half_size
    }

    /// Whether `place` is on it.
    pub fn contains(&self, place: DVec2) -> bool {
        place.abs().cmple(self.half_size).all()
    }

    /// The nearest place that is at least `margin` meters from the edge.
    pub fn confine(&self, place: DVec2, margin: f64) -> DVec2 {
        let limit = (self.half_size - margin).max(DVec2::ZERO);
        place.clamp(-limit, limit)
    }

    /// The height of the ground, in meters. Off the edge, it is that of the nearest place on it.
    pub fn height(&self, place: DVec2) -> f64 {
        self.facet(self.in_cells(place)).0
    }

    /// The way uphill, with the rise over run as its length.
    pub fn gradient(&self, place: DVec2) -> DVec2 {
        self.facet(self.in_cells(place)).1 * self.cells_per_m
    }

    /// The greatest height anywhere, in meters.
    pub fn highest(&self) -> f64 {
        self.highest
    }

    /// The greatest rise over run anywhere.
    pub fn steepest(&self) -> f64 {
        self.steepest
    }

    /// How far along the line from `from` to `to`, from 0 to 1, it first goes under the ground.
    pub fn strike(&self, from: DVec3, to: DVec3) -> Option<f64> {
        if from.y.min(to.y) > self.highest {
            return None;
        }
        let start = self.in_cells(plan(from));
        let way = self.in_cells(plan(to)) - start;
        let gap_at =
            |share: f64| from.y + (to.y - from.y) * share - self.facet(start + way * share).0;

        // The gap bends only where the line crosses an edge of a triangle: at whole values of x,
        // of z and of x − z. Checking just there is exact.
        let flat = self.steepest == 0.0;
        let mut edges = [
            Edges::new(start.x, way.x, 0.0, self.cells.x),
            Edges::new(start.y, way.y, 0.0, self.cells.y),
            Edges::new(start.x - start.y, way.x - way.y, -self.cells.y, self.cells.x),
        ];
        let (mut share, mut gap) = (0.0, gap_at(0.0));
        if gap < 0.0 {
            return Some(0.0);
        }
        while share < 1.0 {
            let next = if flat { 1.0 } else { edges.iter().fold(1.0, |min, it| it.next.min(min)) };
            let next_gap = gap_at(next);
            if next_gap < 0.0 {
                return Some(share + (next - share) * gap / (gap - next_gap));
            }
            edges.iter_mut().for_each(|edges| edges.pass(next));
            (share, gap) = (next, next_gap);
        }
        None
    }

    fn in_cells(&self, place: DVec2) -> DVec2 {
        (place + self.half_size) * self.cells_per_m
    }

    /// The height, and its change for each cell along x and z, at a place given in cells.
    fn facet(&self, at: DVec2) -> (f64, DVec2) {
        let at = at.max(DVec2::ZERO).min(self.cells);
        let cell = at.min(self.cells - 1.0).as_uvec2();
        let within = at - cell.as_dvec2();
        let near = cell.y as usize * self.columns + cell.x as usize;
        let (first, last) = (self.heights[near], self.heights[near + self.columns + 1]);
        let rise = if within.x >= within.y {
            let between = self.heights[near + 1];
            DVec2::new(between - first, last - between)
        } else {
            let between = self.heights[near + self.columns];
            DVec2::new(last - between, between - first)
        };
        (first + rise.dot(within), rise)
    }
}

/// The shares of a line at which one of its coordinates is a whole number within a range.
struct Edges {
    next: f64,
    step: f64,
    last: f64,
}

impl Edges {
    fn new(start: f64, way: f64, low: f64, high: f64) -> Self {
        if way < 0.0 {
            return Self::new(-start, -way, -high, -low);
        }
        let first = (libm::floor(start) + 1.0).max(low);
        if way == 0.0 || first > high {
            return Self { next: f64::INFINITY, step: 0.0, last: 0.0 };
        }
        Self { next: (first - start) / way, step: 1.0 / way, last: (high - 0.5 - start) / way }
    }

    fn pass(&mut self, share: f64) {
        if self.next <= share {
            self.next = if self.next < self.last { self.next + self.step } else { f64::INFINITY };
        }
    }
}
