//! The ground: a grid of heights, each cell split into two triangles.

mod strike;

use std::hint::select_unpredictable;

use glam::DVec2;

use crate::invalid::{Invalid, ensure, positive};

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
    #[inline]
    pub fn height(&self, place: DVec2) -> f64 {
        self.facet(self.in_cells(place)).0
    }

    /// The way uphill, with the rise over run as its length.
    pub fn gradient(&self, place: DVec2) -> DVec2 {
        self.facet(self.in_cells(place)).1 * self.cells_per_m
    }

    /// The greatest height anywhere, in meters.
    pub(super) fn highest(&self) -> f64 {
        self.highest
    }

    /// The greatest rise over run anywhere.
    pub fn steepest(&self) -> f64 {
        self.steepest
    }

    fn in_cells(&self, place: DVec2) -> DVec2 {
        (place + self.half_size) * self.cells_per_m
    }

    /// The height, and its change for each cell along x and z, at a place given in cells.
    #[inline(always)]
    fn facet(&self, at: DVec2) -> (f64, DVec2) {
        let at = at.max(DVec2::ZERO).min(self.cells);
        let cell = at.min(self.cells - 1.0).as_ivec2();
        let within = at - cell.as_dvec2();
        let near = cell.y as usize * self.columns + cell.x as usize;
        let corners = &self.heights[near..=near + self.columns + 1];
        let (first, last) = (corners[0], corners[self.columns + 1]);
        let rise = select_unpredictable(
            within.x >= within.y,
            DVec2::new(corners[1] - first, last - corners[1]),
            DVec2::new(last - corners[self.columns], corners[self.columns] - first),
        );
        (first + rise.dot(within), rise)
    }
}
