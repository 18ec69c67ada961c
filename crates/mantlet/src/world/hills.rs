//! Hills from a seed.

use glam::DVec2;

use super::Terrain;
use crate::{
    dice::{Dice, Purpose},
    invalid::{Invalid, ensure, not_negative, positive},
};

const OCTAVES: u32 = 3;
/// Two to each bump of the finest octave, so none is lost between samples.
const SAMPLES_PER_HILL: f64 = 16.0;
const MOST_CELLS_A_SIDE: f64 = 2048.0;

/// Rolling ground: three octaves of smooth value noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hills {
    /// The same seed gives the same hills.
    pub seed: u64,
    /// From the lowest point to the highest, in meters. The lowest is at 0.
    pub height_m: f64,
    /// From one hilltop to the next, roughly, in meters.
    pub spacing_m: f64,
    /// Whether a half turn about the origin leaves them the same, so that neither side gains.
    pub symmetric: bool,
}

impl Hills {
    /// The hills on ground of `size` meters along x and z.
    pub fn terrain(&self, size: DVec2) -> Result<Terrain, Invalid> {
        ensure!(
            positive([self.spacing_m, size.x, size.y]) && not_negative([self.height_m]),
            "hills need a size and a spacing above 0, and no negative height"
        );
        let cells = (size / self.spacing_m * SAMPLES_PER_HILL).ceil();
        ensure!(
            cells.max_element() <= MOST_CELLS_A_SIDE,
            "hills this close are too many for the map; space them at least {:.0} m apart",
            (size.max_element() * SAMPLES_PER_HILL / MOST_CELLS_A_SIDE).ceil()
        );
        let (columns, rows) = (cells.x as u32 + 1, cells.y as u32 + 1);
        let octaves: Vec<Lattice> = (0..OCTAVES).map(|octave| self.lattice(octave, size)).collect();
        let mut heights: Vec<f64> = (0..columns * rows)
            .map(|index| {
                let place = DVec2::new((index % columns).into(), (index / columns).into()) / cells;
                octaves.iter().map(|lattice| lattice.sample(place * size)).sum()
            })
            .collect();
        if self.symmetric {
            // Read backward, the grid is the same ground after a half turn.
            let turned = heights.iter().rev();
            heights = heights.iter().zip(turned).map(|(a, b)| a + b).collect();
        }

        let lowest = heights.iter().copied().fold(f64::INFINITY, f64::min);
        let span = heights.iter().map(|height| height - lowest).fold(f64::MIN_POSITIVE, f64::max);
        heights.iter_mut().for_each(|height| *height = (*height - lowest) / span * self.height_m);
        Terrain::new(size, columns as usize, heights)
    }

    fn lattice(&self, octave: u32, size: DVec2) -> Lattice {
        let fineness = f64::from(1u32 << octave);
        // A hill and the valley next to it take two steps.
        let step_m = 0.5 * self.spacing_m / fineness;
        let count = (size / step_m).as_uvec2() + 2;
        let mut roll = Dice::new(self.seed, octave, Purpose::Terrain).roll();
        let values = (0..count.x * count.y).map(|_| roll.unit() / (fineness * fineness)).collect();
        Lattice { step_m, columns: count.x as usize, values }
    }
}

/// Random heights on a square grid.
struct Lattice {
    step_m: f64,
    columns: usize,
    values: Vec<f64>,
}

impl Lattice {
    /// The height `place` meters from the grid's first corner.
    fn sample(&self, place: DVec2) -> f64 {
        let at = place / self.step_m;
        let cell = at.as_uvec2();
        let within = at - cell.as_dvec2();
        let eased = within * within * (3.0 - 2.0 * within);
        let along_row = |row: u32| {
            let first = row as usize * self.columns + cell.x as usize;
            self.values[first] + (self.values[first + 1] - self.values[first]) * eased.x
        };
        along_row(cell.y) + (along_row(cell.y + 1) - along_row(cell.y)) * eased.y
    }
}
