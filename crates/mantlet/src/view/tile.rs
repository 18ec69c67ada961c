//! The crossings of a block of pixels, each pixel's nearest first.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use glam::{UVec2, Vec2};

use super::{Facet, View};

/// Pixels are worked on in strips of this many, side by side.
pub(super) const LANES: usize = 8;
pub(super) const STRIPS_ACROSS: usize = Tile::WIDTH as usize / LANES;
pub(super) const STRIPS: usize = STRIPS_ACROSS * Tile::HEIGHT as usize;

/// The nth crossing of each pixel of a strip.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Rank {
    pub nearness: [f32; LANES],
    /// Indices of the view's facets, which are 0 where a pixel has no more crossings.
    pub facets: [u32; LANES],
}

/// The sorted lists of a tile's pixels. They grow as needed, and keep their memory.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// By rank, then by strip.
    pub ranks: Vec<[Rank; STRIPS]>,
    /// The length of each strip's longest list.
    pub lengths: [u32; STRIPS],
}

impl Default for Lists {
    fn default() -> Self {
        Self { ranks: Vec::new(), lengths: [0; STRIPS] }
    }
}

impl Lists {
    #[cold]
    pub fn grow(&mut self) {
        self.ranks.push([Rank { nearness: [0.0; LANES], facets: [0; LANES] }; STRIPS]);
    }

    #[inline(always)]
    pub fn of(&self, strip: usize) -> impl Iterator<Item = &Rank> {
        self.ranks[..self.lengths[strip] as usize].iter().map(move |rank| &rank[strip])
    }
}

/// A block of a view's pixels, with all their crossings.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    pub(super) level: Level,
    pub(super) view: &'a View,
    pub(super) lists: &'a Lists,
    /// The view's outlines that may touch it.
    pub(super) outlines: &'a [u32],
    /// Its top left pixel.
    pub corner: UVec2,
}

/// Where a pixel's ray passes through a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// The triangle.
    pub facet: Facet,
    /// From the muzzle, in meters.
    pub distance_m: f32,
    /// −direction·normal: positive where the ray meets the front face.
    pub cosine: f32,
}

/// The nth crossings of eight pixels side by side. A pixel that has no more has an infinite distance.
#[derive(Clone, Copy, Debug)]
pub struct SeenEight {
    /// The triangles, for [`View::facet`].
    pub facet: [u32; LANES],
    /// As [`Seen::distance_m`].
    pub distance_m: [f32; LANES],
    /// As [`Seen::cosine`].
    pub cosine: [f32; LANES],
}

impl Tile<'_> {
    /// In pixels.
    pub const WIDTH: u32 = 32;
    /// In pixels.
    pub const HEIGHT: u32 = 24;

    /// Its pixels that are in the picture, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = UVec2> + use<> {
        let first = self.corner;
        let end = (first + UVec2::new(Self::WIDTH, Self::HEIGHT)).min(self.view.camera().size);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| UVec2::new(x, y)))
    }

    /// The crossings of one of its pixels, nearest first.
    pub fn crossings(&self, pixel: UVec2) -> impl Iterator<Item = Seen> {
        let reach_m = self.reach_m(pixel.as_vec2());
        self.list(pixel).map(move |(facet, nearness)| {
            let distance_m = reach_m / (1.0 + nearness);
            Seen { facet, distance_m, cosine: facet.height_m / distance_m }
        })
    }

    /// Gives all its crossings, with the leftmost of their eight pixels. That is several times as
    /// fast as asking pixel by pixel.
    pub fn for_each_eight(&self, mut take: impl FnMut(UVec2, &SeenEight)) {
        use std::array::from_fn;
        dispatch!(self.level, simd => {
            for strip in (0..STRIPS).filter(|&strip| self.lists.lengths[strip] > 0) {
                let (column, row) = (strip % STRIPS_ACROSS * LANES, strip / STRIPS_ACROSS);
                let pixel = self.corner + UVec2::new(column as u32, row as u32);
                let mut reach_m = [0.0; LANES];
                for (lane, reach_m) in reach_m.iter_mut().enumerate() {
                    *reach_m = self.reach_m(pixel.as_vec2() + Vec2::X * lane as f32);
                }
                for rank in self.lists.of(strip) {
                    let nearness = f32x8::load_array_ref(simd, &rank.nearness);
                    let distance_m = f32x8::load_array(simd, reach_m) / (nearness + 1.0);
                    let heights_m = from_fn(#[inline(always)] |lane| self.view.facet(rank.facets[lane]).height_m);
                    let cosine = (f32x8::load_array(simd, heights_m) / distance_m).to_array();
                    take(pixel, &SeenEight { facet: rank.facets, distance_m: distance_m.to_array(), cosine });
                }
            }
        });
    }

    /// The facets behind a pixel, with their nearness.
    pub(super) fn list(&self, pixel: UVec2) -> impl Iterator<Item = (Facet, f32)> {
        let [x, y] = (pixel - self.corner).to_array().map(|it| it as usize);
        let (strip, lane) = (y * STRIPS_ACROSS + x / LANES, x % LANES);
        let filled = self.lists.of(strip).take_while(move |rank| rank.facets[lane] != 0);
        filled.map(move |rank| (self.view.facet(rank.facets[lane]), rank.nearness[lane]))
    }

    /// The distance along a pixel's ray to the view's datum.
    #[inline(always)]
    fn reach_m(&self, pixel: Vec2) -> f32 {
        let camera = self.view.camera();
        let slope = (pixel - (camera.center_px - 0.5).as_vec2()) * (1.0 / camera.focal_px) as f32;
        self.view.datum_m as f32 * (1.0 + slope.length_squared()).sqrt()
    }
}
