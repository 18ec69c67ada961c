//! A reading for every pixel, from as few shots as give the same picture.
//!
//! Where rays cross the same triangles in the same order, angles and gaps change smoothly. So such
//! a patch is shot at its corners, and halved until they agree, down to single pixels along a line
//! where the outcome changes.

use std::ops::Range;

use glam::UVec2;

use super::{
    Facet, Rasterizer, Reader, Reading, Tile, Trial, View,
    patch::{Patch, Piece},
};

/// What a shell meets after a bounce is in no list, so there shots are no farther apart than this
/// share of the picture's side.
const BOUNCE_SPAN: f64 = 1.0 / 100.0;

/// A patch's first shots are farther apart than this share, so that a speck takes one.
const SPECK_SPAN: f64 = 1.0 / 500.0;

/// Over a wider angle than this, in radians, a line between outcomes could curve past a patch's corners.
const WIDEST_SPAN: f64 = 0.04;

const PIXELS: usize = (Tile::WIDTH * Tile::HEIGHT) as usize;

/// Pixels that show the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// What a shot at one of them does.
    pub reading: Reading,
    /// The nearest triangle.
    pub front: Facet,
}

/// The readings of [`Tile::HEIGHT`] rows of a view.
#[derive(Clone, Debug, Default)]
pub struct Band {
    /// What its pixels show.
    pub cells: Vec<Cell>,
    /// Outside these columns there is nothing to see.
    pub columns: Range<usize>,
    width: usize,
    pixels: Vec<u32>,
}

impl Band {
    /// In a row, a pixel whose ray meets nothing. It is past the end of any cells.
    pub const EMPTY: u32 = u32::MAX;

    /// An index into its cells for each pixel of a row, counted from the band's top.
    pub fn row(&self, row: u32) -> &[u32] {
        &self.pixels[row as usize * self.width..][..self.width]
    }

    /// The stretches of a row that show one cell, as their columns and that cell's index.
    pub fn runs(&self, row: u32) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.runs_within(row, self.columns.clone())
    }

    /// The same for only some of its columns.
    #[inline]
    pub fn runs_within(
        &self,
        row: u32,
        columns: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, usize)> {
        let (pixels, mut start) = (self.row(row), columns.start);
        let all = std::iter::from_fn(move || {
            let end =
                (start < columns.end).then(|| start + run_length(&pixels[start..columns.end]))?;
            let run = (start..end, pixels[start]);
            start = end;
            Some(run)
        });
        all.filter(|&(_, cell)| cell != Self::EMPTY).map(|(columns, cell)| (columns, cell as usize))
    }

    fn reset(&mut self, width: usize) {
        if width == self.width {
            self.pixels
                .chunks_mut(width.max(1))
                .for_each(|row| row[self.columns.clone()].fill(Self::EMPTY));
        } else {
            (self.width, self.pixels) = (width, vec![Self::EMPTY; width * Tile::HEIGHT as usize]);
        }
        self.cells.clear();
        self.columns = 0..0;
    }
}

/// How many of `pixels` are like the first before one is not. Eight are compared without a branch.
#[inline]
fn run_length(pixels: &[u32]) -> usize {
    let (eights, rest) = pixels.as_chunks::<8>();
    for (index, eight) in eights.iter().enumerate() {
        let others = (0..8).fold(0, |bits, at| bits | u32::from(eight[at] != pixels[0]) << at);
        if others != 0 {
            return 8 * index + others.trailing_zeros() as usize;
        }
    }
    8 * eights.len() + rest.iter().take_while(|&&pixel| pixel == pixels[0]).count()
}

/// Memory for surveying. Keep one for each thread.
#[derive(Clone, Debug, Default)]
pub struct Surveyor {
    rasterizer: Rasterizer,
    reader: Reader,
    patches: Vec<Patch>,
    /// The parts and triangles behind one pixel.
    behind: Vec<(u32, u32)>,
    band: Band,
}

impl Surveyor {
    /// Reads the [`Tile::HEIGHT`] rows from `top` on. `view` is [of the trial's hull](View::of_hull) and pose.
    pub fn band(&mut self, trial: &Trial, view: &View, top: u32) -> &Band {
        let Self { rasterizer, reader, patches, behind, band } = self;
        let width = view.camera().size.x as usize;
        band.reset(width);
        let side_px = view.camera().size.as_dvec2().element_product().sqrt();
        let widest_px = WIDEST_SPAN * view.camera().focal_px;
        let spans =
            [widest_px, widest_px.min(BOUNCE_SPAN * side_px)].map(|span| (span as u32).max(1));
        let speck = (SPECK_SPAN * side_px) as u32;
        rasterizer.band(view, top, |tile| {
            let left = tile.corner.x as usize;
            let start = if band.columns.is_empty() { left } else { band.columns.start };
            band.columns = start..width.min(left + Tile::WIDTH as usize);
            Patch::find_all(&tile, patches);
            let mut survey = TileSurvey {
                trial,
                tile,
                reader,
                behind,
                band,
                spans,
                shot: [Band::EMPTY; PIXELS],
            };
            patches.iter().for_each(|patch| survey.cover(patch.whole(), speck));
        });
        band
    }
}

/// The work on one tile. Its pixels are counted from the tile's corner.
struct TileSurvey<'a> {
    trial: &'a Trial<'a>,
    tile: Tile<'a>,
    reader: &'a mut Reader,
    behind: &'a mut Vec<(u32, u32)>,
    band: &'a mut Band,
    /// How many pixels apart shots may be, without a bounce and with one.
    spans: [u32; 2],
    /// The cell of each pixel that has been shot at.
    shot: [u32; PIXELS],
}

impl TileSurvey<'_> {
    /// Gives each pixel of `piece` a cell. Corners within `spacing` of another are not shot at.
    fn cover(&mut self, piece: Piece, spacing: u32) {
        let Some(corners) = piece.corners() else { return };
        let least = corners.into_iter().fold(UVec2::MAX, UVec2::min);
        let most = corners.into_iter().fold(UVec2::ZERO, UVec2::max);
        let cell = self.shoot(corners[0]);
        let bounces = self.band.cells[cell as usize].reading.bounce.is_some();
        let is_even = (most - least).max_element() <= self.spans[usize::from(bounces)]
            && (1..corners.len()).all(|at| {
                let is_near = |&other: &UVec2| other.chebyshev_distance(corners[at]) <= spacing;
                corners[..at].iter().any(is_near) || {
                    let [first, other] =
                        [cell, self.shoot(corners[at])].map(|it| &self.band.cells[it as usize]);
                    first.reading.is_like(&other.reading)
                }
            });
        if is_even {
            let (width, left) = (self.band.width, self.tile.corner.x as usize);
            piece.for_each_run(|first, length| {
                self.band.pixels[first.y as usize * width + left + first.x as usize..]
                    [..length as usize]
                    .fill(cell);
            });
        } else {
            piece.halves(least, most).into_iter().for_each(|half| self.cover(half, 0));
        }
    }

    fn shoot(&mut self, offset: UVec2) -> u32 {
        let Self { trial, tile, reader, behind, band, shot, .. } = self;
        let cell = &mut shot[(offset.y * Tile::WIDTH + offset.x) as usize];
        if *cell != Band::EMPTY {
            return *cell;
        }
        let pixel = tile.corner + offset;
        let ray = tile.view.camera().ray(pixel);

        // As with the ray kernel, f32 only selects triangles, and f64 measures and orders them.
        behind.clear();
        behind.extend(tile.list(pixel).map(|(facet, _)| (facet.part, facet.triangle)));
        behind.sort_unstable_by_key(|&(part, _)| part);

        let (front, _) = tile.list(pixel).next().unwrap_or_default();
        *cell = band.cells.len() as u32;
        band.cells.push(Cell { reading: reader.read_among(trial, ray, behind), front });
        *cell
    }
}
